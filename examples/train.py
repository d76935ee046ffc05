"""Trains a policy to collect gems from pixels, on the CPU, and plots it against a random one.

It needs the Diorama wheel, Gymnasium, stable-baselines3 and Matplotlib:
    python examples/train.py [STEPS]
"""
import sys
from typing import Any

import gymnasium
import matplotlib.pyplot as plt
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.env_util import make_vec_env

TASK = "diorama:diorama/Collect-v0"  # the part before the colon is a module to import
OPTIONS = {"size": (48, 36), "channels_first": True, "frame_skip": 2, "max_steps": 128}


def random_return() -> float:
    envs = gymnasium.make_vec(TASK, num_envs=1000, **OPTIONS)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    return float(np.mean(sum(envs.step(envs.action_space.sample())[1] for _ in range(128))))


class Curve(BaseCallback):  # type: ignore[misc]
    """Notes the mean return of the last 100 episodes after each rollout."""

    def __init__(self) -> None:
        super().__init__()
        self.points: list[tuple[int, Any]] = []

    def _on_step(self) -> bool:
        return True

    def _on_rollout_end(self) -> None:
        returns = [episode["r"] for episode in self.model.ep_info_buffer]
        if returns:
            self.points.append((self.num_timesteps, np.mean(returns)))
            print("%d steps: %.2f" % self.points[-1], flush=True)


def main() -> None:
    torch.set_num_threads(1)
    envs = make_vec_env(lambda: gymnasium.make(TASK, **OPTIONS), n_envs=16, seed=0)
    model = PPO(
        "CnnPolicy",
        envs,
        n_steps=64,
        batch_size=256,
        n_epochs=4,
        gamma=0.95,
        ent_coef=0.01,
        learning_rate=5e-4,
        policy_kwargs={"features_extractor_kwargs": {"features_dim": 128}},
        seed=0,
        device="cpu",
    )
    curve = Curve()
    model.learn(int(sys.argv[1]) if len(sys.argv) > 1 else 200_000, callback=curve)
    baseline = random_return()
    print(f"random policy: {baseline:.2f}")

    plt.figure(figsize=(6, 3), layout="constrained")
    plt.plot(*zip(*curve.points), label="PPO")
    plt.axhline(baseline, color="grey", linestyle="--", label="Random policy")
    plt.xlabel("Steps")
    plt.ylabel("Gems less mines, in an episode")
    plt.legend()
    plt.savefig("learning.png")


if __name__ == "__main__":
    main()
