"""The engine's side of the environments: the copies of a task, and their results."""
import ctypes
import os
from typing import Any, Optional, Sequence, Union

import gymnasium
import numpy as np
import numpy.typing as npt

from . import _values as values
from ._engine import Guard, Handle, constant, ctype, dio
from ._memory import address
from ._pictures import KINDS, Arrays, Kinds, Pictures, recyclers
from .world import SURFACES, load

Observation = Union[npt.NDArray[Any], Arrays]
Info = dict[str, Any]
Outcome = tuple[Observation, Any, Any, Any, Info]  # as `step` gives it
TICK_RATE = 10


class Results:
    """Where the engine puts its results. Views are made once, as each would slow a small step."""

    def __init__(self, count: int) -> None:
        kind = ctype("DioEnvResult")
        structs = (kind * count)()
        table = np.frombuffer(structs, np.dtype(kind))
        self._as_parameter_ = ctypes.byref(structs)
        self._first = structs[0]
        self._columns = [table[name] for name in ("reward", "terminated", "truncated", "distance")]
        self._poses: npt.NDArray[np.float32] = np.ndarray(  # the angle follows the position
            (count, 4), np.float32, table, kind.position.offset, (table.itemsize, 4)
        )
        self._everywhere = np.ones(count, bool)

    def of_one(self, observation: Observation) -> Outcome:
        result = self._first
        info = {"pose": self._poses[0].copy(), "distance": result.distance}
        return observation, result.reward, result.terminated, result.truncated, info

    def of_all(self, observation: Observation) -> Outcome:
        reward, terminated, truncated, distance = self._columns
        everywhere = self._everywhere.copy()
        info = {
            "pose": self._poses.copy(),
            "_pose": everywhere,
            "distance": distance.copy(),
            "_distance": everywhere,
        }
        return observation, reward.astype(np.float64), terminated.copy(), truncated.copy(), info


