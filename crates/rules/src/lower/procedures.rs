//! Moves, events, endings and the score, as procedures for each seat.

use quadrille_core::game::Seat;

use super::{Course, Lowerer, Place};
use crate::build::{Bounds, Cost, FAULTY_NUMBER, NO, NO_CELLS, Purpose, YES};
use crate::fault::{Fault, Span};
use crate::limits::{MAX_COST, MAX_COUNT, MAX_DRAWS, MAX_MOVES, MAX_OF_A_KIND};
use crate::program::{Domain, Instruction, Part, Procedure, Register};
use crate::rules::{Choice, MoveProcedures, Rule, Rules, SeatProcedures};
use crate::syntax::tree::{Ending, Moment, Move, Name};

/// What a procedure and its machine code take, at most, for each operation of the rules when written out.
const BYTES_PER_OPERATION: usize = 64;

impl<'a> Lowerer<'a> {
    pub(super) fn rules(mut self) -> Option<Rules> {
        let mut moves = self.declare_moves();
        let setup = self.event(Moment::Setup);
        let seats = (0..self.equipment.players.len())
            .map(|seat| self.as_seat(seat, |this| this.seat_procedures(seat, &mut moves)));
        let seats = seats.collect();
        self.start_procedure(Place::Move);
        self.as_seat(0, Self::check_unused_definitions);
        let hash = self.hash(&self.world.clone(), self.read(self.equipment.progress.last_mover));
        let body = self.build.close();
        let hash = self.counts_repetitions.then(|| self.build.procedure(body, &[(0, hash)], Purpose::Effects).0);
        let (title, text, opening_moves) = (self.title(), self.description(&moves), self.opening_moves());
        self.faults.is_empty().then(|| Rules {
            title,
            bytes: self.build.size * BYTES_PER_OPERATION,
            has_sides: self.goes_forward && setup.is_some(),
            fields: self.fields.iter().map(|&(register, word)| (word, self.build.bounds(register))).collect(),
            layout: self.build.into_layout(),
            equipment: self.equipment,
            start: self.start,
            setup,
            seats,
            hash,
            cost: self.cost,
            moves,
            opening_moves,
            endings: self.endings.into_iter().map(|(_, verdict, rule)| (verdict, rule)).collect(),
            reasons: self.reasons,
            words: self.words,
            text,
        })
    }

