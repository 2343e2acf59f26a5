//! A tuning's answer, in plain sentences.

use std::collections::BTreeMap;

use quadrille_core::text::{counted, listed};
use serde::{Deserialize, Serialize};

use super::super::advice::{Step, sweep_of};
use super::super::combination::Part;
use super::super::findings::{capitalised, proof_of, too_early, warnings, wins};
use super::super::measures::Unit;
use super::super::results::Results;
use super::super::row::{Row, by_fairness};
use super::race::{MAX_UNDECIDED, MIN_DEPTH};
use crate::bots::name_of;

/// With fewer, a check could not tell even seats from a lead of ten points.
const MIN_GAMES_TO_CONFIRM: u64 = 100;

/// The rule set that a tuning picks.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Best {
    /// Its index among the combinations.
    pub combination: usize,
    pub label: String,
    pub options: BTreeMap<String, String>,
    /// Whether its check had enough games, and found no seat ahead, few games without a winner, and a reward for thinking.
    pub confirmed: bool,
}

pub(in crate::study) fn best(rows: &[Row], results: &Results<'_>) -> Option<Best> {
    let combination = *by_fairness(rows)
        .first()
        .filter(|&&index| results.race.as_ref().is_some_and(|race| race.was_checked(index)))?;
    let (Row { label, options, .. }, confirmed) = (&rows[combination], shortcomings(results, combination).is_empty());
    Some(Best { combination, label: label.clone(), options: options.clone(), confirmed })
}

fn shortcomings(results: &Results<'_>, index: usize) -> Vec<String> {
    let tally = &results.tallies[index];
    let is_even = tally.could_be_even();
    let faults = [
        (!is_even, "the seats are not even"),
        (is_even && tally.main.games() < MIN_GAMES_TO_CONFIRM, "there were too few games to confirm it"),
        (tally.undecided() > MAX_UNDECIDED, "many games have no winner"),
        (tally.depth_shown().is_some_and(|depth| depth < MIN_DEPTH), "thinking longer pays little"),
    ];
    faults.into_iter().filter(|&(holds, _)| holds).map(|(_, fault)| fault.to_owned()).collect()
}

pub(in crate::study) fn findings(rows: &[Row], results: &Results<'_>, best: Option<&Best>) -> Vec<String> {
    let (order, race) = (by_fairness(rows), results.race.as_ref());
    let reached = |wanted: fn(Part) -> bool| {
        order.iter().copied().filter(move |&index| race.is_some_and(|race| wanted(race.part_reached(index))))
    };
    let Some(&Best { combination, ref label, .. }) = best else {
        let leader = order.first().map(|&index| &rows[index]).filter(|row| row.games > 0);
        let leader = leader
            .map(|row| format!("So far the best is {}, which may only have been lucky: {}.", row.label, wins(row)));
        return vec![leader.unwrap_or_else(|| too_early(results))];
    };
    let (row, faults) = (&rows[combination], shortcomings(results, combination));
    let check = |row: &Row| {
        format!("in {} by {}, {}", counted(row.games as usize, "fresh game"), name_of(&row.bots[0]), wins(row))
    };
    let but = if faults.is_empty() { String::new() } else { format!(", but {}", listed(&faults)) };
    let depth = row.depth.map(|score| {
        let even = Unit::Share.plain(row.even_share(), 0);
        format!(
            "a bot scores {} against itself with a sixteenth of the thinking, where {even} would be even",
            Unit::Share.written(score)
        )
    });
    let others = reached(|part| matches!(part, Part::Check(_))).filter(|&index| index != combination);
    let others =
        others.map(|index| format!("{} was checked too, and did worse: {}", rows[index].label, check(&rows[index])));
    let dropped = match reached(|part| part == Part::Heat).count() {
        0 => String::new(),
        count => format!(", of which {count} were dropped in heats"),
    };
    let (games, all) = (counted(results.progress().done as usize, "game"), counted(rows.len(), "rule set"));
    let answer = match rows {
        [_] => {
            format!("There is only one rule set, so vary some options to compare more. {}", capitalised(&check(row)))
        }
        _ => format!("The best is {label}{but}. {}", capitalised(&check(row))),
    };
    let sentences =
        [answer].into_iter().chain(proof_of(row).into_iter().chain(depth).map(|text| capitalised(&text))).chain(others);
    let basis = format!("All this rests on {games} with {all}{dropped}: {}.", results.breakdown());
    sentences.map(|sentence| sentence + ".").chain(warnings(rows)).chain([basis]).collect()
}

pub(in crate::study) fn next(rows: &[Row], results: &Results<'_>, best: Option<&Best>) -> Vec<Step> {
    let step = |best: &Best| Step {
        why: "To study it in full".to_owned(),
        command: sweep_of(results.study, &rows[best.combination]),
    };
    best.map(step).into_iter().collect()
}
