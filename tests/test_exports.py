import pytest

from tilepeg import countdown


@pytest.mark.parametrize("package", [countdown])
def test_every_listed_name_loads(package):
    assert dir(package) == sorted(package.__all__)
    assert all(callable(getattr(package, name)) for name in package.__all__)
    assert not hasattr(package, "nothing_of_the_kind")
