// A sheet from frames that are files of their own. Their names give animations and directions. All
// go on canvases of one size, with their pivots at the same point, so nothing else need know that
// they differed.
#include "level/sheet/loose.h"

#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

static const float usual_seconds = 0.1f;

// An image, and one view that it gives.
typedef struct Drawing {
    const LooseFile *file;
    const DioImage *image;
    const char *animation; // NULL in a Doom set
    double number;         // from its name, to sort by
    int order;             // for ties
    float seconds;
    int frame, direction; // the second is an index into dio_direction_names
    bool mirrored;
    int texture; // among those that are painted
} Drawing;

typedef struct LooseSet {
    Loader *loader;
    const char *path;
    LooseFiles files;
    ARRAY(Drawing) drawings;
    int frame_count;
    int width, above, below; // of the canvas, and its rows either side of the pivot
    int painted;             // how many of the drawings have been
} LooseSet;

static bool add_drawing(LooseSet *set, Drawing drawing) {
    drawing.order = set->drawings.count;
    return dio_allocated(set->loader, array_push(&set->drawings, drawing));
}

// ---- Doom's names. TROOA2A8 is the sprite TROO's frame A at rotation 2, and mirrored at
// rotation 8.

enum { DOOM_NAME = 4, DOOM_FRAMES = 29 };

// After Z come [ \ and ]. A file cannot have a backslash in its name, so tools write ^.
static int doom_frame(char letter) {
    int frame = letter == '^'                    ? '\\' - 'A'
                : letter >= 'a' && letter <= 'z' ? letter - 'a'
                                                 : letter - 'A';
    return frame < DOOM_FRAMES ? frame : -1;
}

// "frame1" to "frame8" have the right form too, so more is needed: a frame A, and a second frame, a
// mirrored view or Doom's offsets.
static bool is_doom_set(const LooseFiles *files) {
    bool first = false, more = false;
    for (int i = 0; i < files->all.count; i++) {
        const LooseFile *file = &files->all.items[i];
        size_t length = strlen(file->name);
        if ((length != DOOM_NAME + 2 && length != DOOM_NAME + 4) || strchr(file->name, '/'))
            return false;
        for (const char *view = file->name + DOOM_NAME; *view; view += 2) {
            if (doom_frame(view[0]) < 0 || view[1] < '0' || view[1] > '8')
                return false;
            first |= doom_frame(view[0]) == 0;
            more |=
                doom_frame(view[0]) > 0 || length > DOOM_NAME + 2 || file->picture->extras.pivoted;
        }
    }
    return first && more;
}

static bool read_doom_names(LooseSet *set) {
    const LooseFile *files = set->files.all.items, *taken[DOOM_FRAMES][MAX_DIRECTIONS] = {0};
    for (const LooseFile *file = files; file < files + set->files.all.count; file++) {
        if (!dio_starts_with_word(file->name, files->name, DOOM_NAME))
            return dio_problem(
                set->loader,
                "%s holds several Doom sprites: name one by a pattern, such as '%.4s*'", set->path,
                files->name);
        for (const char *view = file->name + DOOM_NAME; *view; view += 2) {
            // Rotation 1 faces the camera and 3 the screen's left. 0 is for every side.
            int frame = doom_frame(view[0]),
                direction = view[1] == '0' ? 0 : ('9' - view[1]) % MAX_DIRECTIONS;
            if (taken[frame][direction])
                return dio_problem(set->loader, "%s and %s are the same view of frame %c",
                                   taken[frame][direction]->path, file->path, 'A' + frame);
            taken[frame][direction] = file;
            set->frame_count = max_i(set->frame_count, frame + 1);
            if (!add_drawing(set, (Drawing){file, file->picture->image, .frame = frame,
                                            .direction = direction,
                                            .mirrored = view > file->name + DOOM_NAME}))
                return false;
        }
    }
    for (int i = 0; i < set->drawings.count; i++) {
        const Drawing *drawing = &set->drawings.items[i];
        if (!taken[drawing->frame][0])
            return dio_problem(set->loader, "%s needs a front view too, such as %.4s%c1",
                               drawing->file->path, files->name, 'A' + drawing->frame);
    }
    return true;
}

// ---- Other names: an animation, a direction and a number, as in "walk_right_2"

