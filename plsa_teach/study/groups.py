"""Topic shares by group and over time."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from plsa_teach.core.model import Model
from plsa_teach.language import tr
from plsa_teach.views.frames import Frame

PERIODS = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}
MOST_PERIODS = 40
# Only with the year first is it certain which number is the month.
_DATE = re.compile(r"(\d{4})(?:[-/.年](\d\d?)(?:[-/.月](\d\d?))?|(\d\d)(\d\d))(?![\d.])")


def shares_by(model: Model, labels: Sequence[Any]) -> pd.DataFrame:
    """Each topic's share of each group's tokens. A document with a blank label is in no group."""
    groups = pd.Series([None if _is_blank(label) else label for label in labels])
    tokens = pd.DataFrame((model.topic_given_document * model.lengths).T, columns=model.topics)
    tokens = tokens[model.lengths > 0].groupby(groups, sort=False).sum()
    if tokens.empty:
        raise ValueError(tr("No document with words has a label."))
    numbers = pd.to_numeric(tokens.index.astype(str), errors="coerce")
    if numbers.notna().all():  # years or ratings; other groups come in order of first appearance
        tokens = tokens.iloc[numbers.argsort()]
    return Frame(tokens.div(tokens.sum(axis=1), axis=0)).rename_axis(tr("group"))


def times(values: Sequence[Any], period: str | None) -> list[Any]:
    """Numbers such as years as they are, and for a date the first day of its `period`."""
    if period is not None and period not in PERIODS:
        raise ValueError(
            tr("period is {value!r}. Give one of {names}.", value=period, names=", ".join(PERIODS))
        )
    texts = pd.Series([None if _is_blank(value) else str(value).strip() for value in values])
    numbers = pd.to_numeric(texts.str.removesuffix("年"), errors="coerce")
    # 20240301 and 2024.10 are dates.
    if ((numbers < 1000) | numbers.isin(range(10_000)))[texts.notna()].all():
        return numbers.to_list()
    dates = pd.DatetimeIndex(texts.map(_date, na_action="ignore"))
    suitable = "MQY" if dates.day.max() == 1 else "DWMQY"  # dates without days stay in months
    for unit in PERIODS[period] if period else suitable:
        periods = dates.to_period(unit)
        if (periods.max() - periods.min()).n < MOST_PERIODS:
            break
    return periods.start_time.to_list()


def _date(text: str) -> np.datetime64:
    try:
        year, month, day = [*filter(None, _DATE.findall(text)[0]), "1"][:3]
        return np.datetime64(f"{year}-{month:0>2}-{day:0>2}")
    except (IndexError, ValueError):
        raise ValueError(
            tr(
                "{value!r} is not a number, or a date with the year first such as 2024-03-01. "
                "Convert the dates with pandas.to_datetime, and give those.",
                value=text,
            )
        ) from None


def _is_blank(label: Any) -> bool:
    return not label.strip() if isinstance(label, str) else pd.isna(label) is True
