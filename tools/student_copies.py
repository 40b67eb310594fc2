"""Generate notebooks/LANGUAGE/exercises/ from notebooks/LANGUAGE/solutions/, for every language."""

from pathlib import Path

import nbformat

from plsa_teach.course.sheet import student_version
from tools.refresh import NOTEBOOKS, refresh


def solutions() -> list[Path]:
    return sorted(NOTEBOOKS.glob("*/solutions/*.ipynb"))


def copy_of(solution: Path) -> Path:
    return solution.parents[1] / "exercises" / solution.name


def write_copy(solution: Path) -> None:
    copy = copy_of(solution)
    copy.parent.mkdir(exist_ok=True)
    nbformat.write(student_version(nbformat.read(solution, as_version=4)), copy)
    # Run afresh, so that every output comes from the stubs and none from a solution.
    refresh(copy)


def main() -> None:
    for solution in solutions():
        write_copy(solution)
        print(copy_of(solution).relative_to(NOTEBOOKS))


if __name__ == "__main__":
    main()
