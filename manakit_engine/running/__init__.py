"""Playing many games: dealing, sampling, enumeration and worker threads."""
