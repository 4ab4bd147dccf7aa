"""Load and run a question's test cases, which the build has compiled from otter's test file."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from svmkit.verdicts import Incorrect, NotAttempted, Verdict

PLAIN_FAILURE = "That is not the right answer."


@dataclass(frozen=True)
class Case:
    hidden: bool
    points: float
    reads: tuple[str, ...]  # its parameters, which are names in the notebook
    function: Callable[..., object]

    def run(self, names: Mapping[str, Any]) -> Verdict:
        """Run the test. Any exception but an assertion is the test's fault, and is raised."""
        try:
            returned = self.function(**{name: names.get(name) for name in self.reads})
        except NotAttempted as blank:
            return Verdict("not attempted", str(blank))
        except Incorrect as wrong:
            return Verdict("incorrect", str(wrong), wrong.mistake, wrong.compared)
        except AssertionError as wrong:
            return Verdict("incorrect", str(wrong) or PLAIN_FAILURE)
        if type(returned).__name__ in ("bool", "bool_"):  # numpy's too; otter would pass False
            raise TypeError("A test that returns True or False never fails. Use `check.that`")
        return Verdict("correct")


def load_cases(source: str, name: str) -> list[Case]:
    """Load the functions that `source` marks with `@test_case(hidden=..., points=...)`."""
    cases: list[Case] = []

    def test_case(hidden: bool, points: float) -> Callable[[Callable[..., None]], None]:
        def add(function: Callable[..., None]) -> None:
            reads = getattr(function, "reads", None) or inspect.signature(function).parameters
            cases.append(Case(hidden, points, tuple(reads), function))

        return add

    exec(compile(source, f"<tests of {name}>", "exec"), {"test_case": test_case})
    return cases
