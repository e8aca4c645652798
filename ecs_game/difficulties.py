"""The difficulties of a mode that names none of its own."""

DIFFICULTIES = ("beginner", "easy", "hard", "insane")
"""The default for `Mode.difficulties`, easiest first."""

DEFAULT_DIFFICULTY = "easy"
