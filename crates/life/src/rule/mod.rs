//! Rules, and the strings that name them.

mod edges;
mod hensel;
mod larger;
mod map;
mod names;
mod next;
mod parse;
mod parts;
mod super_states;
mod surface;
mod table;
mod tables;
#[cfg(test)]
mod tests;

use quadrille_core::{Error, Result};
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub(crate) use edges::Join;
pub(crate) use larger::{Larger, Spans};
pub use names::NAMED_RULES;
pub(crate) use next::{Nine, fading};
pub(crate) use parse::{MAX_NAME_BYTES, is_table_name};
pub use parts::{FamilyKind, RuleParts};
pub(crate) use super_states::WALL;
pub(crate) use surface::Surface;
pub(crate) use table::{Counts, Neighbourhood, SQUARES, TransitionTable};
pub use tables::RuleFinder;
pub(crate) use tables::{Function, RuleTable, States, Transition, Transitions};

pub(crate) const CONWAY: Counts = Counts { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

/// The family of a rule, which says what a cell's state means beyond whether it is alive.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Family {
    Plain,
    /// State 1 is alive. A cell that fails to survive counts up to `oldest`, and only then becomes empty.
    Generations {
        oldest: u8,
    },
    /// The state is the age. Past `oldest` a mortal cell dies, and any other stays that age.
    Ageing {
        oldest: u8,
        mortal: bool,
    },
    /// Golly's LifeHistory. Odd states are alive. 2 was once alive, 3 and 4 are marked, 5 becomes 4 when it dies, and 6
    /// kills its neighbours.
    History,
    /// Two layers, one in each bit of the state. A cell has 8 neighbours in its own layer and 9 in the other.
    Layers(Counts),
    /// History's states and 19 more.
    Super,
    Table(Arc<RuleTable>),
    /// Its states are those of Generations.
    Larger(Arc<Larger>),
}

/// How cells are born and die, and on what surface.
///
/// ```
/// let rule: quadrille_life::Rule = "23/36:t64".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23:T64,64");
/// # Ok::<(), quadrille_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rule {
    /// The two-state rule that the family builds on. Layers, tables and Larger than Life do not use it.
    pub(crate) table: TransitionTable,
    pub(crate) neighbourhood: Neighbourhood,
    pub(crate) family: Family,
    #[doc(hidden)]
    pub surface: Surface,
}

impl Rule {
    /// A rule on the open plane, of a family that builds on no two-state rule.
    pub(crate) fn of(family: Family) -> Self {
        let neighbourhood = if let Family::Table(table) = &family { table.neighbourhood } else { Neighbourhood::All };
        Self { table: TransitionTable::new(|_| false), neighbourhood, family, surface: Surface::Open }
    }

    /// Cells are in states from 0 to this.
    pub fn last_state(&self) -> u8 {
        match &self.family {
            Family::Plain => 1,
            Family::Generations { oldest } | Family::Ageing { oldest, .. } => *oldest,
            Family::History => 6,
            Family::Layers(_) => 3,
            Family::Super => super_states::LAST_STATE,
            Family::Table(table) => table.last_state,
            Family::Larger(larger) => larger.last_state,
        }
    }

    /// How far a change can spread in one generation, across or down.
    pub(crate) fn reach(&self) -> i64 {
        if let Family::Larger(larger) = &self.family { larger.reach().into() } else { 1 }
    }

    pub(crate) fn is_triangular(&self) -> bool {
        matches!(&self.family, Family::Larger(larger) if larger.is_triangular())
    }

    /// The heap size.
    #[doc(hidden)]
    pub fn bytes(&self) -> usize {
        if let Family::Table(table) = &self.family { table.bytes() } else { 0 }
    }

    /// The same rule in a family that has a quicker kernel, if there is one.
    pub(crate) fn simplified(&self) -> Self {
        let family = match &self.family {
            Family::Table(table) if table.last_state == 1 => Family::Plain,
            Family::Larger(larger)
                if larger.reach() == 1 && !larger.is_triangular() && larger.state_weights().is_none() =>
            {
                if larger.last_state == 1 { Family::Plain } else { Family::Generations { oldest: larger.last_state } }
            }
            _ => return self.clone(),
        };
        let nine = |square: u16| std::array::from_fn(|at| (square >> (8 - at) & 1) as u8);
        Self { table: TransitionTable::new(|square| self.next_state(nine(square)) == 1), family, ..self.clone() }
    }

