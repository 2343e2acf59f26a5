//! A served game's moves, kept so that a move, an undo or a look back costs the same however long the game is.

use std::collections::BTreeMap;
use std::sync::Arc;

use quadrille_core::game::{Seat, SecureRandom, Turn};
use quadrille_core::registry::{Match, Position};
use quadrille_core::{Result, refuse};

use super::messages::LogEntry;

/// The most moves and chance outcomes in a served game.
pub(super) const MAX_ENTRIES: usize = 100_000;
/// A position is kept after every so many entries, and any other is replayed from the one before it.
const MARK_EVERY: usize = 128;

/// A *place* is a number of entries, and names the position after them.
#[derive(Clone)]
pub(super) struct Timeline {
    start: Match,
    /// All the entries' texts end to end, which takes a fifth of the memory of a string each.
    texts: String,
    /// For each entry, where its text ends and which seat made it.
    entries: Vec<(u32, Option<u8>)>,
    marks: Vec<Arc<Position>>,
    /// The entries that somebody could not see when they were made.
    secrets: Vec<usize>,
    /// How many entries stand. Any after them were taken back, and can be restored.
    standing: usize,
    position: Position,
}

impl Timeline {
    /// `start` must have an empty log.
    pub(super) fn new(start: Match) -> Self {
        let position = start.position().clone();
        let marks = vec![Arc::new(position.clone())];
        Self { start, texts: String::new(), entries: Vec::new(), marks, secrets: Vec::new(), standing: 0, position }
    }

    pub(super) fn game(&self) -> &str {
        self.start.game()
    }

    /// Those that were given.
    pub(super) fn options(&self) -> BTreeMap<String, String> {
        self.start.settings().given().map(|(key, value)| (key.to_owned(), value.to_owned())).collect()
    }

    /// The same game before any move or chance.
    pub(super) fn start(&self) -> &Match {
        &self.start
    }

    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    pub(super) fn standing(&self) -> usize {
        self.standing
    }

    /// Who made an entry, unless chance did.
    pub(super) fn mover(&self, index: usize) -> Option<Seat> {
        self.entries[index].1.map(Seat::from)
    }

    /// The game from here on, in which to try moves.
    pub(super) fn trial(&self) -> Match {
        self.start.resumed(self.position.clone())
    }

    /// Tries a person's moves, drawing any chance.
    pub(super) fn try_play(&self, moves: &str) -> Result<Match> {
        // A refusal takes back the whole play, and could tell what its first move had uncovered.
        if self.position.has_secrets() && moves.split_whitespace().nth(1).is_some() {
            refuse!("this game has secrets, so send one move at a time");
        }
        let mut trial = self.trial();
        trial.play(moves, &mut SecureRandom)?;
        if trial.log().is_empty() {
            refuse!("no move was given");
        }
        Ok(trial)
    }

    /// The entries of a trial, as [`Timeline::extend`] takes them, if there is room for them.
    pub(super) fn entries_of(&self, trial: &Match) -> Result<String> {
        if self.standing + trial.log().len() > MAX_ENTRIES {
            refuse!("that is over the server's limit of {MAX_ENTRIES} moves in a game");
        }
        Ok(trial.log().iter().map(|entry| entry.text.as_str()).collect::<Vec<_>>().join(" "))
    }

    /// Adds entries in place of any that were taken back. It gives how many look as they did, to everybody.
    pub(super) fn extend(&mut self, entries: &str) -> Result<usize> {
        let (before, hidden) = (self.standing, self.hidden());
        self.texts.truncate(self.text_start(before));
        self.entries.truncate(before);
        self.marks.truncate(before / MARK_EVERY + 1);
        self.secrets.retain(|&index| index < before);
        for text in entries.split_whitespace() {
            let entry = self.position.advance(text)?;
            if self.position.has_secrets()
                && self.viewers().any(|viewer| self.position.hides(entry.mover, &entry.text, viewer))
            {
                self.secrets.push(self.standing);
            }
            self.texts.push_str(&entry.text);
            self.entries.push((self.texts.len() as u32, entry.mover.seat().map(|seat| seat as u8)));
            self.standing += 1;
            if self.standing.is_multiple_of(MARK_EVERY) {
                self.marks.push(Arc::new(self.position.clone()));
            }
        }
        Ok(self.unchanged(before, &hidden))
    }

