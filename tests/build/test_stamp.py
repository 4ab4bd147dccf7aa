"""A hand-out's stamp tells editions apart, and is the same on every machine."""

import pytest

from svmlab.build.masters import Master
from svmlab.build.stamp import data_stamp
from svmlab.model.assignment import Notebook
from svmlab.model.settings import Settings


@pytest.fixture
def stamp(tmp_path_factory):
    def of(values, edition=""):
        folder = tmp_path_factory.mktemp("notebook")
        (folder / "lesson.py").write_text(
            "import numpy as np\n"
            f"def make_data(seed): return dict(X=np.array({values}), inner=dict(y={values}))\n"
        )
        settings = Settings(edition=edition)
        return data_stamp(Master(folder.with_suffix(".ipynb"), "a", "b", 0, {}, [0], settings))

    return of


def recognises(stamp, old, edition=""):
    return Notebook("a", "b", "", [], [], [0], stamp, edition=edition).is_same_edition(old)


def test_the_last_bits_of_a_float_do_not_change_the_stamp(stamp):
    assert stamp("[1 / 3, 1e-17]") == stamp("[np.nextafter(1 / 3, 1), -1e-17]")
    assert stamp("[1 / 3]") != stamp("[1 / 3 + 1e-6]")


def test_other_data_or_another_edition_is_noticed(stamp):
    assert recognises(stamp([0.25]), stamp([0.25]))
    assert not recognises(stamp([0.25]), stamp([0.26]))
    assert not recognises(stamp([0.25]), stamp([0.25], "2027"))
    assert not recognises(stamp([0.25], "2027"), stamp([0.25]), "2027")
    assert not recognises(stamp([0.25], "2028"), stamp([0.25], "2027"), "2028")


@pytest.mark.parametrize("old", ["4756747d", "c562b431"])  # one notebook, built on two CPUs
def test_a_first_stamp_of_unrounded_data_is_recognised_until_there_is_an_edition(stamp, old):
    assert recognises(stamp("[1 / 3]"), old)
    assert not recognises(stamp("[1 / 3]", "2027"), old, "2027")
