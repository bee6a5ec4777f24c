"""Queries that are turned into SQL once. Django spends ten times as long on that as the database does on running one.

Only for what every request or every save asks. The function gets placeholders, so it cannot look at its arguments.
"""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet, Value
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=Model)
LARGEST_INTEGER = 2**63 - 1


class Placeholder(Value):
    def __init__(self, example: object, place: int) -> None:
        super().__init__(example)
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Statement(Generic[M]):
    def __init__(self, rows: QuerySet[M]) -> None:
        self.model, self.compiler = rows.model, rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = self.compiler.as_sql()
        columns = [column for column, *_ in self.compiler.select]
        own: Any = self.compiler.klass_info
        self.names = [columns[place].target.attname for place in own["select_fields"]]
        # The type stubs describe a later Django, which takes one more argument.
        self.related = get_related_populators(own, self.compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]
        self.converters = self.compiler.get_converters(columns)

    def run(self, arguments: tuple[object, ...]) -> list[M]:
        connection = self.compiler.connection
        values = [
            each.output_field.get_db_prep_value(arguments[each.place], connection)
            if isinstance(each, Placeholder)
            else each
            for each in self.parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, values)
            rows: Iterable[Any] = cursor.fetchall()
        return list(map(self.instance, self.compiler.apply_converters(rows, self.converters)))

    def instance(self, row: Any) -> M:
        instance = self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[: len(self.names)])
        for related in self.related:
            related.populate(row, instance)
        return instance


def prepared(query: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    """For a query of a model's rows, without annotations. No argument may be None."""

    def run(*arguments: object) -> list[M]:
        if any(isinstance(each, int) and abs(each) > LARGEST_INTEGER for each in arguments):
            return []  # as Django answers; SQLite would refuse the number
        # A statement refers to its thread's connection, and would keep that open if it were kept anywhere else.
        statements: dict[object, Statement[M]] = vars(connections[DEFAULT_DB_ALIAS]).setdefault("statements", {})
        if query not in statements:
            statements[query] = Statement(query(*(Placeholder(each, place) for place, each in enumerate(arguments))))
        return statements[query].run(arguments)

    return run
