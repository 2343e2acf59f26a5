//! Proving that a turn or a reflection of the board changes nothing in the rules, so that a proof may rest on it.
//!
//! Random games cannot show that, since they may never meet the one rule that spoils it. So every procedure is run on a
//! position of unknowns, and on its image. If the moves, their effects and the endings come out as the same terms, the
//! symmetry holds in every position. Some true symmetries are missed, such as the half turn of Hex.

mod run;
mod term;

use quadrille_core::grid::Symmetry;

use crate::interpreter::NO_CHOICES;
use crate::play::Liveness;
use crate::program::Procedure;
use crate::rules::{Field, Rules};
use run::Run;
use term::hash_of;

/// Larger boards can be solved only near the end, when they are hardly ever symmetric.
const MAX_CELLS: u32 = 64;
/// The cells times the instructions for one symmetry, and the registers of one procedure.
const MAX_WORK: usize = 4_000_000;
const MAX_REGISTERS: usize = 5_000;

pub(crate) fn proved(rules: &Rules, liveness: &Liveness) -> Vec<Symmetry> {
    let signature = |symmetry: Option<&Symmetry>| signature(rules, liveness, &mut Run::new(rules, symmetry, MAX_WORK));
    let is_small = rules.layout.cells.len() <= MAX_CELLS && rules.layout.words() <= 2 && rules.hash.is_none();
    let Some(plain) = is_small.then(|| signature(None)).flatten() else { return Vec::new() };
    Symmetry::passing(rules.layout.symmetries(), |symmetry| signature(Some(symmetry)) == Some(plain))
}

/// A hash of all that the rules do once the board is set up.
fn signature(rules: &Rules, liveness: &Liveness, run: &mut Run) -> Option<u64> {
    let begin = |run: &mut Run, procedure: &Procedure| (procedure.size <= MAX_REGISTERS).then(|| run.begin(procedure));
    let effects = |run: &mut Run, procedure: &Procedure, choices, matters: &dyn Fn(usize) -> bool| {
        run.run(&procedure.body, choices)?;
        let outputs = procedure.outputs.iter().filter(|output| matters(output.word));
        Some(hash_of(outputs.map(|output| run.hash(output.from, output.is_cells)).chain([run.concluded])))
    };
    let (is_live, mut hashes) = (|word| liveness.matters(Field { index: 0, word }), Vec::new());
    for seat in &rules.seats {
        for procedure in
            [&seat.endings, &seat.stuck_endings].into_iter().chain(&seat.before_turn).chain(&seat.after_turn)
        {
            begin(run, procedure)?;
            hashes.push(effects(run, procedure, NO_CHOICES, &is_live)?);
        }
        if let Some(score) = &seat.score {
            begin(run, score)?;
            hashes.push(effects(run, score, NO_CHOICES, &|_| true)?);
        }
        for each in &seat.moves {
            begin(run, &each.legality)?;
            let moves = run.search(&each.legality.body)?;
            begin(run, &each.effects)?;
            // The moves are added up, since their order does not matter.
            hashes.push(moves.into_iter().try_fold(0u64, |sum, (choices, is_legal)| {
                Some(sum.wrapping_add(hash_of([is_legal.hash(), effects(run, &each.effects, choices, &is_live)?])))
            })?);
        }
    }
    Some(hash_of(hashes))
}
