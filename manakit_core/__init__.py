"""The machinery behind manakit. Import from `manakit`: nothing here is public."""
