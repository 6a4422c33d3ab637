from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.core.errors import Refusal
from campaigns.referee.clock.schedule import read_schedule


def utc(month, day, hour, minute=0):
    return datetime(2027, month, day, hour, minute, tzinfo=UTC)


# 1 March 2027 is a Monday. Berlin is UTC+1, and UTC+2 from 28 March to 31 October.
@pytest.mark.parametrize(
    ("schedule", "opened", "due"),
    [
        ("Mon, Thu 19:00 Europe/Berlin", utc(3, 2, 12), utc(3, 4, 18)),
        ("mondays and thursdays at 7pm berlin", utc(3, 2, 12), utc(3, 4, 18)),
        ("Mon, Thu 19:00 Europe/Berlin", utc(3, 4, 17, 55), utc(3, 8, 18)),
        ("Mon, Thu 19:00 Europe/Berlin", utc(3, 25, 18), utc(3, 29, 17)),
        ("every 2 days", utc(3, 1, 12), utc(3, 3, 12)),
        ("Every 90 Minutes", utc(3, 1, 12), utc(3, 1, 13, 30)),
        ("every 2 days 19:00 Europe/Berlin", utc(3, 26, 18, 5), utc(3, 28, 17)),
        ("daily 12am UTC", utc(3, 1, 1), utc(3, 2, 0)),
        ("daily 8:30 pm America/New York", utc(3, 1, 2), utc(3, 2, 1, 30)),
        ("daily 02:30 Europe/Berlin", utc(3, 27, 1, 30), utc(3, 28, 1)),
        ("daily 02:30 Europe/Berlin", utc(10, 30, 13, 10), utc(11, 1, 1, 30)),
        ("manual", utc(3, 1, 12), None),
        # New York is UTC−5, and UTC−4 from 14 March.
        ("Mon, Thu 7pm EST", utc(3, 2, 12), utc(3, 5, 0)),
        ("Mon, Thu 7pm EST", utc(3, 16, 12), utc(3, 18, 23)),
        ("Thursdays at 9 p.m. Eastern Time", utc(3, 2, 12), utc(3, 5, 2)),
        ("thurs noon PT", utc(3, 2, 12), utc(3, 4, 20)),
        ("Weds 12 noon US Central", utc(3, 1, 12), utc(3, 3, 18)),
        ("Thu midnight CET", utc(3, 1, 12), utc(3, 3, 23)),
        ("Thu 19:00 BST", utc(7, 6, 12), utc(7, 8, 18)),
        ("Thu 19:00 GMT", utc(7, 6, 12), utc(7, 8, 19)),
        ("Thu 19:00 UTC+2", utc(3, 2, 12), utc(3, 4, 17)),
        ("Thu 19:00 GMT-3:30", utc(3, 2, 12), utc(3, 4, 22, 30)),
        ("weekdays 8pm UTC", utc(3, 5, 20), utc(3, 8, 20)),
        ("Mon-Fri 8p.m. UTC", utc(3, 2, 20), utc(3, 3, 20)),
        ("Fri to Mon 8pm UTC", utc(3, 6, 20), utc(3, 7, 20)),
        ("7pm CET on Mondays and Thursdays", utc(3, 2, 12), utc(3, 4, 18)),
        ("7pm Mon, Thu Europe/Berlin", utc(3, 2, 12), utc(3, 4, 18)),
        ("7pm every other day CET", utc(3, 1, 18), utc(3, 3, 18)),
        ("noon daily Monterrey", utc(3, 1, 18), utc(3, 2, 18)),
        ("every other day", utc(3, 1, 12), utc(3, 3, 12)),
        ("1 day 12 hours", utc(3, 1, 12), utc(3, 3, 0)),
        ("every 1 day and 6 hours", utc(3, 1, 12), utc(3, 2, 18)),
        ("1d12h", utc(3, 1, 12), utc(3, 3, 0)),
    ],
)
def test_the_next_deadline(schedule, opened, due):
    assert read_schedule(schedule).deadline_after(opened) == due


@pytest.mark.parametrize(
    ("schedule", "cause"),
    [
        ("Mon 19:00", "time zone"),
        ("Mon 19:00 Europe/Berlni", "Europe/Berlin"),
        ("Mon 19:00 IST", "Asia/Kolkata, Europe/Dublin or Asia/Jerusalem"),
        ("Mon 19:00 XST", "Name a large city"),
        ("Mon 19:00 UTC+20", "14 hours"),
        ("7pm CET", "not a schedule"),
        ("Mon 25:00 UTC", "not a time"),
        ("every 1 minute", "10 minutes"),
        ("every 36 hours 19:00 UTC", "whole days"),
        ("sometimes", "not a schedule"),
    ],
)
def test_a_faulty_schedule_names_the_cause(schedule, cause):
    with pytest.raises(Refusal, match=cause):
        read_schedule(schedule)


WORDS = st.sampled_from(["every", "daily", "Mon", "fri,", "2", "0", "days", "7pm", "19:00", "UTC"])


@given(st.lists(WORDS | st.text(max_size=4), max_size=6))
def test_any_text_is_refused_or_gives_a_future_deadline(words):
    try:
        due = read_schedule(" ".join(words)).deadline_after(utc(3, 1, 12))
    except Refusal:
        return
    assert due is None or due >= utc(3, 1, 12) + timedelta(minutes=10)
