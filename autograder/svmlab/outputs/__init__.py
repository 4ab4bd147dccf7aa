"""From results to the files that people read."""
