// The debug key's pages: what the renderer and the simulation know, drawn over the picture.
#pragma once

#include <diorama/app.h>
#include <diorama/scene.h>

enum { DEBUG_FRAMES = 96 }; // whose times are kept

typedef enum DebugPage { DEBUG_OFF, DEBUG_ALL, DEBUG_DEPTH, DEBUG_IDS, DEBUG_PAGE_COUNT } DebugPage;

typedef struct Debug {
    DebugPage page;
    DioFrame *frame; // the last world that was drawn, with depth and ids
    DioScene *scene; // being drawn, if it is not one that the state owns

    // Of the last world
    bool has_world;
    DioCamera camera;
    int lights, sprites, shapes, entities;
    char aim[160]; // what is under the pointer, or at the frame's centre

    double draw_seconds, step_seconds; // of work in this frame
    float work_ms[DEBUG_FRAMES], frame_ms[DEBUG_FRAMES];
    int frames;
} Debug;

// ---- debug.c

void dio_debug_step(DioApp *app);

// The host's clock in seconds, or 0 outside development.
double dio_debug_clock(const DioApp *app);
void dio_debug_end_frame(Debug *debug, double seconds);

// In place of dio_render, while a page is open.
bool dio_debug_render(DioApp *app, const DioWorld *world, const DioCamera *camera, DioError *error);
void dio_debug_draw_panel(DioApp *app);

// ---- wireframe.c

// Draws lights, and the scene's collision shapes unless it is NULL. `depth` is the image's.
void dio_wireframe_draw(const DioImage *image, const float *depth, const DioCamera *camera,
                        const DioWorld *world, DioScene *scene);
