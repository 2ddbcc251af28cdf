"""Having agents play: one game, or many, with a report."""
