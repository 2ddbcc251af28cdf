"""The rules of play, as tasks on a game's agenda."""
