"""The tables of a project file. docs/project-file.md says what each holds.

Once a format is released, any change here is a new one, with a migration and a fixture of its own.
A migrated file has its later columns last, so queries always name their columns.
"""

FORMAT_VERSION = 2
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
    excluded INTEGER NOT NULL DEFAULT 0,
    parent_id INTEGER
);
CREATE TABLE descriptions (key TEXT PRIMARY KEY, text TEXT NOT NULL);

CREATE TABLE corpora (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    path BLOB NOT NULL,
    enabled INTEGER NOT NULL DEFAULT 1,
    layout TEXT NOT NULL DEFAULT '',
    digest BLOB,
    findings TEXT NOT NULL DEFAULT '{{}}',
    is_reference INTEGER NOT NULL DEFAULT 0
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
    text TEXT NOT NULL,
    date TEXT,
    book TEXT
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
    fields TEXT,
    headings TEXT,
    bare_text TEXT,
    date TEXT,
    book TEXT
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
CREATE TABLE wishes (
    item_id INTEGER PRIMARY KEY,
    date TEXT,
    folder TEXT,
    name TEXT,
    included INTEGER
);
CREATE TABLE name_patterns (class_id INTEGER PRIMARY KEY, pattern TEXT NOT NULL);
CREATE TABLE rules (
    id INTEGER PRIMARY KEY,
    class_id INTEGER,
    text TEXT NOT NULL,
    sender TEXT NOT NULL,
    name TEXT NOT NULL,
    types TEXT NOT NULL
);

CREATE TABLE vocabulary (subjects TEXT NOT NULL);
CREATE TABLE headed_records (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    corpus_id INTEGER NOT NULL,
    row INTEGER NOT NULL,
    title TEXT NOT NULL,
    example_digest BLOB NOT NULL,
    digest BLOB NOT NULL,
    text TEXT NOT NULL,
    headings TEXT NOT NULL
);
CREATE INDEX headed_by_corpus ON headed_records (corpus_id, row);
CREATE INDEX headed_by_text ON headed_records (digest);
CREATE TABLE subject_decisions (
    item_id INTEGER PRIMARY KEY,
    text TEXT NOT NULL,
    headings TEXT NOT NULL,
    confidences TEXT NOT NULL,
    item_text TEXT NOT NULL
);

CREATE TABLE filings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item_id INTEGER,
    class_id INTEGER NOT NULL,
    by_person INTEGER NOT NULL,
    digest BLOB NOT NULL
);
CREATE TABLE batches (
    id INTEGER PRIMARY KEY,
    time REAL NOT NULL,
    kind TEXT NOT NULL,
    automatic INTEGER NOT NULL,
    summary TEXT NOT NULL
);
CREATE TABLE moves (
    id INTEGER PRIMARY KEY,
    batch_id INTEGER NOT NULL REFERENCES batches (id),
    item_id INTEGER,
    label TEXT NOT NULL,
    source BLOB NOT NULL,
    target BLOB NOT NULL,
    companions BLOB NOT NULL,
    digests TEXT NOT NULL,
    token TEXT NOT NULL,
    state TEXT NOT NULL,
    message TEXT NOT NULL,
    restored BLOB,
    restored_digests TEXT NOT NULL,
    identity TEXT NOT NULL DEFAULT ''
);
CREATE INDEX moves_by_batch ON moves (batch_id);
CREATE INDEX moves_by_source ON moves (source);
CREATE INDEX moves_by_target ON moves (target);
CREATE INDEX moves_by_state ON moves (state);
CREATE TABLE made_folders (path BLOB PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE vectors (
    encoder TEXT NOT NULL,
    digest BLOB NOT NULL,
    vector BLOB NOT NULL,
    UNIQUE (digest, encoder)
);
CREATE TABLE label_vectors (
    encoder TEXT NOT NULL,
    digest BLOB NOT NULL,
    vector BLOB NOT NULL,
    UNIQUE (digest, encoder)
);
CREATE TABLE cached_models (
    name TEXT NOT NULL,
    revision INTEGER NOT NULL,
    recipe TEXT NOT NULL,
    piece BLOB NOT NULL
);
"""
