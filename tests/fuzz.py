"""Fuzzes the frame decoder or the command parser. Anything but a refusal is a finding.

pip install atheris
python -m tests.fuzz frames -max_total_time=120
python -m tests.fuzz commands -max_total_time=120
"""

import json
import re
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["vttbridge"]):
    from tests.support.frames import sheet, sync
    from tests.support.game import SAM, Game
    from vttbridge.tables.commands.verbs import VERBS
    from vttbridge.wire.codec import JSON, MSGPACK
    from vttbridge.wire.errors import Refusal
    from vttbridge.wire.events import Event
    from vttbridge.wire.strict import to_request, usable_id


def new_game() -> Game:
    game = Game.with_aria_down(aria={"name": "Ária the Bold"})
    game.send(sync(sheet(3, "orc", kind="npc"), sheet(3, "orc2", name="Orc", hidden=True)))
    return game


def frames(data: bytes) -> None:
    for codec, payload in ((MSGPACK, data), (JSON, data.decode(errors="replace"))):
        frame = {}
        try:
            frame = codec.read(payload)
            if isinstance(to_request(frame), Event):
                new_game().send(frame)
        except Refusal as refusal:
            MSGPACK.dumps({"cause": usable_id(frame.get("id")), "message": str(refusal)})


def commands(data: bytes) -> None:
    game = new_game()
    for number, text in enumerate(data.decode(errors="replace").split("\n")):
        with suppress(Refusal):
            game.do(text, selected=["aria"], **({"user": SAM} if number == 3 else {}))


def seeds() -> list[bytes]:
    examples = re.findall(r"^→ (.*)$", Path("protocol/frames.md").read_text("utf-8"), re.MULTILINE)
    packed = [MSGPACK.dumps(json.loads(example)) for example in examples]
    typed = [f"{verb} aria" for verb in VERBS] + [
        "rules deadlier save_dc=9",
        "set orc exhaustion 2",
    ]
    return [
        seed.encode() if isinstance(seed, str) else seed for seed in (*examples, *packed, *typed)
    ]


if __name__ == "__main__":
    with TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds()):
            Path(corpus, str(number)).write_bytes(seed)
        target = {"frames": frames, "commands": commands}[sys.argv[1]]
        atheris.Setup([sys.argv[0], corpus, *sys.argv[2:]], target)
        atheris.Fuzz()
