"""Serves the play page in this process, and clicks on it as a person would."""

from contextlib import contextmanager
from threading import Thread

from boardmark.web.play.scene import Request
from boardmark.web.play.server import open_server
from support.browser import Visitor, chromium, open_page

DESK = {"width": 820, "height": 640}


def asking(table):
    """Gives `ask(name, value)`, which sends a request as the page does, and ticks while the table is busy."""

    def ask(*words, settle=True, **parts):
        scene = table.handle(Request(*words, **parts))
        while settle and scene.busy:
            scene = table.handle(Request("tick"))
        return scene

    return ask


@contextmanager
def serving(make_table, title="Test", port=0):
    with open_server(title, make_table, port) as server:
        thread = Thread(target=server.serve_forever, args=[0.01], daemon=True)
        thread.start()
        try:
            yield server.address
        finally:
            server.shutdown()
            thread.join()


@contextmanager
def one_tab():
    """Gives `visit(make_table)`. Tests share the tab, since a new one costs more than most of them."""
    with chromium() as browser, open_page(browser, "about:blank") as page:
        errors = []
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", errors.append)

        @contextmanager
        def visit(make_table, viewport=DESK, motion="reduce"):
            page.set_viewport_size(viewport)
            page.emulate_media(reduced_motion=motion)
            with serving(make_table) as url:
                try:
                    page.goto(url)
                    yield Player(page)
                finally:
                    page.goto("about:blank")
            assert not errors, errors

        yield visit


class Player(Visitor):
    def cell(self, row, column, board=0):
        return self.page.locator(".cells").nth(board).locator(f'[data-row="{row}"][data-column="{column}"]')

    def click(self, row, column, board=0):
        self.cell(row, column, board).click()
        self.settle()

    def click_outside(self):
        self.page.locator("#stage").click(position={"x": 8, "y": 120})
        self.settle()

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).first.click()
        self.settle()

    def select(self, label, option):
        self.page.get_by_role("combobox", name=label).select_option(option)
        self.settle()

    def upload(self, name, data):
        self.page.locator("input[type=file]").set_input_files(
            {"name": name, "mimeType": "text/plain", "buffer": data}
        )

    def text(self, part):
        return self.page.locator(f"#{part}").inner_text()

    def until(self, part, words):
        self.page.locator(f"#{part}", has_text=words).wait_for()

    def spoken(self, row, column, board=0):
        return self.cell(row, column, board).get_attribute("aria-label")
