"""Ways of writing that are common in ordinances, each with the language's way of saying the same.

The patterns see a line in which each name, item and quoted choice is one character, so that none is ever altered.
"""

from __future__ import annotations

import re
from calendar import monthrange
from collections.abc import Callable

from ordc.graph.values import DAY_NAMES, MONTH_NAMES, show_number
from ordc.text.document.lints.figures import spelled

NAMES, ITEMS, CHOICES = range(0xE000, 0xE400), range(0xE400, 0xE800), range(0xE800, 0xEC00)
"""The characters that stand for them."""

_NAME = "(?:the )?[\ue000-\ue3ff]"
_ITEM, _CHOICE = "[\ue400-\ue7ff]", "[\ue800-\uebff]"
_END = r"(?=$| when | if | unless | despite | otherwise| and | or |,|\))"
_NUMBER = r"\$?\d[\d,./]*(?<![,.])%?"
_AMOUNT = rf"(?:{_NUMBER}(?: (?!and |or |when |but |nor |in )[a-z.]+(?:\(a\))?){{0,3}}?|{_NAME})"
_DAY = rf"(?:{_NAME}|today|[a-z]+ \d\d?, \d{{4}})"
_RELATION = r"(?:(?:not |no )?(?:less|more|greater|fewer) than|at least|at most|over|under|[<>]=?)"
_COMPARED = rf"(?:(?:is |shall be )?{_RELATION}|(?:(?:shall|may|does) not )?exceeds?)"
_VALUE = r"(?<=\bis )((?:(?! is ).)+?)"
_WEEKDAY = "|".join(DAY_NAMES)
_SPELLED = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen|[a-z]{3,5}ty|hundred|thousand"
_MEASURED = "in (?:height|width|length|depth|area|size|diameter)|high|tall|wide|long|deep"
_MONTH = "|".join(MONTH_NAMES)
_FOLD = rf"(?:the )?(?:number of|(?:sum|greatest|least|average) of .+? for all) {_NAME}"
_ORDINALS = ("first", "second", "third", "fourth")

Habit = tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]


def _in_digits(found: re.Match[str]) -> str:
    number = spelled(re.findall("[a-z]+", found[0].lower()))
    return found[0] if number is None else show_number(number) if number.denominator == 1 else f"({number})"


def _whole_month(found: re.Match[str]) -> str:
    first, last = found[1].title(), (found[2] or found[1]).title()
    return f"is between {first} 1 and {last} {monthrange(2000, MONTH_NAMES.index(last) + 1)[1]}"


def _days_through(found: re.Match[str]) -> str:
    start, end = (DAY_NAMES.index(found[at].title()) for at in (1, 2))
    days = [f"a {DAY_NAMES[(start + step) % 7]}" for step in range((end - start) % 7 + 1)]
    return "a weekday" if (start, end) == (0, 4) else f"{', '.join(days[:-1])} or {days[-1]}"


def _nth_weekday(found: re.Match[str]) -> str:
    weeks = _ORDINALS.index(found[1].lower())
    return f"{f'{7 * weeks} days after ' if weeks else ''}the first {found[2]} on or after the first day of the month"


def _factor(value: str) -> str:
    return f"({value})" if re.search(r"[+-]|, | (?:plus|minus|or) ", value) else value


def _side(words: str) -> str:
    return words if words[0] in "<>" else f"is {words}"


def _counted(found: re.Match[str]) -> str:
    count = f"(the number of {found[3]}{found[4]})" if found[4] else f"the number of {found[3]}"
    return f"{count} {_side(found[1] or ' ').strip()} {found[2]}"


def _both_reaches(found: re.Match[str]) -> str:
    subject, nearer, further, unit, start = found.groups()
    return f"{subject} is {nearer.removesuffix(unit)}{unit} {start} and {subject} is {further} {start}"


def _some_of(found: re.Match[str]) -> str:
    conditions = re.split(r",? (?:and|or) |, ", found[3])
    return f"{' + '.join(f'(if {condition} then 1 else 0)' for condition in conditions)} is {found[1]} {found[2]}"


def _both_ends(found: re.Match[str]) -> str:
    second = f"not {found[4]}" if found[3] == "nor" else found[4]
    return f"{found[1]} {found[2]} {'or' if found[3] == 'or' else 'and'} {found[1]} {_side(second)} "


def _habits(*pairs: tuple[str, str | Callable[[re.Match[str]], str]]) -> list[Habit]:
    return [(re.compile(pattern, re.IGNORECASE), mended) for pattern, mended in pairs]


