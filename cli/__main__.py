"""Makes `python -m boardmark.cli` the same as `boardmark`."""

from .main import main

if __name__ == "__main__":
    main(prog_name="boardmark")
