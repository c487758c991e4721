"""Values that earlier formats packed by position. `test_releases.py` opens whole stores."""

import msgpack
import pytest

from vttbridge.rules.creature import Healing, Hit, Prompt, TurnStart
from vttbridge.tables.journal.formats import upgrade_update
from vttbridge.tables.journal.stored import unpack


@pytest.mark.parametrize(("is_radiant", "types"), [(True, ("radiant",)), (False, ())])
def test_a_hit_from_format_1_keeps_whether_it_was_radiant(is_radiant, types):
    stored = msgpack.packb([9, True, "melee", 5.0, is_radiant])
    assert unpack(stored, Hit) == Hit(9, critical=True, attack="melee", distance=5, types=types)


def test_what_waited_behind_a_feature_in_format_2_keeps_its_order_and_kind():
    def hit(damage, kind):
        return [damage, False, None, None, [], [], kind]

    hits = [hit(9, "inferred"), hit(0, "turn"), hit(4, "healing"), hit(2, "damage")]
    prompt = unpack(msgpack.packb(["p", "relentless_rage", 10, None, hits]), Prompt)
    assert (prompt.drop, prompt.since) == (Hit(9, inferred=True), (TurnStart(), Healing(4), Hit(2)))


def test_a_stored_update_is_sent_in_todays_spellings():
    asked = {"prompt": "p", "check": "relentless_endurance", "dc": None}
    state = {"awaiting": asked, "spent": ["death_ward"], "restore": ["undead_fortitude"]}
    card = {"facts": [{"kind": "death_ward", "damage": 40}]}
    upgrade_update({"creatures": [state], "cards": [card]})
    assert state == {
        "awaiting": asked | {"check": "confirm", "feature": "relentless_endurance", "choice": True},
        "spent_features": ["death_ward"],
        "restored_features": ["undead_fortitude"],
    }
    assert card["facts"] == [
        {"kind": "feature_holds", "feature": "Death Ward", "damage": 40, "hp": 1}
    ]
