"""Building XML."""

from __future__ import annotations

from lxml import etree

from ordc.base.words import printable

Element = etree._Element


def add(parent: Element, tag: str, text: str = "", /, **attributes: str) -> Element:
    """A child, in its parent's namespace unless the tag names one."""
    name = tag if tag.startswith("{") else f"{{{etree.QName(parent).namespace}}}{tag}"
    child = etree.SubElement(parent, name, {key: printable(value) for key, value in attributes.items()})
    child.text = "\n".join(map(printable, text.split("\n"))) or None
    return child


def serialized(root: Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)
