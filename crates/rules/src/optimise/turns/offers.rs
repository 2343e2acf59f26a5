//! The blocks in which a seat is to choose: whether it has a move, and the picking of one at random.

use std::collections::BTreeSet;

use quadrille_core::game::Seat;

use super::{Block, Label, Moment, Turns, has_kind};
use crate::graph::{FALSE, Graph, Node, Op, TRUE};
use crate::optimise::translate::Translator;
use crate::optimise::world::{self, MOVES_LEFT, RANDOM, TRIES, World};
use crate::optimise::{Step, frame};
use crate::play::{MAX_TRIES, Wyrand};
use crate::program::Arithmetic::{Add, Equal, Less, Subtract};
use crate::rules::Rules;

/// The most sets of followups that get code of their own, for each seat.
const MAX_OFFERS: usize = 6;

/// What the field of followups holds, if that is known.
pub(super) type Offer = Option<u64>;
pub(super) const OPENING: Offer = Some(0);

/// Those that get code of their own, from the world after each of a seat's kinds of move.
pub(super) fn after(graph: &Graph, rules: &Rules, after_moves: &[World]) -> BTreeSet<Offer> {
    let followups: Vec<_> = after_moves.iter().map(|after| after.get(rules.equipment.progress.followups)).collect();
    let arms = |node| if let (Op::Select, &[_, one, other]) = graph.view(node) { vec![one, other] } else { Vec::new() };
    let leaves = graph.reachable(&followups, arms).into_iter().filter(|&node| graph.op(node) != Op::Select);
    let offers: BTreeSet<_> =
        leaves.map(|node| graph.known_number(node).map(|kinds| kinds as u64)).chain([OPENING]).collect();
    if offers.len() > MAX_OFFERS { [OPENING, None].into() } else { offers }
}

impl Turns<'_, '_> {
    pub(super) fn choosing(&mut self, world: &World, seat: Seat) -> Vec<Step> {
        let mut steps = Vec::new();
        for offer in self.offers[seat].clone().into_iter().rev() {
            let is_this =
                offer.map_or(TRUE, |kinds| self.graph.with(Equal, world.get(self.progress.followups), kinds as i64));
            steps.push(Step::when(is_this, self.jump(world, Label::Of(seat, Block::Offer(offer)))));
        }
        steps.extend(self.exit(world, seat, frame::CHOOSING));
        steps
    }

    /// Each kind of move on offer, whether it is, and how many of it can be tried.
    fn offered(&mut self, world: &mut World, seat: Seat, offer: Offer) -> Vec<(usize, Node, Node)> {
        offer.iter().for_each(|&kinds| world.assume(self.progress.followups, self.graph.number(kinds as i64)));
        let kinds = if offer == OPENING {
            self.graph.number(self.rules.opening_moves as i64)
        } else {
            world.get(self.progress.followups)
        };
        let counted = self.pickers[seat].iter().enumerate().map(|(kind, picker)| {
            let is_offered = has_kind(self.graph, kinds, kind);
            (kind, is_offered, self.graph.and(is_offered, picker.count))
        });
        counted.filter(|&(.., count)| count != FALSE).collect()
    }

