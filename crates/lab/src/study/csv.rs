//! `summary.csv`: a row for each combination.

use quadrille_core::text::spreadsheet;
use quadrille_core::{Name, Result};

use super::measures::Measure;
use super::plan::Study;
use super::row::Row;
use super::summary::Summary;
use crate::stats::Estimate;

pub(super) fn csv(study: &Study, summary: &Summary) -> Result<Vec<u8>> {
    let seats = summary.combinations.iter().map(|row| row.seats.len()).max().unwrap_or(0);
    let has_bots = summary.combinations.iter().any(|row| !row.bot_scores.is_empty());
    let figures = |row: &Row| -> Vec<(String, Option<Estimate>)> {
        let wins = (0..seats).map(|seat| (format!("seat_{seat}_wins"), row.seat_wins.get(seat).copied()));
        let bots =
            (0..seats).filter(|_| has_bots).map(|bot| (format!("bot_{bot}_score"), row.bot_scores.get(bot).copied()));
        let measures = Measure::ALL.map(|measure| (measure.key().to_owned(), row.measures.get(&measure).copied()));
        wins.chain(bots).chain(measures).chain([("advantage_elo".to_owned(), row.advantage_elo)]).collect()
    };
    let cells = |row: &Row| {
        let option = |name: &Name| (name.to_string(), row.options.get(name.as_str()).cloned().unwrap_or_default());
        let plain = [
            ("bots", row.bots.join(" vs ")),
            ("games", row.games.to_string()),
            ("forfeits", row.forfeits.to_string()),
            ("verdict", row.verdict.to_string()),
        ];
        let ends = |(name, estimate): (String, Option<Estimate>)| {
            let values = estimate.map_or_else(Default::default, |one| [one.value, one.low, one.high].map(rounded));
            ["", "_low", "_high"].map(|end| format!("{name}{end}")).into_iter().zip(values)
        };
        let mut cells = vec![("combination".to_owned(), row.label.clone())];
        cells.extend(study.varied.iter().map(option).chain(plain.map(|(name, cell)| (name.to_owned(), cell))));
        cells.extend(figures(row).into_iter().flat_map(ends));
        cells.push(("perfect_play".to_owned(), row.proof.iter().map(|proof| proof.written(&row.seats)).collect()));
        cells.extend(row.place.into_iter().flat_map(|place| {
            [("place".to_owned(), (place + 1).to_string()), ("stage".to_owned(), row.stage.clone().unwrap_or_default())]
        }));
        cells.into_iter().unzip::<_, _, Vec<_>, Vec<_>>()
    };
    let (headings, rows): (Vec<_>, Vec<_>) = summary.combinations.iter().map(cells).unzip();
    spreadsheet(headings.into_iter().take(1).chain(rows))
}

fn rounded(value: f64) -> String {
    ((value * 1e4).round() / 1e4 + 0.0).to_string()
}
