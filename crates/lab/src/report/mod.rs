//! Reports: each is one HTML page that needs nothing else.

mod arena;
mod chart;
mod heat;
mod intervals;
mod replay;
mod study;

use quadrille_core::text::escaped;

pub use arena::ArenaReport;
pub(super) use replay::Example;
pub(super) use study::StudyReport;

fn page(title: &str, body: &str) -> String {
    let title = escaped(title);
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n<main>\n<h1>{title}</h1>\n{body}</main>\n</html>\n",
        include_str!("style.css"),
    )
}

/// Text, in an element that has no attributes.
fn tag(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>", escaped(text))
}

fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let headings: String = headings.iter().map(|heading| tag("th", heading)).collect();
    let row = |cells: Vec<String>| cells.iter().map(|cell| tag("td", cell)).collect::<String>();
    let rows: String = rows.map(|cells| format!("<tr>{}</tr>\n", row(cells))).collect();
    format!("<table>\n<tr>{headings}</tr>\n{rows}</table>\n")
}
