"""Go on after a fault in a master, so that one build reports them all."""

from typing import Any

from svmlab.build.cells import as_student_would_write
from svmlab.build.outline import NUMBER, boundary_of

LEFT_OUT = "left out"  # a key of the metadata of a faulty question's code


def without_question(cells: list[Any], number: int) -> list[Any]:
    """Leave out the question around a cell. Its solution stays, since later ones may need it."""
    edges = list(map(boundary_of, cells))
    at = max(at for at, cell in enumerate(cells) if cell.metadata.get(NUMBER, 0) == number)
    begins = [i for i, edge in enumerate(edges) if edge == ("begin", "question")]
    ends = [i + 1 for i, edge in enumerate(edges) if edge == ("end", "question")]
    start = max(i for i in (0, *begins, *ends) if i <= at)
    end = min(i for i in (len(cells), *begins, *ends) if i > at)
    kept, in_tests = [], False
    for cell, edge in zip(cells[start:end], edges[start:end], strict=True):
        if edge:
            in_tests = edge == ("begin", "tests")
        elif cell.cell_type == "code" and not in_tests:
            cell.source, cell.metadata[LEFT_OUT] = as_student_would_write(cell.source), True
            kept.append(cell)
    return [*cells[:start], *kept, *cells[end:]]
