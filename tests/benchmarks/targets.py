"""The figures that have a target. Parts record them, and a run ends with their table."""

from collections import defaultdict

MODES = ("default", "scaled")

# By measure and target, then by mode.
_figures = defaultdict(dict)


def record(measure, mode, figure, target, *, met):
    """`figure` and `target` are text, with their units. A figure that misses is shown in bold."""
    _figures[measure, target][mode] = figure if met else f"**{figure}**"
    print(f"{measure}: {figure} ({'meets' if met else 'MISSES'} {target})", flush=True)


def table():
    """In Markdown, as docs/performance.md has it. Empty if nothing was recorded."""
    rows = [
        [measure, *(figures.get(mode, "") for mode in MODES), target]
        for (measure, target), figures in _figures.items()
    ]
    head = [["measure", *MODES, "target"], ["---"] * 4]
    return "\n".join(f"| {' | '.join(row)} |" for row in head + rows) if rows else ""
