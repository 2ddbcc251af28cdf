"""Plays games by declared rules. Import from `manakit` or `manakit.kernels`: nothing here is public."""
