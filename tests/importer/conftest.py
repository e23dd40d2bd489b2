import pytest

from ordc.importer import import_document


@pytest.fixture
def imported(tmp_path):
    """Imports text or bytes as a file of that name."""

    def run(content, name="code.txt", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return import_document(path, **options)

    return run


@pytest.fixture
def addresses(imported):
    return lambda *given, **options: " ".join(each.address for each in imported(*given, **options).document.provisions)


@pytest.fixture
def words(imported):
    """Each provision's words, by its address."""
    return lambda *given, **options: {
        each.address: " ".join(each.text.split()) for each in imported(*given, **options).document.provisions
    }
