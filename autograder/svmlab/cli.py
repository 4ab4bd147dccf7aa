"""The command line. It imports nothing heavy, so that `--help` is instant."""

import argparse
import codecs
import locale
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from svmlab.errors import UsageError


def _positive(kind: type) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < (value := kind(text)) <= 86_400:
            raise argparse.ArgumentTypeError(f"{text} is not between 0 and 86400")
        return value  # type: ignore[no-any-return]

    return number


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="svmlab", description="Release and grade Jupyter assignments on SVMs."
    )
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, runs_notebooks: bool = True) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        if runs_notebooks:
            said = "notebooks to run at once (default: one for each core)"
            sub.add_argument("--jobs", type=_positive(int), metavar="N", help=said)
        return sub

    demo = command("demo", "grade a made-up class, and say where the report is")
    demo.add_argument("--out", type=Path, default=Path("demo"), metavar="DIR", help="default: demo")

    init = command("init", "make a course directory of your own", runs_notebooks=False)
    init.add_argument("folder", type=Path, metavar="DIR")

    build = command("build", "make release/ and staff/ from source/")
    build.add_argument("targets", nargs="*", metavar="ASSIGNMENT", help="default: all")

    for name, summary in (
        ("verify", "prove the tests on the bank of right and wrong answers"),
        ("mutate", "prove the tests on mechanical changes to the solutions"),
        ("vet", "choose or check each notebook's pool of variants"),
    ):
        proof = command(name, summary)
        said = "or ASSIGNMENT/NOTEBOOK (default: all)"
        proof.add_argument("targets", nargs="*", metavar="ASSIGNMENT", help=said)
    proof.add_argument("--anew", action="store_true", help="replace the pool: not after release")

    grade = command("grade", "grade submissions, or a platform's download")
    grade.add_argument("assignment", metavar="ASSIGNMENT")
    grade.add_argument("paths", type=Path, nargs="+", metavar="PATH")
    grade.add_argument("--out", type=Path, metavar="DIR", help="default: grades/ASSIGNMENT")
    said = "CPU time for one cell (default: the assignment's cell_seconds)"
    grade.add_argument("--timeout", type=_positive(float), metavar="SECONDS", help=said)
    said = "run the notebooks with all your rights: only for ones that you trust"
    grade.add_argument("--unconfined", action="store_true", help=said)

    export = command("export", "fill scores into a Canvas gradebook CSV", runs_notebooks=False)
    export.add_argument("grades", type=Path, metavar="GRADES", help="grades.csv, or its folder")
    export.add_argument("gradebook", type=Path, metavar="GRADEBOOK", help="as Canvas exports it")
    export.add_argument("--column", metavar="NAME", help="the assignment's column in the gradebook")
    export.add_argument("--out", type=Path, metavar="FILE", help="default: GRADEBOOK-filled.csv")
    return top


def main(argv: Sequence[str] | None = None) -> int:
    options = parser().parse_args(argv)
    if codecs.lookup(locale.getpreferredencoding(False)).name != "utf-8":
        # As on Windows. otter writes its test files in this encoding, and they hold γ and ×.
        again = [sys.executable, "-m", "svmlab", *(argv or sys.argv[1:])]
        return subprocess.call(again, env=os.environ | {"PYTHONUTF8": "1"})
    from svmlab import commands

    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]  # a name may be any bytes
    try:
        return int(getattr(commands, options.command)(options))
    except (UsageError, OSError) as error:
        print(f"svmlab: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("svmlab: interrupted. The same command carries on from here.", file=sys.stderr)
        return 130
