"""The Gymnasium environments. One alone is a vector of one."""
import ctypes
import inspect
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

try:
    from gymnasium.vector import AutoresetMode
    from gymnasium.vector.utils import batch_space
except ImportError:
    raise ImportError(
        f"Diorama's environments need Gymnasium 1.1 or later, not {gymnasium.__version__}"
    ) from None

Observation = Union[npt.NDArray[Any], Arrays]
Info = dict[str, Any]
Outcome = tuple[Observation, Any, Any, Any, Info]  # as `step` gives it
TICK_RATE = 10


class _Results:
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


class _Copies:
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
        self.results = _Results(self.count)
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


class _Base:
    """What one environment and a vector share. Each pickles as its options and its state."""

    _copies: _Copies
    _ended: Any  # a bool, or one for each copy
    _options: dict[str, Any]

    def _make(self, count: Optional[int], options: dict[str, Any]) -> None:
        known = inspect.getfullargspec(_Copies).kwonlyargs
        for name in options.keys() - {"task"}:
            values.choice("an option", name, known)
        self._copies, self._options = _Copies(count, **options), options
        if options.get("level") is not None:  # a pickle may be opened from another folder
            options["level"] = os.path.abspath(options["level"])

    def _observed(self, outcome: Outcome) -> tuple[Observation, Info]:
        observation, _, terminated, truncated, info = outcome
        self._ended = terminated | truncated
        return observation, info

    def __getstate__(self) -> Info:
        copies = self._copies
        states = (
            [copies.get_state(index) for index in range(copies.count)] if copies.ready else None
        )
        return {**self.__dict__, "_copies": (copies.axis, states)}

    def __setstate__(self, saved: Info) -> None:
        self.__dict__.update(saved)
        count, states = saved["_copies"]
        self._make(count, self._options)
        if states:
            self._copies.set_states(states)

    @property
    def classes(self) -> list[str]:
        """The names of the values in the `class` array."""
        return list(self._copies.classes)


