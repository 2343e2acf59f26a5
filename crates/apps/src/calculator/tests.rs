//! Tests of exams under all kinds of settings, checked against the text of their questions.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::subsequence;
use quadrille_core::game::{Random, Rng};

use super::diary::{Entry, weak_facts};
use super::exam::Exam;
use super::facts::Fact;
use super::facts::Operation::{self, Add, Divide, Multiply, Subtract};
use super::language::Language;
use super::picker::{Picker, TRIVIAL_ONE_IN};
use super::settings::Settings;

fn any_settings() -> impl Strategy<Value = Settings> {
    let range =
        prop_oneof![Just((0, 9)), Just((0, 99)), (0..4u32, 0..3u32), (0..60u32, 0..30u32), (0..900u32, 0..99u32)];
    let tables = prop_oneof![Just(vec![]), subsequence(Vec::from_iter(1..=20), 1..4)];
    (subsequence(vec![Add, Subtract, Multiply, Divide], 1..=4), 1..=100u32, range, tables, any::<bool>()).prop_map(
        |(operations, questions, (from, width), tables, over_100)| Settings {
            operations,
            questions,
            from,
            to: from + width,
            tables,
            over_100,
        },
    )
}

/// Every question that the rules allow, with its answer and whether it is trivial.
fn allowed(settings: &Settings, operation: Operation) -> Vec<(String, u32, bool)> {
    let (range, mut all) = (Vec::from_iter(settings.from..=settings.to), Vec::new());
    let is_product = [Multiply, Divide].contains(&operation);
    for &a in if is_product && !settings.tables.is_empty() { &settings.tables } else { &range } {
        for &b in range.iter().filter(|&&b| settings.over_100 || if is_product { a * b } else { a + b } <= 100) {
            let questions = match operation {
                Add => vec![(format!("{a} + {b}"), a + b)],
                Subtract => vec![(format!("{} − {a}", a + b), b)],
                Multiply => vec![(format!("{a} × {b}"), a * b), (format!("{b} × {a}"), a * b)],
                Divide if a == 0 => vec![],
                Divide => vec![(format!("{} ÷ {a}", a * b), b)],
            };
            let is_trivial = a == 0 || b == 0 || (is_product && (a == 1 || b == 1));
            all.extend(questions.into_iter().map(|(question, answer)| (question, answer, is_trivial)));
        }
    }
    all
}

fn entry_of(right: Vec<Fact>, missed: Vec<Fact>) -> Entry {
    Entry { time: 0, milliseconds: 0, settings: Settings::default(), right, missed }
}

proptest! {
    #![proptest_config(quadrille_core::testing::seeded_cases(400))]

    #[test]
    fn an_exam_keeps_to_the_rules_whatever_is_answered(settings in any_settings(), seed: u64, wrong_in_ten in 0..7usize) {
        let has_table = |&table: &u32| settings.over_100 || table * settings.from <= 100;
        let has_questions = |&operation: &Operation| {
            !allowed(&settings, operation).is_empty() && (!operation.uses_tables() || settings.tables.iter().all(has_table))
        };
        let checked = settings.clone().checked(Language::English);
        prop_assert_eq!(checked.is_ok(), settings.operations.iter().all(has_questions));
        let Ok(settings) = checked else { return Ok(()) };
        let all: HashSet<_> = settings.operations.iter().flat_map(|&operation| allowed(&settings, operation)).collect();

        let (mut random, mut asked, mut to_retry) = (Rng::new(seed), Vec::<Fact>::new(), HashSet::new());
        let weak = [Fact(Multiply, 7, 0), Fact(Divide, 7, 8), Fact(Add, 70, 80), Fact(Subtract, 1, 1)];
        let mut exam = Exam::new(&settings, &weak, String::new(), 0, &mut random);
        let lifted = |exam: &Exam| serde_json::json!(exam.view())["lifted"].as_f64().unwrap();
        while let Some(fact) = exam.question() {
            prop_assert!(all.contains(&(fact.to_string(), fact.answer(), fact.is_trivial())), "{fact}");
            prop_assert!(asked.last() != Some(&fact) || all.len() == 1, "{fact} twice running");
            let (is_wrong, before) = (random.below(10) < wrong_in_ten, lifted(&exam));
            exam.answer(fact.answer() + u32::from(is_wrong), 0, &mut random);
            let is_as_it_should_be = if is_wrong { lifted(&exam) == before } else { lifted(&exam) > before };
            prop_assert!(is_as_it_should_be);
            if is_wrong { to_retry.insert(fact) } else { to_retry.remove(&fact) };
            asked.push(fact);
        }
        prop_assert!(to_retry.is_empty() && lifted(&exam) == 1.0);
        let entry = exam.entry().unwrap();
        prop_assert_eq!(entry.grade().questions, settings.questions as usize);
        prop_assert!(wrong_in_ten > 0 || (entry.missed.is_empty() && asked.len() == entry.right.len()));
        let first_tries = || entry.right.iter().chain(&entry.missed);
        for &operation in &settings.operations {
            let share = first_tries().filter(|fact| fact.0 == operation).count();
            let (questions, operations) = (settings.questions as usize, settings.operations.len());
            prop_assert!((questions / operations..=questions.div_ceil(operations)).contains(&share), "{operation:?}");
        }
        let has_nontrivial = |&operation: &Operation| allowed(&settings, operation).iter().any(|question| !question.2);
        if settings.operations.iter().all(has_nontrivial) && all.iter().filter(|question| !question.2).count() > 2 {
            let trivial = first_tries().filter(|fact| fact.is_trivial()).count();
            prop_assert!(trivial <= settings.questions as usize / TRIVIAL_ONE_IN);
        }
    }
}

