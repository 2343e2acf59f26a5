//! Simulates matches whose true result is known, and checks that 95% intervals contain it about 95% of the time.

use quadrille_core::game::{Random, Rng};

use super::*;

const TRIALS: u32 = 4000;

fn unit(rng: &mut Rng) -> f64 {
    (rng.bits() >> 11) as f64 / (1_u64 << 53) as f64
}

fn draw(rng: &mut Rng, chances: &[f64]) -> usize {
    let mut left = unit(rng) * chances.iter().sum::<f64>();
    let is_reached = |chance: &f64| {
        left -= chance;
        left < 0.0
    };
    chances.iter().position(is_reached).unwrap_or(0)
}

#[track_caller]
fn assert_covers(what: &str, mut trial: impl FnMut(&mut Rng) -> bool) {
    let mut rng = Rng::new(1);
    let share = (0..TRIALS).filter(|_| trial(&mut rng)).count() as f64 / f64::from(TRIALS);
    assert!((0.935..=0.965).contains(&share), "{what}: {share}");
}

/// The chances that a pair of games scores 0, ½, 1, 1½ and 2.
const PAIRS: [(&str, [f64; 5]); 5] = [
    ("independent games", [0.16, 0.0, 0.48, 0.0, 0.36]),
    ("the board favours a bot", [0.3, 0.0, 0.0, 0.0, 0.7]),
    ("the board favours a seat", [0.08, 0.0, 0.8, 0.0, 0.12]),
    ("many draws", [0.02, 0.2, 0.5, 0.25, 0.03]),
    ("a much stronger bot", [0.02, 0.03, 0.2, 0.15, 0.6]),
];

#[test]
fn scores_and_elo_in_pairs_of_games() {
    for (what, chances) in PAIRS {
        let truth = elo::Moments::of(&chances).mean;
        assert_covers(what, |rng| {
            let mut sums = Sums::default();
            (0..200).for_each(|_| sums.add([draw(rng, &chances) as f64 / 4.0; 2]));
            sums.share(Confidence::NINETY_FIVE).is_some_and(|score| (score.low..=score.high).contains(&truth))
        });
        assert_covers(what, |rng| {
            let mut counts = [0; 5];
            (0..200).for_each(|_| counts[draw(rng, &chances)] += 1);
            let elo = Elo::of_pairs(counts);
            (elo.low..=elo.high).contains(&elo_of(truth))
        });
    }
}

#[test]
fn a_share_that_is_played_until_it_is_narrow_enough() {
    assert_covers("to 7 points", |rng| {
        let mut sums = Sums::default();
        loop {
            sums.add([f64::from(unit(rng) < 0.7)]);
            if let Some(share) = sums.share(Confidence::NINETY_FIVE).filter(|share| share.half_width() <= 0.07) {
                return (share.low..=share.high).contains(&0.7);
            }
        }
    });
}

#[test]
fn means_and_differences() {
    assert_covers("lengths that depend on the board", |rng| {
        let mut sums = Sums::default();
        for _ in 0..100 {
            let board = -100.0 * unit(rng).ln();
            sums.add([board + 40.0 * unit(rng), board + 40.0 * unit(rng)]);
        }
        sums.mean(Confidence::NINETY_FIVE).is_some_and(|mean| (mean.low..=mean.high).contains(&120.0))
    });
    assert_covers("one share less another", |rng| {
        let [one, other] = [0.8, 0.55].map(|chance| {
            let mut sums = Sums::default();
            (0..60).for_each(|_| sums.add([f64::from(unit(rng) < chance)]));
            sums.share(Confidence::NINETY_FIVE).unwrap()
        });
        (one.minus(other).low..=one.minus(other).high).contains(&0.25)
    });
}

#[test]
fn ratings_with_two_seats_and_with_three() {
    const TRUTH: [f64; 4] = [150.0, 30.0, -40.0, -140.0];
    let twos = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]].map(Vec::from).to_vec();
    let threes = [[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]].map(Vec::from).to_vec();
    for (lineups, board_decides) in [(&twos, false), (&twos, true), (&threes, false), (&threes, true)] {
        assert_covers(&format!("{lineups:?} {board_decides}"), |rng| {
            let mut meetings = Meetings::default();
            for lineup in lineups.iter().cycle().take(240) {
                let strengths: Vec<_> = lineup.iter().map(|&bot| 10_f64.powf(TRUTH[bot] / 400.0)).collect();
                let (mut points, favourite) = (vec![0; lineup.len()], draw(rng, &strengths));
                for _ in lineup {
                    points[if board_decides { favourite } else { draw(rng, &strengths) }] += POINTS;
                }
                meetings.add(lineup, &points);
            }
            let bot = rng.below(TRUTH.len());
            meetings
                .ratings(TRUTH.len())
                .is_some_and(|ratings| (ratings[bot].low..=ratings[bot].high).contains(&TRUTH[bot]))
        });
    }
}

#[test]
fn a_sequential_test_keeps_to_its_error_rates() {
    let (test, mut rng) = (Sprt { model: Scale::Logistic, ..Sprt::new(0.0, elo_of(0.6)) }, Rng::new(1));
    for (chances, wrong) in [([0.25, 0.0, 0.5, 0.0, 0.25], Hypothesis::H1), (PAIRS[0].1, Hypothesis::H0)] {
        let mut verdict = || {
            let mut counts = [0; 5];
            loop {
                counts[draw(&mut rng, &chances)] += 1;
                if let Some(accepted) = test.of_pairs(counts).accepted {
                    return accepted;
                }
            }
        };
        let mistakes = (0..500).filter(|_| verdict() == wrong).count();
        assert!((8..=35).contains(&mistakes), "{mistakes} of 500");
    }
}
