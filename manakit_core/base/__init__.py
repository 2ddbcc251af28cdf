"""What every other part needs: errors, limits, files and paths."""
