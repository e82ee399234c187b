"""The `import_system` command, which makes a system from a pair's notes or adds them to one."""

import os
import re
import shlex
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.management import CommandError
from django.template.defaultfilters import pluralize

from conventions.errors import BridgeError
from conventions.formats.encoding import CODE_PAGES, read_encoding
from conventions.formats.imports.choices import Choices, Format, Place
from conventions.formats.imports.result import Imported, Question, Trouble, Unread
from conventions.formats.imports.upload import MAX_BYTES, check_size, plain_path
from conventions.formats.notes import read_notes
from explorer import access
from explorer.locks import check_then_write, one_upgrader
from explorer.management.base import StorageCommand, collect_garbage_rarely
from explorer.models import ImportReport, Notebook
from explorer.notebooks.import_plans import Plan, plan_for
from explorer.notebooks.importing import CheckedImport, Wishes, check_free
from explorer.storage.backup import database_name

_ANSWER = re.compile(r"(?P<file>.+):(?P<line>[0-9]{1,9})=(?P<auction>.+)")


def _absolute(path: Path) -> Path:
    return path.parent.resolve() / path.name


def _read(paths: list[Path]) -> dict[str, bytes]:
    """The files' bytes, by their paths from the folder that holds them all."""
    check_size(0, len(paths))
    paths = [_absolute(path) for path in paths]
    folder = os.path.commonpath([path.parent for path in paths])
    files, size = {}, 0
    for path in dict.fromkeys(paths):
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
        files[os.path.relpath(path, folder)] = data
        size += len(data)
        check_size(size)
    return files


def _printable(text: str) -> str:
    """The text without control characters, which must not reach the terminal."""
    return "".join(c if c.isprintable() else " " for c in text)


def _answers(flags: Sequence[str], paths: Sequence[Path], names: Sequence[str]) -> dict[Place, str]:
    """A file may be named as the questions name it, or by the path that was given for it."""
    by_path = dict(zip(dict.fromkeys(map(_absolute, paths)), names, strict=True))
    answers = {}
    for flag in flags:
        found = _ANSWER.fullmatch(flag)
        if found is None:
            raise CommandError(f"--auction takes FILE:LINE=AUCTION, not “{flag}”.")
        file = found["file"]
        if file not in names:
            file = by_path.get(_absolute(Path(file)), file)
        answers[Place(plain_path(file), int(found["line"]))] = found["auction"]
    return answers


def _switched(on: Sequence[str], off: Sequence[str]) -> dict[str, bool]:
    if both := set(on) & set(off):
        raise CommandError(f"The option “{min(both)}” cannot be both on and off.")
    return dict.fromkeys(on, True) | dict.fromkeys(off, False)


def _faults(choices: Choices, imported: Imported) -> Iterator[str]:
    """The flags that could not be followed."""
    asked = {question.place: question for question in imported.questions}
    for file, line in choices.auctions:
        if (question := asked.get(Place(file, line))) is None:
            yield f"No auction is asked for at {file}:{line}. Try --dry-run without it."
        elif question.objection:
            yield f"The auction for {file}:{line} cannot be used: {question.objection}"
    switches = {switch.name: switch.is_on for switch in imported.switches}
    for name, is_on in choices.options.items():
        if name not in switches:
            yield f"There is no option “{name}”. There is: {', '.join(switches) or 'none'}."
        elif switches[name] != is_on:
            yield f"The option “{name}” cannot be {'on' if is_on else 'off'} with those others."


def _asking(question: Question, rows: Sequence[Unread]) -> Iterator[str]:
    file, line = question.place
    under = f" under “{question.heading}”" if question.heading else ""
    yield f"{file}:{line}: which auction comes before the table{under}?"
    if rows:
        yield f"  These rows stay as text, since {rows[0].cause}"
    yield from (f"    {row.file}:{row.line}: {row.text}" for row in rows)
    for auction in question.offers or ["AUCTION"]:
        yield f"  --auction {shlex.quote(f'{file}:{line}={auction}')}"


def _user(name: str | None) -> User | None:
    user = User.objects.filter(username=name).first() if name else None
    if name and not user:
        raise CommandError(f"There is no user “{name}”.")
    return user


def _existing(slug: str, user: User | None) -> Notebook:
    found = (access.editable(user) if user else Notebook.objects).filter(slug=slug).first()
    if found is None:
        raise CommandError(
            f"There is no system “{slug}”{f' that {user} may edit' if user else ''}."
        )
    return found


def _counts(plan: Plan) -> str:
    unread, clashes, doubts = (len(plan.lines_with(trouble)) for trouble in Trouble)
    return (
        f"with {unread} line{pluralize(unread)} not understood, {clashes} defining a call again "
        f"and {doubts} that could be read two ways"
    )


