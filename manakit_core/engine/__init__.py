"""The compiled engine. Importing its modules imports numba, so only code that plays games does."""
