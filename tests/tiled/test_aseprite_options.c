// Random sprites through a model of Aseprite's exporter, under every mix of its options. Each sheet
// must play what the sprite does, or be refused by an option's name.
#include "asset/image.h"
#include "asset/texture.h"
#include "support/folder.h"

#include <stdio.h>
#include <string.h>

enum { SIDE = 6, CELL = SIDE + 6, MOST_FRAMES = 12, MOST_LAYERS = 3, MOST_TAGS = 4 };
enum { MOST_SAMPLES = MOST_FRAMES * MOST_LAYERS * MOST_TAGS };

typedef struct ModelTag {
    const char *name;
    int from, to;
} ModelTag;

typedef struct Model {
    int frame_count, layer_count, tag_count;
    bool empty[MOST_LAYERS][MOST_FRAMES];
    ModelTag tags[MOST_TAGS];

    const char *format; // Item Filename, or NULL for Aseprite's own choice
    bool hash, split_layers, split_tags, ignore_empty, trim, extrude;
    bool vague;       // its names say so little that a warning is in order
    bool libresprite; // which lists the tags once for each layer and tag that is split off
    int padding;
    int only_tag;    // or -1
    int first, last; // the frame range
    int last_key;    // the frame of a slice's last key

    FILE *json;
    DioImage *image;
    int sample_count;
} Model;

static const char *const layer_names[] = {"Layer 1", "body", "hat 2"};

// Each layer is a bar that partly covers the one beneath, in a colour that tells the frame.
static DioColor pixel_of(const Model *model, int layer, int frame, int x, int y) {
    DioColor color = 0;
    for (int i = 0; i < model->layer_count; i++)
        if ((layer < 0 || layer == i) && !model->empty[i][frame] && y == 1 + frame % 3 && x > i &&
            x < i + 4)
            color = DIO_RGB(frame + 1, i + 1, x);
    return color;
}

static int milliseconds(int frame) {
    return 50 + 10 * frame;
}

static DioRect ink_of(const Model *model, int layer, int frame) {
    DioRect ink = {0};
    for (int x = 0, y = 1 + frame % 3; x < SIDE; x++)
        if (pixel_of(model, layer, frame, x, y))
            ink = ink.width ? (DioRect){ink.x, y, x - ink.x + 1, 1} : (DioRect){x, y, 1, 1};
    return ink;
}

// The shortest tag that holds a frame.
static const ModelTag *inner_tag(const Model *model, int frame) {
    const ModelTag *inner = NULL;
    for (const ModelTag *tag = model->tags; tag < model->tags + model->tag_count; tag++)
        if (frame >= tag->from && frame <= tag->to &&
            (!inner || tag->to - tag->from < inner->to - inner->from))
            inner = tag;
    return inner;
}

// In a format, L is the layer, T the tag, F {frame}, G {frame001}, R {tagframe} and D {duration}.
static void write_name(const Model *model, const char *format, const ModelTag *tag, int layer,
                       int frame, int number) {
    for (; *format; format++) {
        if (*format == 'L' || *format == 'T')
            fputs(*format == 'L' ? (layer >= 0 ? layer_names[layer] : "")
                  : tag          ? tag->name
                                 : "",
                  model->json);
        else if (*format == 'F' || *format == 'R')
            fprintf(model->json, "%d", *format == 'R' && tag ? frame - tag->from : number);
        else if (*format == 'G' || *format == 'D')
            fprintf(model->json, "%03d", *format == 'G' ? number + 1 : milliseconds(frame));
        else
            fputc(*format, model->json);
    }
}

