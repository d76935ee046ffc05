// The JSON that Aseprite exports beside a sheet's image: its frames, tags and pivots.
#include "level/sheet/aseprite.h"

#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_MILLISECONDS = 1000000, MAX_REPEATS = 65535 };

typedef struct ExportFrame {
    int first_sample; // the lowest layer, or -1 if the frame is empty
    int milliseconds;
    int pivot_x, pivot_y; // on the sprite's canvas
} ExportFrame;

typedef struct Export {
    Loader *loader;
    const cJSON *meta;
    const DioImage *image;
    ARRAY(ExportSample) samples;
    uint64_t sample_bytes;
    ARRAY(FrameTag) tags;
    ExportFrame *frames;
    int *next_samples; // for each sample the layer above it, or -1
    int frame_count;
    int width, height;    // of the sprite's canvas
    int pivot_x, pivot_y; // on the sheet's, which is larger if the pivot moves
} Export;

static int read_pixels(Loader *loader, const cJSON *node, const char *name, int fallback) {
    return dio_json_int(loader, node, name, 0, DIO_MAX_IMAGE_SIZE, fallback);
}

static int read_offset(Loader *loader, const cJSON *node, const char *name) {
    return dio_json_int(loader, node, name, -DIO_MAX_IMAGE_SIZE, DIO_MAX_IMAGE_SIZE, 0);
}

static bool read_sample(Export *export, const cJSON *node) {
    Loader *loader = export->loader;
    int problems = loader->problems;
    const char *name =
        node->string ? node->string : cJSON_GetStringValue(json_member(node, "filename"));
    ExportSample sample = {.name = name ? name : "",
                           .milliseconds =
                               dio_json_int(loader, node, "duration", 1, MAX_MILLISECONDS, 100)};
    if (export->samples.count == MAX_SAMPLES)
        return dio_past_limit(loader, "this lists more than %d frames", MAX_SAMPLES);
    if (dio_json_switch(loader, node, "rotated", false))
        return dio_problem(
            loader,
            "this frame is rotated, which Aseprite's never are: turn off rotation in the packer");
    const cJSON *packed = json_member(node, "frame"), *part = json_member(node, "spriteSourceSize"),
                *canvas = json_member(node, "sourceSize");
    DioRect area;
    area.x = dio_json_needed(loader, packed, "x", 0, DIO_MAX_IMAGE_SIZE);
    area.y = dio_json_needed(loader, packed, "y", 0, DIO_MAX_IMAGE_SIZE);
    area.width = dio_json_needed(loader, packed, "w", 0, DIO_MAX_IMAGE_SIZE);
    area.height = dio_json_needed(loader, packed, "h", 0, DIO_MAX_IMAGE_SIZE);
    if (area.x + area.width > export->image->width || area.y + area.height > export->image->height)
        return dio_problem(loader, "frame %d lies outside the image, which is %d x %d pixels",
                           export->samples.count, export->image->width, export->image->height);
    sample.x = read_offset(loader, part, "x"); // Trim by Grid can reach past the canvas
    sample.y = read_offset(loader, part, "y");

    // With inner padding, the packed area has a border round the part that the frame shows.
    int border_x = max_i(area.width - read_pixels(loader, part, "w", area.width), 0) / 2;
    int border_y = max_i(area.height - read_pixels(loader, part, "h", area.height), 0) / 2;
    area = (DioRect){area.x + border_x, area.y + border_y, area.width - 2 * border_x,
                     area.height - 2 * border_y};
    sample.pixels = dio_image_crop(export->image, area);
    sample.width = read_pixels(loader, canvas, "w", sample.x + area.width);
    sample.height = read_pixels(loader, canvas, "h", sample.y + area.height);
    export->width = max_i(export->width, sample.width);
    export->height = max_i(export->height, sample.height);
    // Samples may share pixels, and each takes time to compare and to paint.
    export->sample_bytes += image_bytes(area.width, area.height);
    return loader->problems == problems && dio_can_spend(loader, export->sample_bytes) &&
           dio_allocated(loader, array_push(&export->samples, sample));
}

