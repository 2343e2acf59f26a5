//! The players, pieces, marks, numbers, counters and regions, and the fields that hold them.

use super::names::Global;
use super::values::{Items, Sort, Value};
use super::{Lowerer, Place};
use crate::build::{Bounds, NO};
use crate::fault::Fault;
use crate::limits::{MAX_COUNT, MAX_LITERAL, MAX_NUMBERS, MAX_OF_A_KIND, MAX_PLAYERS};
use crate::look::{Colour, Shape};
use crate::operations::Inputs;
use crate::rules::{Counter, Field, Mark, Number, Piece, Player, Progress, Region};
use crate::syntax::tree::{self, Look, Name};

/// The way that each seat faces, unless the file says.
const FACING: [&str; MAX_PLAYERS] = ["up", "down", "right", "left", "up_right", "down_left"];

impl<'a> Lowerer<'a> {
    pub(super) fn declare_equipment(&mut self) {
        let file = self.file;
        self.declare_players();
        self.declare_progress();
        self.equipment.occupied = self.set_field();
        for piece in self.at_most(&file.pieces, MAX_OF_A_KIND, "kinds of piece", |piece| &piece.name) {
            self.declare_piece(piece);
        }
        for tree::Mark { name, on_pieces, look } in self.at_most(&file.marks, MAX_OF_A_KIND, "marks", |mark| &mark.name)
        {
            self.declare(name, Global::Fixed(Items::just(Sort::Mark, self.equipment.marks.len()).into()));
            let (shape, colour) = self.look(name, look);
            let shape = shape.or((colour.is_none() || *on_pieces).then_some(Shape::DOT));
            let (name, colour, cells) = (name.written.clone(), colour.unwrap_or(Colour::GREY), self.set_field());
            self.equipment.marks.push(Mark { name, shape, colour, on_pieces: *on_pieces, cells });
        }
        for tree::Number { name, most, on_pieces } in
            self.at_most(&file.numbers, MAX_NUMBERS, "numbers", |number| &number.name)
        {
            let most = self.number_within(most, 1..=MAX_LITERAL, "the highest number").unwrap_or(1);
            let bits = (0..=most.ilog2()).map(|_| self.set_field()).collect();
            self.declare(name, Global::Number(self.equipment.numbers.len()));
            self.equipment.numbers.push(Number { name: name.written.clone(), most, on_pieces: *on_pieces, bits });
        }
        for counter in self.at_most(&file.counters, MAX_OF_A_KIND, "counters", |counter| &counter.name) {
            let start = counter
                .start
                .as_ref()
                .and_then(|start| self.number_within(start, -MAX_LITERAL..=MAX_LITERAL, "a counter"));
            let count = if counter.for_each_player { self.equipment.players.len() } else { 1 };
            let values = (0..count).map(|_| self.number_field(Bounds::ANY_NUMBER, start.unwrap_or(0))).collect();
            self.declare(&counter.name, Global::Counter(self.equipment.counters.len()));
            if let Some(shape) = counter.shape.as_ref().filter(|shape| !["die", "nothing"].contains(&&*shape.key)) {
                self.report(Fault::new(shape.span, "a counter can be shaped only `die` or `nothing`"));
            }
            let shape = &counter.shape.as_ref().unwrap_or(&counter.name).key;
            let (is_die, is_seen) = (shape == "die", shape != "nothing");
            self.equipment.counters.push(Counter { name: counter.name.written.clone(), values, is_die, is_seen });
        }
        // A region may say where a player's rows are, as in `home_row as White`.
        self.place = Place::Judgement;
        for tree::Region { name, cells, look, edge } in
            self.at_most(&file.regions, MAX_OF_A_KIND, "regions", |region| &region.name)
        {
            let (cells, colour) = (self.fixed_cells(cells), self.look(name, look).1);
            let value = Value::Cells(self.build.fixed_cells(cells));
            self.declare(name, Global::Fixed(value));
            let edge =
                edge.as_ref().and_then(|edge| self.look(name, &Look { shape: None, colour: Some(edge.clone()) }).1);
            self.equipment.regions.push(Region { colour, edge, cells });
        }
    }