#[test]
fn a_mixed_exam_shares_out_its_operations_and_repeats_nothing() {
    let settings = Settings { operations: vec![Add, Subtract, Multiply, Divide], ..Settings::default() };
    let exams = (0..200).map(|seed| Picker::new(&settings).pick(20, &[], &mut Rng::new(seed)));
    let mut seen = HashSet::new();
    for questions in exams {
        assert_eq!(HashSet::<&Fact>::from_iter(&questions).len(), 20);
        assert!(settings.operations.iter().all(|&one| questions.iter().filter(|fact| fact.0 == one).count() == 5));
        seen.extend(questions.iter().map(Fact::to_string));
    }
    assert!(seen.contains("56 ÷ 7") && seen.iter().any(|question| question.ends_with("× 0")));
}

#[test]
fn an_operation_with_few_facts_or_only_trivial_ones_gets_its_share() {
    let weak = [Fact(Add, 10, 11), Fact(Add, 12, 13), Fact(Add, 14, 15)];
    for tables in [vec![], vec![1]] {
        // With no table, 10 × 10 is the only product that is not over 100.
        let settings = Settings { operations: vec![Add, Multiply], from: 10, to: 50, tables, ..Settings::default() };
        for seed in 0..20 {
            let questions = Picker::new(&settings).pick(20, &weak, &mut Rng::new(seed));
            assert_eq!(questions.iter().filter(|fact| fact.0 == Multiply).count(), 10);
        }
    }
}

#[test]
fn the_grade_turns_at_50_75_and_90_per_cent() {
    let grade = |right| entry_of(vec![Fact(Add, 1, 1); right], vec![Fact(Add, 1, 1); 100 - right]).grade().grade;
    assert_eq!([0, 49, 50, 74, 75, 89, 90, 100].map(grade), [2, 2, 3, 3, 4, 4, 5, 5]);
}

#[test]
fn a_missed_fact_is_asked_more_often_until_it_has_been_right_twice() {
    let (hard, settings) = (Fact(Multiply, 7, 8), Settings { operations: vec![Multiply], ..Settings::default() });
    let exams_with_it = |entries: &[Entry]| {
        let has_it =
            |&seed: &u64| Picker::new(&settings).pick(10, &weak_facts(entries), &mut Rng::new(seed)).contains(&hard);
        (0..200).filter(has_it).count()
    };
    let entries = [entry_of(vec![], vec![hard]), entry_of(vec![hard], vec![]), entry_of(vec![hard], vec![])];
    let [before, missed, once, twice] = [0, 1, 2, 3].map(|count| exams_with_it(&entries[..count]));
    assert!(before < 50 && missed > 180 && once > 180 && twice == before, "{before} {missed} {once} {twice}");
}

#[test]
fn a_break_is_not_time_taken() {
    let mut random = Rng::new(1);
    let mut exam = Exam::new(&Settings { questions: 3, ..Settings::default() }, &[], String::new(), 0, &mut random);
    for now in [5_000, 86_400_000, 86_407_000] {
        exam.answer(exam.question().unwrap().answer(), now, &mut random);
    }
    assert_eq!(exam.entry().unwrap().grade().seconds, 5 + 120 + 7);
}
