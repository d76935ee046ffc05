"""The Gymnasium environments. One alone is a vector of one."""
import inspect
import os
from typing import Any, Optional, Sequence, Union

import gymnasium
import numpy as np
import numpy.typing as npt

from . import _values as values
from ._copies import TICK_RATE, Copies, Info, Observation, Outcome
from ._engine import constant

try:
    from gymnasium.vector import AutoresetMode
    from gymnasium.vector.utils import batch_space
except ImportError:
    raise ImportError(
        f"Diorama's environments need Gymnasium 1.1 or later, not {gymnasium.__version__}"
    ) from None


class _Base:
    """What one environment and a vector share. Each pickles as its options and its state."""

    _copies: Copies
    _ended: Any  # a bool, or one for each copy
    _options: dict[str, Any]

    def _make(self, count: Optional[int], options: dict[str, Any]) -> None:
        known = inspect.getfullargspec(Copies).kwonlyargs
        for name in options.keys() - {"task"}:
            values.choice("an option", name, known)
        self._copies, self._options = Copies(count, **options), options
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
