"""The door to programs that are clicked: those built on the lab kit."""
