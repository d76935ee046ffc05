"""Worlds, the things in them, and drawing them."""
import ctypes
import os
import warnings
from typing import Any, Mapping, NoReturn, Optional, Sequence, Union

import numpy as np
import numpy.typing as npt

from . import _values as values
from ._engine import Error, Guard, Handle, constant, ctype, dio
from ._memory import address
from ._pictures import Arrays, Kinds, Pictures, recyclers
from ._values import Color, Grid, Point, Texture
from .thing import Thing

SURFACES = ["nothing", "wall", "floor", "ceiling", "sprite"]
LAYERS = {name: constant(f"DIO_LAYER_{name.upper()}") for name in ("wall", "floor", "ceiling")}


class World:
    """A grid of `columns` x `rows` cells, and things anywhere. Any thread may use it."""

    # So that `world.ambient = ...` is an error, in place of doing nothing.
    __slots__ = (
        "_handle _guard _memory _textures _classes _table _level _spawned _eye __weakref__".split()
    )

    def __init__(self, columns: int, rows: int, storeys: int = 1, storey_height: float = 1) -> None:
        self._adopt(dio.world_create(values.whole("columns", columns), values.whole("rows", rows)))
        dio.world_set_storeys(
            self._handle,
            values.whole("storeys", storeys),
            values.number("storey_height", storey_height),
        )

    def _adopt(self, world: int) -> None:
        self._handle = Handle(world, dio.world_destroy)
        self._guard = Guard()
        self._memory = recyclers()
        self._textures: dict[int, list[object]] = {}  # by thing, so that others can share them
        self._classes = list(SURFACES)
        self._table = np.zeros(16, np.uint8)  # of classes, by instance
        self._level: Optional[Handle] = None
        self._spawned: list[tuple[str, str, int]] = []
        self._eye = dio.camera_first(ctype("DioVec3")(0.5, 0.5, 0.5), 0)

    def __copy__(self) -> "World":
        other = World.__new__(World)
        with self._guard.lock:
            other._adopt(dio.world_copy(self._handle))
            other._classes, other._table = list(self._classes), self._table.copy()
        other._level, other._spawned, other._eye = self._level, self._spawned, self._eye
        return other

    def __deepcopy__(self, memo: object) -> "World":
        return self.__copy__()

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "a World cannot be pickled: build or load it in each worker, "
            "or keep it in a global variable for forked workers to inherit"
        )

    # ---- Labels

    @property
    def classes(self) -> list[str]:
        """The names of the values in the `class` array."""
        return list(self._classes)

    def _check_label(self, label: Optional[str]) -> None:
        if label is not None and not isinstance(label, str):
            raise TypeError(f"label must be a text or None, not {label!r}")
        if label == SURFACES[0]:
            raise ValueError(f"the label {label!r} is kept for where nothing is")
        if label is not None and label not in self._classes and len(self._classes) > 255:
            raise Error(f"no room for the class {label!r}: a world has up to 256")

    def _label(self, instance: int, label: Optional[str]) -> None:
        if label is not None and label not in self._classes:
            self._classes.append(str(label))
        if instance >= len(self._table):
            self._table = np.pad(self._table, (0, 2 * instance - len(self._table)))
        self._table[instance] = 0 if label is None else self._classes.index(label)

    # ---- Building

    def _add(
        self, kind: str, struct: Any, label: Optional[str], fields: Mapping[str, Any]
    ) -> Thing:
        held: list[object] = []
        values.fill(struct, fields, held)
        with self._guard.lock:
            self._check_label(label)
            thing = Thing(self, getattr(dio, f"{kind}_add")(self._handle, ctypes.byref(struct)))
            self._label(thing.instance, label)
            if held:
                self._textures[thing._id] = held
        return thing

    def add_tile(
        self, texture: Texture = None, label: Optional[str] = None, **fields: Any
    ) -> Thing:
        """A kind of wall, floor or ceiling, for `set_cells`. `fields` are those of DioTile."""
        return self._add("tile", dio.tile(None), label, {"texture": texture, **fields})

    def add_box(
        self,
        position: Point,
        size: Point,
        texture: Texture = None,
        label: Optional[str] = None,
        **fields: Any,
    ) -> Thing:
        """A box from its lowest north-west corner. `fields` are those of DioShape."""
        box = dio.box(None, values.vector("position", position), values.vector("size", size))
        return self._add("shape", box, label, {"texture": texture, **fields})

    def add_sprite(
        self, position: Point, texture: Texture, label: Optional[str] = None, **fields: Any
    ) -> Thing:
        """A picture that stands and faces the camera. `fields` are those of DioSprite."""
        sprite = dio.sprite(None, values.vector("position", position))
        return self._add("sprite", sprite, label, {"texture": texture, **fields})

    def add_light(
        self, position: Point, color: Color = "#ffffff", radius: float = 5, **fields: Any
    ) -> Thing:
        """It shows once `ambient` is below white. `fields` are those of DioLight."""
        light = dio.light(
            values.vector("position", position),
            values.color("color", color),
            values.number("radius", radius),
        )
        return self._add("light", light, None, fields)

    def set_cells(
        self,
        layer: str,
        grid: Grid,
        tiles: Mapping[Any, Optional[Thing]],
        storey: int = 1,
        at: Sequence[int] = (0, 0),
    ) -> None:
        """Sets cells of "wall", "floor" or "ceiling" from lines of text or a 2D array.

        `tiles` gives the tile for each character or value, or None for an empty cell. A space, a
        dot or a 0 that it leaves out is empty too. `at` is the column and row of the first cell.
        """
        if not isinstance(tiles, Mapping):
            raise TypeError(f"tiles must be a dict from the grid's values to tiles, not {tiles!r}")
        codes = values.grid(grid)
        column, row = (values.whole("at", x, 0) for x in values.items("at", at, 2))
        rows, columns = codes.shape
        with self._guard.lock:
            storey = values.whole("storey", storey, 1, dio.world_storeys(self._handle))
            if column + columns > self.size[0] or row + rows > self.size[1]:
                raise ValueError(
                    f"{columns} x {rows} cells at {column}, {row} do not fit a world of "
                    f"{self.size[0]} x {self.size[1]}"
                )
            found, places = np.unique(codes, return_inverse=True)
            ids = np.array([self._tile_id(code, tiles) for code in found.tolist()], np.uint32)[
                places.ravel()
            ]
            dio.storey_set_cells(
                self._handle,
                storey,
                LAYERS[values.choice("layer", layer, LAYERS)],
                ctype("DioRect")(column, row, columns, rows),
                address(ids),
            )

    def _tile_id(self, code: object, tiles: Mapping[Any, Optional[Thing]]) -> int:
        if code not in tiles and code not in (" ", ".", 0):
            raise ValueError(f"the grid has {code!r}, and tiles has no entry for it")
        tile = tiles.get(code)
        if tile is not None and not (
            isinstance(tile, Thing) and tile._world is self and tile._is_tile()
        ):
            raise TypeError(f"tiles[{code!r}] must be from this world's add_tile, or None")
        return tile._id if tile else 0

    def set(self, **fields: Any) -> None:
        """Changes the fields of DioWorldSettings, such as `ambient` and `fog_distance`."""
        held: list[object] = []
        with self._guard.lock:
            settings = values.fill(dio.world_settings(self._handle), fields, held)
            dio.world_set_settings(self._handle, ctypes.byref(settings))

    def set_door(self, column: int, row: int, opened: float, storey: int = 1) -> None:
        """Puts a door at `opened`, from 0 (shut) to 1."""
        cell = ctype("DioCell")(
            values.whole("column", column),
            values.whole("row", row),
            values.whole("storey", storey, 1),
        )
        share = values.number("opened", int(opened) if isinstance(opened, bool) else opened)
        with self._guard.lock:
            if not dio.door_move(self._handle, cell, share, 0):
                raise Error(f"there is no door at {column}, {row} of storey {storey}")

    def advance(self, seconds: float) -> None:
        """Moves animations, scrolling textures and flickering lights on."""
        with self._guard.lock:
            dio.world_advance(self._handle, values.number("seconds", seconds))

    # ---- Finding

    @property
    def size(self) -> tuple[int, int]:
        """Its columns and rows."""
        return dio.world_columns(self._handle), dio.world_rows(self._handle)

    @property
    def start(self) -> tuple[float, float, float, float]:
        """The pose of the player's eye, in a level."""
        at = self._eye.position
        return at.x, at.y, at.z, self._eye.angle

    def things(self, name: Optional[str] = None) -> list[Thing]:
        """All its things by instance, or those with this name, label or type in the level."""
        with self._guard.lock:
            ids = [
                dio.object_at(self._handle, kind, index)
                for kind in range(constant("DIO_KIND_TILE"), constant("DIO_KIND_PROP") + 1)
                for index in range(dio.object_count(self._handle, kind))
            ]
            placed = {
                identity for kind, called, identity in self._spawned if name in (kind, called)
            }
            found = [Thing(self, identity) for identity in ids]
            return sorted(
                (
                    thing
                    for thing in found
                    if name is None or thing._id in placed or name in (thing.name, thing.label)
                ),
                key=lambda thing: thing.instance,
            )

    def tile(self, code: str) -> Thing:
        """The tile that has this character in the level's maps."""
        with self._guard.lock:
            identity = dio.level_tile(self._level, values.text("code", code))
            if not identity:
                raise Error(f"the world has no tile {code!r} from a level")
            return Thing(self, identity)

    def ground(self, point: Point) -> float:
        """The height of the floor at or under a point, or -inf over nothing."""
        with self._guard.lock:
            return float(dio.world_ground(self._handle, values.vector("point", point)))

    # ---- Drawing

    def draw(
        self,
        poses: npt.ArrayLike,
        size: Sequence[int] = (160, 120),
        obs: Kinds = ("rgb",),
        *,
        channels_first: bool = False,
        max_depth: Optional[float] = None,
        threads: int = 1,
        **camera: Any,
    ) -> Arrays:
        """Draws a picture from each pose (x, y, z, angle), and gives an array for each of `obs`.

        One pose alone gives arrays with no batch axis. `camera` holds fields of DioCamera, such as
        `fov`, `pitch`, or `view="room"` and `zoom`. `threads` is 0 for one a core.
        """
        pictures = Pictures(size, obs, channels_first, max_depth)
        given = values.array("poses", poses)
        if given.dtype.kind not in "iuf":
            raise TypeError(f"poses must be numbers, not {given.dtype}")
        if given.ndim not in (1, 2) or given.shape[-1] != 4:
            raise ValueError(f"poses must be N x 4, for x, y, z and angle, not {given.shape}")
        rows = given.reshape(-1, 4)
        finite = (np.abs(rows) <= values.FLOAT_MAX).all(1)
        if not finite.all():
            raise ValueError(f"poses must be finite, and pose {np.argmin(finite)} is not")
        if camera.keys() & {"position", "angle"}:
            raise TypeError("a camera's position and angle come from poses")
        lens = type(self._eye).from_buffer_copy(self._eye)
        if isinstance(camera.get("view"), str) and camera["view"] == "room":
            lens = dio.camera_room(lens.position, 0, 32)
        values.fill(lens, camera, [])
        with self._guard.lock:
            arrays = pictures.allocate(len(rows) if given.ndim == 2 else None, self._memory)
            shot = ctype("DioShot")(
                self._handle.address, lens, address(self._table), len(self._table)
            )
            shots = np.tile(np.frombuffer(shot, np.float32), (len(rows), 1))
            first = (
                type(shot).camera.offset + type(lens).position.offset
            ) // 4  # the angle follows
            shots[:, range(first, first + 4)] = rows
            batch = self._guard.batch(values.whole("threads", threads, 0))
            dio.batch_draw(batch, shots.ctypes.data, len(rows), pictures)
        return arrays