    /// Takes back or restores entries, with the same result as [`Timeline::extend`].
    pub(super) fn go_to(&mut self, place: usize) -> Result<usize> {
        if place > self.entries.len() {
            refuse!("there is no place {place} to go to");
        }
        let (before, hidden) = (self.standing, self.hidden());
        (self.position, self.standing) = (self.replay_to(place)?, place);
        Ok(self.unchanged(before.min(place), &hidden))
    }

    pub(super) fn check_place(&self, place: usize) -> Result<()> {
        if place > self.standing {
            refuse!("there is no place {place} in the log, which ends at {}", self.standing);
        }
        Ok(())
    }

    pub(super) fn position_at(&self, place: usize) -> Result<Position> {
        self.check_place(place).and_then(|()| self.replay_to(place))
    }

    /// The whole game up to a place, secrets included.
    pub(super) fn match_at(&self, place: usize) -> Result<Match> {
        self.check_place(place)?;
        let mut game = self.start.clone();
        (0..place).try_for_each(|index| game.advance(self.text(index))).map(|()| game)
    }

    /// The entries that stand after a place, less any secrets.
    pub(super) fn log(&self, after: usize, viewer: Option<Seat>) -> Vec<LogEntry> {
        let shown = |index| (!self.hides(index, viewer)).then(|| self.text(index).to_owned());
        (after..self.standing).map(|index| LogEntry { seat: self.mover(index), text: shown(index) }).collect()
    }

    /// The moves in a stretch of the log, up to its first chance outcome.
    pub(super) fn moves_before_chance(&self, stretch: std::ops::Range<usize>) -> Vec<String> {
        stretch.take_while(|&index| self.mover(index).is_some()).map(|index| self.text(index).to_owned()).collect()
    }

    /// Whether anything before a place is hidden from the viewer.
    pub(super) fn has_secret(&self, place: usize, viewer: Option<Seat>) -> bool {
        (0..place).any(|index| self.hides(index, viewer))
    }

    fn hides(&self, index: usize, viewer: Option<Seat>) -> bool {
        let mover = self.mover(index).map_or(Turn::Chance, Turn::Seat);
        self.position.has_secrets() && self.position.hides(mover, self.text(index), viewer)
    }

    fn viewers(&self) -> impl Iterator<Item = Option<Seat>> + Clone + use<> {
        (0..self.position.seat_names().len()).map(Some).chain([None])
    }

    /// Each secret that stands, with whom it is hidden from.
    fn hidden(&self) -> Vec<(usize, Vec<bool>)> {
        let standing = self.secrets.iter().copied().take_while(|&index| index < self.standing);
        standing.map(|index| (index, self.viewers().map(|viewer| self.hides(index, viewer)).collect())).collect()
    }

    fn unchanged(&self, common: usize, hidden_before: &[(usize, Vec<bool>)]) -> usize {
        let first_change = hidden_before.iter().zip(self.hidden()).find(|(before, now)| *before != now);
        first_change.map_or(common, |(_, (index, _))| index.min(common))
    }

    fn text_start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.entries[before].0 as usize)
    }

    fn text(&self, index: usize) -> &str {
        &self.texts[self.text_start(index)..self.entries[index].0 as usize]
    }

    fn replay_to(&self, place: usize) -> Result<Position> {
        let mut position = Position::clone(&self.marks[place / MARK_EVERY]);
        for index in place - place % MARK_EVERY..place {
            position.advance(self.text(index))?;
        }
        Ok(position)
    }
}

#[cfg(test)]
mod tests;
