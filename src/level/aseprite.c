// The JSON that Aseprite exports beside a sheet's image: where each frame is, and the tags.
#include "asset/image.h"
#include "asset/texture.h"
#include "base/maths.h"
#include "level/json.h"
#include "level/pictures.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_MILLISECONDS = 1000000, MAX_REPEATS = 65535 };

typedef struct Frame {
    DioRect packed; // in the image
    int x, y;       // where that part lay on the canvas before it was trimmed
    float seconds;
} Frame;

typedef struct Export {
    Loader *loader;
    const DioImage *image;
    ARRAY(Frame) frames;
    int width, height; // of the canvas
} Export;

static int read_pixels(Loader *loader, const cJSON *node, const char *name, int fallback) {
    return dio_json_int(loader, node, name, 0, DIO_MAX_IMAGE_SIZE, fallback);
}

static bool read_frame(Export *export, const cJSON *node) {
    Loader *loader = export->loader;
    int problems = loader->problems;
    Frame frame = {
        .seconds = (float)dio_json_int(loader, node, "duration", 1, MAX_MILLISECONDS, 100) / 1000};
    if (dio_json_switch(loader, node, "rotated", false))
        return dio_problem(loader, "this frame is rotated, which Aseprite's never are");
    const cJSON *packed = json_member(node, "frame"), *part = json_member(node, "spriteSourceSize"),
                *canvas = json_member(node, "sourceSize");
    DioRect *area = &frame.packed;
    area->x = dio_json_needed(loader, packed, "x", 0, DIO_MAX_IMAGE_SIZE);
    area->y = dio_json_needed(loader, packed, "y", 0, DIO_MAX_IMAGE_SIZE);
    area->width = dio_json_needed(loader, packed, "w", 0, DIO_MAX_IMAGE_SIZE);
    area->height = dio_json_needed(loader, packed, "h", 0, DIO_MAX_IMAGE_SIZE);
    if (area->x + area->width > export->image->width ||
        area->y + area->height > export->image->height)
        return dio_problem(loader, "frame %d lies outside the image, which is %d x %d pixels",
                           export->frames.count, export->image->width, export->image->height);
    frame.x = read_pixels(loader, part, "x", 0);
    frame.y = read_pixels(loader, part, "y", 0);

    // With inner padding, the packed area has a border round the part that the frame shows.
    int border_x = max_i(area->width - read_pixels(loader, part, "w", area->width), 0) / 2;
    int border_y = max_i(area->height - read_pixels(loader, part, "h", area->height), 0) / 2;
    *area = (DioRect){area->x + border_x, area->y + border_y, area->width - 2 * border_x,
                      area->height - 2 * border_y};
    export->width = max_i(export->width, read_pixels(loader, canvas, "w", frame.x + area->width));
    export->height =
        max_i(export->height, read_pixels(loader, canvas, "h", frame.y + area->height));
    return loader->problems == problems &&
           dio_allocated(loader, array_push(&export->frames, frame));
}

static void paint_frame(int index, const DioImage *canvas, void *user) {
    const Export *export = user;
    const Frame *frame = &export->frames.items[index];
    DioImage from = dio_image_crop(export->image, frame->packed);
    DioImage to = dio_image_crop(canvas, (DioRect){frame->x, frame->y, from.width, from.height});
    for (int y = 0; y < to.height; y++)
        memcpy(image_row(&to, y), image_row(&from, y), (size_t)to.width * sizeof(DioColor));
}

typedef struct Tag {
    const char *name;
    int from, to; // swapped if it starts backwards
    bool ping_pong;
    int repeats; // 0 for ever. Each way of a ping-pong counts as one
} Tag;

static void add_tag(const Export *export, DioSheet *sheet, Tag tag) {
    Loader *loader = export->loader;
    int span = abs(tag.to - tag.from), way = tag.to < tag.from ? -1 : 1;
    // A ping-pong shows the frame where it turns only once.
    bool turns = tag.ping_pong && span > 0;
    int cycle = turns ? 2 * span : span + 1;
    int count = !tag.repeats ? cycle : turns ? tag.repeats * span + 1 : tag.repeats * cycle;
    Steps steps = {0};
    if (dio_reserve_steps(loader, &steps, count)) {
        for (int i = 0; i < count; i++) {
            int frame = tag.from + way * (i % cycle <= span ? i % cycle : cycle - i % cycle);
            steps.items[steps.count++] =
                (DioAnimationStep){frame, export->frames.items[frame].seconds};
        }
        dio_add_animation(loader, sheet, tag.name, &steps, !tag.repeats);
    }
    free(steps.items);
}

// ---- Directions. A tag "walk:right" is how the animation "walk:front" looks from another side.

enum { WAYS = 8 }; // counterclockwise from facing the camera
static const char *const way_names[WAYS] = {"front", "front_right", "right", "back_right",
                                            "back",  "back_left",   "left",  "front_left"};

// The way that a tag's name ends in, or -1.
static int way_of(const char *name) {
    const char *colon = strrchr(name, ':');
    for (int way = 0; colon && way < WAYS; way++)
        if (dio_is_word(colon + 1, way_names[way]))
            return way;
    return -1;
}

