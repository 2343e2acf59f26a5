//! A study's results in plain sentences.
//!
//! A figure is given with its own 95% interval. A claim is made only if it survives the wider intervals that
//! allow for how many combinations were looked at.

use std::collections::BTreeSet;

use quadrille_core::text::{counted, listed};

use super::measures::{Measure, Unit};
use super::plan::Study;
use super::results::Results;
use super::row::{Row, by_fairness};
use super::verdict::{FAIR_WITHIN, Verdict};
use crate::bots::name_of;
use crate::stats::Estimate;

const MAX_NAMES_SHOWN: usize = 4;
const MAX_PROOFS_SHOWN: usize = 8;

/// The finding while no combination has a main game.
pub(super) fn too_early(results: &Results<'_>) -> String {
    match results.progress().done {
        0 => "No games have been played yet.".to_owned(),
        games => format!("After {}, it is too early to say.", counted(games as usize, "game")),
    }
}

/// Returns one sentence for each finding. The first is the main conclusion.
pub(super) fn of(rows: &[Row], results: &Results<'_>) -> Vec<String> {
    let played: Vec<_> = by_fairness(rows).into_iter().map(|index| &rows[index]).filter(|row| row.games > 0).collect();
    let claims = match played[..] {
        [] => return [vec![too_early(results)], warnings(rows)].concat(),
        [row] if rows.len() == 1 => of_one(row),
        _ => {
            [closest(played[0]).into_iter().collect(), fairness(&played), ranges(&played), tendencies(&played)].concat()
        }
    };
    let players = named_players(rows, results.study);
    let sentence = |claim: String| match &players {
        Some(players) => format!("As {players} it, {claim}."),
        None => capitalised(&claim) + ".",
    };
    let mut sentences: Vec<_> = claims.into_iter().map(sentence).collect();
    // The proof of the rules that the answer is about belongs to the answer.
    if let Some((answer, proof)) = sentences.first_mut().zip(proof_of(played[0])) {
        *answer += &format!(" {}.", capitalised(&proof));
    }
    let after_answer = sentences.len().min(1);
    sentences.splice(after_answer..after_answer, proofs(&played).into_iter().filter(|_| rows.len() > 1));
    sentences.into_iter().chain(warnings(rows)).chain([basis(&played, results)]).collect()
}

pub(super) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// The result of perfect play, and whether the bots' games say otherwise.
pub(super) fn proof_of(row: &Row) -> Option<String> {
    let proved = format!("it is proved that with perfect play {}", row.proof.as_ref()?.written(&row.seats));
    Some(row.bots_verdict.iter().fold(proved, |proved, verdict| {
        let is = if *verdict == Verdict::Fair { "is " } else { "" };
        format!("{proved}, which contradicts the bots, for whom the game {is}{verdict}")
    }))
}

/// A sentence for each result of perfect play, and for each rule set where the bots' games say otherwise.
fn proofs(rows: &[&Row]) -> Vec<String> {
    let written = |row: &Row| row.proof.as_ref().map(|proof| proof.written(&row.seats));
    let results: BTreeSet<_> = rows.iter().filter_map(|row| written(row)).collect();
    let agreeing = results.into_iter().take(MAX_PROOFS_SHOWN).filter_map(|result| {
        let some = matching(rows, |row| written(row).as_ref() == Some(&result))?;
        Some(format!("It is proved that with perfect play {result}, in {}.", some_of(&some, rows)))
    });
    let contradicting = matching(rows, |row| row.bots_verdict.is_some())
        .map(|some| format!("The proof contradicts the bots' games in {}.", some_of(&some, rows)));
    agreeing.chain(contradicting).collect()
}

fn bots_of(rows: &[&Row]) -> Vec<String> {
    let bots: BTreeSet<_> = rows.iter().flat_map(|row| &row.bots).collect();
    bots.into_iter().map(|bot| name_of(bot)).collect()
}

/// `chain plays`, or `chain and random play`, if the study names any bot.
pub(super) fn named_players(rows: &[Row], study: &Study) -> Option<String> {
    let is_named = study.combinations.iter().any(|combination| combination.is_named);
    is_named.then(|| match &bots_of(&rows.iter().collect::<Vec<_>>())[..] {
        [bot] => format!("{bot} plays"),
        bots if bots.len() <= MAX_NAMES_SHOWN => format!("{} play", listed(bots)),
        bots => format!("these {} bots play", bots.len()),
    })
}

pub(super) fn wins(row: &Row) -> String {
    let (outcomes, seats) = (row.outcomes(), row.seats.len());
    let seat =
        |seat: usize| format!("{}{} {}", row.seats[seat], if seat == 0 { " wins" } else { "" }, outcomes[seat].written);
    let others = outcomes[seats..].iter().zip(["drawn", "unfinished"]).filter(|(outcome, _)| outcome.share.value > 0.0);
    let others: String = others.map(|(outcome, how)| format!(", and {} are {how}", outcome.written)).collect();
    listed(&(0..seats).map(seat).collect::<Vec<_>>()) + &others
}

