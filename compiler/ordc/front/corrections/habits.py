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


def _nth_weekday(found: re.Match[str]) -> str:
    weeks = _ORDINALS.index(found[1].lower())
    return f"{f'{7 * weeks} days after ' if weeks else ''}the first {found[2]} on or after the first day of the month"


def _yearly_weekday(found: re.Match[str]) -> str:
    """In the year of the date that is tested, or else in this one."""
    day, year = 7 * _ORDINALS.index(found[4].lower()) + 1, "today" if found[1] else found[3] or "today"
    return f"{found[1] or ''}{found[2] or ''}the first {found[5]} on or after {found[6]} {day} of the year of {year}"


def _factor(value: str) -> str:
    return f"({value})" if re.search(r"[+-]|, | (?:plus|minus|or) ", value) else value


def _side(words: str) -> str:
    return words if words[0] in "<>" else f"is {words}"


def _counted(found: re.Match[str]) -> str:
    count = f"(the number of {found[3]}{found[4]})" if found[4] else f"the number of {found[3]}"
    return f"{count} {_side(found[1] or ' ').strip()} {found[2]}"


def _some_of(found: re.Match[str]) -> str:
    conditions = re.split(r",? (?:and|or) |, ", found[3])
    return f"{' + '.join(f'(if {condition} then 1 else 0)' for condition in conditions)} is {found[1]} {found[2]}"


def _end_of_month(found: re.Match[str]) -> str:
    last = monthrange(2000 + int(found[3]) % 400, MONTH_NAMES.index(found[2].title()) + 1)[1]
    return f"{found[1]} {found[2]} {last}, {found[3]}"


def _any_number(found: re.Match[str]) -> str:
    return f"({' or '.join(f'{found[1]} is {number}' for number in re.findall('[0-9]+', found[2]))})"


def _moved(base: str, sign: str, amount: str) -> str:
    return f"{base} * (100% {sign} {amount})" if amount.endswith(("%", "percent")) else f"{base} {sign} {amount}"


def _exceeds_by(found: re.Match[str]) -> str:
    return f"{found[1]} is {found[3] or 'at least '}{_moved(found[2], '+', found[4])}"


def _more_than(found: re.Match[str]) -> str:
    if found[3].lower() not in ("less", "lower"):
        return f"is {found[1] or ''}{_moved(found[4], '+', found[2])}"
    # To be at least 3 feet less is to be at most so much.
    relation = {"": "", "at least ": "at most ", "at most ": "at least "}.get(found[1] or "")
    return found[0] if relation is None else f"is {relation}{_moved(found[4], '-', found[2])}"


def _margin(found: re.Match[str]) -> str:
    return f"is between {_moved(found[2], '-', found[1])} and {_moved(found[2], '+', found[1])}"


def _shared_test(found: re.Match[str]) -> str:
    test = f"is{found[4]}" if found[4].startswith(" ") else found[4]
    return f"({found[1]} {test} {found[2]} {found[3]} {test})"


def _habits(*pairs: tuple[str, str | Callable[[re.Match[str]], str]]) -> list[Habit]:
    return [(re.compile(pattern, re.IGNORECASE), mended) for pattern, mended in pairs]


