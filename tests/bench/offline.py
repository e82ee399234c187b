"""The offline copy: the time to make it, its size, and the time to open and to search it."""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from explorer.management.base import collect_garbage_rarely
from explorer.notebooks.bundled import bundled_systems
from explorer.pages.offline import offline_copy
from explorer.pages.offline.unstored import Unstored
from tests.bench.tools import report

AIMED_AT = "strong-club"
SLOWER = 4  # Chromium's own stand-in for a mid-range phone.

# From the start of loading until the openings have been painted.
OPENED = """async () => {
    if (!document.querySelector("#auction a.call")) throw Error("nothing is drawn");
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return performance.now();
}"""
SEARCHED = """() => {
    const start = performance.now();
    drawSearch("cue-bid");
    return performance.now() - start;
}"""


def opened(browser, path, slower):
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        page = context.new_page()
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slower})
        page.goto(path.as_uri())
        return page.evaluate(OPENED), page.evaluate(SEARCHED)


def made(system, folder):
    collect_garbage_rarely()  # As the server and the command do.
    location, path = Unstored.of(system), Path(folder, f"{system.slug}.html")
    start = time.perf_counter()
    path.write_text(offline_copy(location), "utf-8")
    report(f"Making {path.name}", f"{time.perf_counter() - start:.1f} s")
    aim = "3 MB" if system.slug == AIMED_AT else ""
    report(f"The size of {path.name}", f"{path.stat().st_size / 1e6:.2f} MB", aim)
    return path


def run(options):
    with tempfile.TemporaryDirectory() as folder:
        paths = [made(system, folder) for system in bundled_systems()]
        chromium = shutil.which("chromium")
        if chromium is None:
            report("Opening them", "needs Chromium on PATH")
            return
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium)
            for path in paths:
                for slower, how in ((1, ""), (SLOWER, f", {SLOWER} times slower")):
                    runs = [opened(browser, path, slower) for _ in range(3)]
                    opening, search = map(statistics.median, zip(*runs, strict=True))
                    figure = f"{opening:.0f} ms, first search {search:.0f} ms"
                    aim = "1 s" if path.stem == AIMED_AT else ""
                    report(f"Opening {path.name}{how}", figure, aim)
