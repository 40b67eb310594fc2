"""Samples of n words drawn from three, beside the multinomial distribution that predicts them."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from plsa_teach.core import checks
from plsa_teach.core.em import Array
from plsa_teach.core.repeatable import Seed, generator, ranked
from plsa_teach.language import tr
from plsa_teach.views.parts import bar, figure, heading, mark, panel, paragraph
from plsa_teach.views.style import ACCENT, BOUND_COLOUR, NEUTRAL, shade, text
from plsa_teach.views.tables import table
from plsa_teach.views.triangle import Triangle, three_probabilities
from plsa_teach.widgets.base import Lab
from plsa_teach.widgets.controls import Control, share_slider

MAX_N, MAX_N_CAPTIONED, FIRST_SAMPLES = 30, 6, 100
ROWS, MAX_RADIUS = 8, 25
Outcome = tuple[int, ...]  # how often each word was drawn


def multinomial_lab(
    p: ArrayLike = (0.5, 0.3, 0.2),
    n: int = 5,
    random_state: Seed = 0,
    words: Iterable[object] | None = None,
) -> "MultinomialLab":
    """Draw samples of `n` tokens from three `words` of probabilities `p`, and tally the counts."""
    if checks.whole_number("n", n) > MAX_N:
        raise ValueError(tr("n is {n}. The triangle has room for {most}.", n=n, most=MAX_N))
    p, labels = three_probabilities("p", p), checks.labels(words, "w", 3)
    return MultinomialLab(p, int(n), generator(random_state), labels)


class MultinomialLab(Lab):
    """`tally` counts the samples by outcome. A change of `p` or `n` empties it."""

    def __init__(
        self, p: Array, n: int, random: np.random.RandomState, words: tuple[str, ...]
    ) -> None:
        super().__init__()
        self.p, self.words, self._random = p, words, random
        self._moving, self._p_before = -1, p
        self.set_n(n)
        self.draw(FIRST_SAMPLES)

    def set_n(self, n: int) -> None:
        self.n = n
        self.outcomes = [(a, b, n - a - b) for a in range(n, -1, -1) for b in range(n - a, -1, -1)]
        self.clear()

    def set_p(self, i: int, value: float) -> None:
        """Set p[i]. The other two share the rest as they did before, in whole hundredths."""
        # Going by p before this slider moved, a drag to 1 and back loses nothing.
        if i != self._moving:
            self._moving, self._p_before = i, self.p
        others = np.delete(self._p_before, i)
        rest = 100 - round(100 * value)
        first = round(rest * (others[0] / others.sum() if others.any() else 0.5))
        self.p = np.insert([first, rest - first], i, 100 - rest) / 100
        self.clear()

    def draw(self, samples: int) -> None:
        drawn = list(map(tuple, self._random.multinomial(self.n, self.p, samples).tolist()))
        self.tally.update(drawn)
        self.last: Outcome | None = drawn[-1]

    def clear(self) -> None:
        self.tally: Counter[Outcome] = Counter()
        self.last = None

    def probability(self, outcome: Outcome) -> float:
        orderings = math.factorial(self.n) // math.prod(map(math.factorial, outcome))
        return orderings * math.prod(map(pow, self.p.tolist(), outcome))

    def controls(self) -> list[list[Control]]:
        p = [share_slider(f"p{i + 1}", partial(self.set_p, i), self.p[i]) for i in range(3)]
        n = Control("slider", "n", self.set_n, self.n, 1, MAX_N)
        draws = [
            Control("button", tr("Draw {samples:,}", samples=samples), partial(self.draw, samples))
            for samples in (1, 100, 10_000)
        ]
        return [p, [n, *draws, Control("button", tr("Clear"), self.clear)]]

    def picture(self) -> str:
        samples = self.tally.total()
        exact = np.array([self.probability(outcome) for outcome in self.outcomes])
        observed = np.array([self.tally[outcome] for outcome in self.outcomes]) / (samples or 1)
        likeliest = self.outcomes[ranked(exact, 1)[0]]
        drawn = figure("samples", samples, 0)
        remark = tr("Draw some samples, and watch the discs fill the rings.")
        if samples:
            remark = tr(
                "No frequency is further than {difference} from its probability.",
                difference=figure("difference", np.abs(exact - observed).max(), 4),
            )
        alt = tr(
            "The {count} possible outcomes on a triangle. A ring's area is the outcome's "
            "probability and a disc's area is its frequency. The most probable is {outcome}.",
            count=len(exact),
            outcome=_written(likeliest),
        )
        words = text(", ".join(self.words))
        return panel(self._triangle(exact, observed).image(alt), width=460) + panel(
            heading(tr("Samples of n = {n} tokens: {samples}", samples=drawn, n=self.n)),
            paragraph(tr("The most probable counts of {words}:", words=words)),
            self._table(exact, observed),
            self._worked(self.last or likeliest),
            paragraph(remark),
            width=340,
        )

    def _triangle(self, exact: Array, observed: Array) -> Triangle:
        triangle = Triangle(self.words, width=460, margin=MAX_RADIUS + 8, edge=0.4)
        triangle.rule(self.n)
        # Areas are in proportion, so a disc fills its ring when frequency equals probability.
        scale = min(MAX_RADIUS, 0.46 * triangle.side / self.n) / np.sqrt(exact.max())
        rings, discs = scale * np.sqrt(exact), np.minimum(scale * np.sqrt(observed), 40)
        for outcome, ring, disc in zip(self.outcomes, rings, discs, strict=True):
            point = np.array(outcome) / self.n
            if disc > 0:
                triangle.dot(point, max(disc, 1), shade(ACCENT, 1))
            if ring > 0.5:
                triangle.circle(point, ring, width=2 if self.n <= 12 else 1)
            if self.n <= MAX_N_CAPTIONED:
                triangle.label(point, _written(outcome), size=13, shift=(0, ring + 10))
        if self.n > MAX_N_CAPTIONED:
            triangle.diamond(self.p, 6, BOUND_COLOUR)
            triangle.name(self.p, "p", BOUND_COLOUR)
        return triangle

    def _table(self, exact: Array, observed: Array) -> str:
        def measured(share: float, colour: str) -> str:
            return f"{share:.4f} {bar(share / max(exact.max(), observed.max()), colour, 52)}"

        shown = {self.outcomes[o]: o for o in ranked(exact, ROWS) if exact[o] > 0}
        rows = [
            [
                _written(outcome),
                measured(exact[o], NEUTRAL),
                measured(observed[o], ACCENT) if self.tally else "–",
            ]
            for outcome, o in shown.items()
        ]
        head = [
            tr("counts"),
            f"{mark('○', NEUTRAL)} {tr('probability')}",
            f"{mark('●', ACCENT)} {tr('frequency')}",
        ]
        chosen = list(shown).index(self.last) if self.last in shown else -1
        return table(rows, head, name="outcomes", widths=[80], chosen=chosen)

    def _worked(self, outcome: Outcome) -> str:
        counts = f'<b class="plsa-outcome">{_written(outcome)}</b>'
        if self.last:
            lead = tr("The last sample was {outcome}. Its probability is", outcome=counts)
        else:
            lead = tr("The probability of {outcome} is", outcome=counts)
        factorials = " ".join(f"{count}!" for count in outcome)
        powers = " × ".join(f"{p:.4g}<sup>{n}</sup>" for p, n in zip(self.p, outcome, strict=True))
        result = f'<b class="plsa-probability">{self.probability(outcome):.4g}</b>'
        formula = f"{self.n}! / ({factorials}) × {powers}<br>= {result}"
        return paragraph(lead) + paragraph(formula, size=16)


def _written(outcome: Outcome) -> str:
    return ", ".join(map(str, outcome))
