#!/usr/bin/env python3
"""Turns the results of benchmarks/run into tables and a chart: report.py RESULTS

It prints the tables, and puts each between its two comments in the docs. The exit status is 1 if a target is missed, or a run invalid.
"""

from __future__ import annotations

import json
import math
import re
import sys
from pathlib import Path
from typing import Any

import chart

ROOT = Path(__file__).resolve().parent.parent
WORKLOADS = ("fanout", "direct", "game", "bulk")
TRANSPORTS = {"plain": "TCP", "tls": "TLS", "wss": "Secure WebSocket"}

# The least deliveries per CPU second, as a multiple of NATS's, in the order of WORKLOADS.
TARGETS = {"plain": (4.5, 2.3, 1.9, 1.7), "tls": (2.5, 1.3, 1.3, 1.2), "wss": (2.5, 1.3, 1.3, 1.2)}
LZ4_TARGET, RESUME_TARGET, ROUND_TRIP_TARGET, IDLE_TARGET = 2.5, 0.85, 0.8, 0.4
HANDSHAKE_TARGET_MS, RETURN_TARGET_S = 1.5, 10
MISSED, INVALID = ", missed", "invalid"

Table = list[list[str]]


class Results:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def file(self, part: str) -> Any:
        return json.loads((self.folder / f"{part}.json").read_text())

    def server(self, part: str, workload: str, name: str) -> Any:
        return self.file(workload if part == "plain" else part)["results"][workload][name]

    def median(self, part: str, workload: str, name: str, figure: str = "per_cpu_s") -> float:
        return float(self.server(part, workload, name)["median"].get(figure, math.nan))

    def ratio(self, part: str, workload: str, name: str, to: str = "nats", figure: str = "per_cpu_s") -> float:
        return self.median(part, workload, name, figure) / self.median(part, workload, to, figure)


def show(value: float, form: str = "{:.2f}") -> str:
    return INVALID if math.isnan(value) else form.format(value)


def rate(value: float) -> str:
    scale, unit = (1e6, "M") if value >= 999_500 else (1e3, "k")
    return show(value / scale, "{:#.3g} " + unit).replace(". ", " ")


def at_least(value: float, target: float) -> str:
    return f"≥ {target}" + ("" if value >= target else MISSED)


def at_most(value: float, target: float, unit: str = "") -> str:
    return f"≤ {target}{unit}" + ("" if value <= target else MISSED)


def throughput(results: Results) -> Table:
    def row(label: str, part: str, workload: str, target: float) -> list[str]:
        ratio = results.ratio(part, workload, "waystation")
        cells = [label, f"`{workload}`", *(rate(results.median(part, workload, name)) for name in ("waystation", "nats"))]
        cells += [show(ratio, "**{:.2f}**"), at_least(ratio, target)]
        if part == "lz4":
            return [*cells, "", ""]
        floor = results.ratio(part, workload, "floor")
        return [*cells, show(floor), show(ratio / floor, "{:.0%}")]

    rows = [
        row(label, part, workload, target)
        for part, label in TRANSPORTS.items()
        for workload, target in zip(WORKLOADS, TARGETS[part])
    ]
    rows.insert(len(WORKLOADS), row("TCP, stock LZ4 senders", "lz4", "fanout", LZ4_TARGET))
    return [["Over", "Workload", "Waystation", "NATS", "Ratio", "Target", "Floor's ratio", "Share of the floor's"], *rows]


def limits(results: Results) -> Table:
    def row(workload: str, label: str, figure: str, unit: str, target: float) -> list[str]:
        medians = (results.median("limits", workload, name, figure) for name in ("waystation", "nats"))
        ratio, floor = (results.ratio("limits", workload, name, figure=figure) for name in ("waystation", "floor"))
        cells = [f"`{workload}`", label, *(show(median, "{:.0f} " + unit) for median in medians)]
        return [*cells, show(ratio, "**{:.2f}**"), at_most(ratio, target), show(floor)]

    def held(name: str) -> str:
        runs = results.server("limits", "game10", name)["runs"]
        if runs and 2 * sum("overloaded" in run["flags"] for run in runs) >= len(runs):
            return "Overloaded"
        return show(results.median("limits", "game10", name, "p50_us") / 1000, "Held, at a median of {:.2f} ms")

    target = "Held" + ("" if held("waystation").startswith("Held") else MISSED)
    return [
        ["Workload", "Figure", "Waystation", "NATS", "Ratio", "Target", "Floor's ratio"],
        row("pingpong", "Median round trip", "p50_us", "µs", ROUND_TRIP_TARGET),
        row("idle", "Resident memory at 10,000 connections", "rss_mib", "MiB", IDLE_TARGET),
        ["`game10`", "134,400 deliveries a second", held("waystation"), held("nats"), "", target, held("floor")],
    ]


