"""Runs inside a submission's kernel, and judges its variables by the course's own checks."""

import os
import sys
from collections.abc import Iterator, Mapping
from operator import is_
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from IPython import get_ipython

from plsa_teach import exercises
from plsa_teach.exercises import Exercise, Variant, Verdict, report
from plsa_teach.language import set_language, tr

PUBLIC = -1  # in place of a variant's number


class Examiner:
    """`tests` holds each exercise's code and the variables that it reads.

    By-hand answers count for the variants in `accepted`, and are only compared with the `others`.
    """

    def __init__(
        self,
        language: str,
        source: str,
        tests: dict[str, tuple[str, list[str]]],
        accepted: list[int],
        others: list[int],
    ) -> None:
        self.language, self.tests, self.accepted, self.others = language, tests, accepted, others
        self.shell = get_ipython()
        self.publish = self.shell.display_pub.publish
        self._quieten()
        sys.dont_write_bytecode = True
        sys.path.append(source)
        for task in tests:
            self._outcome(task)  # imports all that the checks need, before the student's code runs
        private = {path.stem for path in Path(source).glob("*.py")}
        self.originals = list(_checker_parts(private))

    def judge(self, task: str | None) -> None:
        """Undo any change to the checker, judge the exercise if one is named, and report."""
        patched = self._restore()
        check = self.shell.user_ns.get("check", exercises.check)
        rebound = not str(getattr(check, "__module__", "")).startswith("plsa_teach.exercises")
        findings = {"tampered": patched or rebound, "outcome": task and self._outcome(task)}
        self.publish({"application/json": findings})

    def _quieten(self) -> None:
        shell = self.shell
        sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
        shell.display_pub.publish = lambda *_, **__: None
        shell.ast_node_interactivity = "none"
        shell.run_line_magic("xmode", "Minimal")
        shell.system = lambda _: None  # or `!pip install` would change the lecturer's Python
        # The cells under `if verdict.right:` only show an answer at work.
        shell.user_ns.update(exit=sys.exit, quit=sys.exit, verdict=Verdict("not attempted", ""))

    def _restore(self) -> bool:
        changed = False
        for owner, name, original in self.originals:
            if isinstance(owner, dict):
                if owner.get(name) is not original:
                    owner[name], changed = original, True
            elif _attribute(owner, name) is not original:
                setattr(owner, name, original)
                changed = True
        return changed

    def _outcome(self, task: str) -> dict[str, Any]:
        set_language(self.language)
        test, variables = self.tests[task]
        asked: list[tuple[Any, ...]] = []
        verdicts: list[Verdict] = []
        numbers = None

        def judge(*arguments: Any) -> Verdict:
            nonlocal numbers
            if not (asked and all(map(is_, asked[-1], arguments))):  # the hidden test asks again
                verdict, numbers = self._verdict(*arguments)
                asked.append(arguments)
                verdicts.append(verdict)
            return verdicts[-1]

        blank = dict.fromkeys(variables, ...)
        try:
            exec(test, blank | self.shell.user_ns | {"check": judge, "judge": judge})
        except Exception as error:
            if all(verdicts):  # a plain assertion of the lecturer's
                message = tr("A test failed with {error}", error=repr(error))
                verdicts = [Verdict("wrong", message, (tr("failed test"),))]
        verdicts = verdicts or [Verdict("right", "", earned=1)]
        return {
            "share": sum(v.earned for v in verdicts) / sum(v.parts for v in verdicts),
            "attempted": any(v.status != "not attempted" or v.earned for v in verdicts),
            "mistakes": sorted({kind for v in verdicts for kind in v.mistakes}),
            "message": " ".join(v.message for v in verdicts),
            "html": "".join(map(report.html, verdicts)),
            "numbers": numbers,
        }

    def _verdict(self, exercise: str | Exercise, *answers: Any) -> tuple[Verdict, int | None]:
        """The verdict, and the variant that the answer is for, if that is not the student's."""
        if not (isinstance(exercise, str) and exercise in Variant.EXERCISES):
            return exercises.judge(exercise, *answers), None

        def by(number: int) -> Verdict:
            return (exercises if number == PUBLIC else Variant(number)).judge(exercise, *answers)

        # On a tie the last is taken: the numbers that the notebook shows.
        number = max(reversed(self.accepted), key=lambda number: by(number).earned)
        verdict = by(number)
        if verdict.right or verdict.status == "not attempted":
            return verdict, PUBLIC if verdict.right and not by(self.accepted[0]) else None
        return verdict, next((other for other in [*self.others, PUBLIC] if by(other)), None)


def _attribute(owner: object, name: str) -> object:
    return vars(owner).get(name) if isinstance(owner, type) else getattr(owner, name)


def _checker_parts(private: set[str]) -> Iterator[tuple[Any, Any, Any]]:
    """(owner, name, value) for all that the checks are made of, and NumPy's functions."""

    def ours(module: object) -> bool:
        return str(module).split(".")[0] in {"plsa_teach", *private}

    modules = {name: module for name, module in sys.modules.items() if ours(name)}
    del modules["plsa_teach.language"], modules[__name__]  # whose variables change by design
    yield from ((sys.modules, name, module) for name, module in modules.items())
    numpy = vars(sys.modules["numpy"])
    yield from ((numpy, name, value) for name, value in numpy.items() if callable(value))
    seen, waiting = set(), [vars(module) for module in modules.values()]
    while waiting:
        owner: Any = waiting.pop()
        if id(owner) in seen:
            continue
        seen.add(id(owner))
        parts: Mapping[Any, Any] = {}
        if isinstance(owner, dict):
            parts = {k: v for k, v in owner.items() if not str(k).startswith("__")}
        elif isinstance(owner, ModuleType) or not ours(getattr(owner, "__module__", None)):
            continue
        elif isinstance(owner, FunctionType):
            parts = {"__code__": owner.__code__}
        elif isinstance(owner, type):
            parts = vars(owner)
        elif hasattr(owner, "__dict__"):
            waiting.append(vars(owner))
        yield from ((owner, name, value) for name, value in parts.items())
        waiting += parts.values()
