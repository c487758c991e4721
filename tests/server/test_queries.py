from tests.support.frames import command, hp, roll, sheet, sync


async def test_a_preview_says_what_a_change_would_do_and_does_none_of_it(server):
    keys = await server.create_table()
    gm, viewer = await server.join(keys), await server.join(keys, "viewer")
    await gm.ask(hp(sheet(0), 5))
    await gm.ask(roll(1))
    seq = (await gm.ask(sync(sheet(9, "borin", exhaustion=4), sheet(9, "cleo"))))["seq"]
    query = {"type": "get_rules", "change": "deadlier"}
    effects = {each["creature"]: each["text"] for each in (await gm.ask(query))["effects"]}
    assert effects.keys() == {"aria", "borin"}
    assert "failures go from 2 to 0" in effects["aria"]
    assert "That would kill Borin." in effects["borin"]
    assert not (await viewer.ask(query)).get("effects")
    assert (await server.join(keys)).welcome["seq"] == seq


async def test_sheets_come_back_as_sent_and_only_to_the_gm(server):
    keys = await server.create_table()
    gm, viewer = await server.join(keys), await server.join(keys, "viewer")
    sent = sheet(9, features=["relentless"], feature_numbers={"relentless": 12}, initiative=14.5)
    await gm.ask(sync(sent))
    answer = await gm.ask({"type": "get_sheets"})
    assert answer["creatures"][0].items() >= sent.items()
    assert (await viewer.ask({"type": "get_sheets"}))["code"] == "forbidden"


async def test_a_viewer_gets_none_of_a_rule_files_comments(server):
    keys = await server.create_table("save_dc = 11 # The butler did it.")
    for access, is_told in (("gm", True), ("viewer", False)):
        answer = await (await server.join(keys, access)).ask({"type": "get_rules"})
        assert ("butler" in str(answer)) == is_told


async def test_a_viewers_welcome_hides_hp_that_was_shown_before(server):
    keys = await server.create_table(npc_hp="shown")
    gm = await server.join(keys)
    await gm.ask(hp(sheet(0, "ogre", kind="npc", max_hp=59), 57, damage=57))
    await gm.ask(hp(sheet(0), 13))
    await gm.ask(command("rules npc_hp=hidden"))
    told = str((await server.join(keys, "viewer", since=0)).welcome["cards"])
    assert ("Ogre dies" in told, "57" in told, "Aria takes 13" in told) == (True, False, True)


async def test_a_rehearsal_plays_by_the_tables_rules_and_leaves_no_trace(server):
    keys = await server.create_table('preset = "deadlier"')
    gm, viewer = await server.join(keys), await server.join(keys, "viewer")
    await gm.ask(sync(sheet(9)))
    before = (await server.join(keys)).welcome

    async def rehearse(event):
        return await gm.ask(event | {"rehearsal": True})

    assert (await rehearse(hp(sheet(0), 5)))["update"]["creatures"][0]["exhaustion"] == 1
    assert (await rehearse(command("undo")))["update"]["creatures"][0]["hp"] == 5
    crowd = sync(*(sheet(9, f"orc{number}") for number in range(8)))
    assert (await rehearse(crowd))["code"] == "too_many_creatures"
    assert (await rehearse(crowd | {"baseline": True}))["update"]["seq"] == 1
    assert (await viewer.ask(hp(sheet(0), 5) | {"rehearsal": True}))["code"] == "forbidden"
    assert (await server.join(keys)).welcome == before
