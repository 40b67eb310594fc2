"""Still charts, drawn by matplotlib.

A label is mathematical notation without dollar signs, such as r"P(w_1 \\mid z_1)", or else words,
such as "iteration t" or "年份". `labels.py` has the rule, and the phrases that are translated.
"""

from plsa_teach.views.charts.chart import Chart
from plsa_teach.views.charts.lessons import bars, curves, likelihood_curves, planted_and_found

__all__ = ["Chart", "bars", "curves", "likelihood_curves", "planted_and_found"]
