"""The tables of a league's database. Times are in ISO 8601, with an offset."""

from arena.records.trials import Stage

FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"QULG", "big")

# Numbers are never given out again (AUTOINCREMENT), since runs and gradings keep them.
TABLES = {
    "meta": "key TEXT PRIMARY KEY, value TEXT NOT NULL",
    "members": """
        member INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE,
        alias TEXT NOT NULL UNIQUE, is_team INTEGER NOT NULL,
        last_add INTEGER NOT NULL DEFAULT 0,    -- The event of the newest download that had them.
        missed INTEGER NOT NULL DEFAULT 0,      -- That of a later one which did not, or 0.
        extension TEXT,                         -- JSON.
        removed TEXT NOT NULL DEFAULT '',       -- Why. This and the override are a team's.
        override TEXT
    """,
    "students": """
        student INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE,
        member INTEGER NOT NULL,                -- Their team, or else their own member.
        own_member INTEGER,                     -- The one as which they compete alone, or did.
        section TEXT NOT NULL DEFAULT '', on_roster INTEGER NOT NULL,
        has_left INTEGER NOT NULL DEFAULT 0, removed TEXT NOT NULL DEFAULT '', override TEXT
    """,
    "identities": """
        student INTEGER NOT NULL, team INTEGER NOT NULL,  -- Whose it is. The other one is 0.
        name TEXT NOT NULL, id TEXT NOT NULL, site TEXT NOT NULL,
        UNIQUE (student, team, name, id, site)
    """,
    "versions": """
        member INTEGER, version INTEGER, added TEXT NOT NULL, origin TEXT NOT NULL,
        status TEXT NOT NULL CHECK (status IN ('waiting', 'ready', 'rejected')),
        size INTEGER NOT NULL, checksum TEXT NOT NULL DEFAULT '', main TEXT NOT NULL DEFAULT '',
        notes TEXT NOT NULL DEFAULT '[]', problems TEXT NOT NULL DEFAULT '[]', trial TEXT,
        upload TEXT,                            -- The hash of the file as it was uploaded.
        reason_kind TEXT,                       -- Why it was rejected, if it was.
        stage INTEGER NOT NULL DEFAULT 1,       -- Its trial's next `Stage`, or the one that failed.
        forfeits INTEGER NOT NULL DEFAULT 0,    -- Whether it forfeited most of its trial.
        verdict TEXT,                           -- JSON.
        compared_with INTEGER,                  -- The version that the verdict is against.
        run_points REAL,                        -- Its adjusted points in the last run that had it.
        PRIMARY KEY (member, version)
    """,
    "hand_ins": """
        hand_in INTEGER PRIMARY KEY AUTOINCREMENT, member INTEGER NOT NULL,
        version INTEGER NOT NULL, route TEXT NOT NULL, added TEXT NOT NULL,
        event INTEGER NOT NULL,
        student INTEGER NOT NULL,               -- Under whose name it came, or 0.
        deadline TEXT NOT NULL,                 -- The one in force when it was added, or ''.
        id TEXT NOT NULL, late INTEGER NOT NULL, download TEXT NOT NULL
    """,
    "doubts": """
        member INTEGER NOT NULL,                -- Whose a refused bot may be, or 0 for anybody's.
        event INTEGER NOT NULL, checksum TEXT NOT NULL
    """,
    "files": """
        member INTEGER, version INTEGER, path TEXT, hash TEXT NOT NULL,
        PRIMARY KEY (member, version, path)
    """,
    "tokens": "token_hash TEXT PRIMARY KEY, member INTEGER NOT NULL",  # Several after a merge.
    "sign_ins": "key_hash TEXT PRIMARY KEY, token_hash TEXT NOT NULL",
    "contents": "hash TEXT PRIMARY KEY, content BLOB NOT NULL",
    "events": """
        event INTEGER PRIMARY KEY AUTOINCREMENT, time TEXT NOT NULL, member INTEGER,
        kind TEXT NOT NULL, detail TEXT NOT NULL, student INTEGER
    """,
    "runs": """
        run INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, is_named INTEGER NOT NULL,
        started TEXT NOT NULL, has_games INTEGER NOT NULL, request TEXT NOT NULL,
        field TEXT NOT NULL, games INTEGER NOT NULL,
        standings TEXT,                         -- NULL until it is finished.
        by_server INTEGER NOT NULL,
        rules TEXT                              -- JSON, or NULL if they are not known.
    """,
}

ON_TRIAL = f"stage < {Stage.DONE:d} AND status != 'rejected'"
_INDEXES = (
    f"on_trial ON versions (stage) WHERE {ON_TRIAL}",
    "tokens_by_member ON tokens (member)",
    "sign_ins_by_token ON sign_ins (token_hash)",
    "hand_ins_by_member ON hand_ins (member)",
    "hand_ins_by_student ON hand_ins (student)",
    "doubts_by_member ON doubts (member)",
    "doubts_by_code ON doubts (checksum)",
    "students_by_member ON students (member)",
    "identities_by_team ON identities (team)",
)

STATEMENTS = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
    *(f"CREATE TABLE IF NOT EXISTS {name} ({columns})" for name, columns in TABLES.items()),
    *(f"CREATE INDEX IF NOT EXISTS {index}" for index in _INDEXES),
)
"""Creates the tables and indexes of this format, and leaves those that are there alone."""
