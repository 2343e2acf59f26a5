//! Why a move is not legal, in the rule file's own words and with its line.

use std::cmp::Reverse;
use std::ops::ControlFlow::{Break, Continue};

use quadrille_core::Error;
use quadrille_core::grid::set_bits;
use quadrille_core::text::counted;
use serde::Serialize;

use super::{Move, State};
use crate::interpreter::{Context, Stop};
use crate::program::{Domain, Instruction, Meaning, Part, Procedure};
use crate::rules::{Reason, Rule, Rules};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Refusal {
    /// Its kind of move cannot come at this point of a turn.
    NotOnOffer,
    /// It has more parts than this many.
    TooLong(usize),
    Stopped(Stop),
}

/// Why a move is not allowed, and the line of the rules that says so, if one does.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[doc(hidden)]
pub struct Explanation {
    pub why: String,
    pub line: Option<usize>,
}

impl From<String> for Explanation {
    fn from(why: String) -> Self {
        Self { why, line: None }
    }
}

impl Explanation {
    pub(super) fn into_error(self) -> Error {
        Error::input(self.line.iter().fold(self.why, |why, line| format!("{why} (line {line} of the rules)")))
    }
}

impl Rules {
    pub(super) fn refusal(&self, state: &State, mv: Move) -> Option<Refusal> {
        self.refusal_waiving(state, mv, None)
    }

    fn refusal_waiving(&self, state: &State, mv: Move, waived: Option<usize>) -> Option<Refusal> {
        if self.kinds_on_offer(state) >> mv.kind & 1 == 0 {
            return Some(Refusal::NotOnOffer);
        }
        let (legality, (context, fields)) =
            (&self.seats[state.seat].moves[usize::from(mv.kind)].legality, self.context(state));
        if !mv.parts().is_empty() && self.domains(state, mv.kind.into()).next().is_none() {
            return Some(Refusal::TooLong(0));
        }
        match (Context { waived, ..context }).examine(legality, fields, mv.parts(), &mut []) {
            Ok(used) => (used < mv.parts().len()).then_some(Refusal::TooLong(used)),
            Err(stop) => Some(Refusal::Stopped(stop)),
        }
    }

    /// For the kind of move that came nearest to being legal. There must be one.
    pub(super) fn best_explanation(
        &self,
        state: &State,
        refused: impl Iterator<Item = (Move, Refusal)>,
    ) -> Explanation {
        let nearness = |&(mv, refusal): &(Move, Refusal)| match refusal {
            _ if mv.parts().is_empty() => (usize::MAX, true),
            // It broke only one rule, such as that a capture is compulsory.
            Refusal::Stopped(Stop::Refused { reason, choice: None, .. })
                if self.refusal_waiving(state, mv, Some(reason)).is_none() =>
            {
                (usize::MAX, false)
            }
            Refusal::Stopped(Stop::Refused { accepted, choice, .. }) => {
                (2 * accepted + 1, choice.is_none() == (accepted > 0))
            }
            Refusal::TooLong(used) => (2 * used, true),
            Refusal::NotOnOffer | Refusal::Stopped(Stop::BadDraw(_)) => (0, false),
        };
        let (mv, refusal) = refused
            .min_by_key(|each| Reverse((self.has_shape_of(state, each.0), nearness(each))))
            .expect("a move was read");
        self.explained(state, mv, refusal)
    }

    /// What each choice of a kind of move is made from.
    pub(super) fn domains(&self, state: &State, kind: usize) -> impl Iterator<Item = &Domain> {
        let body = self.seats[state.seat].moves[kind].legality.body.iter();
        body.filter_map(|each| if let Instruction::Choose { from, .. } = each { Some(from) } else { None })
    }

