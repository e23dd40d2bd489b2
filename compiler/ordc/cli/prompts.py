"""Puts one question on a terminal, until it gets a reply that can be used."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum

import click

from ordc.base.words import capitalized
from ordc.cli import terminal
from ordc.explain.answers import judge_of, official
from ordc.explain.cautions import doubt
from ordc.explain.english import choice_words, question_of
from ordc.explain.items import item_words
from ordc.graph.given import Item
from ordc.graph.nodes import Fact, ItemList
from ordc.graph.values import Value
from ordc.run.facts.values import read_value
from ordc.run.facts.writing import how_to_answer
from ordc.run.traces import Trace

_DONT_KNOW = ("?", "don't know", "dont know", "i don't know", "unknown", "skip")
_MOST_COUNTED = 100


class Reply(Enum):
    """Those that are no answer."""

    UNKNOWN = ""
    BACK = "back"
    DONE = "done"
    SKIP_ALL = "skip all"
    SEVERAL = "several"


def _read(prompt: str = ">") -> str:
    reply: str = click.prompt(prompt, "", show_default=False, prompt_suffix=" ")
    return reply.strip()


def _command(reply: str, *also: Reply | None) -> Reply | None:
    words = reply.lower().replace("’", "'")
    known = (Reply.UNKNOWN, Reply.BACK, Reply.DONE, *also)
    return (
        Reply.UNKNOWN if words in _DONT_KNOW else next((each for each in known if each and each.value == words), None)
    )


def _pose(node: Fact | ItemList, item: Trace) -> Reply | None:
    """Gives the reply that skips all such questions, where this is one for someone else."""
    where, judge = item_words(item), judge_of(node)
    question = question_of(item.program, node) + (f" (for {official(judge)} to decide)" if judge else "")
    terminal.heading(
        "\n".join(terminal.wrapped(f"{capitalized(where)}: {question}" if where else question, terminal.width()))
    )
    if node.words.hint:
        terminal.paragraph(node.words.hint)
    if not node.words.asked_of:
        return None
    terminal.paragraph(
        f'This is for {official(node.words.asked_of)}. Press Enter to leave it, or "skip all" to leave all such.'
    )
    return Reply.SKIP_ALL


def ask_fact(fact: Fact, item: Trace, alone_in: ItemList | None) -> Value | Reply:
    """`alone_in` is the list whose one item is only assumed."""
    skip, choices = _pose(fact, item), fact.type.choices
    hints = {each.choice: each.hint for each in fact.words.choices}
    for number, choice in enumerate(choices, 1):
        terminal.paragraph(
            f"{number}. {choice_words(fact, choice)}{f': {hint}' if (hint := hints.get(choice)) else ''}"
        )
    several = 'their numbers, with commas between, or "none"' if fact.type.kind == "set" else "its number or its words"
    more = f'; or "several", if there is more than one {alone_in.singular}' if alone_in else ""
    terminal.paragraph(f"({several if choices else how_to_answer(fact)}{more})")
    reply = _read()
    while True:
        is_choice = reply.lower() in map(str.lower, choices)
        if not is_choice and (command := _command(reply, skip, Reply.SEVERAL if alone_in else None)):
            return command
        try:
            value = read_value(fact, reply if is_choice else _spelled_out(fact, reply), item.program.units)
        except ValueError as cause:
            click.echo(f"  {cause}")
            reply = _read()
            continue
        if not (warning := doubt(item.program, fact, reply)):
            return value
        terminal.paragraph(f"{capitalized(warning)}.")
        if (again := _read("Press Enter to keep it, or type it again:")) in ("", reply):
            return value
        reply = again


def _spelled_out(fact: Fact, reply: str) -> str:
    """Choices given by their numbers or labels, in the source's words."""
    known = {choice_words(fact, choice).lower(): choice for choice in fact.type.choices}
    known |= {str(number): choice for number, choice in enumerate(fact.type.choices, 1)}
    items = [reply] if reply.lower() in known else reply.split(";") if ";" in reply else reply.split(",")
    return ";".join(known.get(item.strip().lower(), item) for item in items) if known else reply


def ask_list(items: ItemList, holder: Trace) -> tuple[Item, ...] | Reply:
    """All are named before any is asked about, so that a list that is saved is never half of one."""
    skip = _pose(items, holder)
    terminal.paragraph(f'(a name of your own for the first {items.singular}; or how many there are; or "none")')
    if command := _command(reply := _read(), skip):
        return command
    count = {"none": "0", "no": "0", "one": "1"}.get(reply.lower(), reply)
    if re.fullmatch("[0-9]{1,3}", count) and int(count) <= _MOST_COUNTED:
        return tuple(Item(str(number + 1), {}) for number in range(int(count)))
    names = [reply]
    while (reply := _read(f"Add another {items.singular}? Give its name, or press Enter:")).lower() not in (
        "",
        "no",
        "n",
    ):
        if command := _command(reply):
            return command
        if reply in names or reply.lower() in ("yes", "y"):
            click.echo(f"  give each {items.singular} a name of its own")
        else:
            names.append(reply)
    return tuple(Item(name, {}) for name in names)


def ask_untrue(statements: Sequence[str]) -> list[int] | Reply:
    """The places of those that are untrue."""
    terminal.heading("The answer rests on these assumptions. Which are untrue of your site?")
    terminal.table(((f"{number}.", words) for number, words in enumerate(statements, 1)), (3, terminal.width() - 9))
    terminal.paragraph(
        '(their numbers, with commas between; Enter or "none" to confirm that all are true; "?" if you are not sure)'
    )
    numbers = {str(place + 1): place for place in range(len(statements))}
    while (reply := _read()).lower() not in ("", "none"):
        if command := _command(reply):
            return command
        ticked = re.findall(r"[^\s,;]+", reply)
        if ticked and all(number in numbers for number in ticked):
            return sorted({numbers[number] for number in ticked})
        click.echo(f"  give numbers from 1 to {len(statements)}")
    return []