BEFORE_NAMES = _habits(
    (
        r"^((?:fact|outcome): [\w' -]+?) (?=an? \w+ (?:in|of) |a (?:date|number|percent)$|yes or no|one of|money)",
        r"\1, ",
    ),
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
    (r"\bdouble ", "2 * "),
    (r"\btriple ", "3 * "),
    (r"(?<=\d)'", " feet"),
    (r"(?<=\d)\"", " inches"),
    (r"(?<=\d)(?:st|nd|rd|th)\b(?! day)(?!,)", ""),
    (r"(?<=\d) (?:additional|extra) (?=.* (?:over|above|beyond|in excess of) )", " "),
    (r"(?<![\w.,/])(\d+)-(\d\d?/\d)", r"\1 \2"),
    (r"(?<=\d)¢", " cents"),
    (r"(?<=\d) o'clock", ""),
    (r", inclusive\b", ""),
    (r"\bper annum\b", "per year"),
    (r"\b(is|is not) true\b", r"\1 yes"),
    (r"\b(is|is not) false\b", r"\1 no"),
    (r"\bis (?:missing|absent|blank)\b", "is none"),
    (r"\b(?:falls|occurs) on\b", "is"),
    (r"\b(?:falls|occurs|lies) (?=between|within|before|after)", "is "),
    (r"\bis (not )?any of\b", r"is \1one of"),
    (r"\bis anything (?:but|except|other than)\b", "is not"),
    (rf"\bis ({_CHOICE}(?:, {_CHOICE})*),? and (?={_CHOICE})", r"is \1 or "),
    (rf"\b(includes?) (?={_CHOICE}(?:, {_CHOICE})*,? or {_CHOICE})", r"\1 any of "),
    (rf"({_NAME}) includes ({_CHOICE}) and (?={_CHOICE})", r"\1 includes \2 and \1 includes "),
    (rf"({_NAME}) is (?:one of )?(\d+(?:(?:, |,? or )\d+)+)(?={_END})", _any_number),
    (rf"\bthere is no ({_NAME})(?={_END})", r"\1 is none"),
    (rf"(?<=when )({_NAME}(?:, {_NAME})+),? (and|or) ", lambda found: f"{found[1]}, ".replace(",", f" {found[2]}")),
    (r"^(rule: (?:(?! when | if ).)+?)(?<!,) (but (?:not|no) (?:more|less) than)", r"\1, \2"),
    (r"^(require: .*, that )if (.+?),? then (?!.* else )(.+)", r"\1\3 when \2"),
    (rf"^(rule: {_NAME}) (?=when |if )", r"\1 is yes "),
    (r"\b(?:either|both) ", ""),
    (rf"\bneither ({_NAME}) nor ", r"not \1 and not "),
    (rf"({_NAME}) (?:is )?(not )?in (?={_CHOICE})", r"\1 is \2one of "),
    (rf"({_DAY}) is within ({_AMOUNT}) before or after ({_DAY})", r"\1 is between \2 before \3 and \2 after \3"),
    (
        rf"\b(of) (the (?:later|earlier|greater|lesser) of {_AMOUNT} (?:and|or) {_AMOUNT}){_END}",
        r"\1 (\2)",
    ),
    (r"(?<=\| )(\$?[\d,.]+%?) ?- ?(?=\$?[\d,.]+[^|/]*\|[^|]+\|)", r"\1 to "),
    (r" and (?:over|above|up)(?= \|)", " or more"),
    (r" and (?:under|below)(?= \|)", " or less"),
    (rf"^(rule: {_NAME} is )(?:free|waived)\b", r"\1$0"),
    (rf"^((?:rule|define): {_NAME} is )(?:equal to |the same as |yes if and only if )", r"\1"),
    (r"\bthe end of the (month|quarter)\b", r"the last day of the \1"),
    (r"\bthe (?:end|last day) of the (?:calendar )?year\b", "December 31 of the year"),
    (r"\b((?:day|week|month|year)s?) ago\b", r"\1 before today"),
    (r"\bthe (?:first )?anniversary of\b", "1 year after"),
    (rf"\bthe ((?:{_MONTH}) \d\d?) (?:next )?(?:following|after)\b", r"the first \1 after"),
    (r"\b(\d+ (?:year|month)s?) and (\d+ (?:day|month)s?) (after|before) ", r"\2 \3 \1 \3 "),
    (rf"\b(for each [\w -]+?) between ({_DAY}) and ", r"\1 from \2 to "),
    (rf"({_RELATION} \d+ [a-z ]+?) ha(?:ve|s) (?:passed|elapsed) since ", r"today is \1 after "),
    (rf"({_DAY}) is in (?:the current|this) (?:calendar )?year", r"the year of \1 is the year of today"),
    (rf"({_DAY}) is in (\d{{4}})\b", r"the year of \1 is \2"),
    (rf"\b(from|before|on or after) ({_MONTH}),? (\d{{4}})\b", r"\1 \2 1, \3"),
    (rf"\b(until|through|after) ({_MONTH}),? (\d{{4}})\b", _end_of_month),
    (r"(?<![\d:])(\d+):(\d)(?![\d:])", r"\1/\2"),
    (r"\bunless excused by (?:the )?", "unless excused by: "),
    (r"\b(at least|at most|more than) (\d+) of (.+, .+)", _some_of),
    (r", optional\b", " or none"),
    (rf"({_AMOUNT}) (<=?) ({_NAME}) (<=?) ", r"\1 \2 \3 and \3 \4 "),
    (rf"({_NAME}) exceeds ({_AMOUNT}) by ({_RELATION} )?({_AMOUNT}){_END}", _exceeds_by),
    (rf"\bis ({_RELATION} )?({_AMOUNT}) (more|greater|higher|less|lower) than ({_NAME})", _more_than),
    (rf"\bis within ({_NUMBER}(?: (?:feet|foot|inches))?) of ({_NAME})(?={_END})", _margin),
    (
        rf"\b(?:the amount )?by which ({_NAME}) exceeds ",
        lambda found: "of " * (found[0][0] == "b") + f"{found[1]} in excess of ",
    ),
    (rf"\bthe ratio of ({_NAME}) to |({_NAME}) as a percent(?:age)? of ", r"\1\2 / "),
    (
        rf"\bis ({_AMOUNT}) or (more|less) (before|after) ",
        lambda found: f"is at {'least' if found[2] == 'more' else 'most'} {found[1]} {found[3]} ",
    ),
    (r"(?<=[a-z]) (?:x|by) (?=\d[\d.]* [a-z])(?<!ed by )", " * "),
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
    (
        r"((?:\bof|times|plus|minus|[-+*/]) )"
        rf"(the (?:greater|lesser|sum|average) of {_AMOUNT} (?:and|or) {_AMOUNT}){_END}",
        r"\1(\2)",
    ),
    (
        rf"{_VALUE}, ([^,]+?),? or ([^,]+?),? whichever is (?:the )?(greatest|least|latest|earliest)",
        r"the \4 of \1, \2, \3",
    ),
    (r"(?<!,) (whichever|rounded|not to exceed|not exceeding|up to a maximum of)\b", r", \1"),
    (r", where\b", " where"),
    (r", otherwise$", " otherwise"),
    (r", (?:at least|minimum(?: of)?) ", ", not less than "),
    (r", (?:at most|up to|maximum(?: of)?|capped at) (?=[$\d\ue000-\ue3ff])", ", not more than "),
    (
        rf"^(rule: {_NAME} is )(?!if )(.+?) (?:when|if) (.+?)[,;]? (?:otherwise|else) (?=[$\d\ue000-\uebff])",
        r"\1if \3 then \2 else ",
    ),
    (rf"^(rule: {_NAME}) (?:=|means|equals) ", r"\1 is "),
    (rf"^(rule: {_NAME} is )(?:within )?(\d+ (?:business )?(?:day|week|month|year)s?) of (?={_DAY}$)", r"\1\2 after "),
    (rf"^(rule: {_NAME} is )within ({_AMOUNT}) (?:of|after) ", r"\1\2 after "),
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
    (rf"\b(?:from |between (?={_WEEKDAY}))({_WEEKDAY}) (?:through|to|and) |\b({_WEEKDAY}) to ", r"\1\2 through "),
    (rf"\bthe ({'|'.join(_ORDINALS)}) ({_WEEKDAY}) of the month", _nth_weekday),
    (
        rf"(^rule: )?(({_DAY}) is (?:(?:on or )?(?:before|after) )?)?the ({'|'.join(_ORDINALS)}) ({_WEEKDAY}) "
        rf"(?:of|in) ({_MONTH})(?: (?:of|in) (?:each|every|any) year)?",
        _yearly_weekday,
    ),
    (
        rf"({_AMOUNT})(?: per year (of {_NAME})| (of {_NAME}) per year) (?:for the days )?from ({_DAY}) to ({_DAY})",
        r"\1 \2\3 * (the days from \4 to \5) / 365 days",
    ),
    (rf"({_DAY}) is (before|after) (\d{{4}}){_END}", r"the year of \1 is \2 \3"),
    (
        r"^(rule: (?:the )?(.) is .+?),? provided,? (?:however, )?that (?:the )?\2 (?:shall|may) not exceed ",
        r"\1, not more than ",
    ),
    (r"\btill\b", "until"),
    (rf"^(require: .*, that )({_NAME}) implies (.+)", r"\1\3 when \2"),
    (
        rf"({_NAME}) is the ({'|'.join(_ORDINALS)})(?={_END})",
        lambda at: f"{at[1]} is {_ORDINALS.index(at[2].lower()) + 1}",
    ),
    (r"\bis a majority\b", "is more than 50%"),
    (
        rf"({_NUMBER}) for the first ({_NUMBER} [a-z ]+?) of ({_NAME}),? (?:and|plus) ({_NUMBER}) "
        rf"for each (?:additional )?({_NUMBER} [a-z ]+?)((?: or (?:fraction|part) thereof)?)(?={_END})",
        r"\1 plus \4 for each \5 of \3 in excess of \2\6",
    ),
    (r"(?<=, )a year(?=$|,)", "a whole number"),
    (r"(?<=, )an amount(?=$|,)", "money"),
    (r"^(outcome: .+), whichever is (greatest|least)$", r"\1, the \2"),
    (rf"^(rule: {_NAME} is (?:{_MONTH}) \d\d?) (?:of|in) (?:each|every) year", r"\1 of the year of today"),
    (rf"\bthere (?:is|are) at least 1 ({_ITEM})", r"there is at least one \1"),
    (rf"\bthere is ({_RELATION}) 1 ({_ITEM})", r"the number of <list of \2> is \1 1"),
    (rf"\bthe number of ({_NAME}) ({_NAME})", r"(the number of \2 where \1)"),
    (rf"\bthe number of ({_CHOICE}) ({_NAME})", r"(the number of \2 where <fact of \1> is \1)"),
    (rf"\b(?:every|each) ({_ITEM}) is ({_CHOICE})", r"<fact of \2> is \2 for all <list of \1>"),
    (rf"(?<!there is )\bno ({_ITEM}) is ({_CHOICE})", r"there is no \1 where <fact of \2> is \2"),
    (rf"\b(?:any|some|a) ({_ITEM}) is ({_CHOICE})", r"there is a \1 where <fact of \2> is \2"),
    (r"\bthe (?:largest|greatest|highest) ([\ue000-\ue3ff])", r"the greatest of \1 for all <list of \1>"),
    (r"\bthe (?:smallest|least|lowest) ([\ue000-\ue3ff])", r"the least of \1 for all <list of \1>"),
    (
        rf"({_RELATION}) (\d+(?:%| percent)) of (?:all |the )*({_NAME}) are ({_NAME})",
        r"(the number of \3 where \4) is \1 \2 of the number of \3",
    ),
    (rf"\b(?:any|some|a) ({_ITEM}) is (?={_NAME})", r"there is a \1 where "),
    (rf"(?<!there is )\bno ({_ITEM}) is (?={_NAME})", r"there is no \1 where "),
    (rf"(?<!for )\ball ({_NAME}) are ({_NAME})", r"\2 for all \1"),
    (rf"\b(?:every|each) ({_ITEM}) is ({_NAME})", r"\2 for all <list of \1>"),
    (rf"\bthere are ({_RELATION} )?(\d+(?: or (?:more|less|fewer))?) ({_NAME})( where .+)?", _counted),
    (rf"(number of (?:the )?(.).* \d+) (?:\2|{_ITEM})(?={_END})", r"\1"),
    (rf"(?<!\()(?<!\(the )({_FOLD} where .+?) ((?:{_COMPARED}|is) {_AMOUNT})$", r"(\1) \2"),
    (rf"\b(?:any|some|a) ({_ITEM}) has ", r"there is a \1 where "),
    (rf"(?<!there is )\bno ({_ITEM}) (?:has|where) ", r"there is no \1 where "),
    (
        rf"\b(?:the )?(?:total|sum|aggregate|combined)(?: of)? ({_NAME}) (?:of|for) (?:all (?:the )?|the )?(?={_NAME})",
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
    (r"^only: applies ", "only: "),
    (r"^only: (?!when|if|unless)", "only: when "),
    (r"^(in force: from .+) (?:through|to) ", r"\1 until "),
    (r"^in force: (?:on (?:and|or) after |(?!from|until|after|before))", "in force: from "),
    (r"^(fact: .+)(, for each .),? or none", r"\1 or none\2"),
    (r"^(fact: .+) from (\S+) to ", r"\1 between \2 and "),
    (r"^((?:fact|outcome): .*, )dollars per", r"\1money per"),
    (r"^((?:fact|outcome): .+ of .+?),? and (.)$", r"\1, \2"),
    (
        r"^((?:fact|outcome): [^,]+, (?:one|any) of )(?!the printed)([\w -]+(?:, (?!for each)[\w -]+)+)$",
        lambda found: found[1] + ", ".join(f'"{choice}"' for choice in re.split(", (?:or )?| or ", found[2])),
    ),
    (r"^default:", "assume:"),
    (r"^question:", "ask:"),
    (r"^(assume: )(true|false)$", lambda found: found[1] + ("yes" if found[2] == "true" else "no")),
    (r"(?<=\| )n/a(?= \|)", "not applicable"),
    (r"^then ", "expect "),
    (r"^given today is ", "as of "),
    (rf"^given (?:there are )?no ({_NAME})$", r"given \1 is none"),
    (rf"^(given|expect) (not )?({_NAME})$", lambda found: f"{found[1]} {found[3]} is {'no' if found[2] else 'yes'}"),
    (rf"^((?:given|expect) {_NAME}) = ", r"\1 is "),
    (r"^(expect .+) does not apply", r"\1 is not applicable"),
)
"""What these match is wrong wherever it stands, so all of them are applied."""

POSSIBLE = _habits(
    (
        rf"(?<=\bis )({_NAME}|{_NUMBER}),? (plus|minus|less|[-+]) (\d[\d.]*(?:%| percent))(?={_END})",
        lambda found: f"{found[1]} * (100% {'+' if found[2] in ('plus', '+') else '-'} {found[3]})",
    ),
    (rf"({_NAME}) (and|or) ({_NAME}) (?:are|(?=is |[<>]|exceeds ))(.+?)(?={_END})", _shared_test),
    (rf"({_NAME}) ({_COMPARED}) ({_AMOUNT}) or (?=\d)", r"\1 \2 \3 or \1 \2 "),
    (rf"(({_NAME}) is (?:(?! is ).)+? (?:and|but) )(?=(?:on or )?(?:before|after|prior to) )", r"\1\2 is "),
    (r", (and|or) ", r" \1 "),
    (rf"({_NAME}) (?:over|above) (?={_NAME})", r"\1 in excess of "),
    (rf"({_NAME}) (?={_RELATION} |between |before |after )(?![<>])", r"\1 is "),
    (r"\bper\b", "for each"),
    (r"(?<!fluid )\b(?=ounces?\b)", "fluid "),
    (r"(?<!for all )\bwhere\b", "when"),
    (rf"(for each {_ITEM}) after the first (\d+)", r"\1 in excess of \2"),
    (
        rf"(?<=\bis )({_NUMBER}) for the first ({_ITEM}),? (?:and|plus) "
        rf"({_NUMBER}) for each (?:additional|other|further) \2",
        r"\1 + \3 * (the number of <list of \2> - 1) when there is a \2",
    ),
    (rf"\b(?:for|of) (?:each|every) ({_ITEM})", r"for all <list of \1>"),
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
    (rf"({_NAME}) (?:-|minus) ({_NAME})(?={_END})", r"the hours from \2 to \1"),
    (r"\bper (gallon) per day\b", "per gpd"),
)
"""What these match may well be right, so each is tried by itself.

`<list of X>` is the list of the item or item's fact X, and `<fact of X>` the fact that has the choice X.
"""
