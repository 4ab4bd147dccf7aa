"""From whatever was handed in to students and their notebooks."""
