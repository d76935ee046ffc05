// What is worked out once for a frame, before its strips are drawn on any number of threads.
#pragma once

#include "base/color.h"
#include "render/view.h"
#include "world/face.h"
#include "world/lamp.h"

#include <stdatomic.h>

// Columns in a strip. It is the same for every vector width, so all make the same decisions.
enum { STRIP = 16 };

// Rows in a band of a strip: as many as a lane has bits.
enum { BAND = 32 };

static inline int strip_count(const View *view) {
    return (view->width + STRIP - 1) / STRIP;
}

static inline int band_count(const View *view) {
    return (view->height + BAND - 1) / BAND;
}

// A face with what it takes to draw it.
typedef struct Drawable {
    Face face;
    DioId id;
    int32_t rank;  // of two faces at one depth, the higher shows
    DioColor tint; // its alpha is the opacity
    bool lit;
    bool reversed;    // its back is what is seen
    bool sloped;      // it is a floor that is not level
    DioVec2 gradient; // how far a floor rises for each unit east, and south
} Drawable;

static inline bool is_opaque(const Drawable *drawable) {
    return drawable->face.texture->opaque && color_alpha(drawable->tint) == 255;
}

// Of two faces of the grid in one plane, that of the storey on the eye's side shows. Within a
// storey, a block covers the step of its own floor.
enum { CELL_RANKS = 2 * DIO_MAX_STOREYS };
static inline int cell_face_rank(const Face *face) {
    int storey =
        face->surface == DIO_SURFACE_CEILING ? DIO_MAX_STOREYS - 1 - face->storey : face->storey;
    return 2 * storey + (face->layer == DIO_LAYER_WALL);
}

// How far a floor rises for each unit east, and south.
static inline DioVec2 face_gradient(const Face *face) {
    return vec2_add(
        vec2_scale(face->across, face->rise / vec2_dot(face->across, face->across)),
        vec2_scale(face->down, (face->bottom - face->top) / vec2_dot(face->down, face->down)));
}

// Positive if the eye is in front of a face, and negative if it is behind.
static inline float face_facing(const View *view, const Face *face) {
    DioVec3 outward = {-face->across.y, face->across.x, 0};
    if (face_is_sloped(face))
        outward = vec3_at(vec2_scale(face_gradient(face), -1), 1);
    else if (face_is_level(face))
        outward = (DioVec3){0, 0, face->surface == DIO_SURFACE_FLOOR ? 1.0f : -1.0f};
    return view_facing(view, vec3_at(face->origin, face->top), outward);
}

static inline bool is_seen_from_above(const Drawable *floor) {
    return (floor->face.surface == DIO_SURFACE_FLOOR) != floor->reversed;
}

// Columns from `first` up to `end`.
typedef struct ColumnSpan {
    int first, end;
} ColumnSpan;

// A face of a shape or sprite that is in view.
typedef struct Item {
    ColumnSpan columns;
    int first_row, end_row; // it has none outside these
    float near, far;        // the depths between which it lies
    Drawable drawable;
} Item;

// A decal that is in view.
typedef struct PlannedDecal {
    DioVec3 normal;
    Item item;
} PlannedDecal;

// Which items or decals touch each strip.
typedef struct Bins {
    ARRAY(int) starts; // strip n's entries run from starts[n] to starts[n + 1]
    ARRAY(int) entries;
} Bins;

// Where a face with holes has them.
typedef struct Stencil {
    const DioImage *image; // NULL if it has none
    DioVec2 corner, size;  // of the face, in texels
    bool repeats;
} Stencil;

// With p relative to the light, a ray to p meets a face's plane 1/r of the way, at a/r and b/r
// along its edges. Each of r, a and b is a dot product with p.
enum { REACH, ACROSS, DOWN };

// What a face hides from a light: where r - 1, a, r - a, b and r - b are all at least 0. A face
// with a slanted top edge has that side's own plane in place of b.
enum { FACE_SIDE, LEFT_SIDE, RIGHT_SIDE, TOP_SIDE, BOTTOM_SIDE, VOLUME_SIDES };

// Level planes through an upright face's top and foot, if the light is between them. A ray that
// ends between them too passes neither over nor under the face.
enum { UNDER_TOP = VOLUME_SIDES, OVER_FOOT, PLANE_LANES = 8 };

// A point is within a plane where normal.p is at least `least`.
typedef struct Volume {
    _Alignas(32) float normals[3][PLANE_LANES], least[PLANE_LANES]; // by axis, and plane
    Stencil stencil;
} Volume;

// Where some volumes' faces are round the light, as seen from above. That rules most of them out.
enum { ARCS = 32 };
typedef struct ArcBatch {
    _Alignas(CACHE_LINE) int32_t start[ARCS], length[ARCS]; // bearings: see kernel/shadows.h
    float nearest[ARCS];                                    // squared
} ArcBatch;

typedef enum ShadowsState { SHADOWS_STALE, SHADOWS_BUILDING, SHADOWS_READY } ShadowsState;

