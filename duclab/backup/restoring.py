"""Builds the tables as the backup's release had them, fills them and upgrades them, all in one transaction."""

import base64
import zipfile
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.apps import apps
from django.db import DataError, IntegrityError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Field, Model

from annotation.corpus.index import full_text_index
from annotation.corpus.models import Batch, Document
from annotation.corpus.staging import in_short_runs
from annotation.corpus.terms import Analyzer
from annotation.errors import InputError
from annotation.jobs.progress import Progress, no_progress
from duclab import schema
from duclab.backup.archive import Manifest, Table, read_rows
from duclab.backup.databases import database, own_tables, quoted, run


def holds_data() -> bool:
    tables = {"auth_user", "annotation_campaign"}.intersection(connection.introspection.table_names())
    return any(run(f"SELECT 1 FROM {table} LIMIT 1") for table in tables)


def restore(path: Path, manifest: Manifest, progress: Progress = no_progress) -> None:
    with zipfile.ZipFile(path) as archive, schema.schema_change():
        progress("Creating the tables")
        database().drop(own_tables())
        models = [model for model in create_tables(set(manifest.migrations)) if not model._meta.proxy]
        for done, model in enumerate(models):
            name = model._meta.db_table
            progress(f"Filling {name}", done, len(models))
            try:
                fill(model, manifest.tables[name], read_rows(archive, name))
            except (DataError, IntegrityError, LookupError, TypeError, ValueError) as error:
                raise InputError(f"{path}: {name} cannot be restored, so nothing was changed: {error}") from error
        connection.check_constraints()
        schema.migrate()
        rebuild_search_index(progress)
        database().analyze(own_tables())


def create_tables(migrations: schema.Migrations) -> list[type[Model]]:
    """Returns the models as those migrations leave them."""
    if migrations == schema.shipped_migrations():
        schema.create_from_models()
        return apps.get_models(include_auto_created=True)
    executor = MigrationExecutor(connection, schema.settle_deferred_checks)
    targets = executor.loader.graph.leaf_nodes()
    steps = executor.migration_plan(targets)
    state = executor.migrate(targets, [step for step in steps if (step[0].app_label, step[0].name) in migrations])
    return state.apps.get_models(include_auto_created=True)


def fill(model: type[Model], table: Table, rows: Iterable[list[Any]]) -> None:
    name = model._meta.db_table
    fields = {field.column: field for field in model._meta.local_concrete_fields}
    run(f"DELETE FROM {quoted(name)}")  # what migrations put there
    database().insert(name, table.columns, converted(rows, [fields[column] for column in table.columns]))
    if table.last_id:
        database().set_last_id(name, table.last_id)


def converted(rows: Iterable[list[Any]], fields: list["Field[Any, Any]"]) -> Iterator[list[Any]]:
    readers = [(place, reader) for place, field in enumerate(fields) if (reader := reader_for(field))]
    for row in rows:
        for place, read in readers:
            if row[place] is not None:
                row[place] = read(row[place])
        yield row


def reader_for(field: "Field[Any, Any]") -> Callable[[str], object] | None:
    """Both databases take the other kinds of value as the file has them."""
    adapt_moment = connection.ops.adapt_datetimefield_value
    readers: dict[str, Callable[[str], object]] = {
        "BinaryField": base64.b64decode,
        # Both databases give UTC, but SQLite does not say so.
        "DateTimeField": lambda text: adapt_moment(datetime.fromisoformat(text).replace(tzinfo=UTC)),
        "UUIDField": lambda text: text.replace("-", ""),
    }
    return readers.get(getattr(field, "target_field", field).get_internal_type())


def rebuild_search_index(progress: Progress) -> None:
    """Each database has its own kind. An unfinished import's documents count too, as clearing it removes entries."""
    for batch in Batch.objects.order_by("pk"):
        analyzer, done = Analyzer(batch.language), 0
        sizes = sorted(batch.documents.values_list("pk", "length"))
        for ids in in_short_runs(sizes):
            progress("Indexing the documents", done, len(sizes))
            documents = Document.objects.filter(pk__in=ids).order_by("pk")
            full_text_index().add(
                (pk, analyzer.entry(*texts)) for pk, *texts in documents.values_list("pk", "headline", "text")
            )
            done += len(ids)
    full_text_index().settle()
