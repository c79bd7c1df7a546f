import sqlite3
from contextlib import closing


def change(statement, *values):
    def edit(store):
        with closing(sqlite3.connect(store)) as db, db:
            db.execute(statement, values)

    return edit
