//! A study's report: its answer and findings, then its charts, then each combination with its games.

use quadrille_core::Result;
use quadrille_core::text::{counted, escaped};

use super::replay::{Example, Reels};
use super::{heat, intervals, page, table, tag};
use crate::bots::name_of;
use crate::study::{Measure, Pick, Row, Step, Study, Summary, Unit, by_fairness};

/// Beyond these, a combination is only in `summary.csv` and `summary.json`.
const MAX_CHARTED: usize = 200;
const MAX_DETAILED: usize = 48;
const MAX_FILM_BYTES: usize = 12 << 20;

pub(crate) struct StudyReport<'a> {
    pub(crate) study: &'a Study,
    pub(crate) summary: &'a Summary,
}

type Examples<'a> = &'a mut dyn FnMut(usize) -> Result<Vec<Example>>;

impl StudyReport<'_> {
    /// `examples` fetches a combination's games.
    pub(crate) fn html(&self, examples: Examples<'_>) -> Result<String> {
        let Summary { title, findings, next, combinations, .. } = self.summary;
        let warning =
            self.summary.shortfall().map(|text| format!("<p class=\"warning\">{text}</p>\n")).unwrap_or_default();
        let answer: String = findings.iter().take(1).map(|answer| tag("p", answer) + "\n").collect();
        let step = |step: &Step| format!("{}\n{}\n", tag("p", &format!("{}:", step.why)), tag("pre", &step.command));
        let findings: String = findings.iter().skip(1).map(|finding| tag("li", finding) + "\n").collect();
        let order = by_fairness(combinations);
        let rows: Vec<_> = order.iter().take(MAX_CHARTED).map(|&place| &combinations[place]).collect();
        let body = [
            warning,
            format!("<div class=\"answer\">\n{answer}{}</div>\n", next.iter().map(step).collect::<String>()),
            format!("<ul class=\"findings\">\n{findings}</ul>\n"),
            if rows.len() == 1 { String::new() } else { Self::winners(&rows) },
            Self::efforts(&rows),
            self.picks(),
            if rows.len() == 1 { self.measures_of_one() } else { self.charts(&rows) },
            self.details(&order, examples)?,
            self.method(),
        ];
        Ok(page(title, &body.concat()))
    }

    fn picks(&self) -> String {
        let pick = |pick: &Pick| {
            let label = escaped(&self.summary.combinations[pick.combination].label);
            format!("<li><a href=\"#combination-{}\">{label}</a> {}.</li>\n", pick.combination, escaped(&pick.why))
        };
        match self.summary.picks.iter().map(pick).collect::<String>() {
            picks if picks.is_empty() => picks,
            picks => format!(
                "<h2>Worth playing by hand</h2>\n<p class=\"note\">The fairest, and those that differ most from it. Among them:</p>\n<ul class=\"picks\">\n{picks}</ul>\n"
            ),
        }
    }

    fn measures_of_one(&self) -> String {
        let row = &self.summary.combinations[0];
        let line = |measure: Measure| {
            let (title, figure) = (tag("dt", measure.title()), tag("dd", &row.written(measure)?));
            Some(format!("<div>{title}{figure}<dd class=\"note\">{}</dd></div>\n", escaped(measure.meaning())))
        };
        format!("<h2>Measures</h2>\n<dl>\n{}</dl>\n", Measure::ALL.into_iter().filter_map(line).collect::<String>())
    }

    fn winners(rows: &[&Row]) -> String {
        let line = |row: &&Row| {
            // Only the gaps between seats may break a line.
            let wins = outcomes(row, "").map(|(name, _, written)| format!("{name} {written}").replace(' ', "\u{A0}"));
            vec![row.label.clone(), wins.collect::<Vec<_>>().join(", "), row.verdict.to_string()]
        };
        let verdict = if rows.iter().all(|row| row.efforts.is_empty()) { "Verdict, for these bots" } else { "Verdict" };
        let table = table(&["Rules, fairest first", "Wins", verdict], rows.iter().map(line));
        format!("<h2>Who wins</h2>\n<div class=\"winners\">{table}</div>\n")
    }

    fn efforts(rows: &[&Row]) -> String {
        let chart = |row: &&Row| {
            let lines = row.efforts.iter().map(|one| (one.bot.clone(), one.score, Unit::Share.written(one.score)));
            section(
                if rows.len() == 1 { "These rules" } else { &row.label },
                &row.verdict.to_string(),
                &intervals::shares(Some(row.par()), lines),
            )
        };
        match rows.iter().filter(|row| !row.efforts.is_empty()).take(MAX_DETAILED).map(chart).collect::<String>() {
            charts if charts.is_empty() => charts,
            charts => format!(
                "<h2>As the bots think harder</h2>\n<p class=\"note\">{}'s score at each effort, from 0 to 100%. The upright line \
                 is an even share. A verdict must hold at the last two.</p>\n<div class=\"charts efforts\">\n{charts}</div>\n",
                escaped(&rows[0].seats[0])
            ),
        }
    }

    fn charts(&self, rows: &[&Row]) -> String {
        let chart = |measure: Measure| {
            let figures: Vec<_> =
                rows.iter().filter_map(|row| Some((row.label.clone(), *row.measures.get(&measure)?))).collect();
            let even = match measure {
                Measure::Advantage | Measure::Centre => Some(0.0),
                Measure::Skill => Some(rows[0].par()).filter(|&par| rows.iter().all(|row| row.par() == par)),
                _ => None,
            };
            let chart = match figures.iter().all(|(_, figure)| figure.value == 0.0) && measure.unit() == Unit::Share {
                true => tag(
                    "p",
                    &format!(
                        "There were none. At most: {}.",
                        Unit::Share.plain(figures.iter().map(|(_, figure)| figure.high).reduce(f64::max)?, 1)
                    ),
                ),
                false => intervals::chart(measure.unit(), even, &figures),
            };
            (!figures.is_empty()).then(|| section(measure.title(), measure.meaning(), &chart))
        };
        let cut = if rows.len() < self.summary.combinations.len() {
            format!(" Only the fairest {MAX_CHARTED} combinations are charted.")
        } else {
            String::new()
        };
        let charts: String = Measure::ALL.into_iter().filter_map(chart).collect();
        format!(
            "<h2>Measures</h2>\n<p class=\"note\">Each dot is a figure, and its line the 95% interval.{cut}</p>\n<div class=\"charts\">\n{charts}</div>\n"
        )
    }

    fn details(&self, order: &[usize], examples: Examples<'_>) -> Result<String> {
        let rows = &self.summary.combinations;
        let is_picked = |place| self.summary.picks.iter().any(|pick| pick.combination == place);
        let (mut reels, mut sections, mut room) =
            (Reels::default(), String::new(), MAX_DETAILED - self.summary.picks.len());
        for (place, row) in order.iter().map(|&place| (place, &rows[place])) {
            if !is_picked(place) {
                let Some(left) = room.checked_sub(1).filter(|_| reels.bytes < MAX_FILM_BYTES) else { continue };
                room = left;
            }
            let replays: String = examples(place)?.iter().map(|example| reels.add(example)).collect::<Result<_>>()?;
            let body = format!(
                "<div class=\"charts\">\n{}</div>\n<div class=\"replays\">\n{replays}</div>\n",
                self.charts_of(place, row)
            );
            sections += &match rows.len() {
                1 => body,
                _ => format!(
                    "<details class=\"combination\" id=\"combination-{place}\"{}>\n<summary>{} {}</summary>\n{body}</details>\n",
                    if is_picked(place) || place == order[0] { " open" } else { "" },
                    tag("strong", &row.label),
                    escaped(&row.verdict.to_string()),
                ),
            };
        }
        Ok(format!(
            "<h2>{}</h2>\n{sections}{}",
            if rows.len() == 1 { "A closer look" } else { "Each combination" },
            reels.scripts()
        ))
    }

    fn charts_of(&self, place: usize, row: &Row) -> String {
        let options: Vec<_> = row.options.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let options = if options.is_empty() { "the usual rules".to_owned() } else { options.join(", ") };
        let elo = row
            .advantage_elo
            .map(|elo| format!(" The first seat is worth {} Elo.", Unit::Count.written(elo)))
            .unwrap_or_default();
        let bot = |(bot, &score): (&String, _)| (format!("{} scores", name_of(bot)), score, Unit::Share.written(score));
        let wins = intervals::shares(None, outcomes(row, " wins").chain(row.bots.iter().zip(&row.bot_scores).map(bot)));
        let mut left =
            section("Who wins", &format!("{} with {options}.{elo}", counted(row.games as usize, "game")), &wins);

        let scores = |title, meaning: &str, even, rows: Vec<_>| {
            if rows.is_empty() {
                String::new()
            } else {
                section(title, meaning, &intervals::chart(Unit::Share, even, &rows))
            }
        };
        let rungs = row.skill_trace.iter().rev().map(|rung| {
            (format!("{} against {}", last_part(&rung.bot, ':'), last_part(&rung.against, '=')), rung.score)
        });
        left += &scores(
            "Skill trace",
            "The score of a bot against itself with half the thinking. The upright line is an even share.",
            Some(row.par()),
            rungs.collect(),
        );
        let Some(openings) = self.study.combinations[place].openings.as_ref().filter(|_| !row.cells.is_empty()) else {
            return format!("<div>{left}</div>\n");
        };
        let mover = &row.seats[openings.seat];
        let ring = |(&depth, &score): (&u16, _)| {
            (if depth == 0 { "On the edge".to_owned() } else { format!("{} in", counted(depth.into(), "step")) }, score)
        };
        left += &scores(
            "From the edge to the centre",
            &format!("{mover}'s score when made to start there."),
            None,
            row.rings.iter().map(ring).collect(),
        );
        format!(
            "<div>{left}</div>\n<section>\n<h3>What each cell is worth</h3>\n{}</section>\n",
            heat::figure(&openings.map, mover, &row.cells)
        )
    }

    fn method(&self) -> String {
        let (about, summary) = (&self.study.about, self.summary);
        let skipped: String = summary.skipped.iter().take(MAX_CHARTED).map(|fault| tag("li", fault)).collect();
        let skipped = if skipped.is_empty() {
            skipped
        } else {
            format!("<p>These could not be played:</p>\n<ul>{skipped}</ul>\n")
        };
        let credit = format!(
            "{} is by {}. Quadrille {} played {} in all, from seed {}. \
             Each interval holds the truth 95% of the time. A claim in the findings needs a wider one, which allows for the number of combinations.",
            about.title,
            about.authors,
            env!("CARGO_PKG_VERSION"),
            counted(summary.games as usize, "game"),
            summary.seed,
        );
        format!("<h2>How it was made</h2>\n{}\n{skipped}{}\n", tag("p", &credit), tag("pre", self.study.text.trim()))
    }
}

/// Each seat's wins, and any draws and unfinished games.
fn outcomes(row: &Row, verb: &str) -> impl Iterator<Item = intervals::Line> + use<> {
    let seats = row.seat_wins.len();
    let names = row.seats.iter().take(seats).map(|seat| format!("{seat}{verb}"));
    let names: Vec<_> = names.chain(["drawn", "unfinished"].map(str::to_owned)).collect();
    let all = names.into_iter().zip(row.outcomes()).enumerate();
    all.filter(move |(place, (_, outcome))| *place < seats || outcome.share.value > 0.0)
        .map(|(_, (name, outcome))| (name, outcome.share, outcome.written))
}

fn last_part(text: &str, after: char) -> &str {
    text.rsplit(after).next().unwrap_or(text)
}

fn section(title: &str, meaning: &str, chart: &str) -> String {
    format!("<section>\n{}\n<p class=\"note\">{}</p>\n{chart}</section>\n", tag("h3", title), escaped(meaning))
}
