#include "render/reference/judge.h"

#include "render/reference/light.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_LAYERS = 96, FAULTS_SHOWN = 2, PIXELS_A_PICK = 37 };

static const double sample_slack = 1.0 / 32; // pixels
static const double shadow_slack = 1.0 / 64; // units
static const double light_slack = 3;         // levels
static const double tie_slack = 1.0 / 1024;  // units
static const double exact_tie = 1e-6;        // units; what float positions can make of a tie

// A facet that a sample's ray passes through.
typedef struct Layer {
    const Facet *facet;
    Crossing at;
    Vec normal;  // of the side that is seen
    Range light; // worked out when first needed
    bool has_light;
} Layer;

// One pixel of the frame, and one sample that may explain it.
typedef struct Trial {
    const Model *model;
    DioColor color;
    double depth;
    DioId id;
    double x, y, shadow_slack, tie_slack;
    Layer layers[MAX_LAYERS]; // near to far
    int layer_count;
    const Layer *solid; // after a match, what gave the depth and id
} Trial;

// The layers so far, blended.
typedef struct Blend {
    Range color;
    double clear; // how much of what lies behind still shows
    double rounding;
    const Layer *solid;
} Blend;

static double distance(Vec a, Vec b) {
    Vec offset = step(a, b, -1);
    return sqrt(dot(offset, offset));
}

static bool is_before(const Trial *trial, const Layer *a, const Layer *b) {
    const Layer *winner = a->facet->rank > b->facet->rank ? a : b;
    double gap = fabs(dot(step(a->at.point, b->at.point, -1), winner->normal));
    if (gap >= trial->tie_slack)
        return a->at.t < b->at.t;
    if (a->facet->rank != b->facet->rank)
        return winner == a;
    // No rule settles a tie between equals, so the loose trial takes the other order.
    return (a->at.t < b->at.t) == (trial->tie_slack == exact_tie);
}

static void find_layers(Trial *trial) {
    const Model *model = trial->model;
    Ray ray = ray_through(model, trial->x, trial->y);
    trial->layer_count = 0;
    for (const Facet *facet = model->facets; facet < model->facets + model->facet_count; facet++) {
        bool front = dot(ray.direction, facet->normal) < 0;
        if (!front && !facet->two_sided)
            continue;
        Crossing at = cross(facet, &ray);
        if (!at.inside || at.t <= ray.start)
            continue;
        Layer layer = {.facet = facet, .at = at, .normal = scaled(facet->normal, front ? 1 : -1)};
        assert_true(trial->layer_count < MAX_LAYERS);
        int place = trial->layer_count++;
        for (; place > 0 && is_before(trial, &layer, &trial->layers[place - 1]); place--)
            trial->layers[place] = trial->layers[place - 1];
        trial->layers[place] = layer;
    }
}

// How fast the texel, the depth and the point change from one pixel to the next.
typedef struct Slopes {
    double texels, depth, point;
} Slopes;

static Slopes slopes_of(const Trial *trial, const Layer *layer) {
    const double nudge = 1e-4;
    const DioImage *image = &layer->facet->picture->levels[0];
    Slopes slopes = {0};
    for (int axis = 0; axis < 2; axis++) {
        Ray ray =
            ray_through(trial->model, trial->x + (axis ? 0 : nudge), trial->y + (axis ? nudge : 0));
        Crossing next = cross(layer->facet, &ray);
        double texels =
            hypot((next.u - layer->at.u) * image->width, (next.v - layer->at.v) * image->height);
        slopes.texels = fmax(slopes.texels, texels / nudge);
        slopes.point += distance(next.point, layer->at.point) / nudge;
        slopes.depth += fabs(next.t - layer->at.t) / nudge;
    }
    return slopes;
}

static int coarsest_level(const Trial *trial, const Layer *layer) {
    if (!trial->model->sketch->settings.mipmaps)
        return 0;
    double level = floor(log2(slopes_of(trial, layer).texels * 1.001));
    return (int)fmin(fmax(level, 0), layer->facet->picture->level_count - 1);
}

static bool has_depth_and_id(const Trial *trial, const Layer *layer) {
    if (!layer)
        return trial->id == 0 && trial->depth == INFINITY;
    double slack = 1e-4 * (1 + fabs(layer->at.t)) + sample_slack * slopes_of(trial, layer).depth;
    return trial->id == layer->facet->id && fabs(trial->depth - layer->at.t) <= slack;
}

static bool lies_on(const Facet *mark, const Layer *layer) {
    return (mark->id == layer->facet->id || (mark->still_tile && layer->facet->still_tile)) &&
           distance(mark->normal, layer->normal) < 1e-5 &&
           fabs(dot(step(mark->corner, layer->at.point, -1), layer->normal)) < 1e-5;
}

