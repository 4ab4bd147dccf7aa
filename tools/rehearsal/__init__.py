"""The parts of tools/rehearse_gradescope.py."""
