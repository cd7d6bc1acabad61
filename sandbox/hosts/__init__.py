"""The small programs that load a submission and serve the doors. They are copied, never imported here."""
