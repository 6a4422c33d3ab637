import pytest

from campaigns.core.errors import UnknownName
from campaigns.games import find_game
from campaigns.referee.queries.rules import notes_on


@pytest.mark.parametrize(
    ("game", "query", "first"),
    [
        ("battle-for-olympus", "sing", "Orpheus: Sing"),
        ("battle-for-olympus", "move", "Moving"),
        ("return-to-olympus", "seige", "Siege"),
        ("ogre", "ram", "Ramming"),
        ("ogre", "mine", "Mines"),
    ],
)
def test_a_word_its_stem_or_a_slip_finds_its_rule_first(game, query, first):
    assert notes_on(find_game(game), query)[0].title == first


@pytest.mark.parametrize(
    ("game", "query"), [("olympica", "ram"), ("return-to-olympus", "ice"), ("ogre", "?!")]
)
def test_part_of_another_word_finds_nothing(game, query):
    with pytest.raises(UnknownName, match="No rule speaks of"):
        notes_on(find_game(game), query)
