"""The local page on which a game, or a student's own program, is played."""
