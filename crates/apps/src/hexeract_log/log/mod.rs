//! Replaying a log on the real calendar. `docs/playing/hexeract-log.md` gives the format.

mod loss;
mod roster;
mod state;
#[cfg(test)]
pub(super) mod tests;
pub mod when;

use std::borrow::Cow;
use std::collections::BTreeMap;

use quadrille_core::format::Versioned;
use quadrille_core::game::Settings;
use quadrille_core::text::{tidied, unknown};
use quadrille_core::{Error, Result, refuse};
use quadrille_games::hexeract::action::{Action, Currency, Who};
use quadrille_games::hexeract::calendar::{Calendar, Moment, WEEK, next_monday};
use quadrille_games::hexeract::notation::{self, ParsedAction, Reader};
use quadrille_games::hexeract::people::People;
use quadrille_games::hexeract::variant::Variant;
use quadrille_games::hexeract::words::{Words, in_quotes, written};
use quadrille_games::hexeract::world::{CalendarEvent, World};

use roster::Roster;
pub(crate) use roster::folded;

/// A log without this heading is of version 1 too.
pub const FORMAT: Versioned = Versioned { name: "hexeract log", noun: "log", version: 1 };
pub const MAX_LOG_BYTES: usize = 256 << 20;
const MAX_LINE_BYTES: usize = 4096;
const MAX_TITLE_LINES: usize = 5;
/// Limits `set` lines, because each one builds a grid.
const MAX_AMENDMENTS: usize = 500;
/// The limit for a count in a `balance` or `state` line. The sum of these over the longest log still fits in a `u64`.
const MAX_NUMBER: u64 = 100_000_000_000;

#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct Failure {
    pub(crate) line: usize,
    pub reason: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Event {
    pub when: Moment,
    /// The event as written in a log line, without the date.
    pub text: String,
    pub failure: Option<Failure>,
    /// What it destroys with nothing in return, as a sentence.
    pub(crate) loss: Option<String>,
}

impl Event {
    fn new(when: Moment, text: String) -> Self {
        Self { when, text, failure: None, loss: None }
    }

    pub fn line(&self) -> String {
        format!("{} {}", when::written(self.when), self.text)
    }
}

/// A log, as far as it has been replayed.
#[derive(Clone)]
pub struct Log {
    pub(crate) world: World,
    /// The options that `set` lines have given.
    pub(crate) options: BTreeMap<String, String>,
    pub(crate) failed: Vec<Failure>,
    pub(crate) wins: Vec<(Moment, Vec<Who>)>,
    /// The events since Monday.
    pub(crate) events: Vec<Event>,
    roster: Roster,
    /// The time of the last line, or any later one that has been reached.
    latest: Option<Moment>,
    /// The Monday of the week to be reported. Earlier actions are not formatted as events, which saves time.
    events_from: Moment,
    lines: usize,
    amendments: usize,
    has_acted: bool,
}

impl Log {
    /// Replays a log. Lines after `until` have no effect, but must still parse.
    pub fn replay(text: &str, until: Option<Moment>) -> Result<Self> {
        let mut title = Vec::new();
        let log = Self::read(text, until, &mut title)?;
        title.into_iter().next().map_or(Ok(log), Err)
    }

    /// Like [`Log::replay`], for a log to be appended to. It also accepts a log that has only a title.
    pub fn resume(text: &str) -> Result<Self> {
        Self::read(text, None, &mut Vec::new())
    }

    fn read(text: &str, until: Option<Moment>, title: &mut Vec<Error>) -> Result<Self> {
        let (mut log, mut earlier) = (Self::new()?, None);
        let last = until.or_else(|| text.lines().rev().find_map(|line| when::read(&mut Words(line), None).ok()));
        log.events_from = last.map_or(Moment::MIN, |last| next_monday(last) - WEEK);
        for line in text.lines() {
            let number = log.lines + 1;
            let mut read_line = || {
                let Some((moment, words)) = log.split_entry(line, title)? else { return Ok(()) };
                if earlier.is_none() && until.is_some_and(|until| moment > until) {
                    earlier = Some(log.clone());
                }
                log.apply_entry(moment, words)
            };
            read_line().map_err(|error| error.at(format_args!("line {number}")))?;
            log.lines = number;
        }
        if log.latest.is_some() {
            title.clear();
        }
        let mut log = Self { events_from: Moment::MIN, ..earlier.unwrap_or(log) };
        log.advance_to(until.or(log.latest).unwrap_or_else(when::now))?;
        Ok(log)
    }

    fn new() -> Result<Self> {
        let options = BTreeMap::new();
        let world = World::new(Variant::read(&Settings::read(&Variant::options(), &options)?)?, Calendar::Real, 0);
        let (failed, wins, events, roster) = Default::default();
        Ok(Self {
            world,
            options,
            failed,
            wins,
            events,
            roster,
            latest: None,
            events_from: Moment::MIN,
            lines: 0,
            amendments: 0,
            has_acted: false,
        })
    }

