"""A GM's evening, command by command: `python tests/benchmarks/evening.py [--campaign FOLDER]`.

It gives each command's CPU time beside its time for a tenth of the work. With a campaign, it gives the
wall time of taking in its regents' orders, the stewards, the turn and every report.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from continent import build_continent

from demesne.campaign import Campaign, read_game
from demesne.engine.stewards import propose
from demesne.engine.wording import write_order

ORDERS = 300


def run(*arguments):
    """Its CPU and wall seconds. A refused line is work too, so `orders` may exit with 1."""
    before, start = os.times(), time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "demesne", *arguments], capture_output=True, text=True)
    if done.returncode > (arguments[0] == "orders"):
        sys.exit(done.stderr)
    return sum(os.times()[2:4]) - sum(before[2:4]), time.perf_counter() - start


def write_orders(path, game, orders):
    path.write_text(
        "".join(f"Regent: {game.regent_name(one.regent)}\n{write_order(game, one)}\n" for one in orders),
        encoding="utf-8",
    )
    return path


def commands(count, folder):
    game, campaign = build_continent(count), folder / "campaign"
    orders = write_orders(folder / "orders.txt", game, game.world.orders)
    game.world.clear(game.world.orders)
    Campaign.create(campaign, game).close()
    stewarded, busy = (shutil.copytree(campaign, folder / name) for name in ("stewarded", "busy"))
    yield "orders, three a regent", run("orders", campaign, orders)
    yield "notices", run("notices", campaign, "--out", folder / "notices")
    yield "forecast", run("forecast", campaign, "--runs", "2")
    yield "resolve", run("resolve", campaign, "--default-rulings")
    yield "resolve --stewards", run("resolve", stewarded, "--stewards", "--default-rulings")
    yield "report", run("report", stewarded, "--out", folder / "reports")
    yield "show", run("show", stewarded, "--json")
    yield "check", run("check", stewarded)
    yield "ready", run("ready", stewarded, "--mend")
    yield "export, a picture", run("export", stewarded, folder / "map.svg")
    yield "export, a workbook", run("export", stewarded, folder / "tables.xlsx")
    yield "export, the map", run("export", stewarded, folder / "map.geojson")
    yield "new", run("new", folder / "new", "--rules", "classic", "--map", folder / "map.geojson")
    yield "import", run("import", folder / "new", folder / "tables.xlsx")
    gifts = [f"Grant 0.1 GB to {game.regent_name(2 + index % 80)}" for index in range(count // 9)]
    orders.write_text("\n".join([f"Regent: {game.regent_name(1)}", *gifts]), encoding="utf-8")
    yield "orders, one regent's 100 or 1,000", run("orders", busy, orders)


def scaling(scratch):
    for name in ("small", "large"):
        (scratch / name).mkdir()
    print("| CPU seconds | 900 provinces | 9,000 | Ratio |\n|---|---|---|---|")
    both = zip(commands(900, scratch / "small"), commands(9000, scratch / "large"), strict=True)
    for (name, (small, _)), (_, (large, _)) in both:
        print(f"| {name} | {small:.1f} | {large:.1f} | {large / small:.1f} |", flush=True)


def evening(original, scratch):
    """The players' orders are what stewards would give. The regents left over go to the stewards."""
    campaign, game = shutil.copytree(original, scratch / "campaign"), read_game(original)
    orders = [one.order for id in game.world.regents.ids for one in propose(game, id)][:ORDERS]
    times = {
        f"{len(orders)} orders": run("orders", campaign, write_orders(scratch / "orders.txt", game, orders)),
        "Stewards and the turn": run("resolve", campaign, "--stewards", "--default-rulings"),
        "Reports": run("report", campaign, "--out", scratch / "reports"),
    }
    times["In all"] = tuple(map(sum, zip(*times.values(), strict=True)))
    print("| Seconds | CPU | Wall |\n|---|---|---|")
    print(*(f"| {name} | {cpu:.1f} | {wall:.1f} |" for name, (cpu, wall) in times.items()), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaign", type=Path, metavar="FOLDER")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        evening(asked.campaign, Path(scratch)) if asked.campaign else scaling(Path(scratch))