static void write_sample(Model *model, const char *format, const ModelTag *tag, int layer,
                         int frame, int number) {
    DioRect part = ink_of(model, layer, frame);
    if (part.width == 0 && model->ignore_empty)
        return;
    part = !model->trim ? (DioRect){0, 0, SIDE, SIDE} : part.width ? part : (DioRect){0, 0, 1, 1};
    int left = model->sample_count * CELL + model->extrude, top = model->extrude,
        padding = model->padding;
    for (int y = 0; y < part.height; y++)
        for (int x = 0; x < part.width; x++)
            image_row(model->image, top + padding + y)[left + padding + x] =
                pixel_of(model, layer, frame, part.x + x, part.y + y);
    fprintf(model->json, "%s%s\"", model->sample_count++ ? ",\n" : "",
            model->hash ? "" : "{\"filename\":");
    write_name(model, format, tag ? tag : inner_tag(model, frame), layer, frame, number);
    fprintf(model->json,
            "\"%s\"frame\":{\"x\":%d,\"y\":%d,\"w\":%d,\"h\":%d},\"spriteSourceSize\":{\"x\":%d,"
            "\"y\":%d,\"w\":%d,\"h\":%d},\"sourceSize\":{\"w\":%d,\"h\":%d},\"duration\":%d}",
            model->hash ? ":{" : ",", left, top, part.width + 2 * padding,
            part.height + 2 * padding, part.x, part.y, part.width, part.height, SIDE, SIDE,
            milliseconds(frame));
}

static void write_item(Model *model, const ModelTag *tag) {
    int first = tag ? tag->from : model->first, last = tag ? tag->to : model->last;
    char usual[64];
    snprintf(usual, sizeof usual, "hero2%s%s%s.aseprite", model->split_layers ? " (L)" : "",
             tag ? " #T" : "", last > first ? " F" : "");
    for (int layer = 0; layer < (model->split_layers ? model->layer_count : 1); layer++)
        for (int frame = first; frame <= last; frame++)
            write_sample(model, model->format ? model->format : usual, tag,
                         model->split_layers ? layer : -1, frame, frame - first);
}

static void write_export(Model *model) {
    model->json = fopen("hero.json", "w");
    model->image = dio_image_create(MOST_SAMPLES * CELL, CELL, NULL);
    fprintf(model->json, "{\"frames\":%s", model->hash ? "{" : "[");
    for (int i = 0; i < model->tag_count; i++)
        if (model->only_tag >= 0 ? i == model->only_tag : model->split_tags)
            write_item(model, &model->tags[i]);
    if (model->only_tag < 0 && !model->split_tags)
        write_item(model, NULL);
    fprintf(model->json,
            "%s,\"meta\":{\"app\":\"https://www.aseprite.org/"
            "\",\"version\":\"1.3.15\",\"image\":\"sheet.png\",\"frameTags\":[",
            model->hash ? "}" : "]");
    int lists = !model->libresprite || model->format ? 1
                : model->split_layers                ? model->layer_count
                                                     : model->tag_count;
    for (int i = 0; i < lists * model->tag_count; i++) {
        const ModelTag *tag = &model->tags[i % model->tag_count];
        fprintf(model->json, "%s{\"name\":\"%s\",\"from\":%d,\"to\":%d}", i ? "," : "", tag->name,
                tag->from, tag->to);
    }
    fputs("],\"layers\":[", model->json);
    for (int i = 0; i < model->layer_count && i < MOST_LAYERS; i++)
        fprintf(model->json, "%s{\"name\":\"%s\",\"opacity\":255,\"blendMode\":\"normal\"}",
                i ? "," : "", layer_names[i]);
    fprintf(model->json, "],\"slices\":[{\"keys\":[{\"frame\":%d}]}]}}", model->last_key);
    assert_int_equal(fclose(model->json), 0);
    DioImage used =
        dio_image_crop(model->image, (DioRect){0, 0, (model->sample_count + 1) * CELL, CELL});
    assert_true(dio_image_save_png(&used, "sheet.png", NULL));
    dio_image_destroy(model->image);
}

static bool one_in(DioRandom *random, int count) {
    return dio_random_int(random, 1, count) == 1;
}

