//! A study's report: its answer and findings, then its charts, then each combination with its games.

use maud::{Markup, html};
use quadrille_core::Result;
use quadrille_core::game::Map;
use quadrille_core::text::counted;

use super::measures::{Measure, Unit};
use super::plan::Study;
use super::row::{Row, by_fairness};
use super::summary::Summary;
use super::{heat_map, interval_chart};
use crate::bots::name_of;
use crate::report::replay::{Example, Replays};
use crate::report::{games, page, table};

/// Combinations beyond these limits appear only in `summary.csv` and `summary.json`.
const MAX_CHARTED: usize = 200;
const MAX_DETAILED: usize = 48;

impl Study {
    /// How many games the report lists for each combination.
    pub(super) fn games_listed(&self) -> usize {
        games::MAX_GAMES / self.combinations.len().min(MAX_DETAILED)
    }
}

pub(super) struct StudyReport<'a> {
    pub(super) study: &'a Study,
    pub(super) summary: &'a Summary,
}

type Examples<'a> = &'a mut dyn FnMut(usize) -> Result<Vec<Example>>;

type Listed<'a> = &'a mut dyn FnMut(usize, usize) -> Result<Markup>;

impl StudyReport<'_> {
    /// `examples` fetches a combination's games to replay, and `listed` lists its games within so many bytes.
    pub(super) fn html(&self, examples: Examples<'_>, listed: Listed<'_>) -> Result<String> {
        let Summary { title, findings, next, combinations, .. } = self.summary;
        let order = by_fairness(combinations);
        let rows: Vec<_> = order.iter().take(MAX_CHARTED).map(|&index| &combinations[index]).collect();
        let body = html! {
            @if let Some(shortfall) = self.summary.shortfall() { p.warning { (shortfall) } }
            div.answer {
                @if let Some(answer) = findings.first() { p { (answer) } }
                @for step in next { p { (step.why) ":" } pre { (step.command) } }
            }
            ul.findings { @for finding in findings.iter().skip(1) { li { (finding) } } }
            @if rows.len() != 1 { (winners(&rows)) }
            (efforts(&rows))
            (self.picks())
            h2 { "Measures" }
            @if let [row] = rows[..] { (measures_of_one(row)) } @else { (self.charts(&rows)) }
            (self.details(&order, examples, listed)?)
            (self.method())
        };
        Ok(page(title, body))
    }

    fn picks(&self) -> Markup {
        let Summary { picks, combinations, .. } = self.summary;
        html! {
            @if !picks.is_empty() {
                h2 { "Worth playing by hand" }
                p.note { "The fairest, and those that differ most from it. Among them:" }
                ul.picks {
                    @for pick in picks {
                        li {
                            a href={ "#combination-" (pick.combination) } { (combinations[pick.combination].label) }
                            " " (pick.why) "."
                        }
                    }
                }
            }
        }
    }

    fn charts(&self, rows: &[&Row]) -> Markup {
        html! {
            p.note {
                "Each dot is a figure, and its line the 95% interval."
                @if rows.len() < self.summary.combinations.len() {
                    " Only the fairest " (MAX_CHARTED) " combinations are charted."
                }
            }
            div.charts { @for chart in Measure::ALL.into_iter().filter_map(|one| measure_chart(one, rows)) { (chart) } }
        }
    }

    fn details(&self, order: &[usize], examples: Examples<'_>, listed: Listed<'_>) -> Result<Markup> {
        let rows = &self.summary.combinations;
        let is_picked = |index| self.summary.picks.iter().any(|pick| pick.combination == index);
        let (mut replays, mut sections, mut remaining) =
            (Replays::default(), Vec::new(), MAX_DETAILED - self.summary.picks.len());
        for (index, row) in order.iter().map(|&index| (index, &rows[index])) {
            if !is_picked(index) {
                let Some(left) = remaining.checked_sub(1).filter(|_| !replays.is_full) else {
                    continue;
                };
                remaining = left;
            }
            let body = html! {
                div.charts { div { (self.scores_of(index, row)) } (self.heat_map(index, row)) }
                div.replays { @for example in examples(index)? { (replays.add(&example)?) } }
                (listed(index, games::MAX_BYTES / rows.len().min(MAX_DETAILED))?)
            };
            sections.push(match rows.len() {
                1 => body,
                _ => html! {
                    details.combination id={ "combination-" (index) } open[is_picked(index) || index == order[0]] {
                        summary { strong { (row.label) } " " (row.conclusion()) }
                        (body)
                    }
                },
            });
        }
        Ok(html! {
            h2 { @if rows.len() == 1 { "A closer look" } @else { "Each combination" } }
            @if sections.len() < rows.len() {
                p.note { "There is room for " (sections.len()) " of the " (rows.len()) ". All their figures are in summary.csv." }
            }
            @for section in sections { (section) }
            (replays.scripts())
            (games::script())
        })
    }

    fn scores_of(&self, index: usize, row: &Row) -> Markup {
        let options: Vec<_> = row.options.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let options = if options.is_empty() { "the usual rules".to_owned() } else { options.join(", ") };
        let elo = row.advantage_elo.map(|elo| format!(" The first seat is worth {} Elo.", Unit::Count.written(elo)));
        let played = format!("{} with {options}.{}", counted(row.games as usize, "game"), elo.unwrap_or_default());
        let bot = |(bot, &score): (&String, _)| (format!("{} scores", name_of(bot)), score, Unit::Share.written(score));
        let wins =
            interval_chart::shares(None, outcomes(row, " wins").chain(row.bots.iter().zip(&row.bot_scores).map(bot)));

        let skill_steps = row.skill_trace.iter().rev().map(|step| {
            (format!("{} against {}", last_part(&step.bot, ':'), last_part(&step.against, '=')), step.score)
        });
        let ring = |(&depth, &score): (&u16, _)| {
            (if depth == 0 { "On the edge".to_owned() } else { format!("{} in", counted(depth.into(), "step")) }, score)
        };
        let scores = |title, meaning: &str, even, rows: Vec<_>| {
            html! { @if !rows.is_empty() { (section(title, meaning, interval_chart::chart(Unit::Share, even, &rows))) } }
        };
        let trace = "The score of a bot against itself with half the thinking. The upright line is an even share.";
        html! {
            (section("Who wins", &played, wins))
            (scores("Skill trace", trace, Some(row.even_share()), skill_steps.collect()))
            @if let Some((_, mover)) = self.openings(index, row) {
                @let meaning = format!("{mover}'s score when made to start there.");
                (scores("From the edge to the centre", &meaning, None, row.rings.iter().map(ring).collect()))
            }
        }
    }

    fn heat_map(&self, index: usize, row: &Row) -> Markup {
        html! {
            @if let Some((map, mover)) = self.openings(index, row) {
                section { h3 { "What each cell is worth" } (heat_map::figure(map, mover, &row.cells)) }
            }
        }
    }

    /// The board and the seat whose first move was forced, if any such games were played.
    fn openings<'a>(&'a self, index: usize, row: &'a Row) -> Option<(&'a Map, &'a str)> {
        let openings = self.study.combinations[index].openings.as_ref().filter(|_| !row.cells.is_empty())?;
        Some((&openings.map, &row.seats[openings.seat]))
    }

    fn method(&self) -> Markup {
        let (about, summary) = (&self.study.about, self.summary);
        html! {
            h2 { "How it was made" }
            p {
                (about.title) " is by " (about.authors) ". Quadrille " (env!("CARGO_PKG_VERSION")) " played "
                (counted(summary.games as usize, "game")) " in all, from seed " (summary.seed) ". "
                "Each interval holds the truth 95% of the time. "
                "A claim in the findings needs a wider one, which allows for the number of combinations."
            }
            @if !summary.skipped.is_empty() {
                p { "These could not be played:" }
                ul { @for reason in summary.skipped.iter().take(MAX_CHARTED) { li { (reason) } } }
            }
            pre { (self.study.text.trim()) }
        }
    }
}

