import pytest

from bridgesite.proxy import behind_proxy, read_address


def seen(peer, forwarded, proxy=None):
    environ = {
        "REMOTE_ADDR": peer,
        "wsgi.url_scheme": "https",
        "HTTP_X_FORWARDED_FOR": forwarded,
        "HTTP_X_FORWARDED_PROTO": "http",
    }
    behind_proxy(lambda *_: [], proxy and read_address(proxy))(environ, None)
    return environ["REMOTE_ADDR"], environ["wsgi.url_scheme"]


@pytest.mark.parametrize("peer", ["127.0.0.1", "::1", "::ffff:127.0.0.1"])
def test_a_proxy_on_this_machine_is_believed_however_it_connects(peer):
    assert seen(peer, "192.0.2.1") == ("192.0.2.1", "http")


def test_only_the_proxy_is_believed():
    assert seen("::ffff:192.0.2.9", "192.0.2.1", proxy="192.0.2.9") == ("192.0.2.1", "http")
    assert seen("::ffff:192.0.2.8", "192.0.2.1", proxy="192.0.2.9") == ("192.0.2.8", "https")
    assert seen("192.0.2.8", "192.0.2.1") == ("192.0.2.8", "https")


@pytest.mark.parametrize(
    ("forwarded", "visitor"),
    [
        ("192.0.2.7, 192.0.2.1", "192.0.2.1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("192.0.2.1:4711", "192.0.2.1"),
        ('"[2001:DB8::1]:4711"', "2001:db8::1"),
        ("2001:db8::1", "2001:db8::1"),
        *((nonsense, "127.0.0.1") for nonsense in ["unknown", "", ":80", "[]", "unix:", "1.2.3"]),
        ("192.0.2.7, unknown", "127.0.0.1"),
    ],
)
def test_the_visitor_always_has_a_proper_address(forwarded, visitor):
    assert seen("127.0.0.1", forwarded)[0] == visitor