// Lays the decals over a layer's texel, oldest first. Returns the levels that rounding may add.
static double add_marks(const Trial *trial, const Layer *layer, Range *color) {
    const Sketch *sketch = trial->model->sketch;
    Ray ray = ray_through(trial->model, trial->x, trial->y);
    double rounding = 0;
    for (const Mark *mark = sketch->marks; mark < sketch->marks + sketch->mark_count; mark++) {
        Facet facet = mark_facet(sketch, mark);
        Layer own = {.facet = &facet, .at = cross(&facet, &ray)};
        if (!own.at.inside || !lies_on(&facet, layer))
            continue;
        Range under = *color;
        *color = (Range){{255, 255, 255}, {0, 0, 0}};
        for (int level = coarsest_level(trial, &own); level >= 0; level--) {
            DioColor texel = texel_at(&facet, &own.at, level);
            double alpha = channel(texel, 3) / 255;
            for (int c = 0; c < 3; c++) {
                double over = channel(texel, c) * alpha;
                color->low[c] = fmin(color->low[c], under.low[c] * (1 - alpha) + over);
                color->high[c] = fmax(color->high[c], under.high[c] * (1 - alpha) + over);
            }
        }
        rounding += !facet.picture->opaque;
    }
    return rounding;
}

static Blend blend_behind(const Trial *trial, Blend blend, Layer *layer, DioColor texel) {
    const DioWorldSettings *settings = &trial->model->sketch->settings;
    const Facet *facet = layer->facet;
    double alpha = channel(texel, 3) / 255 * facet->opacity;
    if (alpha == 0)
        return blend;
    if (!layer->has_light)
        layer->light =
            light_on(trial->model, facet, layer->at.point, layer->normal, trial->shadow_slack);
    layer->has_light = true;

    double fog =
        settings->fog_distance > 0 ? fmin(fmax(layer->at.t / settings->fog_distance, 0), 1) : 0;
    double share = blend.clear * alpha;
    Range own;
    for (int c = 0; c < 3; c++)
        own.low[c] = own.high[c] = channel(texel, c);
    double marked = add_marks(trial, layer, &own);
    for (int c = 0; c < 3; c++) {
        double plain = channel(facet->tint, c) / 255 * (1 - fog);
        double haze = channel(settings->fog_color, c) * fog;
        blend.color.low[c] += share * (own.low[c] * plain * layer->light.low[c] + haze);
        blend.color.high[c] += share * (own.high[c] * plain * layer->light.high[c] + haze);
    }
    bool lit = !facet->self_lit && settings->ambient != DIO_WHITE;
    // The mip levels here may round the other way from the engine's.
    double rounding =
        lit * light_slack + (facet->tint != DIO_WHITE) + (fog > 0) + settings->mipmaps + marked;
    blend.rounding += share * rounding + (alpha < 1) * blend.clear * (1 + (facet->opacity < 1));
    blend.clear *= 1 - alpha;
    return blend;
}

static bool has_color_over(const Trial *trial, Blend blend, DioColor sky) {
    for (int c = 0; c < 3; c++) {
        double own = channel(trial->color, c) - blend.clear * channel(sky, c),
               slack = blend.rounding + 0.501;
        if (own < blend.color.low[c] - slack || own > blend.color.high[c] + slack)
            return false;
    }
    return channel(trial->color, 3) == 255;
}

static bool has_color(const Trial *trial, Blend blend) {
    const DioWorldSettings *settings = &trial->model->sketch->settings;
    DioColor sky = settings->fog_distance > 0 ? settings->fog_color : settings->background_color;
    if (!settings->background || blend.clear == 0)
        return has_color_over(trial, blend, sky);
    blend.rounding += blend.clear * settings->mipmaps;
    for (int level = 0; sky_at(trial->model, trial->x, trial->y, level, &sky); level++)
        if (has_color_over(trial, blend, sky))
            return true;
    return false;
}

// Whether some choice of mip levels for the layers from `index` on gives the pixel.
static bool explains(Trial *trial, int index, Blend blend) {
    if (index == trial->layer_count || blend.clear == 0) {
        trial->solid = blend.solid;
        return has_depth_and_id(trial, blend.solid) && has_color(trial, blend);
    }
    Layer *layer = &trial->layers[index];
    bool tried_hole = false;
    for (int level = coarsest_level(trial, layer); level >= 0; level--) {
        DioColor texel = texel_at(layer->facet, &layer->at, level);
        double alpha = channel(texel, 3) * layer->facet->opacity;
        if (alpha == 0 && tried_hole)
            continue;
        tried_hole |= alpha == 0;
        Blend next = blend_behind(trial, blend, layer, texel);
        // Alpha may round either way in a mip level, and again when multiplied by opacity.
        double doubt = (level > 0) + (layer->facet->opacity < 1);
        if (!blend.solid && alpha + doubt >= 128 && has_depth_and_id(trial, layer))
            next.solid = layer;
        if ((next.solid || alpha - doubt < 128) && explains(trial, index + 1, next))
            return true;
    }
    return false;
}

