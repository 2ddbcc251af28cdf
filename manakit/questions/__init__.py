"""The questions that `Toolkit` answers. Each turns a deck and settings into games, and games into a result."""
