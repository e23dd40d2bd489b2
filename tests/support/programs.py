"""Random well-typed sources and facts, on which every back end is compared with the interpreter.

`generated(seed)` gives a source that compiles, and `random_facts` a site for it. The strategies `programs` and
`sites` wrap the two for hypothesis.
"""

import random
from datetime import date, timedelta
from fractions import Fraction
from functools import cache

from hypothesis import strategies

from ordc.graph.nodes import Constant, Operation
from ordc.pipeline import compile_source

AS_OF = date(2026, 6, 15)

HEADER = """\
ordinance: Generated
  id: generated
  numbering: A. (1)
  closed: Saturday, Sunday, US federal holidays, December 24, March 3, 2026

§ 1-1. Facts.

  fact: corner, yes or no
  fact: paved, yes or no
  fact: hazard, yes or no
    judged by: Engineer
    assume: no
  fact: use, one of "home", "shop", "farm"
  fact: zone, one of "north", "south"
    assume: "north"
  fact: waters, any of "lake", "stream", "bog"
  fact: width, a length in feet
  fact: depth, a length in inches
  fact: well, a length in feet or none
  fact: lot, an area in square feet
  fact: share, a percent between 0% and 100%
  fact: units, a whole number
  fact: filed, a date
  fact: revised, a date or none
    assume: none
"""
TYPES = {
    "length": "a length in feet",
    "money": "money",
    "percent": "a percent",
    "date": "a date",
    "boolean": "yes or no",
    "choice": 'one of "low", "high"',
    "list": "a checklist",
}
LEAVES = {
    "length": ["width", "depth", "well", "10 feet", "25 feet", "30 inches", "2.5 feet"],
    "money": ["$0", "$12", "$43", "$50 per acre * lot", "$2.50 * units"],
    "percent": ["share", "35%", "40%", "2.5%"],
    "date": ["filed", "filed", "revised", "today", "January 31, 2026", "July 1, 2025"],
    "boolean": ["yes", "yes", "no"],
    "choice": ['"low"', '"high"'],
    "list": ['"map"', '"survey"', '"bond", "map"'],
}
TESTS = [
    "corner", "paved", "hazard", "not corner", 'use is "home"', 'use is not "farm"', 'use is one of "shop", "farm"',
    'zone is "south"', 'waters includes "lake"', 'waters does not include any of "bog", "stream"', "waters is none",
    "revised is given", "well is none", "lot >= 1 acre", "units is 3", "width is between 10 feet and 25 feet",
    "width * depth <= 35% of lot",
]  # fmt: skip
AXES = {
    "use": [['"home"', '"shop"', '"farm"'], ['"home", "shop"', '"farm"'], ['"home"', '"shop"']],
    "corner": [["yes", "no"]],
    "width": [["< 10 feet", "10 to 25 feet", "over 25 feet"], ["up to 10 feet", "25 feet or more"]],
    "units": [["0 to 2", "3 or more"]],
}
ADDRESSES = [f"1-{section}{part}" for section in (2, 3) for part in ("A", "A(1)", "A(2)", "B", "C", "C(1)")]


