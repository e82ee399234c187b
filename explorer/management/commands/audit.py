"""The `audit` command, which lists a system's holes and contradictions."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.template.defaultfilters import pluralize

from explorer.management.base import collect_garbage_rarely, system_named
from explorer.notebooks.auditing import audit_articles, holes_to_discuss
from explorer.notebooks.compiled import system_of


class Command(BaseCommand):
    help = (
        "List a system's holes and contradictions. -v 2 also lists those that its notes admit, "
        "and where deals most often run out of notes."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("system", metavar="SYSTEM", help="its slug, such as wbridge5")

    def handle(self, *args: Any, **options: Any) -> None:
        collect_garbage_rarely()
        slug, in_full = options["system"], options["verbosity"] > 1
        system = system_named(slug, self.stderr)
        findings = audit_articles(system.notes, system.examples)
        for finding in findings:
            if in_full or not finding.admitted:
                self.stdout.write(" ".join(str(finding).splitlines()))
        for hole in holes_to_discuss(system_of(system.notes)[0]) if in_full else ():
            self.stdout.write(f"Deals run out of notes at {hole}.")
        admitted = sum(finding.admitted for finding in findings)
        if admitted and not in_full:
            self.stdout.write(f"The notes admit {admitted} gap{pluralize(admitted)}: see -v 2.")
        if faults := len(findings) - admitted:
            raise CommandError(f"{slug} has {faults} fault{pluralize(faults)}.")
        self.stdout.write(f"{slug} has no faults.")
