//! The solver against its plain twin, on random graphs full of cycles.

use std::time::Duration;

use super::*;
use crate::game::{Game, Seats};

/// For each position: who moves and where to, or else who has won.
struct Graph(Vec<(Turn, Vec<usize>, Seats)>);

impl Graph {
    /// Of every ten moves, about `backwards` may go to any position, and the rest to a later one.
    fn random(rng: &mut Rng, size: usize, backwards: usize) -> Self {
        let position = |at: usize| {
            let winners = [Seats::only(0), Seats::only(1), Seats::from_bits(3)][rng.below(5) / 2];
            let is_over = at + 1 == size || at > 0 && rng.below(12) == 0;
            let (turn, count) = if is_over { (Turn::Over, 0) } else { (Turn::Seat(rng.below(2)), 1 + rng.below(3)) };
            let target = |_| {
                if rng.below(10) < backwards { rng.below(size) } else { at + 1 + rng.below((size - at - 1).min(9)) }
            };
            (turn, (0..count).map(target).collect(), winners)
        };
        Self((0..size).map(position).collect())
    }
}

impl Game for Graph {
    type State = usize;
    type Move = usize;
    type View = usize;
    type Scene = ();

    fn seat_names(&self) -> &[impl AsRef<str>] {
        &["One", "Other"]
    }
    fn start(&self) -> usize {
        0
    }
    fn turn(&self, &at: &usize) -> Turn {
        self.0[at].0
    }
    fn read_move(&self, text: &str) -> Result<usize> {
        Ok(text.parse().unwrap())
    }
    fn write_move(&self, to: usize) -> String {
        to.to_string()
    }
    fn check(&self, _: &usize, _: usize) -> Result<()> {
        Ok(())
    }
    fn apply(&self, at: &mut usize, to: usize) {
        *at = to;
    }
    fn score(&self, &at: &usize, seat: Seat) -> i64 {
        self.0[at].2.contains(seat).into()
    }
    fn view(&self, &at: &usize, _: Option<Seat>) -> usize {
        at
    }
    fn scene(&self, _: &usize) {}
    fn diagram(&self, at: &usize) -> String {
        at.to_string()
    }
    fn picture(&self, _: &usize) -> String {
        String::new()
    }
}

impl Search for Graph {
    fn moves(&self, &at: &usize, moves: &mut Vec<usize>) {
        moves.extend(&self.0[at].1);
    }
    fn sample(&self, &at: &usize, _: &mut Rng) -> usize {
        at
    }
    fn is_same_turn(&self, &at: &usize) -> bool {
        at % 5 != 4
    }
    /// The threads then look at each other after every move.
    fn moves_between_clock_readings(&self) -> usize {
        1
    }
}

#[test]
fn it_agrees_with_its_twin_where_positions_repeat_and_its_line_keeps_the_result() {
    let (mut rng, mut values, mut endless) = (Rng::new(1), [0; 3], 0);
    for case in 0..3000 {
        let size = 2 + rng.below(if case % 10 == 0 { 300 } else { 40 });
        let graph = Graph::random(&mut rng, size, case % 7);
        let (expected, mut thinking) = (plain::value(&graph, &0, usize::MAX).unwrap(), Thinking::new(Rng::new(0)));
        // The smallest table must drop what it has found.
        (thinking.threads, thinking.memory) = (1 + case % 3, if case % 4 == 0 && size < 30 { 200 } else { 100_000 });
        let budget =
            if thinking.threads > 1 { Budget::Time(Duration::from_secs(3600)) } else { Budget::Sims(10_000_000) };
        let is_trial_skipped = case % 2 == 0;
        let meter = budget.start(&thinking);
        let solution = match is_trial_skipped {
            true => search(&graph, &0, meter, (false, true), &mut thinking),
            false => solve(&graph, &0, budget, true, &mut thinking),
        };
        let Solution { value, line, ends, .. } = solution.unwrap();
        assert_eq!(value, Some(expected), "case {case}");
        let last = line.iter().fold(0, |at, to| {
            let to = to.parse().unwrap();
            assert!(
                graph.0[at].1.contains(&to) && plain::value(&graph, &to, usize::MAX) == value,
                "case {case}: {line:?}"
            );
            to
        });
        assert_eq!(ends, graph.turn(&last) == Turn::Over, "case {case}: {line:?}");
        (values[expected.winner().unwrap_or(2)], endless) =
            (values[expected.winner().unwrap_or(2)] + 1, endless + usize::from(!ends));
    }
    assert!(values.iter().all(|&count| count > 300) && (10..600).contains(&endless), "{values:?} {endless}");
}

#[test]
fn going_round_in_circles_within_a_turn_holds_no_draw_but_between_turns_it_does() {
    let (first, second, lost) = (Turn::Seat(0), Turn::Seat(1), (Turn::Over, Vec::new(), Seats::only(1)));
    for (middle, expected) in [(first, Value::Win(1)), (second, Value::Draw)] {
        let graph = Graph(vec![(first, vec![1, 2], Seats::NONE), (middle, vec![0], Seats::NONE), lost.clone()]);
        let solution = solve(&graph, &0, Budget::Sims(1000), true, &mut Thinking::new(Rng::new(0))).unwrap();
        assert_eq!((solution.value, solution.ends), (Some(expected), expected != Value::Draw));
    }
}

#[test]
fn a_line_is_followed_as_far_as_the_memory_allows() {
    let value = |moves: usize, memory| {
        let steps = (0..moves).map(|at| (Turn::Seat(at % 2), vec![at + 1], Seats::NONE));
        let graph = Graph(steps.chain([(Turn::Over, Vec::new(), Seats::only(1))]).collect());
        let mut thinking = Thinking::new(Rng::new(0));
        thinking.memory = memory;
        solve(&graph, &0, Budget::Sims(10_000_000), false, &mut thinking).unwrap().value
    };
    for (moves, memory) in [(400, 1_000_000), (1000, 1000 * 65_536)] {
        assert_eq!([value(moves, memory), value(moves + 50, memory)], [Some(Value::Win(1)), None], "{moves}");
    }
}
