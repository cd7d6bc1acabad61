"""The pages of a graded class. They show what was decided, and decide nothing."""

from .index import index_page
from .student import review_page, student_page

__all__ = ["index_page", "review_page", "student_page"]
