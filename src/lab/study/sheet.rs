//! `summary.csv`: a row for each combination.

use super::measures::Measure;
use super::plan::Study;
use super::summary::{Row, Summary};
use crate::error::{Error, Result};
use crate::lab::stats::Estimate;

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
        let option = |&name: &&str| (name.to_owned(), as_text(row.options.get(name).map_or("", String::as_str)));
        let plain = [
            ("bots", as_text(&row.bots.join(" vs "))),
            ("games", row.games.to_string()),
            ("forfeits", row.forfeits.to_string()),
            ("verdict", row.verdict.to_string()),
        ];
        let ends = |(name, estimate): (String, Option<Estimate>)| {
            let values = estimate.map_or_else(Default::default, |one| [one.value, one.low, one.high].map(rounded));
            ["", "_low", "_high"].map(|end| format!("{name}{end}")).into_iter().zip(values)
        };
        let mut cells = vec![("combination".to_owned(), as_text(&row.label))];
        cells.extend(study.varied.iter().map(option).chain(plain.map(|(name, cell)| (name.to_owned(), cell))));
        cells.extend(figures(row).into_iter().flat_map(ends));
        cells.into_iter().unzip::<_, _, Vec<_>, Vec<_>>()
    };
    let failed = |error: String| Error::system(format!("cannot write the table: {error}"));
    let mut sheet = csv::Writer::from_writer(Vec::new());
    for (place, (headings, cells)) in summary.combinations.iter().map(cells).enumerate() {
        (place == 0)
            .then_some(headings)
            .into_iter()
            .chain([cells])
            .try_for_each(|line| sheet.write_record(line))
            .map_err(|error| failed(error.to_string()))?;
    }
    sheet.into_inner().map_err(|error| failed(error.to_string()))
}

fn rounded(value: f64) -> String {
    ((value * 1e4).round() / 1e4 + 0.0).to_string()
}

/// A spreadsheet would run a cell that starts like a formula.
fn as_text(cell: &str) -> String {
    let is_formula = cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && cell.parse::<f64>().is_err();
    format!("{}{cell}", if is_formula { "'" } else { "" })
}
