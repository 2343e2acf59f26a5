//! Print and play: a game's rules, board and pieces as one HTML file, laid out in pages.

mod board;

use std::collections::BTreeMap;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use clap::ValueEnum;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use quadrille_core::game::{Kit, KitPiece};
use quadrille_core::registry::Match;
use quadrille_core::text::{counted, quoted};
use quadrille_core::{Error, Result, refuse, work_limits};
use quadrille_server::{ApiResult, App, Caller, Shared};

use board::Sheets;

const MAX_PIECES: usize = 5_000;
/// It has a script for its buttons, and users' text. So it has an origin of its own, with no network.
const CONTENT_POLICY: &str = "sandbox allow-scripts allow-modals; default-src 'none'; style-src 'unsafe-inline'; \
    script-src 'unsafe-inline'; frame-ancestors 'none'";

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Paper {
    A4,
    Letter,
}

impl Paper {
    /// Its name for people is also its name in CSS.
    fn name(self) -> &'static str {
        match self {
            Self::A4 => "A4",
            Self::Letter => "Letter",
        }
    }
}

pub struct Printout {
    pub html: String,
    pub board_sheets: usize,
    pub pieces: usize,
}

pub(super) fn app() -> App {
    App { name: "print", migrations: &[], routes: Router::new().route("/api/games/{game}/print/{paper}", get(route)) }
}

async fn route(
    State(server): Shared,
    Extension(visitor): Caller,
    Path((game, paper)): Path<(String, String)>,
    options: std::result::Result<Query<BTreeMap<String, String>>, QueryRejection>,
) -> ApiResult<Response> {
    let wrong_paper = |_| Error::input(format!("the paper is a4 or letter, not {}", quoted(&paper)));
    let (paper, Query(options)) = (Paper::from_str(&paper, true).map_err(wrong_paper)?, options?);
    let html = visitor.work_untrusted(move || Ok(printout(&server.start(&game, &options)?, paper)?.html)).await?;
    let headers =
        [(header::CONTENT_TYPE, "text/html; charset=utf-8"), (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY)];
    Ok((headers, html).into_response())
}

pub fn printout(game: &Match, paper: Paper) -> Result<Printout> {
    let about = game.kind().about();
    let Some(kit) = game.position().kit() else {
        refuse!("{} cannot be printed; Sparklies and any rule file can", about.title);
    };
    work_limits::check_time()?;
    let (sheets, pieces) = (Sheets::of(kit.size), kit.pieces.iter().map(|piece| piece.count).sum());
    if pieces > MAX_PIECES {
        refuse!("this game needs {pieces} pieces, over the limit of {MAX_PIECES} for printing");
    }
    let specs = game.kind().options();
    let label = |key: &str| specs.iter().find(|spec| spec.name == *key).and_then(|spec| spec.form.label.clone());
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (about.title) ": print and play" }
                style { (PreEscaped(include_str!("style.css"))) }
                style #paper { "@page { size: " (paper.name()) " }" }
            }
            body {
                (toolbar(paper))
                main {
                    section.sheet.rules {
                        h1 { (about.title) }
                        @if !about.authors.is_empty() { p.credit { "By " (about.authors) } }
                        @for (key, value) in game.settings().given() {
                            p.credit { (label(key).as_deref().unwrap_or(key)) ": " (value) }
                        }
                        (rules(&kit, &sheets))
                    }
                    (sheets.pages(&kit.board))
                    (piece_pages(&kit.pieces, sheets.scale))
                }
                script { (PreEscaped(include_str!("toolbar.js"))) }
            }
        }
    };
    Ok(Printout { html: page.into_string(), board_sheets: sheets.count(), pieces })
}

fn toolbar(paper: Paper) -> Markup {
    html! {
        header {
            label {
                "Paper "
                select { @for each in [Paper::A4, Paper::Letter] { option selected[each == paper] { (each.name()) } } }
            }
            button type="button" { "Print" }
            span { "Print at 100%, on one side. The same dialog can save a PDF." }
        }
    }
}

fn rules(kit: &Kit, sheets: &Sheets) -> Markup {
    html! {
        @if let Some(start) = &kit.start {
            figure {
                (PreEscaped(start))
                figcaption { @if kit.is_dealt { "One way that it may start" } @else { "How it starts" } }
            }
        }
        h2 { "The rules" }
        @for paragraph in &kit.rules { p { (paragraph) } }
        h2 { "What to cut out" }
        @if sheets.count() > 1 {
            p { "The board is on " (counted(sheets.count(), "sheet")) ". Cut along their dashed lines, and tape them together." }
        }
        ul { @for (index, piece) in kit.pieces.iter().enumerate() { li { (token(index, piece, 0.1)) (piece.count) " × " (piece.label) } } }
    }
}

/// Each kind is drawn once, and then referred to. `scale` is in millimetres for a unit of the drawing.
fn piece_pages(pieces: &[KitPiece], scale: f64) -> Markup {
    html! {
        section.sheet.pieces {
            svg width="0" height="0" aria-hidden="true" {
                defs {
                    @for (index, piece) in pieces.iter().enumerate() {
                        g id={ "piece" (index) } font-family="sans-serif" text-anchor="middle" { (PreEscaped(&piece.drawing)) }
                    }
                }
            }
            @for (index, piece) in pieces.iter().enumerate() { @for _ in 0..piece.count { (token(index, piece, scale)) } }
        }
    }
}

fn token(index: usize, piece: &KitPiece, scale: f64) -> Markup {
    let (width, height) = (f64::from(piece.size.0), f64::from(piece.size.1));
    html! {
        svg.token aria-hidden="true" width={ (format!("{:.2}mm", width * scale)) } height={ (format!("{:.2}mm", height * scale)) }
            viewBox={ (-width / 2.0) " " (-height / 2.0) " " (width) " " (height) } {
            use href={ "#piece" (index) } {}
        }
    }
}