static bool sample_explains(Trial *trial, double x, double y, bool near_shadows, bool near_ties) {
    trial->x = x;
    trial->y = y;
    trial->shadow_slack = near_shadows ? shadow_slack : 0;
    trial->tie_slack = near_ties ? tie_slack : exact_tie;
    find_layers(trial);
    return explains(trial, 0, (Blend){.clear = 1});
}

// The cheap and likely explanations come first.
static bool pixel_is_right(Trial *trial, double x, double y) {
    if (sample_explains(trial, x, y, false, false) || sample_explains(trial, x, y, true, true))
        return true;
    enum { RINGS = 20 };
    for (int i = 0; i < 8 * RINGS; i++) {
        int ring = i / 8;
        Vec way = scaled(forward_of(45 * i), sample_slack * pow(0.75, RINGS - 1 - ring));
        if (sample_explains(trial, x + way.x, y + way.y, true, false))
            return true;
    }
    return false;
}

static bool pick_is_right(const Trial *trial, const DioPick *pick) {
    const Layer *layer = trial->solid;
    if (pick->id != trial->id)
        return false;
    if (!layer)
        return pick->surface == DIO_SURFACE_NONE;
    double slack =
        1e-4 * (1 + fabs(trial->depth)) + 2 * sample_slack * slopes_of(trial, layer).point;
    if (fabs(pick->depth - trial->depth) > slack ||
        distance(vec(pick->point), layer->at.point) > slack)
        return false;
    // On an edge, a pick may rightly name either face.
    for (const Layer *other = trial->layers; other < trial->layers + trial->layer_count; other++)
        if (has_depth_and_id(trial, other) && pick->surface == other->facet->surface &&
            (!other->facet->storey || pick->storey == other->facet->storey) &&
            (pick->surface == DIO_SURFACE_SPRITE ||
             distance(vec(pick->normal), other->normal) < 1e-3))
            return true;
    return false;
}

static void describe(Trial *trial, int x, int y) {
    print_error("  pixel %d, %d is %08x with id %x at depth %.6g. The reference has:\n", x, y,
                trial->color, trial->id, trial->depth);
    sample_explains(trial, x + 0.5, y + 0.5, false, false);
    Blend blend = {.clear = 1};
    for (Layer *layer = trial->layers;
         layer < trial->layers + trial->layer_count && blend.clear > 0; layer++) {
        static const char *const names[] = {"", "wall", "floor", "ceiling", "sprite"};
        int level = coarsest_level(trial, layer);
        DioColor texel = texel_at(layer->facet, &layer->at, level);
        blend = blend_behind(trial, blend, layer, texel);
        Vec at = layer->at.point;
        const double *sum = blend.color.low;
        print_error("    %s %x at depth %.6g (%.4f, %.4f, %.4f), level %d, texel %08x; sum %06x\n",
                    names[layer->facet->surface], layer->facet->id, layer->at.t, at.x, at.y, at.z,
                    level, texel, DIO_RGBA(lround(sum[2]), lround(sum[1]), lround(sum[0]), 0));
    }
}

int judge_frame(const Sketch *sketch, const DioCamera *camera, const DioFrame *frame, int stride) {
    DioRenderer *picker = dio_renderer_create(&(DioRendererOptions){.threads = 1}, NULL);
    int width = frame->image.width, height = frame->image.height, faults = 0;
    Model model = model_of(sketch, camera, width, height);
    Trial trial = {.model = &model};
    for (int i = 0; i < width * height; i += stride) {
        int x = i % width, y = i / width;
        trial.color = frame->image.pixels[y * frame->image.stride + x];
        trial.depth = frame->depth[i];
        trial.id = frame->ids[i];
        if (!pixel_is_right(&trial, x + 0.5, y + 0.5)) {
            if (faults++ < FAULTS_SHOWN)
                describe(&trial, x, y);
        } else if (i / stride % PIXELS_A_PICK == 0) {
            DioPick pick = dio_pick(picker, sketch->world, camera, width, height, x, y);
            if (!pick_is_right(&trial, &pick) && faults++ < FAULTS_SHOWN) {
                print_error(
                    "  a pick gives surface %d of %x at depth %.6g (%.4f, %.4f, %.4f), but\n",
                    pick.surface, pick.id, pick.depth, pick.point.x, pick.point.y, pick.point.z);
                describe(&trial, x, y);
            }
        }
    }
    free(model.facets);
    dio_renderer_destroy(picker);
    return faults;
}
