"""What the server refuses. docs/web.md lists these."""

BODY_BYTES = 2_000_000
GAMES = 2_000_000
DECKS = 4
# Jobs that run at once, in each queue.
RUNNING = 2
# Jobs that may wait behind those.
WAITING = 10
# How long a job may wait for its turn.
WAIT_SECONDS = 20
# How long a job may run.
JOB_SECONDS = 300
