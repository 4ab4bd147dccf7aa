"""The benchmark behind docs/speed.md. Linux only."""
