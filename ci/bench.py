"""Times sassdiff beside its peers and prints Markdown tables: one for each function that `main` names."""

import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

CASES = Path(__file__).resolve().parent.parent / "testcases"
TOOLS = Path(os.environ["SASSDIFF_TOOLS"])
CURAND = [TOOLS / "lib12.8/lib/libcurand.so.10", TOOLS / "lib13.0/lib/libcurand.so.10"]
CUBLAS = [TOOLS / "lib12.8/lib/libcublas.so.12", TOOLS / "lib13.0/lib/libcublas.so.13"]
CUSPARSE = [TOOLS / "lib12.9/lib/libcusparse.so.12", TOOLS / "lib13.0-sparse/lib/libcusparse.so.12"]
GIT_DIFF = "git diff --no-index"

# Reading and decoding are timed, and not Python's start.
REPROSPECT = """
import sys, time
from reprospect.tools.binaries.sass import Decoder
start = time.perf_counter()
bodies = [part.split("..........")[0].split("\\n", 2)[2] for part in open(sys.argv[1]).read().split("Function : ")[1:]]
assert sum(len(Decoder(code=body, skip_until_headerflags=False).instructions) for body in bodies) > 250_000
print(time.perf_counter() - start)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        spent = f"{self.seconds:.2f} s" if self.seconds >= 0.1 else f"{self.seconds * 1000:.1f} ms"
        return f"{spent}, {self.megabytes:.0f} MB"


def shell(script: str) -> None:
    subprocess.run(script, shell=True, check=True, stdout=subprocess.DEVNULL)


def measure(command: str) -> Cost:
    """One run for peak memory, which also warms the page cache; then the median of about two seconds of runs."""
    words, times = shlex.split(command), list[float]()
    start = time.perf_counter()
    first = subprocess.run(
        ["time", "--format=%M", *words], check=False, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    slow = time.perf_counter() - start
    assert first.returncode in (0, 1), f"{command}: {first.stderr}"
    while slow < 5 and (len(times) < 3 or sum(times) < 2) and len(times) < 200:
        start = time.perf_counter()
        subprocess.run(words, check=False, stdout=subprocess.DEVNULL)
        times.append(time.perf_counter() - start)
    return Cost(statistics.median(times or [slow]), int(first.stderr.split()[-1]) / 1024)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    row(*["---"] * len(headings))


def versus(work: str, ours: Cost, peer: str, theirs: Cost) -> None:
    row(work, ours, peer, theirs, f"{theirs.seconds / ours.seconds:.1f}x")


def dumps(libraries: list[Path], arch: str) -> tuple[str, str]:
    paths = [TOOLS / "made" / f"{library.name[3:].split('.')[0]}.{library.parts[-3][3:7]}.{arch}.sass" for library in libraries]
    for library, path in zip(libraries, paths, strict=True):
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            cuobjdump = TOOLS / ("12.8" if "lib12.8" in library.parts else "13.0") / "bin"
            shell(f"PATH={cuobjdump}:$PATH cuobjdump -sass -res-usage -arch {arch} {library} >{path}.new && mv {path}.new {path}")
    return str(paths[0]), str(paths[1])


def against_git(work: str, old: str | Path, new: str | Path, options: str = "") -> None:
    versus(work, measure(f"sassdiff {old} {new} {options}"), "`git diff`", measure(f"{GIT_DIFF} {old} {new}"))


def targets() -> None:
    table("Work", "sassdiff", "Peer", "Peer's cost", "Speed-up")
    for arch in ("sm_80", "sm_90", "sm_120"):
        against_git(f"cuRAND {arch}", *dumps(CURAND, arch))
    old, new = dumps(CURAND, "sm_90")
    compared = measure(f"sassdiff {old} {new}")
    versus("cuRAND sm_90", compared, "`diff`", measure(f"diff {old} {new}"))
    against_git("one small pair", CASES / "12.8/saxpy.sm_120.sass", CASES / "13.0/saxpy.sm_120.sass")
    decoding = statistics.median(float(subprocess.check_output([sys.executable, "-c", REPROSPECT, new])) for _ in range(3))
    linted = measure(f"sassdiff lint {new}")
    row(
        "reading, decoding and linting one dump",
        linted,
        "reprospect's decoder",
        f"{decoding:.2f} s",
        f"{decoding / linted.seconds:.1f}x",
    )
    shell(f"sassdiff record {old}")
    versus("`check` of a dump", measure(f"sassdiff check {new}"), "comparing the two dumps", compared)


def commands() -> None:
    table("Work", "sassdiff", "Peer", "Peer's cost", "Speed-up")
    old, new = dumps(CURAND, "sm_90")
    git = measure(f"{GIT_DIFF} {old} {new}")
    for options in ("--all", *(f"--format {name}" for name in ("json", "markdown", "html", "junit", "sarif"))):
        versus(f"cuRAND sm_90 `{options}`", measure(f"sassdiff {old} {new} {options}"), "`git diff`", git)
    for name in ("text", "json", "csv"):
        versus(f"`decode --format {name}` of one side", measure(f"sassdiff decode {new} --format {name}"), "`git diff`", git)
    commit = "git add . && git -c user.name=bench -c user.email=bench@example.org commit --quiet --message"
    shell(f"git init --quiet && sassdiff record {old} && {commit} old && sassdiff record {new} && {commit} new")
    versus("`record` of one side", measure(f"sassdiff record {new}"), "`git diff`", git)
    versus(
        "`REV:PATH`",
        measure("sassdiff HEAD~1:baselines HEAD:baselines"),
        "`git diff HEAD~1 HEAD`",
        measure("git diff HEAD~1 HEAD"),
    )
    saxpy = (CASES / "12.8/saxpy.sm_90.sass").read_text()
    for step in range(200):
        Path("saxpy.sass").write_text(saxpy.replace("0x4, R2", f"{step + 8:#x}, R2"))
        shell(f"sassdiff record saxpy.sass --kernel saxpy && {commit} step")
    versus("`log` over 200 commits", measure("sassdiff log saxpy"), "`git log -p`", measure("git log -p -- '*/saxpy-*'"))
    for isa, name in (
        ("PTX", "ptx/opencl.clang{}.ptx"),
        ("AMD GCN", "amdgcn/tahiti.clang{}.s"),
        ("R600", "r600/cypress.clang{}.s"),
        ("NVVM IR", "nvvm/opencl.clang{}.ll"),
    ):
        small = [CASES / name.format(version) for version in (16, 19)]
        against_git(f"{isa}, 3 kernels", small[0], small[1])
        for side, path in zip(("old", "new"), small, strict=True):
            text = path.read_text()
            Path(side).write_text("".join(re.sub(r"\b(saxpy|reduce|mix)", rf"k{copy}\1", text) for copy in range(1000)))
        against_git(f"{isa}, 3,000 kernels", "old", "new")
    for side, library in zip(("old", "new"), CURAND, strict=True):
        shell(f"cuobjdump -ptx {library} >{side}")
    against_git("PTX of cuRAND", "old", "new")


def binaries() -> None:
    table("Work", "sassdiff", "Peer", "Peer's cost", "Speed-up")
    dumping = [measure(f"cuobjdump -sass -arch sm_90 {library}") for library in CURAND]
    both = Cost(sum(cost.seconds for cost in dumping), max(cost.megabytes for cost in dumping))
    versus("cuRAND binaries, sm_90", measure(f"sassdiff {CURAND[0]} {CURAND[1]} --arch sm_90"), "dumping both", both)
    shell(f"sassdiff record {CURAND[1]} --arch sm_90")
    versus("unchanged `check`", measure(f"sassdiff check {CURAND[1]} --arch sm_90"), "dumping one", dumping[1])
    row("cuBLAS binaries, every architecture", measure(f"sassdiff {CUBLAS[0]} {CUBLAS[1]}"), "", "", "")


def held_out() -> None:
    table("Work", "sassdiff", "Peer", "Peer's cost", "Speed-up")
    old, new = dumps(CUSPARSE, "sm_90")
    against_git(f"cuSPARSE sm_90, {(os.path.getsize(old) + os.path.getsize(new)) / 1e9:.1f} GB", old, new)
    row("cuSPARSE binaries, sm_90", measure(f"sassdiff {CUSPARSE[0]} {CUSPARSE[1]} --arch sm_90"), "", "", "")


def function(name: str, lines: list[str]) -> str:
    code = "".join(f"[B------:R-:W-:-:S04] /*{16 * at:04x}*/ {line} ;\n" for at, line in enumerate([*lines, "EXIT"]))
    return f"code for sm_90\nFunction : {name}\n{code}"


def arithmetic(count: int, salt: int, every: int) -> list[str]:
    """Every so often a constant depends on the salt, and the registers always do."""
    operations = [
        "IADD3 R{}, R{}, {:#x}, RZ",
        "IMAD R{}, R{}, {:#x}, RZ",
        "LOP3.LUT R{}, R{}, {:#x}, RZ, 0x3c, !PT",
        "STS [R{0}+{2:#x}], R{1}",
    ]
    register = [at * 7 % 40 + 2 + 40 * salt for at in range(count + 3)]
    return [
        operations[at * 5 % 11 % 4].format(register[at + 3], register[at], 8 * (at % 999) + 4 * salt * (at % every == 0) + 8)
        for at in range(count)
    ]


def blocks(count: int, salt: int) -> list[str]:
    lines = arithmetic(4 * count, salt, 500)
    lines[3::4] = [
        f"@P0 BRA {16 * max(4 * block - 4, 0) if block % 5 == 0 else 16 * min(4 * block + 8, 4 * count):#x}"
        for block in range(count)
    ]
    return lines


def scaling() -> None:
    shapes: list[tuple[str, int, Callable[[int, int], str]]] = [
        (
            "kernels",
            20_000,
            lambda count, salt: "".join(function(f"_Z1kILi{at}EEvv", arithmetic(30, salt, 20)) for at in range(count)),
        ),
        (
            "renamed kernels",
            20_000,
            lambda count, salt: "".join(function(f"_ZN2n{salt}1kILi{at}EEEvv", arithmetic(30, salt, 20)) for at in range(count)),
        ),
        ("instructions in one kernel", 500_000, lambda count, salt: function("k", arithmetic(count, salt, 500))),
        ("blocks", 10_000, lambda count, salt: function("k", blocks(count, salt))),
        (
            "instructions in two unrelated kernels",
            100_000,
            lambda count, salt: function("k", arithmetic(count, salt, 1)[:: 1 - 2 * salt]),
        ),
        (
            "repeats of one instruction",
            100_000,
            lambda count, salt: function("k", [f"FADD R{salt + 2}, R{salt + 2}, R4"] * (count + salt)),
        ),
    ]
    table("Input", "A tenth of it", "All of it", "Ratio")
    for name, size, make in shapes:
        costs = []
        for count in (size // 10, size):
            for salt, side in enumerate(("old", "new")):
                Path(side).write_text(make(count, salt))
            costs.append(measure("sassdiff old new"))
        row(f"{size:,} {name}", *costs, f"{costs[1].seconds / costs[0].seconds:.1f}")


def main() -> None:
    tables = {run.__name__: run for run in (targets, commands, binaries, held_out, scaling)}
    for name in sys.argv[1:] or tables:
        with tempfile.TemporaryDirectory() as scratch:
            os.chdir(scratch)
            tables[name]()


if __name__ == "__main__":
    main()