/// `Black scores 38% ± 7, 62% ± 7 and 51% ± 7 as the bots think harder`, or the wins if there is only one effort.
fn scores_by_effort(row: &Row) -> String {
    if row.efforts.is_empty() {
        return wins(row);
    }
    let scores: Vec<_> = row.efforts.iter().map(|effort| Unit::Share.written(effort.score)).collect();
    format!("{} scores {} as the bots think harder", row.seats[0], listed(&scores))
}

fn closest(row: &Row) -> Option<String> {
    let (label, wins) = (&row.label, wins(row));
    Some(match &row.verdict {
        Verdict::NotAsked => return None,
        Verdict::Fair => format!("the closest to even is {label}, which is {}: {wins}", row.verdict),
        Verdict::Undecided => {
            format!("the closest to even is {label}, though it is not shown to be fair: {}", scores_by_effort(row))
        }
        Verdict::DependsOnSkill => {
            format!("the closest to even is {label}, though that depends on skill: {}", scores_by_effort(row))
        }
        unfair => format!("none of these is fair, and the closest to even is {label}, which {unfair}: {wins}"),
    })
}

fn of_one(row: &Row) -> Vec<String> {
    let verdict = match &row.verdict {
        Verdict::NotAsked => wins(row),
        Verdict::Undecided => format!("these games cannot tell whether the game is fair: {}", scores_by_effort(row)),
        Verdict::DependsOnSkill => format!("which seat is better depends on skill: {}", scores_by_effort(row)),
        Verdict::Fair => format!("the game is {}: {}", row.verdict, wins(row)),
        unfair => format!("the game {unfair}: {}", wins(row)),
    };
    let bots = row
        .bots
        .iter()
        .zip(&row.bot_scores)
        .map(|(bot, &score)| format!("{} scores {}", name_of(bot), Unit::Share.written(score)));
    let figure = |measure| row.written(measure);
    let sign = |measure, even: f64| {
        row.adjusted.get(&measure).map(|adjusted| i8::from(adjusted.low > even) - i8::from(adjusted.high < even))
    };
    let length = figure(Measure::Length).zip(figure(Measure::Branching));
    let lead = figure(Measure::LeadChanges).zip(figure(Measure::Margin));
    let decided = figure(Measure::Decided).zip(figure(Measure::Comebacks));
    let skill = figure(Measure::Skill).zip(sign(Measure::Skill, row.even_share())).map(|(score, sign)| {
        let verdict = ["does harm", "is not shown to pay", "pays"][(sign + 1) as usize];
        let even = Unit::Share.plain(row.even_share(), 0);
        format!("thinking longer {verdict}: a bot scores {score} against itself with half the thinking, where {even} would be even")
    });
    let centre = figure(Measure::Centre).zip(sign(Measure::Centre, 0.0)).map(|(points, sign)| {
        let which =
            ["the edge is", "neither the centre nor the edge is shown to be", "the centre is"][(sign + 1) as usize];
        format!("{which} the stronger place to start: the centre's worth is {points} points")
    });
    let sentences = [
        Some(verdict),
        (!row.bot_scores.is_empty()).then(|| listed(&bots.collect::<Vec<_>>())),
        length.map(|(length, branching)| format!("a game lasts {length} moves, each chosen from {branching}")),
        lead.map(|(changes, margin)| format!("the lead changes {changes} times, and the final margin is {margin}")),
        decided.map(|(decided, comebacks)| {
            format!("the winner leads for good once {decided} of the game has gone, and was behind at half time in {comebacks} of wins")
        }),
        skill,
        centre,
    ];
    sentences.into_iter().flatten().collect()
}

/// `3 of 12 combinations (a; b; c)`, or `all 12 combinations`.
fn some_of(some: &[&Row], all: &[&Row]) -> String {
    let names: Vec<_> = some.iter().take(MAX_NAMES_SHOWN).map(|row| row.label.as_str()).collect();
    let more = if some.len() > MAX_NAMES_SHOWN { "; …" } else { "" };
    match some.len() {
        count if count == all.len() && count > 2 => format!("all {count} combinations"),
        count => format!("{count} of {} ({}{more})", counted(all.len(), "combination"), names.join("; ")),
    }
}

fn matching<'a>(rows: &[&'a Row], predicate: impl Fn(&Row) -> bool) -> Option<Vec<&'a Row>> {
    Some(rows.iter().copied().filter(|row| predicate(row)).collect::<Vec<_>>()).filter(|some| !some.is_empty())
}

