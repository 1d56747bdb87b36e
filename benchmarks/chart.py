"""Draws ratios to NATS as bars, in SVG."""

from __future__ import annotations

WIDTH, LEFT, SCALE, BAR, GROUP = 720, 130, 80, 13, 36
COLOURS = {"waystation": "#1f6feb", "floor": "#b6bec8"}

Row = tuple[str, dict[str, float]]


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{words}</text>'


def bar(x: float, y: float, width: float, name: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.1f}" height="{BAR}" fill="{COLOURS[name]}"/>'


def panel(title: str, rows: list[Row], top: int) -> tuple[list[str], int]:
    """Returns the panel's shapes, and where the next one can start."""
    nats, bottom = LEFT + SCALE, top + 14 + GROUP * len(rows)
    shapes = [text(16, top, title, 'font-weight="bold"')]
    for index, (label, ratios) in enumerate(rows):
        y = top + 18 + GROUP * index
        shapes.append(text(LEFT - 10, y + 11, label, 'text-anchor="end"'))
        for name, ratio in ratios.items():
            shapes.append(bar(LEFT, y, ratio * SCALE, name))
            shapes.append(text(max(LEFT + ratio * SCALE, nats) + 6, y + 11, f"{ratio:.2f}", 'font-size="12"'))
            y += BAR + 2
    shapes.append(f'<path d="M{nats} {top + 12}V{bottom}" stroke="#24292f" stroke-dasharray="3 3"/>')
    shapes.append(text(nats, bottom + 14, "NATS = 1", 'text-anchor="middle" font-size="12"'))
    return shapes, bottom + 46


def draw(panels: dict[str, list[Row]]) -> str:
    shapes = [bar(16, 12, BAR, "waystation"), text(36, 23, "Waystation")]
    shapes += [bar(LEFT, 12, BAR, "floor"), text(LEFT + 20, 23, "Floor: a bare C loop that checks nothing")]
    top = 56
    for title, rows in panels.items():
        more, top = panel(title, rows, top)
        shapes += more
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {top - 16}" width="{WIDTH}"'
    head += ' font-family="sans-serif" font-size="13" fill="#24292f"><rect width="100%" height="100%" fill="#fff"/>'
    return "\n".join([head, *shapes, "</svg>\n"])
