"""Giving, listing, changing and withdrawing orders, and every way of getting them wrong."""

import pytest

from tests.bot.table import CampaignTable, choose, last, said

DESIGN = "design Lancer destroyer kinetics 3 ablative 5"


def typed_in(form):
    return form.modal["components"][0]["component"].get("value")


async def test_a_later_order_for_a_ship_replaces_the_earlier_one(game):
    await game.slash(game.ann, "move", what="Owl", to="Delos")
    assert "No longer ordered" in await game.says(game.ann, "move", what="owl", to="Kythera")
    listed = await game.says(game.ann, "orders")
    assert "1. `move Owl to Kythera`" in listed
    assert "Delos" not in listed


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("move", {"what": "Owl", "to": "Delso"}, "Did you mean Delos"),
        ("move", {"what": "Spear", "to": "Delos"}, "Spear"),
        ("upgrade", {"planet": "Sparta"}, "Sparta"),
        ("design", {"name": "Fat", "hull": "corvette", "systems": "lasers 5 ablative 5"}, "6"),
        ("play", {"order": "mvoe Owl to Delos"}, "Did you mean move"),
        ("orders", {"withdraw": 3}, "no number 3"),
        ("orders", {"file": ("big.txt", b"#" * 600_000)}, "512 KiB"),
        ("orders", {"file": ("old.txt", b"move \xd6wl")}, "UTF-8"),
        ("orders", {"file": ("many.txt", b"upgrade Athens\n" * 301)}, "limit is 300"),
    ],
)
async def test_bad_input_is_refused_in_private_and_changes_nothing(game, command, options, cause):
    posts = len(game.posts())
    assert cause in await game.says(game.ann, command, **options)
    assert "None yet" in await game.says(game.ann, "orders")
    assert len(game.posts()) == posts


async def test_an_unaffordable_order_is_kept_with_a_warning(game):
    await game.slash(game.bob, "play", order="design Wall frigate ablative 5 reflective-coating 3")
    await game.slash(game.bob, "upgrade", planet="Sparta")
    assert "⚠️" in await game.says(game.bob, "build", blueprint="Wall", planet="Sparta")


async def test_a_batch_names_every_bad_line_and_is_kept_for_mending(game):
    batch = f"{DESIGN}\nmove Owl to Nowhere\n\nupgrade Sparta"
    form = await game.slash(game.ann, "orders", write=True)
    refusal = await game.ann.submit_modal(form, {"text": batch})
    assert "Line 2" in said(refusal)
    assert "Line 4" in said(refusal)
    assert await last(refusal).attachments[0].read() == batch.encode()
    assert "None yet" in await game.says(game.ann, "orders")

    await game.stage.restart()
    form = await game.ann.click(last(refusal), label="Edit and send again")
    assert typed_in(form) == batch
    saved = said(await game.ann.submit_modal(form, {"text": f"{DESIGN}\nmove Owl to Delos"}))
    assert "2. `move Owl to Delos`" in saved


async def test_a_form_does_not_overwrite_orders_given_while_it_was_open(game):
    form = await game.slash(game.ann, "orders", write=True)
    await game.slash(game.ann, "upgrade", planet="Athens")
    refusal = await game.ann.submit_modal(form, {"text": "move Owl to Delos"})
    assert "changed while that form was open" in said(refusal)
    assert last(refusal).attachments
    assert "upgrade Athens" in await game.says(game.ann, "orders")


async def test_a_file_as_people_save_it_gives_the_clean_orders(game):
    build = "Build lancer AT athens name “Swift Justice” "
    text = f"\ufeff# Turn 1\r\n\r\nATHENIANS: {DESIGN}\r\n{build}\r\n"
    saved = await game.says(game.ann, "orders", file=("orders.txt", text.encode()))
    assert '2. `build Lancer at Athens name "Swift Justice"' in saved


async def test_a_design_in_use_cannot_be_withdrawn(game):
    await game.slash(game.ann, "play", order=f"{DESIGN}; build Lancer at Athens")
    assert "depends on" in await game.says(game.ann, "orders", withdraw=1)
    listed = await game.slash(game.ann, "orders")
    await choose(game.ann, last(listed), "2. build")
    assert "None yet" in await game.says(game.ann, "orders", withdraw=1)


async def test_an_order_moves_up_as_far_as_its_design_allows(game):
    await game.slash(game.ann, "play", order=f"{DESIGN}; upgrade Athens; build Lancer at Athens")
    listed = await game.says(game.ann, "orders", first=3)
    assert "1. `design" in listed
    assert "2. `build" in listed


async def test_autocomplete_offers_only_what_the_player_can_use(game):
    ann = game.ann
    assert await game.suggestions(ann, "move", "what") == ["Owl"]
    assert await game.suggestions(ann, "upgrade", "planet") == ["Athens"]
    assert await game.suggestions(ann, "colonize", "planet") == []
    assert await game.suggestions(ann, "move", "to", "del", what="Owl") == ["Delos"]
    await game.slash(ann, "play", order=DESIGN)
    assert "Lancer" in await game.suggestions(ann, "build", "blueprint")
    assert "Lancer" not in await game.suggestions(game.bob, "build", "blueprint")
    assert await game.suggestions(game.eve, "move", "what") == []
    assert await game.suggestions(ann, "play", "order", "upgrade") == ["upgrade Athens"]


async def test_a_pending_design_is_unknown_to_others(game):
    await game.slash(game.ann, "play", order=DESIGN)
    assert last(await game.slash(game.ann, "blueprint", name="Lancer")).attachments
    assert not last(await game.slash(game.bob, "blueprint", name="Lancer")).attachments
    assert "Lancer" not in await game.says(game.bob, "panel")
    assert b"Lancer" not in await game.export(game.bob)


async def test_mending_a_batch_that_was_to_add_keeps_the_saved_orders(game):
    await game.slash(game.ann, "upgrade", planet="Athens")
    refusal = await game.slash(game.ann, "play", order="move Owl to Delso; battles live")
    form = await game.ann.click(last(refusal), label="Edit and send again")
    saved = said(await game.ann.submit_modal(form, {"text": "move Owl to Delos; battles live"}))
    assert "1. `upgrade Athens`" in saved
    assert "3. `battles live`" in saved


async def test_paying_first_changes_no_destination(stage):
    game = await CampaignTable(stage).begin(scenario="border-war")
    given = "upgrade Athens; move Owl and Lark to Aegina; move Owl to Delos"
    await game.slash(game.ann, "play", order=given)

    assert "can stand no higher" in await game.says(game.ann, "orders", first=3)
    assert "1. `move Owl" in await game.says(game.ann, "orders", first=2)
