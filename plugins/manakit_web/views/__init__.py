"""From results to HTML. The page and the reports share these views."""
