//! Replaying a log on the real calendar. `docs/playing/hexeract-log.md` gives the format.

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
use quadrille_games::hexeract::notation::{self, Reader, Reading};
use quadrille_games::hexeract::scene::Cast;
use quadrille_games::hexeract::variant::Variant;
use quadrille_games::hexeract::words::{Words, in_quotes, written};
use quadrille_games::hexeract::world::{Happening, World};

use roster::Roster;
pub(crate) use roster::folded;

/// A log without this heading is of version 1 too.
pub const FORMAT: Versioned = Versioned { name: "hexeract log", noun: "log", version: 1 };
pub const MOST_BYTES: usize = 256 << 20;
const LONGEST_LINE: usize = 4096;
const MOST_TITLE_LINES: usize = 5;
/// Each builds a grid.
const MOST_AMENDMENTS: usize = 500;
/// Of anything that a line conjures up. The longest log's sum of these still fits.
const LARGEST_NUMBER: u64 = 100_000_000_000;

#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct Failure {
    pub(crate) line: usize,
    pub reason: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Event {
    pub(crate) when: Moment,
    /// As a line would have it, after the date.
    pub text: String,
    pub failure: Option<Failure>,
}

impl Event {
    pub fn line(&self) -> String {
        format!("{} {}", when::written(self.when), self.text)
    }
}

/// A log, as far as it has been replayed.
#[derive(Clone)]
pub struct Log {
    pub(crate) world: World,
    /// Those that have been set.
    pub(crate) options: BTreeMap<String, String>,
    pub(crate) failed: Vec<Failure>,
    pub(crate) wins: Vec<(Moment, Vec<Who>)>,
    /// Since Monday.
    pub(crate) events: Vec<Event>,
    roster: Roster,
    /// The time of the last line, or any later one that has been reached.
    latest: Option<Moment>,
    /// The Monday of the week that will be reported. Earlier actions need not be put into words.
    told_from: Moment,
    lines: usize,
    amendments: usize,
    has_acted: bool,
}

impl Log {
    /// What comes after `until` does not count, but must still be readable.
    pub fn replay(text: &str, until: Option<Moment>) -> Result<Self> {
        let mut title = Vec::new();
        let ledger = Self::read(text, until, &mut title)?;
        title.into_iter().next().map_or(Ok(ledger), Err)
    }

    /// A log to add to, which may be only a title so far.
    pub fn resume(text: &str) -> Result<Self> {
        Self::read(text, None, &mut Vec::new())
    }

