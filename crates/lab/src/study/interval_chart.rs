//! A chart of estimates with their intervals. It is an HTML table, so that it fits any width and suits screen readers.

use maud::{Markup, html};

use super::measures::Unit;
use crate::stats::Estimate;

/// A label, an estimate, and the estimate as text.
pub(super) type Line = (String, Estimate, String);

/// `even` is the value at which to draw a vertical reference line.
pub(super) fn chart(unit: Unit, even: Option<f64>, rows: &[(String, Estimate)]) -> Markup {
    let anchor = even.unwrap_or(0.0);
    let low = rows.iter().map(|(_, one)| one.low).fold(anchor, f64::min);
    let high = rows.iter().map(|(_, one)| one.high).fold(anchor, f64::max);
    draw([low, high], even, rows.iter().map(|(label, one)| (label.clone(), *one, unit.written(*one))))
}

/// A chart whose axis always runs from 0 to 100%, so that charts side by side can be compared.
pub(super) fn shares(even: Option<f64>, lines: impl Iterator<Item = Line>) -> Markup {
    draw([0.0, 1.0], even, lines)
}

fn draw([low, high]: [f64; 2], even: Option<f64>, lines: impl Iterator<Item = Line>) -> Markup {
    let x_of = |value: f64| format!("{:.1}%", 3.0 + 94.0 * (value - low) / (high - low).max(f64::EPSILON));
    let reference_x = x_of(even.unwrap_or(0.0));
    html! {
        table.intervals {
            @for (label, one, written) in lines {
                tr {
                    th { (label) }
                    td { (written) }
                    td {
                        svg aria-hidden="true" {
                            line class=(if even.is_some() { "even" } else { "zero" }) x1=(reference_x) x2=(reference_x) y2="100%" {}
                            line x1=(x_of(one.low)) x2=(x_of(one.high)) y1="50%" y2="50%" {}
                            circle cx=(x_of(one.value)) cy="50%" r="4.5" {}
                        }
                    }
                }
            }
        }
    }
}
