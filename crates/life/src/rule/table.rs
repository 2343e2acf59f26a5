//! The transition table of a two-state rule: the next state of the centre of each of the 512 squares of 3 by 3 cells.
//!
//! A square is nine bits in reading order, the north-west highest, so in octal each digit is a row.

pub(crate) const CENTRE: u16 = 0o020;
pub(crate) const SQUARES: u16 = 512;

/// Which of the eight cells around a cell are its neighbours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Neighbourhood {
    All,
    Adjacent,
    Diagonal,
    /// A sheared grid: all but the north-east and the south-west.
    Hexagonal,
}

impl Neighbourhood {
    pub(crate) fn mask(self) -> u16 {
        match self {
            Self::All => 0o757,
            Self::Adjacent => 0o252,
            Self::Diagonal => 0o505,
            Self::Hexagonal => 0o653,
        }
    }

    pub(crate) fn size(self) -> u32 {
        self.mask().count_ones()
    }

    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::All => "",
            Self::Adjacent => "V",
            Self::Diagonal => "X",
            Self::Hexagonal => "H",
        }
    }
}

/// The numbers of neighbours on which a cell is born, and on which it survives, as sets of bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Counts {
    pub(crate) birth: u32,
    pub(crate) survival: u32,
}

impl Counts {
    pub(crate) fn lives(self, alive: bool, neighbours: u32) -> bool {
        (if alive { self.survival } else { self.birth }) >> neighbours & 1 == 1
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct TransitionTable([u64; 8]);

impl TransitionTable {
    pub(crate) fn new(mut lives: impl FnMut(u16) -> bool) -> Self {
        let mut words = [0; 8];
        for square in 0..SQUARES {
            words[usize::from(square / 64)] |= u64::from(lives(square)) << (square % 64);
        }
        Self(words)
    }

    pub(crate) fn counting(counts: Counts, neighbourhood: Neighbourhood) -> Self {
        Self::new(|square| counts.lives(square & CENTRE != 0, (square & neighbourhood.mask()).count_ones()))
    }

    /// A one-dimensional rule drawn down the plane: a cell's birth depends on the three cells above it, and none dies.
    pub(super) fn wolfram(number: u8) -> Self {
        Self::new(|square| square & CENTRE != 0 || number >> (square >> 6) & 1 == 1)
    }

    /// A bit for each square.
    #[cfg(target_arch = "x86_64")]
    pub(crate) fn words(&self) -> [u64; 8] {
        self.0
    }

    pub(crate) fn lives(&self, square: u16) -> bool {
        self.0[usize::from(square / 64)] >> (square % 64) & 1 == 1
    }

    /// Returns the birth and survival counts, if the rule is totalistic on `neighbourhood`.
    pub(crate) fn counts(&self, neighbourhood: Neighbourhood) -> Option<Counts> {
        let mut counts = Counts { birth: 0, survival: 0 };
        for square in (0..SQUARES).filter(|&square| self.lives(square)) {
            let set = if square & CENTRE == 0 { &mut counts.birth } else { &mut counts.survival };
            *set |= 1 << (square & neighbourhood.mask()).count_ones();
        }
        (Self::counting(counts, neighbourhood) == *self).then_some(counts)
    }

    /// Returns equivalent tables for even and for odd generations, neither of which has B0.
    ///
    /// Under a B0 rule the engines hold the cells that differ from the background, as Golly does. The background is
    /// always alive if it can survive, and otherwise it is alive in the odd generations.
    pub(crate) fn against_background(&self) -> [Self; 2] {
        let inverse = |square| SQUARES - 1 - square;
        match (self.lives(0), self.lives(inverse(0))) {
            (false, _) => [*self; 2],
            (true, true) => [Self::new(|square| !self.lives(inverse(square))); 2],
            (true, false) => [Self::new(|square| !self.lives(square)), Self::new(|square| self.lives(inverse(square)))],
        }
    }
}