BEFORE_NAMES = _habits(
    (rf"(?<=[a-z.]) (?:{_MEASURED})(?=$|[.,;]| (?:when|and|or) )", ""),
    (
        r"^((?:fact|outcome): [\w' -]+?) (?=an? \w+ (?:in|of) |a (?:date|number|percent)$|yes or no|one of|money)",
        r"\1, ",
    ),
    (r"\bthe hours of ", ""),
    (r"^(require: [\w' -]+?) that ", r"\1, that "),
    (
        r"^require: ((?:the )?([\w' -]+?) (?:[<>=]|is |shall |does not )[^,]*(?:,(?! that)[^,]*)*)$",
        r"require: \2 standard, that \1",
    ),
    (r"^(define: [\w' -]+?)(?: means| equals| =|,) ", r"\1 is "),
)
"""These are tried on the line as it is written."""

CERTAIN = _habits(
    (r"(?<![.\s][a-z])(?<!\bft)(?<!\bin)[.;]$", ""),
    (r"\s*(?:==)\s*", " is "),
    (r"\s*(?:!=|<>)\s*", " is not "),
    ("=>", ">="),
    ("=<", "<="),
    ("&&", "and"),
    (r"\|\|", "or"),
    (rf"\b(?:(?:{_SPELLED})[ -]?)+ \((\$?\d[\d,.]*%?)\)", r"\1"),
    (
        rf"\b(?:{_SPELLED})(?:[ -](?:{_SPELLED}|half|thirds?|quarters?|fourths?))*\b"
        r"(?!(?<=[^-]one) of )(?!(?<=[^-]one)$)",
        _in_digits,
    ),
    (r"(?<!-)\bhalf (?:of )?", "50% of "),
    (r"\b(?:twice|double) ", "2 * "),
    (r"\btriple ", "3 * "),
    (r"(?<=\d)'", " feet"),
    (r"(?<=\d)\"", " inches"),
    (r"(?<=\d)(?:st|nd|rd|th)\b(?! day)(?!,)", ""),
    (r"(?<=\d) (?:additional|extra) ", " "),
    (r"\b(for each) additional (?=\d)", r"\1 "),
    (r"\bper (?:each|every)\b", "for each"),
    (r"\bper annum\b", "per year"),
    (rf"\bper ({_ITEM})", r"for each \1"),
    (r"\b(is|is not) true\b", r"\1 yes"),
    (r"\b(is|is not) false\b", r"\1 no"),
    (r"\bis (?:missing|absent|blank)\b", "is none"),
    (r"\b(?:falls|occurs) on\b", "is"),
    (r"\b(?:falls|occurs|lies) (?=between|within|before|after)", "is "),
    (r" or (?:higher|taller|larger|longer|wider|older|over|above)\b(?! than)", " or more"),
    (r" or (?:lower|shorter|smaller|younger|under|below)\b(?! than)", " or less"),
    (r"\b(?:either|both) ", ""),
    (rf"\bneither ({_CHOICE}) nor ", r"not \1 or "),
    (rf"\bneither ({_NAME}) nor ", r"not \1 and not "),
    (rf"({_NAME}) (?:is )?(not )?in (?={_CHOICE})", r"\1 is \2one of "),
    (
        rf"({_NAME}) is ({_RELATION} \d+(?: [a-z]+)*?),? (?:but|and) "
        rf"({_RELATION} \d+((?: [a-z]+)+?)) ((?:before|after) {_DAY})",
        _both_reaches,
    ),
    (
        rf"({_NAME}) ((?:is|shall be|[<>]=?) (?:(?!is |when |and )[^|,\ue000-\uebff]|,\d)+?),? (but|and|or|nor) "
        rf"({_RELATION}|(?:on or )?(?:before|after)) (?=[$\d])",
        _both_ends,
    ),
    (rf"({_DAY}) is within ({_AMOUNT}) before or after ({_DAY})", r"\1 is between \2 before \3 and \2 after \3"),
    (
        rf"\b(after|before|from|of) (the (?:later|earlier|greater|lesser) of {_AMOUNT} (?:and|or) {_AMOUNT}){_END}",
        r"\1 (\2)",
    ),
    (r"(?<=\| )(\$?[\d,.]+%?) ?- ?(?=\$?[\d,.]+[^|/]*\|[^|]+\|)", r"\1 to "),
    (r" and (?:over|above|up)(?= \|)", " or more"),
    (r" and (?:under|below)(?= \|)", " or less"),
    (r" and (?:a maximum of|not more than|no more than) (?=\$)", ", not more than "),
    (rf"^(rule: {_NAME} is )(?:free|waived)\b", r"\1$0"),
    (rf"^((?:rule|define): {_NAME} is )(?:equal to |the same as |yes if and only if )", r"\1"),
    (r"\bthe end of the month\b", "the last day of the month"),
    (r"(?<![\d:])(\d+):(\d)(?![\d:])", r"\1/\2"),
    (r"\bunless excused by (?:the )?", "unless excused by: "),
    (r"\b(at least|at most|more than) (\d+) of (.+, .+)", _some_of),
    (r", optional\b", " or none"),
    (rf"({_AMOUNT}) (<=?) ({_NAME}) (<=?) ", r"\1 \2 \3 and \3 \4 "),
    (rf"({_NAME}) exceeds ({_AMOUNT}) by ({_RELATION}) ", r"\1 - \2 is \3 "),
    (
        rf"\bis ({_AMOUNT}) or (more|less) (before|after) ",
        lambda found: f"is at {'least' if found[2] == 'more' else 'most'} {found[1]} {found[3]} ",
    ),
    (r"(?<=[a-z]) (?:x|by) (?=\d[\d.]* [a-z])(?<!ed by )", " * "),
    (rf"(?<=[\ue000-\ue3ff]) less (?={_AMOUNT})(?!than)", " minus "),
    (
        rf"{_VALUE},? (?:increased|raised) by ({_AMOUNT}) (?:each|every|per|a) year (?:after|from|since) ({_DAY})",
        lambda found: f"{_factor(found[1])} * (100% + {found[2]}) ^ (the years from {found[3]} to today)",
    ),
    (
        rf"{_VALUE},? (increased|reduced|decreased) by (\d[\d.]*(?:%| percent))",
        lambda found: f"{_factor(found[1])} * (100% {'+' if found[2] == 'increased' else '-'} {found[3]})",
    ),
    (r",? increased by ", " plus "),
    (r",? (?:reduced|decreased) by ", " minus "),
    (rf"\bthe difference between ({_AMOUNT}) and ", r"\1 minus "),
    (r"\b((?:greater|lesser|later|earlier|larger|smaller) of [^,]+?) or (?!.*whichever)", r"\1 and "),
    (
        rf"{_VALUE}, ([^,]+?),? or ([^,]+?),? whichever is (?:the )?(greatest|least|latest|earliest)",
        r"the \4 of \1, \2, \3",
    ),
    (r"(?<!,) (whichever|rounded|not to exceed|not exceeding|up to a maximum of)\b", r", \1"),
    (r", (when|if(?! any)|unless|despite|notwithstanding|subject to|plus|minus|where)\b", r" \1"),
    (r", otherwise$", " otherwise"),
    (r", (?:at least|minimum(?: of)?) ", ", not less than "),
    (r", (?:at most|up to|maximum(?: of)?|capped at) (?=[$\d\ue000-\ue3ff])", ", not more than "),
    (r"\brounded to 2 decimal places\b", "rounded to the nearest $0.01"),
    (
        rf"^(rule: {_NAME} is )(?!if )(.+?) (?:when|if) (.+?),? (?:otherwise|else) (?=[$\d\ue000-\uebff])",
        r"\1if \3 then \2 else ",
    ),
    (rf"^(rule: {_NAME}) (?:=|means|equals) ", r"\1 is "),
    (rf"^(rule: {_NAME} is )within ({_AMOUNT}) of ", r"\1\2 after "),
    (r"\b(is within \d+ (?:business |calendar )?(?:day|week|month|year)s?) of ", r"\1 after "),
    (
        rf"({_DAY}) ([+-]) (\d+ (?:business )?(?:day|week|month|year)s?)(?={_END})",
        lambda found: f"{found[3]} {'after' if found[2] == '+' else 'before'} {found[1]}",
    ),
    (
        rf"\b(?:the )?(?:number of )?((?:business )?days|weeks|months|years) (?:between|from) ({_DAY}) "
        rf"(?:and|to|until) ",
        r"the \1 from \2 to ",
    ),
    (rf"\b(?:the )?((?:business )?days|weeks|months|years) since ({_DAY})", r"the \1 from \2 to today"),
    (rf"\bthe age of ({_DAY})", r"the years from \1 to today"),
    (rf"\b(for each [a-z ]+?) (from {_DAY} to {_DAY}) (or (?:fraction|part|portion) thereof)", r"\1 \3 \2"),
    (rf"({_DAY}) is in the same (?:calendar )?year as ", r"the year of \1 is the year of "),
    (rf"\bis (?:in|from|between) ({_MONTH})(?: (?:to|through|and) ({_MONTH}))?(?! \d)", _whole_month),
    (rf"\b(?:from )?({_WEEKDAY}) (?:through|to) ({_WEEKDAY})", _days_through),
    (rf"\bthe ({'|'.join(_ORDINALS)}) ({_WEEKDAY}) of the month", _nth_weekday),
    (r"\b(from (?:[\d:]+ ?[ap]\.?m\.?|noon|midnight|\d\d:\d\d)) (?:to|till) ", r"\1 until "),
    (r"\bis from (.+?) to ", r"is between \1 and "),
    (rf"\bthere (?:is|are) at least 1 ({_ITEM})", r"there is a \1"),
    (rf"\bthere are ({_RELATION} )?(\d+(?: or (?:more|less|fewer))?) ({_NAME})( where .+)?", _counted),
    (rf"(number of (?:the )?(.).* \d+) (?:\2|{_ITEM})(?={_END})", r"\1"),
    (rf"(?<!\()({_FOLD} where .+?) ({_COMPARED} {_AMOUNT})$", r"(\1) \2"),
    (rf"\b(?:any|some|a) ({_ITEM}) has ", r"there is a \1 where "),
    (rf"(?<!there is )\bno ({_ITEM}) (?:has|where) ", r"there is no \1 where "),
    (
        rf"\b(?:the )?(?:total|sum|aggregate)(?: of)? ({_NAME}) (?:of|for) (?:all (?:the )?|the )?(?={_NAME})",
        r"the sum of \1 for all ",
    ),
    (r"(?<=, )(?:true or false|a boolean|boolean|yes/no)", "yes or no"),
    (r"(?<=, )(?:an )?integer", "a whole number"),
    (r"(?<=, )a time(?=$|,)", "a time of day"),
    (r"(?<=, )(?:a )?(?:dollars|dollar amount|currency)(?=$|,)", "money"),
    (r"(?<=, )a length(?=$|,)", "a length in feet"),
    (r"(?<=, )an area(?=$|,)", "an area in square feet"),
    (r", the sum of (?:its|the) rules", ", the sum"),
    (r"^((?:fact|outcome|list|require): [^,]+,.*?)(?<!,) (for each) ", r"\1, \2 "),
    (rf"^(require: {_NAME}(?:, for each {_ITEM})?),(?! that| for each) ", r"\1, that "),
    (r"^exempt: (?!from )(?=when|if)", "exempt: from this section "),
    (r"^exempt: (?!from )", "exempt: from "),
    (r"^only: (?!when|if|unless)", "only: when "),
)
"""What these match is wrong wherever it stands, so all of them are applied."""