class _Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.named = {kind: [] for kind in TYPES}
        self.outcomes = []
        self.lines = {address: [] for address in ["1-1", *ADDRESSES]}

    def pick(self, *options):
        return self.random.choice(options)

    def chance(self, probability):
        return self.random.random() < probability

    def value(self, kind, depth=2):
        if self.named[kind] and kind != "list" and self.chance(0.25):
            return self.pick(*self.named[kind])
        if not depth or kind in ("boolean", "choice", "list") or self.chance(0.55):
            return self.pick(*LEAVES[kind])
        one, other = self.value(kind, depth - 1), self.value(kind, depth - 1)
        options = [f"greatest of {one}, {other}", f"{one}, not more than {other}"]
        if kind == "date":
            period = self.pick("3 business days", "20 business days", "10 days", "1 month", "1 year", "units * 1 day")
            return f"({self.pick(*options, *[f'{period} {way} {one}' for way in ('after', 'before', 'after')])})"
        step = {"length": "5 feet", "money": "$0.01", "percent": "1%"}[kind]
        options += [f"{one} + {other}", f"{one} - {other}", f"{one} / 3", f"{one} / units", f"{one} * 1.1"]
        options += [f"{one}, rounded {way} {step}" for way in ("to the nearest", "up to the next", "down to the next")]
        return f"({self.pick(*options, 'depth / width' if kind == 'percent' else f'share of ({one})')})"

    def condition(self, depth=2):
        if depth and self.chance(0.35):
            parts = [self.condition(depth - 1) for _ in range(self.pick(2, 2, 3))]
            return f"{self.pick('', '', 'not ')}({self.pick(' and ', ' or ').join(parts)})"
        if self.chance(0.35):
            kind = self.pick("length", "length", "percent", "money", "date")
            return f"{self.value(kind, 1)} {self.pick('<', '<=', '>', '>=', 'is', 'is not')} {self.value(kind, 1)}"
        own = [*self.named["boolean"], *(f'{name} is "low"' for name in self.named["choice"])]
        own += [f"{name} {self.pick('applies', 'does not apply')}" for name in self.outcomes]
        return self.pick(*own) if own and self.chance(0.25) else self.pick(*TESTS)

    def table(self, name, kind):
        keys = self.random.sample(sorted(AXES), self.pick(1, 2))
        rows, *columns = (self.pick(*AXES[key]) for key in keys)
        values = [self.value(kind, 1), self.value(kind, 1)] * 3 + ["not applicable", "no rule"]
        grid = [["", *columns[0]]] if columns else []
        grid += [[row, *(self.pick(*values) for _ in (columns[0] if columns else "."))] for row in rows]
        return f"table: {name} by {', '.join(keys)}", "".join(f"\n    | {' | '.join(row)} |" for row in grid)

    def outcome(self, name):
        kind = self.pick(*TYPES, "length", "require")
        combined = self.pick("", "", ", the greatest", ", the least") if kind in ("length", "money", "date") else ""
        if kind != "require":
            self.lines["1-1"].append(f"outcome: {name}, {TYPES[kind]}{combined}")
        places = self.random.sample(ADDRESSES, self.pick(1, 2, 3, 4))
        for count, address in enumerate(places):
            tail = ""
            if kind == "require":
                head = f"require: {name}, that {self.condition(1)}"
                tail = self.pick("", "\n    unless excused by: Board")
            elif kind == "list":
                head = f"rule: {name} includes {self.value(kind)}"
            elif self.chance(0.2):
                head, tail = self.table(name, kind)
            else:
                head = f"rule: {name} is {'not applicable' if self.chance(0.1) else self.value(kind)}"
            head += f" when {self.condition()}" if self.chance(0.75) else ""
            if not count and self.chance(0.25):
                head += " otherwise"
            elif count and self.chance(0.6):
                head += f" despite {self.pick(*places[:count])}"
            self.lines[address].append(head + tail)
        self.outcomes.append(name)
        if kind != "require":
            self.named[kind].append(name)

    def play(self):
        for _ in range(self.pick(0, 1, 2, 3)):
            here, target = self.random.sample(ADDRESSES, 2)
            if self.chance(0.4):
                target = here
                self.lines[here].append(f"only: when {self.condition(1)}")
            else:
                named = self.pick(target, target[:3], "this chapter", f"{target[:3]} except {target[:3]}B")
                self.lines[here].append(f"exempt: from {named} when {self.condition(1)}")
            if self.chance(0.4):
                lifted = self.pick(target, "this chapter")
                self.lines[self.pick(*ADDRESSES)].append(f"apply: {lifted} when {self.condition(0)} despite {here}")
        if self.chance(0.15):
            dated = self.pick("in force: from July 1, 2026", "in force: until July 1, 2026", "amended: July 1, 2026")
            self.lines[self.pick(*ADDRESSES)].append(dated)

    def source(self):
        for name, kind in (("span", "length"), ("big", "boolean")):
            self.lines["1-1"].append(f"define: {name} is {self.condition() if name == 'big' else self.value(kind)}")
            self.named[kind].append(name)
        self.play()
        for name in ("first", "second", "third", "fourth", "fifth")[: self.pick(2, 3, 5)]:
            self.outcome(f"{name} result")
        text = HEADER
        for address, lines in self.lines.items():
            text += f"\n§ {address[:3]}. Rules.\n" if address.endswith("A") else ""
            text += f"\n{address[4:] or address[3] + '.'} Words.\n\n" if address != "1-1" else ""
            text += "".join(f"  {line}\n" for line in lines)
        return text


@cache
def generated(seed):
    """The text of a source, and its compilation, which has no error."""
    for attempt in range(100):
        text = _Writer(f"{seed}/{attempt}").source()
        compilation = compile_source(text, "generated.ord")
        if not compilation.errors:
            return text, compilation
    raise AssertionError(compilation.errors)


@cache
def _thresholds(program):
    """Each fact's key, and the constants that it is compared with."""
    found = {key: [] for key in program.facts}
    keys = {index: key for key, index in program.facts.items()}
    for node in program.nodes:
        if isinstance(node, Operation) and len(node.arguments) == 2 and node.arguments[0] in keys:
            other = program.nodes[node.arguments[1]]
            if isinstance(other, Constant) and node.type.kind == "boolean":
                found[keys[node.arguments[0]]].append(other.value)
    return found


def random_facts(program, rng, absent=0.25):
    """Facts for any program, as JSON holds them, crowded around its thresholds. Each is left out by `absent`."""
    facts = {}
    for key, edges in _thresholds(program).items():
        fact = program.fact(key)
        if rng.random() < absent:
            continue
        if fact.type.optional and rng.random() < 0.3:
            facts[key] = "none"
        elif fact.type.kind == "boolean":
            facts[key] = rng.random() < 0.5
        elif fact.type.kind == "choice":
            facts[key] = rng.choice(fact.type.choices)
        elif fact.type.kind == "set":
            facts[key] = [choice for choice in fact.type.choices if rng.random() < 0.35]
        elif fact.type.kind == "date":
            around = rng.choice([*edges, date(2025, 12, 24), date(2026, 1, 31), AS_OF])
            facts[key] = (around + timedelta(rng.choice([0, 0, -1, 1, rng.randint(-400, 400)]))).isoformat()
        else:
            near = rng.choice([*edges, *edges, 0, 3, 10, 25, 43, 5400, 43560])
            number = round(Fraction(near) + Fraction(rng.choice([0, 0, 0, 1, -1, 100, 250, -100]), 100), 2)
            number = max(fact.low or 0, number if fact.high is None else min(number, fact.high))
            facts[key] = int(number) if fact.type.whole or number == int(number) else float(number)
    return facts


programs = strategies.integers(0, 10**6).map(generated)


def sites(program, absent=(0, 0.1, 0.3, 0.7)):
    return strategies.builds(
        lambda seed, share: random_facts(program, random.Random(seed), share),
        strategies.integers(0, 10**6),
        strategies.sampled_from(absent),
    )
