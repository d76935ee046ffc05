"""Frames with colour, depth and labels, drawn on the CPU. The manual is docs/python.md."""
import importlib.util

from ._engine import Error, version
from .thing import Thing
from .world import World, load

__all__ = ["Error", "Thing", "World", "load"]
__version__ = version()

if importlib.util.find_spec("gymnasium"):
    import gymnasium

    # An older one knows no vectors, and is told so by diorama.envs only if it makes an environment.
    _recent = hasattr(gymnasium.vector, "AutoresetMode")
    for _task in ("Maze", "Collect", "Level"):
        gymnasium.register(
            f"diorama/{_task}-v0",
            entry_point="diorama.envs:Env",
            kwargs={"task": _task.lower()},
            **({"vector_entry_point": "diorama.envs:VectorEnv"} if _recent else {}),
        )
