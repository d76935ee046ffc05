// A few kilobytes of images can take gigabytes and seconds to decode. So before a level decodes
// much, it is read through once with every image missing, and only their headers' sizes counted.
#include "asset/image.h"
#include "asset/texture.h"
#include "level/level.h"
#include "level/pictures.h"

// A level whose images take less than one part in this many of its budget is read only once.
enum { SMALL_SHARE = 16 };

// What a survey knows of an image. As a picture it is one that failed to load.
typedef struct Surveyed {
    Picture picture;
    uint64_t texture_bytes; // not yet counted
} Surveyed;

static void keep_last_problem(const char *message, void *error) {
    dio_set_error(error, DIO_ERROR_LIMIT, "%s", message);
}

static void survey(Loader *loader) {
    DioError error = {0};
    Loader surveyor = {.report = keep_last_problem,
                       .user = &error,
                       .budget = loader->budget,
                       .pictures.surveying = true};
    dio_level_destroy(dio_load_level(&surveyor, loader->pictures.unsurveyed));
    loader->pictures.unsurveyed = NULL;
    if (!surveyor.overspent)
        return;
    FilePlace place = loader->place;
    loader->place = (FilePlace){0}; // the message has its own
    dio_report_error(loader, &error);
    loader->place = place;
    loader->overspent = true;
}

bool dio_survey_allows(Loader *loader, const char *path) {
    if (!dio_can_spend(loader, 0))
        return false;
    if (!loader->pictures.surveying && !loader->pictures.unsurveyed)
        return true;
    DioImage size = dio_image_measure(path);
    uint64_t bytes = image_bytes(size.width, size.height);
    if (loader->pictures.surveying) {
        Surveyed image = {.texture_bytes = bytes ? dio_texture_bytes(size.width, size.height) : 0};
        dio_keep_named(loader, &loader->pictures.images, path, &image, sizeof image);
        dio_spend(loader, bytes);
        return false;
    }
    loader->pictures.image_bytes += bytes;
    if (loader->pictures.image_bytes > dio_budget(loader) / SMALL_SHARE)
        survey(loader);
    return !loader->overspent;
}

void dio_survey_texture(Loader *loader, const char *path) {
    Surveyed *image =
        loader->pictures.surveying ? dio_names_get(&loader->pictures.images, path) : NULL;
    if (image && dio_spend(loader, image->texture_bytes))
        image->texture_bytes = 0;
}
