import os
import shutil
import socket
import sqlite3
import stat
from contextlib import closing

import ifaddr
import pytest
from django.core.management import CommandError, call_command

from bridgesite import data
from bridgesite.network import origins
from tests.install import check_whole_site
from tests.servers import Site


@pytest.fixture
def data_dir(tmp_path, monkeypatch):
    monkeypatch.setenv("AUCTION_EXPLORER_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    return tmp_path / "data"


def test_a_first_start_serves_everything_on_loopback(tmp_path):
    with Site(tmp_path / "data").serving() as server:
        assert "On this network" not in server.said
        check_whole_site(server)
    # Once it has stopped, someone may well copy just this file.
    assert server.process.returncode == 0
    with closing(sqlite3.connect(shutil.copy(tmp_path / "data/db.sqlite3", tmp_path))) as copy:
        assert copy.execute("SELECT username FROM auth_user").fetchall() == [("admin",)]


def test_relay_creates_no_data_directory(tmp_path):
    assert Site(tmp_path / "data").run("relay", "6.KQT32.T63.KQ94").stdout.startswith("1C-1N-")
    assert not (tmp_path / "data").exists()


def test_the_secret_key_lasts_from_one_start_to_the_next(data_dir):
    data.prepare()
    key = data.secret_key()
    data.prepare()
    assert data.secret_key() == key
    assert len(key) >= 50


@pytest.mark.parametrize("damage", [b"", b"short", b"\xff\xfe" * 40, b"\0" * 67])
def test_a_damaged_key_is_replaced_with_a_word(data_dir, capsys, damage):
    data.prepare()
    (data_dir / "secret-key").write_bytes(damage)
    data.prepare()
    assert data.secret_key() == (data_dir / "secret-key").read_text()
    assert "signs everyone out" in capsys.readouterr().err


@pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes.")
def test_only_their_owner_can_read_the_key_and_the_database(data_dir):
    data.prepare()
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in data_dir.iterdir()}
    assert modes == {"secret-key": 0o600, "db.sqlite3": 0o600, "lock": 0o600}


def test_a_busy_port_is_named_with_the_way_out():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CommandError, match=f"Port {port} is already in use.*--port"):
            call_command("serve", port=port)


def test_other_devices_are_offered_the_home_network_first(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "virbr0": "192.168.122.1",
        "eth0": "169.254.3.4",
        "eth1": ("fe80::1", 0, 2),
        "wlan0": "10.0.0.7",
    }
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
        for name, address in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    lan = ["http://10.0.0.7:8000", "http://192.168.122.1:8000"]
    assert origins("0.0.0.0", 8000) == ("http://127.0.0.1:8000", lan)
    assert origins("10.0.0.7", 8000) == (lan[0], lan[:1])
    assert origins("::1", 8000) == ("http://[::1]:8000", [])


def test_a_systems_relay_is_bid_before_the_first_start(tmp_path):
    result = Site(tmp_path / "data").run("relay", "--system", "tosr", "6.KQT32.T63.KQ94")
    assert result.stdout.startswith("1C-")
