"""The student's own modules and data files that a notebook may import or open."""

import re
from pathlib import Path

from svmlab.intake import limits
from svmlab.intake.tree import CHECKPOINTS
from svmlab.submission import Upload

# Only names that any file system takes, at most two folders down.
_COMPANION = re.compile(
    r"(?:\w[\w -]{0,59}/){0,2}\w[\w .()-]{0,59}\.(?:py|csv|tsv|txt|json|dat|data|npy|npz|xlsx)",
    re.IGNORECASE,
)


def companions_of(notebook_file: str, others: list[Upload]) -> dict[str, str]:
    """Modules first, then the nearest data files, for as long as they fit the limits."""
    folder = notebook_file[: notebook_file.rfind("/") + 1].removesuffix(f"{CHECKPOINTS}/")
    beside = {
        name: upload.path
        for upload in sorted(others, key=lambda upload: upload.attempt)  # the latest stays
        if upload.name.startswith(folder)
        and _COMPANION.fullmatch(name := upload.name.removeprefix(folder))
    }
    chosen: dict[str, str] = {}
    room = limits.COMPANION_BYTES
    for name in sorted(beside, key=lambda name: (not name.endswith(".py"), name.count("/"), name)):
        size = Path(beside[name]).stat().st_size
        if size <= room and len(chosen) < limits.COMPANIONS:
            chosen[name] = beside[name]
            room -= size
    return chosen
