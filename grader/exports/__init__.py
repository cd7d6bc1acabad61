"""Hands an assignment or a result to others: instructors, students, Gradescope and CI services."""
