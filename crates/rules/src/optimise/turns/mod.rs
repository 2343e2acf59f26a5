//! The order of play as one routine, with blocks of its own for each seat. `play::turns` is what it must equal.

mod offers;

use std::collections::BTreeSet;

use quadrille_core::game::Seat;
use rustc_hash::FxHashMap;

use super::bag::Bag;
use super::endings::Endings;
use super::outcome::{self, has_seat};
use super::picking::Picker;
use super::translate::Translator;
use super::world::{self, ENDING, HAPPENED, MOVES_LEFT, RANDOM, WINNERS, World};
use super::{Ranking, Routine, Step, frame};
use crate::graph::{FALSE, Facts, Graph, Node, Place, TRUE};
use crate::limits::MAX_CHOICES;
use crate::program::Arithmetic::{And, Equal};
use crate::program::{Part, Procedure};
use crate::rules::{Progress, Rules};
use offers::{OPENING, Offer};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Label {
    Start,
    Exit,
    /// Scores a game that is over.
    Finish,
    Of(Seat, Block),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Block {
    /// Runs a procedure that changes the position.
    Run(Moment),
    /// An ending may hold after it.
    Judge(Moment),
    /// Goes to the offer that the position has.
    Choosing,
    Offer(Offer),
    /// Tries a random move that may not be legal.
    Try(Offer),
    /// The seat has no move, or an ending that mentions `stuck` holds.
    Stuck,
    PassTurn,
    Over,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Moment {
    BeforeTurn,
    /// With the kind of move, except in [`Block::Judge`], which all kinds share.
    Move(usize),
    AfterTurn,
}

struct Turns<'t, 'a> {
    graph: &'t mut Graph<'a>,
    rules: &'t Rules,
    progress: Progress,
    /// At the start of every block.
    start: World,
    endings: Endings,
    bag: Option<Bag>,
    /// For each seat and each kind of move.
    pickers: Vec<Vec<Picker>>,
    offers: Vec<BTreeSet<Offer>>,
    /// In the order of their blocks.
    labels: Vec<Label>,
    blocks: FxHashMap<Label, usize>,
}

pub(super) fn routine(graph: &mut Graph, rules: &Rules, mut start: World) -> (Routine, Ranking) {
    let (mut pickers, mut after_moves, progress) = (Vec::new(), Vec::new(), rules.equipment.progress);
    for seat in &rules.seats {
        let mut own = Vec::new();
        for each in &seat.moves {
            let choices =
                Translator::new(graph, rules, &start, each.candidates.as_ref().unwrap_or(&each.legality)).choices();
            own.push(Picker::new(graph, choices));
            let mut before = start.clone();
            before.set(progress.followups, FALSE);
            after_moves.push(Translator::new(graph, rules, &before, &each.effects).applied());
        }
        pickers.push(own);
    }
    let by_offset =
        |own: &Vec<Picker>| own.iter().rev().fold(0, |kinds, picker| kinds << 1 | u64::from(picker.is_by_offset()));
    let by_offset = std::array::from_fn(|seat| pickers.get(seat).map_or(0, by_offset));
    let bag = Bag::new(graph, rules, &mut start, &mut pickers, &after_moves);
    let endings = Endings::new(graph, rules, &mut start, &after_moves);

    let offers =
        after_moves.chunks(rules.moves.len()).map(|after_moves| offers::after(graph, rules, after_moves)).collect();
    let (labels, blocks) = Default::default();
    let mut turns = Turns { graph, rules, progress, start, endings, bag, pickers, offers, labels, blocks };
    let mut routine = Vec::new();
    turns.index(Label::Start);
    while let Some(&label) = turns.labels.get(routine.len()) {
        routine.push(turns.block(label));
    }
    (routine, Ranking { by_offset, from_bag: bag.map(|bag| bag.kind as u8) })
}

pub(super) fn has_kind(graph: &mut Graph, kinds: Node, kind: usize) -> Node {
    let bit = graph.with(And, kinds, 1 << kind);
    graph.truth(bit)
}

impl Turns<'_, '_> {
    fn index(&mut self, label: Label) -> usize {
        *self.blocks.entry(label).or_insert_with(|| {
            self.labels.push(label);
            self.labels.len() - 1
        })
    }

    /// Writes what has changed, and goes on at a label.
    fn jump(&mut self, world: &World, label: Label) -> Vec<Step> {
        vec![world.clone().written(), Step::Jump(self.index(label))]
    }

    /// Returns to the caller, at this stage.
    fn exit(&mut self, world: &World, seat: Seat, stage: usize) -> Vec<Step> {
        let world = self.with(world, Place::Frame(frame::STAGE), frame::stage(seat, stage) as i64);
        self.jump(&world, if stage == frame::OVER { Label::Finish } else { Label::Exit })
    }

    fn with(&mut self, world: &World, place: impl Into<Place>, number: i64) -> World {
        let mut world = world.clone();
        world.set(place, self.graph.number(number));
        world
    }

    fn add(&mut self, world: &mut World, place: impl Into<Place> + Copy, number: i64) {
        world.set(place, self.graph.plus(world.get(place), number));
    }

    fn block(&mut self, label: Label) -> Vec<Step> {
        let mut world = self.start.clone();
        match label {
            Label::Start => self.enter(world),
            Label::Exit => {
                world.set(Place::Frame(frame::RANDOM), world.get(RANDOM));
                world.set(Place::Frame(frame::MOVES_LEFT), world.get(MOVES_LEFT));
                vec![world.written(), Step::Return]
            }
            Label::Finish => {
                for place in [WINNERS, ENDING, HAPPENED, self.progress.out.into()] {
                    world.assume(place, self.graph.input(place, Facts::ANY_NUMBER));
                }
                world.set(WINNERS, outcome::scored_winners(self.graph, self.rules, &world));
                self.jump(&world, Label::Exit)
            }
            Label::Of(seat, Block::Run(moment)) => self.run(world, seat, moment),
            Label::Of(seat, Block::Judge(moment)) => self.judge(&world, seat, moment),
            Label::Of(seat, Block::Choosing) => self.choosing(&world, seat),
            Label::Of(seat, Block::Offer(offer)) => self.offer(world, seat, offer),
            Label::Of(seat, Block::Try(offer)) => self.try_move(world, seat, offer),
            Label::Of(seat, Block::Stuck) => self.stuck(world, seat),
            Label::Of(seat, Block::PassTurn) => self.pass_turn(world, seat),
            Label::Of(seat, Block::Over) => {
                world.set(self.progress.followups, FALSE);
                self.exit(&world, seat, frame::OVER)
            }
        }
    }

    fn enter(&mut self, mut world: World) -> Vec<Step> {
        world.set(RANDOM, world.get(Place::Frame(frame::RANDOM)));
        world.set(MOVES_LEFT, world.get(Place::Frame(frame::MOVES_LEFT)));
        (0..MAX_CHOICES).for_each(|index| world.set(world::part(index), world.get(Place::Frame(frame::PARTS + index))));
        self.endings.start_keeping(&mut world);
        self.bag.inspect(|bag| bag.count(self.graph, &self.start, &mut world, None));
        let stages = (0..self.rules.seats.len()).flat_map(|seat| (0..frame::STAGES).map(move |stage| (seat, stage)));
        let blocks = stages.map(|(seat, stage)| {
            let is_kind = self.pickers[seat].get(stage).is_some_and(|picker| picker.count != FALSE);
            let has = |moment| procedure(self.rules, seat, moment).is_some();
            self.index(match stage {
                frame::CHOOSING => Label::Of(seat, Block::Choosing),
                frame::BEFORE_TURN if has(Moment::BeforeTurn) => Label::Of(seat, Block::Judge(Moment::BeforeTurn)),
                frame::AFTER_TURN if has(Moment::AfterTurn) => Label::Of(seat, Block::Judge(Moment::AfterTurn)),
                frame::MOVED => Label::Of(seat, Block::Judge(Moment::Move(0))),
                kind if is_kind => Label::Of(seat, Block::Run(Moment::Move(kind))),
                _ => Label::Exit,
            })
        });
        let blocks = blocks.collect();
        vec![world.written(), Step::Switch(world.get(Place::Frame(frame::STAGE)), blocks)]
    }

    fn run(&mut self, mut before: World, seat: Seat, moment: Moment) -> Vec<Step> {
        let Some(procedure) = procedure(self.rules, seat, moment) else { return self.go_on(&before, seat, moment) };
        let mut waiting = before.clone();
        let stage = match moment {
            Moment::BeforeTurn => frame::BEFORE_TURN,
            Moment::AfterTurn => frame::AFTER_TURN,
            Moment::Move(kind) => {
                [&mut before, &mut waiting].into_iter().for_each(|world| world.set(self.progress.followups, FALSE));
                let (made, none) = (self.pickers[seat][kind].most_parts(), self.graph.number(Part::NONE.0.into()));
                for (index, part) in before.parts().into_iter().enumerate() {
                    waiting.set(Place::Frame(frame::PARTS + index), if index < made { part } else { none });
                }
                kind
            }
        };
        let mut after = Translator::new(self.graph, self.rules, &before, procedure).applied();
        let has_thrown_none = self.graph.arithmetic(Equal, before.get(RANDOM), after.get(RANDOM));
        let can_go_on = self.graph.select(has_thrown_none, TRUE, before.get(Place::Frame(frame::ROLLS)));
        let mut steps = Vec::new();
        if can_go_on != TRUE {
            steps.push(Step::rarely(self.graph.not(can_go_on), self.exit(&waiting, seat, stage)));
        }

        let mut hash = None;
        if let Moment::Move(kind) = moment {
            self.bag.inspect(|bag| bag.count(self.graph, &before, &mut after, Some(kind)));
            hash = self.rules.hash.as_ref().map(|hash| Translator::new(self.graph, self.rules, &before, hash).value());
            after.set(self.progress.last_mover, self.graph.number(seat as i64));
        }
        let ending_holds = self.endings.hold_after(self.graph, self.rules, &before, &mut after);
        steps.push(after.written());
        steps.extend(hash.map(Step::Remember));
        steps.push(Step::rarely(after.get(ENDING), self.jump(&after, Label::Of(seat, Block::Over))));

        // Before the first move, the endings may never have been looked at.
        let is_first =
            if self.endings.are_none() { FALSE } else { self.graph.not(before.get(self.progress.last_kind)) };
        let is_out = has_seat(self.graph, after.get(self.progress.out), seat);
        let judged = if let Moment::Move(_) = moment { Moment::Move(0) } else { moment };
        for must_judge in [ending_holds, is_first, is_out] {
            steps.push(Step::rarely(must_judge, self.jump(&after, Label::Of(seat, Block::Judge(judged)))));
        }
        steps.extend(self.go_on(&after, seat, moment));
        steps
    }

    fn judge(&mut self, world: &World, seat: Seat, moment: Moment) -> Vec<Step> {
        let mut world = Translator::new(self.graph, self.rules, world, &self.rules.seats[seat].endings).applied();
        let mut steps =
            vec![world.written(), Step::when(world.get(ENDING), self.jump(&world, Label::Of(seat, Block::Over)))];
        let next = if let Moment::Move(_) = moment { Block::Run(Moment::AfterTurn) } else { Block::PassTurn };
        let (is_out, done) =
            (has_seat(self.graph, world.get(self.progress.out), seat), self.with(&world, self.progress.followups, 0));
        steps.push(Step::when(is_out, self.jump(&done, Label::Of(seat, next))));
        steps.extend(self.go_on(&world, seat, moment));
        steps
    }

    /// After a procedure, if the game goes on and the seat is still in it.
    fn go_on(&mut self, world: &World, seat: Seat, moment: Moment) -> Vec<Step> {
        let next = match moment {
            Moment::BeforeTurn => Block::Offer(OPENING),
            Moment::AfterTurn => Block::PassTurn,
            Moment::Move(_) => {
                let (followups, mut continued) = (world.get(self.progress.followups), world.clone());
                let ends_turn = self.graph.not(followups);
                let mut steps =
                    vec![Step::when(ends_turn, self.jump(world, Label::Of(seat, Block::Run(Moment::AfterTurn))))];
                self.add(&mut continued, self.progress.move_in_turn, 1);
                steps.push(continued.written());
                steps.extend(self.choosing(&continued, seat));
                return steps;
            }
        };
        self.jump(world, Label::Of(seat, next))
    }

    fn stuck(&mut self, mut world: World, seat: Seat) -> Vec<Step> {
        let stuck = Place::from(self.progress.stuck);
        world.assume(stuck, self.graph.input(stuck, Facts::TRUTH));
        let mut world =
            Translator::new(self.graph, self.rules, &world, &self.rules.seats[seat].stuck_endings).applied();
        world.set(stuck, FALSE);
        let mut steps =
            vec![world.written(), Step::when(world.get(ENDING), self.jump(&world, Label::Of(seat, Block::Over)))];
        let out = world.get(self.progress.out);
        steps.push(Step::when(has_seat(self.graph, out, seat), self.jump(&world, Label::Of(seat, Block::PassTurn))));
        world.set(WINNERS, outcome::still_in(self.graph, self.rules, out));
        steps.extend(self.jump(&world, Label::Of(seat, Block::Over)));
        steps
    }

    fn pass_turn(&mut self, mut world: World, seat: Seat) -> Vec<Step> {
        let (seats, progress) = (self.rules.seats.len(), self.progress);
        let (handed_to, out) = (world.get(progress.handed_to), world.get(progress.out));
        self.add(&mut world, progress.turn, 1);
        world.set(progress.move_in_turn, TRUE);
        world.set(progress.handed_to, FALSE);
        let mut steps = vec![world.written()];
        for handed in (0..=seats).rev() {
            let (first, mut then) = (handed.checked_sub(1).unwrap_or(seat + 1), Vec::new());
            for next in (first..first + seats).map(|next| next % seats) {
                let is_out = has_seat(self.graph, out, next);
                then.push(Step::when(
                    self.graph.not(is_out),
                    self.jump(&world, Label::Of(next, Block::Run(Moment::BeforeTurn))),
                ));
            }
            steps.push(Step::when(
                if handed == 0 { TRUE } else { self.graph.with(Equal, handed_to, handed as i64) },
                then,
            ));
        }
        steps.extend(self.jump(&world, Label::Of(seat, Block::Run(Moment::BeforeTurn))));
        steps
    }
}

fn procedure(rules: &Rules, seat: Seat, moment: Moment) -> Option<&Procedure> {
    match moment {
        Moment::BeforeTurn => rules.seats[seat].before_turn.as_ref(),
        Moment::Move(kind) => Some(&rules.seats[seat].moves[kind].effects),
        Moment::AfterTurn => rules.seats[seat].after_turn.as_ref(),
    }
}
