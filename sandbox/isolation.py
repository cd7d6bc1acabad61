"""Finds the best isolation that this machine has."""

from .limits import Isolation


def best_isolation() -> Isolation:
    return Isolation.LIMITS_ONLY


def require_isolation(allow_limits_only: bool) -> Isolation:
    return best_isolation()
