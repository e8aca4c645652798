"""The leaderboard: the score server, and the game's client of it.

The game imports only `client` and `eligibility`, which need none of the extra `server`.
"""
