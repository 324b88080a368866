import os
import shutil
from urllib.parse import unquote

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.ui import Select, WebDriverWait

OPENING = "#/study?position=portes&dice=31&ply=0"


class Page:
    def __init__(self, driver):
        self.driver = driver

    def visit(self, server, place=""):
        self.driver.get(server.address + place)

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def until(self, condition):
        wait = WebDriverWait(self.driver, 60, 0.01, [StaleElementReferenceException])
        return wait.until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.all(selector))[0]

    def click(self, selector):
        self.until(lambda: self.find(selector).click() is None)

    def shows(self, selector, text):
        self.until(lambda: text in self.find(selector).text)

    def holds(self, point, text):
        self.until(lambda: text in self.find(f"#point-{point}").get_attribute("aria-label"))

    def choose(self, selector, value):
        Select(self.find(selector)).select_by_value(value)

    def press(self, *keys):
        ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def begin(self, server, **terms):
        sitting = server.ask("/api/sittings", {"seed": 1, "level": "casual", **terms})[1]
        self.visit(server, f"#/play?id={sitting['id']}")
        self.find("#hint:enabled")


@pytest.fixture(scope="module")
def driver():
    options = webdriver.ChromeOptions()
    for flag in ["headless=new", "window-size=1280,900", "force-prefers-reduced-motion", "lang=en",
                 "disable-gpu", "disable-dev-shm-usage", "disable-component-update",
                 "no-proxy-server", "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium has none for root.
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


@pytest.fixture
def page(driver):
    yield Page(driver)
    driver.get("about:blank")


@pytest.mark.parametrize("game", ["portes", "plakoto", "fevga"])
def test_a_game_is_played_to_its_end_by_keyboard(page, server, game):
    page.visit(server, "#/play?seed=1")
    page.choose("#game", game)
    page.choose("#to", "")
    page.choose("#level", "beginner")
    page.click("#tutor")
    page.click("#start")
    # The focus is always on what comes next: a checker, its landing, and then Done.
    while page.find("#review, #hint:enabled") and not page.all("#review"):
        assert not page.all("#alert:not(:empty)")
        page.press(Keys.ENTER)
    assert "win" in page.find("#status").text or "tie" in page.find("#status").text
    [saved] = server.home.glob("tavli/**/*.mat")
    assert f'[Variation "{game.title()}"]' in saved.read_text()
    assert server.run("analyse", saved, "--ply", 0).returncode == 0


def test_checkers_are_clicked_dragged_and_taken_back(page, server):
    page.begin(server, **{"from": "portes 31"})
    page.click("#point-8")
    landings = {zone.get_attribute("id") for zone in page.until(lambda: page.all(".zone.to"))}
    assert landings == {"point-7", "point-5", "point-4"}
    page.click("#point-7")
    page.holds(7, "1 white")
    page.click("#undo")
    page.holds(8, "3 white")
    for start, count in [(8, 1), (6, 2)]:
        ends = page.find(f"#point-{start}"), page.find("#point-5")
        ActionChains(page.driver, duration=0).drag_and_drop(*ends).perform()
        page.holds(5, f"{count} white")
    page.click("#done:enabled")
    page.shows("#status", "tavli, ")
    page.driver.refresh()
    page.holds(5, "2 white")


def test_the_tutor_warns_a_hint_helps_and_a_match_goes_on_after_resigning(page, server):
    page.begin(server, to=5, tutor=True, **{"from": "portes 31"})
    page.find("#typed").send_keys("6/2\n")
    page.click("#again")
    page.click("#hint")
    page.shows("#play-0", "8/5 6/5")
    assert len(page.all(".arrow")) == 2
    page.click("#resign")
    page.click("#sure")
    page.click("#next")
    page.shows("aside h2", "Plakoto")
    page.shows(".seat.them", "· 1")


def test_a_position_is_set_up_rated_and_kept_in_the_address(page, server):
    page.visit(server, OPENING)
    page.click("#edit")
    page.choose("#edited-game", "plakoto")
    for brush, points in [("them", [5, 20]), ("us", [5, 9, 9])]:
        page.click(f"#brush-{brush}")
        for point in points:
            page.click(f"#point-{point}")
    page.click("#set")
    position = "plakoto:9x2,5,offx12/20p,5,offx13"
    page.until(lambda: position in unquote(page.driver.current_url))
    page.driver.refresh()
    best = server.ask("/api/rate", {"position": position, "dice": "31", "ply": 0})[1]["plays"][0]
    page.shows("#play-0", best["play"])
    assert len(page.all(".checker.pinned")) == 1


def test_an_own_play_is_rated_and_a_rollout_is_stopped(page, server):
    page.visit(server, OPENING)
    page.find("#play-0")
    page.click("#point-6")
    page.click("#point-2")
    page.shows(".plays", "6/2")
    page.click("#rollout")
    page.shows("#progress", "trials")
    page.click("#stop")
    page.shows(".plays", "±")


def test_a_record_is_reviewed_and_its_errors_are_puzzles(page, server, record):
    page.visit(server, "#/review")
    page.find("#file").send_keys(str(record))
    page.shows("#turn", "Turn 1")
    assert "<img src=x>" in page.find("aside").text and not page.all("main img")
    page.press(Keys.ARROW_RIGHT)
    page.shows("#turn", "Turn 2")
    page.press(Keys.ARROW_DOWN)
    assert page.find("#turn .mark") and page.all(".arrow.best") and page.all(".arrow.played")
    page.click("#puzzles")
    page.click("#answer")
    best = page.find("#play-0").text
    page.click("#undo")
    page.find("#typed").send_keys(best + "\n")
    assert page.find("#verdict .right")


def test_runs_are_shown_and_their_models_played(page, server_of_runs):
    page.visit(server_of_runs, "#/runs")
    assert page.find(".card .chart") and page.find(".card table")
    page.click("#play-model-0")
    page.find("#hint:enabled")
    [saved] = server_of_runs.home.glob("tavli/**/*.mat")
    assert "model.safetensors" in saved.read_text()


def test_a_lost_server_is_told_in_greek_and_the_game_comes_back(page, server):
    page.begin(server, **{"from": "portes 31"})
    page.click("#language")
    page.shows("aside h2", "Πόρτες")
    server.stop()
    page.shows("#alert", "Χάθηκε ο διακομιστής")
    server.start()
    page.until(lambda: page.find("#alert").text == "")
    page.find("#typed").send_keys("8/5 6/5\n")
    page.holds(5, "2")