    pub(super) fn offer(&mut self, mut world: World, seat: Seat, offer: Offer) -> Vec<Step> {
        let (offered, procedures) = (self.offered(&mut world, seat, offer), &self.rules.seats[seat]);
        let are_all_legal = offered.iter().all(|&(kind, ..)| procedures.moves[kind].candidates.is_none());
        let (mut steps, mut has_move) = (Vec::new(), FALSE);
        if are_all_legal {
            steps.push(Step::Evaluate(offered.iter().map(|&(.., count)| count).collect()));
            has_move = self.total(&offered);
        } else {
            for &(kind, is_offered, _) in offered.iter().rev() {
                let choices =
                    Translator::new(self.graph, self.rules, &world, &procedures.moves[kind].legality).choices();
                let exist = choices.exist(self.graph);
                let exist = self.graph.and(is_offered, exist);
                has_move = self.graph.select(exist, TRUE, has_move);
            }
        }

        let has_none = self.graph.not(has_move);
        if offer == OPENING {
            let stuck = self.with(&world, self.progress.stuck, 1);
            steps.push(Step::rarely(has_none, self.jump(&stuck, Label::Of(seat, Block::Stuck))));
            for (guard, _) in Translator::new(self.graph, self.rules, &world, &procedures.stuck_endings).guards() {
                steps.push(Step::rarely(guard, self.jump(&world, Label::Of(seat, Block::Stuck))));
            }
        } else {
            let mut ended = self.with(&world, self.progress.followups, 0);
            self.add(&mut ended, self.progress.move_in_turn, -1);
            steps.push(Step::when(has_none, self.jump(&ended, Label::Of(seat, Block::Run(Moment::AfterTurn)))));
        }
        steps.push(Step::rarely(self.graph.not(world.get(MOVES_LEFT)), self.exit(&world, seat, frame::CHOOSING)));
        if are_all_legal {
            steps.extend(self.pick(world, seat, offer, &offered));
        } else {
            let world = self.with(&world, TRIES, 0);
            steps.extend(self.jump(&world, Label::Of(seat, Block::Try(offer))));
        }
        steps
    }

    /// After so many tries, it is left to the caller to pick from the legal moves.
    pub(super) fn try_move(&mut self, mut world: World, seat: Seat, offer: Offer) -> Vec<Step> {
        let (offered, gives_up) =
            (self.offered(&mut world, seat, offer), self.graph.with(Equal, world.get(TRIES), MAX_TRIES as i64));
        let mut steps = vec![Step::rarely(gives_up, self.exit(&world, seat, frame::CHOOSING))];
        steps.push(Step::Evaluate(offered.iter().map(|&(.., count)| count).collect()));
        steps.extend(self.pick(world, seat, offer, &offered));
        steps
    }

    fn total(&mut self, offered: &[(usize, Node, Node)]) -> Node {
        offered.iter().fold(FALSE, |total, &(.., count)| self.graph.arithmetic(Add, total, count))
    }

    fn pick(&mut self, mut world: World, seat: Seat, offer: Offer, offered: &[(usize, Node, Node)]) -> Vec<Step> {
        self.add(&mut world, RANDOM, Wyrand::STEP as i64);
        let total = self.total(offered);
        let (mut rank, mut steps) = (self.graph.make(Op::RandomBelow, &[world.get(RANDOM), total]), Vec::new());
        for (index, &(kind, _, count)) in offered.iter().enumerate() {
            let (parts, mut made, mut then) =
                (self.pickers[seat][kind].nth(self.graph, rank), world.clone(), Vec::new());
            let procedures = &self.rules.seats[seat].moves[kind];
            if procedures.candidates.is_some() {
                let (is_legal, mut refused) = (
                    Translator::new(self.graph, self.rules, &world, &procedures.legality).allows(parts),
                    world.clone(),
                );
                self.add(&mut refused, TRIES, 1);
                then.push(Step::when(
                    self.graph.not(is_legal),
                    self.jump(&refused, Label::Of(seat, Block::Try(offer))),
                ));
            }
            self.add(&mut made, MOVES_LEFT, -1);
            match self.bag.filter(|bag| bag.kind == kind) {
                Some(bag) => then.extend(bag.draw(self.graph, &world, rank)),
                None => (0..self.pickers[seat][kind].most_parts())
                    .for_each(|index| made.set(world::part(index), parts[index])),
            }
            then.extend(self.jump(&made, Label::Of(seat, Block::Run(Moment::Move(kind)))));
            steps.push(Step::when(
                if index + 1 == offered.len() { TRUE } else { self.graph.arithmetic(Less, rank, count) },
                then,
            ));
            rank = self.graph.arithmetic(Subtract, rank, count);
        }
        steps.extend(self.exit(&world, seat, frame::CHOOSING));
        steps
    }
}
