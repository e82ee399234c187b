"""`make test-install`: installs the project as a user would, and uses it outside the checkout."""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.servers import ROOT, Site


def check_whole_site(server):
    """Templates, styles, scripts, the admin, the manual and the bundled systems are all there."""
    admin = server.first_admin()
    for path, text in {
        "/s/strong-club/auction/1C-1N/": "Hearts",
        "/s/wbridge5/notes/roudy/": "Roudy",
        "/s/gerber/examples/": "Gerber",
        "/help/bid-tables/": "Conditions",
        "/help/changelog/": "0.2.0",
        admin.form_of("/s/strong-club/notes/zoom/"): "textarea",
    }.items():
        page = admin.text(path)
        assert text in page, path
        assets = re.findall(r'"(/static/[^"]+\.\w{12}\.\w+)"', page)
        assert len(assets) > 3, path
        assert all(admin.get(asset).body for asset in assets)
    admin.submit("/new/", name="Ours", starter="on")
    assert "Stayman" in admin.text("/s/ours/auction/1N/")


def run(*command):
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)


def sources(folder):
    """The work tree as it stands, committed or not: as a wheel, and as a git URL."""
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    run(*git, "init", "--quiet", "--bare", repository := folder / "project.git")
    for step in (["add", "--all"], ["commit", "--no-gpg-sign", "--message", "As it stands"]):
        run(*git, "-C", ROOT, "--git-dir", repository, "--work-tree", ROOT, *step)
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return {"the wheel": next(folder.glob("*.whl")), "the git URL": f"git+{repository.as_uri()}"}


def main(pythons):
    with TemporaryDirectory() as folder:
        for name, source in sources(Path(folder)).items():
            for python in pythons:
                with TemporaryDirectory() as home:
                    run(python, "-m", "venv", venv := Path(home, "venv"))
                    run(venv / "bin/pip", "install", "-q", "--disable-pip-version-check", source)
                    site = Site(Path(home, "data"), [venv / "bin/auction-explorer"], PYTHONPATH="")
                    with site.serving() as server:
                        check_whole_site(server)
                print(f"{python}, from {name}: the site works", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or [sys.executable])
