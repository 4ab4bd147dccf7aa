"""From master notebooks to release/ and staff/."""
