"""Line charts, as the numbers that `history/_chart.html` draws. Positions are percentages."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.formats import number_format
from django.utils.safestring import SafeString, mark_safe


@dataclass(frozen=True)
class Chart:
    line: str
    dots: list[tuple[str, str]]
    # The marks on the vertical axis, each with its position and its label.
    ticks: list[tuple[str, str]]
    first: tuple[datetime, float]
    last: tuple[datetime, float]

    @property
    def circles(self) -> SafeString:
        """The dots as SVG. A template would take ten times as long over hundreds of them."""
        circles = (f'<circle cx="{x}%" cy="{y}%" r="2.5"/>' for x, y in self.dots)
        return mark_safe("".join(circles))  # noqa: S308 (only numbers)


def line_chart(
    points: Sequence[tuple[datetime, float]], *, smoothing: int = 1, from_zero: bool = False
) -> Chart | None:
    """Chart one point for each game, oldest first. The line averages the last `smoothing`."""
    if len(points) < 2:
        return None
    values = [value for _, value in points]
    least = 0 if from_zero else min(values)
    step = _round_step((max(values) - least) / 3 or 1)
    low = math.floor(least / step)
    high = max(math.ceil(max(values) / step), low + 1)

    def height(value: float) -> str:
        return f"{100 * (high - value / step) / (high - low):.1f}"

    across = [f"{100 * index / (len(values) - 1):.1f}" for index in range(len(values))]
    windows = [values[max(0, end - smoothing) : end] for end in range(1, len(values) + 1)]
    means = [sum(window) / len(window) for window in windows]
    return Chart(
        line=" ".join(f"{x},{height(mean)}" for x, mean in zip(across, means, strict=True)),
        dots=list(zip(across, map(height, values), strict=True)),
        ticks=[(height(n * step), number_format(f"{n * step:g}")) for n in range(low, high + 1)],
        first=points[0],
        last=points[-1],
    )


def _round_step(rough: float) -> float:
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
