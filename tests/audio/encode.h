// Making Ogg Vorbis files.
#pragma once

#include "support/buffer.h"
#include "support/test.h"

#include <vorbis/vorbisenc.h>

typedef struct OggRecipe {
    int channels, rate, frames;
    double (*signal)(int channel, int frame, int rate);
    int packets_per_page;   // 0 for as many as fit
    int64_t first_position; // what the pages call the first frame; below 0, so many are to be cut
    const char *comments[3];
    bool unflagged; // its last page does not say that it is the last
} OggRecipe;

static inline void put_pages(Buffer *ogg, ogg_stream_state *stream) {
    for (ogg_page page; ogg_stream_flush(stream, &page);) {
        put_bytes(ogg, page.header, (size_t)page.header_len);
        put_bytes(ogg, page.body, (size_t)page.body_len);
    }
}

static inline void put_ogg(Buffer *ogg, OggRecipe recipe) {
    vorbis_info info;
    vorbis_comment comment;
    vorbis_dsp_state encoder;
    vorbis_block block;
    ogg_stream_state stream;
    ogg_packet packets[3];
    vorbis_info_init(&info);
    assert_int_equal(vorbis_encode_init_vbr(&info, recipe.channels, recipe.rate, 0.6f), 0);
    vorbis_comment_init(&comment);
    for (int i = 0; i < COUNT_OF(recipe.comments) && recipe.comments[i]; i++)
        vorbis_comment_add(&comment, recipe.comments[i]);
    vorbis_analysis_init(&encoder, &info);
    vorbis_block_init(&encoder, &block);
    ogg_stream_init(&stream, 7); // the same in every link, as when a file is joined to itself
    vorbis_analysis_headerout(&encoder, &comment, packets, packets + 1, packets + 2);
    for (int i = 0; i < 3; i++)
        ogg_stream_packetin(&stream, packets + i);
    put_pages(ogg, &stream);

    int frames = recipe.frames;
    float **planes = vorbis_analysis_buffer(&encoder, frames);
    for (int i = 0; i < frames * recipe.channels; i++)
        planes[i / frames][i % frames] = (float)recipe.signal(i / frames, i % frames, recipe.rate);
    vorbis_analysis_wrote(&encoder, frames);
    vorbis_analysis_wrote(&encoder, 0);
    for (int count = 1; vorbis_analysis_blockout(&encoder, &block) == 1; count++) {
        vorbis_analysis(&block, packets);
        packets->granulepos += recipe.first_position;
        bool is_last = packets->e_o_s;
        packets->e_o_s &= !recipe.unflagged;
        ogg_stream_packetin(&stream, packets);
        if (is_last || (recipe.packets_per_page && count % recipe.packets_per_page == 0))
            put_pages(ogg, &stream);
    }
    ogg_stream_clear(&stream);
    vorbis_block_clear(&block);
    vorbis_dsp_clear(&encoder);
    vorbis_comment_clear(&comment);
    vorbis_info_clear(&info);
}
