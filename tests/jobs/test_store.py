import os
from types import MappingProxyType

import pytest

from boardmark.jobs import key_of, keys, write_atomically, writing_atomically
from boardmark.sandbox.limits import Limits


def test_equal_inputs_have_one_key_whatever_their_order():
    assert key_of({"a": b"1", "b": b"2"}) == key_of(MappingProxyType({"b": b"2", "a": b"1"}))


def test_different_inputs_have_different_keys():
    inputs = [("ab", "c"), ("a", "bc"), (1,), ("1",), (2**80,), ({"caf\udce9.py": b""},)]
    inputs += [(Limits(),), (Limits(memory_mb=1),)]
    assert len({key_of(*each) for each in inputs}) == len(inputs)


def test_another_version_makes_another_key(monkeypatch):
    before = key_of("same")
    monkeypatch.setattr(keys, "version", lambda: "other")
    assert key_of("same") != before


def test_an_edit_changes_the_source_digest_but_line_endings_do_not(tmp_path):
    def digest(text):
        write_atomically(tmp_path / "hosts" / "Host.java", text)
        return keys.source_digest(tmp_path)

    assert digest(b"a\nb\n") == digest(b"a\r\nb\r\n") != digest(b"a\nc\n")


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    write_atomically(tmp_path / "grades", "old")
    with pytest.raises(KeyboardInterrupt), writing_atomically(tmp_path / "grades") as file:
        file.write(b"ne")
        raise KeyboardInterrupt
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_what_a_kill_left_is_swept_but_another_runs_write_is_not(tmp_path):
    for name in (".old.partial", ".new.partial"):
        (tmp_path / name).write_bytes(b"half")
    os.utime(tmp_path / ".old.partial", (0, 0))
    write_atomically(tmp_path / "result", "whole")
    assert {path.name for path in tmp_path.iterdir()} == {".new.partial", "result"}
