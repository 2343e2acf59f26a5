//! An exam under way.

use quadrille_core::game::Random;
use serde::{Deserialize, Serialize};

use super::diary::{Entry, Grade};
use super::facts::Fact;
use super::paper::Setter;
use super::settings::Settings;

/// How many questions come between a miss and its return.
const BEFORE_RETURN: usize = 3;
/// In milliseconds. A longer wait for an answer is a break.
const LONGEST_THOUGHT: i64 = 120_000;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Question {
    fact: Fact,
    /// Only a first try counts towards the grade.
    counts: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Exam {
    pub(super) picture: String,
    queue: Vec<Question>,
    /// How far the curtain has risen, from 0 to 1.
    lifted: f64,
    entry: Entry,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ExamView {
    picture: String,
    lifted: f64,
    /// Until the end.
    question: Option<String>,
    /// At the end.
    result: Option<Grade>,
}

impl Exam {
    pub(super) fn new(settings: &Settings, weak: &[Fact], picture: String, now: i64, chance: &mut impl Random) -> Self {
        let paper = Setter::new(settings).paper(settings.questions as usize, weak, chance);
        let queue = paper.into_iter().map(|fact| Question { fact, counts: true }).collect();
        let entry =
            Entry { time: now, milliseconds: 0, settings: settings.clone(), right: Vec::new(), missed: Vec::new() };
        Self { picture, queue, lifted: 0.0, entry }
    }

    pub(super) fn question(&self) -> Option<Fact> {
        self.queue.first().map(|question| question.fact)
    }

    /// What goes in the diary, once it is over.
    pub(super) fn entry(&self) -> Option<&Entry> {
        self.queue.is_empty().then_some(&self.entry)
    }

    pub(super) fn view(&self) -> ExamView {
        let (question, result) = (self.question().map(|fact| fact.to_string()), self.entry().map(Entry::grade));
        ExamView { picture: self.picture.clone(), lifted: self.lifted, question, result }
    }

    /// Gives the fact that was asked, unless the exam is over.
    pub(super) fn answer(&mut self, answer: u32, now: i64, chance: &mut impl Random) -> Option<Fact> {
        let Question { fact, counts } = *self.queue.first()?;
        let is_right = answer == fact.answer();
        self.queue.remove(0);
        if counts {
            if is_right { &mut self.entry.right } else { &mut self.entry.missed }.push(fact);
        }
        if !is_right {
            self.queue.insert(BEFORE_RETURN.min(self.queue.len()), Question { fact, counts: false });
        }
        self.put_off(fact, chance);
        if is_right {
            // A share of what is left, so that it rises even if the exam has grown.
            let left = self.queue.len() as f64;
            self.lifted = 1.0 - (1.0 - self.lifted) * left / (left + 1.0);
        }
        self.entry.milliseconds += (now - self.entry.time).clamp(0, LONGEST_THOUGHT);
        self.entry.time = now;
        Some(fact)
    }

    /// Sees that some other question comes next, even if it takes an extra one.
    fn put_off(&mut self, fact: Fact, chance: &mut impl Random) {
        if self.question() != Some(fact) {
            return;
        }
        if let Some(other) = self.queue.iter().position(|question| question.fact != fact) {
            self.queue[..=other].rotate_right(1);
        } else if let Some(fact) = Setter::new(&self.entry.settings).other_than(fact, chance) {
            self.queue.insert(0, Question { fact, counts: false });
        }
    }
}