// All that shadows one light. It is built by the first strip that the light reaches, and kept
// until the light changes, or the geometry within its radius.
typedef struct Shadows {
    atomic_int state;
    DioVec3 position;
    float radius;
    uint64_t change_count; // the world's, when it was last known to hold
    ALIGNED_ARRAY(Volume) volumes;
    ALIGNED_ARRAY(ArcBatch) arcs; // of the same, in the same order
    ARRAY(struct Caster) casters; // while it is built
} Shadows;

// The shadows of one world's lights.
typedef struct ShadowCache {
    ARRAY(Shadows) lights; // by the light's index
    // Held so that no new world can take its address, and pass for the one that these are of.
    DioTexture *world_token;
} ShadowCache;

void dio_shadow_cache_free(ShadowCache *cache);

// STRIP lamps, side by side so that they are tested together. Places are measured from the camera.
typedef struct LampBatch {
    _Alignas(CACHE_LINE) float x[STRIP], y[STRIP], z[STRIP], radius[STRIP];
    float first_column[STRIP], end_column[STRIP];
    unsigned shadowed; // a bit for each that casts shadows
    int count;
} LampBatch;

typedef struct PlannedLamp {
    Lamp lamp;
    Shadows *shadows; // NULL if it casts none
} PlannedLamp;

// Where each column and row looks in the panorama.
typedef struct Sky {
    const DioImage *image; // or NULL for the plain colour
    DioColor color;
    ARRAY(float) turns;   // by column: the part of a whole turn that it is right of the centre
    ARRAY(float) climbs;  // by row: the part of a whole turn that it is above the horizon
    float focal, horizon; // what those two were worked out for
    float texels_a_turn;
    ARRAY(int32_t) columns; // by column: the image's
} Sky;

// Depths count as equal within base + growth x |depth| of each other.
typedef struct Tie {
    float base, growth;
} Tie;

// `size` is |depth|, as a number or a vector.
#define TIE_SLACK(tie, size) ((tie).base + (tie).growth * (size))

typedef struct DioShot DioShot;

enum { CLASS_BITS = 8 }; // a label is an instance above these, and a class

// What a batch wants in the id buffer for a face: see batch.c.
uint32_t dio_label(const DioShot *shot, const Face *face);

typedef struct Plan {
    const DioShot *labels; // if set, faces get labels in place of ids. It outlasts the frame
    const DioWorld *world;
    View view;
    const Cutaway *cutaway; // NULL, or `own_cutaway`
    Cutaway own_cutaway;
    // From 0 to 1: how much the cutaway leaves of each storey, and of what is above them all.
    float storey_presence[DIO_MAX_STOREYS + 1];
    uint32_t shown_storeys; // a bit for each that has any left
    bool cuts_storeys, explored_only;
    bool picking; // leaves out light, and what is click-through
    Tie tie;
    DioVec3 ambient;
    float fog; // how much thicker it gets with each unit of depth, from 0 to 1

    ARRAY(Item) items;
    ARRAY(uint64_t) order, order_spare; // for sorting the items
    Bins item_bins;                     // roughly near to far

    ARRAY(PlannedDecal) decals;
    Bins decal_bins; // oldest first

    ARRAY(PlannedLamp) lamps;
    ALIGNED_ARRAY(LampBatch) lamp_batches; // the same lamps, in the same order
    ShadowCache shadows;

    Sky sky;
} Plan;

// Plans the given columns of a frame. The plan keeps its memory from frame to frame.
bool dio_plan_frame(Plan *plan, const DioWorld *world, const DioCamera *camera, int width,
                    int height, ColumnSpan columns, bool picking, DioError *error);
void dio_plan_free(Plan *plan);

// A pick passes through some faces.
static inline bool is_wanted(const Plan *plan, const Face *face) {
    return !plan->picking || face->object->pickable;
}

// False if the face is not to be drawn: it is turned away, or a pick passes through it.
bool dio_make_drawable(const Plan *plan, const Face *face, Drawable *drawable);

// From 0 to 1: how much is left of the place where an object stands. Its storey may be cut away,
// or its cells unexplored.
float dio_place_presence(const Plan *plan, const Object *object);

// Where a sprite is drawn.
Face dio_sprite_face(const Plan *plan, const DioCamera *camera, const Object *sprite);

// A step of exactly two texels, as on a floor of pixel art in the room view, stays crisp.
#define MIP_LEEWAY 0.99f

// The finest level at which a pixel steps over at most two texels.
static inline int mip_level(const DioWorld *world, const DioTexture *texture,
                            float texels_a_pixel) {
    if (!world->settings.mipmaps)
        return 0;
    unsigned step = (unsigned)clamp_f(texels_a_pixel * MIP_LEEWAY, 1, DIO_MAX_IMAGE_SIZE);
    return min_i(31 - __builtin_clz(step), texture->level_count - 1);
}

// ---- Between the planning files

bool dio_plan_items(Plan *plan, const DioCamera *camera, ColumnSpan columns);
bool dio_plan_decals(Plan *plan, ColumnSpan columns);

// The columns that a convex outline on the ground covers, given as right.d and depth. They are
// narrowed from `item->columns`, and its depths are set. False if there are none.
bool dio_cover_columns(const View *view, const DioVec2 *corners, int count, Item *item);