// Tags follow each other, or leave a frame out, or lie within the one before.
static Model random_sprite(DioRandom *random) {
    static const char *const names[] = {"idle", "attack1", "attack2", "hit hard"};
    Model model = {.layer_count = dio_random_int(random, 1, MOST_LAYERS),
                   .tag_count = dio_random_int(random, 1, MOST_TAGS),
                   .only_tag = -1};
    for (int i = 0; i < model.tag_count; i++) {
        const ModelTag *before = i > 0 ? &model.tags[i - 1] : NULL;
        bool nested = before && before->to > before->from && one_in(random, 4);
        int from = nested ? before->from + 1 : model.frame_count + one_in(random, 4);
        int to = nested ? from : from + dio_random_int(random, 0, 3);
        if (to >= MOST_FRAMES - 1) {
            model.tag_count = i;
            break;
        }
        model.tags[i] = (ModelTag){names[i], from, to};
        model.frame_count = nested ? model.frame_count : to + 1;
    }
    model.frame_count += one_in(random, 4);
    model.last = model.frame_count - 1;
    for (int layer = 0; layer < model.layer_count; layer++)
        for (int frame = 0; frame < model.frame_count; frame++)
            model.empty[layer][frame] = one_in(random, 5);
    model.hash = one_in(random, 2);
    model.trim = one_in(random, 2);
    model.extrude = one_in(random, 2);
    model.padding = dio_random_int(random, 0, 2);
    model.split_layers = one_in(random, 2);
    model.split_tags = one_in(random, 2);
    model.only_tag = one_in(random, 4) ? dio_random_int(random, 0, model.tag_count - 1) : -1;
    model.libresprite = one_in(random, 3) && (model.split_layers || model.split_tags);
    return model;
}

// Whether Ignore Empty leaves no sample that names this tag.
static bool is_blank(const Model *model, const ModelTag *tag) {
    for (int frame = tag->from; frame <= tag->to; frame++)
        if (ink_of(model, -1, frame).width > 0 && inner_tag(model, frame) == tag)
            return false;
    return true;
}

static bool plays_right(const Model *model, const DioSheet *sheet, const ModelTag *tag) {
    int index = dio_sheet_find_animation(sheet, tag->name);
    if (index < 0) {
        bool other = model->only_tag >= 0 && tag != &model->tags[model->only_tag];
        return other || tag->to < model->first || tag->from > model->last ||
               (model->ignore_empty && is_blank(model, tag));
    }
    const Animation *animation = &sheet->animations.items[index];
    bool right = animation->step_count == tag->to - tag->from + 1;
    for (int i = 0; right && i < animation->step_count; i++) {
        const DioImage *image =
            dio_texture_image(dio_sheet_frame(sheet, animation->steps[i].frame));
        int frame = tag->from + i;
        right = image->width == SIDE && image->height == SIDE &&
                (ink_of(model, -1, frame).width == 0 ||
                 animation->steps[i].seconds == (float)milliseconds(frame) / 1000);
        for (int k = 0; right && k < SIDE * SIDE; k++)
            right = image_row(image, k / SIDE)[k % SIDE] ==
                    pixel_of(model, -1, frame, k % SIDE, k / SIDE);
    }
    return right;
}

// Whether a level that names the export is told that it may be wrong.
static bool is_doubted(void) {
    write_text("tile.txt", "");
    write_text("shapes.txt", "");
    write_text("obj.txt", "1,hero.json\n");
    DioLevel *level = dio_level_load(".", NULL);
    int count;
    const char *const *warnings = dio_level_warnings(level, &count);
    if (count > 0)
        assert_contains(warnings[0], "may play the wrong frames");
    dio_level_destroy(level);
    return count > 0;
}

// Returns whether it loaded with no warning. The files of a failure are left in the scratch folder.
static bool check_export(Model *model, const char *option) {
    write_export(model);
    DioError error;
    DioSheet *sheet = dio_sheet_load("hero.json", &error);
    if (!sheet && !option)
        fail_msg("%s", error.message);
    if (!sheet && model->sample_count > 0)
        assert_contains(error.message, option);
    bool doubted = sheet && is_doubted();
    assert_true(!doubted || model->vague);
    for (int i = 0; sheet && !doubted && i < model->tag_count; i++)
        if (!plays_right(model, sheet, &model->tags[i]))
            fail_msg("'%s' is wrong, with names as %s", model->tags[i].name,
                     model->format ? model->format : "usual");
    dio_sheet_release(sheet);
    return sheet && !doubted;
}

enum { ROUNDS = 300 };

TEST(every_whole_export_plays_under_the_usual_names) {
    enter_empty_folder("aseprite_options");
    DioRandom random = {1};
    for (int i = 0; i < ROUNDS; i++) {
        Model model = random_sprite(&random);
        check_export(&model, NULL);
    }
}

