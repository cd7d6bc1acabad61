"""Runs code that we do not trust, with limits and isolation."""
