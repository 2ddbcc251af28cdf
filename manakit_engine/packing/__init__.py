"""From a deck's rules to the tables of numbers that compiled code reads."""
