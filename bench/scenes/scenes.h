// Seeded worlds with cameras, built through the public API. The tests draw them too.
#pragma once

#include <diorama/diorama.h>

enum { SCENE_CAMERAS = 16 };

typedef enum Layout {
    LAYOUT_MAZE,     // rooms and pillars under a ceiling, the same near the cameras at any size
    LAYOUT_FIELD,    // open ground with a few blocks, out to a far horizon
    LAYOUT_TERRACES, // the maze with no ceiling, and with blocks and floors of many heights
    LAYOUT_WALL,     // one wall, from so near that it fills the frame
    LAYOUT_PANES,    // a row of translucent walls, one behind another
    LAYOUT_ROOM,     // a floor and four walls off the grid, in the room view
} Layout;

typedef enum Effect { EFFECT_NONE, EFFECT_FOG, EFFECT_WARP, EFFECT_GLIDE, EFFECT_ABOVE } Effect;

typedef struct Recipe {
    const char *level; // a level to load, in place of all that follows
    Layout layout;
    int size;         // cells a side, or the number of panes: 48
    int texture_size; // 64
    int lights;       // of radius 8, with shadows, round the cameras
    int far_lights;   // more of them, over the rest of the map
    int sprites, boxes;
    bool spots;     // the lights are spotlights of 70 degrees, which point every way
    bool chequered; // the floor and ceiling change their tile from cell to cell
    bool far_mover; // a box in the farthest corner, to be moved in every frame
    Effect effect;  // EFFECT_ABOVE shows a grid in the room view

    // Older commits have none of these.
    int storeys; // each a copy of the grid and its lights, round stairwells; the cameras are
                 // halfway up
    bool sloped; // the boxes' tops and the terraces' floors
    int decals;  // where the cameras look
} Recipe;

static inline bool recipe_builds_upwards(const Recipe *recipe) {
    return recipe->storeys || recipe->sloped || recipe->decals;
}

typedef struct Scene {
    DioWorld *world;
    DioId far_mover;
    DioLevel *level; // that owns the world, or NULL
    DioCamera cameras[SCENE_CAMERAS];
} Scene;

// Cameras frame the same view at any `frame_width`: the room view's zoom is 128 at 1920.
// A level is seen in its own view: in first person from places near its objects, and in
// the room view from all round. Any failure ends the program.
Scene scene_create(Recipe recipe, uint64_t seed, int frame_width);
void scene_destroy(const Scene *scene);

// Moves every light and sprite a quarter of a cell. Four steps in a row go round a square.
void scene_stir(const Scene *scene, int step);
