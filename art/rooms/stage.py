"""Writes a level folder from pictures and where they stand. Every length is in pixels."""
import shutil
import string
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PIL import Image

from art.kit.canvas import Canvas

UNIT = 64  # pixels
SIDE = 320  # of the room, which is square
HEIGHT = 96  # of its walls
CODES = string.ascii_letters + string.digits + "!$%&()*+-<>?@[]^_{}~"
Key = float | str


@dataclass(frozen=True)
class Sheet:
    """An image, and the keys of its row in obj.txt."""
    image: Image.Image
    keys: dict[str, Key] = field(default_factory=dict)


def row(*fields: Key, **keys: Key) -> str:
    def written(value: Key) -> str:
        return value if isinstance(value, str) else f"{round(value, 6):.9g}"
    return ",".join([written(f) for f in fields] + [f"{k}={written(v)}" for k, v in keys.items()])


def indexed(image: Image.Image) -> Image.Image:
    """The same pixels with a palette, which makes a far smaller file."""
    pixels = np.array(image)
    pixels[pixels[..., 3] == 0] = 0
    colors, places = np.unique(pixels.view(np.uint32), return_inverse=True)
    if len(colors) > 256:
        return image
    result = Image.fromarray(places.reshape(pixels.shape[:2]).astype(np.uint8), "P")
    result.putpalette(colors.tobytes(), "RGBA")
    return result


class Stage:
    def __init__(self, folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        (folder / "art").mkdir(parents=True)
        self.folder = folder
        self.files: dict[bytes, str] = {}
        self.tiles: list[str] = []
        self.sheets: list[str] = []
        self.shapes: list[str] = []
        self.parent: dict[str, Key] = {}

    def file(self, name: str, image: Image.Image) -> str:
        key = repr(image.size).encode() + image.tobytes()
        if key not in self.files:
            stems = (name + (f"_{i}" if i > 1 else "") for i in range(1, 99))
            path = next(p for stem in stems if (p := f"art/{stem}.png") not in self.files.values())
            indexed(image).save(self.folder / path, optimize=True)
            self.files[key] = path
        return self.files[key]

    def picture(self, table: list[str], name: str, image: Image.Image, keys: dict[str, Key]) -> int:
        """Its place in a table, to which it is added if it is new."""
        entry = row(self.file(name or str(self.parent.get("prop", "scenery")), image), **keys)
        if entry not in table:
            table.append(entry)
        return table.index(entry)

    def tile(self, name: str, canvas: Canvas, **keys: Key) -> str:
        return CODES[self.picture(self.tiles, name, canvas.image(), keys)]

    def add(self, kind: str, name: str, x: float, y: float, z: float, *fields: Key,
            **keys: Key) -> None:
        place: dict[str, Key] = {"z": z / UNIT} if z else {}
        named: dict[str, Key] = {"name": name} if name else {}
        self.shapes.append(row(kind, x / UNIT, y / UNIT, *fields, **place, **keys, **named,
                               **self.parent))

    @contextmanager
    def prop(self, name: str, x: float, y: float, angle: float = 0, **keys: Key) -> Iterator[None]:
        """What is added within it is one thing. Its front is to the south, until it is turned."""
        self.shapes.append("")
        self.add("prop", "", x, y, 0, name, angle=angle, **keys)
        self.parent = {"prop": name}
        yield
        self.parent = {}
        self.shapes.append("")

    def wall(self, name: str, face: Canvas, x: float, y: float, angle: float, z: float = 0,
             **keys: Key) -> None:
        self.add("pixel_wall", name, x, y, z, angle, self.tile(name, face), **keys)

    def hang(self, name: str, face: Canvas, side: str, along: float, z: float = 0,
             **keys: Key) -> None:
        """On the N, E, S or W wall, that far from its left end."""
        x, y, angle = {"N": (along, 0, 0), "E": (SIDE, along, 270), "S": (SIDE - along, SIDE, 180),
                       "W": (0, SIDE - along, 90)}[side]
        flat: dict[str, Key] = {"casts_shadow": 0, "solid": 0}
        self.wall(name, face, x, y, angle, z, **(flat | keys))

    def floor(self, name: str, face: Canvas, x: float, y: float, z: float = 0, **keys: Key) -> None:
        """Centred on x, y."""
        self.add("pixel_floor", name, x - face.width / 2, y - face.height / 2, z,
                 self.tile(name, face), **keys)

    def box(self, name: str, x: float, y: float, top: Canvas, front: Canvas, end: Canvas,
            back: Canvas | None = None, z: float = 0, **keys: Key) -> None:
        """Centred on x, y, and as large as its faces."""
        ends = self.tile(name, end)
        self.add("box", name, x - top.width / 2, y - top.height / 2, z, top.width / UNIT,
                 top.height / UNIT, self.tile(name, front), height=front.height / UNIT,
                 top=self.tile(name, top), east=ends, west=ends,
                 north=self.tile(name, back or front), **keys)

    def cage(self, face: Canvas, count: int, z: float = 0, **keys: Key) -> None:
        """That many see-through sides round a prop's middle."""
        reach = face.width / 2 / np.tan(np.pi / count)
        for i in range(count):
            cos, sin = np.cos(2 * np.pi * i / count), np.sin(2 * np.pi * i / count)
            self.wall("", face, reach * sin - face.width / 2 * cos,
                      reach * cos + face.width / 2 * sin, 360 * i / count, z, sides=2, **keys)

    def sprite(self, name: str, look: Canvas | Sheet, x: float, y: float, z: float = 0,
               **keys: Key) -> None:
        """Of type "player" if its name is "ida"."""
        sheet = Sheet(look.image()) if isinstance(look, Canvas) else look
        number = self.picture(self.sheets, name, sheet.image, sheet.keys) + 1
        if name == "ida":
            self.add("object", name, x, y, z, "player", number, **keys)
        else:
            self.add("sprite", name, x, y, z, number, **keys)

    def light(self, color: str, x: float, y: float, z: float, radius: float, name: str = "",
              **keys: Key) -> None:
        self.add("light", name, x, y, z, *bytes.fromhex(color), 1, 0, radius / UNIT, **keys)

    def save(self, ambient: str, sky: Canvas, ceiling: Canvas | None = None) -> None:
        tables = {"level": ["view,room", "room_angle,60", "room_center,2.5,2.5,0.6", "mipmaps,0",
                            "room_zoom,64", "fov,80", row("ambient", *bytes.fromhex(ambient)),
                            row("background", self.file("sky", sky.image()))]}
        if ceiling:  # only the grid has ceilings, which the room view leaves out
            cells = SIDE // UNIT
            tables["level"].append("floor,none")
            tables["map.wall"] = ["." * cells] * cells
            tables["map.ceil"] = [self.tile("ceiling", ceiling, ceiling_z=HEIGHT / UNIT) * cells
                                  ] * cells
        tables["tile"] = [row(i + 1, CODES[i], entry) for i, entry in enumerate(self.tiles)]
        tables["obj"] = [row(i + 1, entry) for i, entry in enumerate(self.sheets)]
        tables["shapes"] = [f"// Written by art/rooms/{self.folder.name}.py", *self.shapes]
        for name, lines in tables.items():
            text = "\n".join(lines).replace("\n\n\n", "\n\n").strip()
            (self.folder / f"{name}.txt").write_text(text + "\n")
