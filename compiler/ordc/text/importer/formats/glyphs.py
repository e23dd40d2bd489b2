"""Characters that print otherwise than they are stored: raised, lowered, or in a font of symbols."""

from __future__ import annotations

import re
from dataclasses import replace

from ordc.text.importer.blocks import Block, Ledger

UNKNOWN = "\ufffd"

_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_RAISED_LETTERS = str.maketrans("abcdefghijklmnoprstuvwxyz", "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ")
_PRIVATE = re.compile("[\ue000-\uf8ff]")
_PRIVATE_BULLET = re.compile("^[\uf0b7\uf0a7\uf0d8\uf076\uf0fc](?= )")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_LONE_LETTER = re.compile(r"\b[a-z]\b")
_FEW_LETTERS = re.compile(r"^(?!(?i:st|nd|rd|th|d|tm|sm)\b)(?=\w{1,3}\s*$)(?=\w*[A-Za-z])")
_SYMBOL_FONT = re.compile(r"symbol(?: ?mt)?", re.I)
_OTHER_SIGNS = ("wingdings", "webdings", "zapfdingbats", "monotype sorts", "marlett", "mt extra", "mt symbol", "wp ")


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
    # WordPerfect's own, which stay in a file that was once kept in it.
    "wp typographicsymbols": dict(zip(b"!$&'23:=>@ABC", "●•¶§½¼¾’‘”“–—", strict=True)),
    "wp matha": dict(zip(b'"#$E', "±≤≥°", strict=True)),
}


def raised(text: str) -> str:
    """
    A superscript stays raised, so that a footnote's mark or a power never joins the number before it.

    >>> raised("-3"), raised("a"), raised("th"), raised("B")
    ('⁻³', 'ᵃ', 'th', '^B')
    """
    small = _LONE_LETTER.sub(lambda letter: letter[0].translate(_RAISED_LETTERS), text)
    return _FEW_LETTERS.sub("^", small).translate(_RAISED)


def lowered(text: str) -> str:
    return text.translate(_LOWERED)


def is_symbolic(font: str) -> bool:
    return bool(_SYMBOL_FONT.fullmatch(font)) or font.lower().startswith(_OTHER_SIGNS)


def in_font(text: str, font: str) -> str:
    """
    What a font of symbols prints. Its codes are stored as they are, or moved up to U+F000.

    >>> in_font("\\uf0a3 m", "Symbol"), in_font("\\uf0a3", "Wingdings 2")
    ('≤ μ', '□')
    """
    glyphs = _SYMBOL if _SYMBOL_FONT.fullmatch(font) else _DINGBATS.get(font.lower(), {})
    codes = (ord(character) - 0xF000 * (ord(character) >> 8 == 0xF0) for character in text)
    return "".join(chr(code) if code > 0xFF or chr(code).isspace() else glyphs.get(code, UNKNOWN) for code in codes)


def read_symbols(text: str, font: str, line: int, ledger: Ledger) -> str:
    """The same, with the letters that it replaces and any symbol that is not known put on record."""
    printed = in_font(text, font)
    if UNKNOWN in printed:
        ledger.cannot_read(line, f"a symbol in the font {font[:40]} is not known, and shows as {UNKNOWN}")
    ledger.stand_ins.append(text)
    return printed


def settle_private(blocks: list[Block], ledger: Ledger) -> list[Block]:
    """A private character means something only in a font that the file does not name. Word's bullets are known."""
    for index, block in enumerate(blocks):
        if not block.text.isascii() and _PRIVATE.search(block.text):
            blocks[index] = block = replace(block, text=_PRIVATE_BULLET.sub("•", block.text))
            if found := _PRIVATE.search(block.text):
                ledger.cannot_read(block.line, f"the character U+{ord(found[0]):X} is of an unknown font, and is kept")
    return blocks
