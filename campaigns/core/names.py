"""Names match in any letter case, with or without accents. A near miss is never guessed."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from campaigns.core.errors import UnknownName, Unreadable

MAX_NAME_LENGTH = 40
_LISTED_AT_MOST = 10
_STRAIGHT_QUOTES = str.maketrans("“”„«»‘’", '"""""\'\'')
# Emoji and some scripts need these, but they must not make two names that look alike differ.
_JOINERS = "\u200c\u200d\ufe0f"
# Strokes and ligatures, which Unicode does not take apart as it does accents.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", **dict.fromkeys(_JOINERS, "")}
)


def straighten_quotes(text: str) -> str:
    """Undo the curly quotes that phones type."""
    return text.translate(_STRAIGHT_QUOTES)


@lru_cache(maxsize=1 << 15)
def fold(name: str) -> str:
    """The form in which names are compared. Hyphens and underscores count as spaces."""
    letters = unicodedata.normalize("NFKD", straighten_quotes(name)).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(bare.translate(_PLAIN_LETTERS).replace("-", " ").replace("_", " ").split())


def lookup(typed: str, names: Iterable[str]) -> str | None:
    """The name that `typed` spells, if there is one."""
    wanted = fold(typed)
    return next((name for name in names if fold(name) == wanted), None)


def find(typed: str, names: Iterable[str], what: str) -> str:
    """The name that `typed` spells. The refusal shows `names`: pass only those the reader may know.

    >>> find("DELOS", ["Athens", "Délos"], "planet")
    'Délos'
    """
    known = list(names)
    if (name := lookup(typed, known)) is not None:
        return name
    missing = f'There is no {what} called "{shorten(typed)}".'
    near = process.extractOne(
        shorten(typed), known, scorer=fuzz.WRatio, processor=fold, score_cutoff=72
    )
    if near:
        raise UnknownName(f"{missing} Did you mean {near[0]}?")
    if 0 < len(known) <= _LISTED_AT_MOST:
        raise UnknownName(f"{missing} Choose from {listing(known, 'or')}.")
    raise UnknownName(missing)


def near_miss(typed: str, names: Iterable[str]) -> str | None:
    """The name that is one slip of the finger away, if there is one."""
    near = process.extractOne(
        typed, list(names), scorer=OSA.distance, processor=fold, score_cutoff=1
    )
    return near[0] if near and len(typed) > 4 else None


def echoes(one: str, other: str) -> bool:
    """Whether a word of each begins alike, so that a reader could confuse them.

    >>> echoes("Spartans", "Iron Sparta"), echoes("Trojans", "Troy"), echoes("Thebans", "The Hive")
    (True, True, False)
    """

    def stems(name: str) -> set[str]:
        return {word[:3] for word in fold(name).split() if len(word) > 3}

    return bool(stems(one) & stems(other))


def new_name(typed: str, what: str) -> str:
    """Tidy a name that a user has made up, or refuse it."""
    name = " ".join(unicodedata.normalize("NFC", straighten_quotes(typed)).split())
    if len(name) > MAX_NAME_LENGTH:
        raise Unreadable(
            f"A {what} name may have {MAX_NAME_LENGTH} characters; this one has {len(name)}."
        )
    if not any(letter.isalnum() for letter in name):
        raise Unreadable(f"A {what} name needs at least one letter or digit.")
    if any(_is_invisible(letter) for letter in name):
        raise Unreadable(f"A {what} name cannot hold invisible characters.")
    return name


def new_text(typed: str, what: str, limit: int) -> str:
    """Tidy a user's own words into one paragraph, or refuse them."""
    text = " ".join(straighten_quotes(typed).split())
    if len(text) > limit:
        raise Unreadable(f"{what.capitalize()} may have {limit} characters, not {len(text)}.")
    return "".join(letter for letter in text if not _is_invisible(letter))


def _is_invisible(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cf", "Cs") and letter not in _JOINERS


def shorten(text: str, limit: int = 60) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone.

    >>> capitalized("the U.N.")
    'The U.N.'
    """
    return text[:1].upper() + text[1:]


def with_full_stop(sentence: str) -> str:
    """
    >>> with_full_stop("Victory for the U.N."), with_full_stop("Victory for the Web")
    ('Victory for the U.N.', 'Victory for the Web.')
    """
    return f"{sentence.removesuffix('.')}."


def listing(items: Iterable[str], conjunction: str = "and") -> str:
    """
    >>> listing(["Athens", "Delos", "Sparta"])
    'Athens, Delos and Sparta'
    """
    *first, last = list(items) or ["none"]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def some(names: Sequence[str], most: int = 3) -> str:
    """
    >>> some(["Owl", "Lark", "Kite", "Wren"])
    'Owl, Lark and 2 more'
    """
    rest = [f"{len(names) - most + 1} more"] if len(names) > most else []
    return listing([*names[: most - 1], *rest] if rest else names)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """
    >>> counted(1, "turn"), counted(2, "die", "dice")
    ('1 turn', '2 dice')
    """
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
