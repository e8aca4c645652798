"""The Carnival: rounds on a looping board, with a mini game after each."""