    pub(super) fn at_most<T>(&mut self, all: &'a [T], most: usize, what: &str, name: fn(&T) -> &Name) -> &'a [T] {
        if let Some(extra) = all.get(most) {
            self.report(Fault::new(name(extra).span, format!("this is over the limit of {most} {what}")));
        }
        &all[..all.len().min(most)]
    }

    fn declare_players(&mut self) {
        let players = self.at_most(&self.file.players, MAX_PLAYERS, "players", |player| &player.name);
        let asked: Vec<_> = players.iter().map(|player| self.look(&player.name, &player.look).1).collect();
        for (player, colour) in players.iter().zip(&asked) {
            let seat = self.equipment.players.len();
            if self.optional_truth(player.condition.as_ref()) == NO {
                self.declare(&player.name, Global::Fixed(Items::one_of(Sort::Player, []).into()));
                continue;
            }
            let facing = player.facing.as_ref().and_then(|facing| {
                let value = self.value(facing);
                self.expect_items(value, Sort::Direction, facing.span)
            });
            let is_free = |colour: &Colour| {
                !asked.contains(&Some(*colour)) && self.equipment.players.iter().all(|player| player.colour != *colour)
            };
            let colour = colour.or_else(|| Colour::all().find(is_free)).unwrap_or(Colour::GREY);
            self.add_player(&player.name.written, colour, facing);
            self.declare(&player.name, Global::Fixed(Items::just(Sort::Player, seat).into()));
        }
        if self.equipment.players.len() < 2 {
            match players.first() {
                Some(only) => self.report(Fault::new(only.name.span, "a game needs at least two players")),
                None => self.report_missing("there are no players", "add a line such as `players Black, White`"),
            }
        }
        // Checking goes on as if there were two.
        while self.equipment.players.len() < 2 {
            self.add_player("", Colour::GREY, None);
        }
    }

    fn add_player(&mut self, name: &str, colour: Colour, facing: Option<Items>) {
        let usual = || self.build.layout().directions_called(FACING[self.equipment.players.len()]);
        let facing = facing.map_or_else(usual, |ways| ways.ways().map(|(way, _)| way).collect());
        let cells = self.set_field();
        self.equipment.players.push(Player { name: name.to_owned(), facing, colour, cells });
    }

    fn declare_progress(&mut self) {
        let (seats, counted) = (self.equipment.players.len() as i64, Bounds::Number(1, i64::MAX));
        self.equipment.progress = Progress {
            turn: self.number_field(counted, 1),
            move_in_turn: self.number_field(counted, 1),
            out: self.number_field(Bounds::Number(0, (1 << seats) - 1), 0),
            last_cell: self.field(Bounds::Cells(1)),
            last_kind: self.number_field(Bounds::Number(0, MAX_OF_A_KIND as i64), 0),
            last_mover: self.number_field(Bounds::Number(0, seats - 1), seats - 1),
            followups: self.number_field(Bounds::Number(0, i64::MAX), 0),
            handed_to: self.number_field(Bounds::Number(0, seats), 0),
            stuck: self.number_field(Bounds::TRUTH, 0),
            crowded_shift: self.number_field(Bounds::Number(0, i64::MAX), 0),
        };
    }

    fn declare_piece(&mut self, tree::Piece { name, neutral, in_hand, facing, look }: &'a tree::Piece) {
        let (shape, colour) = self.look(name, look);
        let is_asked_for = |shape: &Shape| {
            let mut others = self.file.pieces.iter().map(|piece| piece.look.shape.as_ref().unwrap_or(&piece.name));
            // A stone and a disc are too alike to stand for two kinds.
            others.any(|asked| asked.key == shape.name || *shape == Shape::STONE && asked.key == Shape::DISC.name)
                || self.equipment.pieces.iter().any(|piece| piece.shape == *shape)
        };
        let shape =
            shape.or_else(|| Shape::all().find(|shape| shape.is_seen() && !is_asked_for(shape))).unwrap_or(Shape::DOT);
        let cells = if self.file.pieces.len() == 1 { self.equipment.occupied } else { self.set_field() };
        let in_hand = in_hand.as_ref().map(|count| self.number_within(count, 0..=MAX_COUNT, "a hand").unwrap_or(0));
        let seats = in_hand.into_iter().flat_map(|count| vec![count; self.equipment.players.len()]).collect::<Vec<_>>();
        let hands = seats.into_iter().map(|count| self.number_field(Bounds::Number(0, MAX_COUNT), count)).collect();
        self.declare(name, Global::Fixed(Items::just(Sort::Piece, self.equipment.pieces.len()).into()));
        let (name, colour) = (name.written.clone(), colour.unwrap_or(Colour::GREY));
        let facing = facing.as_ref().and_then(|facing| {
            let value = self.value(facing);
            self.expect_items(value, Sort::Direction, facing.span)?.ways().map(|(way, _)| way).next()
        });
        self.equipment.pieces.push(Piece { name, shape, colour, neutral: *neutral, facing, cells, hands });
    }

    /// What the file asks for, or else what the name says.
    fn look(&mut self, name: &Name, Look { shape, colour }: &Look) -> (Option<Shape>, Option<Colour>) {
        let mut check = |asked: &Option<Name>, what: &str, known: Vec<&str>| {
            if let Some(asked) = asked.as_ref().filter(|asked| !known.contains(&&*asked.key)) {
                let fault = Fault::new(asked.span, format!("`{}` is not a {what} that can be drawn", asked.written));
                self.report(fault.help(format!("choose from {}", known.join(", "))).suggesting(&asked.key, known));
            }
        };
        check(shape, "shape", Shape::all().map(|shape| shape.name).collect());
        check(colour, "colour", Colour::all().map(|colour| colour.name).collect());
        (Shape::called(&shape.as_ref().unwrap_or(name).key), Colour::called(&colour.as_ref().unwrap_or(name).key))
    }

    fn field(&mut self, bounds: Bounds) -> Field {
        let (register, word) = self.build.field(bounds);
        self.fields.push((register, word));
        self.world.push(register);
        self.start.resize(self.build.field_words(), 0);
        Field { index: self.fields.len() - 1, word }
    }

    fn set_field(&mut self) -> Field {
        self.field(Bounds::Cells(self.build.layout().cells.len().max(1)))
    }

    fn number_field(&mut self, bounds: Bounds, start: i64) -> Field {
        let field = self.field(bounds);
        self.start[field.word] = start as u64;
        field
    }
}
