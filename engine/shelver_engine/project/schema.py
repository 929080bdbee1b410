"""The tables of a project file. docs/project-file.md says what each holds.

Any change here is a new format version, which needs a migration and a fixture of its own.
"""

FORMAT_VERSION = 1
APPLICATION_ID = 0x53484C56  # "SHLV"
DECISIONS_CORPUS = 1  # Holds the suggestions that a person confirmed or corrected.

SCHEMA = f"""
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    same_as INTEGER,
    added INTEGER NOT NULL DEFAULT 0,
    excluded INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE descriptions (key TEXT PRIMARY KEY, text TEXT NOT NULL);

CREATE TABLE corpora (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    path BLOB NOT NULL,
    enabled INTEGER NOT NULL DEFAULT 1,
    layout TEXT NOT NULL DEFAULT '',
    digest BLOB,
    findings TEXT NOT NULL DEFAULT '{{}}'
);
INSERT INTO corpora (id, kind, path) VALUES ({DECISIONS_CORPUS}, 'decisions', x'');
CREATE TABLE class_folders (
    corpus_id INTEGER NOT NULL,
    class_id INTEGER NOT NULL,
    path BLOB NOT NULL
);

CREATE TABLE examples (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    corpus_id INTEGER NOT NULL,
    class_id INTEGER,
    found_class_id INTEGER,
    standing TEXT NOT NULL,
    dismissed INTEGER NOT NULL DEFAULT 0,
    path BLOB,
    row INTEGER,
    title TEXT NOT NULL,
    call_number TEXT NOT NULL DEFAULT '',
    reason TEXT,
    stamp TEXT,
    digest BLOB NOT NULL,
    text TEXT NOT NULL
);

CREATE INDEX examples_by_class ON examples (corpus_id, class_id, standing);
CREATE INDEX examples_by_text ON examples (digest);
CREATE INDEX examples_corrected ON examples (id) WHERE class_id IS NOT found_class_id;

CREATE TABLE lists (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path BLOB NOT NULL,
    layout TEXT NOT NULL,
    data BLOB NOT NULL
);
CREATE TABLE items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    list_id INTEGER,
    path BLOB,
    row INTEGER,
    title TEXT NOT NULL,
    problem TEXT,
    note TEXT,
    stamp TEXT,
    digest BLOB NOT NULL,
    text TEXT NOT NULL,
    fields TEXT
);
CREATE INDEX items_by_text ON items (digest);
CREATE TABLE decisions (
    item_id INTEGER PRIMARY KEY,
    class_id INTEGER NOT NULL,
    by_person INTEGER NOT NULL,
    call_number TEXT NOT NULL,
    confidence REAL,
    example_id INTEGER
);
CREATE TABLE filings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item_id INTEGER,
    class_id INTEGER NOT NULL,
    by_person INTEGER NOT NULL,
    digest BLOB NOT NULL
);

CREATE TABLE vectors (
    encoder TEXT NOT NULL,
    digest BLOB NOT NULL,
    vector BLOB NOT NULL,
    UNIQUE (digest, encoder)
);
CREATE TABLE models (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    method TEXT NOT NULL UNIQUE,
    revision INTEGER NOT NULL,
    recipe TEXT NOT NULL,
    options TEXT NOT NULL,
    checksum INTEGER
);
CREATE TABLE model_arrays (
    model_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    type TEXT NOT NULL,
    shape TEXT NOT NULL,
    start INTEGER NOT NULL,
    data BLOB NOT NULL
);
"""
