"""Characters that print otherwise than they are stored: raised, lowered, or in a font of symbols."""

from __future__ import annotations

import re

from ordc.text.importer.blocks import Ledger

UNKNOWN = "\ufffd"

_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_RAISED_LETTERS = str.maketrans("abcdefghijklmnoprstuvwxyz", "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_LONE_LETTER = re.compile(r"\b[a-z]\b")


def _from(first: int, glyphs: str) -> dict[int, str]:
    return dict(enumerate(glyphs, first))


_SYMBOL = (
    _from(0x20, " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼")
    | _from(0xA0, "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…")
    | _from(0xC6, "∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑")
    | {0xF2: "∫"}
)
_DINGBATS = {
    "wingdings": dict(zip(b"lnopqruv\x9f\xa7\xa8\xd8\xe0\xe8\xfb\xfc\xfd\xfe", "●■□□□□◆❖•▪□➢→→✗✓☒☑", strict=True)),
    "wingdings 2": dict(zip(b"OPQRST\x97\x98\x99\xa2\xa3", "✗✓☒☑☒☒•●○■□", strict=True)),
}


def raised(text: str) -> str:
    """
    A superscript stays raised, so that a footnote's mark or a power never joins the number before it.

    >>> raised("-3"), raised("a"), raised("th")
    ('⁻³', 'ᵃ', 'th')
    """
    return _LONE_LETTER.sub(lambda letter: letter[0].translate(_RAISED_LETTERS), text).translate(_RAISED)


def lowered(text: str) -> str:
    return text.translate(_LOWERED)


def is_symbolic(font: str) -> bool:
    return font.lower().startswith(("symbol", "wingdings", "webdings", "zapfdingbats", "mt extra"))


def in_font(text: str, font: str) -> str:
    """
    What a font of symbols prints. Its codes are stored as they are, or moved up to U+F000.

    >>> in_font("\\uf0a3 m", "Symbol"), in_font("\\uf0a3", "Wingdings 2")
    ('≤ μ', '□')
    """
    glyphs = _SYMBOL if font.lower().startswith("symbol") else _DINGBATS.get(font.lower(), {})
    codes = (ord(character) - 0xF000 * (ord(character) >> 8 == 0xF0) for character in text)
    return "".join(chr(code) if code > 0xFF or chr(code).isspace() else glyphs.get(code, UNKNOWN) for code in codes)


def read_symbols(text: str, font: str, line: int, ledger: Ledger) -> str:
    """The same, with the letters that it replaces and any symbol that is not known put on record."""
    printed = in_font(text, font)
    if UNKNOWN in printed:
        ledger.cannot_read(line, f"a symbol in the font {font[:40]} is not known, and shows as {UNKNOWN}")
    ledger.stand_ins.append(text)
    return printed
