//! Rules, and the strings that name them.

mod hensel;
mod map;
mod parse;
mod parts;
mod surface;
mod table;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use quadrille_core::text::quoted;
use quadrille_core::{Error, Result};

pub use parts::{FamilyKind, RuleParts};
pub(crate) use surface::Surface;
pub(crate) use table::{Counts, Neighbourhood, SQUARES, TransitionTable};

pub(crate) const CONWAY: Counts = Counts { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

#[doc(hidden)]
pub const NAMED_RULES: [(&str, &str); 13] = [
    ("Life", "B3/S23"),
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Fredkin", "B1357/S1357"),
    ("FredkinV", "B13/S13V"),
    ("FredkinX", "B13/S13X"),
    ("FredkinH", "B135/S135H"),
    ("Two Layers", "B6/S5,6,7/Layers"),
];

/// The family of a rule, which says what a cell's state means beyond whether it is alive.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
    /// The two-state rule that the family builds on. [`Family::Layers`] does not use it.
    pub(crate) table: TransitionTable,
    pub(crate) neighbourhood: Neighbourhood,
    pub(crate) family: Family,
    #[doc(hidden)]
    pub surface: Surface,
}

impl Rule {
    /// Cells are in states from 0 to this.
    pub fn last_state(&self) -> u8 {
        match self.family {
            Family::Plain => 1,
            Family::Generations { oldest } | Family::Ageing { oldest, .. } => oldest,
            Family::History => 6,
            Family::Layers(_) => 3,
        }
    }

    /// How many bits a state takes.
    #[doc(hidden)]
    pub fn planes(&self) -> usize {
        self.last_state().ilog2() as usize + 1
    }

    pub(crate) fn is_alive(&self, state: u8) -> bool {
        match self.family {
            Family::Generations { .. } => state == 1,
            Family::History => state % 2 == 1,
            Family::Plain | Family::Ageing { .. } | Family::Layers(_) => state != 0,
        }
    }

    /// Whether the rule is unchanged by rotation and reflection.
    pub(crate) fn is_isotropic(&self) -> bool {
        hensel::write(&self.table).is_some()
    }

    /// Whether the empty background alternates between dead and alive (strobes), as under B0 without S8.
    pub(crate) fn flashes(&self) -> bool {
        self.table.lives(0) && !self.table.lives(SQUARES - 1)
    }

    #[doc(hidden)]
    pub fn has_live_background(&self, in_odd_generation: bool) -> bool {
        self.table.lives(0) && (in_odd_generation || !self.flashes())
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
        let base = match (self.halves(), self.family) {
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
            Family::Plain => base,
            Family::Generations { oldest } => format!("{base}/{}", u16::from(oldest) + 1),
            Family::Ageing { oldest, mortal } => format!("{base}/{}{oldest}", if mortal { "Lifespan" } else { "Ages" }),
            Family::History if base == "B3/S23" => "LifeHistory".to_owned(),
            Family::History => format!("{base}History"),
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

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse::rule(text).map_err(|error| error.at(format_args!("the rule {}", quoted(text.trim()))))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.without_surface(), self.surface)
    }
}
