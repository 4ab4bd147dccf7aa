"""Work out how late a submission is."""

import math
from contextlib import suppress
from datetime import datetime, timedelta

from dateutil.parser import parse

from svmlab.model.result import Result


def days_after_due(result: Result, due: datetime | None) -> float | None:
    """Days from the due date to the hand-in, or None if it is late and nothing says how late."""
    if due:
        with suppress(ValueError, OverflowError):  # there is no time, or it is not a possible one
            time = parse(result.submitted_at)
            # With no zone, a time is in the due date's, and a due date is in this machine's.
            time = time if time.tzinfo else time.replace(tzinfo=due.tzinfo)
            return (time.astimezone() - due.astimezone()) / timedelta(days=1)
    return None if result.late else 0


def days_charged(days_late: float, extension: float) -> int:
    """Every day that was begun counts."""
    return max(0, math.ceil(round(days_late - extension, 9)))
