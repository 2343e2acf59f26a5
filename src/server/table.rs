//! A table: one game, who plays each seat, and what was undone.

use rand::distr::{Alphanumeric, SampleString};

use super::messages::{Action, LogEntry, Saves, TableView};
use super::refusal::{Answer, Refusal};
use super::store::{Store, Stored, StoredMove};
use crate::error::{Error, Result, refuse};
use crate::game::{Advice, Record, Seat, Turn};
use crate::registry::{Frame, Match, Registry};
use crate::search::Thinking;

/// 95 bits, so that nobody can guess an address.
const ADDRESS_LENGTH: usize = 16;

pub(super) struct Table {
    stored: Stored,
    /// The moves that stand.
    game: Match,
    /// Who made each stored move, the undone ones too.
    movers: Vec<Turn>,
    /// How many of the stored moves the database already has.
    saved: usize,
    remark: Option<&'static str>,
}

impl Table {
    /// A table for a game that may already be under way. Each of its moves can be undone singly.
    pub(super) fn new(game: Match, players: &[Option<String>]) -> Result<Self> {
        let stored = Stored {
            address: Alphanumeric.sample_string(&mut rand::rng(), ADDRESS_LENGTH),
            game: game.game().to_owned(),
            options: game.settings().given().map(|(key, value)| (key.to_owned(), value.to_owned())).collect(),
            players: Vec::new(),
            standing: 0,
            version: 0,
            assisted: !game.log().is_empty(),
            began: None,
            ended: None,
            moves: Vec::new(),
        };
        let mut table = Self { stored, game, movers: Vec::new(), saved: 0, remark: None };
        table.seat(players)?;
        table.game.settle(&mut rand::rng())?;
        table.append(false);
        Ok(table)
    }

    pub(super) fn load(store: &Store, registry: &Registry, address: &str) -> Answer<Self> {
        let stored = store.load(address)?;
        let damaged = |error| Error::system(format!("the stored game cannot be replayed: {error}"));
        let mut game = registry.replay(&Record::new(&stored.game, stored.options.clone())).map_err(damaged)?;
        stored.moves.iter().try_for_each(|mv| game.advance(&mv.text)).map_err(damaged)?;
        let movers = game.log().iter().map(|entry| entry.mover).collect();
        if stored.standing < stored.moves.len() {
            game = game.rewound(stored.standing)?;
        }
        Ok(Self { saved: stored.moves.len(), stored, game, movers, remark: None })
    }

    pub(super) fn save(&mut self, store: &Store) -> Answer<()> {
        self.stored.version += 1;
        store.save(&self.stored, self.saved)?;
        self.saved = self.stored.moves.len();
        Ok(())
    }

    /// Acts on the table as it was at `version`. A bot thinks with `thinking`.
    pub(super) fn act(&mut self, version: i64, action: Action, thinking: &mut Thinking) -> Answer<()> {
        if version != self.stored.version {
            return Err(Refusal::stale());
        }
        let is_move = matches!(action, Action::Play { .. } | Action::Bot);
        match action {
            Action::Play { moves } => self.play(&moves),
            Action::Bot => self.let_bot_play(thinking),
            Action::Undo => self.go_to(self.undo_point().ok_or_else(|| Error::input("there is nothing to undo"))?),
            Action::Redo => self.go_to(self.redo_point().ok_or_else(|| Error::input("there is nothing to redo"))?),
            Action::Rewind { to } => self.check_place(to).and_then(|()| self.go_to(to)),
            Action::Players { players } => self.seat(&players),
        }?;
        let now = Some(clock());
        self.stored.assisted |= !is_move;
        self.stored.began = self.stored.began.or(now.filter(|_| is_move));
        self.stored.ended = self.stored.ended.or(now).filter(|_| self.is_over());
        Ok(())
    }

    /// A hint for the position after `place` entries, or else the last.
    pub(super) fn advice(&self, place: Option<usize>, store: &Store) -> Result<Advice> {
        let past = self.at(place)?;
        let is_a_persons = self.person(past.position().turn()).is_some();
        let advice = is_a_persons.then(|| past.position().advice()).flatten();
        let advice = advice.ok_or_else(|| Error::input("there is no hint to give here"))?;
        self.mark_assisted(store).map(|()| advice)
    }

    /// Like [`Table::saves`], with the secrets too.
    pub(super) fn open_saves(&self, place: Option<usize>, store: &Store) -> Result<Saves> {
        let past = self.at(place)?;
        self.mark_assisted(store)?;
        Ok(Saves::of(Some(past.record()), past.position().open_exports()))
    }

    /// The table, for a page that already has the log `known`.
    pub(super) fn view(&self, known: &[LogEntry]) -> TableView {
        let mut log = self.log();
        let kept = log.iter().zip(known).take_while(|(now, before)| now == before).count();
        TableView {
            id: self.stored.address.clone(),
            version: self.stored.version,
            game: self.game.game(),
            options: self.game.settings().given().map(|(key, value)| (key, value.to_owned())).collect(),
            seats: self.game.position().seat_names().to_vec(),
            players: self.stored.players.clone(),
            kept,
            log: log.split_off(kept),
            frame: self.game.position().frame(self.viewer()),
            can_undo: self.undo_point().is_some(),
            can_redo: self.redo_point().is_some(),
            assisted: self.stored.assisted,
            milliseconds: self.stored.began.map(|began| (self.stored.ended.unwrap_or_else(clock) - began).max(0)),
            remark: self.remark,
        }
    }

