"""Everything that speaks over a network: online play and the leaderboard. Private."""
