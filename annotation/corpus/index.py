"""The database's full-text index. It says which documents hold a term or a phrase; `ranking` does the rest."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from django.db import connection, transaction
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
# A document's id, and its terms with spaces between them.
Entry = tuple[int, str]

LONGEST_PHRASE = 32
# A tsvector holds at most 1 MB, so PostgreSQL gets a long document in overlapping pieces.
TERMS_PER_PIECE = 5000


def parse_numbers(joined: str | None) -> Numbers:
    return np.fromstring(joined or "", dtype=np.int64, sep=",")


def joined(column: str) -> str:
    """SQL for a column's values as one string, which is many times faster to fetch than a row for each."""
    return f"group_concat({column})" if connection.vendor == "sqlite" else f"string_agg({column}::text, ',')"


def fetch_numbers(sql: str, parameters: Sequence[Any]) -> Numbers:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return parse_numbers(cursor.fetchone()[0])


def run_many(sql: str, rows: Iterable[Sequence[Any]]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(sql, list(rows))


class SqliteIndex:
    def add(self, entries: Iterable[Entry]) -> None:
        run_many("INSERT INTO annotation_search (rowid, terms) VALUES (%s, %s)", entries)

    def remove(self, entries: Iterable[Entry]) -> None:
        run_many("INSERT INTO annotation_search (annotation_search, rowid, terms) VALUES ('delete', %s, %s)", entries)

    def find(self, phrase: Sequence[str], first: int, last: int, *, is_prefix: bool = False) -> Numbers:
        return fetch_numbers(
            f"SELECT {joined('rowid')} FROM annotation_search(%s) WHERE rowid BETWEEN %s AND %s",
            [f'"{" ".join(phrase)}"{"*" if is_prefix else ""}', first, last],
        )


class PostgresIndex:
    """A tsvector forgets positions past 16,383 and after a word's 256th, so phrases are checked in the terms."""

    def add(self, entries: Iterable[Entry]) -> None:
        run_many(
            "INSERT INTO annotation_search (document_id, terms) VALUES (%s, %s)",
            ((document, piece) for document, terms in entries for piece in pieces(terms.split())),
        )

    def remove(self, entries: Iterable[Entry]) -> None:
        run_many("DELETE FROM annotation_search WHERE document_id = ANY(%s)", [[[pk for pk, _ in entries]]])

    @transaction.atomic
    def find(self, phrase: Sequence[str], first: int, last: int, *, is_prefix: bool = False) -> Numbers:
        with connection.cursor() as cursor:
            # Any other plan, or a bitmap that outgrows its memory, builds each row's tsvector again.
            cursor.execute("SET LOCAL enable_seqscan = off; SET LOCAL work_mem = '64MB'; SET LOCAL jit = off")
        query = " & ".join(f"'{term}'" for term in phrase) + (":*" if is_prefix else "")
        sql = (
            f"SELECT {joined('document_id')} FROM annotation_search"
            " WHERE array_to_tsvector(string_to_array(terms, ' ')) @@ %s::tsquery AND document_id + 0 BETWEEN %s AND %s"
        )
        if len(phrase) == 1:
            return fetch_numbers(sql, [query, first, last])
        in_order = " AND strpos(' ' || terms || ' ', %s) > 0"
        return fetch_numbers(sql + in_order, [query, first, last, f" {' '.join(phrase)} "])


def pieces(terms: list[str]) -> list[str]:
    starts = range(0, len(terms), TERMS_PER_PIECE)
    return [" ".join(terms[start : start + TERMS_PER_PIECE + LONGEST_PHRASE]) for start in starts]


def full_text_index() -> SqliteIndex | PostgresIndex:
    return SqliteIndex() if connection.vendor == "sqlite" else PostgresIndex()
