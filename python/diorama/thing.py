"""The things in a world."""
import ctypes
from typing import TYPE_CHECKING, Any, Optional

from . import _values as values
from ._engine import Error, Handle, constant, ctype, dio
from ._values import Point

if TYPE_CHECKING:
    from .world import World


class Thing:
    """A tile, shape, sprite, light or prop of a world. Get one from the world."""

    __slots__ = ("_world", "_id", "_instance")  # so that a misspelt attribute is an error

    def __init__(self, world: "World", identity: int) -> None:
        self._world, self._id = world, identity
        self._instance: int = dio.object_number(world._handle, identity)

    def __repr__(self) -> str:
        return f"<Thing {self._instance}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Thing) and (self._world, self._id) == (other._world, other._id)

    def __hash__(self) -> int:
        return self._id

    def _call(self, function: str, *arguments: object) -> Any:
        with self._world._guard.lock:
            if not dio.object_kind(self._world._handle, self._id):
                raise Error(f"thing {self._instance} has been removed")
            return getattr(dio, function)(self._world._handle, self._id, *arguments)

    def _is_tile(self) -> bool:
        return bool(self._call("object_kind") == constant("DIO_KIND_TILE"))

    def _place(self, position: Point, angle: float) -> None:
        if not self._call(
            "object_place", values.vector("position", position), values.number("angle", angle)
        ):
            raise Error(
                "a tile has no place of its own"
                if self._is_tile()
                else "a position must be within a million units of the origin"
            )

    @property
    def instance(self) -> int:
        """Its value in the `instance` array. No other thing in this world ever has it."""
        return self._instance

    @property
    def name(self) -> str:
        return str(self._call("object_name").decode(errors="replace"))

    @property
    def label(self) -> Optional[str]:
        """The name of its class, or None if its class is that of each surface."""
        table = self._world._table
        given = table[self._instance] if self._instance < len(table) else 0
        return self._world._classes[given] if given else None

    @label.setter
    def label(self, label: Optional[str]) -> None:
        with self._world._guard.lock:
            self._world._check_label(label)
            self._world._label(self._instance, label)

    @property
    def position(self) -> Point:
        at = self._call("object_position")
        return at.x, at.y, at.z

    @position.setter
    def position(self, position: Point) -> None:
        self._place(position, self.angle)

    @property
    def angle(self) -> float:
        return float(self._call("object_angle"))

    @angle.setter
    def angle(self, angle: float) -> None:
        self._place(self.position, angle)

    @property
    def hidden(self) -> bool:
        return bool(self._call("object_hidden"))

    @hidden.setter
    def hidden(self, hidden: bool) -> None:
        if self._is_tile():
            raise Error("a tile cannot be hidden: set its cells to None")
        self._call("object_set_hidden", values.flag("hidden", hidden))

    def set(self, **fields: Any) -> None:
        """Changes any of the fields that it could have been made with."""
        with self._world._guard.lock:
            label = fields.pop("label", self.label)
            self._world._check_label(label)
            kind = next(
                (
                    name
                    for name in ("Tile", "Shape", "Sprite", "Light")
                    if self._call("object_kind") == constant(f"DIO_KIND_{name.upper()}")
                ),
                None,
            )
            if kind is None:
                raise Error("a prop has only a position and an angle")
            held: list[object] = []
            struct = ctype(f"Dio{kind}")()
            self._call(f"{kind.lower()}_get", ctypes.byref(struct))
            values.fill(struct, fields, held)
            if not self._call(f"{kind.lower()}_set", ctypes.byref(struct)):
                # Only adding says why.
                empty = Handle(dio.world_create(0, 0), dio.world_destroy)
                getattr(dio, f"{kind.lower()}_add")(empty, ctypes.byref(struct))
                raise MemoryError("out of memory")
            self.label = label
            if held:
                self._world._textures[self._id] = held

    def remove(self) -> None:
        if self._is_tile():
            raise Error("a tile lasts as long as its world: set its cells to None")
        self._call("object_remove")
        self._world._textures.pop(self._id, None)
