//! A virus as JSON, which may be unfinished or over the budget.

#![doc(hidden)]

use quadrille_core::text::quoted;
use quadrille_core::{Result, refuse};
use serde::{Deserialize, Serialize};

use super::traits::{SHAPE_SIDE, Virus, members, name};

const ALIVE: [char; 6] = ['O', 'o', '*', 'X', 'x', '#'];
pub(super) const DEAD: [char; 3] = ['.', '_', '-'];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct Design {
    pub(super) name: String,
    pub(super) birth: Vec<u8>,
    pub(super) survival: Vec<u8>,
    pub(super) aggressiveness: u8,
    pub(super) reproduction: u8,
    pub(super) ageing: u8,
    pub(super) lifespan: u8,
    /// The first age at which a cell breeds, and the last.
    pub(super) breeding: [u8; 2],
    /// Rows of `O` and `.`.
    pub(super) shape: Vec<String>,
}

pub(super) fn is_row(text: &str) -> bool {
    text.chars().all(|cell| ALIVE.contains(&cell) || DEAD.contains(&cell))
}

impl Design {
    pub fn of(virus: &Virus) -> Self {
        let &Virus { aggressiveness, reproduction, ageing, lifespan, breeding, .. } = virus;
        let cell = |at: usize| if virus.shape >> at & 1 == 1 { ALIVE[0] } else { DEAD[0] };
        Self {
            name: virus.name.to_string(),
            birth: members(virus.birth).collect(),
            survival: members(virus.survival).collect(),
            aggressiveness,
            reproduction,
            ageing,
            lifespan,
            breeding,
            shape: (0..SHAPE_SIDE).map(|y| (y * SHAPE_SIDE..(y + 1) * SHAPE_SIDE).map(cell).collect()).collect(),
        }
    }

    pub fn virus(&self) -> Result<Virus> {
        self.draft().and_then(|virus| virus.check().map(|()| virus))
    }

    /// Checks the name and the ranges, but not the budget.
    pub fn draft(&self) -> Result<Virus> {
        let virus = Virus { name: name(&self.name)?, ..self.unchecked()? };
        virus.check_ranges().map(|()| virus)
    }

    /// Converts without the name or the range checks. The result is only good for computing prices.
    pub fn unchecked(&self) -> Result<Virus> {
        let set = |counts: &[u8]| {
            counts.iter().try_fold(0, |set, &count| match 1u16.checked_shl(count.into()) {
                Some(bit) => Ok(set | bit),
                None => refuse!("a cell cannot have {count} neighbours"),
            })
        };
        let mut shape = 0;
        for (y, row) in self.shape.iter().enumerate() {
            if !is_row(row) || row.len() > SHAPE_SIDE || y >= SHAPE_SIDE {
                refuse!(
                    "a shape is up to {SHAPE_SIDE} rows of {SHAPE_SIDE} cells, each O or a dot; row {} is {}",
                    y + 1,
                    quoted(row)
                );
            }
            row.match_indices(ALIVE).for_each(|(x, _)| shape |= 1 << (y * SHAPE_SIDE + x));
        }
        let &Self { aggressiveness, reproduction, ageing, lifespan, breeding, .. } = self;
        let (birth, survival) = (set(&self.birth)?, set(&self.survival)?);
        let name = Default::default();
        Ok(Virus { name, birth, survival, aggressiveness, reproduction, ageing, lifespan, breeding, shape })
    }
}
