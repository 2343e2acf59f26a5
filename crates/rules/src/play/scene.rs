//! A rule file's position as a scene.

use quadrille_core::game::Seat;
use quadrille_core::grid::{Bits, Cell};

use super::turns::Stage;
use super::{Move, State};
use crate::layout::Cells;
use crate::look::Shape;
use crate::program::Meaning;
use crate::rules::{Field, Rule, Rules};
use crate::scene::{Look, MoveKind, Scene, SceneCell, Sprite};
use crate::syntax::tree::Verdict;

/// With more kinds of move than this to choose from, their rules would be too long for a prompt.
const MAX_KINDS_PROMPTED: usize = 2;
const MAX_PROMPT_BYTES: usize = 200;

/// What is on one cell, as indices into the equipment.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Contents {
    pub(super) piece: Option<usize>,
    pub(super) owner: Option<Seat>,
    pub(super) marks: Vec<usize>,
    /// Those that are not 0, each with its value.
    pub(super) numbers: Vec<(usize, i64)>,
}

impl Rules {
    pub(super) fn contents(&self, state: &State, cell: Cell) -> Contents {
        let equipment = &self.equipment;
        let value =
            |bits: &[Field]| bits.iter().rev().fold(0, |value, &bit| 2 * value + i64::from(state.has(bit, cell)));
        let numbers = equipment.numbers.iter().map(|number| value(&number.bits)).enumerate();
        Contents {
            piece: equipment.pieces.iter().position(|piece| state.has(piece.cells, cell)),
            owner: equipment.players.iter().position(|player| state.has(player.cells, cell)),
            marks: (0..equipment.marks.len()).filter(|&mark| state.has(equipment.marks[mark].cells, cell)).collect(),
            numbers: numbers.filter(|&(_, value)| value != 0).collect(),
        }
    }

    /// What is on the board and beside it.
    pub(super) fn scene(&self, state: &State) -> Scene {
        let (equipment, mut scene) = (&self.equipment, self.empty_scene());
        let values =
            |name: &String, fields: &[Field]| (name.clone(), fields.iter().map(|&field| state.number(field)).collect());
        let in_hand = equipment.pieces.iter().filter(|piece| !piece.hands.is_empty());
        let cells = self.scene_cells(state, &mut scene.look).into_iter();
        Scene {
            cells: cells.map(|(cell, contents)| (self.layout.board.name(cell), contents)).collect(),
            counters: equipment.counters.iter().map(|counter| values(&counter.name, &counter.values)).collect(),
            hands: in_hand.map(|piece| values(&piece.name, &piece.hands)).collect(),
            out: (0..self.seats.len()).filter(|&seat| state.outcome.is_out(seat)).collect(),
            ending: (state.stage == Stage::Over).then(|| self.why_over(state)),
            step: (state.number(equipment.progress.turn), state.number(equipment.progress.move_in_turn)),
            ..scene
        }
    }

    /// The same, with what helps a person to make a move or to see how the game ended.
    pub(super) fn scene_for_play(&self, state: &State) -> Scene {
        let mut scene = self.scene(state);
        self.add_icons(&mut scene.look, state.seat);
        scene.decisive = self.layout.board.names(self.decisive(state));
        if state.stage == Stage::Choosing {
            let mut legal = Vec::new();
            self.list_moves(state, &mut legal);
            let kinds = legal.chunk_by(|one, next| one.kind == next.kind);
            let examples: Vec<_> = kinds.clone().map(|moves| moves[0]).collect();
            let is_short = |text: &String| (1..=MAX_PROMPT_BYTES).contains(&text.len());
            let kind = |moves: &[Move]| {
                let Rule { name, text, .. } = &self.moves[usize::from(moves[0].kind)];
                MoveKind { name: name.clone(), text: text.clone().filter(is_short), count: moves.len() }
            };
            scene.kinds = kinds.map(kind).collect();
            let texts: Vec<_> =
                examples.iter().filter_map(|mv| self.moves[usize::from(mv.kind)].text.as_deref()).collect();
            // A game of chess has no one rule to quote.
            scene.prompt = Some(texts.join(" ")).filter(|text| examples.len() <= MAX_KINDS_PROMPTED && is_short(text));
            scene.placing = self.placing(state, &examples, &mut scene.look).unwrap_or_default();
            let (warnings, cells) = self.warnings(state);
            (scene.warnings, scene.warned) = (warnings, self.layout.board.names(cells));
        }
        scene
    }

    fn warnings(&self, state: &State) -> (Vec<String>, Cells) {
        let ((context, fields), mut texts, mut all) = (self.context(state), Vec::new(), Cells::EMPTY);
        for (text, procedure) in &self.seats[state.seat].alerts {
            let mut words = [&[0][..], &Cells::EMPTY.0].concat();
            let _ = context.examine(procedure, fields, &[], &mut words);
            if words[0] != 0 {
                texts.push(text.clone());
                all |= Bits(std::array::from_fn(|word| words[1 + word]));
            }
        }
        (texts, all)
    }

