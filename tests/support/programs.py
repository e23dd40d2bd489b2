"""Random well-typed sources and facts, on which every back end is compared with the interpreter.

`generated(seed)` gives a source that compiles, and `random_facts` a site for it. The strategies `programs` and
`sites` wrap the two for hypothesis. `listing_programs` also have lists, clocks, gaps and relations.
"""

import random
from contextlib import contextmanager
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
LISTS = """\
  fact: hour, a time of day
  fact: frontage, a length in feet
    assume: width
  fact: oily, yes or no
    assume: no unless paved
  list: signs, each a sign
  fact: face, a length in feet, for each sign
  fact: lit, yes or no, for each sign
    assume: no
  fact: hung, a date or none, for each sign
  list: trees, each a tree
    assume: one
  fact: native, yes or no, for each tree
  list: stems, each a stem, for each tree
    assume: {stems}
  fact: girth, a length in inches, for each stem
"""
SINGULARS = {"signs": "sign", "trees": "tree", "stems": "stem"}
# What can be said of an item, besides what can be said of the one around it.
AROUND = {"signs": "", "trees": "", "stems": "trees"}
MORE_LEAVES = {
    "": {
        "length": ["frontage", "(width + well (if any))", "(the part of width over 10 feet up to 25 feet)"],
        "money": ["($2 * units ^ 2)", "($1 * (the remainder of units / 3))"],
        "date": ["(filed, or the next business day)", "(filed or revised (if any), whichever comes first)"],
    },
    "signs": {"length": ["face"] * 8, "date": ["hung"] * 4},
    "trees": {},
    "stems": {"length": ["girth"] * 8},
}
MORE_TESTS = {
    "": [
        "oily", "hour is from 10 p.m. until 7 a.m.", "hour is between noon and 10 p.m.", "hour < 6:30 a.m.",
        "filed is a Sunday", "filed is a business day", "filed is a holiday", "the year of filed is 2026",
        "filed is between November 15 and March 1", "revised is within 12 months before filed",
        "the business days from filed to today > 20 business days", "the months from filed to today >= 6 months",
    ],
    "signs": ["lit", "not lit", "hung is given", "face > 10 feet"] * 6,
    "trees": ["native", "not native"] * 10,
    "stems": ["girth >= 30 inches"] * 12,
}  # fmt: skip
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

    def leaves(self, kind):
        return LEAVES[kind]

    def tests(self):
        return TESTS

    def header(self):
        return HEADER

    each = ""
    """What ends the declaration of the outcome being written."""

    def value(self, kind, depth=2):
        if self.named[kind] and kind != "list" and self.chance(0.25):
            return self.pick(*self.named[kind])
        if not depth or kind in ("boolean", "choice", "list") or self.chance(0.55):
            return self.pick(*self.leaves(kind))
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
        return self.pick(*own) if own and self.chance(0.25) else self.pick(*self.tests())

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
            self.lines["1-1"].append(f"outcome: {name}, {TYPES[kind]}{combined}{self.each}")
        places = self.random.sample(ADDRESSES, self.pick(1, 2, 3, 4))
        for count, address in enumerate(places):
            tail = ""
            if kind == "require":
                head = f"require: {name}{self.each}, that {self.condition(1)}"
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
        text = self.header()
        for address, lines in self.lines.items():
            text += f"\n§ {address[:3]}. Rules.\n" if address.endswith("A") else ""
            text += f"\n{address[4:] or address[3] + '.'} Words.\n\n" if address != "1-1" else ""
            text += "".join(f"  {line}\n" for line in lines)
        return text


