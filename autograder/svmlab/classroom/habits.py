"""Stop the nbgrader commands that svmlab replaces, and say what to type instead."""

from typing import Any

from nbconvert.exporters import Exporter
from nbgrader.converters import Autograde, GenerateSolution, NbGraderException


class Refusal(Exporter):
    """A converter makes its exporter before it touches a file.

    Its `pre_convert_hook` would not do: that runs after --force has emptied the destination,
    and what it raises is ignored.
    """

    def __init__(self, parent: Any, **_: object) -> None:
        name = parent.coursedir.assignment_id
        if isinstance(parent, Autograde):
            instead = f"`svmlab grade {name} submitted`, which fills in the gradebook"
        elif isinstance(parent, GenerateSolution):
            instead = f"`svmlab build {name}`, which writes staff/{name}/solutions"
        else:
            instead = f"`svmlab build {name}`, then `nbgrader release_assignment {name}`"
        message = (
            "Nothing was changed: svmlab does this step in this course.\n"
            f"In a terminal, in the course directory, run {instead}."
        )
        parent.log.error(message)
        raise NbGraderException(message)