    fn moves(&self) -> &'a [Move] {
        &self.file.moves[..self.file.moves.len().min(MAX_OF_A_KIND)]
    }

    fn declare_moves(&mut self) -> Vec<Rule> {
        let moves = self.at_most(&self.file.moves, MAX_OF_A_KIND, "kinds of move", |each| &each.name);
        if self.opening_moves() == 0 {
            self.report_missing(
                "there is no move",
                "add a line such as `move place`, with its steps indented under it",
            );
        }
        let rule = |(kind, Move { name, text, rare, .. }): (usize, &Move)| {
            if moves[..kind].iter().any(|earlier| earlier.name.key == name.key) {
                self.report(
                    Fault::new(name.span, format!("`{}` is the name of two moves", name.written)).help("rename one"),
                );
            }
            let text = text.as_ref().map(|text| self.text(text));
            Rule { name: name.key.clone(), text, line: self.lines.number(name.span), rare: *rare, applies: false }
        };
        moves.iter().enumerate().map(rule).collect()
    }

    /// A bit for each kind of move that can start a turn.
    pub(super) fn opening_moves(&self) -> u64 {
        self.moves().iter().enumerate().filter(|(_, each)| !each.followup).fold(0, |kinds, (kind, _)| kinds | 1 << kind)
    }

    pub(super) fn move_called(&mut self, name: &Name) -> Option<usize> {
        let kind = self.moves().iter().position(|each| each.name.key == name.key);
        if kind.is_none() && self.is_worth_explaining(name) {
            let fault = Fault::new(name.span, format!("there is no move called `{}`", name.written));
            let fault = fault.suggesting(&name.key, self.moves().iter().map(|each| &*each.name.written));
            if !self.is_incomplete || fault.help.is_some() && !self.unread_words.contains(&name.key) {
                self.report(fault);
            }
        }
        kind
    }

    fn seat_procedures(&mut self, seat: Seat, rules: &mut [Rule]) -> SeatProcedures {
        let mut listing = Cost::default();
        let moves =
            rules.iter_mut().enumerate().map(|(kind, rule)| self.move_procedures(kind, rule, &mut listing)).collect();
        let seats = self.equipment.players.len();
        let everybody: Vec<_> = (seat..seats).chain(0..seat).collect();
        SeatProcedures {
            moves,
            before_turn: self.event(Moment::BeforeTurn),
            after_turn: self.event(Moment::AfterTurn),
            endings: self.judgement(&everybody, false),
            stuck_endings: self.judgement(&[seat], true),
            evidence: self.evidence_procedures(),
            alerts: self.alert_procedures(),
            score: self.file.score.as_ref().map(|(score, _)| {
                self.start_procedure(Place::Judgement);
                let value = self.score(score.span).unwrap_or(FAULTY_NUMBER);
                let body = self.build.close();
                self.finish(body, &[(0, value)], score.span)
            }),
        }
    }

    pub(super) fn start_procedure(&mut self, place: Place) {
        self.world = self.fields.iter().map(|&(register, _)| register).collect();
        (self.place, self.course) = (place, Course::default());
        self.build.open();
    }

    fn changed_fields(&self) -> Vec<(usize, Register)> {
        let fields = self.fields.iter().zip(&self.world);
        fields.filter(|&(&(start, _), &now)| start != now).map(|(&(_, word), &now)| (word, now)).collect()
    }

    pub(super) fn finish(&mut self, body: Vec<Instruction>, outputs: &[(usize, Register)], span: Span) -> Procedure {
        let (procedure, cost) = self.build.procedure(body, outputs, Purpose::Effects);
        self.check_cost(cost, span);
        procedure
    }

    fn check_cost(&mut self, Cost { operations, moves, draws }: Cost, span: Span) {
        self.cost = self.cost.max(operations);
        let help = "each choice or loop multiplies the cost of the steps after it, such as a `can(…)`: narrow it, or split the move";
        let past = [
            (moves, MAX_MOVES, "legal moves in a position"),
            (operations, MAX_COST, "operations"),
            (draws, MAX_DRAWS, "random draws"),
        ];
        if let Some((most, limit, what)) = past.into_iter().find(|(most, limit, _)| most > limit) {
            self.report_if_live(
                Fault::new(span, format!("this could come to {most} {what}, over the limit of {limit}")).help(help),
            );
        }
    }

    fn event(&mut self, moment: Moment) -> Option<Procedure> {
        let first = self.file.events.iter().find(|event| event.moment == moment)?;
        self.start_procedure(Place::Event);
        self.run_events(moment);
        let body = self.build.close();
        Some(self.finish(body, &self.changed_fields(), first.span))
    }

    fn run_events(&mut self, moment: Moment) {
        let scope = std::mem::replace(&mut self.scope.first_local, self.locals.len());
        self.file.events.iter().filter(|event| event.moment == moment).for_each(|event| self.block(&event.steps));
        self.scope.first_local = scope;
    }

    /// Each ending in turn, for each of some seats.
    fn judgement(&mut self, seats: &[Seat], at_turn_start: bool) -> Procedure {
        self.start_procedure(Place::Judgement);
        self.stuck = at_turn_start.then(|| self.read(self.equipment.progress.stuck));
        let mentions_stuck =
            |ending: &Ending| ending.condition.as_ref().is_some_and(|condition| condition.mentions("stuck"));
        let endings: Vec<_> =
            self.file.endings.iter().filter(|ending| mentions_stuck(ending) == at_turn_start).collect();
        for ending in &endings {
            seats.iter().for_each(|&seat| self.as_seat(seat, |this| this.conclude(ending)));
        }
        self.stuck = None;
        let body = self.build.close();
        self.finish(body, &[], endings.first().map_or(Span::default(), |ending| ending.span))
    }

    pub(super) fn score(&mut self, span: Span) -> Option<Register> {
        let Some((score, _)) = &self.file.score else {
            if !self.is_incomplete {
                self.report(Fault::new(span, "this game has no score").help("add a line such as `score count(mine)`"));
            }
            return None;
        };
        let name = Name { key: String::new(), written: "score".to_owned(), span: score.span };
        self.inside(&name, None, span, |this| this.number(score))
    }

    /// `listing` is the cost so far of listing this seat's moves.
    fn move_procedures(&mut self, kind: usize, rule: &mut Rule, listing: &mut Cost) -> MoveProcedures {
        let span = self.moves()[kind].name.span;
        self.start_procedure(Place::Move);
        rule.applies |= self.make_move(kind, span) || !self.is_switched_off(self.moves()[kind].condition.as_ref());
        let body = self.build.close();
        let (legality, cost) = self.build.procedure(body.clone(), &[], Purpose::Legality);
        listing.operations = listing.operations.saturating_add(cost.operations);
        listing.moves = listing.moves.saturating_add(cost.moves);
        self.check_cost(*listing, span);
        if listing.operations > MAX_COST || listing.moves > MAX_MOVES {
            *listing = Cost::default();
        }
        let candidates =
            has_late_requirement(&body).then(|| self.build.procedure(body.clone(), &[], Purpose::Candidates).0);
        let choices = body.iter().filter_map(|instruction| self.choice(instruction)).collect();
        MoveProcedures { legality, candidates, choices, effects: self.finish(body, &self.changed_fields(), span) }
    }

    fn choice(&self, instruction: &Instruction) -> Option<Choice> {
        let Instruction::Choose { guard, from, .. } = instruction else { return None };
        let parts = match *from {
            Domain::Cells(_) => None,
            Domain::Range(low, high) => Some(
                (self.build.range(low).0.max(0)..=self.build.range(high).1.min(MAX_COUNT)).map(Part::number).collect(),
            ),
            Domain::Listed(ref members) => Some(members.iter().map(|&(part, _)| part).collect()),
        };
        Some(Choice { parts, is_optional: *guard != YES })
    }

    /// Whether a kind of move could be made in the position as it now stands.
    pub(super) fn can(&mut self, kind: usize, span: Span) -> Register {
        let before = (self.world.clone(), self.place, self.course, self.stuck.take());
        (self.place, self.course) = (Place::Move, Course::default());
        self.build.size += self.world.len() / 16;
        self.build.open();
        let applies = self.make_move(kind, span);
        let body = self.build.close();
        (self.world, self.place, self.course, self.stuck) = before;
        if !applies {
            return NO;
        }
        let found = self.build.fresh(Bounds::TRUTH);
        self.build.push(Instruction::Exists(found, body));
        found
    }

    /// Writes a move out, with all that follows every move, and says whether its `if` could hold.
    fn make_move(&mut self, kind: usize, span: Span) -> bool {
        let each = &self.moves()[kind];
        let applies = self.inside(&each.name, None, span, |this| {
            let mut applies = YES;
            if let Some(condition) = &each.condition {
                this.stuck = condition.mentions("stuck").then(|| this.has_no_other_move(condition.span));
                applies = this.truth(condition);
                this.stuck = None;
                let reason = this.reason(condition.span, None, None);
                this.require(applies, reason, condition.span);
            }
            if applies == NO {
                this.check_only(|this| this.block(&each.steps));
            } else {
                this.block(&each.steps);
                this.after_move(kind);
            }
            applies != NO
        });
        applies.unwrap_or(true)
    }

    fn has_no_other_move(&mut self, span: Span) -> Register {
        let is_ordinary = |each: &Move| {
            !each.followup && !each.condition.as_ref().is_some_and(|condition| condition.mentions("stuck"))
        };
        self.moves().iter().enumerate().filter(|(_, each)| is_ordinary(each)).fold(YES, |stuck, (kind, _)| {
            let can = self.when(stuck, |this| this.can(kind, span)).unwrap_or(NO);
            let cannot = self.build.not(can);
            self.build.select(stuck, cannot, NO)
        })
    }

    fn after_move(&mut self, kind: usize) {
        let chosen_cell = |instruction: &Instruction| match *instruction {
            Instruction::Choose { guard, from: Domain::Cells(_), chosen, .. } => Some((guard, chosen)),
            _ => None,
        };
        let cells: Vec<_> = self.build.instructions().iter().filter_map(chosen_cell).collect();
        let progress = self.equipment.progress;
        self.world[progress.last_cell.index] =
            cells.into_iter().fold(NO_CELLS, |last, (guard, cell)| self.build.select(guard, cell, last));
        self.world[progress.last_kind.index] = self.build.fixed(kind as i64 + 1);
        (self.place, self.course.has_changed) = (Place::AfterMove, true);
        self.run_events(Moment::AfterMove);
        self.place = Place::Move;
        self.block(&self.file.requirements);
    }
}

fn has_late_requirement(block: &[Instruction]) -> bool {
    block.iter().any(|instruction| match instruction {
        Instruction::If(_, body) => has_late_requirement(body),
        Instruction::Loop(each) => has_late_requirement(&each.body),
        _ => matches!(instruction, Instruction::Require { is_late: true, .. }),
    })
}
