"""What every other part needs: errors, limits, files and paths."""

import time

# A file that has changed since may differ from the code that this process runs.
IMPORTED_AT = time.time()
