"""`svmlab verify`: right answers earn everything, and wrong ones lose just what they should."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from tqdm import tqdm

from svmlab.grading.workers import Workers
from svmlab.model.assignment import Assignment, Notebook
from svmlab.model.bank import Bank, read_bank
from svmlab.model.catalogue import CATALOGUE_FILE, Catalogue, read_catalogue
from svmlab.model.course import Course
from svmlab.model.solution import load_solution
from svmlab.proof.bank_runs import BankRun, Kind, bank_runs, faults_in, made_up_runs
from svmlab.proof.forms import Typed, try_forms, try_guesses

ENOUGH = 3  # right answers, and wrong ones, for a coding question
COLUMNS = get_args(Kind)

Tally = Counter[tuple[str, str]]  # runs, by question and kind


def verify(course: Course, assignment: Assignment, workers: Workers) -> tuple[str, bool]:
    """Test the tests. Return a table, and whether all marks are right."""
    banks = {notebook.name: read_bank(course, notebook) for notebook in assignment.notebooks}
    tried, failed, found = Tally(), Tally(), list[str]()
    everything: list[BankRun] = []
    for notebook in assignment.notebooks:
        everything += bank_runs(notebook, banks[notebook.name], assignment.settings)
        everything += made_up_runs(notebook, assignment.settings)
        found += _gaps(notebook, banks[notebook.name], read_catalogue(course.source()))
    outcomes = workers.each(faults_in, everything)
    for run, faults in tqdm(outcomes, assignment.name, len(everything), leave=False, disable=None):
        tried.update((name, run.kind) for name in run.labels)
        blamed = run.labels if len(run.labels) == 1 and faults else faults
        failed.update((name, run.kind) for name in blamed)
        for name, fault in faults.items():
            found.append(f"{run.notebook.name}, {run.describe(name, fault)}")
    found += _faults_on_variants(assignment, workers)
    return "\n".join([*_table(assignment, tried, failed), *_summary(banks, found)]), not found


def _gaps(notebook: Notebook, bank: Bank, catalogue: Catalogue) -> Iterator[str]:
    choices = load_solution(Path(notebook.folder)).choices()
    for name, entries in bank.items():
        needed = 1 if name in choices else ENOUGH
        if min(len(entries.right), len(entries.wrong)) < needed:
            yield f"{notebook.name}, {name}: the bank needs {needed} right answers, {needed} wrong"
        named = {each for wrong in entries.wrong for each in (wrong.mistake, *wrong.also_named)}
        for mistake in named - {"", *catalogue} if catalogue else ():
            yield f"{notebook.name}, {name}: add {mistake!r} to source/{CATALOGUE_FILE}"


def _faults_on_variants(assignment: Assignment, workers: Workers) -> Iterator[str]:
    jobs = [(each, variant) for each in assignment.notebooks for variant in range(len(each.seeds))]
    typed: defaultdict[str, dict[int, Typed]] = defaultdict(dict)
    failing: defaultdict[str, list[str]] = defaultdict(list)
    outcomes = tqdm(workers.each(try_forms, jobs), "variants", len(jobs), False, disable=None)
    for (notebook, variant), (faults, answers) in outcomes:
        typed[notebook.name][variant] = answers
        for (name, form), fault in faults.items():
            failing[f"{notebook.name}, {name}, with the solution {form}"].append(fault)
    for where, messages in failing.items():
        yield f"{where}: on {len(messages)} of the variants it {min(messages)}"
    pools = [
        (notebook, [answers for _, answers in sorted(typed[notebook.name].items())])
        for notebook in assignment.notebooks
    ]
    for (notebook, _), guessed in workers.each(try_guesses, pools):
        yield from (f"{notebook.name}, {name}: {fault}" for name, fault in guessed.items())


def _table(assignment: Assignment, tried: Tally, failed: Tally) -> Iterator[str]:
    width = max(len(question.name) for question in assignment.graded) + 2

    def row(first: str, *cells: str) -> str:
        return f"{first:{width}}" + "".join(f"{cell:>11}" for cell in cells)

    yield row(assignment.name, "points", *COLUMNS)
    for notebook in assignment.notebooks:
        yield notebook.name
        for question in notebook.graded:
            keys = [(question.name, kind) for kind in COLUMNS]
            cells = [f"{tried[k] - failed[k]}/{tried[k]}" if tried[k] else "-" for k in keys]
            yield row(f"  {question.name}", f"{question.points:g}", *cells)


def _summary(banks: dict[str, Bank], faults: list[str]) -> Iterator[str]:
    entries = [each for bank in banks.values() for each in bank.values()]
    right = sum(len(each.right) for each in entries)
    wrong = [answer for each in entries for answer in each.wrong]
    named = {answer.mistake for answer in wrong} - {""}
    verdict = f"{len(faults)} faults" if faults else "all as they should be"
    yield from (f"FAULT {fault}" for fault in sorted(faults))
    yield f"{right} right and {len(wrong)} wrong answers, {len(named)} named mistakes: {verdict}."
