"""The manual says what the product does."""

import re
import shlex
import sys
from pathlib import Path
from subprocess import run

import pytest
import typer

from scripts.generate.files import generated
from tests.support.process import Sidecar, vttbridge
from vttbridge.cli import app
from vttbridge.rules.play.damage import MASSIVE_DAMAGE
from vttbridge.tables.commands.verbs import VERBS
from vttbridge.tables.events.play import TURNS_REMEMBERED
from vttbridge.tables.journal.journal import UPDATES_IN_A_WELCOME
from vttbridge.wire.limits import MAX_CREATURES, MAX_FRAME_BYTES

ROOT = Path(__file__).parents[2]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for pattern in ("*.md", "docs/*.md", "protocol/*.md")
    for path in ROOT.glob(pattern)
}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page], re.DOTALL)


def commands_on(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    spans = re.findall(r"`(vttbridge [^`]+)`", PAGES[page])
    return [
        shlex.split(text, comments=True)[1:]
        for text in lines + spans
        if text.startswith("vttbridge ")
    ]


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_every_command_and_flag_exists():
    for words in (words for page in PAGES for words in commands_on(page)):
        command = typer.main.get_command(app)
        while words and hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        flags = {flag for param in command.params for flag in (*param.opts, *param.secondary_opts)}
        assert {word for word in words if word.startswith("--")} <= flags


def test_the_examples_of_house_rules_and_history_run(tmp_path, monkeypatch):
    monkeypatch.setenv("VTTBRIDGE_STORE", str(tmp_path / "store"))
    for page in ("docs/rule-files.md", "docs/house-rules.md", "docs/commands.md"):
        for line in commands_on(page):
            words, file = (line[:-2], line[-1]) if ">" in line else (line, "printed")
            printed = vttbridge(*words, cwd=tmp_path).stdout
            assert printed
            (tmp_path / file).write_text(printed, encoding="utf-8")


def test_the_python_example_runs(tmp_path):
    with Sidecar(tmp_path) as sidecar:
        keys = sidecar.create_table()
        program = [sys.executable, "-c", blocks("docs/python-client.md", "python")[0]]
        done = run(
            [*program, sidecar.url, keys["table"], keys["gm_key"]], capture_output=True, text=True
        )
    assert done.stdout.startswith("Aria takes 9 and drops to 0 HP.")


def test_every_verb_is_listed():
    for name, verb in VERBS.items():
        assert f"| `{f'{name} {verb.takes}'.strip()}` |" in PAGES["docs/commands.md"]


def test_generated_files_are_up_to_date():
    for name, text in generated().items():
        assert (ROOT / name).read_text(encoding="utf-8") == text, "Run python -m scripts.generate"


@pytest.mark.parametrize(
    ("page", "claim"),
    [
        ("protocol/README.md", f"| {MAX_FRAME_BYTES // 2**20} MiB."),
        ("protocol/README.md", f"`sync` | {MAX_CREATURES:,} |"),
        ("protocol/README.md", f"latest {UPDATES_IN_A_WELCOME:,} updates"),
        ("protocol/README.md", f"latest {TURNS_REMEMBERED} in this combat"),
        ("docs/rules.md", f"{MASSIVE_DAMAGE} or more while dying"),
    ],
)
def test_the_stated_limits_are_the_real_ones(page, claim):
    assert claim in PAGES[page]


def test_the_stated_defaults_of_serve_are_the_real_ones():
    stated = re.findall(r"^\| `(--[\w-]+)` \| ([\d,]+) \|", PAGES["docs/hosting.md"], re.MULTILINE)
    defaults = {p.opts[0]: p.default for p in typer.main.get_command(app).commands["serve"].params}
    assert stated
    assert [(flag, f"{defaults[flag]:,.0f}") for flag, _ in stated] == stated
