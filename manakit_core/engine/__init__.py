"""The compiled engine. It takes a while to import, so only code that plays games does."""
