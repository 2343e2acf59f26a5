//! A served game's log, stored so that a move, an undo or an earlier position costs the same however long the game is.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use quadrille_core::game::{Seat, SecureRandom, Turn};
use quadrille_core::registry::{Match, Position};
use quadrille_core::{Result, refuse, work_limits};

use super::messages::{LogEntry, cut_short};

/// The most moves and chance outcomes in a served game.
pub(super) const MAX_ENTRIES: usize = 100_000;
/// A stored game must always open, so one with a visitor's rules takes no more moves once they have taken this long.
pub(super) const MAX_PLAYING_SECONDS: u64 = 20;
/// The position is saved after every so many entries. Any other position is replayed from the checkpoint before it.
const CHECKPOINT_INTERVAL: usize = 128;
const MAX_LISTED_TITLE_BYTES: usize = 100;

/// A *ply* is an index into the log: ply `n` is the position after `n` entries.
#[derive(Clone)]
pub(super) struct Timeline {
    start: Match,
    /// All the entries' texts in one string, which takes a fifth of the memory of separate strings.
    texts: String,
    /// For each entry, where its text ends and which seat made it.
    entries: Vec<(u32, Option<u8>)>,
    checkpoints: Vec<Arc<Position>>,
    /// The indices of the entries that were hidden from some viewer when they were made.
    secrets: Vec<usize>,
    /// The number of entries in effect. Any after them were undone, and can be restored.
    current_ply: usize,
    position: Position,
    /// How long all its entries took to make.
    playing_time: Duration,
}

impl Timeline {
    /// `start` must have an empty log.
    pub(super) fn new(start: Match) -> Self {
        let position = start.position().clone();
        let checkpoints = vec![Arc::new(position.clone())];
        Self {
            start,
            texts: String::new(),
            entries: Vec::new(),
            checkpoints,
            secrets: Vec::new(),
            current_ply: 0,
            position,
            playing_time: Duration::ZERO,
        }
    }

    pub(super) fn game(&self) -> &str {
        self.start.game()
    }

    /// The title of a rule file, for lists, which know only the program's own games by name.
    pub(super) fn title(&self) -> Option<String> {
        let kind = self.start.kind();
        kind.rules().map(|_| cut_short(&kind.about().title, MAX_LISTED_TITLE_BYTES))
    }

    /// The options that were given explicitly, without the defaults.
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

    pub(super) fn current_ply(&self) -> usize {
        self.current_ply
    }

    /// The seat that made an entry, or `None` for a chance outcome.
    pub(super) fn mover(&self, index: usize) -> Option<Seat> {
        self.entries[index].1.map(Seat::from)
    }

    /// A copy of the current position with an empty log, in which to try moves.
    pub(super) fn trial(&self) -> Match {
        self.start.resumed(self.position.clone())
    }

