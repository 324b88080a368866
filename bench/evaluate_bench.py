"""Engine.evaluate on one thread, beside the C++ benchmark of the same positions.

    PYTHONPATH=build/python python3 bench/evaluate_bench.py build/tavli-bench
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import tavli

ROUNDS = 7


def main(bench: str) -> None:
    engine = tavli.Engine("builtin", threads=1)
    for index in range(3):
        ratios = []
        for _ in range(ROUNDS):
            with tempfile.TemporaryDirectory() as folder:
                file = Path(folder, "positions")
                command = [bench, f"--benchmark_filter=batch/{index}", "--benchmark_format=json"]
                environment = {**os.environ, "TAVLI_BENCH_POSITIONS": str(file)}
                output = subprocess.run(command, env=environment, capture_output=True, check=True)
                positions = file.read_text().split()
            native = json.loads(output.stdout)["benchmarks"][0]
            engine.evaluate(positions[:1000])
            start = time.perf_counter()
            engine.evaluate(positions)
            ratios.append(len(positions) / (time.perf_counter() - start) / native["a_second"])
        print(f"{native['label']}: {statistics.median(ratios):.0%} of the C++ rate")


if __name__ == "__main__":
    main(*sys.argv[1:])