class Env(_Base, gymnasium.Env[Observation, np.int64]):  # type: ignore[misc]
    """One environment. Make it with `gymnasium.make`."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": TICK_RATE}

    def __init__(self, **options: Any) -> None:
        self._make(None, options)
        self.metadata = {**Env.metadata, "render_fps": self._copies.frame_rate}
        self._ended = False
        self.observation_space = self._copies.space
        self.action_space = gymnasium.spaces.Discrete(self._copies.actions)
        self.render_mode = self._copies.render_mode

    def reset(
        self, *, seed: Optional[int] = None, options: Optional[Info] = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed if seed is None else values.whole("seed", seed, 0, 2**64 - 1))
        return self._observed(self._copies.reset([seed]))

    def step(self, action: npt.ArrayLike) -> tuple[Observation, float, bool, bool, Info]:
        if self._ended:
            raise gymnasium.error.ResetNeeded("the episode has ended: call reset before step")
        outcome = self._copies.step(action)
        self._observed(outcome)
        return outcome

    def render(self) -> Optional[npt.NDArray[np.uint8]]:
        return self._copies.render()[0] if self.render_mode else None

    def get_state(self) -> bytes:
        """All that decides what happens next, random numbers included."""
        return self._copies.get_state(0)

    def set_state(self, state: bytes) -> tuple[Observation, Info]:
        """Goes back to a state of the same task, and gives what `reset` would."""
        return self._observed(self._copies.set_states([state]))


class VectorEnv(_Base, gymnasium.vector.VectorEnv):  # type: ignore[misc]
    """Many environments, which step in one call. Make it with `gymnasium.make_vec`."""

    def __init__(
        self,
        num_envs: int = 1,
        autoreset_mode: Union[str, AutoresetMode] = AutoresetMode.NEXT_STEP,
        max_episode_steps: Optional[int] = None,
        **options: Any,
    ) -> None:
        if max_episode_steps is not None:
            options["max_steps"] = 0 if max_episode_steps == -1 else max_episode_steps
        self._make(values.whole("num_envs", num_envs, 1, constant("DIO_MAX_ENVS")), options)
        if not isinstance(autoreset_mode, AutoresetMode):
            values.choice("autoreset_mode", autoreset_mode, [mode.value for mode in AutoresetMode])
        self._mode = AutoresetMode(autoreset_mode)
        self._ended = np.zeros(num_envs, bool)
        self.num_envs = self._copies.count
        self.metadata = {
            **Env.metadata,
            "render_fps": self._copies.frame_rate,
            "autoreset_mode": self._mode,
        }
        self.render_mode = self._copies.render_mode
        self.single_observation_space = self._copies.space
        self.single_action_space = gymnasium.spaces.Discrete(self._copies.actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def _each(self, name: str, given: Any) -> list[Any]:
        listed = isinstance(given, (list, tuple, np.ndarray))
        if not listed or np.array(given, object).shape != (self.num_envs,):
            raise ValueError(f"{name} must be a list of {self.num_envs}, one for each environment")
        return list(given)

    def reset(
        self,
        *,
        seed: Union[int, Sequence[Optional[int]], None] = None,
        options: Optional[Info] = None,
    ) -> tuple[Observation, Info]:
        seeds: list[Optional[int]] = [None] * self.num_envs
        if isinstance(seed, (list, tuple, np.ndarray)):
            seeds = self._each("seed", seed)
        elif seed is not None:
            first = values.whole("seed", seed, 0, 2**64 - self.num_envs)
            super().reset(seed=first)
            seeds = list(range(first, first + self.num_envs))
        for name in options or {}:
            values.choice("an option of reset", name, ["reset_mask"])
        mask = (options or {}).get("reset_mask")
        chosen = (
            None
            if mask is None
            else np.array([values.flag("reset_mask", x) for x in self._each("reset_mask", mask)])
        )
        observation, info = self._observed(self._copies.reset(seeds, chosen))
        if chosen is not None:
            info.update(_pose=chosen, _distance=chosen)
        return observation, info

    def step(
        self, actions: npt.ArrayLike
    ) -> tuple[
        Observation, npt.NDArray[np.float64], npt.NDArray[np.bool_], npt.NDArray[np.bool_], Info
    ]:
        if self._mode is AutoresetMode.NEXT_STEP:  # as the engine does it
            return self._copies.step(actions)
        if self._mode is AutoresetMode.DISABLED and self._ended.any():
            raise gymnasium.error.ResetNeeded(
                "an episode has ended: reset it, with options={'reset_mask': ...}"
            )
        outcome = self._copies.step(actions)
        observation, info = self._observed(outcome)
        if self._mode is AutoresetMode.SAME_STEP and self._ended.any():
            ended, last = self._ended, np.full(self.num_envs, None, object)
            for index in np.flatnonzero(ended):
                last[index] = (
                    {kind: array[index] for kind, array in observation.items()}
                    if isinstance(observation, dict)
                    else observation[index]
                )
            final = {
                "final_obs": last,
                "_final_obs": ended,
                "final_info": {**info, "_pose": ended, "_distance": ended},
                "_final_info": ended,
            }
            observation, info = self._observed(self._copies.reset([None] * self.num_envs, ended))
            info.update(final)
        return observation, outcome[1], outcome[2], outcome[3], info

    def render(self) -> Optional[tuple[npt.NDArray[np.uint8], ...]]:
        return tuple(self._copies.render()) if self.render_mode else None

    def get_state(self) -> list[bytes]:
        """Each environment's state, as `Env.get_state` gives it."""
        return [self._copies.get_state(index) for index in range(self.num_envs)]

    def set_state(self, states: Sequence[bytes]) -> tuple[Observation, Info]:
        """Gives each environment a state, and gives what `reset` would."""
        return self._observed(self._copies.set_states(self._each("states", states)))
