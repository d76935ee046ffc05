#include "peers/llvmpipe.h"

#include "bench.h"
#include "peers/mesh.h"

#define GL_GLEXT_PROTOTYPES
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TEXTURES = 512, LIGHT_TEXELS = 16 /* a cell */ };

// Quads that are culled, sorted and drawn as one.
typedef struct Batch {
    int first, count;
    GLuint texture;
    float opacity;
    Coverage coverage;
    DioBounds bounds;
} Batch;

typedef struct Queued {
    const Batch *batch;
    float order;
} Queued;

// A row of a matrix: its value at a point is x, y and z times these, plus `offset`.
typedef struct Plane {
    float x, y, z, offset;
} Plane;

struct Llvmpipe {
    const DioWorld *world;
    int width, height;
    EGLDisplay display;
    EGLContext context;
    const DioTexture *textures[MAX_TEXTURES]; // the GL name of each is its index + 1
    Coverage coverages[MAX_TEXTURES];
    int texture_count;
    Mesh mesh;
    bool lit;
    Batch *batches;
    Queued *queue;
    int batch_count;
    GLuint mesh_buffer;
    Vertex *sprite_corners;
};

static void upload(GLuint name, const DioImage *image, GLint shrinking) {
    glBindTexture(GL_TEXTURE_2D, name);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, image->stride);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_BGRA,
                 GL_UNSIGNED_BYTE, image->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, shrinking);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

static GLuint texture_name(Llvmpipe *peer, const DioTexture *texture) {
    for (int i = 0; i < peer->texture_count; i++)
        if (peer->textures[i] == texture)
            return (GLuint)i + 1;
    bench_require(peer->texture_count < MAX_TEXTURES, &(DioError){.message = "too many textures"});
    peer->textures[peer->texture_count] = texture;
    peer->coverages[peer->texture_count] = coverage_of(texture);
    GLuint name = (GLuint)++peer->texture_count;
    upload(name,
           texture ? dio_texture_image(texture) : &(DioImage){&(DioColor){DIO_WHITE}, 1, 1, 1},
           GL_NEAREST);
    glGenerateMipmap(GL_TEXTURE_2D);
    return name;
}

static void include_point(DioBounds *bounds, DioVec3 at) {
    DioVec3 low = bounds->low, high = bounds->high;
    bounds->low = (DioVec3){fminf(low.x, at.x), fminf(low.y, at.y), fminf(low.z, at.z)};
    bounds->high = (DioVec3){fmaxf(high.x, at.x), fmaxf(high.y, at.y), fmaxf(high.z, at.z)};
}

static void load_mesh(Llvmpipe *peer) {
    Mesh mesh = peer->mesh = mesh_create(peer->world);
    size_t count = (size_t)mesh.count, quad_size = sizeof mesh.quads->corners;
    peer->batches = bench_allocate(count, sizeof(Batch));
    peer->queue = bench_allocate(count, sizeof(Queued));
    glGenBuffers(1, &peer->mesh_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, peer->mesh_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * quad_size), NULL, GL_STATIC_DRAW);
    for (int i = 0; i < mesh.count; i++) {
        const Quad *quad = &mesh.quads[i];
        glBufferSubData(GL_ARRAY_BUFFER, i * (GLintptr)quad_size, (GLsizeiptr)quad_size,
                        quad->corners);
        DioVec3 corner = quad->corners[0].position;
        if (i == 0 || quad->group != quad[-1].group || quad->texture != quad[-1].texture) {
            GLuint name = texture_name(peer, quad->texture);
            Coverage coverage =
                quad->opacity < 1 ? COVERAGE_TRANSLUCENT : peer->coverages[name - 1];
            peer->batches[peer->batch_count++] =
                (Batch){i, 0, name, quad->opacity, coverage, {corner, corner}};
        }
        Batch *batch = &peer->batches[peer->batch_count - 1];
        batch->count++;
        for (int k = 0; k < 4; k++)
            include_point(&batch->bounds, quad->corners[k].position);
    }
}

// One map of the light just above the floor serves walls and ceilings too, which is the least work
// that a light map can be.
static void bake_light(const DioWorld *world) {
    DioVec3 far = dio_world_bounds(world).high;
    int size = (int)ceilf(fmaxf(far.x, far.y)) * LIGHT_TEXELS;
    DioImage map = {bench_allocate((size_t)size * (size_t)size, sizeof(DioColor)), size, size,
                    size};
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++)
            map.pixels[y * size + x] =
                dio_world_light_at(world, (DioVec3){((float)x + 0.5f) / LIGHT_TEXELS,
                                                    ((float)y + 0.5f) / LIGHT_TEXELS, 0.01f});
    glActiveTexture(GL_TEXTURE1);
    upload(MAX_TEXTURES + 1, &map, GL_NEAREST);
    glEnable(GL_TEXTURE_2D);
    glMatrixMode(GL_TEXTURE);
    glScalef(LIGHT_TEXELS / (float)size, LIGHT_TEXELS / (float)size, 1);
    glActiveTexture(GL_TEXTURE0);
    free(map.pixels);
}