def variants(results: Results) -> Table:
    def ratios(name: str, to: str, workloads: tuple[str, ...] = WORKLOADS) -> list[float]:
        return [results.ratio("plain", workload, name, to) for workload in workloads]

    resume = (show(share) + ("" if share >= RESUME_TARGET else MISSED) for share in ratios("resume", "waystation"))
    return [
        ["Deliveries per CPU second, over TCP", *(f"`{workload}`" for workload in WORKLOADS)],
        [f"With resume ÷ without (target ≥ {RESUME_TARGET})", *resume],
        ["On NIO ÷ NATS", *map(show, ratios("nio", "nats"))],
        ["On NIO, as a share of the floor's", *(show(share, "{:.0%}") for share in ratios("nio", "floor"))],
        ["Waystation ÷ KryoNet", *map(show, ratios("waystation", "kryonet", WORKLOADS[:3])), ""],
    ]


def restart(results: Results) -> Table:
    def row(label: str, storm: dict[str, float]) -> list[str]:
        back = f"{storm['back']:,} of {storm['players']:,}"
        return [label, back, f"{storm['last_back_s']:.1f} s", f"{storm['cpu_ms_each']:.2f} ms"]

    ours, jdk = results.file("restart"), results.file("restart-jdk")
    cold = ours["cold"]
    everyone = "All" + ("" if cold["back"] == cold["players"] else MISSED)
    targets = at_most(cold["last_back_s"], RETURN_TARGET_S, " s"), at_most(cold["cpu_ms_each"], HANDSHAKE_TARGET_MS, " ms")
    return [
        ["", "Players back", "Until the last is back", "Router's CPU for each"],
        row(f"After a restart, which took {ours['start_s']:.1f} s", cold),
        ["Its target", everyone, *targets],
        row("Again, to the same process", ours["warm"]),
        row("After a restart, on the JDK's TLS", jdk["cold"]),
        row("Again, on the JDK's TLS", jdk["warm"]),
    ]


def headline(results: Results) -> Table:
    def both(part: str, workload: str, figure: str = "per_cpu_s") -> list[float]:
        return [results.median(part, workload, name, figure) for name in ("waystation", "nats")]

    return [
        ["", "Waystation", "NATS"],
        ["Small broadcasts, in deliveries per CPU second", *map(rate, both("plain", "fanout"))],
        ["The same over TLS", *map(rate, both("tls", "fanout"))],
        ["Messages to one player, in the same unit", *map(rate, both("plain", "direct"))],
        ["Median round trip", *(show(value, "{:.0f} µs") for value in both("limits", "pingpong", "p50_us"))],
        ["Memory with 10,000 idle connections", *(show(value, "{:.0f} MiB") for value in both("limits", "idle", "rss_mib"))],
    ]


def markdown(table: Table) -> str:
    head, *rows = ("| " + " | ".join(row) + " |\n" for row in table)
    return head + "|---" * len(table[0]) + "|\n" + "".join(rows)


def draw(results: Results) -> str:
    def bars(label: str, part: str, workload: str, figure: str = "per_cpu_s") -> chart.Row:
        return label, {name: results.ratio(part, workload, name, figure=figure) for name in chart.COLOURS}

    panels = {
        f"{label}: deliveries per CPU second (more is better)": [bars(name, part, name) for name in WORKLOADS]
        for part, label in TRANSPORTS.items()
    }
    less = [bars("round trip", "limits", "pingpong", "p50_us"), bars("idle memory", "limits", "idle", "rss_mib")]
    return chart.draw(panels | {"TCP: latency and memory (less is better)": less})


def place(name: str, table: str) -> None:
    page = ROOT / ("README.md" if name == "headline" else "docs/performance.md")
    pattern = rf"(<!-- table: {name} -->\n).*?(<!-- end -->)"
    text, found = re.subn(pattern, rf"\1\n{table}\n\2", page.read_text("utf-8"), flags=re.DOTALL)
    if not found:
        sys.exit(f"{page} has no <!-- table: {name} -->")
    page.write_text(text, "utf-8")


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    results = Results(Path(sys.argv[1]))
    try:
        tables = {make.__name__: markdown(make(results)) for make in (headline, throughput, limits, variants, restart)}
    except FileNotFoundError as error:
        sys.exit(f"the docs are unchanged, because a part has not been measured: {error.filename} is missing")
    everything = "\n".join(tables.values())
    print(everything)
    if INVALID in everything:
        sys.exit("the docs are unchanged, because a run was invalid; measure that part again")
    for name, table in tables.items():
        place(name, table)
    (ROOT / "docs/images/performance.svg").write_text(draw(results), "utf-8")
    return int(MISSED in everything)


if __name__ == "__main__":
    sys.exit(main())
