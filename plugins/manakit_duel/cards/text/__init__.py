"""Reading a card's Oracle text into a script, by the patterns that TOML files give."""
