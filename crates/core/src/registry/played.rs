//! A game in progress: a position, and the moves that led to it.

use std::fmt;
use std::sync::Arc;

use super::words::{CHANCE_MARK, moves_in};
use super::{Guest, Kind, Player, Position};
use crate::game::{Random, Record, Rng, Seat, Settings, Turn};
use crate::search::Thinking;
use crate::text::quoted;
use crate::{Error, Name, Result, refuse};

/// A long turn is wrapped at about this column in a Record, so that mail leaves it whole.
const RECORD_WIDTH: usize = 72;

/// One move or chance outcome, as it stands in a Record.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Who made it: a seat, or chance.
    pub mover: Turn,
    /// The move in the game's notation, or the outcome after an `@`.
    pub text: String,
}

/// One playing of a game, from [`Registry::replay`](super::Registry::replay).
#[derive(Clone)]
pub struct Match {
    kind: Arc<dyn Kind>,
    game: Name,
    settings: Settings,
    start: Position,
    pub(super) position: Position,
    pub(super) log: Vec<Entry>,
}

impl Match {
    pub(super) fn new(kind: Arc<dyn Kind>, settings: Settings) -> Result<Self> {
        let (game, start) = (kind.about().name, kind.start(&settings)?);
        Ok(Self { kind, game, settings, position: start.clone(), start, log: Vec::new() })
    }

    /// The game, apart from its options.
    pub fn kind(&self) -> &dyn Kind {
        &*self.kind
    }

    /// The game's name.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The game's options.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Every move and chance outcome so far, secret ones too.
    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    /// Makes players' moves, given as text. If any is refused, none is made.
    ///
    /// Chance is drawn from `random` whenever it is due, before, between and after them.
    pub fn play(&mut self, moves: &str, random: &mut dyn Random) -> Result<()> {
        let (position, length) = (self.position.clone(), self.log.len());
        let played = (1..)
            .zip(moves_in(moves, |word| position.game.continues(word)))
            .try_for_each(|(number, text)| self.play_one(&text, random).map_err(|error| at_move(error, number, &text)))
            .and_then(|()| self.settle(random));
        if played.is_err() {
            self.position = position;
            self.log.truncate(length);
        }
        played
    }

    /// Draws chance for as long as it is due.
    pub fn settle(&mut self, random: &mut dyn Random) -> Result<()> {
        while self.position.turn() == Turn::Chance {
            self.advance(&self.position.game.draw_chance(random))?;
        }
        Ok(())
    }

    /// Lets a bot make one plan, of at most `limit` moves, and says how many it made.
    ///
    /// A seat must be to move. Any chance that follows is left for [`Match::settle`].
    pub fn let_play(&mut self, player: &mut Player, thinking: &mut Thinking, limit: usize) -> Result<usize> {
        let (before, limit) = (self.log.len(), limit.min(self.entries_left()?));
        match player.bot.downcast_ref::<Guest>() {
            Some(guest) => self.let_guest_play(guest, thinking)?,
            None => self.position.game.let_play(player, thinking, limit, &mut self.log)?,
        }
        Ok(self.log.len() - before)
    }

    fn let_guest_play(&mut self, guest: &Guest, thinking: &mut Thinking) -> Result<()> {
        let Turn::Seat(seat) = self.position.turn() else { refuse!("no seat is to move") };
        let seen = Position { game: self.position.game.sampled(Some(seat), &mut thinking.rng), guests: None };
        let text = (guest.choose)(self.resumed(seen), thinking)?;
        self.advance(&text)
            .map_err(|why| Error::input(format!("bot {} played {}, but {why}", guest.name, quoted(&text))))
    }

    /// Lets a bot move until another seat is to move, the game ends, or it has made the move cap.
    pub fn let_play_turn(
        &mut self,
        player: &mut Player,
        thinking: &mut Thinking,
        random: &mut dyn Random,
    ) -> Result<()> {
        let mover = self.position.turn();
        let mut left = self.position.move_cap();
        loop {
            left -= self.let_play(player, thinking, left)?;
            self.settle(random)?;
            if left == 0 || self.position.turn() != mover {
                return Ok(());
            }
        }
    }

    /// The same game with only the first `length` entries of its log.
    pub fn rewound(&self, length: usize) -> Result<Self> {
        let mut earlier = self.resumed(self.start.clone());
        self.log.iter().take(length).try_for_each(|entry| earlier.advance(&entry.text))?;
        Ok(earlier)
    }

