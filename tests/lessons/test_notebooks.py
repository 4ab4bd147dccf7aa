"""Every built notebook, run as a student sees it: with its figures and its checks."""

import re
import warnings

import matplotlib
import otter  # noqa: F401  # its own import warns, and the test makes warnings errors
import pytest

from courses import REPO, Notebook
from lessons.published import FIGURES
from svmlab.build.cells import as_student_would_write

matplotlib.use("agg")
pytestmark = pytest.mark.slow

RELEASED = sorted(REPO.glob("release/*/*.ipynb"))


def unlabelled(figure):
    for ax in figure.axes:
        if ax.axison and ax.get_label() != "<colorbar>":
            yield from (
                axis
                for axis in (ax.xaxis, ax.yaxis)
                if len(axis.get_ticklocs()) and not axis.get_label_text()
            )


@pytest.mark.parametrize("solved", [False, True], ids=["blank", "solved"])
@pytest.mark.parametrize("path", RELEASED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_it_runs_cleanly(path, solved, monkeypatch, capsys):
    import matplotlib.pyplot as plt

    master = Notebook(REPO / "source" / path.parent.name / path.name)
    solutions = (
        c["source"]
        for c in master.cells
        if c["cell_type"] == "code" and re.search("# (BEGIN )?SOLUTION", c["source"])
    )
    bare, names = [], {}
    monkeypatch.setattr(
        plt,
        "show",
        lambda: bare.extend(a for n in plt.get_fignums() for a in unlabelled(plt.figure(n))),
    )
    warnings.simplefilter("error")
    for cell in Notebook(path).cells[:-1]:
        source = cell["source"]
        if source.startswith("grader.check"):
            assert ("Checks passed" if solved else "Not attempted") in repr(eval(source, names))
        elif cell["cell_type"] == "code":
            if (
                solved
                and cell["metadata"].get("editable", True)
                and re.search(r"(?m)(^ *|= )\.\.\.$", source)
            ):
                source = as_student_would_write(next(solutions))
            exec(source, names)
    assert bare == []
    assert ("No figure" if solved else "cannot be drawn") not in capsys.readouterr().out


def test_every_published_figure_is_reproduced_by_some_test():
    tests = "".join(path.read_text() for path in REPO.glob("tests/lessons/test_*.py"))
    assert [figure for figure in FIGURES if f'"{figure}"' not in tests] == []
