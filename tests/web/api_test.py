import json
import time

import jsonschema
import pytest

LINES = {"Accept": "application/x-ndjson"}
ENDLESS = {"position": "plakoto", "dice": "65", "trials": 1000000}


class Described:
    """Checks each request and answer against the server's OpenAPI description."""

    def __init__(self, server):
        self.server = server
        self.description = server.ask("/api/openapi.json")[1]
        self.untried = {(path, method) for path, methods in self.description["paths"].items()
                        for method in methods}

    def check(self, value, part, kind="application/json"):
        schema = part["content"][kind]["schema"]
        jsonschema.validate(value, {**schema, "components": self.description["components"]})

    def __call__(self, name, body=None):
        path, method = f"/api/{name}", "get" if body is None else "post"
        operation = self.description["paths"][path][method]
        self.untried.discard((path, method))
        if body is not None:
            self.check(body, operation["requestBody"])
        status, answer = self.server.ask(path, body)
        assert status == 200, answer
        self.check(answer, operation["responses"]["200"])
        return answer


def test_every_operation_is_as_described(server_of_runs, record):
    ask = Described(server_of_runs)
    ask("info")
    ask("moves", {"position": "fevga", "dice": "66", "shut_in": True})
    ask("rate", {"position": "portes", "dice": "31", "play": "24/20", "to": 7, "score": [2, 4]})
    ask("rate", {"position": "plakoto", "ply": 0})
    ask("rollout", {"position": "portes:6,5/2x2", "dice": "21", "trials": 36, "to": 3})
    ask("analyse", {"record": record.read_text(), "ply": 0})
    ask("board", {"position": "portes", "dice": "31", "moves": ["8/5"]})
    ask("board", {"position": "portes", "dice": "31", "play": "8/5 6/5"})
    assert ask("stop", {"job": 999}) == {"stopped": False}
    model = ask("runs")["folders"][0]["run"]["models"][0]["id"]
    state = ask("sittings", {"to": 3, "opponent": model, "level": "beginner", "seed": 1})
    while state["awaits"] == "engine":
        state = ask("sitting", {"id": state["id"], "action": "engine"})
    best = ask("sitting", {"id": state["id"], "action": "hint"})["hint"]["plays"][0]["play"]
    assert ask("sitting", {"id": state["id"], "action": "resign"})["cost"] == 1
    ask("sitting", {"id": state["id"], "action": "play", "play": best})
    assert [each["id"] for each in ask("sittings")["sittings"]] == [state["id"]]
    ask("analyse", {"sitting": state["id"], "ply": 0})
    assert ask.untried == set()


def test_every_described_key_is_read(server):
    for path, methods in server.ask("/api/openapi.json")[1]["paths"].items():
        if "post" not in methods or path == "/api/sitting":
            continue
        schema = methods["post"]["requestBody"]["content"]["application/json"]["schema"]
        least = {key: "portes" for key in ["position", "record"] if key in schema["properties"]}
        for key in schema["properties"]:
            status, answer = server.ask(path, {**least, key: {"not": "a value"}})
            assert status == 400 and key in answer["error"], (path, key)
            assert "unknown" not in answer["error"], (path, key)


@pytest.mark.parametrize("name", ["moves", "rate", "rollout"])
def test_answers_are_those_of_the_commands(server, name):
    options = {"moves": {}, "rate": {"ply": 1}, "rollout": {"trials": 36, "seed": 5}}[name]
    words = [word for key, value in options.items() for word in (f"--{key}", value)]
    printed = server.run(name, "plakoto", "65", *words, "--json").stdout
    request = {"position": "plakoto", "dice": "65", **options}
    assert server.ask(f"/api/{name}", request) == (200, json.loads(printed))


@pytest.mark.parametrize("path, body, cause", [
    ("rate", {"position": "portes", "dice": "71"}, "71"),
    ("rate", {"position": "portes", "plies": 1}, "unknown option 'plies'"),
    ("rate", {"position": "portes", "ply": 9}, "ply"),
    ("rate", {"position": "portes", "model": "mine.safetensors"}, "no request names a file"),
    ("rate", {"position": "portes", "movetime": "1h"}, "at most 600"),
    ("rate", {}, "no position"),
    ("rate", "position=portes", "not JSON"),
    ("rate", "[" * 100000, "nested"),
    ("rollout", {"position": "portes", "trials": 1000001}, "at most 1000000"),
    ("rollout", {"position": "portes", "ply": 3}, "at most 2"),
    ("analyse", {"record": "nothing like a record"}, "record"),
    ("sitting", {"id": "../game.mat"}, "no such saved game"),
], ids=lambda value: str(value)[:30])
def test_bad_input_is_told_its_cause(server, path, body, cause):
    status, answer = server.ask(f"/api/{path}", body)
    assert status == 400 and cause in answer["error"]


def test_other_sites_and_large_bodies_are_refused(server):
    body = {"position": "portes", "ply": 0}
    assert server.address.startswith("http://127.0.0.1:")
    assert server.ask("/api/rate", body, {"Origin": server.address.rstrip("/")})[0] == 200
    assert server.ask("/api/rate", body, {"Host": f"localhost:{server.port}"})[0] == 200
    for foreign in [{"Host": "example.org"}, {"Host": "localhost.example.org"},
                    {"Origin": "http://example.org"}, {"Origin": "null"}]:
        assert server.ask("/api/rate", body, foreign)[0] == 403
        assert server.ask("/api/sittings", None, foreign)[0] == 403
    assert server.ask("/api/rate", "", {"Content-Length": str(2**20 + 1)})[0] == 413
    assert server.ask("/../CMakeLists.txt")[0] == 404


def test_long_work_is_limited_and_ends_when_its_client_leaves(server):
    clients = [server.open("/api/rollout", ENDLESS) for _ in range(4)]
    status, answer = server.ask("/api/rollout", ENDLESS)
    assert status == 503 and "4" in answer["error"]
    assert server.ask("/api/rate", {"position": "portes", "dice": "31", "ply": 1})[0] == 200
    for client in clients:
        client.close()
    deadline = time.monotonic() + 30
    while server.ask("/api/rollout", {**ENDLESS, "trials": 2})[0] == 503:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_stopped_rollout_answers_with_what_it_has(server):
    with server.open("/api/rollout", ENDLESS, LINES) as response:
        lines = map(json.loads, response)
        job = next(line for line in lines if line["trials"] > 0)["job"]
        assert server.ask("/api/stop", {"job": job}) == (200, {"stopped": True})
        *_, answer = lines
    assert 0 < answer["trials"] < ENDLESS["trials"] and answer["plays"][0]["stderr"] > 0


def test_a_game_goes_on_in_the_terminal_and_a_stale_page_is_refused(server):
    state = server.ask("/api/sittings", {"from": "portes 31", "seed": 1})[1]
    played = server.run("play", "--resume", input="8/5 6/5\nquit\n")
    assert played.returncode == 0, played.stderr
    stale = {"id": state["id"], "stamp": state["stamp"], "action": "play", "play": "24/20"}
    assert server.ask("/api/sitting", stale) == (400, {"error": "this game has gone on elsewhere"})
    assert server.ask("/api/sitting", {"id": state["id"]})[1]["board"]["us"]["checkers"][5] == 2


def test_a_busy_port_is_named(server):
    second = server.run("serve", "--port", server.port, "--no-browser", timeout=30)
    assert second.returncode == 2 and f"cannot listen on port {server.port}" in second.stderr