def load(path: Union[str, "os.PathLike[str]"]) -> World:
    """Loads a level folder or a Tiled map. Each type of thing in it becomes a class."""
    level = Handle(values.opened(dio.level_load, values.text("path", path)), dio.level_destroy)
    count = ctypes.c_int()
    slips = ctypes.cast(
        dio.level_warnings(level, ctypes.byref(count)), ctypes.POINTER(ctypes.c_char_p)
    )
    for index in range(count.value):
        warnings.warn(slips[index].decode(errors="replace"), stacklevel=2)
    world = World.__new__(World)
    world._adopt(dio.world_copy(dio.level_world(level)))
    world._level = level
    world._eye = dio.level_camera(level, constant("DIO_VIEW_FIRST"), 1, 1)
    spawns = ctypes.cast(
        dio.level_spawns(level, ctypes.byref(count)), ctypes.POINTER(ctype("DioSpawn"))
    )
    world._spawned = [
        (spawn.type.decode(errors="replace"), spawn.name.decode(errors="replace"), spawn.sprite)
        for spawn in spawns[: count.value]
        if spawn.sprite
    ]
    # Types past the last class keep those of their surfaces.
    kinds = sorted({kind for kind, _, _ in world._spawned} - {"", *SURFACES})
    world._classes += kinds[: 256 - len(SURFACES)]
    for kind, _, identity in world._spawned:
        if kind in world._classes[1:]:
            world._label(dio.object_number(world._handle, identity), kind)
        if kind == "player":  # the eye would be inside it
            dio.object_set_hidden(world._handle, identity, True)
    return world