    /// The cells that have something on them, in reading order.
    pub(super) fn scene_cells(&self, state: &State, look: &mut Look) -> Vec<(Cell, SceneCell)> {
        let equipment = &self.equipment;
        let mut cells = Vec::new();
        for cell in self.layout.cells {
            let contents = self.contents(state, cell);
            if contents == Contents::default() {
                continue;
            }
            let Contents { piece, owner, marks, numbers } = contents;
            let marks = marks.into_iter().map(|mark| &equipment.marks[mark]);
            let shown = SceneCell {
                piece: piece.map(|piece| equipment.pieces[piece].name.clone()),
                owner,
                marks: marks.clone().map(|mark| mark.name.clone()).collect(),
                numbers: numbers
                    .iter()
                    .map(|&(number, value)| (equipment.numbers[number].name.clone(), value))
                    .collect(),
                sprite: piece.and_then(|piece| {
                    self.half_domino(state, look, cell, (piece, owner)).or_else(|| self.sprite(look, piece, owner))
                }),
                signs: marks.clone().filter_map(|mark| look.sprite(mark.shape?, mark.colour, 0)).collect(),
                tint: marks.rev().find(|mark| mark.shape.is_none()).map(|mark| look.colour(mark.colour)),
            };
            cells.push((cell, shown));
        }
        cells
    }

    /// A run of dominoes that lie one way can be paired off in only one way, from its start.
    fn half_domino(
        &self,
        state: &State,
        look: &mut Look,
        cell: Cell,
        (piece, owner): (usize, Option<Seat>),
    ) -> Option<Sprite> {
        let (layout, kind) = (&self.layout, &self.equipment.pieces[piece]);
        let way = *self.facing(piece, owner).first().filter(|_| kind.shape == Shape::DOMINO)?;
        let beside = |cell, sign: i16| {
            let other = layout.board.step(cell, (sign * way.right, sign * way.down))?;
            let is_alike = owner.is_none_or(|seat| state.has(self.equipment.players[seat].cells, other));
            (is_alike && state.has(kind.cells, other)).then_some(other)
        };
        let is_second =
            std::iter::successors(beside(cell, -1), |&cell| beside(cell, -1)).take(layout.board.cell_count()).count()
                % 2
                == 1;
        let colour = owner.map_or(kind.colour, |seat| self.equipment.players[seat].colour);
        let angle = (self.angle_of(&[way]) + 180 * i16::from(is_second)) % 360;
        (is_second || beside(cell, 1).is_some()).then(|| look.sprite(Shape::DOMINO, colour, angle))?
    }

    /// It is judged by one such move, and only by the pieces that join on to its cell.
    fn placing(&self, state: &State, examples: &[Move], look: &mut Look) -> Option<Vec<(i16, i16, Sprite)>> {
        let cell_of = |mv: &Move| match mv.parts() {
            [part] if let Meaning::Cell(cell) = part.meaning() => Some((*mv, cell)),
            _ => None,
        };
        let ((mv, cell), mut after) = (examples.iter().find_map(cell_of)?, state.clone());
        self.make(&mut after, mv);
        let (board, occupied) = (&self.layout.board, self.equipment.occupied);
        let (x, y) = board.coordinates(cell);
        let added = self.scene_cells(&after, look).into_iter().filter(|&(other, _)| !state.has(occupied, other));
        let placed = added.filter_map(|(other, contents)| {
            let (right, down) = board.coordinates(other);
            let sprite = contents.sprite.filter(|sprite| other == cell || sprite.shape == Shape::DOMINO.name)?;
            Some((right as i16 - x as i16, down as i16 - y as i16, sprite))
        });
        Some(placed.collect())
    }

    fn decisive(&self, state: &State) -> Cells {
        let ((context, fields), mut all) = (self.context(state), Cells::EMPTY);
        let Some(ending) = state.outcome.ended_by.map(usize::from) else { return all };
        let is_win = self.endings[ending].0 == Verdict::Win;
        for seat in (0..self.seats.len()).filter(|&seat| !is_win || state.outcome.winners.contains(seat)) {
            for (_, procedure) in self.seats[seat].evidence.iter().filter(|(index, _)| *index == ending) {
                let mut cells = Cells::EMPTY;
                let _ = context.examine(procedure, fields, &[], &mut cells.0);
                all |= cells;
            }
        }
        all
    }

    fn why_over(&self, state: &State) -> String {
        match state.outcome.ended_by.map(|ending| &self.endings[usize::from(ending)].1) {
            Some(rule) => {
                rule.text.clone().unwrap_or_else(|| format!("Line {} of the rules: {}.", rule.line, rule.name))
            }
            None => format!(
                "{} has no move, and the rules give no result for that.",
                self.equipment.players[state.seat].name
            ),
        }
    }
}
