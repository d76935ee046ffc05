"""The arrays that a batch of pictures is drawn into."""
import ctypes
import math
from typing import Any, Optional, Sequence, Union

import numpy as np
import numpy.typing as npt

from . import _values as values
from ._engine import constant, ctype
from ._memory import Recycler

Arrays = dict[str, npt.NDArray[Any]]
Kinds = Union[str, Sequence[str]]

# The field of DioPictures, and the type of its items.
KINDS: dict[str, tuple[str, Any]] = {
    "rgb": ("rgb", np.uint8),
    "grey": ("grey", np.uint8),
    "depth": ("depth", np.float32),
    "class": ("classes", np.uint8),
    "instance": ("instances", np.int32),
}
MOST_BYTES = 1 << 34  # of one call's arrays


def recyclers() -> dict[str, Recycler]:
    return {kind: Recycler() for kind in KINDS}


class Pictures:
    """One size and choice of arrays, and the DioPictures that points to the latest of them."""

    def __init__(
        self, size: object, obs: Kinds, channels_first: bool, max_depth: Optional[float]
    ) -> None:
        width, height = (
            values.whole("size", side, 1, constant("DIO_MAX_IMAGE_SIZE"))
            for side in values.items("size", size, 2)
        )
        if not isinstance(obs, (str, list, tuple)) or not obs:
            raise TypeError(
                f"obs must be one of {', '.join(KINDS)}, or a tuple of them, not {obs!r}"
            )
        first = values.flag("channels_first", channels_first)
        if isinstance(max_depth, float) and max_depth == math.inf:
            max_depth = None
        if max_depth is not None and not values.number("max_depth", max_depth) > 0:
            raise ValueError(f"max_depth must be above 0, not {max_depth}")
        self.shapes: dict[str, tuple[int, ...]] = {}
        for kind in [obs] if isinstance(obs, str) else obs:
            channels = {"rgb": (3,), "grey": (1,)}.get(values.choice("obs", kind, KINDS), ())
            self.shapes[kind] = (*channels, height, width) if first else (height, width, *channels)
        self._struct = ctype("DioPictures")(width, height, first, max_depth=max_depth or 0)
        self._as_parameter_ = ctypes.byref(self._struct)
        self._arrays = [
            (kind, KINDS[kind][0], item, shape, math.prod(shape) * item.itemsize)
            for kind, shape in self.shapes.items()
            for item in [np.dtype(KINDS[kind][1])]
        ]
        self._bytes = sum(size for *_, size in self._arrays)

    def allocate(self, count: Optional[int], memory: dict[str, Recycler]) -> Arrays:
        """With None, one picture's arrays, which have no batch axis."""
        if count and count * self._bytes > MOST_BYTES:
            raise ValueError(
                f"{count} pictures of this size are past the limit of {MOST_BYTES >> 30} GB a call"
            )
        arrays = {}
        for kind, field, item, shape, size in self._arrays:
            if count is not None:
                shape, size = (count, *shape), count * size
            arrays[kind], place = memory[kind].empty(shape, item, size)
            setattr(self._struct, field, place)
        return arrays
