"""Statements that every turn runs. On SQLite, SQLAlchemy's work around one takes several times as long as it does."""

import sqlite3
from collections import namedtuple
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Delete, Dialect, Insert, Select, Update
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

Statement = Select[*tuple[Any, ...]] | Insert | Update | Delete
Convert = Callable[[Any], Any]
_DIALECT: Dialect = sqlite.dialect(paramstyle="named")


class Prepared:
    """SQLAlchemy writes its SQL and converts its values as ever, but the driver is called directly.

    Only plain parameters will do: no list for an IN, and no column whose default is worked out in Python.
    """

    def __init__(self, statement: Statement) -> None:
        self._statement = statement
        # An insert or an update sets the columns that it is given.
        self._forms: dict[tuple[str, ...], _Form] = {}

    def all(self, connection: Connection, /, **parameters: object) -> list[Any]:
        """Rows, as named tuples."""
        if (driver := _driver(connection)) is None:
            return list(connection.execute(self._statement, parameters))
        return self._form(parameters).run(driver, parameters)[0]

    def first(self, connection: Connection, /, **parameters: object) -> Any:
        return next(iter(self.all(connection, **parameters)), None)

    def change(self, connection: Connection, /, **parameters: object) -> int:
        """Return how many rows were changed."""
        if (driver := _driver(connection)) is None:
            return connection.execute(self._statement, parameters).rowcount
        return self._form(parameters).run(driver, parameters)[1]

    def _form(self, parameters: dict[str, object]) -> "_Form":
        names = tuple(parameters)
        if names not in self._forms:
            self._forms[names] = _Form.of(self._statement, names)
        return self._forms[names]


@dataclass(frozen=True, slots=True)
class _Form:
    sql: str
    constants: dict[str, object]
    binders: dict[str, Convert]
    readers: dict[int, Convert]
    row: Convert

    @classmethod
    def of(cls, statement: Statement, names: tuple[str, ...]) -> "_Form":
        compiled = statement.compile(dialect=_DIALECT, column_keys=list(names))
        binds, columns = {name: bind for bind, name in compiled.bind_names.items()}, statement.exported_columns
        binders = {name: bind.type.dialect_impl(_DIALECT).bind_processor(_DIALECT) for name, bind in binds.items()}
        readers = (column.type.dialect_impl(_DIALECT).result_processor(_DIALECT, None) for column in columns)
        return cls(
            compiled.string,
            {name: bind.value for name, bind in binds.items() if not bind.required},
            {name: binder for name, binder in binders.items() if binder},
            {place: reader for place, reader in enumerate(readers) if reader},
            namedtuple("Row", map(str, columns.keys()), rename=True)._make,  # type: ignore[attr-defined]
        )

    def run(self, driver: sqlite3.Connection, parameters: dict[str, object]) -> tuple[list[Any], int]:
        values = self.constants | parameters
        for name, binder in self.binders.items():
            values[name] = binder(values[name])
        try:
            cursor = driver.execute(self.sql, values)
            return [self._converted(list(cells)) for cells in cursor], cursor.rowcount
        except sqlite3.Error as error:
            raise DBAPIError.instance(self.sql, None, error, sqlite3.Error, hide_parameters=True) from error

    def _converted(self, cells: list[Any]) -> Any:
        for place, reader in self.readers.items():
            cells[place] = reader(cells[place])
        return self.row(cells)


def _driver(connection: Connection) -> sqlite3.Connection | None:
    driver = connection.connection.driver_connection
    return driver if isinstance(driver, sqlite3.Connection) else None