class Command(StorageCommand):
    help = (
        "Makes a system from Markdown, BML or BBOalert, or adds to one. Lists the lines to check."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("slug", metavar="SLUG", help="Its name in links.")
        add(
            "paths",
            metavar="FILE",
            nargs="+",
            type=Path,
            help="Files, the main one first, or a zip.",
        )
        add("--public", action="store_true", help="Let anyone read it.")
        add(
            "--owner",
            metavar="USERNAME",
            help="Otherwise only admins own it. With --add, the editor.",
        )
        add("--add", action="store_true", help="Add the notes to the system SLUG, which exists.")
        add("--read-words", action="store_true", help="Add the promises that the meanings state.")
        add("--dry-run", action="store_true", help="Say what would be imported, and store nothing.")
        add("--format", choices=[each.value for each in Format], help="Otherwise it is worked out.")
        add(
            "--encoding",
            metavar="NAME",
            default="",
            help="Such as cp1250, for files that are not UTF-8 or UTF-16. Otherwise it is guessed.",
        )
        for flag, value, purpose in (
            ("--auction", "FILE:LINE=AUCTION", "The calls before the table that starts there."),
            ("--option", "NAME", "Switch on an option of BBOalert."),
            ("--without-option", "NAME", "Switch one off."),
        ):
            add(flag, metavar=value, action="append", default=[], help=purpose)

    def handle(self, *, slug: str, paths: list[Path], **flags: Any) -> None:
        collect_garbage_rarely()
        if flags["add"] and flags["public"]:
            raise CommandError("--add does not change who can read a system. Leave out --public.")
        try:
            files = _read(paths)
            choices = Choices(
                format=Format(flags["format"]) if flags["format"] else None,
                main=next(iter(files)),
                encoding=read_encoding(flags["encoding"]) if flags["encoding"] else "",
                auctions=_answers(flags["auction"], paths, list(files)),
                options=_switched(flags["option"], flags["without_option"]),
            )
            with one_upgrader():
                self.upgrade()
            checked, report = self.run(slug, files, choices, flags)
        except BridgeError as error:
            raise CommandError(_printable(str(error))) from None
        self.list_lines(checked.plan)
        self.sum_up(checked, report)

    def run(
        self, slug: str, files: Mapping[str, bytes], choices: Choices, flags: Mapping[str, Any]
    ) -> tuple[CheckedImport, ImportReport | None]:
        user = _user(flags["owner"])
        if not flags["add"]:
            check_free(slug)
        imported = read_notes(files, choices)
        if fault := next(_faults(choices, imported), ""):
            raise CommandError(_printable(fault))
        wishes = Wishes(slug=slug, public=flags["public"], read_words=flags["read_words"])

        def attempt() -> tuple[CheckedImport, ImportReport | None]:
            into = _existing(slug, user) if flags["add"] else None
            checked = CheckedImport(plan_for(imported, into), wishes)
            return checked, None if flags["dry_run"] else checked.store(user)

        return check_then_write(attempt)

    def list_lines(self, plan: Plan) -> None:
        lines = [str(unread) for unread in plan.unread]
        lines += [f"{row.note}: {row.cause}: {row.text}" for row in plan.set_aside]
        for question in plan.open_questions:
            lines += _asking(question, plan.waiting_rows[question.place])
        for line in lines:
            self.stderr.write(_printable(line), str)

    def sum_up(self, checked: CheckedImport, report: ImportReport | None) -> None:
        plan, promised = checked.plan, checked.promised
        lines = [
            f"Read {file} as {CODE_PAGES[code_page]}, or {code_page}. "
            "If its letters come out wrong, name another with --encoding."
            for file, code_page in plan.imported.code_pages.items()
        ]
        for name, _, is_on, records in plan.imported.switches:
            change = f"{'--without-option' if is_on else '--option'}={shlex.quote(name)}"
            size = f"{records} record{pluralize(records)}"
            lines.append(
                f"Option {'on' if is_on else 'off'}: {name} ({size}). Change it with {change}"
            )
        calls, notes = plan.call_count, f"{len(plan.notes)} note{pluralize(len(plan.notes))}"
        lines.append(f"Read as {plan.imported.format.label}: {calls} call{pluralize(calls)}.")
        if asked := len(plan.open_questions):
            rows = sum(map(len, plan.waiting_rows.values()))
            lines.append(
                f"Tables that stay as text until --auction is given: {asked}, "
                f"with {rows} row{pluralize(rows)}."
            )
        if plan.set_aside:
            lines.append(
                f"Rows that stay as text, so that the system’s own stand: {len(plan.set_aside)}."
            )
        if checked.wishes.read_words:
            lines.append(promised.remark or f"Rows whose words give a promise: {promised.rows}.")
        if report is None:
            lines.append(f"Would import {notes}, {_counts(plan)}. Nothing was stored.")
        else:
            visibility = "public" if report.notebook.public else "private"
            where = "into the system" if plan.into else f"as a {visibility} system"
            lines.append(
                f"Imported {notes} {where} at {report.notebook.get_absolute_url()}, "
                f"{_counts(plan)}. It is stored in {database_name()}"
            )
        for line in lines:
            self.stdout.write(_printable(line))
