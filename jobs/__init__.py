"""Long work: runs jobs on an executor, stores each result, and resumes."""

from .keys import key_of
from .running import open_executor, run_jobs
from .store import Store, write_atomically, writing_atomically

__all__ = ["Store", "key_of", "open_executor", "run_jobs", "write_atomically", "writing_atomically"]
