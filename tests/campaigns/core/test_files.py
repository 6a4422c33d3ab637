import pytest

from campaigns.core.errors import Unreadable
from campaigns.core.files import FileModel, read_options, read_scenario, read_text


class Planet(FileModel):
    name: str
    skydock: int = 0


class Galaxy(FileModel):
    planets: list[Planet]


def read(data):
    return read_scenario(Galaxy, read_text(data), "stars")


def test_a_file_as_a_phone_or_windows_saves_it_reads_like_a_clean_one():
    typed = "\ufeffGame = “Stars”\r\n\r\n[[Planets]]\r\nName = “Delos”\r\n"
    assert read(typed.encode()).planets == [Planet(name="Delos")]


def test_a_scenario_copied_out_of_a_discord_message_reads_like_a_clean_one():
    copied = '```toml\rgame\xa0= "stars"\r[[planets]]\rname = "Delos"\r```'
    assert read(copied.encode()).planets == [Planet(name="Delos")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'game = "stars"\n[[planets]]\nname = "A"\nskydok = 1', "planets 1.*Did you mean skydock"),
        (b'game = "stars"\n[[planets]]\nname = "A"\nskydock = "x"', "planets 1, skydock"),
        (b'game = "ogre"', "for ogre, not stars"),
        (b"game = \n", "line 1"),
        (b"\n\xe9", "Line 2 is not UTF-8"),
        (b"#" * 600_000, "512 KiB"),
    ],
    ids=["typo", "type", "game", "syntax", "encoding", "size"],
)
def test_a_faulty_file_is_refused_with_place_and_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data)


def test_an_option_needs_a_value():
    with pytest.raises(Unreadable, match="KEY=VALUE"):
        read_options(["balanced"])
