-- Each app makes its own tables. This is how many of its migrations have been run.
CREATE TABLE apps (name TEXT PRIMARY KEY, version INTEGER NOT NULL) STRICT;
