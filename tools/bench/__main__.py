"""`make bench`: print the tables of docs/speed.md. No time counts unless the marks are right."""

import argparse
import compileall
import platform
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from tools.bench import grading, in_kernel, marking, stock_otter
from tools.bench.classes import make_class
from tools.bench.meter import CORES, SVMLAB, Cost, measure

from svmlab.build.prepare import prepare
from svmlab.model.course import PACKAGE, Course, create_course

ASSIGNMENT = "practice"


def show(what: str, cost: Cost) -> Cost:
    memory = f"{cost.peak_mb:.0f}" if cost.peak_mb else ""
    print(f"| {what} | {cost.cpu:.2f} | {cost.wall:.2f} | {memory} |", flush=True)
    return cost


def show_target(what: str, value: float, target: float, unit: str = "", most: bool = True) -> None:
    """Print a row, with the figure in bold if it misses the target."""
    figure = f"{value:.{0 if value >= 100 else 2}f}{unit}"
    met = value <= target if most else value >= target
    bound = f"at {'most' if most else 'least'} {target:g}{unit}"
    print(f"| {what} | {figure if met else f'**{figure}**'} | {bound} |", flush=True)


def show_kernel(solutions: Sequence[Path]) -> None:
    every = [in_kernel.stages(path) for path in solutions]
    wall = {stage: mean(each[stage] for each in every) for stage in every[0]}
    show_target("Set-up in a kernel, beyond the scientific libraries", wall["Set-up"], 0.2, " s")
    run_all = wall["libraries"] + wall["Set-up"] + wall["cells"]
    show_target("`finish()` against Run All", wall["finish"] / run_all, 1)


def main(small: int, large: int, work: Path) -> None:
    print(f"Python {platform.python_version()}, {platform.machine()}, {len(CORES)} cores\n")
    compileall.compile_dir(PACKAGE.parent, quiet=1)
    course = Course(work / "course")
    create_course(course.root)
    measure([SVMLAB, "build", ASSIGNMENT], course.root, len(CORES))
    assignment, staff = prepare(course, ASSIGNMENT), course.staff() / ASSIGNMENT
    solved, everyone = (make_class(course, assignment, size) for size in (small, large))
    with_slips = make_class(course, assignment, small, slips=True)

    print("| For each submission | CPU s | Clock s | Peak MB |\n|---|--:|--:|--:|")
    floors = [grading.floor(course, assignment, solved)]
    first, slips, batch = (
        show(f"`svmlab grade`, {what}", grading.grade(course, assignment, students, work / out))
        for what, students, out in (
            (f"{small:,} students, the first time in a course", solved, "first"),
            (f"{small:,} students with a slip in each notebook", with_slips, "slips"),
            (f"{small:,} students", solved, "small"),
        )
    )
    floors.append(grading.floor(course, assignment, solved))  # the machine's speed drifts
    floor = show("The floor: the students' own cells", Cost(*map(mean, zip(*floors, strict=True))))
    regrades = []
    for notebook in assignment.notebooks:
        grading.edit_a_test(course, notebook)
        cost = grading.grade(course, assignment, solved, work / "small")
        regrades.append(show(f"A regrade of {small:,} after a change to `{notebook.name}`", cost))
    grading.edit_a_test(course, notebook)
    for path in work.glob("small/*/.*.replies"):  # as if the test gave their code a new input
        path.unlink()
    cost = grading.grade(course, assignment, solved, work / "small")
    run_again = show(f"The same, if `{notebook.name}` has to run again", cost)
    big = grading.grade(course, assignment, everyone, work / "large")
    show(f"`svmlab grade`, {large:,} students", big)
    otter = stock_otter.best_case(assignment, staff, work / "otter")
    show("`otter run`, joined as one notebook: its best case", otter)
    cold = show("One cold `run_autograder`", grading.cold_run(assignment, staff, work / "cold"))

    print("\n| | Measured | Target |\n|---|--:|---|")
    show_target("otter's best case against a batch", otter.cpu / batch.cpu, 3, most=False)
    show_target("A batch against the floor", batch.cpu / floor.cpu, 1.1)
    show_target("The same, the first time in a course", first.cpu / floor.cpu, 1.3)
    show_target("A batch with slips against a right one", slips.cpu / batch.cpu, 1.5)
    show_target("otter's best case against a cold run", otter.cpu / cold.cpu, 6, most=False)
    shares = [cost.cpu / first.cpu for cost in regrades]
    show_target("A regrade against the first run, mean of the notebooks", mean(shares), 0.3)
    show_target("The same for the slowest notebook", max(shares), 0.3)
    show_target("The same, if that notebook has to run again", run_again.cpu / first.cpu, 0.3)
    show_kernel(sorted(staff.glob("solutions/*.ipynb")))
    opening, saving = marking.review(assignment, everyone, work / "large")
    show_target(f"`review` with {large:,} students: opening", opening, 1, " s")
    show_target("Saving a mark and showing the next", saving, 0.1, " s")
    exporting = marking.export(assignment, everyone, work / "large")
    show_target(f"`export` for {large:,}, feedback included", exporting, 10, " s")
    growth = big.peak_mb / batch.peak_mb
    show_target(f"Peak memory, {large:,} students against {small:,}", growth, 1.1)
    show_target("Peak memory of a cold run", cold.peak_mb, 300, " MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=100, help="students in the small class")
    parser.add_argument("--large", type=int, default=1000, help="students in the large class")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        main(options.small, options.large, Path(folder))
