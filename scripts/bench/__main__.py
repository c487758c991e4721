import asyncio
from pathlib import Path
from secrets import token_hex
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from rich.console import Console

from scripts.bench.age import age, long_game
from scripts.bench.capacity import capacity
from scripts.bench.cost import growth, latency, throughput, versions
from scripts.bench.neighbours import neighbours
from scripts.bench.plan import Plan
from vttbridge.cli.shell.process import tune_for_many_tables

MEASURES = {
    measure.__name__: measure
    for measure in (throughput, versions, latency, growth, age, long_game, neighbours, capacity)
}

console = Console(highlight=False, soft_wrap=True)


def main(
    only: Annotated[list[str] | None, typer.Argument(help=", ".join(MEASURES))] = None,
    postgres: Annotated[str | None, typer.Option(help="A scratch database's URL.")] = None,
    against: Annotated[
        Path | None,
        typer.Option(help="A checkout to compare with.", exists=True, resolve_path=True),
    ] = None,
    rounds: int = 5,
    scale: Annotated[float, typer.Option(help="Shrinks every load, for a quick try.")] = 1,
) -> None:
    """Measure real servers over loopback. Each figure is a median, then its lowest and highest."""
    if unknown := set(only or ()) - set(MEASURES):
        raise typer.BadParameter(f"{', '.join(unknown)}: choose from {', '.join(MEASURES)}")
    if against and not (against / "vttbridge" / "__main__.py").exists():
        raise typer.BadParameter(f"{against} is not a checkout of vttbridge.")
    if "versions" in (only or ()) and not against:
        raise typer.BadParameter("versions needs --against.")
    tune_for_many_tables()
    with TemporaryDirectory() as folder:
        plan = Plan(
            new_store=lambda: postgres or f"{folder}/{token_hex(4)}",
            folder=Path(folder),
            rounds=rounds,
            scale=scale,
            against=against,
        )
        asyncio.run(_report(plan, only or list(MEASURES)))


async def _report(plan: Plan, names: list[str]) -> None:
    for number, name in enumerate(names, 1):
        with console.status(f"Measuring {name} ({number} of {len(names)})"):
            async for label, figures in MEASURES[name](plan):
                middle, low, high = median(figures), min(figures), max(figures)
                console.print(f"{label:<66}{middle:>8.2f}  ({low:.2f} to {high:.2f})")


if __name__ == "__main__":
    typer.run(main)
