"""Finds the system that a command names."""

from django.core.management.base import CommandError, OutputWrapper
from django.db import connection

from explorer.models import Notebook
from explorer.notebooks.bundled import WholeSystem, bundled_systems


def system_named(slug: str, stderr: OutputWrapper) -> WholeSystem:
    """The stored system or, as before the first start, the bundled one."""
    has_tables = Notebook._meta.db_table in connection.introspection.table_names()
    stored = {notebook.slug: notebook for notebook in Notebook.objects.all()} if has_tables else {}
    if slug in stored:
        found = stored[slug]
        pages = list(found.notes.all()), list(found.examples.all())
        return WholeSystem(slug, found.name, found.description, *pages)
    shipped = {system.slug: system for system in bundled_systems()}
    if slug not in shipped:
        known = ", ".join(sorted({*stored, *shipped}))
        raise CommandError(f"There is no system “{slug}”. There is: {known}.")
    stderr.write(f"{slug} is not in the database, so this is the bundled copy.", str)
    return shipped[slug]
