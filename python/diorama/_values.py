"""From Python's values to the engine's, with an exception that names whatever is wrong."""
import ctypes
import difflib
import errno
import hashlib
import math
import numbers
import os
import textwrap
import weakref
from typing import Any, Callable, Iterable, Mapping, Sequence, Union

import numpy as np
import numpy.typing as npt

from ._engine import ENUMS, STRUCTS, Handle, ctype, dio

Color = Union[str, Sequence[int]]
Texture = Union[str, "os.PathLike[str]", Sequence[int], npt.NDArray[np.uint8], None]
Point = Union[Sequence[float], npt.NDArray[Any]]
Grid = Union[str, npt.ArrayLike]
FLOAT_MAX = float(np.finfo(np.float32).max)


def choice(name: str, value: object, allowed: Iterable[str]) -> str:
    names = list(allowed)
    if isinstance(value, str) and value in names:
        return value
    near = difflib.get_close_matches(str(value), names, 1, 0.65)
    raise ValueError(
        f"{name} cannot be {value!r}: "
        + (f"did you mean {near[0]!r}?" if near else f"use one of {', '.join(names)}")
    )


def whole(name: str, value: object, low: int = -(2**31), high: int = 2**31 - 1) -> int:
    if not isinstance(value, numbers.Integral) or isinstance(value, bool):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if not low <= int(value) <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {value}")
    return int(value)


def number(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real) or isinstance(value, bool):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if not abs(value) <= FLOAT_MAX or math.isnan(value):
        raise ValueError(f"{name} must be finite, not {value}")
    return float(value)


def flag(name: str, value: object) -> bool:
    if not isinstance(value, (bool, np.bool_)):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def text(name: str, value: object) -> bytes:
    if not isinstance(value, (str, os.PathLike)):
        raise TypeError(f"{name} must be a text, not {value!r}")
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise ValueError(f"{name} must not hold a zero character")
    return encoded


def items(name: str, value: Any, *counts: int) -> list[Any]:
    listed = isinstance(value, (list, tuple)) or (isinstance(value, np.ndarray) and value.ndim == 1)
    if not listed or len(value) not in counts:
        raise (ValueError if listed else TypeError)(
            f"{name} must be {' or '.join(map(str, counts))} numbers, not {value!r}"
        )
    return list(value)


def array(name: str, value: Any) -> npt.NDArray[Any]:
    try:
        return np.asarray(value)
    except ValueError:
        raise ValueError(f"the rows of {name} must all have one length") from None


def grid(value: Grid) -> npt.NDArray[Any]:
    if isinstance(value, (list, tuple)) and value and all(isinstance(line, str) for line in value):
        lines = list(value)
    elif isinstance(value, str):
        lines = textwrap.dedent(value).strip("\r\n").splitlines()
    else:
        codes = array("the grid", value)
        if codes.ndim != 2 or not codes.size or codes.dtype.kind not in "biuU":
            raise ValueError(
                f"the grid must be text, or rows x columns of whole numbers, "
                f"not {codes.dtype} of shape {codes.shape}"
            )
        return codes
    width = max(map(len, lines), default=0)
    if not width:
        raise ValueError("the grid is empty")
    return np.array([list(line.ljust(width)) for line in lines])


def color(name: str, value: Any) -> int:
    if isinstance(value, str):
        try:
            value = list(bytes.fromhex(value[1:])) if value.startswith("#") else None
        except ValueError:
            value = None
        if value is None or len(value) not in (3, 4):
            raise ValueError(f"{name} must be as '#rrggbb' or '#rrggbbaa', or numbers")
    red, green, blue, alpha, *_ = [
        whole(f"a channel of {name}", x, 0, 255) for x in items(name, value, 3, 4)
    ] + [255]
    return alpha << 24 | red << 16 | green << 8 | blue


def opened(load: Callable[[bytes], int], path: bytes, hint: str = "") -> int:
    """What an engine's call makes of a file or folder."""
    try:
        return load(path)
    except OSError as error:
        if os.path.exists(path):
            raise
        raise FileNotFoundError(errno.ENOENT, f"{error}{hint}") from None


_textures: "weakref.WeakValueDictionary[object, Handle]" = weakref.WeakValueDictionary()


