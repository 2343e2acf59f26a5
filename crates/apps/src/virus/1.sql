-- An owner is the SHA-256 of a key, and a virus is written as one word.
CREATE TABLE viruses (
    id INTEGER PRIMARY KEY,
    owner TEXT NOT NULL,
    name TEXT NOT NULL,
    -- Of the fight's rules.
    version INTEGER NOT NULL,
    virus TEXT NOT NULL,
    UNIQUE (owner, name)
) STRICT;

CREATE TABLE championships (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL,
    -- Milliseconds since 1970.
    time INTEGER NOT NULL,
    entrants INTEGER NOT NULL,
    champion TEXT NOT NULL,
    -- JSON: a Championship.
    results TEXT NOT NULL
) STRICT;
CREATE INDEX owned_championships ON championships (owner);

-- Each virus's fights in each championship.
CREATE TABLE virus_records (
    championship_id INTEGER NOT NULL REFERENCES championships,
    virus TEXT NOT NULL,
    is_champion INTEGER NOT NULL,
    won INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    lost INTEGER NOT NULL
) STRICT;
CREATE INDEX records_of_championships ON virus_records (championship_id);
