//! A table: one game at one screen, who plays each seat, and what was undone.

use std::sync::Arc;

use quadrille_core::game::{Seat, SecureRandom, Turn};
use quadrille_core::registry::Match;
use quadrille_core::{Error, Result, refuse, work_limits};
use serde::{Deserialize, Serialize};

use super::messages::{TableSummary, TableView};
use crate::bots::seat_players;
use crate::history::History;
use crate::journal::EventSourced;
use crate::messages::{in_brief, to_json};
use crate::store::{Listing, Stamp};
use crate::timeline::Timeline;
use crate::token::Digest;

#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(crate) enum Event {
    /// `entries` holds the initial chance outcomes, if any, or the whole log of a loaded game.
    Opened {
        players: Vec<Option<String>>,
        entries: String,
        assisted: bool,
        #[serde(flatten)]
        origin: Origin,
    },
    /// A person's moves, which one undo takes back together.
    Played {
        entries: String,
    },
    BotPlayed {
        entries: String,
    },
    /// An undo, a redo or a rewind.
    Went {
        to: usize,
    },
    Seated {
        players: Vec<Option<String>>,
    },
    /// A hint, an export or a what-if.
    Assisted,
    /// It ends the game, until an undo or a rewind.
    Resigned {
        seat: Seat,
    },
}

/// Who made a table, and how. Events from the first release say neither.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Origin {
    pub(super) owner: Option<Digest>,
    pub(super) is_what_if: bool,
}

pub(crate) struct Table {
    address: String,
    origin: Origin,
    timeline: Arc<Timeline>,
    players: Vec<Option<String>>,
    /// For each entry, including undone ones, whether it belongs to the same play as the entry before it.
    joined: Vec<bool>,
    version: usize,
    /// How many entries of the log are unchanged since the previous version.
    kept: usize,
    assisted: bool,
    resigned: Option<Seat>,
    began: Option<i64>,
    ended: Option<i64>,
    changed: i64,
}

impl EventSourced for Table {
    const KIND: &'static str = "table";
    type Event = Event;

    fn empty(address: &str, timeline: Timeline) -> Self {
        let (address, timeline) = (address.to_owned(), Arc::new(timeline));
        let (origin, players, joined, began, ended) = Default::default();
        Self {
            address,
            origin,
            timeline,
            players,
            joined,
            version: 0,
            kept: 0,
            assisted: false,
            resigned: None,
            began,
            ended,
            changed: 0,
        }
    }

    fn apply(&mut self, event: Event, _: usize, stamp: Stamp) -> Result<()> {
        let viewer = self.viewer();
        let is_move = matches!(event, Event::Played { .. } | Event::BotPlayed { .. });
        self.assisted |= !is_move && !matches!(event, Event::Resigned { .. });
        self.kept = match event {
            Event::Opened { players, entries, assisted, origin } => {
                (self.players, self.assisted, self.origin) = (players, assisted, origin);
                self.extend(&entries, false)?
            }
            Event::Played { entries } => self.extend(&entries, true)?,
            Event::BotPlayed { entries } => self.extend(&entries, false)?,
            Event::Went { to } => {
                self.resigned = None;
                Arc::make_mut(&mut self.timeline).go_to(to)?
            }
            Event::Resigned { seat } => {
                self.resigned = Some(seat);
                self.timeline.current_ply()
            }
            Event::Seated { players } => {
                self.players = players;
                self.timeline.current_ply()
            }
            // This does not change the version, since it cannot conflict with a move.
            Event::Assisted => return Ok(()),
        };
        if self.viewer() != viewer && self.timeline.position().has_secrets() {
            self.kept = 0;
        }
        self.version += 1;
        self.began = self.began.or(is_move.then_some(stamp.time));
        self.ended = self.ended.or(Some(stamp.time)).filter(|_| self.is_over());
        self.changed = stamp.time;
        Ok(())
    }

    /// A position that is too large to show must not be stored, or the table could never be opened again.
    fn refresh(&mut self) -> Result<()> {
        if work_limits::apply() {
            self.timeline.position().frame_text(self.viewer())?;
        }
        Ok(())
    }