def texture(name: str, value: Any) -> Handle:
    """All that show the same pixels get one texture, for as long as any holds it."""
    made = Handle(_make_texture(name, value), dio.texture_release)
    image = ctype("DioImage").from_address(dio.texture_image(made))
    rows = (ctypes.c_uint32 * (image.height * image.stride)).from_address(image.pixels)
    pixels = np.frombuffer(rows, np.uint32).reshape(image.height, -1)[:, : image.width]
    return _textures.setdefault((pixels.shape, hashlib.sha256(pixels.tobytes()).digest()), made)


def _make_texture(name: str, value: Any) -> int:
    if isinstance(value, os.PathLike) or (isinstance(value, str) and not value.startswith("#")):
        path = text(name, value)
        return opened(dio.texture_load, path, "" if b"." in path else ". A colour is as '#rrggbb'")
    if isinstance(value, (str, tuple, list)) or (isinstance(value, np.ndarray) and value.ndim == 1):
        pixels = np.array([[color(name, value)]], np.uint32)
    else:
        # As an array, a Pillow image with a palette would give its indices. Converting one of
        # 16 or 32 bits would clip it.
        converts = hasattr(value, "getpalette") and value.mode[0] not in "IF"
        image = array(name, value.convert("RGBA") if converts else value)
        if image.dtype != np.uint8:
            raise TypeError(
                f"{name} must be a file's path, a colour or an array of uint8, not of {image.dtype}"
            )
        if not image.size or not (
            image.ndim == 2 or (image.ndim == 3 and image.shape[2] in (1, 3, 4))
        ):
            raise ValueError(
                f"{name} must be height x width, or that x 1, 3 or 4, not {image.shape}"
            )
        bgra = np.full((*image.shape[:2], 4), 255, np.uint8)
        bgra[..., :3] = np.atleast_3d(image)[..., 2::-1]
        if image.shape[2:] == (4,):
            bgra[..., 3] = image[..., 3]
        pixels = bgra.view(np.uint32)[..., 0]
    height, width = (whole(f"{name}'s size", side) for side in pixels.shape)
    source = ctype("DioImage")(pixels.ctypes.data, width, height, width)
    return int(dio.texture_create(ctypes.byref(source)))


def _enum(name: str, kind: str, value: object) -> int:
    names = [entry["name"] for entry in ENUMS[kind]["values"]]
    prefix = os.path.commonprefix(names).rpartition("_")[0] + "_"
    values = {
        entry["name"].removeprefix(prefix).lower(): entry["value"]
        for entry in ENUMS[kind]["values"]
    }
    return int(values[choice(name, value, values)])


def _convert(name: str, kind: str, value: Any, old: Any, held: list[object]) -> Any:
    if kind in ENUMS:
        return _enum(name, kind, value)
    if kind.startswith("DioVec"):
        return ctype(kind)(*(number(name, x) for x in items(name, value, int(kind[-1]))))
    if kind in STRUCTS:
        if not isinstance(value, Mapping):
            raise TypeError(f"{name} must be a dict of its fields, not {value!r}")
        fill(old, value, held, f"{name}.")
        return old
    if kind.endswith("*") and value is None:
        return None
    if kind == "DioTexture *":
        handle = texture(name, value)
        held.append(handle)
        return handle.address
    return _PLAIN[kind](name, value)


_PLAIN: dict[str, Any] = {
    "float": number,
    "int": whole,
    "bool": flag,
    "DioColor": color,
    "const char *": text,
}


def fill(struct: Any, values: Mapping[str, Any], held: list[object], prefix: str = "") -> Any:
    """Sets a C struct's fields by their names. What it then points to lives as long as `held`."""
    kinds = {
        field["name"]: field["type"]
        for field in STRUCTS[type(struct).__name__]["fields"]
        if "length" not in field
    }
    kinds = {
        name: kind
        for name, kind in kinds.items()
        if kind in _PLAIN or kind in ENUMS or kind in STRUCTS or kind == "DioTexture *"
    }
    for name, value in values.items():
        kind = kinds[choice(f"an option of {prefix[:-1]}" if prefix else "an option", name, kinds)]
        setattr(struct, name, _convert(prefix + name, kind, value, getattr(struct, name), held))
    return struct


def vector(name: str, value: object) -> Any:
    return _convert(name, "DioVec3", value, None, [])