    fn read(text: &str, until: Option<Moment>, title: &mut Vec<Error>) -> Result<Self> {
        let (mut ledger, mut earlier) = (Self::new()?, None);
        let last = until.or_else(|| text.lines().rev().find_map(|line| when::read(&mut Words(line), None).ok()));
        ledger.told_from = last.map_or(Moment::MIN, |last| next_monday(last) - WEEK);
        for line in text.lines() {
            let number = ledger.lines + 1;
            let mut take = || {
                let Some((moment, words)) = ledger.date(line, title)? else { return Ok(()) };
                if earlier.is_none() && until.is_some_and(|until| moment > until) {
                    earlier = Some(ledger.clone());
                }
                ledger.take(moment, words)
            };
            take().map_err(|error| error.at(format_args!("line {number}")))?;
            ledger.lines = number;
        }
        if ledger.latest.is_some() {
            title.clear();
        }
        let mut ledger = Self { told_from: Moment::MIN, ..earlier.unwrap_or(ledger) };
        ledger.reach(until.or(ledger.latest).unwrap_or_else(when::now))?;
        Ok(ledger)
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
            told_from: Moment::MIN,
            lines: 0,
            amendments: 0,
            has_acted: false,
        })
    }

    /// Takes one more line, which may have a date of its own, and says what came of it.
    pub fn append(&mut self, line: &str, otherwise: Moment) -> Result<Event> {
        if line.contains(['\n', '\r']) || line.len() > LONGEST_LINE / 2 {
            refuse!("give one line, of up to {} bytes", LONGEST_LINE / 2);
        }
        // A log with no lines has no time of its own yet.
        self.latest.take_if(|_| !self.has_acted && self.amendments == 0 && self.roster.names.is_empty());
        // It must mean now what it will mean when the file is read again.
        let line = &tidied(line);
        let mut words = Words(line);
        let moment = if starts_with_date(line) { when::read(&mut words, self.latest)? } else { otherwise };
        if actor(words).is_none() && { words }.accept("state") {
            refuse!("a saved state can only open a log");
        }
        self.take(moment, words)?;
        self.lines += 1;
        self.events.last().cloned().ok_or_else(|| Error::system("the line left no trace"))
    }

    /// Lets time pass.
    pub(crate) fn reach(&mut self, moment: Moment) -> Result<()> {
        match self.latest.replace(moment) {
            None => self.world = World::new(self.world.variant.clone(), Calendar::Real, moment),
            Some(latest) if moment < latest => {
                refuse!("times never go back, but {} is before {}", when::written(moment), when::written(latest))
            }
            Some(_) => {}
        }
        let (monday, has_mines) = (next_monday(moment) - WEEK, self.world.variant.has_mines);
        if self.world.now() < monday {
            self.events.clear();
        }
        self.world.advance(moment, |when, happening| {
            let text = match happening {
                Happening::Reset => "The Hexeract is made anew",
                Happening::Payday if has_mines => "The mines refill",
                Happening::Payday => "Payday",
            };
            self.events.extend((when >= monday).then(|| Event { when, text: text.to_owned(), failure: None }));
        });
        Ok(())
    }

    pub(crate) fn cast(&self) -> Cast {
        Cast::new(self.roster.names.clone())
    }

    pub(crate) fn name(&self, who: Who) -> &str {
        &self.roster.names[who as usize]
    }

    /// The name as the log first had it, if it means somebody who is there already.
    pub(crate) fn spelling(&self, name: &str) -> Option<&str> {
        self.roster.find(name).map(|who| self.name(who))
    }

    /// By the name as it is, or else as a line would have it.
    pub fn player(&self, name: &str) -> Result<Who> {
        let find = |name: &str| self.roster.find(name).filter(|&who| self.world.person(who).is_player());
        let known = self.roster.names.iter().map(String::as_str).filter(|name| find(name).is_some());
        find(name).or_else(|| find(&Words(name).name().ok()?)).ok_or_else(|| unknown("player", name, known.take(30)))
    }

    /// `alice: move [0,1,1,1,1,1]`
    pub(crate) fn write(&self, who: Who, action: Action) -> String {
        let name = |who| written(self.name(who)).into_owned();
        format!("{}: {}", name(who), notation::write(action, |place| self.world.shape().location(place), name))
    }

    /// A line's time and the rest of it, if it is an entry. `title` gathers the errors of lines that may only be a title.
    fn date<'a>(&self, line: &'a str, title: &mut Vec<Error>) -> Result<Option<(Moment, Words<'a>)>> {
        let mut words = Words(line);
        if words.is_empty() {
            return Ok(None);
        }
        if line.len() > LONGEST_LINE {
            refuse!("it is over the limit of {LONGEST_LINE} bytes");
        }
        if FORMAT.after_name(line).is_some() {
            return FORMAT.read_heading(line).unwrap_or(Ok(())).map(|()| None);
        }
        match when::read(&mut words, self.latest) {
            Ok(moment) => Ok(Some((moment, words))),
            Err(error) if self.latest.is_none() && title.len() < MOST_TITLE_LINES && !self.is_like_an_entry(line) => {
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
        let is_keepers = (0..words.len()).any(|at| match words[at..] {
            ["set", ..] => line.contains('='),
            ["state", kind, ..] => state::KINDS.contains(&kind),
            ["balance", _, .., points] => points.parse::<u64>().is_ok(),
            _ => false,
        });
        starts_with_date(line) || is_keepers || line.match_indices(':').any(|(at, _)| is_action(&line[at + 1..]))
    }

    fn take(&mut self, moment: Moment, mut words: Words<'_>) -> Result<()> {
        self.reach(moment)?;
        if let Some((name, rest)) = actor(words) {
            let who = if { rest }.accept("register") { self.register(&name) } else { self.roster.number(&name) };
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
        let Reading { action, name } =
            Reader::new(words, self.world.shape(), &mut |name| Ok(self.roster.number(name))).read()?;
        self.has_acted = true;
        let reason = match action {
            Ok(action) => {
                self.world.attempt(who, action).err().map(|fault| fault.told(who, |who| self.name(who).to_owned()))
            }
            Err(ref fault) => Some(fault.to_string()),
        };
        let failure = reason.map(|reason| Failure { line: self.lines + 1, reason });
        if self.world.now() >= self.told_from {
            let text = match (&action, &name) {
                (Ok(action), None) => self.write(who, *action),
                (Ok(action), Some(name)) => format!("{} {}", self.write(who, *action), in_quotes(name)),
                (Err(_), _) => format!("{}: {}", written(self.name(who)), words.tidied()),
            };
            self.events.push(Event { when: self.world.now(), text, failure: failure.clone() });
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
        if self.amendments > MOST_AMENDMENTS {
            refuse!("a log can set options up to {MOST_AMENDMENTS} times");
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
        if self.world.amend(Variant::read(&Settings::read(&specs, &self.options)?)?) && self.has_acted {
            text += " # so the Hexeract is made anew";
        }
        self.events.push(Event { when: self.world.now(), text, failure: None });
        Ok(())
    }

    fn set_balance(&mut self, mut words: Words<'_>) -> Result<()> {
        let (name, points) = (words.name()?, bounded(&mut words)?);
        words.end()?;
        self.world.person_mut(self.roster.number(&name)).purse[Currency::Point as usize] = points;
        self.events.push(Event {
            when: self.world.now(),
            text: format!("balance {} {points}", written(&name)),
            failure: None,
        });
        Ok(())
    }
}

fn bounded(words: &mut Words<'_>) -> Result<u64> {
    let mut start = *words;
    let number = words.number().filter(|&number| number <= LARGEST_NUMBER);
    number.ok_or_else(|| start.expected(&format!("a number up to {LARGEST_NUMBER}")))
}

fn starts_with_date(line: &str) -> bool {
    let mut words = Words(line);
    words.number().is_some() && words.0.starts_with(['-', '/', '.']) && Words(&words.0[1..]).number().is_some()
}

/// The name before a colon, and what follows it.
fn actor(mut words: Words<'_>) -> Option<(Cow<'_, str>, Words<'_>)> {
    let name = words.name().ok()?;
    words.skip(':').then_some((name, words))
}
