import pytest


@pytest.fixture(scope="module", params=["bellevue", "somerset"])
def village(request):
    return request.param
