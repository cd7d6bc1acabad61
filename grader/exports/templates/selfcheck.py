"""Checks your program: python selfcheck.py PATH. See README.txt."""

# This must run on Python 3.6, if only to say that it needs a later one.
import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOOLS = HERE / ".boardmark"
CHECK_ID = re.compile(r"[a-z]+\.[\w-]+")  # as a result gives it. pytest puts the assignment's name before it.
NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 11))"


def give_up(message: str) -> None:
    print(message, file=sys.stderr)
    sys.exit(2)


def recent_python() -> list:
    others = [[f"python3.{minor}"] for minor in range(11, 20)] + [["python3"], ["py", "-3"]]
    for command in [[sys.executable], *others]:
        quiet = subprocess.DEVNULL
        if shutil.which(command[0]) and not subprocess.call([*command, "-c", NEW_ENOUGH], stderr=quiet):
            return command
    source = "with your system's package manager" if sys.platform == "linux" else "from python.org"
    give_up(f"The checker needs Python 3.11 or later. Install it {source}, and run this again.")
    return []


def installed_python() -> str:
    """The Python of our own environment, which is made on the first run."""
    wheels = sorted(TOOLS.glob("boardmark-*.whl"), key=os.path.getmtime)
    if not wheels:
        give_up("The folder .boardmark is missing beside this file. Unpack the whole zip again.")
    requirements, environment = TOOLS / "requirements.txt", TOOLS / "environment"
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = environment / "installed.txt"
    wanted = hashlib.sha256(wheels[-1].read_bytes() + requirements.read_bytes()).hexdigest()
    if python.exists() and stamp.exists() and stamp.read_bytes() == wanted.encode():
        return str(python)
    base = recent_python()
    print("Setting up the checker. This happens once, and takes a minute.", file=sys.stderr)
    if subprocess.call([*base, "-m", "venv", "--clear", str(environment)], stdout=sys.stderr):
        advice = "Move this folder to one that you can write to, such as Documents"
        if os.path.exists("/etc/debian_version"):
            advice = "Run `sudo apt install python3-venv`"
        give_up(f"Python couldn't make an environment. {advice}, and run this again.")
    (environment / ".gitignore").write_text("*\n", encoding="ascii")
    install = [str(python), "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*install, str(wheels[-1]), "-r", str(requirements)], stdout=sys.stderr):
        give_up(
            "The checker couldn't be installed. Check your connection to the internet, and run this again."
        )
    # Only programs with a window need this extra, and a very new Python may have no build of it yet.
    subprocess.call([*install, "--only-binary=:all:", f"{wheels[-1]}[gui]"], stdout=sys.stderr)
    stamp.write_text(wanted, encoding="ascii")
    return str(python)


def main(arguments: list) -> int:
    if not arguments:
        give_up("Name your program or its folder, as in: python selfcheck.py starter/python")
    if arguments[0] in ("--help", "-h"):
        print((HERE / "README.txt").read_text(encoding="utf-8"), end="")
        return 0
    first, rest = arguments[0], arguments[1:]
    if first == "play" and rest:
        command = ["boardmark.cli", "play", *rest] + [f"--assignment={HERE}"] * os.path.exists(rest[0])
    elif first == "pytest" and rest:
        if "::" in rest[0]:
            give_up(f"Name your program before the test, as in: python selfcheck.py pytest PATH {rest[0]}")
        tests = [
            f"check::{word}" if CHECK_ID.fullmatch(word) and not os.path.exists(word) else word
            for word in rest[1:2]
        ]
        command = ["pytest", f"--boardmark={HERE}", f"--boardmark-path={rest[0]}", *tests, *rest[2:]]
    else:
        command = ["boardmark.cli", "check", str(HERE), *arguments]
    # -I keeps a file of yours, such as random.py, from taking the place of one of Python's.
    return subprocess.call([installed_python(), "-I", "-m", *command])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
