"""Reads whole abilities of Oracle text into rules. Any word that is not understood raises `ValueError`."""
