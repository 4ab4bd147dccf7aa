"""Apply the policy to a new process: limits, user id, Landlock and seccomp. Linux only."""

import ctypes
import os
import resource
import signal
from collections.abc import Iterator
from pathlib import Path

import psutil
from landlockpy import AccessFS, Ruleset

from svmlab.sandbox import syscalls
from svmlab.sandbox.policy import Policy, library_folders, python_folders

MAX_FILE_BYTES = 64 * 2**20
MAX_OPEN_FILES = 128
# What libraries read to count cores and tell the time.
SYSTEM_FACTS = ("/sys/fs/cgroup", "/sys/devices/system/cpu", "/proc/cpuinfo", "/usr/share/zoneinfo")
READ = AccessFS.READ_FILE | AccessFS.READ_DIR
WRITE = AccessFS.WRITE_FILE | AccessFS.TRUNCATE | AccessFS.MAKE_REG | AccessFS.MAKE_DIR
WRITE |= AccessFS.REMOVE_FILE | AccessFS.REMOVE_DIR | AccessFS.REFER
PR_SET_PDEATHSIG, M_ARENA_MAX = 1, -8
CAPABILITY_VERSION, CAP_DAC_READ_SEARCH = 0x20080522, 2
libc = ctypes.CDLL(None)


class Confinement:
    """The compiled rules, prepared once and applied by each fork."""

    def __init__(self, policy: Policy, scratch: Path) -> None:
        self.policy, self.scratch = policy, scratch
        self.user = 40_000 + os.getpid() % 20_000  # owns nothing, and fits a container's id range
        self.filter = syscalls.compile_filter() if policy.kind != "none" else None
        self.ruleset = self._ruleset() if policy.kind.startswith("landlock") else None
        libc.mallopt(M_ARENA_MAX, 1)  # or each thread reserves 64 MB of the address space

    def enter(self, memory_mb: int) -> None:
        parent = os.getppid()
        for limit, most in (
            (resource.RLIMIT_AS, psutil.Process().memory_info().vms + memory_mb * 2**20),
            (resource.RLIMIT_FSIZE, MAX_FILE_BYTES),
            (resource.RLIMIT_NOFILE, MAX_OPEN_FILES),
            (resource.RLIMIT_CORE, 0),
        ):
            hard = resource.getrlimit(limit)[1]
            most = most if hard == resource.RLIM_INFINITY else min(most, hard)
            resource.setrlimit(limit, (most, most))
        if self.policy.changes_user:
            os.chown(self.scratch, self.user, self.user)
            if self.policy.kind == "chroot":
                os.chroot(self.policy.root)
            os.setgroups([])
            os.setgid(self.user)
            os.setuid(self.user)
        elif self.policy.kind == "landlock" and os.geteuid() == 0:
            _drop_capabilities()
        libc.prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)  # after setuid, which clears it
        if os.getppid() != parent:
            os._exit(1)
        if self.ruleset:
            for ruleset in (self._scratch_ruleset(), self.ruleset):
                ruleset.restrict()
                ruleset.close()
        if self.filter:
            syscalls.load_filter(self.filter)

    def _ruleset(self) -> Ruleset:
        ruleset = Ruleset()
        for folder in python_folders():
            ruleset.allow_path(folder, AccessFS.READ_DIR)  # importing lists it
        # Whole, a folder of C libraries could hold another Python's packages.
        folders = {folder.resolve() for folder in library_folders()}
        libraries = (path for folder in folders for path in folder.glob("*.so*"))
        roots = map(str, (*python_folders(), *libraries, *SYSTEM_FACTS))
        for root in set(map(os.path.realpath, roots)):
            for path in _all_but(root, self.policy.secrets):
                ruleset.allow_path(path, READ if path.is_dir() else AccessFS.READ_FILE)
        ruleset.allow_path("/dev/urandom", AccessFS.READ_FILE)
        ruleset.allow_path(os.devnull, AccessFS.READ_FILE | AccessFS.WRITE_FILE)
        ruleset.allow_path(self.scratch.parent, READ | WRITE)
        return ruleset

    def _scratch_ruleset(self) -> Ruleset:
        """Narrow the right to write to the scratch folder, which is newer than the other rules."""
        ruleset = Ruleset(handled_fs=WRITE)
        ruleset.allow_path(os.devnull, AccessFS.WRITE_FILE)
        ruleset.allow_path(self.scratch, WRITE)
        return ruleset


def _drop_capabilities() -> None:
    """Keep only root's right to read, since Python may lie in another user's home."""
    held = int(Path("/proc/self/status").read_text().partition("CapPrm:")[2].split()[0], 16)
    kept = held & 1 << CAP_DAC_READ_SEARCH
    header, sets = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION), (ctypes.c_uint32 * 6)(kept, kept)
    if libc.capset(header, sets):
        raise PermissionError("could not give up root's capabilities")


def _all_but(name: str, secrets: list[str]) -> Iterator[Path]:
    """Yield paths that cover `name` less the secrets. Landlock can allow, but not deny."""
    if name in secrets or not (path := Path(name)).exists():
        return
    if inside := [secret for secret in secrets if secret.startswith(f"{name}/")]:
        for child in path.iterdir():
            if not child.is_symlink():
                yield from _all_but(str(child), inside)
    else:
        yield path
