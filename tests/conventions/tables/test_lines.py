from conventions.tables import compile_system
from conventions.tables.lines import Origin


def test_a_pasted_row_knows_where_its_text_was_typed():
    system, _ = compile_system(
        [
            ("clips", "```bids\n#CUT one\n1X = Natural\n#ENDCUT\n```"),
            ("more", "```bids\n#CUT two\n#PASTE one X=H\n#ENDCUT\n1C = Strong\n#PASTE two\n```"),
        ]
    )
    rows = [row for tables in system.tables.values() for table in tables for row in table.walk()]
    assert [(row.text, row.source.line, row.origin) for row in rows] == [
        ("1C = Strong", 5, Origin("more", 5)),
        ("1H = Natural", 6, Origin("clips", 3)),
    ]
