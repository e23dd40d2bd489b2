"""Equations, written out on one line so that they keep their value: Word's, MathML and LaTeX."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element

from ordc.text.importer.blocks import Ledger, quoted
from ordc.text.importer.formats.glyphs import lowered, raised

M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"

_ONE_TERM = re.compile(r"[\w.,%$]*|\([^()]*\)")
_LATEX_TOKEN = re.compile(r"\\[A-Za-z]+ ?|\\.|.", re.S)
_LATEX_SIGNS = {
    "times": "×", "cdot": "·", "div": "÷", "pm": "±", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠",
    "neq": "≠", "approx": "≈", "lt": "<", "gt": ">", "sum": "∑", "circ": "°", "degree": "°", "infty": "∞", "ast": "*",
    "quad": " ", "qquad": " ", ",": " ", ";": " ", ":": " ", "\\": "; ", "!": "", "left": "", "right": "",
    "displaystyle": "",
}  # fmt: skip
_LATEX_WRAPPERS = re.compile(r"text\w*|math\w+|operatorname|mbox|boldsymbol")
_DEEPEST = 50
TYPED = re.compile(
    r"\$\$([^$]{1,1000})\$\$|\$(?=[^$]{0,200}(?:\\[a-z]{2}|\w\^))(\S[^$]{0,300})(?<! )\$(?!\d)"
    r"|\\[(\[]([^\n]{0,200}?(?:\\[a-z]{2}|\w\^)[^\n]{0,300}?)\\[)\]]"
)
"""LaTeX between the signs that tell a web page to typeset it."""


class _Fraction(str):
    """Text that must be kept apart from a figure or a letter beside it."""


class _Scripted(str):
    """Text that ends in a power or an index written on the line, which a letter after it would join."""


def _grouped(text: str) -> str:
    return text if _ONE_TERM.fullmatch(text := text.strip()) else f"({text})"


def _fraction(above: str, below: str) -> str:
    is_product = re.fullmatch(r"[\d.,]+[^\W\d]\w*|[A-Za-z]{2}", below.strip())
    return _Fraction(f"{_grouped(above)}/{f'({below.strip()})' if is_product else _grouped(below)}")


def _root(of: str, degree: str = "") -> str:
    return f"{f' {raised(degree)}' if degree.strip() else ''}√({of.strip()})"


def _scripted(base: str, below: str = "", above: str = "") -> str:
    below, above = below.strip(), above.strip()
    index = lowered(below) if below.isdecimal() else below and f"_{_grouped(below)}"
    power = raised(above) if re.fullmatch(r"[-−]?\d+|°", above) else above and f"^{_grouped(above)}"
    is_compound = isinstance(base, _Fraction) or (re.search(r"\w\s*[-−+×·/]\s*\w", base) and base[-1] not in ")]")
    text = (f"({base})" if is_compound else base) + index + power
    return _Scripted(text) if text[-1:].isascii() and text[-1:].isalnum() else text


def _joined(parts: Iterable[str]) -> str:
    kept = [part for part in parts if part]
    if len(kept) == 1:
        return kept[0]
    text = ""
    for part, following in zip(kept, [*kept[1:], ""], strict=False):
        if isinstance(part, _Fraction):
            if following[:1].isalnum() or following[:1] in ("(", "√") or text.endswith(("/", "÷")):
                part = f"({part})"
            elif text[-1:].isalnum() or text.endswith(")"):
                part = f" {part}"
        text += part + " " * (isinstance(part, _Scripted) and following[:1].isalnum())
    return text


def beside(before: str, after: str) -> str:
    """What follows, where an equation starts or ends: a whole number and its fraction do not run together."""
    return f" {after}" if before[-1:].isdecimal() and after[:1].isdecimal() else after


def from_word(element: Element, runs: Mapping[Element, str]) -> str:
    """`runs` holds what each run of the equation prints."""

    def part(name: str) -> str:
        return "" if (child := element.find(M + name)) is None else from_word(child, runs)

    def each(name: str) -> Iterator[str]:
        return (from_word(child, runs) for child in element.findall(M + name))

    def sign(name: str, usual: str) -> str:
        return usual if (child := element.find(f"{element.tag}Pr/{M}{name}")) is None else child.get(M + "val", "")

    if element in runs:
        return runs[element]
    match element.tag.removeprefix(M):
        case "f" if sign("type", "bar") == "noBar":
            return f"{part('num')}; {part('den')}"
        case "f":
            return _fraction(part("num"), part("den"))
        case "phant" if sign("show", "1") in ("0", "off", "false"):
            return ""
        case "rad":
            return _root(part("e"), part("deg"))
        case "sSup" | "sSub" | "sSubSup":
            return _scripted(part("e"), part("sub"), part("sup"))
        case "sPre":
            return f" {_scripted('', part('sub'), part('sup'))}{part('e')}"
        case "d":
            return sign("begChr", "(") + sign("sepChr", "|").join(each("e")) + sign("endChr", ")")
        case "nary":
            return f"{_scripted(sign('chr', '∫'), part('sub'), part('sup'))} {_grouped(part('e'))}"
        case "func":
            return f"{part('fName')} {_grouped(part('e'))}"
        case "limLow":
            return _scripted(part("e"), below=part("lim"))
        case "limUpp":
            return _scripted(part("e"), above=part("lim"))
        case "acc" | "bar":
            return _grouped(part("e")) + sign("chr", "\u0302" if element.tag == M + "acc" else "\u0305")
        case "m":
            return f"[{'; '.join(each('mr'))}]"
        case "mr":
            return ", ".join(each("e"))
        case "eqArr":
            return "; ".join(each("e"))
        case "oMathPara":
            return "; ".join(each("oMath"))
    return _joined(from_word(child, runs) for child in element)


def from_mathml(name: str, parts: Sequence[str], attributes: Mapping[str, object]) -> str:
    """One element, from what its children print."""
    first, second, third = [*parts, "", "", ""][:3]
    match name:
        case "mfrac":
            return _fraction(first, second)
        case "msqrt":
            return _root(_joined(parts))
        case "mroot":
            return _root(first, second)
        case "msup" | "mover":
            return _scripted(first, above=second)
        case "msub" | "munder" | "msubsup" | "munderover":
            return _scripted(first, second, third)
        case "mfenced":
            return f"{attributes.get('open', '(')}{', '.join(parts)}{attributes.get('close', ')')}"
        case "mtable":
            return "; ".join(parts)
        case "mtr" | "mmultiscripts":
            return " ".join(parts)
        case "menclose" if "strike" in str(attributes.get("notation")):
            return f"[struck out: {_joined(parts)}]"
        case "mspace" | "mphantom":
            return " "
        case "semantics":
            return first
    return _joined(parts)


def from_typed(found: re.Match[str], line: int, ledger: Ledger) -> str:
    if (printed := from_latex(found[1] or found[2] or found[3])) is None:
        ledger.guess(line, f"the formula {quoted(found[0])} is kept as it was typed")
        return found[0]
    ledger.stand_ins.append(found[0])
    return beside(found.string[: found.start()][-1:], printed)


def from_latex(source: str) -> str | None:
    r"""
    Nothing if it uses a command that is not known.

    >>> from_latex(r"V = \frac{P \times A}{12} + \sqrt{x^2}")
    'V = (P × A)/12 + √(x²)'
    """
    tokens = _LATEX_TOKEN.findall(source)[::-1]

    def until(end: str, depth: int) -> str:
        parts: list[str] = []
        while tokens and tokens[-1] != end:
            if tokens[-1].strip() == "\\over":
                tokens.pop()
                left, equals, above = _joined(parts).rpartition("=")
                return f"{left}{equals} {_fraction(above, until(end, depth + 1))}".lstrip()
            if tokens[-1] in ("^", "_"):
                is_power, base = tokens.pop() == "^", parts.pop() if parts else ""
                script = argument(depth)
                parts.append(_scripted(base, above=script) if is_power else _scripted(base, below=script))
            else:
                parts.append(one(depth))
        del tokens[-1:]
        return _joined(parts)

    def argument(depth: int) -> str:
        while tokens and tokens[-1].isspace():
            tokens.pop()
        return one(depth + 1)

    def one(depth: int) -> str:
        if depth > _DEEPEST or not tokens:
            raise LookupError
        token: str = tokens.pop()
        if token == "{":
            return until("}", depth + 1)
        if not token.startswith("\\"):
            return " " if token == "~" else token
        name = token[1:].strip() or " "
        if name in ("frac", "dfrac", "tfrac"):
            return _fraction(argument(depth), argument(depth))
        if name == "sqrt":
            degree = until("]", depth + 1)[1:] if tokens[-1:] == ["["] else ""
            return _root(argument(depth), degree)
        if _LATEX_WRAPPERS.fullmatch(name):
            return argument(depth)
        return _latex_sign(name) + " " * (token != " " and token[2:].endswith(" "))

    try:
        return " ".join(until("", 0).split())
    except LookupError:
        return None


def _latex_sign(name: str) -> str:
    if name in _LATEX_SIGNS or not name.isalpha() or name in ("log", "ln", "min", "max", "sin", "cos", "tan"):
        return _LATEX_SIGNS.get(name, name)
    case = "CAPITAL" if name[0].isupper() else "SMALL"
    return unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('LAMBDA', 'LAMDA')}")
