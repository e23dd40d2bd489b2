"""A statement as a question, where its shape makes that safe."""

from __future__ import annotations

import re

from ordc.base.words import capitalized
from ordc.explain.clauses import third_person

_HELPING = r"is|are|was|were|will|must|may|can|(?:has|have)(?= been\b| \w+ed\b| (?:found|begun|made|given|shown)\b)"
_DOING = (
    "apply need have take remove drain keep reach serve meet come lie stay flow receive disturb include involve "
    "build rebuild leave run use own add exceed cover stand hold get make"
)
_JOINS_CLAUSES = re.compile(
    r"\b(?:that|which|who|where|when|if|whether|because|while|not|no|none|never|nothing)\b|[,;:]"
)
_LONGEST_SUBJECT = 12


_PLAIN = {third_person(verb): verb for verb in _DOING.split()}
_VERB = re.compile(rf" (?:(?P<helping>{_HELPING})|(?P<doing>{'|'.join(_PLAIN)})|(?P<plural>apply|need|have))\b")


def as_question(statement: str) -> str:
    """
    >>> as_question("the soil is wet"), as_question("the site keeps its pond"), as_question("you need a permit")
    ('Is the soil wet?', 'Does the site keep its pond?', 'Do you need a permit?')
    >>> as_question("the outflow is slow, and has a route"), as_question("no permit is needed")
    ('Is it true that the outflow is slow, and has a route?', 'Is it true that no permit is needed?')
    """
    if found := re.fullmatch(r"(for every [^,]+), (.+)", statement):
        asked = as_question(found[2])
        return f"{capitalized(found[1])}, {asked[0].lower()}{asked[1:]}"
    if statement.startswith(("there is a", "there are ")) and not statement.startswith("there are no "):
        _, be, rest = statement.split(" ", 2)
        return f"{capitalized(be)} there {rest}?"
    outside_names = re.sub(r"“[^”]*”|\"[^\"]*\"|(?<=\d),(?=\d| \d{4})", lambda found: "x" * len(found[0]), statement)
    verbs = list(_VERB.finditer(outside_names))
    if len(verbs) == 1 and not _JOINS_CLAUSES.search(outside_names):
        (verb,) = verbs
        subject, rest = statement[: verb.start()], statement[verb.end() :]
        if len(subject.split()) <= _LONGEST_SUBJECT and (verb["helping"] or len(subject.split()) <= 4):
            if verb["helping"]:
                return f"{capitalized(verb['helping'])} {subject}{rest}?"
            return f"Does {subject} {_PLAIN[verb['doing']]}{rest}?" if verb["doing"] else f"Do {statement}?"
    return f"Is it true that {statement}?"
