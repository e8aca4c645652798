"""Questions with whole-number answers, for games that teach."""
