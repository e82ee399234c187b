from conventions.auction import Turn
from conventions.call import CALL
from conventions.system import SITUATIONS, System
from conventions.tables import compile_system

TABLES = """
1N = Strong
  2C = Stayman
    2D = No major
  (2H) = Natural
2C = Game force
"""


def system_of(tables: str) -> System:
    system, mistakes = compile_system([("note", f"```bids{tables}```")])
    assert not mistakes
    return system


def test_a_position_is_visited_before_all_that_follow_it():
    slugs = [visit.auction.slug for visit in system_of(TABLES).walk()]
    assert slugs == ["", "1N", "1N-2C", "1N-2C-2D", "1N-(2H)", "2C"]


def test_a_visit_can_turn_the_walk_back():
    slugs = []
    for visit in system_of(TABLES).walk():
        slugs.append(visit.auction.slug)
        if visit.sequence:
            visit.onward.clear()
    assert slugs == ["", "1N", "2C"]


def test_a_visit_can_lead_the_walk_past_the_tables_with_the_conventions_mounted_so_far():
    starts = {}
    for visit in system_of("\n1C = Strong\n  #USE relay\n").walk():
        starts[visit.auction.slug] = [mounted.start for mounted in visit.mounted]
        if visit.auction.slug == "1C":
            visit.follow(Turn(CALL["1H"]))
            visit.follow(Turn(CALL["1H"]))
    assert starts == {"": [], "1C": [1], "1C-1H": [1]}


def test_situations_are_alike_until_a_row_tells_them_apart():
    opening, after, *_ = system_of("\n#SEAT 34\n\n1N = Strong\n").walk()
    seats = [{situation.seat for situation in group} for group in opening.alike().values()]
    assert seats == [{1, 2}, {3, 4}]
    assert list(after.alike().values()) == [SITUATIONS]
