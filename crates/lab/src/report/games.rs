//! A report's list of games. Each has a link that holds the whole game, and opens it in the app for review.

use maud::{Markup, PreEscaped, html};
use quadrille_core::Name;
use quadrille_core::game::Record;
use quadrille_core::text::{counted, listed};

use crate::bots::name_of;
use crate::play::Ending;

/// A report lists no more games than this, in no more bytes.
pub(crate) const MAX_GAMES: usize = 2000;
pub(crate) const MAX_BYTES: usize = 8 << 20;
/// Where the app usually is. In a report that the app itself serves, a script points the links there.
const APP: &str = "http://127.0.0.1:7411";

pub(crate) struct ListedGame {
    pub(crate) title: String,
    bots: Vec<String>,
    result: String,
    moves: u64,
    link: String,
}

impl ListedGame {
    pub(crate) fn new(title: String, seats: &[Name], bots: &[String], ending: &Ending, record: &Record) -> Self {
        let bots: Vec<_> = bots.iter().map(|bot| name_of(bot)).collect();
        let query =
            form_urlencoded::Serializer::new(String::new()).extend_pairs(bots.iter().map(|bot| ("by", bot))).finish();
        let link = format!("{APP}/open/review?{query}#{}", record.link_fragment());
        Self { title, bots, result: result_of(ending, seats), moves: ending.length, link }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.link.len() + 200
    }
}

pub(crate) fn result_of(ending: &Ending, seats: &[Name]) -> String {
    let winners: Vec<_> = ending.winners.iter().map(|&seat| seats[seat].to_string()).collect();
    match (&ending.forfeit, &winners[..]) {
        (Some(forfeit), _) => format!("{} {}", seats.get(forfeit.seat).map_or("", |seat| seat), forfeit.reason),
        (None, []) => (if ending.finished { "Lost" } else { "Unfinished" }).to_owned(),
        (None, [winner]) => format!("{winner} wins"),
        (None, _) => format!("{} draw", listed(&winners)),
    }
}

/// `all` is how many games there are, and `rest` says where those that are not listed can be found.
pub(crate) fn list(seats: &[Name], games: &[ListedGame], all: u64, rest: &str) -> Markup {
    html! {
        details.games {
            summary {
                @if games.len() as u64 == all { "All " (counted(games.len(), "game")) } @else { (games.len()) " of the " (all) " games" }
                ", to review in the app"
            }
            p.note {
                span.needs-app { "Start " code { "quadrille" } " first, or paste a link into Load on any Quadrille. " }
                @if (games.len() as u64) < all { "The rest are in " (rest) "." }
            }
            div role="region" aria-label="Games" tabindex="0" {
                table {
                    tr { th { "Game" } th { "Result" } @for seat in seats { th { (seat) } } th { "Moves" } }
                    @for game in games {
                        tr {
                            td { a href=(game.link) { (game.title) } }
                            td { (game.result) }
                            @for bot in &game.bots { td { (bot) } }
                            td { (game.moves) }
                        }
                    }
                }
            }
        }
    }
}

pub(crate) fn script() -> Markup {
    html! { script type="module" { (PreEscaped(include_str!("games.js"))) } }
}