    fn listing(&self) -> Result<Listing> {
        Ok(Listing::Table { summary: to_json(&self.summary())? })
    }
}

impl Table {
    /// The first event, for a game that may already be under way. Each of its moves can be undone singly.
    pub(super) fn first_event(&self, mut game: Match, players: &[Option<String>], origin: Origin) -> Result<Event> {
        let assisted = !game.log().is_empty();
        game.settle(&mut SecureRandom)?;
        let players = seat_players(game.position(), players)?;
        Ok(Event::Opened { players, entries: self.timeline.entries_of(&game)?, assisted, origin })
    }

    pub(super) fn play(&self, moves: &str) -> Result<Event> {
        self.check_not_resigned()?;
        let trial = self.timeline.try_play(moves)?;
        if let Some(entry) = trial.log().iter().find(|entry| self.bot_of(entry.mover.seat()).is_some()) {
            refuse!("{} would be a move for a seat that a bot plays", entry.text);
        }
        Ok(Event::Played { entries: self.timeline.entries_of(&trial)? })
    }

    /// The bot that is to move, and the game for it to think about.
    pub(super) fn bots_turn(&self) -> Result<(String, Match)> {
        self.check_not_resigned()?;
        let bot = self.bot_of(self.to_move()).ok_or_else(|| Error::input("no bot is to move"))?;
        Ok((bot.to_owned(), self.timeline.trial()))
    }

    pub(super) fn bot_played(&self, turn: &Match) -> Result<Event> {
        Ok(Event::BotPlayed { entries: self.timeline.entries_of(turn)? })
    }

    pub(super) fn undo(&self) -> Result<Event> {
        Ok(self.go_to(self.undo_point().ok_or_else(|| Error::input("there is nothing to undo"))?))
    }

    pub(super) fn redo(&self) -> Result<Event> {
        Ok(self.go_to(self.redo_point().ok_or_else(|| Error::input("there is nothing to redo"))?))
    }

    pub(super) fn rewind(&self, to: usize) -> Result<Event> {
        self.timeline.check_ply(to).map(|()| self.go_to(to))
    }

    pub(super) fn seat(&self, players: &[Option<String>]) -> Result<Event> {
        Ok(Event::Seated { players: seat_players(self.timeline.position(), players)? })
    }

    pub(super) fn resign(&self) -> Result<Event> {
        match self.resigner() {
            Some(seat) => Ok(Event::Resigned { seat }),
            None if self.is_over() => refuse!("the game is over"),
            None => refuse!("a person can resign only in a game for two, or against bots alone"),
        }
    }

    /// The event that marks the table as assisted, unless it is already marked or the game is over.
    pub(super) fn assistance(&self) -> Option<Event> {
        (!self.assisted && !self.is_over()).then_some(Event::Assisted)
    }

    pub(super) fn may_be_deleted_by(&self, key: Option<&Digest>) -> bool {
        self.origin.owner.as_ref().is_none_or(|owner| Some(owner) == key)
    }

    pub(super) fn version(&self) -> usize {
        self.version
    }

    pub(super) fn is_person(&self, seat: Option<Seat>) -> bool {
        seat.is_some() && self.bot_of(seat).is_none()
    }

    pub(super) fn history(&self) -> History {
        History { timeline: Arc::clone(&self.timeline), viewer: self.viewer(), is_over: self.is_over() }
    }

    /// The table with its whole log.
    pub(super) fn view(&self, now: Stamp) -> Result<TableView> {
        self.view_after(0, now)
    }

    /// The table with only the new part of its log, for a client that has the previous version.
    pub(super) fn view_of_change(&self, now: Stamp) -> Result<TableView> {
        self.view_after(self.kept, now)
    }

    pub(super) fn summary(&self) -> TableSummary {
        let position = self.timeline.position();
        TableSummary {
            id: self.address.clone(),
            game: self.timeline.game().to_owned(),
            title: self.timeline.title(),
            options: in_brief(self.timeline.options()),
            seats: position.seat_names().iter().map(|name| name.to_string()).collect(),
            players: self.players.clone(),
            to_move: self.to_move().filter(|_| !self.is_over()),
            knocked_out: position.knocked_out().iter().collect(),
            scores: position.scores(),
            winners: self.is_over().then(|| self.winners()),
            resigned: self.resigned,
            is_what_if: self.origin.is_what_if,
            has_owner: self.origin.owner.is_some(),
            changed: self.changed,
        }
    }

