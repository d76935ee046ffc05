"""Measures the pages in headless Chromium. Each line is a row, a unit, our figure, what it is held
against, that figure, and the least ratio wanted, with tabs between."""

import json
import os
import statistics

from browser import Browser, with_files
from chromium import Chromium
from native import BUILD, FOUNDRY, run

WEB = BUILD / "web"
AGAINST = os.environ.get("AGAINST")
TRIES = 5

# Wraps the call that does all of a frame: its steps, drawing, and handing it to the canvas.
TIME_FRAMES = """new Promise((done) => {
    const frame = _dio_web_frame, times = [], now = performance.now.bind(performance);
    performance.now = () => 0; // or a slow game would lower its resolution
    _dio_web_frame = (...words) => {
        const before = now();
        frame(...words);
        if (times.push(now() - before) === 120)
            done(times);
    };
})"""


def report(row: str, unit: str, ours: float, against: str, theirs: float, target: float) -> None:
    print(f"web/{row}", unit, ours, against, theirs, target, sep="\t")


def time_levels(browser: Browser) -> None:
    """The builds take turns. Each one's figure is the median of the cameras' least times."""
    pages = {"ours": WEB}
    if AGAINST:
        pages[AGAINST] = BUILD / "against" / "web"
    rounds: dict[str, list[dict[str, list[float]]]] = {name: [] for name in ["native base", *pages]}
    for _ in range(TRIES):
        browser.load("about:blank")
        rounds["native base"].append(json.loads(run(BUILD / "bench_frames")))
        for name, folder in pages.items():
            browser.load((folder / "frames.html").as_uri())
            rounds[name].append(browser.report())
    for level in "keep", "lab":
        times = {name: statistics.median(min(one) for one in zip(*(turn[level] for turn in turns)))
                 for name, turns in rounds.items()}
        ours = times.pop("ours")
        for name, theirs in times.items():
            report(f"frame {level} 1080p", "ms", ours, name, theirs, 0 if name == AGAINST else 0.5)


def time_flocks(browser: Browser) -> None:
    browser.load((WEB / "flocks.html").as_uri())
    for setting, (lua, c) in browser.report().items():
        report(f"steer {setting}", "ms", lua, "C", c, 0.25)


def time_start(browser: Browser, game: str, megabytes: int) -> None:
    page = WEB / f"{game}.html"
    report(f"size {game}", "MB", page.stat().st_size / 1e6, "the limit", megabytes, 1)
    starts = []
    for _ in range(TRIES):
        browser.start(page)
        starts.append(browser.ask("performance.getEntriesByName('first picture')[0].startTime"))
    report(f"start {game}", "ms", statistics.median(starts), "the limit", 1000, 1)


def time_game(browser: Browser, game: str) -> None:
    time_start(browser, game, 4)
    for _ in "title", "briefing":
        browser.wait_for_guard()
        browser.press("Enter")
    browser.wait_for_state("play")
    report(f"play {game} 1080p", "ms", statistics.median(browser.ask(TIME_FRAMES)), "60 Hz",
           1000 / 60, 1)


def time_foundry(browser: Browser) -> None:
    """The fight that foundry.c has found. Each frame counts at its least of several rounds."""
    page, replay = WEB / "foundry.html", FOUNDRY / "walkthrough.replay"
    state = BUILD / "foundry-fight.state"
    run(BUILD / "diorama", "export", FOUNDRY, "--to", "web", "--out", page)
    browser.resize(1280, 720)
    time_start(browser, "foundry", 6)
    rounds = []
    for _ in range(3):
        browser.start(page, f"--replay={replay.name}", f"--load-state={state.name}",
                      setup=with_files([replay, state]))
        rounds.append(browser.ask(TIME_FRAMES))
    times = [min(frame) for frame in zip(*rounds)]
    report("fight foundry 720p", "ms", statistics.median(times), "60 Hz", 1000 / 60, 1)
    report("fight foundry 720p, worst frame", "ms", max(times), "60 Hz", 1000 / 60, 1)


def main() -> None:
    browser = Chromium()
    try:
        browser.resize(1920, 1080)
        time_levels(browser)
        time_flocks(browser)
        for game in "bunnies", "rooms":
            time_game(browser, game)
        time_foundry(browser)
    finally:
        browser.close()


if __name__ == "__main__":
    main()
