"""What the server refuses. docs/web.md lists these."""

BODY_BYTES = 2_000_000
GAMES = 2_000_000
DECKS = 4
# Jobs that play games: at once, and in line behind those.
RUNNING, WAITING = 2, 10
WAIT_SECONDS = 20
JOB_SECONDS = 300
