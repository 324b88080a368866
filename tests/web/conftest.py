import http.client
import json
import os
import subprocess
from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[1] / "data"


class Server:
    """`tavli serve`, with its saved games in a folder of their own."""

    def __init__(self, home, *words):
        self.home, self.words, self.port = home, words, 0
        self.start()

    def command(self, *words):
        return dict(args=[os.environ["TAVLI"], *map(str, words)], text=True,
                    env={**os.environ, "XDG_DATA_HOME": str(self.home)})

    def start(self):
        words = ["serve", *self.words, "--port", self.port, "--no-browser", "--threads", 2]
        self.process = subprocess.Popen(**self.command(*words), stdout=subprocess.PIPE)
        self.address = self.process.stdout.readline().strip()
        self.port = int(self.address.rstrip("/").rsplit(":", 1)[1])

    def stop(self):
        self.process.kill()
        self.process.communicate()

    def open(self, path, body=None, headers={}):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        text = json.dumps(body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", path, text,
                           {"Connection": "close", **headers})
        return connection.getresponse()

    def ask(self, path, body=None, headers={}):
        with self.open(path, body, headers) as response:
            return response.status, json.load(response)

    def run(self, *words, **more):
        return subprocess.run(**self.command(*words), capture_output=True, **more)


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    yield server
    server.stop()


@pytest.fixture
def server_of_runs(tmp_path):
    subprocess.run(["tar", "-xf", DATA / "v3/run.tar.xz", "-C", tmp_path], check=True)
    server = Server(tmp_path, tmp_path / "run", DATA / "v2/match")
    yield server
    server.stop()


@pytest.fixture
def record(tmp_path):
    """A game with many errors, by a player whose name looks like markup."""
    words = ["match", "random", "heuristic", "--game", "portes", "--games", "2", "--seed", "1"]
    subprocess.run([os.environ["TAVLI"], *words, "--out", tmp_path / "match"], check=True)
    text = next(tmp_path.glob("match/games/*.mat")).read_text()
    (tmp_path / "game.mat").write_text(text.replace("random", "<img src=x>"))
    return tmp_path / "game.mat"
