-- The rule file that a game is played by, if it has one, so that a later change to the library leaves the game alone.
ALTER TABLE games ADD COLUMN rules TEXT;
