"""What every command's output shares."""

import shlex

import pytest

from boardmark.engine.wording import shell_word


@pytest.mark.parametrize("path", ["cup/games.jsonl", "my cup/games.jsonl", "it's $HOME; `id`"])
def test_a_path_in_a_command_that_we_offer_stays_one_word(path):
    assert shlex.split(f"replay {shell_word(path)}") == ["replay", path]


def test_windows_gets_its_own_quotes(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")

    assert [shell_word(path) for path in (r"C:\cup", r"C:\my cup")] == [r"C:\cup", r'"C:\my cup"']
