"""The door to programs that open a window of their own."""
