import multiprocessing
import pickle
import subprocess
import sys

import numpy
import pytest

from tilepeg import InputError
from tilepeg.rewards import Reward, trl_reward, verl_reward

RIGHT = "<think>hm</think><answer>8 / (3 - 8 / 3)</answer>"
TILES = [3, 3, 8, 8]


def test_trl_passes_text_or_chats_and_every_column():
    completions = [
        RIGHT,
        "<answer>8 * 3</answer>",
        [{"role": "assistant", "content": RIGHT}],
        [{"role": "assistant", "content": [{"type": "text", "text": RIGHT}]}],
        [{"role": "assistant", "content": None}, {"role": "tool", "content": RIGHT}],
        None,
        {"role": "assistant", "content": [RIGHT]},
    ]
    scores = trl_reward(prompts=[], completions=completions, nums=[TILES] * 7, target=[24.0] * 7)
    assert scores == [1.0, 0.0, 1.0, 1.0, 0.0, 0.0, 1.0]
    assert {type(score) for score in scores} == {float}


def test_verl_passes_arrays():
    truth = {"numbers": numpy.array(TILES), "target": numpy.int64(24)}
    assert verl_reward(data_source="countdown", solution_str=RIGHT, ground_truth=truth) == 1.0
    assert verl_reward("countdown", "24", truth, None, reward_router_address=None) == 0.0


def test_the_parts_of_a_reward():
    reward = Reward(format_reward=0.1, closeness=0.3)
    assert reward.score(RIGHT, TILES, 24) == 1
    assert reward.score("<answer>no idea</answer>", TILES, 24) == 0.1
    assert reward.score("8 + 8 + 3 + 3", TILES, 24) == pytest.approx(0.3 / 3)
    assert Reward(rules="tv").score("8 * 3", TILES, 24) == 1
    with pytest.raises(InputError, match="less than 1"):
        Reward(format_reward=0.5, steps=0.5)


@pytest.mark.parametrize(
    ("working", "scores"),
    [
        ("First:\n8 / 3 = 8/3\n3 - 8/3 = 1/3\n8 * 1/3 = 8/3", [1, 1, 0]),
        ("<think>8 / 3 = 8/3\n8 + 3 = 11</think>", [1, 0]),
        ("8 + 8 = 16\n3 + 3 = 6", [0, 0]),
        ("8 / 3 = 2\n8 / 3 = 8/3", [0, 0]),
        ("8 = 8\n8 = 8\n8 = 8", [0, 0, 0]),
        ("8 / 3 = 8/3\n" * 9, [1, 0, 0]),
    ],
)
def test_steps_that_keep_the_target_within_reach(working, scores):
    reward = Reward(steps=0.6)
    assert reward.step_scores(working, TILES, 24) == scores
    assert reward.score(working, TILES, 24) == pytest.approx(0.2 * sum(scores))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_rewards_pickle_and_survive_a_fork():
    arguments = [RIGHT, "8 / 3 = 8/3"], [TILES] * 2, [24] * 2
    function = Reward(steps=0.6).trl
    assert pickle.loads(pickle.dumps(trl_reward)) is trl_reward
    here = function(*arguments)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(function, arguments) == here


def test_no_heavy_imports():
    code = "import sys, tilepeg.rewards; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"click", "duckdb", "numpy", "fastapi", "matplotlib"} & set(loaded)
