"""Cards and decks as a duel plays them, and the reading of them from TOML and Oracle text."""
