import hashlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from campaigns.core.errors import Refusal
from campaigns.core.events import BOARD, Subject
from renderers import draw
from tests.renderers.return_to_olympus.views import galaxy

GAME = "return-to-olympus"
VIEW = galaxy(4)
PLANET = VIEW.battles[0].planet
SUBJECTS = [
    BOARD,
    Subject("board", PLANET),
    Subject("battle", PLANET),
    Subject("blueprint", next(iter(VIEW.designs()))),
    Subject("chart"),
]


def digest(subject):
    pictures = draw(GAME, VIEW, subject)
    return hashlib.sha256(b"".join(it.data + it.alt.encode() for it in pictures)).hexdigest()


@pytest.mark.parametrize(
    ("subject", "reason"),
    [
        (Subject("board", "Atlantis"), 'no planet or system called "Atlantis"'),
        (Subject("battle", "Atlantis"), 'no planet called "Atlantis"'),
        (Subject("battle", list(VIEW.planets)[-1]), "no battle at"),
        (Subject("blueprint", "Secret"), 'no blueprint called "Secret"'),
        (Subject("portrait"), 'no picture called "portrait"'),
    ],
)
def test_an_unknown_name_is_refused(subject, reason):
    with pytest.raises(Refusal, match=reason):
        draw(GAME, VIEW, subject)


def digests_in_threads():
    with ThreadPoolExecutor(10) as pool:
        return list(pool.map(digest, SUBJECTS * 2))


def test_another_process_draws_the_same_bytes_in_threads_with_cold_caches():
    program = (
        "from tests.renderers.return_to_olympus.test_draw import digests_in_threads;"
        "print(*digests_in_threads())"
    )
    elsewhere = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[3],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        text=True,
    )
    assert elsewhere.split() == [digest(subject) for subject in SUBJECTS] * 2
