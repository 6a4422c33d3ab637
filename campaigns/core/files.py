"""Reading what users upload or type: text files, TOML scenarios and KEY=VALUE options."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib import resources
from typing import Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from campaigns.core.errors import Refusal, Unreadable
from campaigns.core.names import find, fold, shorten
from campaigns.core.orders.words import typed_lines

MAX_FILE_BYTES = 512 * 1024
_PROBLEMS_SHOWN = 5


def check_size(size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise Unreadable(f"The file is larger than the limit of {limit // 1024} KiB.")


def read_text(data: bytes, limit: int = MAX_FILE_BYTES) -> str:
    check_size(len(data), limit)
    if b"\0" in data:
        raise Unreadable("That is not plain UTF-8 text. Save the file as UTF-8.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Unreadable(f"Line {line} is not UTF-8 text. Save the file as UTF-8.") from None


def field_name(key: str) -> str:
    return fold(key).replace(" ", "_")


def _hyphenate(value: object) -> object:
    return fold(value).replace(" ", "-") if isinstance(value, str) else value


AnyCase = BeforeValidator(_hyphenate)
"""Lets `Annotated[HullClass, AnyCase]` read "Light Cruiser" as `light-cruiser`."""


class FileModel(BaseModel):
    """A table that users write. Its keys match in any letter case; an unknown key is refused."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, table: object) -> object:
        if not isinstance(table, Mapping):
            return table
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        matched = {}
        for typed, value in table.items():
            try:
                key = typed if typed in keys else find(typed, keys, "key")
            except Refusal as refusal:
                raise ValueError(str(refusal)) from None
            if key in matched:
                raise ValueError(f"{key} is given twice.")
            matched[key] = value
        return matched


Model = TypeVar("Model", bound=BaseModel)


def validate(model: type[Model], data: object, what: str) -> Model:
    """Build `model`, or refuse with the place and cause of each fault."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise Unreadable(explain(error, what)) from None


def explain(error: ValidationError, what: str) -> str:
    problems = []
    for problem in error.errors()[:_PROBLEMS_SHOWN]:
        place = "".join(
            f" {step + 1}" if isinstance(step, int) else f", {shorten(step)}"
            for step in problem["loc"]
        )
        cause = problem["msg"].removeprefix("Value error, ")
        if problem["type"] != "value_error" and isinstance(problem["input"], str | int | float):
            cause += f", not {shorten(repr(problem['input']))}"
        problems.append(f"{what}{place}: {cause.rstrip('.')}{'' if cause.endswith('?') else '.'}")
    if error.error_count() > _PROBLEMS_SHOWN:
        problems.append(f"There are {error.error_count() - _PROBLEMS_SHOWN} more faults.")
    return "\n".join(problems)


def read_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads("".join(f"{line}\n" for line in typed_lines(text)))
    except ValueError as error:
        raise Unreadable(f"The file is not valid TOML: {error}.") from None
    except RecursionError:
        raise Unreadable("The file nests its tables or lists too deeply.") from None


def read_data(package: str, name: str) -> dict[str, Any]:
    """The file `NAME.toml` of a package. `name` may include a folder."""
    return read_toml((resources.files(package) / f"{name}.toml").read_text("utf-8"))


def read_scenario(model: type[Model], text: str, game_id: str) -> Model:
    """Read a scenario file. `game` and `title` belong to every scenario, so `model` omits them."""
    table = read_toml(text)
    common = {fold(key): table.pop(key) for key in list(table) if fold(key) in ("game", "title")}
    if not common.get("game"):
        raise Unreadable(f'A scenario starts by naming its game: game = "{game_id}".')
    if fold(str(common["game"])) != fold(game_id):
        raise Unreadable(f"This scenario is for {shorten(str(common['game']))}, not {game_id}.")
    return validate(model, table, "Scenario")


def read_options(texts: Iterable[str]) -> dict[str, str]:
    """
    >>> read_options(["size=6, Max-Rounds = 10"])
    {'size': '6', 'max_rounds': '10'}
    """
    options = {}
    for text in texts:
        for pair in re.split(
            r"[\s,;]+(?=[\w-]+=)", re.sub(r"\s*=\s*", "=", " ".join(text.split()))
        ):
            key, _, value = pair.partition("=")
            if key and value:
                options[field_name(key)] = value
            elif pair:
                raise Unreadable(f'Write an option as KEY=VALUE, not "{shorten(pair)}".')
    return options


@contextmanager
def faults_at(*keys: str) -> Iterator[None]:
    """Make any refusal inside name this place in the scenario."""
    try:
        yield
    except Refusal as refusal:
        raise Unreadable(f"Scenario, {', '.join(map(shorten, keys))}: {refusal}") from None


def changed_options(options: FileModel) -> dict[str, str]:
    """Those that differ from the defaults, as they are typed."""
    changed = options.model_dump(exclude_defaults=True)
    return {key: str(value).lower() for key, value in changed.items()}
