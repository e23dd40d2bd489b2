"""A yes/no name as a clause, for a source that gives no sentence of its own.

The question is turned into a statement where that is safe. Otherwise the name's shape decides, and a name of no
known shape is taken for a thing that the site involves, or else is quoted.
"""

from __future__ import annotations

import re

Pair = tuple[str, str]
"""The clause for no, and the clause for yes."""


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


_VERBS = (
    "abut adjoin affect apply border change comply conform consent contain cover cross discharge disturb drain exceed "
    "exist face follow front have hold include increase involve keep lie meet need obstruct occupy own provide qualify "
    "receive reduce rely remove replace require sell serve stand touch treat use"
)
_ALSO_NOUNS = {"change", "discharge", "drain", "face", "front", "increase", "need", "stand", "use", "cover", "border"}
_PLACE = _any_of(
    "in on at within under over near beside outside inside above below behind along for out part next adjacent "
    "subject visible"
)
_STATE = (
    r"(?:\w{2,}[^e\W]ed|used|agreed|\w{2,}[ai]ble|(?:un)?"
    + _any_of(
        "met kept paid set found given built shown sent held made done sold lit cut taken broken known adequate "
        "hidden frozen written drawn grown worn chosen begun paved bought left "
        "present absent nearby likely active outstanding ready operating working pending complete valid vacant safe "
        "due late clear optional exempt open sufficient necessary tall historic new old large small temporary "
        "permanent public private residential commercial industrial dangerous vicious dead legal lawful steep "
        "loud quiet recent"
    )
    + ")"
)
_NOT_STATES = re.compile(r"\b(?:\w*shed|\w*(?<![ri])bed|\w*table|cable|hundred|\w*sled)$")
_SUBJECT = (
    "(?:it|this(?! part)|the "
    + _any_of(
        "site lot work project property parcel land building structure house dwelling applicant owner business use "
        "design sign fence tree dog animal vehicle permit application"
    )
    + ")"
)
_WHOLES = _any_of("site lot project parcel property use case offense development")
_MASS = re.compile(
    r"(?:[^su]s|ing|tion|ment|ance|ness|age|soil|water|runoff|work|land|access|fill|control|power|effect)$"
)
_HAPPENS = _any_of("lapses expires ends begins starts opens closes runs vests")
_HAPPENED = _any_of("arrived departed expired lapsed occurred happened died")
_IS_A_DAY = re.compile(r"\b(?:day|date|deadline|time|be|been|is|was)\b")
_LONGEST_QUESTION = 16


def clauses(name: str, question: str = "", subject: str = "it") -> Pair:
    """
    >>> clauses("has fence")
    ('it does not have a fence', 'it has a fence')
    >>> clauses("wells protected")[0], clauses("historic district", "Is the lot in the historic district?")[1]
    ('the wells are not protected', 'the lot is in the historic district')
    """
    return _from_question(question) or _from_name(name, question, subject)


def _done(name: str) -> tuple[str, str, str] | None:
    """The subject, verb and participle of a name such as "application received"."""
    thing, _, last = name.rpartition(" ")
    if not re.fullmatch(rf"(?!{_HAPPENED})\w{{2,}}[^e\W]ed|sent|given|paid|built|made|sold", last) or _IS_A_DAY.search(
        thing
    ):
        return None
    return _the(thing) if thing else "it", "were" if _be(thing) == "are" else "was", last


def occasion(name: str) -> str:
    """A question for a date or a time that is named for what happened; empty for any other name.

    >>> occasion("application received"), occasion("filed"), occasion("permit date")
    ('When was the application received?', 'When was it filed?', '')
    """
    return "When {1} {0} {2}?".format(*done) if (done := _done(name)) else ""


def event(name: str) -> str:
    """The same as a clause.

    >>> event("application received"), event("decision due"), event("permit lapses"), event("permit date")
    ('the application was received', 'the decision is due', 'the permit lapses', '')
    """
    thing, _, last = name.rpartition(" ")
    if _IS_A_DAY.search(thing):
        return ""
    if re.fullmatch(_HAPPENED, last):
        return _the(name) if thing else f"it {last}"
    if thing and last == "due":
        return f"{_the(thing)} {_be(thing)} due"
    if thing and re.fullmatch(_HAPPENS, last):
        return _the(name)
    return " ".join(_done(name) or ())


def one(thing: str) -> str:
    return f"{'an' if re.match('[aeio]|u(?!se|ni|ti)', thing) else 'a'} {thing}"


def third_person(verb: str) -> str:
    """
    >>> [third_person(verb) for verb in ("have", "apply", "stay", "reach", "cross", "drain")]
    ['has', 'applies', 'stays', 'reaches', 'crosses', 'drains']
    """
    if verb == "have":
        return "has"
    return re.sub("(?<![aeiou])y$", "ie", verb) + ("es" if verb.endswith(("ss", "ch")) else "s")


_PLAIN_VERB = {third_person(verb): verb for verb in _VERBS.split()}


def _either(subject: str, verb: str, rest: str) -> Pair:
    return f"{subject} {verb} not {rest}", f"{subject} {verb} {rest}"


def _doing(subject: str, verb: str, rest: str) -> Pair:
    return f"{subject} does not {verb} {rest}".strip(), f"{subject} {third_person(verb)} {rest}".strip()


