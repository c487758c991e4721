"""The `vttbridge` command."""

from typing import Annotated

import typer

from vttbridge import __version__
from vttbridge.cli import demo, foundry, history, rules, serve, table
from vttbridge.cli.terminal import tolerate_any_text

EXAMPLES = """Examples:

vttbridge demo --rules deadlier

vttbridge serve

vttbridge table create friday --rules deadlier --set confirm_death=true

vttbridge odds --rules standard --rules deadlier
"""

app = typer.Typer(
    help="Runs the dying rules for your virtual tabletop.",
    epilog=EXAMPLES,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # Its tracebacks can show local variables, and so keys.
)
app.command(epilog=serve.EXAMPLES)(serve.serve)
app.command(epilog=demo.EXAMPLES)(demo.demo)
app.command(epilog=rules.RULES_EXAMPLES)(rules.rules)
app.command(epilog=rules.ODDS_EXAMPLES)(rules.odds)
app.command(epilog=history.EXAMPLES)(history.history)
app.add_typer(table.app, name="table")
app.add_typer(foundry.app, name="foundry")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"vttbridge {__version__}")
        raise typer.Exit


@app.callback()
def _main(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    tolerate_any_text()
