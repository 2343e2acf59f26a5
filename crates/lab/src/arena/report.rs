//! A tournament's report.

use maud::{Markup, PreEscaped, html};
use quadrille_core::game::{Curve, Seat};
use quadrille_core::registry::Match;
use quadrille_core::text::counted;
use quadrille_core::{Name, Result};

use super::report_data::ReportData;
use super::{Arena, Length, Standings};
use crate::play::each_turn;
use crate::report::chart::{Chart, Colour, Series, Style};
use crate::report::{games, page, table};

const PALETTE: [Colour; 8] = [
    [0x5B, 0x3F, 0xC4],
    [0xE8, 0x7A, 0x1E],
    [0x12, 0x8F, 0xA8],
    [0xC9, 0x28, 0x5F],
    [0x4C, 0x8C, 0x2B],
    [0x62, 0x5E, 0x55],
    [0xB8, 0x94, 0x00],
    [0x1D, 0x3F, 0x8C],
];
const ORDINALS: [&str; 8] = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"];
const MOVES_PER_PICTURE: usize = 5;
/// Once the pictures of the first game reach this size, only its final position is added.
const MAX_PICTURE_BYTES: usize = 2_000_000;
const MAX_LENGTH_BARS: usize = 30;

pub(super) struct ArenaReport<'a> {
    pub(super) title: &'a str,
    pub(super) arena: &'a Arena,
    pub(super) standings: &'a Standings,
    pub(super) data: &'a ReportData,
}

impl ArenaReport<'_> {
    pub(super) fn html(&self) -> Result<String> {
        let curves = self.arena.start.position().curves();
        let title = format!("{}: {}", self.title, counted(self.standings.games as usize, "game"));
        let body = html! {
            (self.summary())
            (games::list(self.seats(), &self.data.listed, self.standings.games, "the files beside this report"))
            div.charts {
                (figure("Wins", &self.wins())?)
                @if self.data.has_knockouts() {
                    (figure("Finishing order", &self.finishes())?)
                    (figure("Who made each knock-out", &self.attackers())?)
                }
                (figure("Length of games", &self.lengths())?)
                @for curve in &curves { (figure(&curve.title, &curve_chart(curve))?) }
            }
            @if let Some(game) = &self.data.first_game { (board_pictures(game)?) }
        };
        Ok(page(&title, body))
    }

    fn seats(&self) -> &[Name] {
        self.arena.start.position().seat_names()
    }

    fn seat_series(&self, seat: Seat, values: Vec<f64>) -> Series {
        let colour = self.arena.start.position().seat_colour(seat).unwrap_or(PALETTE[seat]);
        Series { name: self.seats()[seat].to_string(), colour, values }
    }

    fn summary(&self) -> Markup {
        let (arena, Standings { draws, lost, unfinished, length, .. }) = (self.arena, self.standings);
        let options: Vec<_> = arena.start.settings().given().map(|(key, value)| format!("{key}={value}")).collect();
        let options = if options.is_empty() { "the defaults".to_owned() } else { options.join(", ") };
        let seating = if arena.fixed_seats { "Each bot kept its seat" } else { "The bots took each seat in turn" };
        let Length { mean, sd, min, max } = length;
        html! {
            p { "Options: " (options) ". " (seating) ". Seed " (arena.seed) "." }
            @for rows in self.standings.tables(arena) { (table(&rows[0], rows[1..].iter().cloned())) br; }
            @for verdict in self.standings.verdicts(arena) { p { (verdict) } }
            p {
                "Drawn: " (draws) ". Won by nobody: " (lost) ". "
                "Unfinished at the cap of " (arena.move_cap) " moves: " (unfinished) "."
            }
            p { (format!("Moves a game: mean {mean:.1}, deviation {sd:.1}, minimum {min}, maximum {max}.")) }
        }
    }

    fn wins(&self) -> Chart<'static> {
        let seats = 0..self.seats().len();
        let own = |seat| {
            seats
                .clone()
                .map(|step| if step == seat { self.standings.seat_wins[seat] as f64 } else { f64::NAN })
                .collect()
        };
        let series = seats.clone().map(|seat| self.seat_series(seat, own(seat))).collect();
        let steps = self.seats().iter().map(Name::to_string).collect();
        Chart { style: Style::Bars, x_label: "Seat", y_label: "Games won", steps, series }
    }

    fn finishes(&self) -> Chart<'static> {
        let outs = ORDINALS[..self.seats().len() - 1].iter().map(|ordinal| format!("{ordinal} out"));
        let counts = |(seat, finishes): (Seat, &Vec<u64>)| {
            self.seat_series(seat, finishes.iter().map(|&games| games as f64).collect())
        };
        let series = self.data.finishes.iter().enumerate().map(counts).collect();
        Chart {
            style: Style::Bars,
            x_label: "Finish",
            y_label: "Games",
            steps: outs.chain(["Won".to_owned()]).collect(),
            series,
        }
    }

    fn attackers(&self) -> Chart<'static> {
        let knockouts = self.seats().len() - 1;
        let series = ["The eventual winner", "Another player, or the game was unfinished"].iter().enumerate().map(
            |(side, &name)| {
                let values = self.data.attackers[..knockouts].iter().map(|games| games[side] as f64).collect();
                Series { name: name.to_owned(), colour: PALETTE[side], values }
            },
        );
        let steps = ORDINALS[..knockouts].iter().map(|&ordinal| ordinal.to_owned()).collect();
        Chart { style: Style::Bars, x_label: "Knock-out", y_label: "Games", steps, series: series.collect() }
    }

    fn lengths(&self) -> Chart<'static> {
        let longest = self.standings.length.max as usize;
        let round_widths = (0..).flat_map(|power| [1, 2, 5].map(|lead| lead * 10_usize.pow(power)));
        let width = round_widths.take(20).find(|width| longest / width < MAX_LENGTH_BARS).unwrap_or(longest);
        let mut values = vec![0.0; longest / width + 1];
        self.data
            .lengths
            .iter()
            .for_each(|(length, &games)| values[(length / width).min(longest / width)] += games as f64);
        let steps = (0..values.len()).map(|bar| (bar * width).to_string()).collect();
        let series = vec![Series { name: "Games".to_owned(), colour: PALETTE[0], values }];
        Chart { style: Style::Bars, x_label: "Moves, from", y_label: "Games", steps, series }
    }
}