static void attach(GLenum attachment, GLenum format, int width, int height) {
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static void set_state(const DioWorldSettings *settings) {
    float sky[4] = {0, 0, 0, 1};
    DioColor color = settings->fog_distance > 0 ? settings->fog_color : settings->background_color;
    for (int i = 0; i < 3; i++)
        sky[i] = (float)(color >> (16 - 8 * i) & 255) / 255;
    glClearColor(sky[0], sky[1], sky[2], 1);
    if (settings->fog_distance > 0) {
        glEnable(GL_FOG);
        glFogi(GL_FOG_MODE, GL_LINEAR);
        glFogf(GL_FOG_END, settings->fog_distance);
        glFogfv(GL_FOG_COLOR, sky);
    }
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glEnable(GL_TEXTURE_2D);
    glDisable(GL_DITHER);
    glAlphaFunc(GL_GREATER, 0.5f);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

// With no window, and on the processor even where there is a GPU.
static bool open_context(Llvmpipe *peer) {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    peer->display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (!eglInitialize(peer->display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        return false;
    peer->context = eglCreateContext(peer->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL);
    return peer->context &&
           eglMakeCurrent(peer->display, EGL_NO_SURFACE, EGL_NO_SURFACE, peer->context) &&
           strstr((const char *)glGetString(GL_RENDERER), "llvmpipe");
}

Llvmpipe *llvmpipe_create(const DioWorld *world, int width, int height, int threads) {
    char workers[16]; // with none, it rasterises on the calling thread
    snprintf(workers, sizeof workers, "%d", threads == 1 ? 0 : threads);
    setenv("LP_NUM_THREADS", workers, true);

    Llvmpipe *peer = bench_allocate(1, sizeof *peer);
    *peer = (Llvmpipe){.world = world, .width = width, .height = height};
    bench_require(open_context(peer),
                  &(DioError){.message = "EGL did not start llvmpipe; try --no-peers"});
    GLuint frame;
    glGenFramebuffers(1, &frame);
    glBindFramebuffer(GL_FRAMEBUFFER, frame);
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, width, height);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, width, height);
    glViewport(0, 0, width, height);

    DioWorldSettings settings = dio_world_settings(world);
    set_state(&settings);
    load_mesh(peer);
    for (int i = 0; i < peer->mesh.billboard_count; i++)
        texture_name(peer, peer->mesh.billboards[i].texture);
    if (settings.background)
        texture_name(peer, settings.background);
    peer->lit = dio_object_count(world, DIO_KIND_LIGHT) > 0;
    if (peer->lit)
        bake_light(world);
    peer->sprite_corners = bench_allocate((size_t)peer->mesh.billboard_count, sizeof(Vertex[4]));
    bench_require(glGetError() == GL_NO_ERROR, &(DioError){.message = "OpenGL reported an error"});
    return peer;
}

void llvmpipe_destroy(Llvmpipe *peer) {
    if (!peer)
        return;
    eglMakeCurrent(peer->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(peer->display, peer->context);
    free(peer->mesh.quads);
    free(peer->mesh.billboards);
    free(peer->batches);
    free(peer->queue);
    free(peer->sprite_corners);
    free(peer);
}

// ---- Drawing

static float value_at(Plane plane, DioVec3 at) {
    return plane.x * at.x + plane.y * at.y + plane.z * at.z + plane.offset;
}

static Plane through(DioVec3 origin, float x, float y, float z) {
    return (Plane){x, y, z, -value_at((Plane){x, y, z, 0}, origin)};
}

// GL's y runs with the rows, so that its memory holds the picture top first.
static void set_camera(const Llvmpipe *peer, const DioCamera *camera) {
    DioVec2 f = dio_forward(camera->angle), r = dio_right(camera->angle);
    const float *g = camera->warp.ground;
    Plane view[] = {
        through(camera->position, g[0] * r.x + g[1] * f.x, g[0] * r.y + g[1] * f.y, 0),
        through(camera->position, 0, 0, camera->warp.rise),
        through(camera->position, g[2] * r.x + g[3] * f.x, g[2] * r.y + g[3] * f.y, 0),
        {0, 0, 0, 1},
    };
    glMatrixMode(GL_MODELVIEW);
    glLoadTransposeMatrixf((const float *)view);

    bool room = camera->view == DIO_VIEW_ROOM;
    float scale =
        room ? camera->zoom
             : (float)peer->width / 2 * dio_cos(camera->fov / 2) / dio_sin(camera->fov / 2);
    float x = 2 * scale / (float)peer->width, y = 2 * scale / (float)peer->height;
    Plane w = room ? (Plane){0, 0, camera->perspective, 1} : (Plane){0, 0, 1, 0};
    // These put the near plane just before the eye, or well behind a room's centre.
    float near = room ? -0.99f / (w.z + 0.01f) : 0.02f, far = 1000;
    float near_w = w.z * near + w.offset, slope = (w.z * far + w.offset + near_w) / (far - near);
    Plane projection[] = {
        {x, 0, 0, 0},
        {0, -y, room ? -y * camera->squash : 0, 0},
        {0, 0, slope, -near_w - slope * near},
        w,
    };
    glMatrixMode(GL_PROJECTION);
    glLoadTransposeMatrixf((const float *)projection);
}

// The rows of the matrix that takes the world to clip space.
static void get_clip(Plane clip[4]) {
    float view[16];
    glGetFloatv(GL_MODELVIEW_MATRIX, view);
    glPushMatrix();
    glMultMatrixf(view);
    glGetFloatv(GL_TRANSPOSE_PROJECTION_MATRIX, (float *)clip);
    glPopMatrix();
}

static bool in_view(const Plane clip[4], DioBounds box) {
    for (int side = 0; side < 4; side++) {
        float sign = side & 1 ? 1 : -1;
        Plane a = clip[side / 2], w = clip[3];
        Plane edge = {w.x + sign * a.x, w.y + sign * a.y, w.z + sign * a.z,
                      w.offset + sign * a.offset};
        DioVec3 innermost = {edge.x > 0 ? box.high.x : box.low.x,
                             edge.y > 0 ? box.high.y : box.low.y,
                             edge.z > 0 ? box.high.z : box.low.z};
        if (value_at(edge, innermost) < 0)
            return false;
    }
    return true;
}

static int by_order(const void *left, const void *right) {
    const Queued *a = left, *b = right;
    return (a->order > b->order) - (a->order < b->order);
}

// `first` is an offset into the bound buffer, if there is one.
static void point_at(GLuint buffer, uintptr_t first) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    // NOLINTBEGIN(performance-no-int-to-ptr): GL takes offsets as pointers
    glVertexPointer(3, GL_FLOAT, sizeof(Vertex), (void *)first);
    glEnableClientState(GL_VERTEX_ARRAY);
    for (GLenum unit = 0; unit < 2; unit++) {
        glClientActiveTexture(GL_TEXTURE0 + unit);
        glTexCoordPointer(
            2, GL_FLOAT, sizeof(Vertex),
            (void *)(first + (unit ? offsetof(Vertex, light) : offsetof(Vertex, texel))));
        glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    }
    // NOLINTEND(performance-no-int-to-ptr)
}

// Opaque batches go near to far, so that hidden pixels are not shaded, and the others far to near.
static void draw_batches(Llvmpipe *peer, const Plane clip[4], Coverage coverage) {
    bool translucent = coverage == COVERAGE_TRANSLUCENT;
    size_t count = 0;
    for (const Batch *batch = peer->batches; batch < peer->batches + peer->batch_count; batch++) {
        float depth = value_at(clip[2], batch->bounds.low) + value_at(clip[2], batch->bounds.high);
        if (batch->coverage == coverage && in_view(clip, batch->bounds))
            peer->queue[count++] = (Queued){batch, translucent ? -depth : depth};
    }
    qsort(peer->queue, count, sizeof(Queued), by_order);
    point_at(peer->mesh_buffer, 0);
    (translucent ? glEnable : glDisable)(GL_BLEND);
    (coverage == COVERAGE_HOLED ? glEnable : glDisable)(GL_ALPHA_TEST);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, translucent ? GL_MODULATE : GL_REPLACE);
    for (size_t i = 0; i < count; i++) {
        const Batch *batch = peer->queue[i].batch;
        glBindTexture(GL_TEXTURE_2D, batch->texture);
        glColor4f(1, 1, 1, batch->opacity);
        glDrawArrays(GL_QUADS, 4 * batch->first, 4 * batch->count);
    }
}

// Each texture's are one draw.
static void draw_sprites(Llvmpipe *peer, const Plane clip[4], DioVec2 right) {
    const Billboard *end = peer->mesh.billboards + peer->mesh.billboard_count;
    point_at(0, (uintptr_t)peer->sprite_corners);
    int count = 0;
    for (const Billboard *one = peer->mesh.billboards; one < end; one++) {
        DioVec3 at = one->top;
        bool seen =
            in_view(clip, (DioBounds){{at.x - one->width, at.y - one->width, at.z - one->height},
                                      {at.x + one->width, at.y + one->width, at.z}});
        for (int k = 0; k < 4 && seen; k++) {
            bool on_right = k == 1 || k == 2;
            float side = one->left + (on_right ? one->width : 0);
            peer->sprite_corners[count++] = (Vertex){
                {at.x + right.x * side, at.y + right.y * side, at.z - (k < 2 ? 0 : one->height)},
                {on_right, k >= 2},
                {at.x, at.y}};
        }
        if (count && (one + 1 == end || one[1].texture != one->texture)) {
            glBindTexture(GL_TEXTURE_2D, texture_name(peer, one->texture));
            glDrawArrays(GL_QUADS, 0, count);
            count = 0;
        }
    }
}

static void use_light_and_fog(const Llvmpipe *peer, bool used) {
    glActiveTexture(GL_TEXTURE1);
    (used && peer->lit ? glEnable : glDisable)(GL_TEXTURE_2D);
    glActiveTexture(GL_TEXTURE0);
    (used && dio_world_settings(peer->world).fog_distance > 0 ? glEnable : glDisable)(GL_FOG);
}

// One flat quad behind everything, drawn where nothing else has been.
static void draw_panorama(Llvmpipe *peer, const DioCamera *camera, const DioTexture *panorama) {
    const DioImage *image = dio_texture_image(panorama);
    float across = camera->fov / 720, down = across * (float)(image->width * peer->height) /
                                             (float)(image->height * peer->width);
    use_light_and_fog(peer, false);
    glDisable(GL_ALPHA_TEST);
    glBindTexture(GL_TEXTURE_2D, texture_name(peer, panorama));
    glPushMatrix();
    glLoadIdentity();
    glMatrixMode(GL_MODELVIEW);
    glPushMatrix();
    glLoadIdentity();
    glBegin(GL_QUADS);
    for (int k = 0; k < 4; k++) {
        float x = k == 1 || k == 2 ? 1 : -1, y = k < 2 ? -1 : 1;
        glTexCoord2f(x * across - camera->angle / 360, 0.5f + y * down);
        glVertex3f(x, y, 0.99996f);
    }
    glEnd();
    glPopMatrix();
    glMatrixMode(GL_PROJECTION);
    glPopMatrix();
    use_light_and_fog(peer, true);
}

void llvmpipe_draw(Llvmpipe *peer, const DioCamera *camera) {
    const DioTexture *panorama = dio_world_settings(peer->world).background;
    Plane clip[4];
    set_camera(peer, camera);
    get_clip(clip);
    glClear(panorama ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_batches(peer, clip, COVERAGE_OPAQUE);
    draw_batches(peer, clip, COVERAGE_HOLED);
    draw_sprites(peer, clip, dio_right(camera->angle));
    if (panorama)
        draw_panorama(peer, camera, panorama);
    draw_batches(peer, clip, COVERAGE_TRANSLUCENT);
    glFinish();
}

static void set_shrinking(const Llvmpipe *peer, GLint filter) {
    for (int i = 0; i < peer->texture_count; i++) {
        glBindTexture(GL_TEXTURE_2D, (GLuint)i + 1);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    }
}

void llvmpipe_tune(Llvmpipe *peer, const DioCamera *cameras, int count) {
    const GLint filters[] = {GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST};
    double sums[LENGTH(filters)] = {0};
    for (int camera = 0; camera < count; camera += 4)
        for (int i = 0; i < LENGTH(filters); i++) {
            set_shrinking(peer, filters[i]);
            double least = INFINITY; // of a few, as the first compiles shaders
            for (int round = 0; round < 3; round++) {
                double start = bench_now(true);
                llvmpipe_draw(peer, &cameras[camera]);
                least = fmin(least, bench_now(true) - start);
            }
            sums[i] += least;
        }
    set_shrinking(peer, filters[sums[1] < sums[0]]);
}

void llvmpipe_read(const Llvmpipe *peer, const DioImage *image) {
    glPixelStorei(GL_PACK_ROW_LENGTH, image->stride);
    glPixelTransferf(GL_ALPHA_BIAS, 1);
    glReadPixels(0, 0, peer->width, peer->height, GL_BGRA, GL_UNSIGNED_BYTE, image->pixels);
}
