"""The `boardmark` command."""
