"""Long work: runs jobs on an executor, stores each result, and resumes."""