fn measures_of_one(row: &Row) -> Markup {
    html! {
        dl {
            @for measure in Measure::ALL {
                @if let Some(figure) = row.written(measure) {
                    div { dt { (measure.title()) } dd { (figure) } dd.note { (measure.meaning()) } }
                }
            }
        }
    }
}

fn winners(rows: &[&Row]) -> Markup {
    let line = |row: &&Row| {
        // Use non-breaking spaces, so that a line can break only between seats.
        let wins = outcomes(row, "").map(|(name, _, written)| format!("{name} {written}").replace(' ', "\u{A0}"));
        vec![row.label.clone(), wins.collect::<Vec<_>>().join(", "), row.conclusion()]
    };
    let verdict = if rows.iter().all(|row| row.efforts.is_empty()) { "Verdict, for these bots" } else { "Verdict" };
    html! {
        h2 { "Who wins" }
        div.winners { (table(&["Rules, fairest first", "Wins", verdict], rows.iter().map(line))) }
    }
}

fn efforts(rows: &[&Row]) -> Markup {
    let chart = |row: &&Row| {
        let lines = row.efforts.iter().map(|one| (one.bot.clone(), one.score, Unit::Share.written(one.score)));
        let title = if rows.len() == 1 { "These rules" } else { &row.label };
        section(title, &row.verdict.to_string(), interval_chart::shares(Some(row.even_share()), lines))
    };
    let charts: Vec<_> = rows.iter().filter(|row| !row.efforts.is_empty()).take(MAX_DETAILED).map(chart).collect();
    html! {
        @if !charts.is_empty() {
            h2 { "As the bots think harder" }
            p.note {
                (rows[0].seats[0]) "'s score at each effort, from 0 to 100%. The upright line is an even share. "
                "A verdict must hold at the last two."
            }
            div.charts.efforts { @for chart in charts { (chart) } }
        }
    }
}

