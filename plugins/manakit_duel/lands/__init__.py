"""A player's lands, played by the goldfish's engine. No land rule is written here."""
