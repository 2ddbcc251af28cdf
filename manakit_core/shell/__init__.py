"""The command line around the commands that plugins add."""
