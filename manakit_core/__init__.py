"""What plugins and TOML are made of, and how they are found. Import from `manakit`: nothing here is public."""
