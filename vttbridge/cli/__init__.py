"""The `vttbridge` command."""

from typing import Annotated

import typer

from vttbridge import __version__
from vttbridge.cli import rules
from vttbridge.cli.demo import command as demonstration
from vttbridge.cli.serving import serve, start
from vttbridge.cli.shell.terminal import tolerate_any_text
from vttbridge.cli.tables import backup, check, facts, history, manage
from vttbridge.cli.tabletops import connect, foundry

EXAMPLES = """Examples:

vttbridge start

vttbridge demo --rules deadlier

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
app.command(epilog=start.EXAMPLE)(start.start)
app.command(epilog=serve.EXAMPLES)(serve.serve)
app.command("owner-link", epilog=start.OWNER_LINK_EXAMPLE)(start.print_owner_link)
app.command(epilog=demonstration.EXAMPLES)(demonstration.demo)
app.command(epilog=rules.RULES_EXAMPLES)(rules.rules)
app.command(epilog=rules.ODDS_EXAMPLES)(rules.odds)
app.command(epilog=history.EXAMPLES)(history.history)
app.command(epilog=backup.BACKUP_EXAMPLE)(backup.backup)
app.command("backups")(backup.list_backups)
app.command(epilog=backup.RESTORE_EXAMPLE)(backup.restore)
app.command(epilog=check.EXAMPLE)(check.check)
app.add_typer(foundry.app, name="foundry")
app.add_typer(connect.app, name="connect")

table = typer.Typer(help="Make and manage tables, even while serving.", no_args_is_help=True)
table.command(epilog=manage.CREATE_EXAMPLE)(manage.create)
table.command("links")(manage.new_links)
table.command("list")(facts.list_tables)
table.command()(facts.show)
table.command(epilog=manage.RULES_EXAMPLE)(manage.rules)
for verb in (
    manage.rotate_key,
    manage.rebind,
    manage.suspend,
    manage.resume,
    manage.delete,
    manage.erase,
):
    table.command()(verb)
table.command("export")(backup.export_table)
table.command("import")(backup.import_table)
app.add_typer(table, name="table")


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