    /// Like [`Match::rewound`], but what is still hidden from `viewer` is drawn afresh, from what the viewer knew then.
    pub fn what_if(&self, length: usize, viewer: Option<Seat>, rng: &mut Rng) -> Result<Self> {
        let past = self.rewound(length)?;
        let is_secret = |entry: &Entry| self.position.hides(entry.mover, &entry.text, viewer);
        if !past.log.iter().any(is_secret) {
            return Ok(past);
        }
        let mut sampled = past.position.game.sample_secrets(viewer, rng).into_iter();
        let mut fork = self.rewound(0)?;
        // The real error's location or message could reveal a secret.
        let failure = || Error::system(format!("{} cannot draw its secrets afresh", self.game));
        for entry in &past.log {
            let text = match (is_secret(entry), entry.mover) {
                (false, _) => entry.text.clone(),
                (true, Turn::Chance) => format!("{CHANCE_MARK}{}", sampled.next().ok_or_else(failure)?),
                (true, _) => sampled.next().ok_or_else(failure)?,
            };
            fork.advance(&text).map_err(|_| failure())?;
        }
        Ok(fork)
    }

    /// The Record, with a line for each turn. It holds every secret.
    pub fn record(&self) -> Record {
        let mut record = Record { rules: self.kind.rules(), ..Record::new(&self.game) }.with(self.settings.given());
        let (mut line_start, mut line_mover) = (0, Turn::Chance);
        for entry in &self.log {
            let new_turn = entry.mover != Turn::Chance && entry.mover != line_mover;
            if new_turn {
                line_mover = entry.mover;
            }
            if !record.moves.is_empty() {
                let breaks = new_turn || record.moves.len() - line_start + entry.text.len() >= RECORD_WIDTH;
                record.moves.push(if breaks { '\n' } else { ' ' });
                if breaks {
                    line_start = record.moves.len();
                }
            }
            record.moves.push_str(&entry.text);
        }
        record
    }

    /// The same game from `position` on, with an empty log, so that trying a move costs the same however late it is.
    #[doc(hidden)]
    pub fn resumed(&self, position: Position) -> Self {
        let (kind, game, settings) = (Arc::clone(&self.kind), self.game.clone(), self.settings.clone());
        Self { kind, game, settings, start: position.clone(), position, log: Vec::new() }
    }

    /// Gives `visit` each player's move: who made it, how many they had to choose from, the scores before it,
    /// and whether it gives up the rest of a turn.
    #[doc(hidden)]
    pub fn retrace(&self, mut visit: impl FnMut(Seat, usize, &[i64], bool)) -> Result<()> {
        self.start.game.retrace(&self.log, &mut visit)
    }

    /// Appends one entry of a Record: a move or a chance outcome.
    #[doc(hidden)]
    pub fn advance(&mut self, text: &str) -> Result<()> {
        self.entries_left()?;
        let entry = self.position.game.advance(text)?;
        self.log.push(entry);
        Ok(())
    }

    pub(super) fn replay(&mut self, record: &Record) -> Result<()> {
        let rules = self.start.clone();
        let mut number = 0;
        for (line_number, line) in record.move_lines() {
            for text in moves_in(line, |word| rules.game.continues(word)) {
                let is_chance = text.starts_with(CHANCE_MARK);
                number += usize::from(!is_chance);
                let located = |error: Error| match is_chance {
                    true => error.at(format_args!("chance outcome {}", quoted(&text))),
                    false => at_move(error, number, &text),
                };
                self.advance(&text).map_err(located).map_err(|error| match line_number {
                    Some(line) => error.at(format_args!("line {line}")),
                    None => error,
                })?;
            }
        }
        Ok(())
    }

    fn play_one(&mut self, text: &str, random: &mut dyn Random) -> Result<()> {
        if text.starts_with(CHANCE_MARK) {
            refuse!("a player cannot choose a chance outcome");
        }
        self.settle(random)?;
        match self.position.game.expand(text) {
            Some(moves) => moves?.iter().try_for_each(|mv| self.advance(mv)),
            None => self.advance(text),
        }
    }

    /// How many more entries fit in the log. It is an error if none does.
    pub(super) fn entries_left(&self) -> Result<usize> {
        match Record::MAX_MOVES.saturating_sub(self.log.len()) {
            0 => refuse!("the game has reached the limit of {} moves", Record::MAX_MOVES),
            entries_left => Ok(entries_left),
        }
    }
}

impl PartialEq for Match {
    fn eq(&self, other: &Self) -> bool {
        (&self.game, &self.settings, &self.log) == (&other.game, &other.settings, &other.log)
            && (&self.start, &self.position) == (&other.start, &other.position)
    }
}

impl fmt::Debug for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:?}", self.record(), self.position)
    }
}

fn at_move(error: Error, number: usize, text: &str) -> Error {
    error.at(format_args!("move {number} ({})", quoted(text)))
}
