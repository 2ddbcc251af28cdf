"""What manakit refuses outright. Each limit is far above real use; docs/limits.md lists them."""

# Room for the longest collection, at about 300 bytes a row.
FILE_BYTES = 64_000_000
DECKLIST_BYTES = 10_000_000
DECKLIST_ROWS = 20_000
COLLECTION_ROWS = 200_000
DECK_CARDS = 2_000
TURN = 30
MANA_VALUE = 40
HAND_SIZE = 20
# For trying every way to bottom its cards.
HAND_SIZE_BY_VALUE = 10
DRAWS_PER_TURN = 5
GAMES = 10**10
# In points.
LEAST_MARGIN = 0.01
WORKERS = 256
