"""Run a submission's steps in a kernel, and keep the best attempt at each exercise."""

from dataclasses import dataclass, field
from typing import Any

from plsa_teach.course.arranging import CellToRun
from plsa_teach.course.kernel import Run, kernel
from plsa_teach.language import tr, tr_later

MAX_STOPS = 4  # cells stopped for time or memory, after which the rest of a notebook is given up
CHECK_SECONDS = 60  # a check calls the student's function many times
_EXAMINER = "get_ipython().examiner"


@dataclass
class Attempt:
    """What the examiner found, with the student's `code` and the `error` that it raised."""

    share: float = 0
    attempted: bool = False
    mistakes: list[str] = field(default_factory=list)
    message: str = ""
    html: str = ""
    numbers: int | None = None
    code: str = ""
    error: str = ""


@dataclass
class Sitting:
    """One notebook's run. `setup` holds the arguments of its `Examiner`."""

    steps: list[CellToRun]
    setup: dict[str, Any]
    timeout: int
    attempts: dict[str, Attempt] = field(default_factory=dict)
    history: dict[str, list[str]] = field(default_factory=dict)  # the cells run before each
    stopped: list[CellToRun] = field(default_factory=list)
    tampered: bool = False

    def run(self) -> None:
        """A cell that ends its kernel is left out, and the rest start again in a new one."""
        false_starts = 0
        while len(self.stopped) < MAX_STOPS:
            try:
                with kernel() as run:
                    self._start(run)
                    if self._finishes(run):
                        return
            except (RuntimeError, TimeoutError) as error:  # another program took its port, say
                false_starts += 1
                if false_starts == 3:
                    message = tr("The checks could not be loaded: {error}", error=error)
                    raise ValueError(message) from error

    def _start(self, run: Run) -> None:
        examiner = "__import__('plsa_teach.course.examiner', fromlist='*').Examiner"
        if error := _error(run(f"{_EXAMINER} = {examiner}(**{self.setup!r})", CHECK_SECONDS)):
            raise ValueError(tr("The checks could not be loaded: {error}", error=error))

    def _finishes(self, run: Run) -> bool:
        queue = [step for step in self.steps if step not in self.stopped]
        first_round, done = len(queue), []
        try:
            for n, step in enumerate(queue):
                if len(self.stopped) >= MAX_STOPS:
                    break
                done.append(step.source)
                # What it needs may be defined further down, so it has a second turn at the end.
                again = n >= first_round
                if "NameError" in self._take(step, run, done, again) and not again:
                    queue.append(step)
            self._judge(None, run)
        except Exception:  # whatever a notebook does to its kernel, the others are still marked
            self.stopped.append(step)
            return False
        return True

    def _take(self, step: CellToRun, run: Run, done: list[str], again: bool) -> str:
        """Run a step and judge what it concerns. Return all that was said against it."""
        said = error = _error(run(step.source, self.timeout))
        if again and error.startswith("NameError"):
            return said  # by now its variables may hold a later exercise's answer
        if error.startswith(("KeyboardInterrupt", "CellTimeoutError")):
            self.stopped.append(step)
            error = ""
        for task in step.judged:
            best = self.attempts.get(task.id, Attempt())
            if best.share == 1:
                continue
            attempt = self._judge(task.id, run)
            if attempt is None:
                self.stopped.append(step)
                continue
            attempt.code, attempt.error = step.source, error
            if error and task == step.task and not attempt.attempted:
                attempt.mistakes = [tr_later("code raised an error")]
            said += attempt.message
            # Among equals the last counts, but not a mere use of the variable further down.
            wins_ties = task == step.task or not best.html
            if (attempt.share, attempt.attempted, wins_ties) > (best.share, best.attempted, False):
                self.attempts[task.id], self.history[task.id] = attempt, done.copy()
        return said

    def _judge(self, id: str | None, run: Run) -> Attempt | None:
        outputs = run(f"{_EXAMINER}.judge({id!r})", max(self.timeout, CHECK_SECONDS))
        findings = outputs[-1].get("data", {}).get("application/json", {}) if outputs else {}
        self.tampered |= bool(findings.get("tampered"))
        return Attempt(**findings["outcome"]) if findings.get("outcome") else None


def _error(outputs: list[Any]) -> str:
    errors = [f"{o.ename}: {o.evalue}"[:500] for o in outputs if o.output_type == "error"]
    return errors[0] if errors else ""
