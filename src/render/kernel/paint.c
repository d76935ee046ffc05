// The last step for a block: each texel is fetched, tinted, lit, fogged and stored. It is one loop,
// so that the arithmetic runs while the stores wait for memory.
#include "render/kernel/layers.h"
#include "render/kernel/sampler.h"

typedef enum Lighting { LIGHT_NONE, LIGHT_RAMP, LIGHT_ROWS } Lighting;

// Constants here make a loop of its own for a common case.
typedef struct Case {
    Fetch fetch;
    Lighting lighting;
    bool overlay, whole;
    bool plain; // no tint or fog
} Case;

WIDE_INLINE void paint_rows(Strip *strip, const Piece *restrict piece, const Block *restrict block,
                            const MipRun *restrict run, Paint paint, Case is) {
    const DioWorldSettings *settings = &strip->plan->world->settings;
    const float fog_thickness = settings->fog_distance > 0 ? 255 / settings->fog_distance : 0;
    const DioColor fog_color = settings->fog_color & 0xffffff;
    const RenderTarget colors = strip->color, depths = strip->depth, ids = strip->ids,
                       ranks = rank_target(strip);
    const int part = block->part, count = block->count;
    const WideU rank = wide_u((uint32_t)piece->drawable.rank), id = wide_u(paint.id);
    const View view = strip->view;
    Windows windows;
    Sampler sampler = start_sampler(run, block, is.fetch, &windows);
    Ramp ramp = is.lighting == LIGHT_RAMP ? block->ramp : (Ramp){0};
    WideF middle = wide_f((float)block->row + 0.5f);

    for (int i = 0, row = block->row; i < count; i++, row++, middle += 1) {
        Light light = is.lighting == LIGHT_ROWS ? block->light[i] : ramp_next(&ramp);
        if (is.overlay && is.fetch != FETCH_HELD && !wide_any(block->visible[part][i]))
            continue;
        WideF depth = is.fetch == FETCH_LEVEL ? wide_f(block->s[i]) : piece->depth.part[part];
        WideU color = sample_row(&sampler, &view, block, is.fetch, &windows, i);
        if (!is.plain && paint.tint != DIO_WHITE)
            color = wide_tint(color, paint.tint);
        if (is.lighting != LIGHT_NONE)
            color = wide_modulate(color, light.red_blue, light.alpha_green);
        if (!is.plain && fog_thickness > 0)
            color =
                wide_mix(color, (color & 0xff000000) | fog_color,
                         (WideU)wide_truncate(wide_clamp(depth * fog_thickness + 0.5f, 0, 255)));

        WideMask mask = is.overlay ? block->visible[part][i] : piece_has_row(piece, part, middle);
        if (is.overlay && !paint.opaque) {
            WideI alpha = (WideI)(color >> 24);
            WideMask translucent = mask & wide_less_i(wide_i(0), alpha);
            mask &= wide_less_i(wide_i(254), alpha);
            translucent ^= mask;
            if (wide_any(translucent))
                add_fragment(strip, row, part, wide_select(translucent, depth, wide_f(INFINITY)),
                             color, id, rank);
            if (!wide_any(mask))
                continue;
        }
        if (is.overlay)
            wide_store_where(mask, place_in(ranks, row, part), rank);
        put(colors, row, part, is.whole, mask, color);
        put(depths, row, part, is.whole, mask, (WideU)depth);
        put(ids, row, part, is.whole, mask, id);
    }
}

WIDE_INLINE void paint_fetched(Strip *strip, const Piece *piece, const Block *block,
                               const Paint *paint, Fetch fetch) {
    Lighting lighting = !paint->glowing ? LIGHT_NONE : block->evenly_lit ? LIGHT_RAMP : LIGHT_ROWS;
    bool plain = paint->tint == DIO_WHITE && strip->plan->world->settings.fog_distance == 0;
#define PAINT(...)                                      \
    paint_rows(strip, piece, block, paint->run, *paint, \
               (Case){.fetch = fetch, .lighting = __VA_ARGS__})
    if (paint->overlay && plain)
        PAINT(lighting, .overlay = true, .plain = true);
    else if (paint->overlay)
        PAINT(lighting, .overlay = true);
    else if (!block->whole || !plain)
        PAINT(lighting, .whole = block->whole);
    else if (lighting == LIGHT_ROWS)
        PAINT(LIGHT_ROWS, .whole = true, .plain = true);
    else if (lighting == LIGHT_RAMP)
        PAINT(LIGHT_RAMP, .whole = true, .plain = true);
    else
        PAINT(LIGHT_NONE, .whole = true, .plain = true);
}

void dio_paint_block(Strip *strip, const Piece *piece, const Block *block, const Paint *paint) {
    Scratch *scratch = strip->scratch;
    if (!paint->opaque &&
        !aligned_reserve(&scratch->fragments, scratch->fragments.count + BLOCK_ROWS))
        scratch->out_of_memory = true;
    else if (face_is_level(&piece->drawable.face))
        paint_fetched(strip, piece, block, paint, FETCH_LEVEL);
    else if (paint->run->hold > 1)
        paint_fetched(strip, piece, block, paint, FETCH_HELD);
    else
        paint_fetched(strip, piece, block, paint, FETCH_UPRIGHT);
}

bool dio_any_texel(const Block *block, const Paint *paint) {
    const MipRun *run = paint->run;
    int p = block->part;
    for (int i = 0; i < block->count; i++) {
        WideU color =
            wide_texels(run->image->pixels, run->image->stride, texel_at(&run->u, p, block->s[i]),
                        texel_at(&run->v, p, block->s[i]));
        if (wide_any(block->visible[p][i] & wide_less_i(wide_i(0), (WideI)(color >> 24))))
            return true;
    }
    return false;
}
