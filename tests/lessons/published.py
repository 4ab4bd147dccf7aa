"""The results published in Insper's SVM lesson, and the masters' solutions to compare with them."""

import json
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from svmkit.lesson import Lesson, Materials, read_seeds

SOURCE = Path(__file__).parents[2] / "source"
FIGURES = json.loads(Path(__file__).with_name("lesson_figures.json").read_bytes())


def assert_published(figure, got):
    """`got` rounds to the published value, at the precision that was published."""
    want, decimals = FIGURES[figure]["value"], FIGURES[figure]["decimals"]
    got = np.asarray(got, dtype=float)
    assert got.shape == np.shape(want), figure
    np.testing.assert_allclose(got, want, rtol=0, atol=0.5001 * 10**-decimals, err_msg=figure)


@cache
def lesson_module(notebook):
    """A notebook's lesson.py, with the functions that compute its figures."""
    return Materials(SOURCE / notebook, [0]).module


@cache
def solved(notebook):
    """The names that a master such as "linear/01_geometry" leaves, on the class variant."""
    folder = SOURCE / notebook
    materials = Materials(folder, read_seeds(folder), draws=False)
    names = {"start": lambda email="": Lesson(materials, 0)}
    for cell in json.loads(folder.with_suffix(".ipynb").read_bytes())["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code" and "grader, start = setup(" not in source:
            exec(source, names)
    return SimpleNamespace(**names)
