#include "render/kernel/columns.h"

#include "render/kernel/slope.h"

enum { COLUMN_BITS = 24 }; // after the point of a y
_Static_assert(MOST_TURNED_SIZE <= 1 << (32 - COLUMN_BITS), "y wraps round with the texture");

// Texels a row. Any vector of rows then lies within two vectors of texels.
#define MOST_STEP (31 / 15.0f)

// Each column's line is drawn between its two ends, which keeps it on the face with no clamp.
static void lay_lines(const View *view, const Rows *rows, const Sampler *sampler,
                      ColumnSampler *columns) {
    float low = (float)(int16_t)(sampler->low >> 16) * TEXEL,
          high = (float)((int16_t)(sampler->high >> 16) + 1) * TEXEL;
    high -= fabsf(high) * 0x1p-23f + (float)view->height / 32 + 1; // for the rounding of the steps
    const SamplerAxis *down = &sampler->axes[1];
    Lanes steps;
    FOR_EACH_PART (p) {
        WideF first = rows->first.part[p], last = rows->end.part[p] - 1;
        Linear line = {down->start.part[p], down->step.part[p]};
        WideF top = wide_clamp(linear_at(line, row_pitch(view, first)), low, high),
              foot = wide_clamp(linear_at(line, row_pitch(view, last)), low, high);
        steps.part[p] = (WideF)wide_keep(wide_less(first, last),
                                         (WideU)((foot - top) * (1.0f / TEXEL) / (last - first)));
        WideU step = (WideU)wide_round(wide_clamp(steps.part[p], 0, 4) * (1 << COLUMN_BITS)),
              above = (WideU)wide_truncate(wide_min(first, wide_f(DIO_MAX_IMAGE_SIZE)));
        columns->step.part[p] = step;
        columns->start.part[p] = ((WideU)wide_round(top) << (COLUMN_BITS - 16)) - step * above;
    }
    columns->most_step = lanes_most(&steps);
}

bool dio_aim_columns(const Strip *strip, const Piece *piece, const Sampler *sampler, int level,
                     ColumnSampler *columns) {
    const DioImage *image = sampler->image;
    if (image->height & (image->height - 1) || sampler->large ||
        max_i(image->width, image->height) > MOST_TURNED_SIZE)
        return false;
    lay_lines(&strip->view, &piece->rows, sampler, columns);
    if (!(columns->most_step <= MOST_STEP))
        return false;
    columns->texels = dio_texture_turned(piece->drawable.face.texture, level);
    if (!columns->texels) {
        strip->scratch->out_of_memory = true;
        return false;
    }
    FOR_EACH_PART (p) {
        WideU x = (WideU)wide_round(sampler->axes[0].start.part[p]) >> 16;
        x = wide_min_pairs(wide_max_pairs(x, wide_u(sampler->low)), wide_u(sampler->high));
        columns->offsets.part[p] =
            (WideU)wide_dot_pairs((WideU)index_of(wrap_of(sampler), x & 0xffff),
                                  wide_u((uint32_t)(image->height + TURNED_MARGIN)));
    }
    columns->wrap = (uint32_t)image->height - 1;
#if LANES > 4
    for (int i = 0; i < STRIP; i++)
        columns->ramps[i] = (WideU)wide_count() * columns->step.lane[i];
#endif
    return true;
}

WIDE_INLINE WideU index_at(const ColumnSampler *columns, int p, WideU y) {
    return columns->offsets.part[p] + (y >> COLUMN_BITS & columns->wrap);
}

#if LANES > 4
// A vector of rows is shuffled out of that many `windows`, each a vector of its column's texels.
WIDE_INLINE void sample_squares(const ColumnSampler *restrict columns, int windows, int top,
                                Block *restrict block) {
    PixelRow fractions[BAND / LANES], indices[BAND / LANES];
    FOR_EACH_PART (p) {
        WideU y = columns->start.part[p] + columns->step.part[p] * (uint32_t)top;
        for (int i = 0; i < BAND / LANES; i++, y += columns->step.part[p] * LANES) {
            fractions[i].part[p] = y & ((1 << COLUMN_BITS) - 1);
            indices[i].part[p] = index_at(columns, p, y);
        }
    }
    const DioColor *texels = columns->texels;
#pragma GCC unroll 1
    for (ptrdiff_t p = 0; p < PARTS; p++) {
        if (!wide_overlap(block->pixels.part[p], block->pixels.part[p]))
            continue;
        for (ptrdiff_t i = (unsigned)block->first / LANES; i * LANES < block->end; i++) {
            WideU square[LANES];
#pragma GCC unroll 16
            for (ptrdiff_t k = 0, column = p * LANES; k < LANES; k++, column++) {
                const DioColor *window = texels + indices[i].lane[column];
                WideU y = columns->ramps[column] + fractions[i].lane[column];
                square[k] = wide_shuffle_row(window, y >> COLUMN_BITS);
                if (windows == 2)
                    square[k] = wide_select_by_sign(
                        y << (31 - COLUMN_BITS - __builtin_ctz(LANES)),
                        wide_shuffle_row(window + LANES, y >> COLUMN_BITS), square[k]);
            }
            wide_transpose(square);
#pragma GCC unroll 16
            for (ptrdiff_t k = 0; k < LANES; k++)
                block->colors[i * LANES + k].part[p] = square[k];
        }
    }
}

void dio_sample_columns(const ColumnSampler *columns, int top, Block *block) {
    if (columns->most_step <= 1)
        sample_squares(columns, 1, top, block);
    else
        sample_squares(columns, 2, top, block);
}
#else
// With no shuffle, texels are fetched singly. Where they are several rows high, only every `hold`th
// row is, and the rows between choose from the two.
WIDE_INLINE void sample_rows(const ColumnSampler *restrict columns, int hold, int top,
                             Block *restrict block) {
    const DioColor *texels = columns->texels;
    int first = block->first & -hold, end = block->end;
    FOR_EACH_PART (p) {
        WideU step = columns->step.part[p],
              y = columns->start.part[p] + step * (uint32_t)(top + first);
        WideU above = wide_gather(texels, (WideI)index_at(columns, p, y));
        for (int row = first; row < end; row += hold) {
            WideU fraction = y & ((1 << COLUMN_BITS) - 1);
            y += step * (uint32_t)hold;
            WideU below = wide_gather(texels, (WideI)index_at(columns, p, y));
            block->colors[row].part[p] = above;
#pragma GCC unroll 8
            for (int i = 1; i < hold; i++) {
                fraction += step;
                block->colors[row + i].part[p] = wide_select_u(
                    wide_less_i((WideI)fraction, wide_i(1 << COLUMN_BITS)), above, below);
            }
            above = below;
        }
    }
}

void dio_sample_columns(const ColumnSampler *columns, int top, Block *block) {
    if (columns->most_step <= 1 / 8.0f)
        sample_rows(columns, 8, top, block);
    else if (columns->most_step <= 1 / 4.0f)
        sample_rows(columns, 4, top, block);
    else if (columns->most_step <= 1 / 2.0f)
        sample_rows(columns, 2, top, block);
    else
        sample_rows(columns, 1, top, block);
}
#endif
