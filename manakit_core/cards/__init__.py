"""Cards, costs, decks and formats, the rule language, and the summary of what a card's rules make."""
