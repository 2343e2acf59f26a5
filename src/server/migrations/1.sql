-- A game at one screen. Whoever knows its address may play it.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    -- JSON: [[key, value], ...]
    options TEXT NOT NULL,
    -- JSON: for each seat a bot, or null for a person.
    players TEXT NOT NULL,
    -- How many of its moves stand. Those after them were undone, and can be redone.
    standing INTEGER NOT NULL,
    version INTEGER NOT NULL,
    -- Whether it was loaded, or has had an undo, a hint, an export of its secrets or a change of player.
    assisted INTEGER NOT NULL,
    -- When its first move was made, and the move that ended it, in milliseconds since 1970.
    began INTEGER,
    ended INTEGER,
    created INTEGER NOT NULL DEFAULT (unixepoch()),
    changed INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;

-- The moves and chance outcomes of each table's Record, numbered from 0.
CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    text TEXT NOT NULL,
    -- Whether it came in the same play as the one before, so that undo takes both back.
    joined INTEGER NOT NULL,
    PRIMARY KEY (table_id, number)
) STRICT, WITHOUT ROWID;
