"""Patterns that tile: noise, and layouts of bricks, planks and stones with their relief."""
import numpy as np
from numpy.typing import NDArray

from .canvas import Canvas
from .palette import Field, Mask

Pieces = NDArray[np.int64]  # the number of the brick or stone that each pixel is part of


def noise(canvas: Canvas, across: int, down: int, seed: int, octaves: int = 2) -> Field:
    """Smooth noise from about -1 to 1, with that many bumps across and down the canvas."""
    rng = np.random.default_rng(seed)
    total = np.zeros_like(canvas.x)
    for octave in range(octaves):
        layer = rng.uniform(-1, 1, (down << octave, across << octave))
        for size in canvas.width, canvas.height:
            count = layer.shape[1]
            part, whole = np.modf(np.arange(size) * count / size)
            ease, cell = part * part * (3 - 2 * part), whole.astype(int)
            layer = (layer[:, cell] * (1 - ease) + layer[:, (cell + 1) % count] * ease).T
        total += layer / 2**octave
    return total


def specks(canvas: Canvas, share: float, seed: int) -> Mask:
    """That share of the pixels, at random."""
    return np.random.default_rng(seed).random(canvas.x.shape) < share


def bricks(canvas: Canvas, width: int, height: int, seed: int = 0, jitter: int = 0,
           bond: float = 0.5) -> Pieces:
    """Courses, each slid by `bond` of a brick, with joints up to `jitter` pixels off true."""
    rng = np.random.default_rng(seed)
    pieces = np.zeros(canvas.x.shape, np.int64)
    count = canvas.width // width
    for course, top in enumerate(range(0, canvas.height, height)):
        joints = np.arange(count) * width + rng.integers(-jitter, jitter + 1, count)
        row = np.searchsorted(joints, np.arange(canvas.width), "right") % count
        pieces[top:top + height] = np.roll(row, round(course * bond * width)) + course * count
    return pieces


def stones(canvas: Canvas, across: int, down: int, seed: int) -> Pieces:
    """Irregular cobbles: each pixel goes to the nearest of some scattered points."""
    rng = np.random.default_rng(seed)
    distances = []
    for row, column in np.ndindex(down, across):
        x, y = rng.uniform(-0.3, 0.3, 2) + (column + row % 2 / 2, row)
        dx = (canvas.x / canvas.width - x / across + 0.5) % 1 - 0.5
        dy = (canvas.y / canvas.height - y / down + 0.5) % 1 - 0.5
        distances.append(abs(dx * across)**2.6 + abs(dy * down)**2.6)
    return np.argmin(distances, axis=0)


def edge(pieces: Pieces, dx: int, dy: int) -> Mask:
    """The pixels from which a step of dx, dy lands on another piece."""
    return np.not_equal(pieces, np.roll(pieces, (-dy, -dx), (0, 1)))


def joints(pieces: Pieces) -> Mask:
    return edge(pieces, 1, 0) | edge(pieces, 0, 1)


def scatter(pieces: Pieces, seed: int) -> Field:
    """A value from -1 to 1 for each piece."""
    return np.random.default_rng(seed).uniform(-1, 1, pieces.max() + 1)[pieces]


def relief(pieces: Pieces, seed: int, variety: float = 0.1) -> Field:
    """Tone to add so that pieces stand out of dark joints, lit from the top left."""
    lit = 0.17 * edge(pieces, 0, -1) + 0.08 * edge(pieces, -1, 0) + 0.05 * edge(pieces, 0, -2)
    shaded = 0.13 * (edge(pieces, 0, 2) | edge(pieces, 2, 0)) + 0.07 * edge(pieces, 2, 3)
    return np.where(joints(pieces), -0.42, lit - shaded + variety * scatter(pieces, seed))


def planks(canvas: Canvas, width: int, seed: int, upright: bool = True) -> Field:
    """Tone to add for boards `width` pixels wide, with their grain."""
    boards = ((canvas.x if upright else canvas.y) // width).astype(np.int64)
    across, down = (canvas.width // 2, 3) if upright else (3, canvas.height // 2)
    return relief(boards, seed, 0.08) + 0.09 * noise(canvas, across, down, seed)
