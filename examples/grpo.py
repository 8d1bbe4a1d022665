"""Trains a language model on Countdown with TRL's GRPO.

pip install 'tilepeg[data]' trl
python examples/grpo.py --steps 2
"""

import argparse
from pathlib import Path

from datasets import load_dataset
from trl import GRPOConfig, GRPOTrainer

from tilepeg import datasets as puzzles
from tilepeg.rewards import Reward, trl_reward


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--steps", type=int, default=200)
    parser.add_argument("--folder", type=Path, default=Path("countdown-grpo"))
    options = parser.parse_args()

    options.folder.mkdir(exist_ok=True)
    train = options.folder / "train.parquet"
    puzzles.generate(train, 2000, size=3, seed=1, split="train", schema="trl")

    # Partial credit gives a weak model something to learn from. The plain reward has no weight,
    # and is there to log the accuracy.
    shaped = Reward(format_reward=0.1, closeness=0.2)
    GRPOTrainer(
        model=options.model,
        reward_funcs=[shaped.trl, trl_reward],
        train_dataset=load_dataset("parquet", data_files=str(train), split="train"),
        args=GRPOConfig(
            output_dir=str(options.folder),
            reward_weights=[1.0, 0.0],
            max_steps=options.steps,
            per_device_train_batch_size=4,
            num_generations=4,
            max_completion_length=64,
            logging_steps=1,
            bf16=False,
            report_to="none",
        ),
    ).train()


if __name__ == "__main__":
    main()
