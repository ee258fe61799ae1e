"""The real PyTorch, Stable-Baselines3 and TorchRL."""

import logging
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.vec_env import VecMonitor
from tensordict.nn import TensorDictModule
from torchrl.collectors import Collector
from torchrl.envs import ActionMask, GymEnv, GymWrapper, TransformedEnv, check_env_specs

import shell_sprint as ss

SINGLE = "shell_sprint/ShellSprint-v0"
# A short race, in which a few thousand steps teach something.
SHORT = {"players": 2, "opponents": "random", "set": {"stones": 2, "finishers": 1}}
pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::DeprecationWarning")
torch.set_num_threads(1)


def test_maskable_ppo_learns_in_a_vector():
    envs = VecMonitor(ss.VectorEnv(256, **SHORT).to_sb3())
    model = MaskablePPO("MultiInputPolicy", envs, n_steps=8, batch_size=512, n_epochs=4, learning_rate=3e-3, seed=1)
    model.learn(40_000)
    assert evaluate_policy(model, envs, n_eval_episodes=2048)[0] > 2.65


def test_maskable_ppo_takes_the_single_game():
    check_env(gymnasium.make(SINGLE).unwrapped)
    model = MaskablePPO("MultiInputPolicy", gymnasium.make(SINGLE, **SHORT), n_steps=128, n_epochs=1, seed=1).learn(256)
    assert len(model.ep_info_buffer) > 20 and all(2 <= game["r"] <= 3 for game in model.ep_info_buffer)


@pytest.mark.parametrize("kind", ["single", "vector"])
def test_torchrl_collects_the_games_that_the_environment_plays(kind):
    if kind == "single":
        env = GymEnv(SINGLE, categorical_action_encoding=True)
    else:
        env = GymWrapper(ss.VectorEnv(3, autoreset_mode="Disabled"), categorical_action_encoding=True)
    policy = TensorDictModule(lambda mask: mask.int().argmax(-1), in_keys=["action_mask"], out_keys=["action"])
    env.set_seed(1)
    steps = next(iter(Collector(env, policy, frames_per_batch=240, total_frames=240))).reshape(-1)
    ended, after = steps["next", "terminated"][:, 0], steps["next", "observation"]
    on_the_cabbage = (after[:, ss.OBSERVATION_PARTS["field"]] == 9).sum(1)
    assert ended.sum() > 10 and torch.equal(ended, on_the_cabbage >= 2)
    assert steps["next", "reward"][ended].sum() > 0 and not steps["next", "reward"][~ended].any()
    check_env_specs(TransformedEnv(env, ActionMask()))


def test_torchrl_without_its_mode_is_told_the_remedy():
    with pytest.raises(ValueError, match="Disabled"):
        GymWrapper(ss.VectorEnv(30), categorical_action_encoding=True)


@pytest.mark.parametrize("dynamo", [True, False])
def test_a_policy_and_its_export_play_the_same_games(dynamo, caplog):
    caplog.set_level(logging.ERROR)
    torch.manual_seed(1)
    layers = [torch.nn.Linear(230, 96), torch.nn.LayerNorm(96), torch.nn.GELU(), torch.nn.Linear(96, 75)]
    network = torch.nn.Sequential(*layers).eval()
    shapes = {"dynamic_shapes": [{0: "games"}]} if dynamo else {"dynamic_axes": {"observation": {0: "games"}}}
    names = {"input_names": ["observation"], "output_names": ["logits"]}
    torch.onnx.export(network, (torch.zeros(2, 230),), "m.onnx", dynamo=dynamo, **names, **shapes)
    sizes = []

    @torch.no_grad()
    def choose(seen):
        sizes.append(len(seen["observation"]))
        logits = network(torch.from_numpy(seen["observation"]).float()).numpy()
        return np.where(seen["action_mask"], logits, -np.inf).argmax(axis=1)

    for name, bot in [("policy", ss.Policy("mine", choose, batch=128)), ("model", "mine=onnx:m.onnx")]:
        ss.run(bot, "greedy", "greedy", "greedy", games=1200, seed=1, log=name)
    assert Path("policy").read_text() == Path("model").read_text() and max(sizes) == 128
