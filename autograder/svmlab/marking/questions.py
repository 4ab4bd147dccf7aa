"""Run a question's tests on its answers."""

import traceback
from dataclasses import dataclass, field

from svmkit.lesson import Lesson, tidy_email, variant_for
from svmkit.values import Function
from svmlab.assignment import Question
from svmlab.marking.key import Key
from svmlab.marking.walk import Sighting, Walk
from svmlab.result import CaseResult
from svmlab.run.session import Session

BAD_DATA = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError)
ODD_MODEL = "The test could not make sense of your model's attributes."


@dataclass
class Examiner:
    key: Key
    session: Session
    strict: bool = False  # for our own answers, on which no test may stumble
    # Tracebacks: of tests that broke, and of tests that stumbled on a student's model.
    errors: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    def choose(self, question: Question, walk: Walk) -> tuple[Sighting, list[CaseResult]]:
        """The one sighting that is marked, and its public results.

        Hidden tests have no say, or a notebook could try every option of a choice in turn.
        """
        tried: dict[int, tuple[Sighting, list[CaseResult]]] = {}
        for last_resort in (False, True):
            for sighting in walk.sightings(question, last_resort):
                if id(sighting) in tried or any(_same(sighting, s) for s, _ in tried.values()):
                    continue
                results = self.run(question, sighting, hidden=False)
                if passes(results):
                    return sighting, results
                tried[id(sighting)] = sighting, results
        for sighting, results in tried.values():
            if any(result.state != "not attempted" for result in results):
                return sighting, results
        nothing = Sighting("", {}, [])
        return next(iter(tried.values()), None) or (nothing, self.run(question, nothing, False))

    def run(
        self, question: Question, sighting: Sighting, hidden: bool, variant: int | None = None
    ) -> list[CaseResult]:
        lesson = Lesson(self.key, self.variant(sighting) if variant is None else variant)
        results = []
        for case in self.key.cases[question.name]:
            if case.hidden != hidden:
                continue
            models_before = self.session.models_read
            names = {name: get() for name, get in sighting.values.items() if name in case.reads}
            try:
                verdict = case.run(names | {"lesson": lesson})
            except Exception as error:
                trace = f"A test of {question.name} failed:\n{traceback.format_exc()}"
                # Every other form is checked as it is read, but a model's attributes can hold
                # anything, and a notebook must not be able to call up a fault of ours.
                odd_model = self.session.models_read > models_before and isinstance(error, BAD_DATA)
                if odd_model and not self.strict:
                    self.doubts.append(trace)
                    results.append(CaseResult(hidden, case.points, "incorrect", ODD_MODEL))
                else:
                    self.errors.append(trace)
                    results.append(CaseResult(hidden, case.points, "not graded"))
            else:
                state, message = verdict.state, verdict.message[:1500]
                results.append(CaseResult(hidden, case.points, state, message, verdict.mistake))
        return results

    def variant(self, sighting: Sighting) -> int:
        return variant_for(tidy_email(sighting.email), self.key.seeds)


def passes(results: list[CaseResult]) -> bool:
    return all(result.state == "correct" for result in results)


def _same(one: Sighting, other: Sighting) -> bool:
    """Functions all look alike as data, and may differ all the same."""
    alike = (one.content, one.email) == (other.content, other.email)
    return alike and not any(isinstance(get(), Function) for get in one.values.values())
