-- What can be asked of a table without replaying its events. An older table has no row until it next changes.
CREATE TABLE tables (
    game_id INTEGER PRIMARY KEY REFERENCES games,
    -- JSON: a TableSummary.
    summary TEXT NOT NULL
) STRICT;

-- A person is the SHA-256 of a key. Each of their values is encrypted with that key, which is stored nowhere.
CREATE TABLE person_values (
    -- Each write takes a higher one.
    revision INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL,
    -- The SHA-256 of the key and the value's name.
    slot TEXT NOT NULL UNIQUE,
    -- JSON: [name, value]. A value that was removed is null.
    sealed BLOB NOT NULL
) STRICT;
CREATE INDEX values_of_people ON person_values (person, revision);

-- The keys that lead to another key's person, or to nobody.
CREATE TABLE joined_keys (
    digest TEXT PRIMARY KEY,
    -- The key that this one leads to, encrypted with this one. That key may lead on to another.
    -- Null if this key was withdrawn.
    sealed BLOB,
    -- The person at the end.
    person TEXT NOT NULL
) STRICT;
CREATE INDEX keys_of_people ON joined_keys (person);
