"""Short ways to write frames."""


def sheet(hp, creature="aria", **fields):
    name = creature.capitalize()
    return {"id": creature, "name": name, "kind": "pc", "hp": hp, "max_hp": 20, **fields}


def sync(*sheets, **fields):
    return {"type": "sync", "creatures": list(sheets), **fields}


def hp(after, previous=None, **fields):
    before = {} if previous is None else {"previous_hp": previous}
    return {"type": "hp", "creature": after, **before, **fields}


def turn(number, creature="aria", **fields):
    return {"type": "turn", "creature": creature, "turn": f"{number}:{creature}", **fields}


def roll(die, check="death", creature="aria", **fields):
    return {"type": "roll", "creature": creature, "check": check, "die": die, **fields}


def rest(after, kind="long", **fields):
    return {"type": "rest", "creature": after, "kind": kind, **fields}


def clock(seconds):
    return {"type": "time", "seconds": seconds}


def command(text, **fields):
    return {"type": "command", "text": text, **fields}
