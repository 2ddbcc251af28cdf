"""Part of manakit."""
