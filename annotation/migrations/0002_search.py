"""The full-text index, which annotation/corpus/index.py fills and reads."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

STATEMENTS = {
    "sqlite": [
        """CREATE VIRTUAL TABLE annotation_search
           USING fts5(terms, content='', columnsize=0, tokenize="ascii tokenchars '_'")""",
    ],
    "postgresql": [
        "CREATE TABLE annotation_search (document_id bigint NOT NULL, terms text NOT NULL)",
        "CREATE INDEX annotation_search_document ON annotation_search (document_id)",
        """CREATE INDEX annotation_search_terms ON annotation_search
           USING gin (array_to_tsvector(string_to_array(terms, ' ')))""",
    ],
}


def create_index(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in STATEMENTS[editor.connection.vendor]:
        editor.execute(statement)


def drop_index(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    editor.execute("DROP TABLE annotation_search")


class Migration(migrations.Migration):
    dependencies = [("annotation", "0001_initial")]
    operations = [migrations.RunPython(create_index, drop_index)]
