"""Small pieces of English that several messages share."""


def counted(count: int, noun: str) -> str:
    """Such as "1 card" or "1,200 games"."""
    return f"{count:,} {noun}s" if count > 1 else f"{count} {noun}"
