// Diorama: a 2.5D game engine that draws every pixel on the CPU. This header includes all the rest.
#ifndef DIORAMA_H
#define DIORAMA_H

#include <diorama/adventure.h>
#include <diorama/app.h>
#include <diorama/audio.h>
#include <diorama/base.h>
#include <diorama/batch.h>
#include <diorama/camera.h>
#include <diorama/check.h>
#include <diorama/collision.h>
#include <diorama/decal.h>
#include <diorama/draw.h>
#include <diorama/drive.h>
#include <diorama/entity.h>
#include <diorama/env.h>
#include <diorama/extract.h>
#include <diorama/fields.h>
#include <diorama/font.h>
#include <diorama/image.h>
#include <diorama/input.h>
#include <diorama/language.h>
#include <diorama/level.h>
#include <diorama/map.h>
#include <diorama/maths.h>
#include <diorama/menu.h>
#include <diorama/mover.h>
#include <diorama/object.h>
#include <diorama/path.h>
#include <diorama/query.h>
#include <diorama/render.h>
#include <diorama/scene.h>
#include <diorama/snapshot.h>
#include <diorama/sound.h>
#include <diorama/stage.h>
#include <diorama/store.h>
#include <diorama/text.h>
#include <diorama/texture.h>
#include <diorama/world.h>

#endif
