"""The rules of play. Each is a `Task` that waits on the agenda of a `DuelState`, and changes that state."""
