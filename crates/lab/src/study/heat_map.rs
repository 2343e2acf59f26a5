//! The heat map of the first player's score after each possible first move.

use std::collections::BTreeMap;

use maud::{Markup, PreEscaped, html};
use quadrille_core::game::Map;

use super::measures::Unit;
use super::row::CellClass;

/// From well below the mean to well above it.
const SHADES: [&str; 7] = ["#6fa8dc", "#a3c7e8", "#d0e1f0", "#f7f5f0", "#fbdcb8", "#f7b876", "#ee9038"];
const UNTRIED: &str = "#d5cdbe";
const MIN_STEP: f64 = 0.03;

pub(super) fn figure(map: &Map, mover: &str, all: &[CellClass]) -> Markup {
    let games: u64 = all.iter().map(|cells| cells.games).sum();
    let mean_of = |value: fn(&CellClass) -> f64| {
        all.iter().map(|cells| value(cells) * cells.games as f64).sum::<f64>() / games as f64
    };
    let (mean, half_width) =
        (mean_of(|cells| cells.score.value), mean_of(|cells| (cells.score.high - cells.score.low) / 2.0));
    // With few games each shade covers a wider range, so that noise does not look like a pattern.
    let step = (half_width / 1.5).max(MIN_STEP);
    let by_cell: BTreeMap<_, _> =
        all.iter().flat_map(|cells| cells.indices.iter().map(move |&index| (index, cells))).collect();
    let picture = map.picture("What each cell is worth", |cell| {
        let Some(CellClass { score, stands_out, games, .. }) = by_cell.get(&cell) else {
            return (UNTRIED, String::new());
        };
        let shade = SHADES[(((score.value - mean) / step).trunc().clamp(-3.0, 3.0) + 3.0) as usize];
        let contents = html! {
            title { (map.name(cell)) ": " (Unit::Share.written(*score)) " in " (games) " games" }
            text y="14" font-size="40" fill="#24252b"
                font-weight=[stands_out.then_some("800")] text-decoration=[stands_out.then_some("underline")] {
                (format!("{:.0}", 100.0 * score.value))
            }
        };
        (shade, contents.into_string())
    });
    let verdict = match all.iter().any(|cells| cells.stands_out) {
        true => "Only those underlined are shown to differ from the mean",
        false => "None is shown to differ from the mean",
    };
    let caption = format!(
        "{mover}'s score, in percent, when made to take that cell first. Cells that mirror each other share their games, \
         {games} in all, so each figure is good to about ± {:.0}. {verdict}, {:.0}.",
        100.0 * half_width,
        100.0 * mean,
    );
    html! { figure.heat-map { (PreEscaped(picture)) figcaption { (caption) } } }
}
