import pytest

from tilepeg import countdown, pegs


@pytest.mark.parametrize("package", [countdown, pegs])
def test_every_listed_name_loads(package):
    assert [name for name in dir(package) if name[0] != "_" and name != "methods"] == sorted(
        package.__all__
    )
    assert all(callable(getattr(package, name)) for name in package.__all__)
    assert not hasattr(package, "nothing_of_the_kind")