POSSIBLE = _habits(
    (rf"({_NAME}|for each [a-z ]+?) (?:over|above|beyond) (?={_AMOUNT})", r"\1 in excess of "),
    (r"\bper\b", "for each"),
    (r"(?<!for all )\bwhere\b", "when"),
    (
        rf"({_NUMBER}) for each ({_ITEM}) (?:over|above|in excess of|after the first) (\d+)",
        r"\1 * (the number of <list of \2> in excess of \3)",
    ),
    (
        rf"(?<=\bis )({_NUMBER}) for the first ({_ITEM}),? (?:and|plus) "
        rf"({_NUMBER}) for each (?:additional|other|further) \2",
        r"\1 + \3 * (the number of <list of \2> - 1) when there is a \2",
    ),
    (rf"\b(?:for|of) (?:each|every|any) ({_ITEM})", r"for all <list of \1>"),
    (rf"\b(?:every|each) ({_ITEM}) has (.+?)(?=$| when )", r"\2 for all <list of \1>"),
    (rf"\b((?:on or )?(?:after|before) (?:{_MONTH}) \d\d?)(?![\d,])", r"\1 of any year"),
    (
        r"(?<=, )(?:an? (?!length|area|volume|time|weight)[a-z ]+? in |in )?((?:square |cubic "
        r")?[a-z]+)(?=$|,| or none)",
        r"a quantity in \1",
    ),
    (
        r"(?<=, )(?=(?:length|area|volume|weight|time|rate|date|number|percent|count|whole)\b)",
        lambda found: "an " if found.string[found.end()] == "a" else "a ",
    ),
    (r"^(assume: |given .+ is )no$", r"\1none"),
    (r",(?=\S)(?<!\d,)", ", "),
)
"""What these match may well be right, so each is tried by itself. `<list of X>` is the list of the item X."""
