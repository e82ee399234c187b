"""The whole of `strong-club`, as shipped, in each format. It is part of `make test-slow`."""

import io

import pytest
from django.core.management import call_command

from tests.conventions.formats.test_exports import Alerts
from tests.explorer.pages.test_offline import data_in

pytestmark = pytest.mark.django_db

# 6.KQT32.T63.KQ94 shows hearts, then clubs, short spades and its exact shape.
RELAY = ["1C", "1N", "2C", "2D", "2H", "2N", "3C", "3D"]


def exported(kind):
    output = io.StringIO()
    call_command("export_system", "strong-club", format=kind, stdout=output, stderr=io.StringIO())
    return output.getvalue()


def test_bml():
    rows = exported("bml").splitlines()
    assert any(row.startswith("1C = ") and "16+" in row for row in rows)
    assert any(row.lstrip().startswith("3D = ") and "1=5=3=4" in row for row in rows)
    assert "#VUL N0" in rows


def test_bboalert():
    alerts = Alerts(exported("bboalert"))
    assert "16+" in alerts.at("1C")
    assert "1=5=3=4" in alerts.at(" -- ".join(RELAY))
    assert alerts.at("1N", "none").startswith("Weak")
    assert alerts.at("1N", "we").startswith("Strong")
    assert "takeout" in alerts.at("1H Db").lower()


def test_the_offline_copy():
    html = exported("html")
    assert len(html.encode()) <= 3_000_000
    data = data_in(html)

    def summary(opening, *later):
        """Of the last call, in first seat with neither side vulnerable."""
        pages, onward, _ = data["places"][data["openings"][opening]]
        for call in later[:-1]:
            pages, onward, _ = data["places"][onward[call]]
        (page,) = (page for situations, page in pages if situations & 1)
        meaning = data["pages"][page][0][later[-1]]
        return data["texts"][data["meanings"][meaning][0]]

    assert "1=5=3=4" in summary(*RELAY)
    assert "takeout" in summary("(1H)", "X").lower()
