-- A family is the SHA-256 of its key. `settings` and `exam` are JSON, and `revision` grows with each change.
CREATE TABLE calculator_children (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    family TEXT NOT NULL,
    name TEXT NOT NULL,
    settings TEXT NOT NULL,
    exam TEXT NOT NULL DEFAULT 'null',
    revision INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX calculator_families ON calculator_children (family);

-- The diary: a row of JSON for each finished exam.
CREATE TABLE calculator_entries (
    id INTEGER PRIMARY KEY,
    child_id INTEGER NOT NULL REFERENCES calculator_children,
    entry TEXT NOT NULL
) STRICT;
CREATE INDEX calculator_diaries ON calculator_entries (child_id);

-- The gallery, in the order in which each picture was first won. It outlives the diary.
CREATE TABLE calculator_pictures (
    id INTEGER PRIMARY KEY,
    child_id INTEGER NOT NULL REFERENCES calculator_children,
    name TEXT NOT NULL,
    wins INTEGER NOT NULL,
    UNIQUE (child_id, name)
) STRICT;
