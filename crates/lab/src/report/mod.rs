//! The parts that the reports of tournaments and studies share. Each report is one self-contained HTML page.
//!
//! The templates escape all text. Only our own style sheet and script, and the SVG that games and charts draw, go in
//! raw.

pub(super) mod chart;
pub(super) mod games;
pub(super) mod replay;

use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

/// A whole page, in the reports' style.
pub fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (title) }
            style { (PreEscaped(include_str!("style.css"))) }
            main { h1 { (title) } (body) }
        }
    };
    page.into_string() + "\n"
}

pub(super) fn table(headings: &[impl Render], rows: impl Iterator<Item = Vec<String>>) -> Markup {
    html! {
        table {
            tr { @for heading in headings { th { (heading) } } }
            @for row in rows { tr { @for cell in row { td { (cell) } } } }
        }
    }
}
