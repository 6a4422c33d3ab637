"""The steps by which a state that an earlier release stored takes the present shape."""

from typing import Any


def gather_the_agenda(state: dict[str, Any]) -> None:
    """Format 1 kept a question, and the work that waited on it, under three keys."""
    question, battle, flight = (state.pop(key) for key in ("question", "battle", "flight"))
    agenda = state["agenda"] = [question] if question else []
    if battle:
        agenda += [{"hex": battle["hex"], **clash} for clash in battle["clashes"]]
        agenda.append({"hex": battle["hex"], "strength": battle["strength"]})
    if flight:
        agenda.append({"vertol": question["units"][0], "path": flight})
    if question and question["topic"] == "antimissiles":
        agenda.append("end-phase")
