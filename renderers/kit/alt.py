"""Alt text: what a picture shows, for those who cannot see it."""

from collections.abc import Iterable

from campaigns.core.names import shorten
from renderers.picture import MAX_ALT_LENGTH

_MORE = " And more."


def describe(sentences: Iterable[str]) -> str:
    """As many whole sentences as Discord allows, so give the most important first.

    >>> describe(["Turn 3.", "", "Sparta is under siege."])
    'Turn 3. Sparta is under siege.'
    """
    room = MAX_ALT_LENGTH - len(_MORE)
    told = ""
    for sentence in filter(None, sentences):
        longer = f"{told} {sentence}".lstrip()
        # Discord counts in UTF-16, where an emoji takes two places.
        if len(longer.encode("utf-16-le")) // 2 > room:
            return (told or shorten(sentence, room // 2)) + _MORE
        told = longer
    return told
