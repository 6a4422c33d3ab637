from campaigns.core.events import PUBLIC, Event, Section, sections


def test_sections_gather_a_heading_but_keep_two_battles_apart():
    told = [
        Event("Owl moved.", PUBLIC, "Movement"),
        Event("Owl fires.", PUBLIC, "Round 1", topic="Delos"),
        Event("Lark fires.", PUBLIC, "Round 1", topic="Melos"),
        Event("Spear moved.", PUBLIC, "Movement"),
    ]
    assert sections(told) == [
        Section("Movement", ("Owl moved.", "Spear moved.")),
        Section("Round 1", ("Owl fires.",)),
        Section("Round 1", ("Lark fires.",)),
    ]