    /// Plays one more line, and returns its event. A line without a date happens at `default_time`.
    pub fn append(&mut self, line: &str, default_time: Moment) -> Result<Event> {
        if line.contains(['\n', '\r']) || line.len() > MAX_LINE_BYTES / 2 {
            refuse!("give one line, of up to {} bytes", MAX_LINE_BYTES / 2);
        }
        // An empty log was advanced to the present. Forget that time, so that its first line can be earlier.
        self.latest.take_if(|_| !self.has_acted && self.amendments == 0 && self.roster.names.is_empty());
        // Normalise the line as reading the file will, so that a replay gives the same result.
        let line = &tidied(line);
        let mut words = Words(line);
        let moment = if starts_with_date(line) { when::read(&mut words, self.latest)? } else { default_time };
        if actor(words).is_none() {
            self.check_keeper_line(words)?;
        }
        self.apply_entry(moment, words)?;
        self.lines += 1;
        self.events.last().cloned().ok_or_else(|| Error::system("the line produced no event"))
    }

    /// Refuses a new line that a replay would accept, but that must be a mistake.
    fn check_keeper_line(&self, mut words: Words<'_>) -> Result<()> {
        match &*words.keyword() {
            "state" => refuse!("a saved state can only open a log"),
            "balance" => {
                let name = words.name()?;
                self.find_player(&name).map(drop).ok_or_else(|| self.unknown_player(&name))
            }
            _ => Ok(()),
        }
    }

    /// Advances the clock to `moment`.
    pub(crate) fn advance_to(&mut self, moment: Moment) -> Result<()> {
        match self.latest.replace(moment) {
            None => self.world = World::new(self.world.variant.clone(), Calendar::Real, moment),
            Some(latest) if moment < latest => {
                refuse!(
                    "times never go back, but {} is before {}; in a log's file, the lines must be in order",
                    when::written(moment),
                    when::written(latest)
                )
            }
            Some(_) => {}
        }
        let (monday, has_mines) = (next_monday(moment) - WEEK, self.world.variant.has_mines);
        if self.world.now() < monday {
            self.events.clear();
        }
        self.world.advance(moment, |when, event| {
            let text = match event {
                CalendarEvent::Reset => "The Hexeract is made anew",
                CalendarEvent::Payday if has_mines => "The mines refill",
                CalendarEvent::Payday => "Payday",
            };
            self.events.extend((when >= monday).then(|| Event::new(when, text.to_owned())));
        });
        Ok(())
    }

    pub(crate) fn people(&self) -> People {
        People::new(self.roster.names.clone())
    }

    pub(crate) fn name(&self, who: Who) -> &str {
        &self.roster.names[who as usize]
    }

    /// The spelling that the log first used for this name, if the person is already known.
    pub(crate) fn spelling(&self, name: &str) -> Option<&str> {
        self.roster.find(name).map(|who| self.name(who))
    }

    /// Finds a registered player by name, either literal or as written in a log line.
    pub fn player(&self, name: &str) -> Result<Who> {
        let found = self.find_player(name).or_else(|| self.find_player(&Words(name).name().ok()?));
        found.ok_or_else(|| self.unknown_player(name))
    }

    fn find_player(&self, name: &str) -> Option<Who> {
        self.roster.find(name).filter(|&who| self.world.person(who).is_player())
    }

    fn unknown_player(&self, name: &str) -> Error {
        unknown("player", name, self.roster.names.iter().filter(|name| self.find_player(name).is_some()).take(30))
    }

    /// `alice: move [0,1,1,1,1,1]`
    pub(crate) fn write(&self, who: Who, action: Action) -> String {
        let name = |who| written(self.name(who)).into_owned();
        format!("{}: {}", name(who), notation::write(action, |point| self.world.shape().location(point), name))
    }

