"""Check a student's function against a reference, on generated inputs."""

import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from plsa_teach.exercises import diagnosis
from plsa_teach.exercises.cases import Arguments
from plsa_teach.exercises.diagnosis import Call
from plsa_teach.exercises.results import AXES, Quantity, Tables, normalised_over, read, same_tables
from plsa_teach.exercises.running import call
from plsa_teach.exercises.slips import Slip, recognised
from plsa_teach.exercises.verdict import Evidence, Mistake, Shown
from plsa_teach.language import tr


@dataclass(frozen=True)
class SameAs:
    """Accepts a function that agrees with `reference` on every one of `cases()`.

    A case maps argument names to values, in the order of the parameters; small cases come first.
    Where several results are right, `agrees(arguments, yours, expected)` decides in place of
    equality. It is asked only about finite tables of the right shape that sum to 1.
    """

    reference: Callable[..., Any]
    cases: Callable[[], Iterable[Arguments]]
    returns: Sequence[Quantity] = (Quantity("result"),)
    slips: Sequence[Slip] = ()
    agrees: Callable[[Arguments, Tables, Tables], bool] | None = None

    def __call__(self, function: Any) -> str:
        if not callable(function):
            message = tr("Give the check the function itself: its name, with no brackets after it.")
            raise Mistake("unreadable answer", message)
        trials: list[Call] = []
        for arguments in self.cases():
            trials.append(self._try(function, arguments))
            if trials[-1].mistake and trials[-1].mistake.kind == "endless loop":
                break
        for trial in trials:
            if trial.mistake or not self._same(trial.arguments, trial.yours, trial.expected):
                raise self._explain(trial, [other for other in trials if not other.mistake])
        return tr("Your function is right on all {count} generated inputs.", count=len(trials))

    def _try(self, function: Any, arguments: Arguments) -> Call:
        expected = read(self.reference(*arguments.values()), self.returns)
        output = io.StringIO()
        try:
            yours, mistake = read(call(function, arguments, output), self.returns), None
        except Mistake as error:
            yours, mistake = [], error
        return Call(arguments, yours, expected, mistake, output.getvalue())

    def _same(self, arguments: Arguments, yours: Tables, expected: Tables) -> bool:
        if self.agrees is None:
            return same_tables(yours, expected, self.returns)
        malformed = diagnosis.of_one(Call(arguments, yours, expected), self.returns)
        return not malformed and self.agrees(arguments, yours, expected)

    def _explain(self, failed: Call, answered: list[Call]) -> Mistake:
        """Name the error by what all the trials have in common, and show the smallest failure."""
        usable = [trial for trial in answered if trial.well_formed]
        mistake = (
            failed.mistake
            or diagnosis.of_pasting(answered)
            or diagnosis.of_form(failed, answered, self.returns)
            or diagnosis.of_axis(failed, answered, self.returns)
            or recognised(self.slips, lambda wrong: all(self._acts_like(wrong, t) for t in usable))
            or diagnosis.of_sums(failed, self.returns)
            or diagnosis.of_values(failed, self.returns, optimum=self.agrees is not None)
        )
        mistake.evidence = Evidence(
            [Shown(name, value, AXES.get(name, "")) for name, value in failed.arguments.items()],
            self._shown(failed.yours),
            # Where the reference is undefined any number will do, so show 0.
            self._shown([np.nan_to_num(table) for table in failed.expected]),
            failed.printed,
        )
        return mistake

    def _shown(self, tables: Tables) -> list[Shown]:
        return [Shown(q.name, t, q.axes) for q, t in zip(self.returns, tables, strict=False)]

    def _acts_like(self, variant: Callable[..., Any], trial: Call) -> bool:
        # A slip often spoils the totals as well, so compare proportions.
        def proportions(tables: Tables) -> Tables:
            return [
                table if q.sums_over is None else normalised_over(table, q.sums_over)
                for q, table in zip(self.returns, tables, strict=True)
            ]

        try:
            theirs = proportions(read(variant(*trial.arguments.values()), self.returns))
        except ValueError:  # this variant cannot run on this input, and the student's function can
            return False
        yours = [np.nan_to_num(table) for table in proportions(trial.yours)]
        return self._same(trial.arguments, yours, theirs)