class _ListWriter(_Writer):
    """`level` is the list whose item the line being written can see. Each level has the names of its own outcomes."""

    def __init__(self, seed):
        self.level, self.folds = "", 0
        self.by_level = {level: ({kind: [] for kind in TYPES}, []) for level in MORE_TESTS}
        super().__init__(seed)
        self.by_level[""] = (self.named, self.outcomes)

    def header(self):
        return HEADER + LISTS.format(stems=self.pick("one", "none"))

    def seen(self):
        return dict.fromkeys(["", AROUND.get(self.level, ""), self.level])

    def leaves(self, kind):
        return [*LEAVES[kind], *(leaf for level in self.seen() for leaf in MORE_LEAVES[level].get(kind, ()))]

    def tests(self):
        return [*TESTS, *(test for level in self.seen() for test in MORE_TESTS[level])]

    @contextmanager
    def within(self, level):
        outer, self.level = self.level, level
        self.named, self.outcomes = self.by_level[level]
        yield
        self.level = outer
        self.named, self.outcomes = self.by_level[outer]

    @contextmanager
    def folding(self):
        items = self.pick(*["stems"] * 3 * (self.level == "trees"), "signs", "trees")
        self.folds += 1
        with self.within(items):
            yield items, self.pick("", f" where ({self.condition(0)})")
        self.folds -= 1

    def value(self, kind, depth=2):
        if kind not in ("length", "date") or self.folds > 1 or not self.chance(0.25):
            return super().value(kind, depth)
        way = self.pick("greatest", "least", *("sum", "sum", "average") * (kind == "length"))
        with self.folding() as (items, where):
            return f"(the {way} of ({self.value(kind, 1)}) for all {items}{where})"

    def condition(self, depth=2):
        if self.folds > 1 or not self.chance(0.2):
            return super().condition(depth)
        with self.folding() as (items, where):
            some, every = f"{SINGULARS[items]}{where})", f"(({self.condition(0)}) for all {items}{where})"
            return self.pick(
                f"(there is a {some}", f"(there is no {some}", every, f"(the number of {items}{where}) > 1"
            )

    def outcome(self, name):
        level = self.pick("", "", *SINGULARS)
        self.each = f", for each {SINGULARS[level]}" if level else ""
        with self.within(level):
            super().outcome(name)
            if self.chance(0.15):
                self.lines["1-1"].append(f"gap: {name} when {self.condition(0)}\n    reading: The law is silent.")
            if self.chance(0.1):
                self.lines["1-1"].append(f"always: {self.pick(*self.tests())} or {self.pick(*self.tests())}")
            if self.chance(0.5):
                tail = self.pick("", "", "\n    unless excused by: Board")
                self.lines["1-1"].append(f"require: {name} standard{self.each}, that {self.condition(1)}{tail}")


@cache
def generated(seed, lists=False):
    """The text of a source, and its compilation, which has no error."""
    for attempt in range(100):
        text = (_ListWriter if lists else _Writer)(f"{seed}/{attempt}").source()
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
            if isinstance(other, Constant) and node.type.kind == "boolean" and node.operator != "on_weekday":
                found[keys[node.arguments[0]]].append(other.value)
    return found


def random_facts(program, rng, absent=0.25, flat=False, level=""):
    """Facts for any program, as JSON holds them, crowded around its thresholds. Each is left out by `absent`.

    A list gets up to three items, or one that is written `flat`; with `flat` set, always that.
    """
    facts = {}
    for key in (key for key in program.lists if program.item_list(key).within == level):
        if flat or rng.random() < 0.3:
            facts |= random_facts(program, rng, absent, flat, key)
            facts |= {} if rng.random() < absent else {key: "one"}
        elif rng.random() >= absent:
            facts[key] = [random_facts(program, rng, absent, flat, key) for _ in range(rng.choice([0, 1, 2, 2, 3]))]
    for key, edges in _thresholds(program).items():
        fact = program.fact(key)
        if fact.each != level:
            continue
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
        elif fact.type.kind == "time":
            facts[key] = rng.choice(["00:00", "06:29", "06:30", "07:00", "12:00", "21:59", "22:00", "22:01"])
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
listing_programs = strategies.integers(0, 10**6).map(lambda seed: generated(seed, lists=True))


def sites(program, absent=(0, 0.1, 0.3, 0.7)):
    return strategies.builds(
        lambda seed, share: random_facts(program, random.Random(seed), share),
        strategies.integers(0, 10**6),
        strategies.sampled_from(absent),
    )
