"""What a notebook needs: its data, figures and public checks.

A copy of this package travels inside every released notebook, so nothing here is secret.
"""

from svmkit.grader import setup

__all__ = ["setup"]
