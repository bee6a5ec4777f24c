import sqlite3
from contextlib import closing

import pytest
from django.db import connection


def structure(database):
    def rows(sql, *parameters):
        return database.execute(sql, parameters).fetchall()

    def index(name, is_unique, is_partial):
        return is_unique, is_partial, [column for (column,) in rows("SELECT name FROM pragma_index_info(?)", name)]

    return {
        table: (
            sorted(rows('SELECT name, type, "notnull", pk FROM pragma_table_info(?)', table)),
            sorted(index(*row) for row in rows('SELECT name, "unique", partial FROM pragma_index_list(?)', table)),
            sorted(rows('SELECT "table", "from" FROM pragma_foreign_key_list(?)', table)),
        )
        for (table,) in rows("SELECT name FROM sqlite_master WHERE type = 'table'")
    }


@pytest.mark.sqlite_only
@pytest.mark.django_db
def test_a_new_installation_has_the_tables_that_the_migrations_make(duclab):
    assert duclab.run("score", "none").stderr.startswith("duclab: there is no campaign")
    connection.ensure_connection()
    with closing(sqlite3.connect(duclab.home / "duclab.sqlite3")) as new:
        assert structure(new) == structure(connection.connection)
        applied = "SELECT app, name FROM django_migrations"
        assert sorted(new.execute(applied)) == sorted(connection.connection.execute(applied))
