"""Makes the README's pictures, in docs/pictures/. It needs the dev dependencies, and chromium on PATH.

python docs/pictures.py
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

PICTURES = Path(__file__).with_name("pictures")
SAMPLE_CLASS = Path(__file__).parents[1] / "fixtures" / "sample-class"
BOARDMARK = [sys.executable, "-m", "boardmark.cli"]
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def game(page: Page) -> None:
    words = ["play", "snakes", "--option", "players=Ann,Bob,Col", "--seed", "3", "--moves", "3 5 6 2 4 6 1 5"]
    command = [*BOARDMARK, *words, "--web", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline() if server.stdout else "")
            page.goto(address[0] if address else sys.exit("The game didn't start."))
            page.wait_for_selector("body[data-idle=true]")
            page.screenshot(path=PICTURES / "game.png")
        finally:
            server.terminate()


def report(page: Page) -> None:
    with TemporaryDirectory() as folder:
        subprocess.run([*BOARDMARK, "grade", "tictactoe", SAMPLE_CLASS, "-o", folder], check=True)
        page.goto(Path(folder, "index.html").as_uri())
        page.screenshot(path=PICTURES / "report.png")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        for picture in (game, report):
            picture(browser.new_page(viewport={"width": 1000, "height": 760}))
