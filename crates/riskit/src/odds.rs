//! The chance that an attack wins.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::dice::{FACES, NO_ZERO, Scoring};

/// Sums are exact up to this many dice. A larger stack avoids a zero only once in 40,000 rolls, so an estimate will do.
const MAX_EXACT_SUM_DICE: u32 = 100;
/// Products take too many values to list beyond this many dice.
const MAX_EXACT_PRODUCT_DICE: u32 = 14;

pub(super) struct Odds {
    scoring: Scoring,
    attacker_wins_ties: bool,
}

impl Odds {
    pub(super) fn new(scoring: Scoring, attacker_wins_ties: bool) -> Self {
        Self { scoring, attacker_wins_ties }
    }

    pub(super) fn of(&self, attackers: u32, defenders: u32) -> f64 {
        let [ours, theirs] = [attackers, defenders].map(|dice| NO_ZERO.powi(dice as i32));
        let beats_a_zero = if self.attacker_wins_ties { 1.0 } else { ours };
        (1.0 - theirs) * beats_a_zero + ours * theirs * self.with_no_zero(attackers, defenders)
    }

    fn with_no_zero(&self, attackers: u32, defenders: u32) -> f64 {
        let larger = attackers.max(defenders);
        if larger > if self.scoring == Scoring::Sum { MAX_EXACT_SUM_DICE } else { MAX_EXACT_PRODUCT_DICE } {
            return self.estimate(attackers.into(), defenders.into());
        }
        let (mut theirs, mut beaten) = (distribution(self.scoring, defenders).iter().peekable(), 0.0);
        let wins = distribution(self.scoring, attackers).iter().map(|&(score, chance)| {
            while let Some((_, more)) = theirs.next_if(|(rival, _)| *rival < score + u64::from(self.attacker_wins_ties))
            {
                beaten += more;
            }
            chance * beaten
        });
        wins.sum()
    }

    /// A sum of many dice, or of their logarithms, is nearly normal.
    fn estimate(&self, attackers: f64, defenders: f64) -> f64 {
        let faces = (1..FACES).map(|face| if self.scoring == Scoring::Sum { face as f64 } else { (face as f64).ln() });
        let mean = faces.clone().sum::<f64>() / 9.0;
        let variance = faces.map(|face| (face - mean).powi(2)).sum::<f64>() / 9.0;
        let lead = (attackers - defenders) * mean / ((attackers + defenders) * variance).sqrt();
        // This logistic curve is within 0.0002 of the normal one.
        1.0 / (1.0 + (-1.5976 * lead - 0.070566 * lead.powi(3)).exp())
    }
}

/// Each score of so many dice with no zero among them, in rising order, and its chance.
///
/// The larger products take many milliseconds to list, so each distribution is computed once for the whole process.
fn distribution(scoring: Scoring, dice: u32) -> &'static [(u64, f64)] {
    const SIZE: usize = MAX_EXACT_SUM_DICE as usize + 1;
    type Cached = OnceLock<Vec<(u64, f64)>>;
    static CACHE: [[Cached; SIZE]; 2] = [const { [const { OnceLock::new() }; SIZE] }; 2];

    let is_product = scoring == Scoring::Product;
    CACHE[usize::from(is_product)][dice as usize].get_or_init(|| {
        let Some(fewer) = dice.checked_sub(1) else { return vec![(u64::from(is_product), 1.0)] };
        let mut scores = BTreeMap::new();
        for &(score, chance) in distribution(scoring, fewer) {
            for face in 1..FACES as u64 {
                let score = if is_product { score * face } else { score + face };
                *scores.entry(score).or_default() += chance / (FACES - 1) as f64;
            }
        }
        scores.into_iter().collect()
    })
}

#[cfg(test)]
mod tests {
    use quadrille_core::game::Rng;

    use super::super::dice::Dice;
    use super::*;

    #[test]
    fn the_smallest_battles_come_out_as_counted_by_hand() {
        // Of the 100 rolls of a die each, 10 are ties.
        assert!((Odds::new(Scoring::Sum, false).of(1, 1) - 0.45).abs() < 1e-12);
        assert!((Odds::new(Scoring::Product, true).of(1, 1) - 0.55).abs() < 1e-12);
        // Two dice with no zero are 81 rolls, against 10 each. In 120 the one die is as high.
        assert!((Odds::new(Scoring::Sum, false).of(2, 1) - 0.690).abs() < 1e-12);
    }

    #[test]
    fn the_odds_agree_with_a_million_sampled_attacks() {
        const ROLLS: f64 = 1e6;
        let mut rng = Rng::new(1);
        for (scoring, wins_ties, attackers, defenders) in [
            (Scoring::Sum, false, 2, 1),
            (Scoring::Sum, false, 9, 10),
            (Scoring::Sum, true, 3, 30),
            (Scoring::Product, false, 4, 4),
            (Scoring::Product, true, 2, 3),
            (Scoring::Product, false, 15, 13),
        ] {
            let wins = (0..ROLLS as u32).filter(|_| {
                let order = scoring.compare(&Dice::roll(attackers, &mut rng), &Dice::roll(defenders, &mut rng));
                order.is_gt() || (wins_ties && order.is_eq())
            });
            let (seen, exact) = (wins.count() as f64 / ROLLS, Odds::new(scoring, wins_ties).of(attackers, defenders));
            let error = (exact * (1.0 - exact) / ROLLS).sqrt();
            assert!((seen - exact).abs() < 4.0 * error, "{scoring:?} {attackers} on {defenders}: {seen}, not {exact}");
        }
    }
}
