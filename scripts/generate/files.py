"""What each generated file should now hold."""

import json
import re
from pathlib import Path

from scripts.generate import manual
from scripts.generate.cookbook import cookbook_json
from scripts.generate.frames import frames_js
from scripts.generate.owner import owner_frames_js
from scripts.generate.schema import protocol_schema

ROOT = Path(__file__).parents[2]
SECTION = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def generated() -> dict[str, str]:
    schema = protocol_schema()
    pages = {f"docs/{page.name}": _read(page) for page in sorted(ROOT.glob("docs/*.md"))}
    return {
        "protocol/schema.json": json.dumps(schema, indent=1) + "\n",
        "vttbridge/browser/frames.js": frames_js(schema),
        "vttbridge/web/owner/frames.js": owner_frames_js(),
        "vttbridge/rules/rulesets/cookbook.json": cookbook_json(),
        **{name: SECTION.sub(_section, page) for name, page in pages.items()},
    }


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _section(match: re.Match[str]) -> str:
    """A section is named after the function in `manual` that gives its lines."""
    opening, name, closing = match.groups()
    return "\n".join([opening, *getattr(manual, name)(), "", closing])
