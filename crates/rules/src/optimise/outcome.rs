//! What an ending does to the outcome, as `play::turns` has it.

use quadrille_core::game::Seat;

use super::translate::Translator;
use super::world::{ENDING, HAPPENED, WINNERS, World};
use crate::graph::{FALSE, Graph, Node, Place};
use crate::interpreter::Conclusion;
use crate::program::Arithmetic::{And, Equal, Less, Max, Or, Subtract};
use crate::rules::Rules;
use crate::syntax::tree::Verdict;

/// In the order in which [`concluded`] takes and gives their values.
pub(super) fn places(rules: &Rules) -> [Place; 4] {
    [rules.equipment.progress.out.into(), WINNERS, ENDING, HAPPENED]
}

pub(super) fn has_seat(graph: &mut Graph, seats: Node, seat: Seat) -> Node {
    let bit = graph.with(And, seats, 1 << seat);
    graph.truth(bit)
}

pub(super) fn still_in(graph: &mut Graph, rules: &Rules, out: Node) -> Node {
    let everybody = graph.number((1 << rules.seats.len()) - 1);
    graph.arithmetic(Subtract, everybody, out)
}

/// The outcome after an ending has held.
pub(super) fn concluded(graph: &mut Graph, rules: &Rules, before: [Node; 4], conclusion: Conclusion) -> [Node; 4] {
    let Conclusion { verdict, seat, ending } = conclusion;
    // Between two, every ending finishes the game, so none can have happened.
    let [out, _, _, happened] = if rules.seats.len() == 2 { [FALSE; 4] } else { before };
    let is_out = has_seat(graph, out, seat);
    let out = graph.with(Or, out, i64::from(verdict == Verdict::Lose) << seat);
    let mut winners = if verdict == Verdict::Win { graph.number(1 << seat) } else { still_in(graph, rules, out) };
    let mut ended_by = graph.number(ending as i64 + 1);
    if verdict == Verdict::Lose {
        let fewer = graph.with(Subtract, winners, 1);
        let rest = graph.arithmetic(And, winners, fewer);
        [winners, ended_by] = [winners, ended_by].map(|if_sole| graph.select(rest, FALSE, if_sole));
    }
    let (after, is_void) =
        ([out, winners, ended_by, graph.with(Or, happened, 1 << ending)], graph.or(before[2], is_out));
    std::array::from_fn(|index| graph.select(is_void, before[index], after[index]))
}

/// After an `end`, only those of the winners whose score is highest.
pub(super) fn scored_winners(graph: &mut Graph, rules: &Rules, world: &World) -> Node {
    let (winners, mut by_score) = (world.get(WINNERS), FALSE);
    for (index, _) in rules.endings.iter().enumerate().filter(|(_, (verdict, _))| *verdict == Verdict::End) {
        let is_this = graph.with(Equal, world.get(ENDING), index as i64 + 1);
        by_score = graph.or(by_score, is_this);
    }
    let (lowest, mut scores) = (graph.number(i64::MIN), Vec::new());
    for (seat, score) in rules.seats.iter().filter_map(|seat| seat.score.as_ref()).enumerate() {
        let score = Translator::new(graph, rules, world, score).value();
        let is_in = has_seat(graph, winners, seat);
        scores.push(graph.select(is_in, score, lowest));
    }
    let best = scores.iter().fold(lowest, |best, &score| graph.arithmetic(Max, best, score));
    let leaders = scores.iter().enumerate().fold(FALSE, |leaders, (seat, &score)| {
        let (trails, bit) = (graph.arithmetic(Less, score, best), graph.number(1 << seat));
        let bit = graph.select(trails, FALSE, bit);
        graph.or(leaders, bit)
    });
    let leaders = graph.arithmetic(And, leaders, winners);
    graph.select(by_score, leaders, winners)
}