    fn view_after(&self, kept: usize, now: Stamp) -> Result<TableView> {
        let position = self.timeline.position();
        Ok(TableView {
            id: self.address.clone(),
            key: None,
            version: self.version,
            game: self.timeline.game().to_owned(),
            options: self.timeline.options(),
            seats: position.seat_names().to_vec(),
            players: self.players.clone(),
            kept,
            log: self.timeline.log(kept, self.viewer()),
            frame: position.try_frame(self.viewer())?,
            knocked_out: position.knocked_out().iter().collect(),
            is_what_if: self.origin.is_what_if,
            can_undo: self.undo_point().is_some(),
            can_redo: self.redo_point().is_some(),
            can_resign: self.resigner().is_some(),
            resigned: self.resigned,
            assisted: self.assisted,
            milliseconds: self.began.map(|began| (self.ended.unwrap_or(now.time) - began).max(0)),
            remark: None,
        })
    }

    fn extend(&mut self, entries: &str, as_one_play: bool) -> Result<usize> {
        let start = self.timeline.current_ply();
        let kept = Arc::make_mut(&mut self.timeline).extend(entries)?;
        self.joined.truncate(start);
        self.joined.extend((start..self.timeline.current_ply()).map(|index| as_one_play && index > start));
        Ok(kept)
    }

    /// Goes to `ply`, and on past any chance outcomes there, so that they stay with the move that caused them.
    fn go_to(&self, ply: usize) -> Event {
        let end = self.joined.len();
        Event::Went { to: (ply..end).find(|&index| self.timeline.mover(index).is_some()).unwrap_or(end) }
    }

    fn to_move(&self) -> Option<Seat> {
        self.timeline.position().turn().seat()
    }

    fn is_over(&self) -> bool {
        self.resigned.is_some() || self.timeline.position().turn() == Turn::Over
    }

    /// A resignation among three or more leaves the rest of the game unplayed, and so has no winner.
    fn winners(&self) -> Vec<Seat> {
        match self.resigned {
            Some(seat) if self.players.len() == 2 => vec![1 - seat],
            Some(_) => Vec::new(),
            None => self.timeline.position().winners().iter().collect(),
        }
    }

    /// Who may resign. Where other people could play on, one who leaves gives the seat to a bot instead.
    fn resigner(&self) -> Option<Seat> {
        let (seats, people) = (self.players.len(), self.players.iter().filter(|bot| bot.is_none()).count());
        self.viewer().filter(|_| !self.is_over() && (seats == 2 || seats > 2 && people == 1))
    }

    fn check_not_resigned(&self) -> Result<()> {
        let Some(seat) = self.resigned else { return Ok(()) };
        refuse!("the game is over, since {} resigned", self.timeline.position().seat_names()[seat])
    }

    fn bot_of(&self, seat: Option<Seat>) -> Option<&str> {
        self.players.get(seat?)?.as_deref()
    }

    /// The screen shows what the person to move knows, or else what the first person knows.
    fn viewer(&self) -> Option<Seat> {
        self.to_move()
            .filter(|&seat| self.is_person(Some(seat)))
            .or_else(|| self.players.iter().position(Option::is_none))
    }

    fn starts_a_persons_play(&self, index: usize) -> bool {
        !self.joined[index] && self.is_person(self.timeline.mover(index))
    }

    fn undo_point(&self) -> Option<usize> {
        let has_person = self.players.contains(&None);
        has_person.then(|| (0..self.timeline.current_ply()).rfind(|&index| self.starts_a_persons_play(index))).flatten()
    }

    fn redo_point(&self) -> Option<usize> {
        let end = self.joined.len();
        let point =
            (self.timeline.current_ply() + 1..=end).find(|&index| index == end || self.starts_a_persons_play(index));
        point.filter(|_| self.resigned.is_none())
    }
}
