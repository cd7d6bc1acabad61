"""Measures and removes scratch folders. Run by path, it removes one as soon as its owner is gone."""

import os
import sys
import time

ENTRY_SIZE = 4096  # so that a great many empty files count too


def folder_size(path: str) -> int:
    size, folders = 0, [path]
    while folders:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    size += max(entry.stat(follow_symlinks=False).st_size, ENTRY_SIZE)
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        except OSError:
            continue
    return size


def remove_folder(path: str) -> bool:
    """Remove it whatever its depth and permissions, following no link. Says whether it is gone."""
    pending, moved = [path], 0
    try:
        while pending:
            folder = pending[-1]
            os.chmod(folder, 0o700)
            inner = []
            for entry in list(os.scandir(folder)):
                if not entry.is_dir(follow_symlinks=False):
                    if sys.platform == "win32":
                        os.chmod(entry.path, 0o600)
                    os.unlink(entry.path)
                elif len(entry.path) > len(path) + 1000:  # before paths grow too long to name
                    moved += 1
                    inner.append(os.path.join(path, f".deep-{os.getpid()}-{moved}"))
                    os.chmod(entry.path, 0o700)
                    os.rename(entry.path, inner[-1])
                else:
                    inner.append(entry.path)
            pending += inner
            if not inner:
                os.rmdir(pending.pop())
    except OSError:
        pass
    return not os.path.lexists(path)


if __name__ == "__main__":
    os.read(0, 1)
    for _ in range(600):  # on Windows a folder stays until the processes in it have met their limits
        if remove_folder(sys.argv[1]):
            break
        time.sleep(0.1)