/// One sentence for each verdict, in the order of `rows`, which is fairest first.
fn fairness(rows: &[&Row]) -> Vec<String> {
    let mut verdicts = Vec::new();
    rows.iter().for_each(|row| verdicts.extend((!verdicts.contains(&&row.verdict)).then_some(&row.verdict)));
    let with = |row: &&Row| format!("with {}, {}", row.label, wins(row));
    let sentence = |verdict: &Verdict| {
        let some = matching(rows, |row| row.verdict == *verdict)?;
        let (which, least_even) = (some_of(&some, rows), some.last()?);
        Some(match verdict {
            Verdict::Favours(_) | Verdict::Hinders(_) => {
                format!("the game {verdict} in {which}: {}", with(least_even))
            }
            Verdict::Fair => {
                format!("every seat scores within {} points of an even share in {which}", 100.0 * FAIR_WITHIN)
            }
            Verdict::DependsOnSkill => {
                format!(
                    "which seat is better depends on skill in {which}: with {}, {}",
                    least_even.label,
                    scores_by_effort(least_even)
                )
            }
            Verdict::Undecided => format!("these games cannot tell whether the seats are even in {which}"),
            Verdict::NotAsked => some.iter().take(MAX_NAMES_SHOWN).map(with).collect::<Vec<_>>().join("; "),
        })
    };
    verdicts.into_iter().filter_map(sentence).collect()
}

/// For each measure, a sentence with its lowest and highest values, if they are shown to differ.
fn ranges(rows: &[&Row]) -> Vec<String> {
    let (mut sentences, mut alike) = (Vec::new(), Vec::new());
    for measure in Measure::ALL {
        let is_settled = |row: &&&Row| measure != Measure::Advantage || row.verdict != Verdict::DependsOnSkill;
        let known: Vec<_> =
            rows.iter().filter(is_settled).filter_map(|row| Some((*row, *row.adjusted.get(&measure)?))).collect();
        let lowest = known.iter().min_by(|one, other| one.1.high.total_cmp(&other.1.high));
        let highest = known.iter().max_by(|one, other| one.1.low.total_cmp(&other.1.low));
        let end = |row: &Row| format!("{} with {}", row.written(measure).unwrap_or_default(), row.label);
        match lowest.zip(highest).filter(|_| known.len() > 1) {
            Some((lowest, highest)) if lowest.1.high < highest.1.low => {
                sentences.push(format!("{} from {} to {}", measure.range_prefix(), end(lowest.0), end(highest.0)))
            }
            Some(_) => alike.push(measure.title().to_lowercase()),
            None => {}
        }
    }
    sentences
        .extend((!alike.is_empty()).then(|| format!("the combinations are not shown to differ in {}", listed(&alike))));
    sentences
}

fn tendencies(rows: &[&Row]) -> Vec<String> {
    let claim = |words: &str, measure: Measure, predicate: &dyn Fn(&Row, &Estimate) -> bool| {
        let some = matching(rows, |row| row.adjusted.get(&measure).is_some_and(|adjusted| predicate(row, adjusted)))?;
        Some(format!("{words} in {}", some_of(&some, rows)))
    };
    let claims = [
        claim("thinking twice as long is shown to pay", Measure::Skill, &|row, skill| skill.low > row.even_share()),
        claim("the centre is shown to be a stronger start than the edge", Measure::Centre, &|_, centre| {
            centre.low > 0.0
        }),
        claim("the edge is shown to be a stronger start than the centre", Measure::Centre, &|_, centre| {
            centre.high < 0.0
        }),
    ];
    claims.into_iter().flatten().collect()
}

pub(super) fn warnings(rows: &[Row]) -> Vec<String> {
    let sum = |count: &dyn Fn(&Row) -> f64| rows.iter().map(count).sum::<f64>().round() as usize;
    let unfinished =
        |row: &Row| row.measures.get(&Measure::Unfinished).map_or(0.0, |share| share.value * row.games as f64);
    let warnings = [
        (sum(&unfinished), "game", "reached the move cap, and the score of each was shared evenly"),
        (
            sum(&|row| row.forfeits as f64),
            "game",
            "ended in a forfeit by an outside engine, and such games count for nothing",
        ),
        (
            sum(&|row| row.late_moves as f64),
            "move",
            "by an outside engine came late, by more than a quarter of its time",
        ),
    ];
    let warnings = warnings.into_iter().filter(|(count, ..)| *count > 0);
    warnings.map(|(count, noun, what)| format!("{} {what}.", counted(count, noun))).collect()
}

fn basis(rows: &[&Row], results: &Results<'_>) -> String {
    let (study, games) = (results.study, counted(results.progress().done as usize, "game"));
    let seating = match rows.iter().any(|row| !row.bot_scores.is_empty()) {
        true if study.fixed_seats => ", each in a seat of its own, so that seats and bots cannot be told apart",
        true => ", which took each seat in turn",
        false if rows.iter().any(|row| !row.efforts.is_empty()) => " and the same bot with less thinking",
        false => "",
    };
    let opening = match study.random_moves {
        0 => String::new(),
        moves => format!(", after {}", counted(moves, "random move")),
    };
    format!("All this rests on {games} by {}{seating}{opening}: {}.", listed(&bots_of(rows)), results.breakdown())
}
