"""The bank of right and wrong answers: source/<assignment>/<notebook>/bank.yml."""

from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec.structs import replace

from svmlab.errors import UsageError
from svmlab.model.assignment import Notebook
from svmlab.model.course import Course
from svmlab.model.letters import reletter_code

T = TypeVar("T")

BANK_FILE = "bank.yml"


class Wrong(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    mistake: str  # the name that the diagnosis must have, or empty if it must have none
    loses: Annotated[float, msgspec.Meta(ge=0)]
    code: str
    also_named: list[str] = []  # other diagnoses that are true of it
    then: dict[str, str] = {}  # later questions' answers that follow from it, and so lose nothing


class Entries(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    right: dict[str, str] = {}  # the route -> its code
    wrong: list[Wrong] = []
    equivalent: dict[str, str] = {}  # a mutant's line -> why it is as right as the solution


Bank = dict[str, Entries]


class _RightAnswers(msgspec.Struct):
    right: dict[str, str] = {}


def read_right_answers(folder: Path) -> dict[str, list[str]]:
    """Read the code of the right answers alone, by question. A notebook need not have a bank."""
    path = folder / BANK_FILE
    bank = read_yaml(path, dict[str, _RightAnswers]) if path.exists() else {}
    return {name: list(entries.right.values()) for name, entries in bank.items()}


def read_bank(course: Course, notebook: Notebook) -> Bank:
    path = course.source(notebook.master) / BANK_FILE
    bank = read_yaml(path, Bank)
    names = notebook.master_questions
    if strangers := bank.keys() - names.keys():
        raise UsageError(
            f"{path}: the notebook has no question {', '.join(sorted(strangers))}. "
            f"Rename or delete that entry. The questions are {', '.join(names)}."
        )
    here = {names[name]: _adapted(name, entries, notebook) for name, entries in bank.items()}
    return {question.name: here.get(question.name, Entries()) for question in notebook.graded}


def _adapted(question: str, entries: Entries, notebook: Notebook) -> Entries:
    """Give a question's entries the question names and option letters of this assignment."""
    names = notebook.master_questions

    def lettered(code: str, name: str = question) -> str:
        return reletter_code(code, notebook.letters.get(name, {}))

    def adapted(wrong: Wrong) -> Wrong:
        then = {names.get(name, name): lettered(code, name) for name, code in wrong.then.items()}
        kept = {name: code for name, code in then.items() if name}
        return replace(wrong, code=lettered(wrong.code), then=kept)

    right = {route: lettered(code) for route, code in entries.right.items()}
    return replace(entries, right=right, wrong=list(map(adapted, entries.wrong)))


def read_yaml(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.yaml.decode(path.read_bytes(), type=kind)
    except (FileNotFoundError, msgspec.DecodeError) as error:
        advice = ". Put text that has `: ` on lines of its own, under `|`."
        is_colon = "mapping values" in str(error)
        raise UsageError(f"{path}: {error}{advice * is_colon}") from None
