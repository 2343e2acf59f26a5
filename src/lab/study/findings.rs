//! A study's results in plain sentences.
//!
//! A figure is given with its own 95% interval. A claim is made only if it survives the wider intervals that
//! allow for how many combinations were looked at.

use std::collections::BTreeSet;

use super::measures::{Measure, Unit};
use super::plan::Study;
use super::summary::{FAIR_WITHIN, Row, Verdict};
use crate::lab::stats::Estimate;
use crate::text::{counted, listed};

const NAMES_SHOWN: usize = 4;

pub(super) fn of(rows: &[Row], study: &Study) -> Vec<String> {
    let played: Vec<_> = rows.iter().filter(|row| row.games > 0).collect();
    let mut findings = match played[..] {
        [] => return vec!["No games have been played yet.".to_owned()],
        [row] if rows.len() == 1 => of_one(row),
        _ => [fairness(&played), ranges(&played), tendencies(&played)].concat(),
    };
    findings.extend(warnings(&played));
    findings.push(grounds(&played, study));
    findings
}

fn wins(row: &Row) -> String {
    let seat = |(seat, wins): (usize, &Estimate)| {
        format!("{}{} {}", row.seats[seat], if seat == 0 { " wins" } else { "" }, Unit::Share.written(*wins))
    };
    let drawn = row.measures.get(&Measure::Draws).filter(|draws| draws.value > 0.0);
    let drawn = drawn.map_or(String::new(), |&draws| format!(", and {} are drawn", Unit::Share.written(draws)));
    listed(&row.seat_wins.iter().enumerate().map(seat).collect::<Vec<_>>()) + &drawn
}

fn of_one(row: &Row) -> Vec<String> {
    let verdict = match &row.verdict {
        Verdict::NotAsked => String::new(),
        Verdict::Undecided => {
            " These games cannot tell whether that is fair; four times as many would halve the doubt.".to_owned()
        }
        Verdict::Fair => format!(" The game is {}.", row.verdict),
        verdict => format!(" The game {verdict}."),
    };
    let bots = row
        .bots
        .iter()
        .zip(&row.bot_scores)
        .map(|(bot, &score)| format!("{bot} scores {}", Unit::Share.written(score)));
    let figure = |measure| row.written(measure);
    let sign =
        |measure, even: f64| row.sure.get(&measure).map(|sure| i8::from(sure.low > even) - i8::from(sure.high < even));
    let sentences = [
        Some(format!("{}.{verdict}", wins(row))),
        (!row.bot_scores.is_empty()).then(|| format!("Of the bots, {}.", listed(&bots.collect::<Vec<_>>()))),
        figure(Measure::Length).zip(figure(Measure::Branching)).map(|(length, branching)| format!("A game lasts {length} moves, each chosen from {branching}.")),
        figure(Measure::LeadChanges).zip(figure(Measure::Margin)).map(|(changes, margin)| format!("The lead changes {changes} times, and the final margin is {margin}.")),
        figure(Measure::Decided).zip(figure(Measure::Comebacks)).map(|(decided, comebacks)| {
            format!("The winner leads for good once {decided} of the game has gone, and was behind at half time in {comebacks} of wins.")
        }),
        figure(Measure::Skill).zip(sign(Measure::Skill, row.par())).map(|(score, sign)| {
            let verdict = ["Thinking longer does harm", "Thinking longer is not shown to pay", "Thinking longer pays"][(sign + 1) as usize];
            format!("{verdict}: a bot scores {score} against itself with half the thinking, where {} would be even.", Unit::Share.plain(row.par(), 0))
        }),
        figure(Measure::Centre).zip(sign(Measure::Centre, 0.0)).map(|(points, sign)| {
            let verdict = ["The edge is the stronger place", "Neither the centre nor the edge is shown to be the stronger place", "The centre is the stronger place"][(sign + 1) as usize];
            format!("{verdict} to start: the centre's worth is {points} points.")
        }),
    ];
    sentences.into_iter().flatten().collect()
}

/// `3 of 12 combinations (a; b; c)`, or `all 12 combinations`.
fn some_of(some: &[&Row], all: &[&Row]) -> String {
    let names: Vec<_> = some.iter().take(NAMES_SHOWN).map(|row| row.label.as_str()).collect();
    let more = if some.len() > NAMES_SHOWN { "; …" } else { "" };
    match some.len() {
        count if count == all.len() && count > 2 => format!("all {count} combinations"),
        count => format!("{count} of {} ({}{more})", counted(all.len(), "combination"), names.join("; ")),
    }
}

fn those<'a>(rows: &[&'a Row], is_so: impl Fn(&Row) -> bool) -> Option<Vec<&'a Row>> {
    Some(rows.iter().copied().filter(|row| is_so(row)).collect::<Vec<_>>()).filter(|some| !some.is_empty())
}

