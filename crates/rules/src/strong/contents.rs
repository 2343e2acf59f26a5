//! What is on a cell, as a small number.

use quadrille_core::grid::Cell;

use crate::play::{RuleGame, State};
use crate::rules::Field;

/// Rarer contents than this many share the last code.
const MAX_CODES: usize = 16;
const SIGNATURE_BITS: u32 = 12;

/// A cell's *signature* says which planes it is in. Those that random games show are numbered, the commonest first.
pub(super) struct Contents {
    /// For each word of each set of cells that matters: its index, its first cell and its part of a signature.
    pub(super) words: Vec<(usize, Cell, u16)>,
    codes: Box<[u8; 1 << SIGNATURE_BITS]>,
    pub(super) count: usize,
}

impl Contents {
    pub(super) fn new(game: &RuleGame, samples: &[State]) -> Self {
        let (rules, mut words) = (&*game.rules, Vec::new());
        for (index, plane) in planes(game).into_iter().enumerate() {
            // Past twelve planes, different contents may share a signature.
            let part = 1u16.checked_shl(index as u32).filter(|part| part >> SIGNATURE_BITS == 0);
            let part = part.unwrap_or((crate::play::mixed(0, index as u64) >> (64 - SIGNATURE_BITS)) as u16);
            words.extend((0..rules.layout.words()).map(|word| (plane.word + word, 64 * word as Cell, part)));
        }
        let mut counts = vec![0u32; 1 << SIGNATURE_BITS];
        for state in samples {
            let mut signatures = vec![0; rules.layout.board.cell_count()];
            for &(word, first, part) in &words {
                quadrille_core::grid::set_bits(state.fields[word])
                    .for_each(|bit| signatures[usize::from(first) + bit as usize] ^= part);
            }
            rules.layout.cells.for_each(|cell| counts[usize::from(signatures[usize::from(cell)])] += 1);
        }
        // An empty cell is 0, since an accumulator starts from an empty board.
        counts[0] = u32::MAX;
        let mut seen: Vec<_> = (0..counts.len()).filter(|&signature| counts[signature] > 0).collect();
        seen.sort_by_key(|&signature| std::cmp::Reverse(counts[signature]));
        let count = seen.len().clamp(2, MAX_CODES);
        let mut codes = Box::new([count as u8 - 1; _]);
        seen.iter().take(count).enumerate().for_each(|(code, &signature)| codes[signature] = code as u8);
        Self { words, codes, count }
    }

    #[inline(always)]
    pub(super) fn code(&self, signature: u16) -> u8 {
        self.codes[usize::from(signature) % self.codes.len()]
    }
}

fn planes(game: &RuleGame) -> Vec<Field> {
    let (equipment, liveness) = (&game.rules.equipment, game.liveness());
    let (owners, kinds) =
        (equipment.players.iter().map(|player| player.cells), equipment.pieces.iter().map(|piece| piece.cells));
    let mut planes: Vec<_> = owners.chain(kinds).filter(|&field| field != equipment.occupied).collect();
    // Where every piece has an owner or a kind that matters, the occupied cells add nothing.
    let is_implied = planes.iter().all(|&field| liveness.matters(field))
        && (equipment.pieces.len() > 1 || equipment.pieces.iter().all(|piece| !piece.neutral));
    planes.extend((!is_implied).then_some(equipment.occupied));
    planes.extend(equipment.marks.iter().map(|mark| mark.cells));
    planes.extend(equipment.numbers.iter().flat_map(|number| &number.bits));
    planes.retain(|&field| liveness.matters(field));
    planes
}
