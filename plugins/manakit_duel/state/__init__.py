"""What a game consists of at one moment. The rules that change it are in `rules`."""
