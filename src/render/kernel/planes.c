// A floor whose tile changes from cell to cell is many small pieces. They lie in one plane, so
// their lights and their place in a texture are worked out once, for the hull of them all.
#include "render/kernel/kernel.h"

static bool may_share(const Piece *piece) {
    const Drawable *drawable = &piece->drawable;
    return face_is_level(&drawable->face) && !drawable->sloped && !drawable->face.object->mapped;
}

static bool are_alike(const Drawable *a, const Drawable *b) {
    const DioImage *image = a->face.texture->levels, *other = b->face.texture->levels;
    return a->face.top == b->face.top && a->rank == b->rank && a->face.surface == b->face.surface &&
           a->lit == b->lit && image->width == other->width && image->height == other->height;
}

// Its place in the texture is measured as the plane's from now on.
static void add_to_plane(Piece *plane, Piece *piece) {
    DioVec2 offset = vec2_sub(piece->drawable.face.origin, plane->drawable.face.origin);
    piece->plane = plane;
    piece->uv_low = vec2_add(piece->uv_low, offset);
    piece->uv_high = vec2_add(piece->uv_high, offset);
    plane->uv_low =
        (DioVec2){min_f(plane->uv_low.x, piece->uv_low.x), min_f(plane->uv_low.y, piece->uv_low.y)};
    plane->uv_high = (DioVec2){max_f(plane->uv_high.x, piece->uv_high.x),
                               max_f(plane->uv_high.y, piece->uv_high.y)};
    plane->columns |= piece->columns;
    FOR_EACH_PART (p) {
        plane->rows.first.part[p] = wide_min(plane->rows.first.part[p], piece->rows.first.part[p]);
        plane->rows.end.part[p] = wide_max(plane->rows.end.part[p], piece->rows.end.part[p]);
    }
}

void dio_find_planes(const Strip *strip) {
    enum { RECENT = 8 }; // kinds of floor that are kept in mind
    PieceList *backdrop = &strip->lists->backdrop, *planes = &strip->lists->planes;
    if (!aligned_reserve(planes, backdrop->count / 2)) { // pieces point to them
        strip->scratch->out_of_memory = true;
        return;
    }
    planes->count = 0;
    Piece *firsts[RECENT];
    int kinds = 0;
    for (int i = 0; i < backdrop->count; i++) {
        Piece *piece = &backdrop->items[i];
        if (!may_share(piece))
            continue;
        int kind = min_i(kinds, RECENT) - 1;
        while (kind >= 0 && !are_alike(&firsts[kind]->drawable, &piece->drawable))
            kind--;
        if (kind < 0) {
            firsts[kinds++ % RECENT] = piece;
            continue;
        }
        Piece *first = firsts[kind];
        if (!first->plane) {
            planes->items[planes->count] = *first;
            first->plane = &planes->items[planes->count++];
        }
        add_to_plane(first->plane, piece);
    }
}
