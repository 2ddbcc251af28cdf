"""Phrases that the commands share."""


def margin(share: float, ci95: tuple[float, float]) -> str:
    """The interval in points, or nothing for an exact figure."""
    points = 100 * max(ci95[1] - share, share - ci95[0])
    return f"±{max(points, 0.01):.{1 if points >= 0.05 else 2}f}" if points else ""