static bool read_tags(Export *export) {
    enum { BACKWARDS = 1, PING_PONG = 2 };
    Loader *loader = export->loader;
    int problems = loader->problems;
    FOR_EACH_ITEM (node, loader, export->meta, "frameTags") {
        int direction = 0;
        dio_parse_choice(loader, "direction", dio_json_text(loader, node, "direction", "forward"),
                         "forward, reverse, pingpong, pingpong_reverse", &direction);
        FrameTag tag = {dio_json_text(loader, node, "name", ""), node,
                        .backwards = direction & BACKWARDS, .ping_pong = direction & PING_PONG};
        tag.from = dio_json_needed(loader, node, "from", 0, MAX_SHEET_FRAMES - 1);
        tag.to = dio_json_needed(loader, node, "to", tag.from, MAX_SHEET_FRAMES - 1);
        tag.repeats = dio_json_int(loader, node, "repeat", 0, MAX_REPEATS, 0);
        if (export->tags.count == MAX_TAGS)
            return dio_past_limit(loader, "this lists more than %d tags", MAX_TAGS);
        dio_allocated(loader, array_push(&export->tags, tag));
    }
    return loader->problems == problems;
}

// ---- Frames

// Split layers are laid back over each other, which is all that a sheet can do with them.
static bool check_layers(const Export *export) {
    Loader *loader = export->loader;
    FOR_EACH_ITEM (layer, loader, export->meta, "layers") {
        const char *name = dio_json_text(loader, layer, "name", "");
        const char *mode = dio_json_text(loader, layer, "blendMode", "normal");
        if (strcmp(mode, "normal") != 0)
            return dio_problem(loader,
                               "this export has Split Layers (--split-layers), and the layer '%s' "
                               "has the blend mode '%s', which only Aseprite can apply",
                               name, mode);
        FOR_EACH_ITEM (cel, loader, layer, "cels")
            if (dio_json_number(loader, cel, "zIndex", ANY_NUMBER, 0) != 0)
                return dio_problem(loader,
                                   "this export has Split Layers (--split-layers), and the layer "
                                   "'%s' has a cel with a Z-Index, which only Aseprite can apply",
                                   name);
    }
    return true;
}

static bool gather_frames(Export *export) {
    export->frames = calloc((size_t) export->frame_count, sizeof *export->frames);
    export->next_samples = calloc((size_t) export->samples.count, sizeof *export->next_samples);
    if (!export->frames || !export->next_samples) {
        dio_allocated(export->loader, false);
        return false;
    }
    for (int i = 0; i < export->frame_count; i++)
        export->frames[i].first_sample = -1;
    for (int i = export->samples.count; i-- > 0;) {
        const ExportSample *sample = &export->samples.items[i];
        ExportFrame *frame = &export->frames[sample->frame];
        if (sample->repeated)
            continue;
        export->next_samples[i] = frame->first_sample;
        frame->first_sample = i;
        frame->milliseconds = sample->milliseconds;
    }
    // Ignore Empty drops a frame's time with it, so it gets that of the frame before.
    for (int i = 0, time = export->samples.items[0].milliseconds; i < export->frame_count; i++) {
        ExportFrame *frame = &export->frames[i];
        time = frame->milliseconds = frame->milliseconds ? frame->milliseconds : time;
    }
    return true;
}

static void paint_frame(int index, const DioImage *canvas, void *user) {
    const Export *export = user;
    const ExportFrame *frame = &export->frames[index];
    DioImage sprite = dio_image_crop(canvas, (DioRect){export->pivot_x - frame->pivot_x,
                                                       export->pivot_y - frame->pivot_y,
                                                       export->width, export->height});
    for (int i = frame->first_sample; i >= 0; i = export->next_samples[i]) {
        const ExportSample *sample = &export->samples.items[i];
        if (i == frame->first_sample)
            dio_image_paste(&sprite, &sample->pixels, sample->x, sample->y);
        else
            dio_image_lay_over(&sprite, &sample->pixels, sample->x, sample->y);
    }
}

// ---- Pivots

// The keys of the one slice that has a pivot, or among several of the one called "pivot". Or NULL.
static const cJSON *find_pivot_keys(const Export *export) {
    const cJSON *slices = json_member(export->meta, "slices"), *found = NULL;
    int count = 0;
    for (const cJSON *slice = slices ? slices->child : NULL; slice; slice = slice->next) {
        const cJSON *keys = json_member(slice, "keys");
        const char *name = cJSON_GetStringValue(json_member(slice, "name"));
        if (!keys || !json_member(keys->child, "pivot"))
            continue;
        if (name && dio_is_word(name, "pivot"))
            return keys;
        found = keys;
        count++;
    }
    return count == 1 ? found : NULL;
}

// A key holds from its frame until the next one's. `skipped` frames of the sprite were not
// exported.
static void read_pivots(const Export *export, const cJSON *keys, int skipped) {
    Loader *loader = export->loader;
    const cJSON *key = keys->child;
    for (int i = 0, x = 0, y = 0; i < export->frame_count; i++) {
        for (; key && (key == keys->child ||
                       dio_json_int(loader, key, "frame", 0, UINT16_MAX, 0) <= i + skipped);
             key = key->next) {
            const cJSON *bounds = json_member(key, "bounds"), *pivot = json_member(key, "pivot");
            x = pivot ? read_offset(loader, bounds, "x") + read_offset(loader, pivot, "x") : x;
            y = pivot ? read_offset(loader, bounds, "y") + read_offset(loader, pivot, "y") : y;
        }
        export->frames[i].pivot_x = x;
        export->frames[i].pivot_y = y;
    }
}

