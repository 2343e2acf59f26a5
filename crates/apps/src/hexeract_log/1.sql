-- A keeper and a holder are each the SHA-256 of a key.
CREATE TABLE hexor_logs (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    keeper TEXT NOT NULL,
    title TEXT NOT NULL
) STRICT;

-- A log is its pieces in order, each of whole lines. Piece 0 is what it was opened with.
CREATE TABLE hexor_pieces (
    log_id INTEGER NOT NULL REFERENCES hexor_logs,
    number INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (log_id, number)
) STRICT;

-- Who may act for each player.
CREATE TABLE hexor_names (
    log_id INTEGER NOT NULL REFERENCES hexor_logs,
    name TEXT NOT NULL,
    holder TEXT NOT NULL,
    PRIMARY KEY (log_id, name)
) STRICT;
