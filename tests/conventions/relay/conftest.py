import pytest

from conventions.notation import read_auction
from conventions.tables import compile_system


@pytest.fixture(scope="session")
def system():
    compiled, mistakes = compile_system([("club", "```bids\n1C = Strong\n  #USE relay\n```")])
    assert not mistakes
    return compiled


@pytest.fixture(scope="session")
def at(system):
    return lambda slug: system.position(read_auction(slug))


@pytest.fixture(scope="session")
def steps(at):
    return lambda slug: {option.call.slug: option.meaning for option in at(slug).options}
