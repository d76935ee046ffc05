#include "render/kernel/decals.h"

#include "render/kernel/mapping.h"
#include "render/kernel/patches.h"

typedef struct PieceDecal {
    BandRange bands;
    bool mapped; // that waits until some of it shows
    Piece piece;
    TextureMapping map;
} PieceDecal;

// A decal runs on from one tile to another, and from one part of a prop to another, such as up the
// side of a flight of stairs. A door moves, and so keeps to itself.
static bool share_decals(const Object *a, const Object *b) {
    if (a->kind == DIO_KIND_TILE && b->kind == DIO_KIND_TILE)
        return a == b || (a->tile.form != DIO_TILE_DOOR && b->tile.form != DIO_TILE_DOOR);
    return a == b || (a->parent && a->parent == b->parent);
}

static bool lies_on(const PlannedDecal *decal, const Face *face, DioVec3 normal, float slack) {
    const Face *own = &decal->item.drawable.face;
    DioVec3 offset = vec3_sub(vec3_at(own->origin, own->top), vec3_at(face->origin, face->top));
    return vec3_dot(decal->normal, normal) > 0.99999f && fabsf(vec3_dot(offset, normal)) < slack &&
           share_decals(own->object, face->object);
}

IndexRange dio_find_decals(const Strip *strip, const Piece *piece) {
    const Plan *plan = strip->plan;
    const Face *face = &piece->drawable.face;
    const int *starts = &plan->decal_bins.starts.items[strip->column / STRIP];
    Scratch *scratch = strip->scratch;
    int before = strip->lists->decals.count;
    if (starts[0] == starts[1] || face->surface == DIO_SURFACE_SPRITE)
        return (IndexRange){0, 0};
    if (!aligned_reserve(&strip->lists->decals, before + starts[1] - starts[0])) {
        scratch->out_of_memory = true;
        return (IndexRange){0, 0};
    }
    DioVec3 normal = vec3_scale(face_normal(face), piece->drawable.reversed ? -1 : 1);
    float slack = 2e-4f + 8 * rounding_at(face->origin);
    int first = (int)lanes_least(&piece->rows.first), end = (int)lanes_most(&piece->rows.end);
    for (int entry = starts[0]; entry < starts[1]; entry++) {
        const PlannedDecal *planned = &plan->decals.items[plan->decal_bins.entries.items[entry]];
        PieceDecal *decal = &strip->lists->decals.items[strip->lists->decals.count];
        if (planned->item.first_row < end && first < planned->item.end_row &&
            lies_on(planned, face, normal, slack) &&
            dio_cut_item(strip, &planned->item, &decal->piece)) {
            decal->bands = piece_bands(strip, &decal->piece);
            decal->mapped = false;
            strip->lists->decals.count++;
        }
    }
    return (IndexRange){before, strip->lists->decals.count};
}

WIDE_INLINE void lay_part_over(Block *restrict block, const Block *restrict mark, int p,
                               uint32_t rows) {
    int first = __builtin_ctz(rows), end = BAND - __builtin_clz(rows);
    WideU pixels = mark->pixels.part[p], alphas = {0};
    for (ptrdiff_t i = first; i < end; i++)
        alphas |= mark->colors[i].part[p] + 0x01000000;
    // Texels that are all holes or opaque need no blending. Each row's bit is brought to the top.
    bool blends = wide_overlap(alphas, wide_u(0xfe000000));
    pixels <<= BAND - end;
    for (ptrdiff_t i = end - 1; i >= first && !blends; i--, pixels += pixels) {
        WideU over = mark->colors[i].part[p], *under = &block->colors[i].part[p];
        *under ^= (*under ^ over) & (WideU)((WideI)(over & pixels) >> 31) >> 8;
    }
    for (ptrdiff_t i = end - 1; i >= first && blends; i--, pixels += pixels)
        block->colors[i].part[p] = wide_stain(
            block->colors[i].part[p], mark->colors[i].part[p] & (WideU)((WideI)pixels >> 31));
}

static void lay_over(Block *restrict block, const Block *restrict mark) {
    FOR_EACH_PART (p) {
        uint32_t rows = wide_union(mark->pixels.part[p]);
        if (rows)
            lay_part_over(block, mark, p, rows);
    }
}

int dio_paint_decals(const Strip *strip, IndexRange decals, const Track *track, Block *block) {
    int band = strip->band->top / BAND, next = DIO_MAX_IMAGE_SIZE / BAND;
    Block mark;
    memcpy(mark.s, block->s, sizeof mark.s);
    mark.level = block->level;
    mark.sloped = block->sloped;
    for (int i = decals.first; i < decals.end; i++) {
        PieceDecal *decal = &strip->lists->decals.items[i];
        if (band + !block->piece->plane < decal->bands.end) // a plane may come again in this band
            next = min_i(next, decal->bands.first);
        if (band < decal->bands.first || band >= decal->bands.end)
            continue;
        mark.piece = &decal->piece;
        mark.pixels = piece_pixels(strip, &decal->piece);
        FOR_EACH_PART (p)
            mark.pixels.part[p] &= block->pixels.part[p];
        if (!block_fit_rows(&mark))
            continue;
        if (!decal->mapped)
            dio_map_texture(strip, &decal->piece, track, &decal->map);
        decal->mapped = true;
        dio_texture_block(strip, &decal->map, &mark);
        lay_over(block, &mark);
    }
    return next * BAND;
}
