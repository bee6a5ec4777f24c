"""The database's full-text index. It says which documents hold a term or a phrase; `ranking` does the rest."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from django.db import connection, transaction
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
Phrase = tuple[str, ...]
# A document's id, and its terms with spaces between them.
Entry = tuple[int, str]
Statement = tuple[str, list[Any]]

LONGEST_PHRASE = 32
# A tsvector holds at most 1 MB, so PostgreSQL gets a long document in overlapping pieces.
TERMS_PER_PIECE = 5000


def parse_numbers(joined: str | None) -> Numbers:
    return np.fromstring(joined or "", dtype=np.int64, sep=",")


def joined(column: str) -> str:
    """SQL for a column's values as one string, which is many times faster to fetch than a row for each."""
    return f"group_concat({column})" if connection.vendor == "sqlite" else f"string_agg({column}::text, ',')"


def fetch_each(selections: list[Statement]) -> list[Numbers]:
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT {', '.join(f'({sql})' for sql, _ in selections)}",
            [parameter for _, parameters in selections for parameter in parameters],
        )
        return list(map(parse_numbers, cursor.fetchone()))


def run_many(sql: str, rows: Iterable[Sequence[Any]]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(sql, list(rows))


class SqliteIndex:
    def add(self, entries: Iterable[Entry]) -> None:
        run_many("INSERT INTO annotation_search (rowid, terms) VALUES (%s, %s)", entries)

    def remove(self, entries: Iterable[Entry]) -> None:
        run_many("INSERT INTO annotation_search (annotation_search, rowid, terms) VALUES ('delete', %s, %s)", entries)

    def settle(self) -> None:
        """FTS5 merges its segments as it is written to."""

    def find(self, phrases: list[Phrase], first: int, last: int, *, is_prefix: bool = False) -> list[Numbers]:
        """For each phrase, the ids from `first` to `last` of the documents that hold it."""
        sql = f"SELECT {joined('rowid')} FROM annotation_search(%s) WHERE rowid BETWEEN %s AND %s"
        star = "*" if is_prefix else ""
        return fetch_each([(sql, [f'"{" ".join(phrase)}"{star}', first, last]) for phrase in phrases])


class PostgresIndex:
    def add(self, entries: Iterable[Entry]) -> None:
        run_many(
            "INSERT INTO annotation_search (document_id, terms) VALUES (%s, %s)",
            ((document, piece) for document, terms in entries for piece in pieces(terms.split())),
        )

    def remove(self, entries: Iterable[Entry]) -> None:
        with connection.cursor() as cursor:
            cursor.execute("DELETE FROM annotation_search WHERE document_id = ANY(%s)", [[pk for pk, _ in entries]])

    def settle(self) -> None:
        """New entries wait in an unsorted list, which every look-up would read until the next vacuum."""
        with connection.cursor() as cursor:
            cursor.execute("SELECT gin_clean_pending_list('annotation_search_terms')")

    @transaction.atomic
    def find(self, phrases: list[Phrase], first: int, last: int, *, is_prefix: bool = False) -> list[Numbers]:
        with connection.cursor() as cursor:
            # Any other plan, or a bitmap that outgrows its memory, builds each row's tsvector again.
            cursor.execute("SET LOCAL enable_seqscan = off; SET LOCAL work_mem = '64MB'; SET LOCAL jit = off")
        return fetch_each([self.selection(phrase, first, last, is_prefix) for phrase in phrases])

    def selection(self, phrase: Phrase, first: int, last: int, is_prefix: bool) -> Statement:
        query = " & ".join(f"'{term}'" for term in phrase) + (":*" if is_prefix else "")
        # Adding 0 keeps the planner from the index on ids.
        sql = (
            f"SELECT {joined('document_id')} FROM annotation_search"
            " WHERE array_to_tsvector(string_to_array(terms, ' ')) @@ %s::tsquery AND document_id + 0 BETWEEN %s AND %s"
        )
        if len(phrase) == 1:
            return sql, [query, first, last]
        # A tsvector would forget positions past 16,383 and after a word's 256th, so the order is checked here.
        return f"{sql} AND strpos(' ' || terms || ' ', %s) > 0", [query, first, last, f" {' '.join(phrase)} "]


def pieces(terms: list[str]) -> list[str]:
    starts = range(0, len(terms), TERMS_PER_PIECE)
    return [" ".join(terms[start : start + TERMS_PER_PIECE + LONGEST_PHRASE]) for start in starts]


def full_text_index() -> SqliteIndex | PostgresIndex:
    return SqliteIndex() if connection.vendor == "sqlite" else PostgresIndex()