    /// Tries a person's moves, drawing any chance.
    pub(super) fn try_play(&self, moves: &str) -> Result<Match> {
        // An error in a later move cancels the whole play, but its message could reveal what the first move uncovered.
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

    /// The entries of a trial, in the form that [`Timeline::extend`] takes. It fails if the game would pass a limit.
    pub(super) fn entries_of(&self, trial: &Match) -> Result<String> {
        if self.current_ply + trial.log().len() > MAX_ENTRIES {
            refuse!("that is over the server's limit of {MAX_ENTRIES} moves in a game");
        }
        if work_limits::apply() {
            if self.playing_time.as_secs() >= MAX_PLAYING_SECONDS {
                refuse!("this game's moves are over the app's limit of {MAX_PLAYING_SECONDS} seconds of work in all");
            }
            trial.position().try_frame(trial.position().turn().seat())?;
        }
        Ok(trial.log().iter().map(|entry| entry.text.as_str()).collect::<Vec<_>>().join(" "))
    }

    /// Appends entries, discarding any undone ones. It returns how many leading entries look unchanged to every viewer.
    pub(super) fn extend(&mut self, entries: &str) -> Result<usize> {
        let (before, hidden, began) = (self.current_ply, self.hidden(), Instant::now());
        self.texts.truncate(self.text_start(before));
        self.entries.truncate(before);
        self.checkpoints.truncate(before / CHECKPOINT_INTERVAL + 1);
        self.secrets.retain(|&index| index < before);
        for text in entries.split_whitespace() {
            let entry = self.position.advance(text)?;
            if self.position.has_secrets()
                && self.viewers().any(|viewer| self.position.hides(entry.mover, &entry.text, viewer))
            {
                self.secrets.push(self.current_ply);
            }
            self.texts.push_str(&entry.text);
            self.entries.push((self.texts.len() as u32, entry.mover.seat().map(|seat| seat as u8)));
            self.current_ply += 1;
            if self.current_ply.is_multiple_of(CHECKPOINT_INTERVAL) {
                self.checkpoints.push(Arc::new(self.position.clone()));
            }
        }
        self.playing_time += began.elapsed();
        Ok(self.unchanged(before, &hidden))
    }

    /// Undoes or restores entries. It returns the same count as [`Timeline::extend`].
    pub(super) fn go_to(&mut self, ply: usize) -> Result<usize> {
        if ply > self.entries.len() {
            refuse!("there is no ply {ply} to go to");
        }
        let (before, hidden) = (self.current_ply, self.hidden());
        (self.position, self.current_ply) = (self.replay_to(ply)?, ply);
        Ok(self.unchanged(before.min(ply), &hidden))
    }

    pub(super) fn check_ply(&self, ply: usize) -> Result<()> {
        if ply > self.current_ply {
            refuse!("there is no ply {ply} in the log, which ends at {}", self.current_ply);
        }
        Ok(())
    }

    pub(super) fn position_at(&self, ply: usize) -> Result<Position> {
        self.check_ply(ply).and_then(|()| self.replay_to(ply))
    }

    /// The whole game up to a ply, secrets included.
    pub(super) fn match_at(&self, ply: usize) -> Result<Match> {
        self.check_ply(ply)?;
        let mut game = self.start.clone();
        (0..ply).try_for_each(|index| game.advance(self.text(index))).map(|()| game)
    }

    /// The entries from ply `after` to the current ply. Those that are hidden from the viewer have no text.
    pub(super) fn log(&self, after: usize, viewer: Option<Seat>) -> Vec<LogEntry> {
        let shown = |index| (!self.hides(index, viewer)).then(|| self.text(index).to_owned());
        (after..self.current_ply).map(|index| LogEntry { seat: self.mover(index), text: shown(index) }).collect()
    }

    /// The moves in a range of the log, up to its first chance outcome.
    pub(super) fn moves_before_chance(&self, range: std::ops::Range<usize>) -> Vec<String> {
        range.take_while(|&index| self.mover(index).is_some()).map(|index| self.text(index).to_owned()).collect()
    }

    /// Whether any entry before a ply is hidden from the viewer.
    pub(super) fn has_secret(&self, ply: usize, viewer: Option<Seat>) -> bool {
        (0..ply).any(|index| self.hides(index, viewer))
    }

    fn hides(&self, index: usize, viewer: Option<Seat>) -> bool {
        let mover = self.mover(index).map_or(Turn::Chance, Turn::Seat);
        self.position.has_secrets() && self.position.hides(mover, self.text(index), viewer)
    }

    fn viewers(&self) -> impl Iterator<Item = Option<Seat>> + Clone + use<> {
        (0..self.position.seat_names().len()).map(Some).chain([None])
    }

    /// The index of each secret entry before the current ply, and whether it is now hidden from each viewer.
    fn hidden(&self) -> Vec<(usize, Vec<bool>)> {
        let played = self.secrets.iter().copied().take_while(|&index| index < self.current_ply);
        played.map(|index| (index, self.viewers().map(|viewer| self.hides(index, viewer)).collect())).collect()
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

    fn replay_to(&self, ply: usize) -> Result<Position> {
        let mut position = Position::clone(&self.checkpoints[ply / CHECKPOINT_INTERVAL]);
        for index in ply - ply % CHECKPOINT_INTERVAL..ply {
            position.advance(self.text(index))?;
        }
        Ok(position)
    }
}

#[cfg(test)]
mod tests;
