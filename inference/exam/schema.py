"""The exam file's tables. Rows are only ever added."""

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"Maru")
EXAM_SUFFIX = ".marutsuke"
PACKET_SUFFIX = ".marutsuke-packet"

_TABLES = {
    "candidates": "number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE",
    "answers": "question TEXT NOT NULL, number INTEGER NOT NULL, text TEXT NOT NULL",
    "responses": "question TEXT NOT NULL, candidate INTEGER NOT NULL, answer INTEGER NOT NULL, "
    "typed TEXT",
    "steps": "id INTEGER PRIMARY KEY, at TEXT NOT NULL, who TEXT NOT NULL, action TEXT NOT NULL, "
    "detail TEXT NOT NULL, target INTEGER",
    "documents": "step INTEGER NOT NULL, name TEXT NOT NULL, body BLOB NOT NULL",
    "changes": "step INTEGER NOT NULL, question TEXT NOT NULL, item TEXT NOT NULL, "
    "layer TEXT NOT NULL, subject INTEGER NOT NULL, "
    "score REAL, out_of REAL, who TEXT NOT NULL, note TEXT NOT NULL, origin INTEGER NOT NULL, "
    "old_score REAL, old_out_of REAL, old_who TEXT NOT NULL, old_note TEXT NOT NULL, "
    "old_origin INTEGER NOT NULL",
}

SCHEMA = (
    *(f"CREATE TABLE {table} ({columns}) STRICT" for table, columns in _TABLES.items()),
    "CREATE INDEX changes_by_layer ON changes (question, item, layer)",
    "CREATE INDEX changes_by_step ON changes (step)",
    *(
        f"CREATE TRIGGER no_{verb.lower()}_{table} BEFORE {verb} ON {table} "
        "BEGIN SELECT RAISE(ABORT, 'the exam file is append-only'); END"
        for table in _TABLES
        for verb in ("UPDATE", "DELETE")
    ),
)
