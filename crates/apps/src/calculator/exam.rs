//! An exam in progress.

use quadrille_core::game::Random;
use serde::{Deserialize, Serialize};

use super::diary::{Entry, Grade};
use super::facts::Fact;
use super::picker::Picker;
use super::settings::Settings;

/// How many questions come before a missed one is asked again.
const QUESTIONS_BEFORE_RETRY: usize = 3;
/// The most time that is counted for one answer. A longer wait is taken to be a break.
const MAX_ANSWER_MILLISECONDS: i64 = 120_000;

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
    /// The fact that the latest answer missed. It is stored so that a lost reply cannot hide the correction.
    #[serde(default)]
    just_missed: Option<Fact>,
    entry: Entry,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ExamView {
    picture: String,
    lifted: f64,
    /// The current question, or null once the exam is over.
    question: Option<String>,
    /// If the latest answer was wrong: its question, with the right answer.
    correction: Option<String>,
    /// The grade, once the exam is over.
    result: Option<Grade>,
}

impl Exam {
    pub(super) fn new(settings: &Settings, weak: &[Fact], picture: String, now: i64, random: &mut impl Random) -> Self {
        let questions = Picker::new(settings).pick(settings.questions as usize, weak, random);
        let queue = questions.into_iter().map(|fact| Question { fact, counts: true }).collect();
        let entry =
            Entry { time: now, milliseconds: 0, settings: settings.clone(), right: Vec::new(), missed: Vec::new() };
        Self { picture, queue, lifted: 0.0, just_missed: None, entry }
    }

    pub(super) fn question(&self) -> Option<Fact> {
        self.queue.first().map(|question| question.fact)
    }

    /// The diary entry, once the exam is over.
    pub(super) fn entry(&self) -> Option<&Entry> {
        self.queue.is_empty().then_some(&self.entry)
    }

    /// The answers so far, until the exam is over.
    pub(super) fn under_way(&self) -> Option<&Entry> {
        (!self.queue.is_empty()).then_some(&self.entry)
    }

    pub(super) fn view(&self) -> ExamView {
        let (question, result) = (self.question().map(|fact| fact.to_string()), self.entry().map(Entry::grade));
        let correction = self.just_missed.map(Fact::solved);
        ExamView { picture: self.picture.clone(), lifted: self.lifted, question, correction, result }
    }

    /// Marks an answer. Returns the fact that was asked, or `None` if the exam is over.
    pub(super) fn answer(&mut self, answer: u32, now: i64, random: &mut impl Random) -> Option<Fact> {
        let Question { fact, counts } = *self.queue.first()?;
        let is_right = answer == fact.answer();
        self.queue.remove(0);
        self.just_missed = (!is_right).then_some(fact);
        if counts {
            if is_right { &mut self.entry.right } else { &mut self.entry.missed }.push(fact);
        }
        if !is_right {
            self.queue.insert(QUESTIONS_BEFORE_RETRY.min(self.queue.len()), Question { fact, counts: false });
        }
        self.avoid_repeat(fact, random);
        if is_right {
            // Lift the curtain by a share of what remains, so that it rises even after misses add questions.
            let left = self.queue.len() as f64;
            self.lifted = 1.0 - (1.0 - self.lifted) * left / (left + 1.0);
        }
        self.entry.milliseconds += (now - self.entry.time).clamp(0, MAX_ANSWER_MILLISECONDS);
        self.entry.time = now;
        Some(fact)
    }

    /// Makes sure that `fact` is not asked twice in a row, adding an extra question if necessary.
    fn avoid_repeat(&mut self, fact: Fact, random: &mut impl Random) {
        if self.question() != Some(fact) {
            return;
        }
        if let Some(other) = self.queue.iter().position(|question| question.fact != fact) {
            self.queue[..=other].rotate_right(1);
        } else if let Some(fact) = Picker::new(&self.entry.settings).other_than(fact, random) {
            self.queue.insert(0, Question { fact, counts: false });
        }
    }
}