fn curve_chart(curve: &Curve) -> Chart<'_> {
    let steps = (0..curve.lines.first().map_or(0, |(_, values)| values.len())).map(|step| step.to_string()).collect();
    let lines = curve.lines.iter().zip(PALETTE);
    let series = lines
        .map(|((name, values), colour)| Series { name: name.to_string(), colour, values: values.clone() })
        .collect();
    Chart { style: Style::Lines, x_label: &curve.across, y_label: &curve.title, steps, series }
}

/// A chart with its legend, and a table of its values for readers who cannot tell the colours apart.
fn figure(title: &str, chart: &Chart<'_>) -> Result<Markup> {
    let headings: Vec<_> = [chart.x_label].into_iter().chain(chart.series.iter().map(|series| &*series.name)).collect();
    let number = |value: Option<&f64>| {
        value
            .filter(|value| !value.is_nan())
            .map_or(String::new(), |value| ((value * 100.0).round() / 100.0).to_string())
    };
    let rows = chart.steps.iter().enumerate().map(|(index, step)| {
        [step.clone()].into_iter().chain(chart.series.iter().map(|series| number(series.values.get(index)))).collect()
    });
    Ok(html! {
        section {
            h2 { (title) }
            figure.plot {
                (PreEscaped(chart.svg()?))
                figcaption {
                    @for Series { name, colour: [red, green, blue], .. } in &chart.series {
                        @if chart.series.len() > 1 {
                            span.key { span style=(format!("color: rgb({red} {green} {blue})")) { "■" } " " (name) } " "
                        }
                    }
                }
            }
            details { summary { "Figures" } (table(&headings, rows)) }
        }
    })
}

fn board_pictures(game: &Match) -> Result<Markup> {
    let (mut boards, mut bytes, mut last) = (Vec::new(), 0, 0);
    each_turn(game, |turn, _, position| {
        last = turn;
        if turn % MOVES_PER_PICTURE == 0 && position.turn().seat().is_some() && bytes < MAX_PICTURE_BYTES {
            let picture = position.picture(None);
            bytes += picture.len();
            boards.push((format!("After move {turn}"), picture));
        }
    })?;
    boards.push((format!("The end, after move {last}"), game.position().picture(None)));
    Ok(html! {
        h2 { "Game 0, at every fifth move" }
        @if bytes >= MAX_PICTURE_BYTES { p { "The game was long, so its middle is left out." } }
        div.boards { @for (caption, picture) in boards { figure { (PreEscaped(picture)) figcaption { (caption) } } } }
    })
}