static bool is_separator(char character) {
    return character && strchr(NAME_SEPARATORS, character);
}

static size_t without_separators(const char *name, size_t length) {
    while (length > 0 && is_separator(name[length - 1]))
        length--;
    return length;
}

// Whether the first `length` bytes of `name` end in these words, with any separator between them.
static bool ends_in_words(const char *name, size_t length, const char *words) {
    size_t count = strlen(words);
    if (count > length || (count < length && !is_separator(name[length - count - 1])))
        return false;
    for (size_t i = 0; i < count; i++) {
        char letter = name[length - count + i];
        if (words[i] == '_' ? !is_separator(letter) : (letter | 0x20) != words[i])
            return false;
    }
    return true;
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static size_t folder_length(const char *name) {
    return (size_t)(dio_file_name(name) - name);
}

// A folder within the set names its animation, so the words that all its files start with are left
// out: "Walk/golem_walking_2" is "Walk/2". Gives where they end, and moves `end` past those files.
static size_t shared_in_folder(const LooseFiles *files, int *end) {
    const char *first = files->all.items[*end].name;
    size_t folder = folder_length(first), shared = strlen(first);
    for (; *end < files->all.count; ++*end) {
        const char *name = files->all.items[*end].name;
        if (folder_length(name) != folder || strncmp(name, first, folder) != 0)
            break;
        while (strncmp(name, first, shared) != 0)
            shared--;
    }
    while (shared > folder && first[shared] && !is_separator(first[shared - 1]) &&
           (!is_digit(first[shared]) || is_digit(first[shared - 1])))
        shared--;
    return folder > 0 ? shared : files->shared;
}

// Whether the file is one of "walk_a", "walk_b" and so on, which count by letters.
static bool is_lettered(const LooseFiles *files, const LooseFile *file) {
    size_t length = strlen(file->name);
    int place = length > 1 && is_separator(file->name[length - 2])
                    ? (file->name[length - 1] | 0x20) - 'a'
                    : -1;
    int first = (int)(file - files->all.items) - place;
    bool lettered = place >= 0 && first >= 0 && first + 1 < files->all.count;
    for (int i = 0; lettered && i < 2; i++) {
        const char *name = files->all.items[first + i].name;
        lettered = strlen(name) == length && strncmp(name, file->name, length - 1) == 0 &&
                   (name[length - 1] | 0x20) == 'a' + i;
    }
    return lettered;
}

// Cuts the frame's number out of a name, and gives it, or 0. It is the digits at the end, or else
// the last word that is all digits, as in "02_idle" and "walk_2_left".
static double take_number(char *name) {
    char *delay = strstr(name, "_delay-"); // "frame_02_delay-0.1s", from a GIF that was split
    if (delay)
        *delay = 0;
    for (size_t end = strlen(name); end > 0; end--) {
        size_t start = end;
        while (start > 0 && is_digit(name[start - 1]))
            start--;
        bool last = !name[end] || strcmp(name + end, ")") == 0;
        if (start == end || !(last || (is_separator(name[end]) && name[end] != '/' &&
                                       start >= folder_length(name) &&
                                       (start == 0 || is_separator(name[start - 1])))))
            continue;
        double number = 0;
        for (size_t i = start; i < end; i++)
            number = number * 10 + (name[i] - '0');
        const char *rest = name + end + (name[end] != 0);
        memmove(name + start, rest, strlen(rest) + 1);
        return number;
    }
    return 0;
}

// Gives the name of the animation with the direction still in it, or NULL. The file's own name is
// read from its byte `shared` on.
static const char *read_name(LooseSet *set, Drawing *drawing, size_t shared) {
    const LooseFile *file = drawing->file;
    char *name = dio_keep_text(set->loader, "%.*s%s", (int)folder_length(file->name), file->name,
                               file->name + min_i((int)shared, (int)strlen(file->name)));
    if (!name)
        return NULL;
    // In a folder of GIFs, "attack1" and "attack2" are two animations.
    bool still = file->picture->origin != PICTURE_ANIMATED;
    if (still && *name && is_lettered(&set->files, file))
        name[strlen(name) - 1] = 0; // they are in order already
    else if (still)
        drawing->number = take_number(name);

    size_t length = without_separators(name, strlen(name)), bare = length;
    drawing->direction = -1;
    for (int direction = 0; direction < MAX_DIRECTIONS; direction++) {
        const char *words = dio_direction_names[direction];
        if (ends_in_words(name, length, words) && length - strlen(words) < bare) {
            bare = length - strlen(words);
            drawing->direction = direction;
        }
    }
    bare = without_separators(name, bare);
    drawing->animation = bare ? dio_keep_text(set->loader, "%.*s", (int)bare, name) : "loop";
    return drawing->animation ? dio_keep_text(set->loader, "%.*s", (int)length, name) : NULL;
}

// A file that is itself animated gives all its frames, with their times.
static bool add_file(LooseSet *set, Drawing drawing) {
    const Picture *picture = drawing.file->picture;
    const DioSheet *sheet = picture->origin == PICTURE_ANIMATED ? picture->sheet : NULL;
    for (int i = 0; i < (sheet ? sheet->frame_count : 1); i++) {
        drawing.image = sheet ? dio_texture_image(sheet->frames[i]) : picture->image;
        drawing.seconds = sheet ? sheet->animations.items[0].steps[i].seconds : usual_seconds;
        if (!add_drawing(set, drawing))
            return false;
    }
    return true;
}

static bool is_idle(const char *animation) {
    return ends_in_words(animation, strlen(animation), "idle");
}

// "idle" or "hero_idle" comes first, as an object starts with the first animation.
static int by_animation(const void *left, const void *right) {
    const Drawing *a = left, *b = right;
    int idle = is_idle(b->animation) - is_idle(a->animation);
    int order = idle ? idle : strcmp(a->animation, b->animation);
    if (order == 0)
        order = a->direction - b->direction;
    if (order == 0)
        order = (a->number > b->number) - (a->number < b->number);
    return order ? order : a->order - b->order;
}

// How many drawings from `first` on are of its animation and direction.
static int run_length(const LooseSet *set, int first) {
    const Drawing *drawings = set->drawings.items;
    int end = first + 1;
    while (end < set->drawings.count && drawings[end].direction == drawings[first].direction &&
           strcmp(drawings[end].animation, drawings[first].animation) == 0)
        end++;
    return end - first;
}

static bool number_frames(LooseSet *set) {
    Drawing *drawings = set->drawings.items;
    qsort(drawings, (size_t)set->drawings.count, sizeof *drawings, by_animation);
    for (int first = 0, count, fronts = 0; first < set->drawings.count; first += count) {
        count = run_length(set, first);
        if (drawings[first].direction == 0)
            set->frame_count += fronts = count;
        if (count != fronts)
            return dio_problem(set->loader,
                               "%s: '%s' has %d frames that face %s, but %d that face front",
                               set->path, drawings[first].animation, count,
                               dio_direction_names[drawings[first].direction], fronts);
        for (int i = 0; i < count; i++)
            drawings[first + i].frame = set->frame_count - count + i;
    }
    return true;
}

// Only an animation with a front has directions: "run_left" and "run_right" alone are two.
static bool read_names(LooseSet *set) {
    Names fronts = {0};
    bool ok = true;
    size_t shared = 0;
    for (int adding = 0; adding < 2; adding++)
        for (int i = 0, folder_end = 0; ok && i < set->files.all.count; i++) {
            if (i == folder_end)
                shared = shared_in_folder(&set->files, &folder_end);
            Drawing drawing = {.file = &set->files.all.items[i]};
            const char *whole = read_name(set, &drawing, shared);
            ok = whole;
            if (ok && !adding && drawing.direction == 0)
                ok = dio_allocated(set->loader, dio_names_set(&fronts, drawing.animation, set));
            if (!ok || !adding)
                continue;
            if (drawing.direction >= 0 && !dio_names_get(&fronts, drawing.animation)) {
                drawing.animation = whole;
                drawing.direction = 0;
            }
            drawing.direction = max_i(drawing.direction, 0);
            ok = add_file(set, drawing);
        }
    free(fronts.slots);
    return ok && number_frames(set);
}

static void add_animations(const LooseSet *set, DioSheet *sheet) {
    const Drawing *drawings = set->drawings.items;
    Steps steps = {0};
    for (int first = 0, count; drawings->animation && first < set->drawings.count; first += count) {
        count = run_length(set, first);
        steps.count = 0;
        if (drawings[first].direction > 0 || !dio_reserve_steps(set->loader, &steps, count))
            continue;
        for (int i = first; i < first + count; i++)
            steps.items[steps.count++] = (DioAnimationStep){drawings[i].frame, drawings[i].seconds};
        dio_add_animation(set->loader, sheet, drawings[first].animation, &steps, true);
    }
    free(steps.items);
}

// ---- The sheet

// Twice the pivot's x, which is whole for the middle of an image of any width.
static int twice_pivot_x(const Drawing *drawing) {
    return drawing->file->pivoted ? 2 * drawing->file->pivot_x : drawing->image->width;
}

static int pivot_y(const Drawing *drawing) {
    return drawing->file->pivoted ? drawing->file->pivot_y : drawing->image->height;
}

// A mirrored view shares the texture of the one before it, unless it is a front: those are handed
// out as plain textures.
static bool is_painted(const Drawing *drawing) {
    return !drawing->mirrored || drawing->direction == 0;
}

static void paint_drawing(int texture, const DioImage *canvas, void *user) {
    LooseSet *set = user;
    while (set->drawings.items[set->painted].texture < texture)
        set->painted++;
    const Drawing *drawing = &set->drawings.items[set->painted];
    dio_image_paste(canvas, drawing->image, (set->width - twice_pivot_x(drawing)) / 2,
                    set->above - pivot_y(drawing));
    if (drawing->mirrored)
        dio_image_mirror(canvas);
}

// The canvas reaches as far left of the pivot as right, so a sprite's usual pivot is right across.
static Picture *paint_drawings(LooseSet *set) {
    int count = 0;
    for (int i = 0; i < set->drawings.count; i++) {
        Drawing *drawing = &set->drawings.items[i];
        count += is_painted(drawing);
        drawing->texture = count - 1;
        int left = twice_pivot_x(drawing);
        set->width = max_i(set->width, max_i(left, 2 * drawing->image->width - left));
        set->above = max_i(set->above, pivot_y(drawing));
        set->below = max_i(set->below, drawing->image->height - pivot_y(drawing));
    }
    int height = set->above + set->below;
    if (dio_image_check_size(set->width, height, NULL))
        return dio_paint_picture(set->loader, set->width, height, count, paint_drawing, set);
    dio_past_limit(
        set->loader,
        "%s: round their pivots the frames take %d x %d pixels, past the limit of %d a side",
        set->path, set->width, height, DIO_MAX_IMAGE_SIZE);
    return NULL;
}

static DioSheet *arrange_views(const LooseSet *set, const DioSheet *painted) {
    int directions = 1;
    for (int i = 0; i < set->drawings.count; i++)
        directions = max_i(directions, directions_for(set->drawings.items[i].direction));
    DioSheet *sheet = dio_new_sheet(set->loader, set->frame_count, directions);
    if (!sheet)
        return NULL;
    for (int i = 0; i < set->drawings.count; i++) {
        const Drawing *drawing = &set->drawings.items[i];
        dio_sheet_set_view(sheet, drawing->frame, drawing->direction * directions / MAX_DIRECTIONS,
                           painted->frames[drawing->texture], !is_painted(drawing));
    }
    for (int frame = 1; frame < set->frame_count; frame++)
        if (!sheet->frames[frame]) // a letter that a Doom set leaves out
            dio_sheet_set_view(sheet, frame, 0, sheet->frames[frame - 1], false);
    dio_sheet_fill_views(sheet);
    sheet->pivot.y = (float)set->above / (float)(set->above + set->below);
    add_animations(set, sheet);
    return sheet;
}

Picture *dio_read_loose_frames(Loader *loader, const char *path) {
    LooseSet set = {.loader = loader, .path = path};
    bool named = dio_find_loose_files(loader, path, &set.files) &&
                 (is_doom_set(&set.files) ? read_doom_names(&set) : read_names(&set));
    Picture *picture = named ? paint_drawings(&set) : NULL;
    DioSheet *sheet =
        picture && dio_picture_sheet(loader, picture) ? arrange_views(&set, picture->sheet) : NULL;
    free(set.files.all.items);
    free(set.drawings.items);
    if (!sheet)
        return NULL;
    picture->sheet = sheet;
    picture->origin = PICTURE_LOOSE;
    return picture;
}
