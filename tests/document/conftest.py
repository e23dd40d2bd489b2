from textwrap import dedent

import pytest

from ordc.text.document.checks import check_document
from ordc.text.document.reader import read_document


@pytest.fixture(scope="session")
def read():
    """A source's document and layout faults, from its words below the header."""

    def run(body, **settings):
        header = "".join(f"  {key}: {value}\n" for key, value in settings.items())
        return read_document(f"ordinance: Sheds\n  id: sheds\n{header}\n{dedent(body)}", "sheds.ord")

    return run


@pytest.fixture(scope="session")
def outline(read):
    """A document from paragraphs, one to a line. Its layout must be faultless."""

    def run(body, **settings):
        document, faults = read(dedent(body).strip("\n").replace("\n", "\n\n"), **settings)
        assert faults == []
        return document

    return run


@pytest.fixture(scope="session")
def check(outline):
    return lambda body, **settings: check_document(outline(body, **settings))