// Gives the sheet the bands that its tags need, each a copy of the first for now.
static DioSheet *add_bands(Loader *loader, const cJSON *meta, DioSheet *sheet) {
    int directions = 1;
    bool mirrored = true;
    FOR_EACH_ITEM (node, loader, meta, "frameTags") {
        int way = way_of(dio_json_text(loader, node, "name", ""));
        if (way > 0)
            directions = max_i(directions, way % 2 ? WAYS : WAYS / 2);
        mirrored = mirrored && way <= WAYS / 2;
    }
    return directions == 1 ? sheet
                           : dio_share_frames(loader, sheet, directions,
                                              mirrored ? directions / 2 + 1 : directions);
}

// Shows a tag's frames in the band for `way`, in place of those of the tag that faces the front.
static void add_side(Loader *loader, DioSheet *sheet, const Tag *front, Tag side, int way) {
    int span = abs(side.to - side.from);
    if (!front || abs(front->to - front->from) != span) {
        dio_report(loader, "the tag '%s:%s' needs a tag '%s:front' with as many frames", side.name,
                   way_names[way], side.name);
        return;
    }
    DioTexture **band =
        sheet->frames + (ptrdiff_t)(way * sheet->directions / WAYS) * sheet->frame_count;
    for (int i = 0; i <= span; i++) {
        DioTexture **frame = &band[min_i(front->from, front->to) + i];
        dio_texture_release(*frame); // the first band still holds it
        *frame = dio_texture_retain(sheet->frames[min_i(side.from, side.to) + i]);
    }
}

// ---- Tags

static Tag read_tag(Loader *loader, const cJSON *node, int last) {
    enum { BACKWARDS = 1, PING_PONG = 2 };
    int direction = 0;
    dio_parse_choice(loader, "direction", dio_json_text(loader, node, "direction", "forward"),
                     "forward, reverse, pingpong, pingpong_reverse", &direction);
    int from = dio_json_needed(loader, node, "from", 0, last);
    int to = dio_json_needed(loader, node, "to", from, last);
    return (Tag){dio_json_text(loader, node, "name", ""), direction & BACKWARDS ? to : from,
                 direction & BACKWARDS ? from : to, direction & PING_PONG,
                 dio_json_int(loader, node, "repeat", 0, MAX_REPEATS, 0)};
}

static void read_tags(const Export *export, const cJSON *meta, DioSheet *sheet) {
    Loader *loader = export->loader;
    int last = export->frames.count - 1;
    Names fronts = {0};                     // animation -> Tag
    for (int sides = 0; sides < 2; sides++) // the fronts first
        FOR_EACH_ITEM (node, loader, meta, "frameTags") {
            Tag tag = read_tag(loader, node, last);
            int way = way_of(tag.name);
            if (way >= 0)
                tag.name = dio_keep_text(loader, "%.*s", (int)(strrchr(tag.name, ':') - tag.name),
                                         tag.name);
            if (!tag.name || (way > 0) != sides)
                continue;
            if (sides) {
                add_side(loader, sheet, dio_names_get(&fronts, tag.name), tag, way);
            } else if (!dio_names_get(&fronts, tag.name)) {
                // Aseprite lets tags share a name, and itself finds the first.
                dio_keep_named(loader, &fronts, tag.name, &tag, sizeof tag);
                add_tag(export, sheet, tag);
            }
        }
    free(fronts.slots);
    if (sheet->animations.count == 0 && last > 0)
        add_tag(export, sheet, (Tag){"loop", 0, last, false, 0});
}

static const DioImage *read_image(Loader *loader, const char *path, const cJSON *meta) {
    const char *name = dio_json_text(loader, meta, "image", NULL),
               *folder = dio_folder_of(loader, path);
    if (!name) {
        dio_report(loader, "meta.image is missing: export the JSON together with its image");
        return NULL;
    }
    const char *image_path = dio_find_path(loader, folder, name);
    // Older versions write the whole path on the artist's machine.
    if (dio_path_kind(image_path) == PATH_MISSING)
        image_path = dio_find_path(loader, folder, dio_file_name(name));
    const Picture *picture = dio_find_image(loader, image_path);
    return picture ? picture->image : NULL;
}

static Picture *read_export(Export *export, const char *path, const cJSON *root) {
    Loader *loader = export->loader;
    const cJSON *frames = json_member(root, "frames"), *meta = json_member(root, "meta");
    json_visit(loader, root);
    if (!frames || !frames->child) {
        dio_report(loader, "this is not a sheet from Aseprite: it lists no frames");
        return NULL;
    }
    export->image = read_image(loader, path, meta);
    // A hash and an array both list the frames in order.
    for (const cJSON *node = frames->child; node; node = node->next)
        if (!export->image || !read_frame(export, node))
            return NULL;
    json_visit(loader, root);
    Picture *picture = dio_paint_picture(loader, export->width, export->height,
                                         export->frames.count, paint_frame, export);
    if (!picture || !dio_picture_sheet(loader, picture))
        return NULL;
    picture->sheet = add_bands(loader, meta, picture->sheet);
    if (picture->sheet)
        read_tags(export, meta, picture->sheet);
    return picture;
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
    free(export.frames.items);
    loader->place = naming;
    return picture;
}
