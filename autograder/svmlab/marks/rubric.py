"""Rubric items for written questions: rubric.json, which starts from the master's rubric."""

import re
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from svmlab.errors import UsageError
from svmlab.files import digest, write_whole
from svmlab.marks.entries import Entry
from svmlab.model.assignment import Assignment, Question

RUBRIC_FILE = "rubric.json"

_LIST_ITEM = re.compile(r"^(?:[-*+]|\d+[.)]) +(.+(?:\n +\S.*)*)", re.MULTILINE)
_WITH_POINTS = re.compile(r"\**([-+]?\d*\.?\d+)(?: (?:point|mark|pt)s?)?\**:\** +(.+)")
_FIRST_SENTENCE = re.compile(r"((?:\*\*.+?\*\* )?.+?(?:\.(?= [A-Z])|$)) ?(.*)")
_TICK = re.compile(r"(i[0-9a-f]+)=(-?\d+(?:\.\d+)?)")


class Item(msgspec.Struct, frozen=True):
    id: str
    points: float
    text: str  # a student sees it if it is ticked
    hint: str = ""  # for markers only
    changed: str = ""  # when; in a merge, the later change wins
    deleted: bool = False


class Rubric:
    """The items of every written question."""

    def __init__(self, folder: Path, assignment: Assignment) -> None:
        self._path = folder / RUBRIC_FILE
        self._questions = {q.name: q for notebook in assignment.notebooks for q in notebook.written}
        content = self._path.read_bytes() if self._path.exists() else b"{}"
        try:
            self._saved = msgspec.json.decode(content, type=dict[str, list[Item]])
        except msgspec.DecodeError as error:
            raise UsageError(f"{self._path} is damaged: {error}.") from None
        self._all = {name: from_master(q) for name, q in self._questions.items()} | self._saved

    def items(self, question: str) -> list[Item]:
        return [item for item in self._all.get(question, ()) if not item.deleted]

    def save(self, question: str, changed: Iterable[Item] = ()) -> None:
        """Add or replace items. From now on the question's items do not follow the master."""
        items = {item.id: item for item in (*self._all.get(question, ()), *changed)}
        self._all[question] = self._saved[question] = list(items.values())
        write_whole(self._path, msgspec.json.format(msgspec.json.encode(self._saved)))

    def merge(self, other: "Rubric") -> None:
        for question, theirs in other._saved.items():
            ours = {item.id: item.changed for item in self._all.get(question, ())}
            self.save(question, (i for i in theirs if i.id not in ours or i.changed > ours[i.id]))

    def ticked(self, entry: Entry) -> list[Item]:
        ticks = dict(_TICK.findall(entry.rubric))
        return [item for item in self.items(entry.question) if item.id in ticks]

    def with_ticks(self, entry: Entry, ids: Iterable[str]) -> Entry:
        """Record the items with their points, and give their sum if the entry has no points."""
        items = [item for item in self.items(entry.question) if item.id in set(ids)]
        points = entry.points
        if points is None and items:
            points = self._within(entry, sum(item.points for item in items))
        return replace(entry, points=points, rubric=" ".join(f"{i.id}={i.points:g}" for i in items))

    def brought_up_to_date(self, entry: Entry) -> Entry:
        """Move the mark by as much as its ticked items have changed since it was given."""
        if not (entry.rubric and entry.question in self._questions) or entry.points is None:
            return entry
        items = self.ticked(entry)
        then = self._within(entry, sum(float(p) for _, p in _TICK.findall(entry.rubric)))
        now = self._within(entry, sum(item.points for item in items))
        points = self._within(entry, entry.points + now - then)
        return self.with_ticks(replace(entry, points=points), [item.id for item in items])

    def _within(self, entry: Entry, points: float) -> float:
        return round(float(min(max(points, 0), self._questions[entry.question].points)), 5)


def from_master(question: Question) -> list[Item]:
    """Read lines like "- 1: says that ...". A plain list after "Rubric" shares the points."""
    lines = _list_items(question.rubric)
    found = [(float(m[1]), m[2]) for line in lines if (m := _WITH_POINTS.fullmatch(line))]
    if not found and (heading := re.search(r"(?im)^\W*rubric\b", question.rubric)):
        lines = _list_items(question.rubric[heading.end() :])
        found = [(round(question.points / len(lines), 6), line) for line in lines]
    items = []
    for points, line in found:
        text, hint = _FIRST_SENTENCE.findall(line)[0]
        items.append(Item(item_id(line), points, text[0].upper() + text[1:], hint))
    return items


def _list_items(text: str) -> list[str]:
    return [" ".join(line.split()) for line in _LIST_ITEM.findall(text)]


def item_id(seed: str) -> str:
    return f"i{digest([seed])[:6]}"
