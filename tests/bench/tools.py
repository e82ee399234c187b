"""The benchmarks' server, and ways to time and report."""

import statistics
import subprocess
import time

from django.conf import settings

from tests.servers import Site, scratch_database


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


def megabytes(server):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])) / 1024


def serving():
    """It shares this process's database."""
    return Site(settings.DATA_DIR).serving()


def databases(options):
    """The name and URL of an empty database of each kind."""
    yield "SQLite", ""
    if not options.postgres:
        print("PostgreSQL is left out: set DATABASE_URL, or install Debian's postgresql.")
        return
    with scratch_database(options.postgres) as url:
        yield "PostgreSQL", url