    /// The moves that stand, less any secrets.
    pub(super) fn log(&self) -> Vec<LogEntry> {
        let (position, viewer) = (self.game.position(), self.viewer());
        let entries = self.game.log().iter().map(|entry| LogEntry {
            seat: entry.mover.seat(),
            text: (!position.hides(entry, viewer)).then(|| entry.text.clone()),
        });
        entries.collect()
    }

    /// The positions after these numbers of entries, which must not go down.
    pub(super) fn frames(&self, places: &[usize]) -> Result<Vec<Frame>> {
        if !places.is_sorted() {
            refuse!("the places must be in rising order");
        }
        let mut past = self.game.rewound(0)?;
        let frame_at = |&place: &usize| {
            self.check_place(place)?;
            self.game.log()[past.log().len()..place].iter().try_for_each(|entry| past.advance(&entry.text))?;
            Ok(past.position().frame(self.viewer()))
        };
        places.iter().map(frame_at).collect()
    }

    /// The position after `place` entries, or else the last.
    pub(super) fn saves(&self, place: Option<usize>) -> Result<Saves> {
        let past = self.at(place)?;
        let has_secret = self.log()[..past.log().len()].iter().any(|entry| entry.text.is_none());
        Ok(Saves::of((!has_secret).then(|| past.record()), past.position().exports(self.viewer())))
    }

    fn at(&self, place: Option<usize>) -> Result<Match> {
        let place = place.unwrap_or(self.stored.standing);
        self.check_place(place).and_then(|()| self.game.rewound(place))
    }

    fn is_over(&self) -> bool {
        self.game.position().turn() == Turn::Over
    }

    /// Help comes too late to matter once the game is over.
    fn mark_assisted(&self, store: &Store) -> Result<()> {
        if self.is_over() { Ok(()) } else { store.mark_assisted(&self.stored.address) }
    }

    fn seat(&mut self, players: &[Option<String>]) -> Result<()> {
        let position = self.game.position();
        let seated = position.seat_names().iter().enumerate().map(|(seat, name)| {
            let player = players.get(seat).or(players.last()).cloned().flatten();
            player.as_deref().map(|bot| position.player(bot)).transpose().map_err(|error| error.at(name))?;
            Ok(player)
        });
        self.stored.players = seated.collect::<Result<_>>()?;
        Ok(())
    }

    fn bot_of(&self, mover: Turn) -> Option<&str> {
        self.stored.players.get(mover.seat()?)?.as_deref()
    }

    fn person(&self, mover: Turn) -> Option<Seat> {
        mover.seat().filter(|_| self.bot_of(mover).is_none())
    }

    /// The screen shows what the person to move knows, or else what the first person knows.
    fn viewer(&self) -> Option<Seat> {
        self.person(self.game.position().turn()).or_else(|| self.stored.players.iter().position(Option::is_none))
    }

    fn play(&mut self, moves: &str) -> Result<()> {
        // A refusal takes back the whole play, and could tell what its first move had uncovered.
        if self.game.position().has_secrets() && moves.split_whitespace().nth(1).is_some() {
            refuse!("this game has secrets, so send one move at a time");
        }
        self.game.play(moves, &mut rand::rng())?;
        let made = &self.game.log()[self.stored.standing..];
        if let Some(entry) = made.iter().find(|entry| self.bot_of(entry.mover).is_some()) {
            refuse!("{} would be a move for a seat that a bot plays", entry.text);
        }
        if made.is_empty() {
            refuse!("no move was given");
        }
        self.append(true);
        Ok(())
    }

    fn let_bot_play(&mut self, thinking: &mut Thinking) -> Result<()> {
        let Some(bot) = self.bot_of(self.game.position().turn()) else { refuse!("no bot is to move") };
        let mut player = self.game.position().player(bot)?;
        self.game.let_play_turn(&mut player, thinking, &mut rand::rng())?;
        self.append(false);
        self.remark = thinking.remark;
        Ok(())
    }

    /// Stores the game's new entries in place of any undone ones.
    fn append(&mut self, as_one_play: bool) {
        let start = self.stored.standing;
        self.saved = self.saved.min(start);
        self.stored.moves.truncate(start);
        self.movers.truncate(start);
        for (index, entry) in self.game.log()[start..].iter().enumerate() {
            self.stored.moves.push(StoredMove { text: entry.text.clone(), joined: as_one_play && index > 0 });
            self.movers.push(entry.mover);
        }
        self.stored.standing = self.game.log().len();
    }

    fn starts_a_persons_play(&self, index: usize) -> bool {
        !self.stored.moves[index].joined && self.person(self.movers[index]).is_some()
    }

    fn undo_point(&self) -> Option<usize> {
        (0..self.stored.standing).rfind(|&index| self.starts_a_persons_play(index))
    }

    fn redo_point(&self) -> Option<usize> {
        let end = self.stored.moves.len();
        (self.stored.standing + 1..=end).find(|&index| index == end || self.starts_a_persons_play(index))
    }

    fn check_place(&self, place: usize) -> Result<()> {
        if place > self.stored.standing {
            refuse!("there is no place {place} in the log, which ends at {}", self.stored.standing);
        }
        Ok(())
    }

    /// Replaying from the start is what makes undo leave no trace.
    fn go_to(&mut self, place: usize) -> Result<()> {
        // What was dealt or rolled stays with the move that called for it.
        let place = place + self.movers[place..].iter().take_while(|&&mover| mover == Turn::Chance).count();
        self.game = self.game.rewound(0)?;
        self.stored.moves[..place].iter().try_for_each(|mv| self.game.advance(&mv.text))?;
        self.stored.standing = place;
        Ok(())
    }
}

/// Milliseconds since 1970.
fn clock() -> i64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as i64)
}
