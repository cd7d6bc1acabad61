"""Grades students' programs against the engine."""
