// 2D with no world: shapes, a picture, wrapped text that types itself out, and typed input.
#include <diorama/diorama.h>

typedef struct Gate {
    DioTexture *banner;
    char name[32];
} Gate;

static bool load(DioApp *app, void *data, DioError *error) {
    Gate *gate = data;
    gate->banner = dio_app_texture(app, LEVELS "/keep/art/banner_red.png", error);
    return gate->banner;
}

static void update(DioApp *app, void *data) {
    Gate *gate = data;
    dio_input_edit_text(app, gate->name, sizeof gate->name);
}

static void draw(DioApp *app, void *data) {
    const Gate *gate = data;
    const DioImage *canvas = dio_app_canvas(app);
    const DioColor gold = DIO_RGB(248, 204, 72);
    dio_draw_clear(canvas, DIO_RGB(24, 20, 48));
    dio_draw_border(canvas, (DioRect){40, 60, 560, 240}, 2, gold);
    const DioImage *banner = dio_texture_image(gate->banner);
    DioBlit blit = dio_blit(banner, (DioRect){64, 62, 2 * banner->width, 2 * banner->height});
    dio_draw_blit(canvas, &blit);

    DioTextStyle style = dio_text_style(dio_app_font(app, NULL, NULL), 20);
    style.wrap_width = 400;
    style.reveal = (int)(60 * dio_app_state_seconds(app));
    dio_draw_text(canvas, &style, 180, 90, "“Halt! Nobody enters the keep without a name.”");
    style.reveal = -1;
    style.color = gold;
    dio_draw_textf(canvas, &style, 180, 200, "> %s_", gate->name);
}

int main(int argc, char **argv) {
    DioField fields[] = {DIO_FIELDS(Gate, banner), DIO_ARRAY(Gate, name), {0}};
    DioState states[] = {{"gate", sizeof(Gate), load, update, draw, .fields = fields}, {0}};
    return dio_run(&(DioGame){.name = "text", .states = states}, argc, argv);
}