    /// Whether its parts are the sorts of thing that its kind chooses, if some choices may be left out.
    fn has_shape_of(&self, state: &State, mv: Move) -> bool {
        let mut domains = self.domains(state, mv.kind.into());
        let fits = |part: Part, domain: &Domain| match (part.meaning(), domain) {
            (_, Domain::Listed(members)) => members.iter().any(|&(known, _)| known == part),
            (Meaning::Cell(_), Domain::Cells(_)) | (Meaning::Number(_), Domain::Range(..)) => true,
            _ => false,
        };
        self.kinds_on_offer(state) >> mv.kind & 1 == 1
            && mv.parts().iter().all(|&part| domains.any(|domain| fits(part, domain)))
            || mv.parts().is_empty()
    }

    /// The first way to finish a move that a procedure allows.
    fn finished(&self, state: &State, start: Move, procedure: &Procedure) -> Option<Move> {
        let ((context, fields), mut found) = (self.context(state), None);
        let _ = context.search(procedure, fields, &mut |choices| {
            found = Some(Move { choices, ..start }).filter(|mv| mv.parts().starts_with(start.parts()));
            if found.is_some() { Break(()) } else { Continue(()) }
        });
        found
    }

    pub(super) fn explained(&self, state: &State, mv: Move, refusal: Refusal) -> Explanation {
        let Rule { name, line, .. } = &self.moves[usize::from(mv.kind)];
        let why = match refusal {
            Refusal::NotOnOffer if self.kinds_on_offer(state) == self.opening_moves => {
                return Explanation { why: format!("{name} can only follow another move"), line: Some(*line) };
            }
            Refusal::NotOnOffer => {
                let offered: Vec<_> =
                    set_bits(self.kinds_on_offer(state)).map(|kind| &*self.moves[kind as usize].name).collect();
                format!("the turn must go on with {}", offered.join(" or "))
            }
            Refusal::TooLong(0) => format!("{name} has no choices, so write just its name"),
            Refusal::TooLong(used) => format!(
                "{name} has only {} here; a move that follows is written after a space",
                counted(used, "choice")
            ),
            Refusal::Stopped(Stop::Refused { reason, accepted, choice }) => {
                return self.broken_rule(state, mv, &self.reasons[reason], (accepted, choice));
            }
            Refusal::Stopped(Stop::BadDraw(_)) => format!("{name} is not legal"),
        };
        why.into()
    }

    fn broken_rule(
        &self,
        state: &State,
        mv: Move,
        reason: &Reason,
        (accepted, choice): (usize, Option<Part>),
    ) -> Explanation {
        let (name, procedures) =
            (&self.moves[usize::from(mv.kind)].name, &self.seats[state.seat].moves[usize::from(mv.kind)]);
        let (Reason { line, text, rule, .. }, chosen) = (reason, reason.choice.as_deref().unwrap_or_default());
        let own_words = text.as_ref().map(|text| text.trim_end_matches('.').to_owned());
        let why = match choice {
            Some(Part::NONE) if accepted == 0 => format!("{name} needs a choice of `{chosen}`: write just the choices"),
            Some(Part::NONE) if self.finished(state, mv, &procedures.legality).is_some() => {
                format!("{name} needs a choice of `{chosen}` too, after a `-`")
            }
            // However it went on it would be refused, as for a piece that is pinned or hemmed in.
            Some(Part::NONE) => {
                let tried = procedures.candidates.as_ref().and_then(|candidates| self.finished(state, mv, candidates));
                if let Some((tried, refusal)) = tried.and_then(|tried| Some((tried, self.refusal(state, tried)?))) {
                    return self.explained(state, tried, refusal);
                }
                let start = self.written_briefly(mv);
                own_words
                    .iter()
                    .fold(format!("there is no `{chosen}` for {start}"), |why, words| format!("{why}. {words}"))
            }
            Some(part) => own_words.unwrap_or_else(|| {
                format!("{} cannot be chosen: {name} needs one of `{rule}`", self.written_part(part))
            }),
            None => own_words.unwrap_or_else(|| format!("{name} is allowed only if `{rule}`")),
        };
        Explanation { why, line: Some(*line) }
    }
}
