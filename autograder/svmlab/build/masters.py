"""List an assignment's masters, with the name and number that each has in it."""

import re
from dataclasses import dataclass
from pathlib import Path

from svmlab.errors import UsageError
from svmlab.model.course import PLAIN_NAME, Course
from svmlab.model.pools import pool_name, pool_seeds
from svmlab.model.settings import FILE_NAME, Settings

# In the notebook's JSON, which is quicker to search than to parse.
QUESTION_NAME = re.compile(r"# BEGIN QUESTION(?:(?!cell_type).)*?\bname: *(\w+)", re.I | re.S)


@dataclass(frozen=True)
class Master:
    path: Path
    assignment: str
    name: str
    number: int  # its place in an assignment that is made by reference, or else 0
    # Each question's name in the master, and in this assignment. An omitted one has "".
    questions: dict[str, str]
    seeds: list[int]  # the class variant's first
    settings: Settings

    @property
    def folder(self) -> Path:
        return self.path.with_suffix("")

    def __str__(self) -> str:
        return str(self.path)


def list_masters(course: Course, assignment: str, settings: Settings) -> list[Master]:
    where = course.source(assignment) / FILE_NAME
    paths = [_referred(course, reference, where) for reference in settings.notebooks]
    paths += sorted(course.source(assignment).glob("[!.]*.ipynb"))
    if not paths:
        raise UsageError(f"{where.parent} has no master. Add one, or list some as `notebooks`.")
    if len(set(paths)) < len(paths):
        raise UsageError(f"{where} gives one notebook twice.")
    masters = []
    taken: set[str] = set()
    for number, path in enumerate(paths, start=1):
        if not (PLAIN_NAME.fullmatch(path.stem) and PLAIN_NAME.fullmatch(assignment)):
            raise UsageError(f"{path}: name it and its folder with letters, digits, _ and - only.")
        names = QUESTION_NAME.findall(
            path.read_text(encoding="utf-8", errors="replace").replace("\\n", " ")
        )
        # Masters of different assignments were free to use one name.
        unique = {n: f"{n}_{number}" if n in taken and settings.notebooks else n for n in names}
        taken.update(unique.values())
        kept = {old: "" if new in settings.omit else new for old, new in unique.items()}
        seeds = pool_seeds(path.with_suffix(""), pool_name(assignment, settings.edition))
        seeds = seeds if settings.variants else seeds[:1]
        place = number if settings.notebooks else 0
        name = f"{place:02}_{path.stem.lstrip('0123456789_')}".rstrip("_") if place else path.stem
        masters.append(Master(path, assignment, name, place, kept, seeds, settings))
    if unknown := [name for name in settings.omit if name not in taken]:
        raise UsageError(
            f"{where} omits {', '.join(unknown)}, but no question has that name. "
            f"The questions are {', '.join(sorted(taken))}."
        )
    return masters


def _referred(course: Course, reference: str, where: Path) -> Path:
    known = {f"{p.parent.name}/{p.stem}": p for p in sorted(course.source().glob("*/[!.]*.ipynb"))}
    name = reference.removeprefix("source/").removesuffix(".ipynb")
    if name not in known:
        raise UsageError(f"{where}: there is no notebook {reference!r}. Try {', '.join(known)}.")
    return known[name]
