import json
import os
import random
import signal
import subprocess
import sys
import threading
import xml.dom.minidom
from pathlib import Path

import numpy as np
import pytest

import tavli

ROOT = Path(__file__).resolve().parents[2]
engine = tavli.Engine("builtin", threads=2)


def run(*words, check=True):
    command = [os.environ["TAVLI"], *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=check)


def command_json(*words):
    return json.loads(run(*words, "--json").stdout)


def played_out(name, seed):
    game, choices, positions = tavli.Game(name, seed=seed), random.Random(seed), []
    while not game.over:
        positions.append(game.position)
        game.step(choices.choice(game.plays))
    return game, positions


def test_answers_are_those_of_the_commands():
    answer = engine.rate("plakoto", "65", ply=1)
    assert answer.json == command_json("rate", "plakoto", "65", "--ply", 1, "--model", "builtin")
    assert answer.plays[0].equity == answer.equity
    assert answer.chances.win1 == answer.json["chances"]["win1"]
    assert engine.moves("portes", (3, 1)).json == command_json("moves", "portes", "31")
    race = "portes:11,8,offx13/8,5,offx13"
    rollout = engine.rollout(race, 41, trials=np.int64(20), top=1, play="11/7 8/7", to=3)
    assert rollout.plays[0].match_chance_stderr >= 0
    assert [play.play for play in rollout.plays if play.asked] == ["11/7 8/7"]


@pytest.mark.parametrize(
    "words, options",
    [(["portes", "71"], {}), (["fevga:bar,24x14/24x15"], {}), (["portes"], {"ply": 9})],
)
def test_bad_input_raises_the_commands_message(words, options):
    with pytest.raises(ValueError) as error:
        engine.rate(*words, **options)
    flags = [f"--{name}={value}" for name, value in options.items()]
    assert run("rate", *words, *flags, check=False).stderr == f"tavli: {error.value}\n"


def test_a_batch_is_rated_as_its_positions_are_alone():
    positions = [p for name in ["portes", "plakoto", "fevga"] for p in played_out(name, 1)[1]]
    positions += ["4HPwATDgc/ABMA", "Πόρτες:1,3×2/6"]
    chances = engine.evaluate(np.array(positions * 3), hit_and_run=True)
    assert chances.shape == (3 * len(positions), 5) and chances.dtype == np.float32
    for row, position in list(zip(chances[len(positions):], positions))[::7]:
        alone = engine.rate(position, ply=0, hit_and_run=True).chances.json
        assert row == pytest.approx(list(alone.values()), abs=1e-6)
    assert engine.evaluate([]).shape == (0, 5)
    with pytest.raises(ValueError, match="position 1: .* 14 checkers"):
        engine.evaluate(["portes", "portes:13x14/6"])
    with pytest.raises(ValueError, match="position 1 is of Fevga"):
        engine.inputs(["portes", "fevga"])
    with pytest.raises(TypeError):
        engine.evaluate("portes")


def test_a_batch_lets_other_threads_run():
    ticks, done = [], threading.Event()

    def tick():
        while not done.wait(0.001):
            ticks.append(1)

    positions = ("plakoto:24x15/24x15",) * 300_000
    thread = threading.Thread(target=tick)
    thread.start()
    engine.evaluate(positions)
    done.set()
    thread.join()
    assert len(ticks) > 10


def test_a_game_can_be_stepped_copied_and_analysed():
    game, positions = played_out("plakoto", 2)
    assert game.points in (-2, -1, 0, 1, 2)
    assert played_out("plakoto", 2)[0].record() == game.record()
    assert engine.analyse(record=game.record(), ply=0).turns == len(positions)
    with pytest.raises(ValueError, match="already over"):
        game.step("pass")
    game = tavli.Game("portes", "31")
    twin = game.copy()
    with pytest.raises(ValueError, match="the 1 can be played"):
        game.step("8/5")
    game.step("8-5, 6-5")
    assert (game.seat, twin.seat) == (1, 0)
    with pytest.warns(UserWarning, match="stops before"):
        assert engine.analyse(record=game.record()).players[0].performance_rating == 0


def test_a_function_plays_in_a_match():
    def greedy(turn):
        ending = [play for play in turn.plays if play.ends]
        if ending:
            return ending[0]
        equities = engine.evaluate([play.after for play in turn.plays]) @ [1, 2, -1, -2, 0]
        return turn.plays[equities.argmin()]

    result = engine.match(greedy, "random", game="portes", games=6, seed=1)
    assert result.players == ["greedy", "random"]
    assert result.wins == 6
    with pytest.raises(ValueError, match="'24/1' is not legal at portes:"):
        engine.match(lambda turn: "24/1", "random")
    with pytest.raises(ZeroDivisionError):
        engine.match("random", lambda turn: 1 / 0)


def test_ctrl_c_stops_long_work():
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        engine.rollout("plakoto", trials=100_000_000)


def test_boards_draw_themselves():
    for thing in [tavli.Board("fevga"), tavli.Game("plakoto"), engine.moves("portes", "31")]:
        assert xml.dom.minidom.parseString(thing._repr_svg_()).documentElement.tagName == "svg"
    assert "31: 8/5 6/5" in engine.rate("portes", "31", ply=0)._repr_svg_()


def test_the_example_learns_a_model_that_the_command_plays(tmp_path):
    data, model = tmp_path / "data.safetensors", tmp_path / "mine.safetensors"
    run("selfplay", "portes", "--games", 300, "--inputs", "--seed", 1, "--out", data)
    arrays = tavli.read_selfplay(data)
    start = arrays["inputs"][(arrays["checkers"][:, :, [6, 8, 13, 24]] == [5, 3, 5, 2]).all((1, 2))]
    assert (engine.inputs(["portes"]) == start[0]).all()
    example = [sys.executable, ROOT / "tools/python/examples/learn.py", data, model]
    name = subprocess.run(example, capture_output=True, text=True, check=True).stdout.strip()
    result = command_json("match", model, "random", "--games", 100, "--seed", 1)
    assert name in result["identities"][0]
    assert result["points_per_game"] > 1
    layers = [(np.zeros((456, 3)), np.zeros(3)), (np.zeros((4, 5)), np.zeros(5))]
    with pytest.raises(ValueError, match="already exists"):
        tavli.save_model(model, "portes", layers)
    with pytest.raises(ValueError, match=r"main.1.weight is not F32 of shape \[3, 5\]"):
        tavli.save_model(model, "portes", layers, force=True)
