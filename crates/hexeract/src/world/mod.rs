//! The state of the Hexeract, and the passing of time. A game and a log are both played on it.

mod apply;
mod check;
mod error;
mod intents;
mod spaces;

pub(crate) use check::SWAP_FEE;
pub use check::{JUMP_FEE, MAX_STRENGTH, MAX_TOLL, Passage};
pub(crate) use error::ActionError;
use intents::Intents;
pub use intents::Notice;
use spaces::Spaces;
pub use spaces::{Fence, Space};

use super::action::{Currency, Who};
use super::calendar::{Calendar, DAY, Moment, next_monday};
use super::shape::{Point, Shape};
use super::variant::Variant;

const WAIT_FOR_RESET: Moment = 4 * DAY;
const BAR_AFTER_WIN: Moment = 30 * DAY;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Active,
    Inactive,
    /// Deregistered, or never registered.
    #[default]
    Outside,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Person {
    pub standing: Standing,
    pub space: Space,
    /// Indexed by [`Currency`].
    pub balances: [u64; 4],
    pub vertokens: u32,
    /// When the weekly move comes back, if it has ever been used.
    moves_again: Option<Moment>,
    grants_again: Option<Moment>,
    /// The paydays and resets already applied to this person. [`World::person`] applies the rest lazily, so that a
    /// payday takes constant time however many people there are.
    applied: Era,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Era {
    resets: u32,
    /// Since the last reset.
    paydays: u32,
}

impl Person {
    pub fn has(&self, currency: Currency) -> u64 {
        self.balances[currency as usize]
    }

    pub fn is_player(&self) -> bool {
        self.standing != Standing::Outside
    }

    fn clear_assets(&mut self) {
        self.balances[..Currency::PRODUCTS.len()].fill(0);
        self.vertokens = 0;
    }
}

/// Something that happens through time alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CalendarEvent {
    Reset,
    Payday,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct World {
    pub variant: Variant,
    pub calendar: Calendar,
    pub spaces: Spaces,
    pub intents: Intents,
    now: Moment,
    next_payday: Moment,
    last_win: Option<Moment>,
    next_reset: Option<Moment>,
    era: Era,
    people: Vec<Person>,
}

impl World {
    pub fn new(variant: Variant, calendar: Calendar, now: Moment) -> Self {
        Self {
            spaces: Spaces::new(&variant.shape),
            variant,
            calendar,
            intents: Intents::default(),
            now,
            next_payday: calendar.next_payday(now),
            last_win: None,
            next_reset: None,
            era: Era::default(),
            people: Vec::new(),
        }
    }

    pub fn shape(&self) -> &Shape {
        &self.variant.shape
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    pub fn next_payday(&self) -> Moment {
        self.next_payday
    }

    pub fn next_reset(&self) -> Option<Moment> {
        self.next_reset
    }

    /// When Seeing the Truth is allowed again, if it is barred now.
    pub fn barred_until(&self) -> Option<Moment> {
        self.last_win.map(|win| win + BAR_AFTER_WIN).filter(|&end| end > self.now)
    }

    pub fn person(&self, who: Who) -> Person {
        let mut person = self.people.get(who as usize).copied().unwrap_or_default();
        if person.applied.resets != self.era.resets {
            person.clear_assets();
            (person.space, person.applied.paydays) = (Space(self.shape().centre), 0);
        }
        if person.standing == Standing::Active {
            let income = u64::from(self.era.paydays - person.applied.paydays);
            person.balances[..Currency::PRODUCTS.len()].iter_mut().for_each(|held| *held += income);
        }
        Person { applied: self.era, ..person }
    }

    pub fn person_mut(&mut self, who: Who) -> &mut Person {
        let (person, at) = (self.person(who), who as usize);
        self.people.resize(self.people.len().max(at + 1), Person::default());
        self.people[at] = person;
        &mut self.people[at]
    }

    pub fn point_of(&self, who: Who) -> Point {
        self.spaces.point(self.person(who).space)
    }

    pub fn has_moved(&self, who: Who) -> bool {
        self.person(who).moves_again > Some(self.now)
    }

    pub fn has_granted(&self, who: Who) -> bool {
        self.person(who).grants_again > Some(self.now)
    }

    pub fn use_move(&mut self, who: Who) {
        self.person_mut(who).moves_again = Some(next_monday(self.now));
    }

    pub fn use_grant(&mut self, who: Who) {
        self.person_mut(who).grants_again = Some(self.next_payday);
    }

    /// Records a win, at the current time or an earlier one.
    pub fn record_win(&mut self, when: Moment) {
        self.last_win = self.last_win.max(Some(when));
        self.next_reset = self.last_win.map(|win| win + WAIT_FOR_RESET).filter(|&reset| reset > self.now);
    }

    /// Advances the clock up to and including `until`, and calls `on_event` for each reset and payday.
    pub fn advance(&mut self, until: Moment, mut on_event: impl FnMut(Moment, CalendarEvent)) {
        loop {
            if let Some(reset) = self.next_reset.take_if(|reset| *reset <= until.min(self.next_payday)) {
                self.reset();
                on_event(reset, CalendarEvent::Reset);
            }
            if self.next_payday > until {
                break;
            }
            self.era.paydays += u32::from(!self.variant.has_mines);
            self.spaces.dug.clear();
            on_event(self.next_payday, CalendarEvent::Payday);
            self.next_payday = self.calendar.next_payday(self.next_payday);
        }
        self.now = self.now.max(until);
    }

    /// Changes the variant. A new grid shape causes a reset, since nothing can carry over. Returns whether it reset.
    pub fn amend(&mut self, variant: Variant) -> bool {
        let (is_reshaped, was_keeping) = (variant.shape != self.variant.shape, self.variant.keeps_tokens);
        self.variant = variant;
        if is_reshaped {
            self.reset();
        }
        if was_keeping && !self.variant.keeps_tokens {
            self.destroy_shared_vertokens();
        }
        is_reshaped
    }

    fn reset(&mut self) {
        (self.spaces, self.intents) = (Spaces::new(self.shape()), Intents::default());
        self.era = Era { resets: self.era.resets + 1, paydays: 0 };
    }

    pub fn has_mountain(&self, space: Space) -> bool {
        self.shape().inner_axes(space.0).next().is_none()
    }

    /// The spaces that have mountains, wherever swaps have moved them.
    pub fn mountains(&self) -> impl Iterator<Item = Space> {
        self.shape().corners.iter().map(|&corner| Space(corner))
    }

    /// What the space's mine yields. Mines start on the edges between mountains, and the edge's dimension sets the
    /// yield.
    pub fn mine(&self, space: Space) -> Option<Currency> {
        let mut axes = self.variant.has_mines.then(|| self.shape().inner_axes(space.0))?;
        let yields = [Currency::Movie, Currency::Fencehop, Currency::Fence];
        axes.next().filter(|_| axes.next().is_none()).map(|axis| yields[axis % yields.len()])
    }
}
