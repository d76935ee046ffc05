"""Memory for large arrays, which is used again once nothing refers to them.

The C library gives a large array's memory back to the system when it is freed. Faulting in a new
one then takes twice as long as drawing into it.
"""
import ctypes
import weakref
from collections import deque
from typing import Any

import numpy as np
import numpy.typing as npt

LEAST_BYTES, MOST_BYTES = 1 << 16, 1 << 27
KEPT = 3  # a loop still holds its last array while it draws the next, and perhaps one more
CACHE_LINE = 64


def address(array: npt.NDArray[Any]) -> int:
    """Several times as quick as `array.ctypes.data`. The array must be writable and not empty."""
    return ctypes.addressof(ctypes.c_char.from_buffer(array))  # type: ignore[arg-type]


class Block:
    """Bytes that start on a cache line, and are lent to one array at a time."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._bytes = np.empty(size + CACHE_LINE, np.uint8)
        self._start = -address(self._bytes) % CACHE_LINE
        self.address = address(self._bytes) + self._start
        self._type = ctypes.c_char * size
        self.loan: Any = lambda: None

    def lend(self, shape: tuple[int, ...], item: Any) -> npt.NDArray[Any]:
        """The array and every view of it hold the loan, which holds the bytes."""
        loan = self._type.from_buffer(self._bytes, self._start)  # type: ignore[arg-type]
        self.loan = weakref.ref(loan)
        return np.ndarray(shape, item, loan)  # type: ignore[arg-type]


class Recycler:
    """Makes arrays as `np.empty` does, for one thread at a time."""

    def __init__(self) -> None:
        self._blocks: deque[Block] = deque(maxlen=KEPT)

    def empty(self, shape: tuple[int, ...], item: Any, size: int) -> tuple[npt.NDArray[Any], int]:
        """An array of `size` bytes, and its address, which is 0 if it has none."""
        if not LEAST_BYTES <= size <= MOST_BYTES:
            array = np.empty(shape, item)
            return array, size and address(array)
        for block in self._blocks:
            if block.size == size and block.loan() is None:
                break
        else:
            self._blocks.append(block := Block(size))
        return block.lend(shape, item), block.address