// Shifts the frames so that their pivots meet.
static Picture *paint_frames(Export *export, int skipped) {
    Loader *loader = export->loader;
    const cJSON *keys = find_pivot_keys(export);
    if (keys)
        read_pivots(export, keys, skipped);
    int least_x = export->pivot_x = export->frames[0].pivot_x;
    int least_y = export->pivot_y = export->frames[0].pivot_y;
    for (const ExportFrame *frame = export->frames; frame < export->frames + export->frame_count;
         frame++) {
        least_x = min_i(least_x, frame->pivot_x);
        least_y = min_i(least_y, frame->pivot_y);
        export->pivot_x = max_i(export->pivot_x, frame->pivot_x);
        export->pivot_y = max_i(export->pivot_y, frame->pivot_y);
    }
    int width = export->width + export->pivot_x - least_x,
        height = export->height + export->pivot_y - least_y;
    Picture *picture =
        dio_paint_picture(loader, width, height, export->frame_count, paint_frame, export);
    if (!dio_picture_sheet(loader, picture))
        return NULL;
    if (keys)
        picture->sheet->pivot = (DioVec2){(float)export->pivot_x / (float)width,
                                          (float)export->pivot_y / (float)height};
    picture->origin = PICTURE_EXPORTED;
    return picture;
}

// ---- Animations. A tag "walk:right" is how the animation "walk:front" looks from another side.

static void add_animation(const Export *export, DioSheet *sheet, FrameTag tag) {
    Loader *loader = export->loader;
    int span = tag.to - tag.from;
    // A ping-pong shows the frame where it turns only once.
    bool turns = tag.ping_pong && span > 0;
    int cycle = turns ? 2 * span : span + 1;
    int count = !tag.repeats ? cycle : turns ? tag.repeats * span + 1 : tag.repeats * cycle;
    Steps steps = {0};
    if (dio_reserve_steps(loader, &steps, count)) {
        for (int i = 0; i < count; i++) {
            int along = i % cycle <= span ? i % cycle : cycle - i % cycle;
            int frame = tag.backwards ? tag.to - along : tag.from + along;
            steps.items[steps.count++] =
                (DioAnimationStep){frame, (float)export->frames[frame].milliseconds / 1000};
        }
        dio_add_animation(loader, sheet, tag.name, &steps, !tag.repeats);
    }
    free(steps.items);
}

// The direction that a tag's name ends in, or -1.
static int direction_of(const FrameTag *tag) {
    const char *colon = strrchr(tag->name, ':');
    for (int direction = 0; colon && direction < MAX_DIRECTIONS; direction++)
        if (dio_is_word(colon + 1, dio_direction_names[direction]))
            return direction;
    return -1;
}

// Shows a tag's frames from `direction`, in place of those of the tag that faces the front.
static void add_side(Loader *loader, DioSheet *sheet, const FrameTag *front, FrameTag side,
                     int direction) {
    if (!front || front->to - front->from != side.to - side.from) {
        dio_report(loader, "the tag '%s:%s' needs a tag '%s:front' with as many frames", side.name,
                   dio_direction_names[direction], side.name);
        return;
    }
    for (int i = 0; i <= side.to - side.from; i++)
        dio_sheet_set_view(sheet, front->from + i, direction * sheet->directions / MAX_DIRECTIONS,
                           sheet->frames[side.from + i], false);
}

static void add_tags(const Export *export, DioSheet *sheet) {
    Loader *loader = export->loader;
    Names fronts = {0};                     // animation -> FrameTag
    for (int sides = 0; sides < 2; sides++) // the fronts first
        for (int i = 0; i < export->tags.count && !dio_loader_stopped(loader); i++) {
            FrameTag tag = export->tags.items[i];
            int direction = direction_of(&tag);
            if (tag.omitted || (direction > 0) != sides)
                continue;
            json_visit(loader, tag.node);
            if (direction >= 0)
                tag.name = dio_keep_text(loader, "%.*s", (int)(strrchr(tag.name, ':') - tag.name),
                                         tag.name);
            if (!tag.name)
                continue;
            const FrameTag *front = dio_names_get(&fronts, tag.name);
            if (sides) {
                add_side(loader, sheet, front, tag, direction);
            } else if (front) { // Aseprite allows it, and itself finds the first
                dio_warn(loader, "a second tag is called '%s', and only the first plays", tag.name);
            } else {
                dio_keep_named(loader, &fronts, tag.name, &tag, sizeof tag);
                add_animation(export, sheet, tag);
            }
        }
    free(fronts.slots);
    if (sheet->animations.count == 0 && export->frame_count > 1)
        add_animation(export, sheet, (FrameTag){.name = "loop", .to = export->frame_count - 1});
}

