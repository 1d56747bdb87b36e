#!/usr/bin/env python3
"""Draws the yardstick's results as an SVG on standard output: chart.py PLAIN.json LZ4.json"""

from __future__ import annotations

import json
import sys
from pathlib import Path

WIDTH, LEFT, SCALE, BAR, GROUP = 720, 170, 90, 13, 42
COLOURS = {"waystation": "#1f6feb", "floor": "#b6bec8"}

Row = tuple[str, dict[str, float]]


def row(label: str, report: dict, workload: str, figure: str) -> Row:
    servers = report["results"][workload]
    return label, {name: servers[name]["ratio"][figure] for name in COLOURS if name in servers}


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


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    plain, lz4 = (json.loads(Path(path).read_text()) for path in sys.argv[1:])
    more = [row(name, plain, name, "per_cpu_s") for name in ("fanout", "direct", "game", "bulk")]
    more.insert(1, row("fanout, stock LZ4", lz4, "fanout", "per_cpu_s"))
    less = [row("round trip", plain, "pingpong", "p50_us"), row("idle memory", plain, "idle", "rss_mib")]

    upper, top = panel("Deliveries per CPU second (more is better)", more, 28)
    lower, height = panel("Latency and memory (less is better)", less, top)
    legend = [bar(390, top + 18, BAR, "waystation"), text(410, top + 29, "Waystation")]
    legend += [bar(390, top + 40, BAR, "floor"), text(410, top + 51, "Floor: a bare C loop that checks nothing")]
    print(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height - 16}" width="{WIDTH}"')
    print(' font-family="sans-serif" font-size="13" fill="#24292f"><rect width="100%" height="100%" fill="#fff"/>')
    print("\n".join(upper + lower + legend) + "\n</svg>")


if __name__ == "__main__":
    main()
