"""What is kept on the player's disk: settings, saves and scores. Private."""
