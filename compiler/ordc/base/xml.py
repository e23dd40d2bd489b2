"""Building XML."""

from __future__ import annotations

from xml.etree import ElementTree
from xml.etree.ElementTree import Element as Element

from ordc.base.words import printable


def document(tag: str, namespace: str, /, **prefixes: str) -> Element:
    """A root that declares its namespaces. Below it, tags are written as they will be read: `p` or `dc:Bounds`."""
    return Element(tag, {"xmlns": namespace} | {f"xmlns:{prefix}": name for prefix, name in prefixes.items()})


def add(parent: Element, tag: str, text: str = "", /, **attributes: str) -> Element:
    child = ElementTree.SubElement(parent, tag, {key: printable(value) for key, value in attributes.items()})
    child.text = "\n".join(map(printable, text.split("\n"))) or None
    return child


def serialized(root: Element) -> bytes:
    _indent(root, "\n")
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, "unicode").encode() + b"\n"


def _indent(element: Element, margin: str) -> None:
    """`ElementTree.indent` would put spaces between the words and the marked-up phrases of a sentence."""
    if len(element) and element.text is None and all(child.tail is None for child in element):
        element.text = margin + "  "
        for child in element:
            _indent(child, element.text)
            child.tail = element.text
        element[-1].tail = margin
