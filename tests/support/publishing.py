"""Runs commands on a small assignment, and unpacks its exports as Gradescope or a student would."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

from click.testing import CliRunner

from boardmark.cli.main import main
from support.classes import ASSIGNMENT
from support.downloads import write_folder

VISIBLE = '\n[[scripts]]\nname = "Open game"\nmoves = "1:3 !1:1 2:2 3:1"\n'
# Junk makes this print markup and escapes, and crash with more of them.
RUDE = (
    rb"""print("<script>alert(1)</script>]]>\x1b[2J\x1b]0;x\x07\x00\uffff"); raise OSError("<b>\x1b[31m")"""
)


def boardmark(*arguments, status=0):
    run = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert run.exit_code == status, run.output
    return run.output


def lab(folder, more="", text=ASSIGNMENT):
    write_folder(folder / "lab", {"assignment.toml": text + more})
    return folder / "lab"


def saved(folder, source, name="game.py"):
    write_folder(folder / "work", {name: source})
    return folder / "work"


def exported(kind, assignment, target, *options):
    """Unpacks the export into `target`, with its files' modes."""
    packed = Path(assignment).parent / f"{kind}.zip"
    boardmark("export", kind, assignment, "-o", packed, *options)
    with ZipFile(packed) as archive:
        for entry in archive.infolist():
            os.chmod(archive.extract(entry, target), entry.external_attr >> 16 & 0o777)
    return target


def install_offline(wheel, environment):
    """The wheel alone supplies boardmark. Its dependencies are borrowed from the tests' own environment."""
    venv.create(environment, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(environment)}))
    with ZipFile(wheel) as archive:
        archive.extractall(packages)
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    return environment / "bin" / "python"


class Container:
    """A copy of Gradescope's layout."""

    def __init__(self, root, assignment, *options):
        self.root = root
        exported("gradescope", assignment, root / "source", *options)
        shutil.copy(root / "source" / "run_autograder", root)

    def install(self):
        install_offline(next(self.root.glob("source/*.whl")), self.root / "boardmark")
        return self

    def submit(self, files, **metadata):
        shutil.rmtree(self.root / "submission", ignore_errors=True)
        (self.root / "submission").mkdir()
        write_folder(self.root / "submission", files)
        usual = {
            "created_at": "2030-10-21T14:22:32.365935-07:00",
            "users": [{"email": "sample-01@example.edu"}],
        }
        (self.root / "submission_metadata.json").write_text(json.dumps(usual | metadata), encoding="utf-8")
        return self

    def script(self, *command, **environment):
        environment = os.environ | {"BOARDMARK_AUTOGRADER": str(self.root)} | environment
        run = subprocess.run(command, cwd=self.root, env=environment, capture_output=True, encoding="utf-8")
        assert run.returncode == 0, run.stderr
        return run.stdout

    def run(self, **environment):
        self.printed = self.script(self.root / "run_autograder", **environment)
        return self.results()

    def results(self):
        return json.loads((self.root / "results" / "results.json").read_text(encoding="utf-8"))


def verdicts_on_gradescope(results):
    visible = [test for test in results["tests"] if test["visibility"] == "visible"]
    return {id: status for test in visible for id, status in test["extra_data"]["checks"].items()}


def verdicts_in(result):
    return {check["id"]: check["status"] for check in result["checks"] if not check["hidden"]}


def run_python(*arguments, python=sys.executable, **options):
    return subprocess.run([python, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)
