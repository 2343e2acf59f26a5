//! The routine that lists the legal moves, in the interpreter's order.

use super::translate::Translator;
use super::world::World;
use super::{Routine, Step, frame, turns};
use crate::graph::{Graph, Place};

use crate::rules::Rules;

pub(super) fn routine(graph: &mut Graph, rules: &Rules, world: &World) -> Routine {
    let seat = world.get(Place::Frame(frame::STAGE));
    let (followups, opening) =
        (world.get(rules.equipment.progress.followups), graph.number(rules.opening_moves as i64));
    let offered = graph.select(followups, followups, opening);
    let mut blocks = vec![vec![Step::Switch(seat, (1..=rules.seats.len()).collect())]];
    for seat in &rules.seats {
        let kinds = seat.moves.iter().enumerate().map(|(kind, each)| {
            let choices = Translator::new(graph, rules, world, &each.legality).choices();
            let listed = Step::List(kind as u8, choices.parts(graph, |_, node| node));
            let loops = choices.each.iter().rev().fold(listed, |inner, &(choice, required)| Step::Each {
                level: choice.level,
                over: choice.domain,
                body: vec![Step::when(required, vec![inner])],
            });
            Step::when(turns::has_kind(graph, offered, kind), vec![Step::when(choices.condition, vec![loops])])
        });
        blocks.push(kinds.chain([Step::Return]).collect());
    }
    blocks
}
