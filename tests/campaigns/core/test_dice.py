import hashlib
import hmac

import pytest

from campaigns.core.dice import Dice, LoadedDice, commitment, new_secret
from campaigns.core.errors import Refusal

SECRET = "ab" * 32


def test_a_roll_follows_the_published_formula():
    dice = Dice(SECRET, {"Delos": 2})
    digest = hmac.new(SECRET.encode(), b"Delos:3", hashlib.sha256).hexdigest()
    assert dice.roll(20, "Delos") == 1 + int(digest, 16) % 20
    assert dice.rolls[0].label == "Delos:3"


def test_a_commitment_is_the_sha256_of_the_secret_text():
    assert commitment("abc").startswith("ba7816bf8f01cfea")  # the FIPS 180 test vector
    assert len(bytes.fromhex(new_secret())) == 32


def test_one_stream_does_not_disturb_another():
    alone, mixed = Dice(SECRET), Dice(SECRET)
    for _ in range(10):
        mixed.roll(6, "Sparta")
        assert mixed.roll(100, "Delos") == alone.roll(100, "Delos")


def test_loaded_dice_give_their_faces_and_refuse_an_impossible_one():
    dice = LoadedDice([3, 7])
    assert dice.roll(4, "x") == 3
    with pytest.raises(Refusal, match="7, but the die is a d6"):
        dice.roll(6, "x")
