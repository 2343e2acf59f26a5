//! Moves and dice as text. A move is its choices with `-` between them, or its name if it has none.
//!
//! Where two kinds of move could be meant, the name and a colon go in front.

use quadrille_core::text::{listed, quoted};
use quadrille_core::{Error, Result, refuse};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Explanation, Move, State};
use crate::interpreter::{Dice, NO_CHOICES, Stop};
use crate::limits::{MAX_CHOICES, MAX_COUNT};
use crate::lower::is_cell_name;
use crate::program::{Meaning, Part};
use crate::rules::Rules;

impl Rules {
    pub(super) fn written_part(&self, part: Part) -> String {
        match part.meaning() {
            Meaning::Cell(cell) => self.layout.board.name(cell),
            Meaning::Number(number) => number.to_string(),
            Meaning::Word(word) => self.words[word].clone(),
        }
    }

    fn written_parts(&self, parts: &[Part], between: &str) -> String {
        parts.iter().map(|&part| self.written_part(part)).collect::<Vec<_>>().join(between)
    }

    pub(super) fn written_in_full(&self, mv: Move) -> String {
        format!("{}:{}", self.moves[usize::from(mv.kind)].name, self.written_parts(mv.parts(), "-"))
    }

    pub(super) fn written_briefly(&self, mv: Move) -> String {
        match mv.parts() {
            [] => self.moves[usize::from(mv.kind)].name.clone(),
            parts => self.written_parts(parts, "-"),
        }
    }

    /// [`Rules::written`] for all the legal moves. It runs no rules, since the rivals of each are among them.
    pub(super) fn written_together(&self, legal: &[Move]) -> Vec<String> {
        let (briefs, mut uses): (Vec<_>, _) =
            (legal.iter().map(|&mv| self.written_briefly(mv)).collect(), FxHashMap::default());
        briefs.iter().for_each(|brief| *uses.entry(brief).or_insert(0) += 1);
        let written =
            |(brief, &mv): (&String, _)| if uses[brief] == 1 { brief.clone() } else { self.written_in_full(mv) };
        briefs.iter().zip(legal).map(written).collect()
    }

    pub(crate) fn written(&self, state: &State, mv: Move) -> String {
        let short = self.written_briefly(mv);
        let is_rival = |&other: &Move| other != mv && self.refusal(state, other).is_none();
        if self.readings(&short).is_ok_and(|readings| !readings.iter().any(is_rival)) {
            short
        } else {
            self.written_in_full(mv)
        }
    }

    fn read_part(&self, text: &str) -> Result<Part> {
        if is_cell_name(text) {
            return self.layout.board.read_cell(text).map(Part);
        }
        let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
        let number = text.parse().ok().filter(|&number| is_digits && number <= MAX_COUNT).map(Part::number);
        number.or_else(|| self.words.iter().position(|word| word == text).map(Part::word)).ok_or_else(|| {
            Error::input(format!("{} is not a cell, nor anything else that can be chosen in this game", quoted(text)))
        })
    }

    /// Each move that some text could be, whatever the position. There is at least one.
    pub(super) fn readings(&self, text: &str) -> Result<Vec<Move>> {
        let text = text.to_lowercase();
        let called = |name: &str| self.moves.iter().position(|each| each.name == name);
        let (kinds, parts) = match text.split_once(':') {
            Some((name, parts)) => match called(name) {
                Some(kind) => (kind..kind + 1, parts),
                None => refuse!("this game has no move called {}", quoted(name)),
            },
            None => (0..self.moves.len(), &*text),
        };
        let mut readings = Vec::from_iter(called(&text).map(|kind| Move { kind: kind as u8, choices: NO_CHOICES }));
        let parts = parts.split('-').filter(|_| !text.ends_with(':') || !parts.is_empty()).take(MAX_CHOICES + 1);
        match parts.map(|part| self.read_part(part)).collect::<Result<Vec<_>>>() {
            Ok(parts) if parts.len() > MAX_CHOICES => refuse!("a move has at most {MAX_CHOICES} parts"),
            Ok(parts) => {
                let choices = std::array::from_fn(|index| parts.get(index).copied().unwrap_or(Part::NONE));
                readings.extend(kinds.map(|kind| Move { kind: kind as u8, choices }));
            }
            Err(error) if readings.is_empty() => return Err(error),
            Err(_) => {}
        }
        Ok(readings)
    }

    /// An illegal move is refused here, since the best reason may come from any kind of move that it could be.
    pub(super) fn read_move(&self, state: &State, text: &str) -> std::result::Result<Move, Explanation> {
        let readings = self.readings(text).map_err(|error| {
            Explanation::from(format!("{error}; a move is written like {}", self.examples(state).join(" or ")))
        })?;
        let judged: Vec<_> = readings.into_iter().map(|mv| (mv, self.refusal(state, mv))).collect();
        let legal: Vec<_> = judged.iter().filter(|(_, refusal)| refusal.is_none()).map(|&(mv, _)| mv).collect();
        match legal[..] {
            [mv] => Ok(mv),
            [] => {
                Err(self.best_explanation(state, judged.into_iter().filter_map(|(mv, refusal)| Some((mv, refusal?)))))
            }
            _ => {
                let full: Vec<_> = legal.into_iter().map(|mv| self.written_in_full(mv)).collect();
                Err(format!("that could be more than one move: choose between {}", listed(&full)).into())
            }
        }
    }

    /// Some legal moves that differ in their length or their words.
    fn examples(&self, state: &State) -> Vec<String> {
        const SHOWN: usize = 8;
        let (mut legal, mut shapes) = (Vec::new(), FxHashSet::default());
        self.list_moves(state, &mut legal);
        let shape = |mv: &Move| {
            let words = mv.choices.map(|part| if let Meaning::Word(word) = part.meaning() { Some(word) } else { None });
            (words, mv.parts().is_empty().then_some(mv.kind))
        };
        legal.into_iter().filter(|mv| shapes.insert(shape(mv))).take(SHOWN).map(|mv| self.written(state, mv)).collect()
    }

    pub(super) fn written_draws(&self, drawn: &[Part]) -> String {
        self.written_parts(drawn, ",")
    }

    /// The state after these draws.
    pub(super) fn read_draws(&self, state: &State, text: &str) -> Result<State> {
        let parts = text.to_lowercase().split(',').map(|part| self.read_part(part)).collect::<Result<Vec<_>>>()?;
        let (mut after, mut dice) = (state.clone(), Dice::Given(parts.iter()));
        match (self.resume(&mut after, &mut dice), dice) {
            (Ok(()), Dice::Given(rest)) if rest.len() > 0 => {
                refuse!("there are {} more draws here than the rules make", rest.len())
            }
            (Ok(()), _) => Ok(after),
            (Err(Stop::BadDraw(part)), _) if part != Part::NONE => {
                refuse!("{} cannot come up here", self.written_part(part))
            }
            (Err(_), _) => refuse!("the rules make more draws here than these {}", parts.len()),
        }
    }
}
