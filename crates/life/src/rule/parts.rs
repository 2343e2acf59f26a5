//! A rule split into the parts that the studio's rule editor shows.

#![doc(hidden)]

use quadrille_core::{Result, refuse};
use serde::{Deserialize, Serialize};

use super::parse::NEIGHBOURS_IN_LAYERS;
use super::{CONWAY, Counts, Family, Neighbourhood, Rule, RuleFinder, TransitionTable};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum FamilyKind {
    Plain,
    Ages,
    Lifespan,
    Generations,
    History,
    Layers,
    Super,
    Table,
    Larger,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct RuleParts {
    /// For each number of neighbours, whether a cell survives and whether one is born. It is null if the rule is
    /// non-totalistic, a table, or Larger than Life.
    counts: Option<Vec<[bool; 2]>>,
    neighbourhood: Neighbourhood,
    #[serde(rename = "kin")]
    pub kind: FamilyKind,
    /// The highest state.
    last: u8,
    /// What follows the colon, or nothing.
    surface: String,
}

impl Rule {
    #[doc(hidden)]
    pub fn parts(&self) -> RuleParts {
        let (counts, max_neighbours) = match self.family {
            Family::Layers(counts) => (Some(counts), NEIGHBOURS_IN_LAYERS),
            Family::Table(_) | Family::Larger(_) => (None, 0),
            _ => (self.table.counts(self.neighbourhood), self.neighbourhood.size()),
        };
        let row = |counts: Counts, count| [true, false].map(|is_alive| counts.lives(is_alive, count));
        let kind = match self.family {
            Family::Plain => FamilyKind::Plain,
            Family::Generations { .. } => FamilyKind::Generations,
            Family::Ageing { mortal: true, .. } => FamilyKind::Lifespan,
            Family::Ageing { .. } => FamilyKind::Ages,
            Family::History => FamilyKind::History,
            Family::Layers(_) => FamilyKind::Layers,
            Family::Super => FamilyKind::Super,
            Family::Table(_) => FamilyKind::Table,
            Family::Larger(_) => FamilyKind::Larger,
        };
        RuleParts {
            counts: counts.map(|counts| (0..=max_neighbours).map(|count| row(counts, count)).collect()),
            neighbourhood: self.neighbourhood,
            kind,
            last: self.last_state(),
            surface: self.surface.to_string().replace(':', ""),
        }
    }

    /// Returns this rule changed to have `parts`. When it changes to two layers, the counts are converted so that two
    /// identical layers behave as the single one did.
    #[doc(hidden)]
    pub fn with_parts(&self, parts: &RuleParts) -> Result<Self> {
        let set = |rows: &[[bool; 2]], column: usize| {
            rows.iter()
                .take(NEIGHBOURS_IN_LAYERS as usize + 1)
                .rev()
                .fold(0, |set, row| set << 1 | u32::from(row[column]))
        };
        let given = parts.counts.as_deref().map(|rows| Counts { survival: set(rows, 0), birth: set(rows, 1) });
        let doubled = |set: u32| (0..9).fold(0, |doubled, count| doubled | (set >> count & 1) << (2 * count));
        let halved = |set: u32| (0..9).fold(0, |halved, count| halved | (set >> (2 * count) & 1) << count);
        let counts = given.map(|Counts { birth, survival }| {
            match (self.parts().kind == FamilyKind::Layers, parts.kind == FamilyKind::Layers) {
                (false, true) => {
                    let odd = doubled(survival) << 1;
                    Counts { birth: doubled(birth), survival: odd | (odd << 1 & odd >> 1) }
                }
                (true, false) => Counts { birth: halved(birth), survival: halved(survival >> 1) },
                _ => Counts { birth, survival },
            }
        });
        let (table, neighbourhood) = match counts {
            _ if parts.kind == FamilyKind::Layers => (TransitionTable::new(|_| false), Neighbourhood::All),
            Some(counts) => (TransitionTable::counting(counts, parts.neighbourhood), parts.neighbourhood),
            None if matches!(self.family, Family::Table(_) | Family::Larger(_)) => {
                (Self::default().table, Neighbourhood::All)
            }
            None => (self.table, self.neighbourhood),
        };
        let family = match parts.kind {
            FamilyKind::Plain => Family::Plain,
            FamilyKind::Ages | FamilyKind::Lifespan => {
                Family::Ageing { oldest: parts.last, mortal: parts.kind == FamilyKind::Lifespan }
            }
            FamilyKind::Generations => Family::Generations { oldest: parts.last },
            FamilyKind::History => Family::History,
            FamilyKind::Super => Family::Super,
            FamilyKind::Table | FamilyKind::Larger if parts.kind == self.parts().kind => self.family.clone(),
            FamilyKind::Table | FamilyKind::Larger => refuse!("such a rule is given by its name or its string"),
            FamilyKind::Layers => {
                Family::Layers(counts.unwrap_or(Counts { birth: doubled(CONWAY.birth), survival: 0b111 << 5 }))
            }
        };
        // Parse the rule from its text, so that it is validated like any other.
        let rule_text = Self { table, neighbourhood, family, surface: self.surface }.without_surface();
        let colon = if parts.surface.is_empty() { "" } else { ":" };
        RuleFinder::default().with_rule(self).rule(&format!("{rule_text}{colon}{}", parts.surface))
    }
}

#[test]
fn a_rule_is_its_parts_and_each_part_can_change() {
    let rule = |text: &str| text.parse::<Rule>().unwrap();
    for text in [
        "B36/S23:T64,32",
        "B2/S34H",
        "B13/S13X",
        "345/2/4",
        "B2-a/S12/Lifespan9",
        "LifeHistory",
        "Two Layers",
        "W30",
        "B0/S8",
        "LifeSuper:K8*,6",
        "WireWorld:T0,9",
        "Bugs:P50,40",
    ] {
        assert_eq!(rule(text).with_parts(&rule(text).parts()), Ok(rule(text)), "{text}");
    }
    let changed = |text: &str, change: fn(&mut RuleParts)| {
        let mut parts = rule(text).parts();
        change(&mut parts);
        rule(text).with_parts(&parts).map(|rule| rule.to_string()).unwrap_or_else(|error| error.reason().to_owned())
    };
    assert_eq!(changed("Life", |parts| parts.counts.as_mut().unwrap()[6][1] = true), "B36/S23");
    assert_eq!(changed("B36/S23", |parts| parts.neighbourhood = Neighbourhood::Adjacent), "B3/S23V");
    assert_eq!(changed("Life", |parts| parts.kind = FamilyKind::Layers), "B6/S5,6,7/Layers");
    assert_eq!(changed("Two Layers", |parts| parts.kind = FamilyKind::Plain), "B3/S23");
    assert!(changed("B0/S", |parts| parts.kind = FamilyKind::History).contains("only in rules of two states"));
}
