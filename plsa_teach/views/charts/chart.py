"""A figure that shows itself in a notebook, saves itself for print, and can write Chinese."""

import warnings
from base64 import b64encode
from dataclasses import dataclass
from io import BytesIO
from os import PathLike

from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.text import Text

from plsa_teach.language import tr
from plsa_teach.messages import warn
from plsa_teach.views.charts import labels

WIDTH, DPI = 6.4, 100  # inches: about the width of the text on an A4 page
INK = "#222222"


class _Figure(Figure):
    """Chooses fonts as it is drawn, so that a title added later gets one too."""

    warned = False

    def draw(self, renderer: RendererBase) -> None:
        chinese = [text for text in self.findobj(Text) if labels.CHINESE.search(text.get_text())]
        with warnings.catch_warnings():
            if chinese and (font := labels.chinese_font()):
                for text in chinese:
                    text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), font])))
            elif chinese:
                if not self.warned:
                    warn(
                        tr(
                            "No Chinese font is installed, so this figure shows Chinese as boxes. "
                            "Install one, such as Noto Sans CJK SC, and restart Python."
                        ),
                        UserWarning,
                    )
                self.warned = True
                warnings.filterwarnings("ignore", "Glyph .* missing")
            super().draw(renderer)


@dataclass(frozen=True, repr=False)
class Chart:
    """A matplotlib `figure`. Draw more on `axes` before you show or `save` it."""

    figure: Figure
    alt: str

    @property
    def axes(self) -> Axes:
        return self.figure.axes[0]

    def save(self, path: str | PathLike[str]) -> None:
        """Write a .pdf, an .svg, or a .png of 300 dots an inch."""
        self.figure.savefig(path, dpi=300, facecolor="white")

    def __repr__(self) -> str:
        return "<Chart>"

    def _repr_png_(self) -> tuple[str, dict[str, object]]:
        # PNG, because nbval would compare an SVG's text, which changes with matplotlib's version.
        # The white ground keeps it readable in a dark theme.
        png = BytesIO()
        self.figure.savefig(png, format="png", dpi=1.5 * DPI, facecolor="white")
        width = round(self.figure.get_figwidth() * DPI)
        return b64encode(png.getvalue()).decode("ascii"), {"width": width, "alt": self.alt}


def empty(height: float, alt: str, width: float = WIDTH) -> Chart:
    # A bare Figure leaves pyplot's global state alone.
    return Chart(_Figure(figsize=(width, height), dpi=DPI, layout="constrained"), alt)