fn fairness(rows: &[&Row]) -> Vec<String> {
    let tilt = |row: &Row| {
        row.seat_wins.iter().map(|wins| wins.value).fold(0.0, f64::max)
            - row.seat_wins.iter().map(|wins| wins.value).fold(1.0, f64::min)
    };
    let mut verdicts = Vec::new();
    rows.iter().for_each(|row| verdicts.extend((!verdicts.contains(&&row.verdict)).then_some(&row.verdict)));
    verdicts.sort_by_key(|verdict| (**verdict == Verdict::Undecided, **verdict == Verdict::Fair));
    let sentence = |verdict: &Verdict| {
        let mut some = those(rows, |row| row.verdict == *verdict)?;
        some.sort_by(|one, other| tilt(other).total_cmp(&tilt(one)));
        let (which, [most, least]) = (
            some_of(&some, rows),
            [some[0], some[some.len() - 1]].map(|row| format!("With {}, {}.", row.label, wins(row))),
        );
        Some(match verdict {
            Verdict::Favours(_) | Verdict::Hinders(_) => format!("The game {verdict} in {which}. {most}"),
            Verdict::Fair => {
                format!("Every seat scores within {} points of an even share in {which}. {least}", 100.0 * FAIR_WITHIN)
            }
            Verdict::Undecided => format!("These games cannot tell whether the seats are even in {which}. {least}"),
            Verdict::NotAsked => some
                .iter()
                .take(NAMES_SHOWN)
                .map(|row| format!("With {}, {}.", row.label, wins(row)))
                .collect::<Vec<_>>()
                .join(" "),
        })
    };
    verdicts.into_iter().filter_map(sentence).collect()
}

/// For each measure, its two ends if they are shown to differ.
fn ranges(rows: &[&Row]) -> Vec<String> {
    let (mut sentences, mut alike) = (Vec::new(), Vec::new());
    for measure in Measure::ALL {
        let known: Vec<_> = rows.iter().filter_map(|row| Some((*row, *row.sure.get(&measure)?))).collect();
        let lowest = known.iter().min_by(|one, other| one.1.high.total_cmp(&other.1.high));
        let highest = known.iter().max_by(|one, other| one.1.low.total_cmp(&other.1.low));
        let end = |row: &Row| format!("{} with {}", row.written(measure).unwrap_or_default(), row.label);
        match lowest.zip(highest).filter(|_| known.len() > 1) {
            Some((lowest, highest)) if lowest.1.high < highest.1.low => {
                sentences.push(format!("{} from {} to {}.", measure.lead_in(), end(lowest.0), end(highest.0)))
            }
            Some(_) => alike.push(measure.title().to_lowercase()),
            None => {}
        }
    }
    sentences.extend(
        (!alike.is_empty()).then(|| format!("The combinations are not shown to differ in {}.", listed(&alike))),
    );
    sentences
}

fn tendencies(rows: &[&Row]) -> Vec<String> {
    let claim = |words: &str, measure: Measure, is_so: &dyn Fn(&Row, &Estimate) -> bool| {
        let some = those(rows, |row| row.sure.get(&measure).is_some_and(|sure| is_so(row, sure)))?;
        Some(format!("{words} in {}.", some_of(&some, rows)))
    };
    let claims = [
        claim("Thinking twice as long is shown to pay", Measure::Skill, &|row, skill| skill.low > row.par()),
        claim("The centre is shown to be a stronger start than the edge", Measure::Centre, &|_, centre| {
            centre.low > 0.0
        }),
        claim("The edge is shown to be a stronger start than the centre", Measure::Centre, &|_, centre| {
            centre.high < 0.0
        }),
    ];
    claims.into_iter().flatten().collect()
}

fn warnings(rows: &[&Row]) -> Vec<String> {
    let unfinished =
        |row: &Row| row.measures.get(&Measure::Unfinished).map_or(0.0, |share| share.value * row.games as f64);
    let (unfinished, forfeits) = (
        rows.iter().map(|row| unfinished(row)).sum::<f64>().round() as usize,
        rows.iter().map(|row| row.forfeits as usize).sum(),
    );
    let warnings = [
        (unfinished, "reached the move cap, and the score of each was shared evenly"),
        (forfeits, "ended in a forfeit by an outside engine"),
    ];
    warnings
        .into_iter()
        .filter(|(games, _)| *games > 0)
        .map(|(games, what)| format!("{} {what}.", counted(games, "game")))
        .collect()
}

fn grounds(rows: &[&Row], study: &Study) -> String {
    let bots: BTreeSet<_> = rows.iter().flat_map(|row| row.bots.iter().cloned()).collect();
    let games = counted(rows.iter().map(|row| row.games as usize).sum(), "game");
    let seating = match rows.iter().any(|row| !row.bot_scores.is_empty()) {
        true if study.fixed_seats => ", each in a seat of its own, so that seats and bots cannot be told apart",
        true => ", which took each seat in turn",
        false => "",
    };
    let opening = if study.random_moves > 0 {
        format!(", after {}", counted(study.random_moves, "random move"))
    } else {
        String::new()
    };
    format!(
        "All this rests on {games} by {}{seating}{opening}. Stronger bots, or people, may find otherwise.",
        listed(&Vec::from_iter(bots))
    )
}
