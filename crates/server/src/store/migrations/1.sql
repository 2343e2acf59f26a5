-- "Quad", so that another program's database is never taken for ours.
PRAGMA application_id = 1366647140;

-- A table (a game at one screen) or a room (a game online).
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    game TEXT NOT NULL,
    -- JSON: [[key, value], ...]
    options TEXT NOT NULL
) STRICT;

-- All that has happened in each game, numbered from 1. Rows are only ever added.
-- It keeps its rowid: without one, a search would read the whole body of each long event that it passed.
CREATE TABLE events (
    game_id INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    -- Milliseconds since 1970.
    time INTEGER NOT NULL,
    -- The reading of the uptime clock, below.
    uptime INTEGER NOT NULL,
    -- JSON: a table's or a room's Event.
    body TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) STRICT;

-- What can be asked of a room without replaying its events.
CREATE TABLE rooms (
    game_id INTEGER PRIMARY KEY REFERENCES games,
    -- In lower case. It passes to a new room once this one is over or forgotten.
    name TEXT UNIQUE,
    -- Whether it is listed and has a free seat.
    open INTEGER NOT NULL,
    over INTEGER NOT NULL,
    -- The uptime at which the mover runs out of time.
    due INTEGER,
    -- The time of its last event.
    changed INTEGER NOT NULL,
    -- JSON: a RoomSummary.
    summary TEXT NOT NULL
) STRICT;
CREATE INDEX open_rooms ON rooms (game_id) WHERE open;
CREATE INDEX due_rooms ON rooms (due) WHERE due IS NOT NULL;

-- One row: for how long this database has been served, in all. Players' clocks run on this time.
CREATE TABLE uptime (milliseconds INTEGER NOT NULL) STRICT;
INSERT INTO uptime VALUES (0);
