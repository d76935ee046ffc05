// The debug key's pages: what the renderer and the simulation know, drawn over the picture.
#pragma once

#include <diorama/app.h>
#include <diorama/scene.h>

enum { DEBUG_FRAMES = 96 }; // whose times are kept

typedef enum DebugPage { DEBUG_OFF, DEBUG_ALL, DEBUG_DEPTH, DEBUG_IDS, DEBUG_PAGE_COUNT } DebugPage;

typedef struct Debug {
    DebugPage page;
    DioFrame *frame;       // the last world that was drawn, with depth and ids
    double (*clock)(void); // in seconds; NULL outside development

    // Of the last world
    bool has_world;
    DioCamera camera;
    int lights, sprites, shapes, entities;
    char aim[160]; // what is under the pointer, or at the frame's centre

    char rewind[200]; // how to step back, or why that cannot be done

    double draw_seconds, step_seconds; // of work in this frame
    float work_ms[DEBUG_FRAMES], frame_ms[DEBUG_FRAMES];
    int frames;
} Debug;

// ---- debug.c

void dio_debug_turn_page(Debug *debug);

double dio_debug_now(const Debug *debug); // 0 with no clock
void dio_debug_end_frame(Debug *debug, double seconds);

// A world that the game is drawing.
typedef struct DebugView {
    const DioImage *target;
    const DioWorld *world;
    const DioCamera *camera;
    DioScene *scene; // or NULL
    DioRect frame;   // the logical one, which the pointer is on
    DioPointer pointer;
} DebugView;

// In place of dio_render, while a page is open.
bool dio_debug_render(Debug *debug, DioRenderer *renderer, const DebugView *view, DioError *error);

// The insets go on the picture at its true size, and then the panel on the canvas.
void dio_debug_draw_insets(const Debug *debug, const DioImage *target);
void dio_debug_draw_panel(Debug *debug, const DioImage *canvas, DioFont *font);

// ---- wireframe.c

// Draws lights, and the scene's collision shapes unless it is NULL. `depth` is the image's.
void dio_wireframe_draw(const DioImage *image, const float *depth, const DioCamera *camera,
                        const DioWorld *world, DioScene *scene);
