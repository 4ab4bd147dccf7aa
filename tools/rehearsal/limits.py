"""Gradescope's default share of a machine, as control groups that last for one run."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

MEMORY_MB, CPUS, SECONDS = 768, 0.5, 600
PERIOD = 100_000  # microseconds
CGROUPS = Path("/sys/fs/cgroup")
CONTROLLERS = ("memory", "cpu", "cpuacct")


@dataclass
class Share:
    folders: dict[str, Path]  # by controller: all the same one in cgroup v2

    def join(self) -> None:
        for folder in self.folders.values():
            (folder / "cgroup.procs").write_text(str(os.getpid()))

    def limit(self) -> None:
        memory, cpu = self.folders["memory"], self.folders["cpu"]
        most, quota = str(MEMORY_MB * 2**20), int(CPUS * PERIOD)
        if _is_v2():
            (memory / "memory.max").write_text(most)
            (cpu / "cpu.max").write_text(f"{quota} {PERIOD}")
            swap, value = memory / "memory.swap.max", "0"
        else:
            (memory / "memory.limit_in_bytes").write_text(most)
            (cpu / "cpu.cfs_period_us").write_text(str(PERIOD))
            (cpu / "cpu.cfs_quota_us").write_text(str(quota))
            swap, value = memory / "memory.memsw.limit_in_bytes", most
        if swap.exists():
            swap.write_text(value)

    def cpu_seconds(self) -> float:
        if _is_v2():
            return int((self.folders["cpu"] / "cpu.stat").read_text().split()[1]) / 1e6
        return int((self.folders["cpuacct"] / "cpuacct.usage").read_text()) / 1e9

    def peak_mb(self) -> float:
        peak = self.folders["memory"] / ("memory.peak" if _is_v2() else "memory.max_usage_in_bytes")
        return int(peak.read_text()) / 2**20 if peak.exists() else float("nan")  # before Linux 5.19


@contextmanager
def share_of_machine() -> Iterator[Share | None]:
    """None where the machine cannot enforce it."""
    with ExitStack() as made:
        try:
            name = f"svmlab-rehearsal-{os.getpid()}"
            share = Share({c: _parent(c).resolve(strict=True) / name for c in CONTROLLERS})
            for folder in set(share.folders.values()):
                folder.mkdir()
                made.callback(_remove, folder)
            share.limit()
        except (OSError, LookupError):
            yield None
        else:
            yield share


def _is_v2() -> bool:
    return (CGROUPS / "cgroup.controllers").exists()


def _parent(controller: str) -> Path:
    """This process's own group or, in v2, the nearest above it that can share out both limits."""
    lines = (line.split(":", 2) for line in Path("/proc/self/cgroup").read_text().splitlines())
    own = {name: path.lstrip("/") for _, names, path in lines for name in names.split(",")}
    if not _is_v2():
        return CGROUPS / controller / own[controller]
    for group in (Path(own[""]), *Path(own[""]).parents):
        if {"memory", "cpu"} <= set(
            (CGROUPS / group / "cgroup.subtree_control").read_text().split()
        ):
            return CGROUPS / group
    raise LookupError(controller)


def _remove(folder: Path) -> None:
    for _ in range(50):  # killed processes take a moment to leave
        with suppress(OSError):
            return folder.rmdir()
        time.sleep(0.1)
    return folder.rmdir()
