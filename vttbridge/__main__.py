from vttbridge.cli import app

app(prog_name="vttbridge")