TEST(so_does_one_under_names_that_have_its_layers_and_tags) {
    static const char *const formats[] = {"L_T_R", "T/L-G.png", "hero2 (L) #T R.aseprite",
                                          "F T L", "L T F D",   "hero2_T_L R.ase"};
    enter_empty_folder("aseprite_options");
    DioRandom random = {2};
    for (int i = 0; i < ROUNDS; i++) {
        Model model = random_sprite(&random);
        model.format = formats[i % COUNT_OF(formats)];
        check_export(&model, NULL);
    }
}

TEST(names_that_say_less_play_or_name_the_option) {
    static const char *const formats[] = {"F", "hero2 F.aseprite", "G", "T", "T_R", "L F", "x"};
    enter_empty_folder("aseprite_options");
    DioRandom random = {3};
    int loaded = 0;
    for (int i = 0; i < ROUNDS; i++) {
        Model model = random_sprite(&random);
        model.format = formats[i % COUNT_OF(formats)];
        model.vague = true;
        loaded += check_export(&model, model.only_tag >= 0 || model.split_tags ? "Split Tags"
                                       : model.split_layers                    ? "Split"
                                                                               : NULL);
    }
    assert_in_range(loaded, ROUNDS / 3, ROUNDS - 1);
}

TEST(ignore_empty_plays_blank_frames_or_is_named) {
    enter_empty_folder("aseprite_options");
    DioRandom random = {4};
    int loaded = 0;
    for (int i = 0; i < ROUNDS; i++) {
        Model model = random_sprite(&random);
        model.format = i % 3 ? NULL : "L_T_R";
        model.ignore_empty = model.vague = true;
        loaded += check_export(&model, "Ignore Empty");
    }
    assert_in_range(loaded, ROUNDS * 3 / 4, ROUNDS - 1);
}

TEST(ignore_empty_under_names_with_no_numbers_never_plays_wrong_unwarned) {
    enter_empty_folder("aseprite_options");
    DioRandom random = {6};
    for (int i = 0; i < ROUNDS; i++) {
        Model model = random_sprite(&random);
        model.format = i % 2 ? "L_T" : "T";
        model.ignore_empty = model.vague = true;
        check_export(&model, "Ignore Empty");
    }
}

TEST(a_frame_range_within_untagged_frames_is_warned_of_if_it_shows) {
    enter_empty_folder("aseprite_options");
    Model model = {.frame_count = 6,
                   .layer_count = 1,
                   .tag_count = 2,
                   .tags = {{"idle", 0, 1}, {"walk", 2, 3}},
                   .format = "T F",
                   .only_tag = -1,
                   .first = 1,
                   .last = 5};
    write_export(&model);
    assert_true(is_doubted());
    model.format = NULL;
    for (model.last_key = 4; model.last_key <= 5; model.last_key++) {
        model.sample_count = 0;
        write_export(&model);
        assert_int_equal(is_doubted(), model.last_key == 5);
    }
}

TEST(a_frame_range_that_cuts_the_tags_is_named) {
    enter_empty_folder("aseprite_options");
    DioRandom random = {5};
    for (int i = 0; i < ROUNDS; i++) {
        Model model = random_sprite(&random);
        model.split_tags = false;
        model.only_tag = -1;
        model.first = dio_random_int(&random, 0, model.last);
        model.last = dio_random_int(&random, model.first, model.last);
        // A range as long as a sprite's only tag is taken for that tag.
        int span = model.last - model.first;
        bool like_tag = model.tag_count == 1 && span == model.tags->to - model.tags->from;
        if (span < model.tags[model.tag_count - 1].to && !like_tag)
            assert_false(check_export(&model, "--frame-range"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_whole_export_plays_under_the_usual_names),
        cmocka_unit_test(so_does_one_under_names_that_have_its_layers_and_tags),
        cmocka_unit_test(names_that_say_less_play_or_name_the_option),
        cmocka_unit_test(ignore_empty_plays_blank_frames_or_is_named),
        cmocka_unit_test(ignore_empty_under_names_with_no_numbers_never_plays_wrong_unwarned),
        cmocka_unit_test(a_frame_range_within_untagged_frames_is_warned_of_if_it_shows),
        cmocka_unit_test(a_frame_range_that_cuts_the_tags_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
