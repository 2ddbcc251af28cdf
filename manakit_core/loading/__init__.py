"""From the text of a decklist to a deck whose cards have rules."""
