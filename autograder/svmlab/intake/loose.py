"""Whose are the files that lie loose in a folder, with no platform to say?"""

import re
from collections import defaultdict

from svmlab.assignment import Assignment
from svmlab.intake.formats import could_be_meant
from svmlab.intake.limits import Unusable
from svmlab.intake.matching import Matcher
from svmlab.intake.reading import read_notebook
from svmlab.intake.tree import Entry, looks_like_work

_SUFFIXES = re.compile(r"(?:\.ipynb|\.tar)?\.[A-Za-z0-9]{1,5}$")
# What browsers, Jupyter, otter and students add to a name without saying whose it is.
_NOT_A_NAME = (
    r"\(\d+\)|\d{4}_\d\d_\d\dT[\d_]+|copy of|v\d{1,2}|"
    r"(?:copy|final|old|backup|untitled|hw|homework|assignment|lab|part|notebooks?) ?\d{0,2}"
)


def stem(name: str) -> str:
    return _SUFFIXES.sub("", name) or name


class Owners:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._matcher = Matcher(assignment)

    def label(self, name: str, held: frozenset[str] = frozenset()) -> str:
        """What is left of a name to tell whose it is: "ana_01_threshold (1)" leaves "ana"."""
        words = [self._assignment.name, *(notebook.name for notebook in self._assignment.notebooks)]
        for word in sorted({word for notebook in held for word in notebook.split("_")}):
            words += [word, word.lstrip("0") or word]
        known = "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True))
        pattern = rf"(?<![^\W_])(?:{known}|{_NOT_A_NAME})(?![^\W_])|\(\d+\)"
        return re.sub(pattern, "", name, flags=re.IGNORECASE).strip(" _-.")

    def share_out(self, folder: str, files: list[Entry]) -> list[tuple[str, list[Entry]]]:
        """Each person's name and files. A single person is named `folder`."""
        held = {file: self._held(file) for file in files}
        work = [file for file in files if held[file] or looks_like_work(file.name)]
        labels = {file: self.label(stem(file.name), held[file]) for file in files}
        if work and _one_persons(work, held, labels):
            return [(folder, files)]
        groups = defaultdict(list)
        for file in work:
            groups[labels[file]].append(file)
        people: dict[tuple[str, int], tuple[str, list[Entry]]] = {}
        for label, group in groups.items():
            if len(group) > 1 and _one_persons(group, held, labels):
                people[label, 0] = (label or folder, group)
            else:
                people |= {(label, n): (stem(file.name), [file]) for n, file in enumerate(group)}
        for file in files:
            is_link = not file.path
            if held[file] or looks_like_work(file.name):
                continue
            if (labels[file], 0) in people or could_be_meant(file.name) or is_link:
                people.setdefault((labels[file], 0), (stem(file.name), []))[1].append(file)
        return list(people.values())

    def _held(self, file: Entry) -> frozenset[str]:
        """The released notebooks that a file holds. An archive is not looked into."""
        try:
            cells = read_notebook(file.name, file.path).cells if file.path else []
            matches = self._matcher.matches(cells)
        except (Unusable, OSError):  # grading reports it, in that person's row alone
            return frozenset()
        return frozenset(match.notebook for match in [m for m in matches if m.sure] or matches)


def _one_persons(
    work: list[Entry], held: dict[Entry, frozenset[str]], labels: dict[Entry, str]
) -> bool:
    known = [held[file] for file in work if held[file]]
    repeats = sum(map(len, known)) > len(frozenset().union(*known))
    alike = len({labels[file] for file in work}) == 1
    if repeats:  # a set of notebooks with a spare copy, or else several people's copies
        return alike and len(set(known)) > 1
    strangers = any(labels[file] for file in work if not held[file])
    archives = any(labels[file] for file in work if not held[file] and _is_packed(file))
    return alike or not strangers or (len(known) > 1 and not archives)


def _is_packed(file: Entry) -> bool:
    return not file.name.lower().endswith(".ipynb")