    /// How many bits a state takes.
    #[doc(hidden)]
    pub fn planes(&self) -> usize {
        self.last_state().ilog2() as usize + 1
    }

    pub(crate) fn is_alive(&self, state: u8) -> bool {
        match self.family {
            Family::Generations { .. } | Family::Larger(_) => state == 1,
            Family::History | Family::Super => state % 2 == 1,
            Family::Plain | Family::Ageing { .. } | Family::Layers(_) | Family::Table(_) => state != 0,
        }
    }

    /// Whether empty space comes to life (B0), and whether it then stays alive.
    fn background(&self) -> [bool; 2] {
        match &self.family {
            Family::Larger(larger) => larger.background,
            _ => [self.table.lives(0), self.table.lives(0) && self.table.lives(SQUARES - 1)],
        }
    }

    /// Whether the empty background alternates between dead and alive (strobes), as under B0 without S8.
    pub(crate) fn flashes(&self) -> bool {
        self.background() == [true, false]
    }

    #[doc(hidden)]
    pub fn has_live_background(&self, in_odd_generation: bool) -> bool {
        self.background()[usize::from(!in_odd_generation)]
    }

    /// The same rule in a spelling that Golly knows, if there is one.
    pub(crate) fn for_files(&self) -> Self {
        let is_diagonal = self.neighbourhood == Neighbourhood::Diagonal;
        Self { neighbourhood: if is_diagonal { Neighbourhood::All } else { self.neighbourhood }, ..self.clone() }
    }

    fn halves(&self) -> Option<[String; 2]> {
        match self.table.counts(self.neighbourhood) {
            Some(counts) => Some(listed(counts, "")),
            None => hensel::write(&self.table).filter(|_| self.neighbourhood == Neighbourhood::All),
        }
    }

    fn without_surface(&self) -> String {
        let suffix = self.neighbourhood.suffix();
        let base = match (self.halves(), self.family.clone()) {
            (_, Family::Table(table)) => table.name.clone(),
            (_, Family::Larger(larger)) => larger.to_string(),
            (_, Family::Layers(counts)) => {
                let [birth, survival] = listed(counts, ",");
                format!("B{birth}/S{survival}")
            }
            (Some([birth, survival]), Family::Generations { oldest }) => {
                return format!("{survival}/{birth}/{}{suffix}", u16::from(oldest) + 1);
            }
            (Some([birth, survival]), _) => format!("B{birth}/S{survival}{suffix}"),
            (None, family) => {
                let number = (0..8).fold(0, |number, above| number | u8::from(self.table.lives(above << 6)) << above);
                let is_wolfram =
                    family == Family::Plain && number % 2 == 0 && self.table == TransitionTable::wolfram(number);
                if is_wolfram { format!("W{number}") } else { map::write(&self.table, self.neighbourhood) }
            }
        };
        match self.family {
            Family::Plain | Family::Table(_) | Family::Larger(_) => base,
            Family::Generations { oldest } => format!("{base}/{}", u16::from(oldest) + 1),
            Family::Ageing { oldest, mortal } => format!("{base}/{}{oldest}", if mortal { "Lifespan" } else { "Ages" }),
            Family::History if base == "B3/S23" => "LifeHistory".to_owned(),
            Family::History => format!("{base}History"),
            Family::Super if base == "B3/S23" => "LifeSuper".to_owned(),
            Family::Super => format!("{base}Super"),
            Family::Layers(_) => format!("{base}/Layers"),
        }
    }
}

fn listed(counts: Counts, between: &str) -> [String; 2] {
    let members = |set: u32| (0..32).filter(move |count| set >> count & 1 == 1).map(|count| count.to_string());
    [counts.birth, counts.survival].map(|set| members(set).collect::<Vec<_>>().join(between))
}

/// Conway's Life on the open plane.
impl Default for Rule {
    fn default() -> Self {
        let neighbourhood = Neighbourhood::All;
        Self {
            table: TransitionTable::counting(CONWAY, neighbourhood),
            neighbourhood,
            family: Family::Plain,
            surface: Surface::Open,
        }
    }
}

/// It knows only the built-in rule tables. [`RuleFinder`] finds others.
impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        RuleFinder::default().rule(text)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.without_surface(), self.surface)
    }
}

impl Rule {
    /// Its surface's cells, unless that is endless.
    #[doc(hidden)]
    pub fn grid(&self) -> Option<crate::Rect> {
        self.surface.rect().filter(|_| self.surface.endless() == [false; 2])
    }
}
