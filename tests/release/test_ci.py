"""A test that CI can't run fails it, unless all that it lacks is the public data."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SKIPS = {
    "in_a_test": "def test_it(): pytest.skip('no sandbox')",
    "in_a_fixture": "@pytest.fixture\ndef browser(): pytest.skip('no browser')\ndef test_it(browser): pass",
    "by_a_mark": "@pytest.mark.skipif(True, reason='no JDK')\ndef test_it(): pass",
    "of_a_module": "pytest.importorskip('no_such_library')",
}


@pytest.fixture
def project(tmp_path):
    """Our own .ci/run and conftest.py, with no public data, and a scripts/test that only runs pytest."""
    root = tmp_path / "project"
    for path in (".ci/run", "tests/conftest.py", "scripts/test", "scripts/test-newest"):
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / path, root / path)
    (root / "scripts/test").write_text(
        f'#!/bin/sh\nexec "{sys.executable}" -m pytest -rfEs --continue-on-collection-errors tests "$@"\n'
    )
    (root / "scripts/test-newest").write_text("#!/bin/sh\necho on the newest Python\n")
    (root / "scripts/setup").write_text("#!/bin/sh\n")
    (root / "scripts/setup").chmod(0o755)
    (root / "tests/test_data.py").write_text("def test_data(public_data): pass\ndef test_other(): pass\n")
    return root


def with_skips(project):
    for name, source in SKIPS.items():
        (project / f"tests/test_{name}.py").write_text(f"import pytest\n{source}\n")
    return project


def run(script):
    bare = {"PATH": os.environ["PATH"], "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run([script], cwd=script.parents[1], env=bare, capture_output=True, text=True)
    return done.returncode, done.stdout


def test_ci_fails_each_kind_of_skip_and_gives_its_reason(project):
    status, printed = run(with_skips(project) / ".ci/run")

    assert status == 1
    assert "1 failed, 1 passed, 1 skipped, 3 errors" in printed
    assert "--no-skips forbids this skip: no browser" in printed


def test_ci_passes_without_the_public_data(project):
    status, printed = run(project / ".ci/run")

    assert (status, "1 passed, 1 skipped" in printed) == (0, True)
    assert "on the newest Python" in printed


def test_outside_ci_a_test_may_skip(project):
    status, printed = run(with_skips(project) / "scripts/test")

    assert (status, "1 passed, 5 skipped" in printed) == (0, True)


def test_ci_fails_where_only_the_newest_python_does(project):
    (project / "scripts/test-newest").write_text("#!/bin/sh\nexit 3\n")

    assert run(project / ".ci/run")[0] == 3
