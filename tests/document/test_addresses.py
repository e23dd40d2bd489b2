import pytest

from ordc.text.document.addresses import likely, resolve


@pytest.fixture(scope="module")
def document(outline):
    return outline("§ 4-1. One.\nA.\n(1)\n(a)\n(b)\n(c)\n(2)\nB.\n(1)\n§ 4-10. Ten.\n(a)\n(1)\na.\n1.\n2.")


@pytest.mark.parametrize(
    ("written", "here", "previous", "range_end", "address"),
    [
        ("4-1A(2)", "", "", False, "4-1A(2)"),
        ("§ 4-1A.", "4-10", "", False, "4-1A"),
        ("Subsection B(1)", "4-1A(1)", "", False, "4-1B(1)"),
        ("(a)(1)a.2", "4-10", "", False, "4-10(a)(1)a.2"),
        ("(c)", "4-1B", "4-1A(1)(a)", True, "4-1A(1)(c)"),
        ("(2)", "4-1B", "4-1A(1)(b)", False, "4-1A(2)"),
        ("2", "4-1", "4-10(a)(1)a.1", False, "4-10(a)(1)a.2"),
        ("4-1(A)(1)", "", "", False, "4-1A(1)"),
        ("(2)", "4-1A(1)", "", False, None),
        ("B", "4-10", "", False, None),
        ("4-100", "", "", False, None),
        ("", "4-1", "", False, None),
    ],
)
def test_resolve(document, written, here, previous, range_end, address):
    assert resolve(document, written, here, previous, range_end) == address


@pytest.mark.parametrize(
    ("written", "here", "address"),
    [
        ("A(3)", "4-1B", "4-1A(2)"),
        ("(2)", "4-1A(1)", "4-1A(2)"),
        ("4-1B(1)(c)", "4-10", "4-1A(1)(c)"),
        ("4-1A(b)", "4-10", "4-1A(1)(b)"),
        ("4-11", "4-1", "4-1"),
        ("99.9", "4-1", None),
    ],
)
def test_likely(document, written, here, address):
    assert likely(document, written, here) == address
