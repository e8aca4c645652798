"""The leaderboard: the score server, and the game's client of it.

The game starts from `client`, which needs no extra. The server starts from `server`.
"""
