"""Renders a report from a template in this folder, with its plots inside it."""

import base64
import io
import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def render_page(template: str, **values: Any) -> str:
    """Templates extend base.html. Every value is escaped, so users' text stays text."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters |= {"number": _number, "percent": _percent, "image": _image}
    return environment.get_template(template).render(values)


def new_figure(width: float, height: float) -> "Figure":
    """Keep users' text out of plots: the plotting font has no Japanese."""
    from matplotlib.figure import Figure

    return Figure((width, height), layout="constrained")


def _number(value: float | None) -> str:
    return "–" if value is None or math.isnan(value) else f"{value:.2f}"


def _percent(value: float | None, digits: int = 0) -> str:
    return "–" if value is None or math.isnan(value) else f"{value:.{digits}%}"


def _image(figure: "Figure") -> str:
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=160, metadata={"Software": None})
    return "data:image/png;base64," + base64.b64encode(picture.getvalue()).decode()
