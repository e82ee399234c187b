"""A real server on loopback, and ways to time and report."""

import http.client
import socket
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]


def report(measure, figure, aim=""):
    print(f"{measure:<58} {figure:<34} {f'aim: {aim}' if aim else ''}".rstrip(), flush=True)


def timed(action, *args):
    """Milliseconds."""
    start = time.perf_counter()
    action(*args)
    return 1000 * (time.perf_counter() - start)


def spread(times):
    p99 = statistics.quantiles(times, n=100, method="inclusive")[98]
    return f"median {statistics.median(times):.1f} ms, p99 {p99:.1f} ms"


class Visitor:
    """One kept-alive connection, as a browser has."""

    def __init__(self, port):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.cookie = ""

    def get(self, path):
        """The body as it was sent, compressed. Redirects are followed."""
        self.connection.request(
            "GET", path, headers={"Accept-Encoding": "gzip", "Cookie": self.cookie}
        )
        response = self.connection.getresponse()
        body = response.read()
        if response.status == 302:
            return self.get(response.headers["Location"])
        if response.status != 200:
            raise RuntimeError(f"{path} answered {response.status}")
        return body


class Server:
    def __init__(self, process, port):
        self.process, self.port = process, port

    def visitor(self):
        return Visitor(self.port)

    def megabytes(self):
        ps = ["ps", "-o", "rss=", "-p", str(self.process.pid)]
        return int(subprocess.check_output(ps)) / 1024


@contextmanager
def serving(env=None):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [*MANAGE, "serve", "--port", str(port)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=env)
    try:
        for _ in range(600):
            try:
                Visitor(port).get("/health/")
                break
            except OSError:
                time.sleep(0.1)
        yield Server(process, port)
    finally:
        process.terminate()
        process.wait()
