"""Documents from dnd5e's own compendium, in the checkout that `DND5E_DIR` names."""

import re
from copy import deepcopy
from pathlib import Path

import yaml

from tests.foundry.server import DND5E_DIR

ACTOR_PACKS = ("monsters", "heroes", "actors24")


def document(name):
    """By its path in the packs, such as `monsters/giant/troll`."""
    path = Path(DND5E_DIR, "packs/_source", f"{name}.yml")
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)


def actor_names():
    root = Path(DND5E_DIR, "packs/_source")
    paths = [path for pack in ACTOR_PACKS for path in (root / pack).rglob("[!_]*.yml")]
    return sorted(path.relative_to(root).with_suffix("").as_posix() for path in paths)


def all_ids():
    texts = (path.read_text("utf-8") for path in Path(DND5E_DIR, "packs/_source").rglob("*.yml"))
    return {found for text in texts for found in re.findall(r"\b_id: (\w{16})", text)}


def as_nonsense(original):
    """As Foundry imports it, with no name, description or identifier left but its classes'."""
    actor = deepcopy(original) | {"_id": "imported00000000", "name": "Qux"}
    actor["_stats"]["compendiumSource"] = f"Compendium.dnd5e.any.Actor.{original['_id']}"
    for item in actor["items"]:
        item["name"] = "Zorp"
        item["system"]["description"] = {"value": f"<p>Blix {item['_id']}.</p>"}
        if item["type"] != "class":
            item["system"]["identifier"] = ""
        for effect in item["effects"]:
            effect |= {"name": "Frob", "description": "Wug."}
    return actor