    /// Splits an entry into its time and the rest, or returns `None` for any other line. The errors of opening lines
    /// that may just be a title are collected in `title`.
    fn split_entry<'a>(&self, line: &'a str, title: &mut Vec<Error>) -> Result<Option<(Moment, Words<'a>)>> {
        let mut words = Words(line);
        if words.is_empty() {
            return Ok(None);
        }
        if line.len() > MAX_LINE_BYTES {
            refuse!("it is over the limit of {MAX_LINE_BYTES} bytes");
        }
        if FORMAT.after_name(line).is_some() {
            return FORMAT.read_heading(line).unwrap_or(Ok(())).map(|()| None);
        }
        match when::read(&mut words, self.latest) {
            Ok(moment) => Ok(Some((moment, words))),
            Err(error) if self.latest.is_none() && title.len() < MAX_TITLE_LINES && !self.is_like_an_entry(line) => {
                title.push(error.at(format_args!("line {}", self.lines + 1)));
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    fn is_like_an_entry(&self, line: &str) -> bool {
        let is_action = |text| Reader::new(Words(text), self.world.shape(), &mut |_| Ok(0)).read().is_ok();
        let lower = line.to_lowercase();
        let words: Vec<_> = lower.split_whitespace().collect();
        let is_keeper_line = (0..words.len()).any(|at| match words[at..] {
            ["set", ..] => line.contains('='),
            ["state", kind, ..] => state::KINDS.contains(&kind),
            ["balance", _, .., points] => points.parse::<u64>().is_ok(),
            _ => false,
        });
        starts_with_date(line) || is_keeper_line || line.match_indices(':').any(|(at, _)| is_action(&line[at + 1..]))
    }

    fn apply_entry(&mut self, moment: Moment, mut words: Words<'_>) -> Result<()> {
        self.advance_to(moment)?;
        if let Some((name, rest)) = actor(words) {
            let who = if { rest }.accept("register") { self.register(&name) } else { self.roster.find_or_add(&name) };
            return self.act(who, rest);
        }
        let mut start = words;
        match &*words.keyword() {
            "set" => self.amend(words),
            "balance" => self.set_balance(words),
            "state" if self.has_acted => refuse!("a saved state must come before the first action"),
            "state" => self.restore(words),
            _ => {
                { start }.name()?;
                Err(start.expected("PLAYER: ACTION, with quotes around a name that has spaces"))
            }
        }
    }

    fn register(&mut self, name: &str) -> Who {
        self.roster.register(name, |who| self.world.person(who).is_player())
    }

    fn act(&mut self, who: Who, words: Words<'_>) -> Result<()> {
        let ParsedAction { action, name } =
            Reader::new(words, self.world.shape(), &mut |name| Ok(self.roster.find_or_add(name))).read()?;
        self.has_acted = true;
        let is_reported = self.world.now() >= self.events_from;
        let loss = action.as_ref().ok().filter(|_| is_reported).and_then(|&action| self.loss_by_action(who, action));
        let reason = match action {
            Ok(action) => {
                self.world.attempt(who, action).err().map(|error| error.message(who, |who| self.name(who).to_owned()))
            }
            Err(ref error) => Some(error.to_string()),
        };
        let failure = reason.map(|reason| Failure { line: self.lines + 1, reason });
        if is_reported {
            let text = match (&action, &name) {
                (Ok(action), None) => self.write(who, *action),
                (Ok(action), Some(name)) => format!("{} {}", self.write(who, *action), in_quotes(name)),
                (Err(_), _) => format!("{}: {}", written(self.name(who)), words.tidied()),
            };
            self.events.push(Event { when: self.world.now(), text, failure: failure.clone(), loss });
        }
        match (failure, action, name) {
            (Some(failure), ..) => self.failed.push(failure),
            (None, _, Some(name)) => drop(self.world.spaces.names.insert(self.world.person(who).space, name)),
            (None, Ok(Action::SeeTheTruth(named @ [Some(_), ..])), _) => {
                self.wins.push((self.world.now(), named.into_iter().flatten().collect()));
            }
            _ => {}
        }
        Ok(())
    }

    fn amend(&mut self, mut words: Words<'_>) -> Result<()> {
        self.amendments += 1;
        if self.amendments > MAX_AMENDMENTS {
            refuse!("a log can set options up to {MAX_AMENDMENTS} times");
        }
        let (specs, mut text) = (Variant::options(), "set".to_owned());
        loop {
            let key = words.keyword().into_owned();
            if key.is_empty() || !words.skip('=') {
                return Err(words.expected("KEY=VALUE, as in set win=12"));
            }
            let value = match words.keyword() {
                word if word.is_empty() => words
                    .take_while(|letter| !letter.is_alphabetic() && letter != '#')
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" "),
                word => word.into_owned(),
            };
            let value = value.trim_end_matches(',').replace(" ,", ",").replace(", ", ",").replace(' ', ",");
            words.skip(',');
            text += &format!(" {key}={value}");
            self.options.insert(key, value);
            if words.is_empty() {
                break;
            }
        }
        let vertokens = self.world.spaces.vertokens.len();
        let is_reset = self.world.amend(Variant::read(&Settings::read(&specs, &self.options)?)?);
        if is_reset && self.has_acted {
            text += " # so the Hexeract is made anew";
        }
        self.events
            .push(Event { loss: self.loss_by_amendment(is_reset, vertokens), ..Event::new(self.world.now(), text) });
        Ok(())
    }

    fn set_balance(&mut self, mut words: Words<'_>) -> Result<()> {
        let (name, points) = (words.name()?, bounded(&mut words)?);
        words.end()?;
        self.world.person_mut(self.roster.find_or_add(&name)).balances[Currency::Point as usize] = points;
        self.events.push(Event::new(self.world.now(), format!("balance {} {points}", written(&name))));
        Ok(())
    }
}

fn bounded(words: &mut Words<'_>) -> Result<u64> {
    let mut start = *words;
    let number = words.number().filter(|&number| number <= MAX_NUMBER);
    number.ok_or_else(|| start.expected(&format!("a number up to {MAX_NUMBER}")))
}

pub(super) fn starts_with_date(line: &str) -> bool {
    let mut words = Words(line);
    words.number().is_some() && words.0.starts_with(['-', '/', '.']) && Words(&words.0[1..]).number().is_some()
}

/// The name before a colon, and what follows it.
fn actor(mut words: Words<'_>) -> Option<(Cow<'_, str>, Words<'_>)> {
    let name = words.name().ok()?;
    words.skip(':').then_some((name, words))
}