def _from_question(question: str) -> Pair | None:
    """A question with alternatives or a negative in it would be misread once it is denied."""
    asked = question[:1].lower() + question[1:].removesuffix("?")
    unsafe = re.search(r"[,;:?.(]|\b(?:or|and|not|no|any\w*|every\w*|all|only|you|your|ever|yet)\b", asked)
    if unsafe or len(asked.split()) > _LONGEST_QUESTION:
        return None
    if found := re.fullmatch(r"(is|are|was|were) there (an? )?(.+)", asked):
        return f"there {found[1]} no {found[3]}", f"there {found[1]} {found[2] or ''}{found[3]}"
    if found := re.fullmatch(rf"(is|was) ({_SUBJECT}) ((?:an?|the|{_PLACE}|{_STATE})\b.*)", asked):
        # In "is the lot on the corner vacant", the subject runs on past its noun.
        runs_on = " " in found[3] and re.search(rf" {_STATE}$", found[3])
        return None if runs_on else _either(found[2], found[1], found[3])
    if found := re.fullmatch(r"(will|has|have) ((?:(?!that |which |what )\S+ ){1,5}?)(be(?:en)? .+)", asked):
        return _either(found[2].strip(), found[1], found[3])
    if found := re.fullmatch(rf"has ({_SUBJECT}|the(?: (?:of )?[A-Z]\w*)+) ((?:\w+ed|found|given|made|set) .+)", asked):
        return _either(found[1], "has", found[2])
    if found := re.fullmatch(rf"(does|will) ({_SUBJECT}) ({_any_of(_VERBS)}) (.+)", asked):
        return (
            _doing(*found.groups()[1:])
            if found[1] == "does"
            else _either(found[2], "will", " ".join(found.group(3, 4)))
        )
    return None


def _a(thing: str, question: str) -> str:
    """With the article that the question gives it, or else the one that its form calls for."""
    if not thing or re.match(rf"(?:an?|the|its|no|any|to|into|with|by|of|from|{_PLACE})\b|\d", thing):
        return _placed(thing, question)
    if found := re.search(rf"\b(an?|the) {re.escape(thing)}\b", question, re.I):
        return f"{found[1].lower()} {thing}"
    return thing if _MASS.search(thing) else one(thing)


def _placed(words: str, question: str) -> str:
    found = re.fullmatch(rf"((?:(?:{_PLACE}|to|into|with|by|of|from) )+)(.+)", words)
    if not found or re.match(r"(?:an?|the|its)\b|\d|(?:force|use|place|time|violation|default|writing)$", found[2]):
        return words
    return found[1] + _a(found[2], question)


def _from_name(name: str, question: str, subject: str) -> Pair:
    first, _, rest = name.partition(" ")
    thing, _, last = name.rpartition(" ")
    quoted = f"“{name}” does not hold", f"“{name}” holds"
    if re.search(r"\b(?:no|non|not|never|without)\b", name):
        return quoted
    if first in ("is", "was") and rest:
        return _either(subject, first, rest if re.fullmatch(rf"{_STATE}\b.*", rest) else _a(rest, question))
    if first in _PLAIN_VERB and rest and not re.fullmatch(_STATE, last):
        return _doing(subject, _PLAIN_VERB[first], _a(rest, question))
    if first == "has" and rest:
        return _either(subject, "has", rest)
    if found := re.fullmatch(r"(.+?) (is|are|was|were|has been|have been|ha(?:s|ve)(?= \w+(?:ed|en|un)\b)) (.+)", name):
        verb, _, been = found[2].partition(" ")
        return _either(_the(found[1]), verb, f"{been} {found[3]}".strip())
    if found := re.fullmatch(r"(.+?) has (.+)", name):
        return _doing(_the(found[1]), "have", _a(found[2], question))
    if found := re.fullmatch(r"(?:(.+) )?(must|may|can|will) (.+)", name):
        whose = _the(found[1]) if found[1] else subject
        return f"{whose} {'need' if found[2] == 'must' else found[2]} not {found[3]}", f"{whose} {found[2]} {found[3]}"
    ends_in_state = bool(re.fullmatch(_STATE, last)) and not _NOT_STATES.search(last)
    if re.fullmatch(_PLACE, first) and rest and not ends_in_state and first != "part":
        return _either(subject, "is", _placed(name, question))
    if re.match(rf"(?:{_STATE}|{_PLACE}) (?:{_PLACE}|to|by|of|from|with|before|after) ", name):
        return _either(subject, "is", f"{first} {_placed(rest, question)}")
    if found := re.fullmatch(rf"(.+?) (\w+ed|found|shown) ({_STATE}|{_PLACE} .+)", name):
        return _either(_the(found[1]), _be(found[1]), f"{found[2]} {_placed(found[3], question)}")
    if ends_in_state:
        if not thing or re.fullmatch(r"already|deemed|left|\w+ly", thing):
            return _either(subject, "is", name)
        return _either(_the(thing), _be(thing), last)
    if thing and last in _PLAIN_VERB and _PLAIN_VERB[last] not in _ALSO_NOUNS:
        return _doing(_the(thing), _PLAIN_VERB[last], "")
    if found := re.fullmatch(r"(.+) (in (?:force|effect|use|place))", name):
        return _either(_the(found[1]), _be(found[1]), found[2])
    # A later word that may be a verb or a preposition leaves no plain thing to speak of.
    if re.search(rf" (?:\w*[^su]s |\w+ed\b|only\b|{_PLACE} )", name):
        return quoted
    if re.fullmatch(_WHOLES, last):
        return _either("this", "is", _a(name, question))
    return _doing(subject, "involve", _a(name, question))


def _the(thing: str) -> str:
    return thing if re.match(r"(?:an?|the|more|other|all)\b", thing) else f"the {thing}"


def _be(thing: str) -> str:
    return "are" if re.search(r"[^su]s$", thing) else "is"
