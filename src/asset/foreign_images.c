// The pictures that people bring, and that are not read.
#include "asset/codec.h"
#include "base/foreign.h"

#define CONVERT(extension) "convert it to PNG, as with 'magick picture." extension " picture.png'"

static const ForeignFormat formats[] = {
    {"????\xe0\xa5", NULL, "an Aseprite document (.aseprite or .ase)",
     "use File > Export Sprite Sheet with JSON Data and Tags, or 'aseprite -b hero.aseprite "
     "--sheet hero.png --data hero.json --list-tags', and name the JSON file"},
    {"RIFF????WEBP", "ANIM", "an animated WebP image",
     "convert it to a folder of PNG frames, as with 'magick picture.webp -coalesce frames/%d.png'"},
    {"RIFF????WEBP", NULL, "a WebP image", CONVERT("webp")},
    {"8BPS", NULL, "a Photoshop document (PSD)", "export it as PNG, with File > Export"},
    {"gimp xcf", NULL, "a GIMP document (XCF)", "export it as PNG, with File > Export As"},
    {"PK", "application/x-krita", "a Krita document (KRA)", "export it as PNG, with File > Export"},
    {"PK", "image/openraster", "an OpenRaster document (ORA)", "export it as PNG"},
    {"PK", NULL, "a ZIP archive, or a paint program's own document",
     "unpack it, or export it as PNG"},
    {"PDN3", NULL, "a Paint.NET document (PDN)", "save it as PNG, with File > Save As"},
    {"CSFCHUNK", NULL, "a Clip Studio document (CLIP)", "export it as PNG"},
    {"{", "\"piskel\"", "a Piskel document", "export it as a PNG sheet or a GIF"},
    {"????ftyp", "avif", "an AVIF image", CONVERT("avif")},
    {"????ftyp", "mif1", "a HEIC image", CONVERT("heic")},
    {"????ftyp", NULL, "a video (MP4 or MOV)",
     "convert it to a folder of PNG frames, as with 'ffmpeg -i video.mp4 frames/%d.png'"},
    {"II*", NULL, "a TIFF image", CONVERT("tiff")},
    {"MM?*", NULL, "a TIFF image", CONVERT("tiff")},
    {"\xff\x0a", NULL, "a JPEG XL image", CONVERT("jxl")},
    {"????JXL ", NULL, "a JPEG XL image", CONVERT("jxl")},
    {"????jP  ", NULL, "a JPEG 2000 image", CONVERT("jp2")},
    {"qoif", NULL, "a QOI image", CONVERT("qoi")},
    {"DDS ", NULL, "a DDS texture", CONVERT("dds")},
    {"\xabKTX", NULL, "a KTX texture", "export its source as PNG"},
    {"v/1\x01", NULL, "an OpenEXR image", CONVERT("exr")},
    {"#?R", NULL, "a Radiance HDR image", CONVERT("hdr")},
    {"\x0a\x05\x01", NULL, "a PCX image", CONVERT("pcx")},
    {"FORM????ILBM", NULL, "an IFF image (LBM)", "convert it to PNG"},
    {"P6", NULL, "a PPM image", CONVERT("ppm")},
    {"%PDF", NULL, "a PDF or Illustrator document", "export it as PNG"},
    {"?WAD", NULL, "a Doom WAD",
     "export its sprites as PNG files, as with SLADE or DeuTex, and name them by a pattern"},
    {"", "<svg", "an SVG drawing",
     "export it as PNG at the size that you need, as with 'inkscape picture.svg -o picture.png'"},
    {"", "<html", "a web page", "download the picture itself, not the page that shows it"},
    {0},
};

bool dio_refuse_image(const uint8_t *bytes, size_t size, DioError *error) {
    return dio_refuse_format(formats, bytes, size, "not a PNG, JPEG, BMP, GIF or TGA image", error);
}
