//! A census's report: a picture of each kind of object, with its count.

use indicatif::HumanCount;
use maud::{PreEscaped, html};
use quadrille_life::picture::Drawing;
use quadrille_life::{Census, Soups, fate_of_object, object_name};

use super::{ranked, summary};

/// Of each group, the report shows so many of the most common, and as many of the rarest.
const MAX_SHOWN: usize = 1000;
const STYLE: &str = "
.finds { display: grid; grid-template-columns: repeat(auto-fill, minmax(9.5rem, 1fr)); gap: 20px 16px; margin-top: 12px }
.finds svg { width: 72px; height: 72px; fill: currentColor; border: 1px solid var(--line); border-radius: 6px }
.finds figcaption > * { display: block; overflow-wrap: anywhere }
.finds strong { color: CanvasText }";

pub(super) fn soup_file(number: u64) -> String {
    format!("soups/{number}.rle")
}

pub(super) fn html(soups: &Soups, census: &Census, is_kept: impl Fn(u64) -> bool) -> String {
    let groups = ["Spaceships", "Oscillators", "Still lifes", "Everything else"];
    let group_of = |code: &str| {
        let kind = code.strip_prefix('x').or(code.strip_prefix("ov_")).unwrap_or_default();
        ['q', 'p', 's'].into_iter().position(|letter| kind.starts_with(letter)).unwrap_or(3)
    };
    let (all, count) = (ranked(census), census.soup_count().max(1) as f64);
    let body = html! {
        style { (PreEscaped(STYLE)) }
        p { (summary(soups, census)) }
        p.note { "The soups have a side of " (soups.side) " and the seed " (soups.seed) ". Open a soup in the studio or in Golly, and run it to see its find appear." }
        @for (index, title) in groups.iter().enumerate() {
            @let members: Vec<_> = all.iter().filter(|(code, _)| group_of(code) == index).collect();
            @if !members.is_empty() { h2 { (title) " (" (members.len()) ")" } }
            @if members.len() > 2 * MAX_SHOWN { p.note { "These are the most common and the rarest. All are in census.json." } }
            div.finds {
                @for (_, (code, finds)) in members.iter().enumerate().filter(|(at, _)| *at < MAX_SHOWN || at + MAX_SHOWN >= members.len()) {
                    @let each = finds.count as f64 / count;
                    figure {
                        @if let Some(Drawing { view_box, path }) = Drawing::of(code) {
                            svg viewBox=(view_box) aria-hidden="true" { path d=(path) {} }
                        }
                        figcaption {
                            strong { (object_name(code, &soups.rule)) }
                            code { (code) }
                            @if code.starts_with("ov_") { span { "Too large to draw" } }
                            @if let Some(speed) = code.starts_with("xq").then(|| fate_of_object(code, &soups.rule)?.speed()).flatten() { span { (speed) } }
                            span { (HumanCount(finds.count)) " found" }
                            span { @if each >= 0.1 { (format!("{each:.2} a soup")) } @else { "1 in " (HumanCount((1.0 / each).round() as u64)) " soups" } }
                            span { @for &number in finds.soups.iter().filter(|&&number| is_kept(number)) { a href=(soup_file(number)) { "Soup\u{a0}" (number) } " " } }
                        }
                    }
                }
            }
        }
    };
    quadrille_lab::report_page(&format!("A census of {}", soups.rule), body)
}