static DioSheet *animate(const Export *export, const DioSheet *painted) {
    int directions = 1;
    for (const FrameTag *tag = export->tags.items; tag < export->tags.items + export->tags.count;
         tag++)
        if (!tag->omitted)
            directions = max_i(directions, directions_for(max_i(direction_of(tag), 0)));
    DioSheet *sheet = dio_new_sheet(export->loader, export->frame_count, directions);
    if (!sheet)
        return NULL;
    sheet->pivot = painted->pivot;
    for (int frame = 0; frame < export->frame_count; frame++)
        dio_sheet_set_view(sheet, frame, 0, painted->frames[frame], false);
    add_tags(export, sheet);
    dio_sheet_fill_views(sheet);
    return sheet;
}

// ---- The file

// The image that the JSON names, or failing that the PNG that shares its own name.
static const char *find_image_path(Loader *loader, const char *path, const char *name) {
    const char *folder = dio_folder_of(loader, path), *own = dio_file_name(path);
    const char *named = name ? dio_find_path(loader, folder, name) : NULL;
    // Older versions write the whole path on the artist's machine.
    if (named && dio_path_kind(named) == PATH_MISSING)
        named = dio_find_path(loader, folder, dio_file_name(name));
    if (named && dio_path_kind(named) != PATH_MISSING)
        return named;
    const char *twin = dio_keep_text(loader, "%.*s.png", (int)(strlen(own) - strlen(".json")), own);
    twin = twin ? dio_find_path(loader, folder, twin) : NULL;
    if (!twin || dio_path_kind(twin) != PATH_FILE)
        return named;
    if (named) {
        dio_note_wanted(loader, named);
        dio_warn(loader, "there is no '%s', so %s is taken for it", name, twin);
    }
    return twin;
}

static const DioImage *read_image(Loader *loader, const char *path, const cJSON *meta) {
    const char *image_path =
        find_image_path(loader, path, dio_json_text(loader, meta, "image", NULL));
    if (!image_path)
        dio_report(loader, "meta.image is missing: export the JSON together with its image");
    const Picture *picture = image_path ? dio_find_image(loader, image_path) : NULL;
    return picture ? picture->image : NULL;
}

static Picture *read_export(Export *export, const char *path, const cJSON *root) {
    Loader *loader = export->loader;
    const cJSON *frames = json_member(root, "frames");
    export->meta = json_member(root, "meta");
    json_visit(loader, root);
    if (!frames || !frames->child) {
        dio_report(loader, "this is not a sheet from Aseprite: it lists no frames");
        return NULL;
    }
    export->image = read_image(loader, path, export->meta);
    // A hash and an array both list the samples in order.
    for (const cJSON *node = frames->child; node; node = node->next)
        if (!export->image || !read_sample(export, node))
            return NULL;
    // Reserving gives a sheet without tags a list to point at.
    if (!dio_allocated(loader, array_reserve(&export->tags, 1)) || !read_tags(export))
        return NULL;
    Timeline timeline = {loader,
                         export->meta,
                         dio_file_name(path),
                         export->samples.items,
                         export->tags.items,
                         .sample_count = export->samples.count,
                         .tag_count = export->tags.count};
    if (!dio_rebuild_timeline(&timeline) || (timeline.layer_count > 1 && !check_layers(export)))
        return NULL;
    json_visit(loader, root);
    export->frame_count = timeline.frame_count;
    Picture *picture = gather_frames(export) ? paint_frames(export, timeline.skipped) : NULL;
    return picture && (picture->sheet = animate(export, picture->sheet)) ? picture : NULL;
}

Picture *dio_read_aseprite(Loader *loader, const char *path) {
    FilePlace naming = loader->place;
    Bytes file;
    if (!dio_read_file(loader, path, MAX_DOCUMENT_BYTES, &file))
        return NULL;
    loader->place = (FilePlace){path, 0};
    const cJSON *root = dio_json_parse(loader, (char *)file.data, file.size);
    free(file.data);
    Export export = {.loader = loader};
    Picture *picture = root ? read_export(&export, path, root) : NULL;
    free(export.samples.items);
    free(export.tags.items);
    free(export.frames);
    free(export.next_samples);
    loader->place = naming;
    return picture;
}
