"""The state of a game, its steps, and paying for things. Every game is played through these."""
