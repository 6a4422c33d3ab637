"""One position as a JSON Patch (RFC 6902) on the one before.

Unlike a library's patch it keeps the order of keys, on which a game's results can depend.
"""

from collections.abc import Iterator
from typing import Any, Literal, NotRequired

from pydantic_core import to_json
from typing_extensions import TypedDict


class Change(TypedDict):
    op: Literal["add", "remove", "replace"]
    path: str
    value: NotRequired[Any]


def changes(old: Any, new: Any, path: str = "") -> Iterator[Change]:
    """
    >>> [*changes({"a": [1, 2, 3]}, {"a": [1, 3], "b/": 4})]
    [{'op': 'remove', 'path': '/a/1'}, {'op': 'add', 'path': '/b~1', 'value': 4}]
    """
    if _same(old, new):
        return
    if isinstance(old, list) and isinstance(new, list):
        yield from _list_changes(old, new, path)
    elif isinstance(old, dict) and isinstance(new, dict) and _only_adds_at_end(old, new):
        for key, value in (old | new).items():
            inner = f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
            if key not in new:
                yield Change(op="remove", path=inner)
            elif key not in old:
                yield Change(op="add", path=inner, value=value)
            else:
                yield from changes(old[key], value, inner)
    else:
        yield Change(op="replace", path=path, value=new)


def _same(old: Any, new: Any) -> bool:
    return bool(old == new) and to_json(old) == to_json(new)


def _only_adds_at_end(old: dict[str, Any], new: dict[str, Any]) -> bool:
    kept = [key for key in old if key in new]
    # "-" means the end of a list in a path, and appliers refuse to replace it even as a key.
    return bool(kept) and list(new)[: len(kept)] == kept and "-" not in kept


def _list_changes(old: list[Any], new: list[Any], path: str) -> Iterator[Change]:
    old_end, new_end = len(old), len(new)
    while old_end and new_end and _same(old[old_end - 1], new[new_end - 1]):
        old_end, new_end = old_end - 1, new_end - 1
    shared = min(old_end, new_end)
    for index in range(shared):
        yield from changes(old[index], new[index], f"{path}/{index}")
    for _ in range(shared, old_end):
        yield Change(op="remove", path=f"{path}/{shared}")
    for index in range(shared, new_end):
        yield Change(op="add", path=f"{path}/{index}", value=new[index])
