-- The rule files that visitors have played or shared. A name is made from the text, so a row never changes.
CREATE TABLE rule_files (name TEXT PRIMARY KEY, rules TEXT NOT NULL) STRICT;