class Copies:
    """The copies of a task in the engine, and how they are observed.

    A `count` of None is one copy whose arrays have no batch axis.
    """

    def __init__(
        self,
        count: Optional[int],
        task: str,
        *,
        size: Sequence[int] = (64, 64),
        obs: Kinds = "rgb",
        channels_first: bool = False,
        max_depth: float = 100,
        frame_skip: int = 1,
        max_steps: int = 1000,
        fov: float = 90,
        maze_size: Optional[int] = None,
        level: Union[str, "os.PathLike[str]", None] = None,
        goal: Optional[str] = None,
        path_distance: Optional[bool] = None,
        threads: int = 1,
        render_mode: Optional[str] = None,
    ) -> None:
        self.guard = Guard()
        self.memory = recyclers()
        self.axis, self.count = count, count or 1
        self.threads = values.whole("threads", threads, 0)
        self.pictures = Pictures(size, obs, channels_first, values.number("max_depth", max_depth))
        self.single = obs if isinstance(obs, str) else None
        self.shown = Pictures(size, "rgb", False, None)
        self.render_mode = render_mode and values.choice("render_mode", render_mode, ["rgb_array"])
        for name, value, owner in [
            ("maze_size", maze_size, "maze"),
            ("level", level, "level"),
            ("goal", goal, "level"),
            ("path_distance", path_distance, "level"),
        ]:
            if value is not None and task != owner:
                raise TypeError(f"{name} is an option of diorama/{owner.title()}-v0 only")
        options = values.fill(
            dio.env_options(0),
            {
                "task": task,
                "count": self.count,
                "frame_skip": frame_skip,
                "max_steps": max_steps,
                "fov": fov,
                "goal": goal,
                "path_distance": path_distance or False,
            },
            [],
        )
        if maze_size is not None:
            options.maze_size = values.whole("maze_size", maze_size)
        self.classes = [*SURFACES, "goal", "gem", "mine"]
        if task == "level":
            if level is None:
                raise TypeError(
                    "diorama/Level-v0 needs level=, the path of a level folder or a Tiled map"
                )
            world = load(os.fsdecode(values.text("level, the path of a folder or map,", level)))
            self.classes = world.classes
            options.level = world._level and world._level.address
            options.classes, options.class_count = address(world._table), len(world._table)
        self.handle = Handle(dio.envs_create(ctypes.byref(options)), dio.envs_destroy)
        self.guard.batch(self.threads)
        self.actions = constant("DIO_ENV_USE") + (task == "level")
        self.results = Results(self.count)
        self.taken = np.zeros(self.count, np.uint64)  # so a negative action is past the last
        self.taken_at = ctypes.c_void_p(address(self.taken))
        self.frame_rate = TICK_RATE / frame_skip
        self.ready = False
        first = int.from_bytes(os.urandom(7), "little")  # for copies that are never given a seed
        for index in range(self.count):
            dio.envs_seed(self.handle, index, first + index)

        most = {"depth": max_depth, "class": len(self.classes) - 1, "instance": 2**24 - 1}
        boxes = {
            kind: gymnasium.spaces.Box(
                0, KINDS[kind][1](most.get(kind, 255)), shape, KINDS[kind][1]
            )
            for kind, shape in self.pictures.shapes.items()
        }
        self.space = (
            boxes[self.single] if self.single else gymnasium.spaces.Dict(list(boxes.items()))
        )

    def run(self, function: Any, *arguments: object) -> Outcome:
        """The lock must be held."""
        arrays = self.pictures.allocate(self.axis, self.memory)
        batch = self.guard.batch(self.threads)
        function(self.handle, batch, *arguments, self.results, self.pictures)
        observation: Observation = arrays[self.single] if self.single else arrays
        return self.results.of_all(observation) if self.axis else self.results.of_one(observation)

    def reset(
        self, seeds: Sequence[Optional[int]], chosen: Optional[npt.NDArray[np.bool_]] = None
    ) -> Outcome:
        checked = [
            seed if seed is None else values.whole("seed", seed, 0, 2**64 - 1) for seed in seeds
        ]
        with self.guard.lock:
            if not self.ready:  # none has an episode to keep
                chosen = None
            for index, seed in enumerate(checked):
                if seed is not None and (chosen is None or chosen[index]):
                    dio.envs_seed(self.handle, index, seed)
            self.ready = True
            if chosen is None:
                return self.run(dio.envs_reset, None)
            dio.envs_reset(
                self.handle, self.guard.batch(self.threads), chosen.ctypes.data, None, None
            )
            return self.run(dio.envs_observe)

    def step(self, actions: Any) -> Outcome:
        if not self.ready:
            raise gymnasium.error.ResetNeeded("call reset before step")
        plain = self.axis is None and type(actions) in (int, np.int64)
        with self.guard.lock:
            if plain and 0 <= actions < self.actions:
                self.taken[0] = actions  # the checks would take a fifth of a small step
            else:
                self.take(values.array("actions", actions))
            return self.run(dio.envs_step, self.taken_at)

    def take(self, given: npt.NDArray[Any]) -> None:
        shape = (self.axis,) if self.axis else ()
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be whole numbers, not {given.dtype}")
        if given.shape != shape:
            raise ValueError(f"actions must have the shape {shape}, not {given.shape}")
        self.taken[...] = given
        if self.taken.item(self.taken.argmax()) >= self.actions:  # max() takes three times as long
            wrong = given[(given < 0) | (given >= self.actions)].flat[0]
            raise ValueError(f"an action must be from 0 to {self.actions - 1}, not {wrong}")

    def render(self) -> npt.NDArray[np.uint8]:
        with self.guard.lock:
            frames = self.shown.allocate(self.count, self.memory)["rgb"]
            dio.envs_observe(self.handle, self.guard.batch(self.threads), None, self.shown)
        return frames

    def get_state(self, index: int) -> bytes:
        with self.guard.lock:
            snapshot = Handle(dio.envs_snapshot(self.handle, index), dio.snapshot_destroy)
        size = ctypes.c_size_t()
        return ctypes.string_at(dio.snapshot_bytes(snapshot, ctypes.byref(size)), size.value)

    def set_states(self, states: Sequence[bytes]) -> Outcome:
        for state in states:
            if not isinstance(state, (bytes, bytearray)):
                raise TypeError(
                    f"a state must be the bytes from get_state, not {type(state).__name__}"
                )
        with self.guard.lock:
            before: list[Handle] = []
            try:
                for index, state in enumerate(states):
                    snapshot = Handle(
                        dio.snapshot_create(bytes(state), len(state)), dio.snapshot_destroy
                    )
                    before.append(
                        Handle(dio.envs_snapshot(self.handle, index), dio.snapshot_destroy)
                    )
                    dio.envs_restore(self.handle, index, snapshot)
            except Exception:
                for index, snapshot in enumerate(before):
                    dio.envs_restore(self.handle, index, snapshot)
                raise
            self.ready = True
            return self.run(dio.envs_observe)