/// Gives `None` if no combination has this measure.
fn measure_chart(measure: Measure, rows: &[&Row]) -> Option<Markup> {
    let figures: Vec<_> =
        rows.iter().filter_map(|row| Some((row.label.clone(), *row.measures.get(&measure)?))).collect();
    let highest = figures.iter().map(|(_, figure)| figure.high).reduce(f64::max)?;
    let even = match measure {
        Measure::Advantage | Measure::Centre => Some(0.0),
        Measure::Skill => {
            Some(rows[0].even_share()).filter(|&even_share| rows.iter().all(|row| row.even_share() == even_share))
        }
        _ => None,
    };
    let chart = match figures.iter().all(|(_, figure)| figure.value == 0.0) && measure.unit() == Unit::Share {
        true => html! { p { "There were none. At most: " (Unit::Share.plain(highest, 1)) "." } },
        false => interval_chart::chart(measure.unit(), even, &figures),
    };
    Some(section(measure.title(), measure.meaning(), chart))
}

/// Each seat's wins, and any draws and unfinished games.
fn outcomes(row: &Row, verb: &str) -> impl Iterator<Item = interval_chart::Line> + use<> {
    let seats = row.seat_wins.len();
    let names = row.seats.iter().take(seats).map(|seat| format!("{seat}{verb}"));
    let names: Vec<_> = names.chain(["drawn", "unfinished"].map(str::to_owned)).collect();
    let all = names.into_iter().zip(row.outcomes()).enumerate();
    all.filter(move |(index, (_, outcome))| *index < seats || outcome.share.value > 0.0)
        .map(|(_, (name, outcome))| (name, outcome.share, outcome.written))
}

fn last_part(text: &str, after: char) -> &str {
    text.rsplit(after).next().unwrap_or(text)
}

fn section(title: &str, meaning: &str, chart: Markup) -> Markup {
    html! { section { h3 { (title) } p.note { (meaning) } (chart) } }
}
