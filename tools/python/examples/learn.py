"""Learns a small Portes model with NumPy alone, from tavli's self-play.

    tavli selfplay portes --games 1000 --inputs --out data.safetensors
    python3 learn.py data.safetensors mine.safetensors
    tavli match mine.safetensors heuristic
"""

import sys

import numpy as np

import tavli

HIDDEN, BATCH, STEPS, RATE = 48, 64, 6000, 0.4


def main(data_file: str, model_file: str) -> None:
    data = tavli.read_selfplay(data_file)
    random = np.random.default_rng(0)
    mean = data["inputs"].mean(axis=0)
    w1, b1 = random.normal(0, 0.05, (len(mean), HIDDEN)), np.zeros(HIDDEN)
    w2, b2 = random.normal(0, 0.05, (HIDDEN, 5)), np.zeros(5)
    for step in range(STEPS):
        rows = random.integers(len(data["inputs"]), size=BATCH)
        inputs = data["inputs"][rows] - mean
        hidden = np.maximum(inputs @ w1 + b1, 0)
        # The softmax leaves out the outcomes that are impossible.
        odds = np.exp(hidden @ w2 + b2) * data["possible"][rows]
        error = odds / odds.sum(axis=1, keepdims=True) - data["targets"][rows]
        error *= RATE * (1 - step / STEPS) / BATCH
        hidden_error = error @ w2.T * (hidden > 0)
        w2, b2 = w2 - hidden.T @ error, b2 - error.sum(axis=0)
        w1, b1 = w1 - inputs.T @ hidden_error, b1 - hidden_error.sum(axis=0)
    print(tavli.save_model(model_file, "portes", [(w1, b1 - mean @ w1), (w2, b2)]))


if __name__ == "__main__":
    main(*sys.argv[1:])
