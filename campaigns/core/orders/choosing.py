"""Autocomplete and plain menus, for any declared order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from campaigns.core.menus import Choice, Menu, chosen, gone
from campaigns.core.names import capitalized, fold
from campaigns.core.orders.drafts import Draft, Step, begin
from campaigns.core.orders.grammar import Grammar
from campaigns.core.orders.order import AnyOrder


def open_drafts(kinds: Iterable[type[AnyOrder]], context: Any) -> Iterator[Draft]:
    """A beginning for each kind of which some order is legal."""
    drafts = (begin(kind, context) for kind in kinds)
    return (draft for draft in drafts if draft and draft.is_viable)


def completions(grammar: Grammar[AnyOrder], context: Any, words: Sequence[str]) -> list[Choice]:
    """What may legally follow these words. Joining words may be left out."""
    if not words:
        return [Choice(it.so_far, it.so_far) for it in open_drafts(grammar.kinds, context)]
    kind = grammar.kind(words[0])
    draft = begin(kind, context) if kind else None
    rest = list(words[1:])
    while draft:
        steps = list(draft.steps())
        joined = bool(rest) and _is_joint(draft, steps, rest[0])
        if joined:
            steps = [step for step in steps if step.joint] or steps
        rest = rest[joined:]
        if not rest:
            return _distinct(_completion(step, joined) for step in steps if step.is_legal)
        if endings := _endings(steps, rest):
            return endings
        draft, rest = _follow(draft, steps, rest)
    return []


def _is_joint(draft: Draft, steps: Sequence[Step], word: str) -> bool:
    joints = (joint for part in draft.kind.form.parts for joint in part.joints)
    return fold(word) in joints and all(fold(step.word) != fold(word) for step in steps)


def _follow(
    draft: Draft, steps: Sequence[Step], words: list[str]
) -> tuple[Draft | None, list[str]]:
    """Take the step that the most of these words spell."""
    by_word = {fold(step.word): step for step in reversed(steps)}
    for count in range(len(words), 0, -1):
        if step := by_word.get(fold(" ".join(words[:count]))):
            return step.draft, words[count:]
    return draft.taking(words[0]), words[1:]


def _endings(steps: Sequence[Step], words: Sequence[str]) -> list[Choice]:
    """The rest of each step of several words, such as `O1 treads`, that these words only begin."""
    begun = fold(" ".join(words))
    if any(fold(step.word) == begun for step in steps):
        return []
    return _distinct(
        Choice(rest := " ".join(step.written.split()[len(words) :]), step.label or rest, typed=rest)
        for step in steps
        if fold(step.written).startswith(f"{begun} ") and step.written.split()[len(words) :]
        if step.is_legal
    )


def _completion(step: Step, joined: bool) -> Choice:
    typed = step.written if joined else f"{step.joint} {step.written}".lstrip()
    detail = step.detail or _caption(step)[0]
    return Choice(step.word, step.label or step.word, detail, typed=typed)


def _caption(step: Step) -> tuple[str, str]:
    order = step.draft.order
    return order.caption(step.draft.context) if order else ("", "")


def verb_choice(draft: Draft) -> Choice:
    verb = draft.kind.form.verb
    if draft.order and not draft.goes_on:
        return giving(draft.order, draft.context, verb)
    return Choice(verb, verb.capitalize())


def giving(order: AnyOrder, context: Any, value: str = "") -> Choice:
    """The choice that gives an order, under its own caption."""
    label, detail = order.caption(context)
    return Choice(value or str(order), label or capitalized(str(order)), detail, str(order))


def offering(context: Any, *orders: AnyOrder) -> list[Choice]:
    """A choice for each of these that is legal."""
    return [giving(order, context) for order in orders if order.is_legal(context)]


def verbs_menu(kinds: Iterable[type[AnyOrder]], context: Any, path: Sequence[str]) -> Menu:
    """The path is a verb, and then a word for each step."""
    if not path:
        return Menu("Which order?", list(map(verb_choice, open_drafts(kinds, context))))
    by_verb = {kind.form.verb: kind for kind in kinds}
    return order_menu(chosen(by_verb, path[0]), context, path[1:])


def order_menu(kind: type[AnyOrder], context: Any, path: Sequence[str]) -> Menu:
    draft = draft_at(kind, context, path)
    choices = step_choices(draft)
    if wanted := draft.text_wanted:
        start, blank = wanted
        write = Choice(
            ":write", "Write it…", order=start, asks=blank.what, longest_answer=blank.limit
        )
        choices.insert(0, write)
    if order := draft.legal_order:
        choices.insert(0, Choice(":give", "Give the order", str(order), str(order)))
    question = f"Choose {_with_article(draft.wanted)}." if draft.wanted else ""
    return Menu(f"{capitalized(draft.so_far)}… {question}".rstrip(), choices)


def draft_at(kind: type[AnyOrder], context: Any, path: Sequence[str]) -> Draft:
    if not (draft := begin(kind, context)):
        raise gone()
    for value in path:
        draft = chosen({_step_choice(it).value: it for it in [*draft.steps()][::-1]}, value).draft
    return draft


def step_choices(draft: Draft) -> list[Choice]:
    return _distinct(map(_leading_on, draft.legal_steps()))


def _step_choice(step: Step) -> Choice:
    return Choice(step.word, step.label or step.word, step.detail)


def _leading_on(step: Step) -> Choice:
    choice, draft = _step_choice(step), step.draft
    if draft.goes_on or not draft.order:
        return choice
    label, detail = _caption(step)
    return replace(
        choice, label=label or choice.label, detail=detail or choice.detail, order=str(draft.order)
    )


def _distinct(choices: Iterable[Choice]) -> list[Choice]:
    firsts: dict[str, Choice] = {}
    for choice in choices:
        firsts.setdefault(choice.value, choice)
    return list(firsts.values())


def _with_article(what: str) -> str:
    return what if what.startswith(("a ", "an ", "the ")) else f"the {what}"
