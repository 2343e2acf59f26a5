//! Games that can be replayed in a report, for any game.
//!
//! A replay is a list of the game's own SVG pictures. Each is split into fragments of text, which are stored once for
//! the whole report, and a frame lists only the fragments that changed.

use maud::{Markup, PreEscaped, html};
use quadrille_core::Result;
use quadrille_core::game::Turn;
use quadrille_core::registry::{Match, Position};
use quadrille_core::text::counted;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::bots::name_of;
use crate::play::{Ending, each_turn};

/// A game with more moves than this shows only every second move, or every third, and so on.
const MAX_FRAMES: usize = 1000;
const MAX_BYTES: usize = 12_000_000;

pub(crate) struct Example {
    pub(crate) title: &'static str,
    pub(crate) number: u64,
    pub(crate) bots: Vec<String>,
    pub(crate) ending: Ending,
    pub(crate) game: Match,
}

#[derive(Default)]
pub(crate) struct Replays {
    fragments: FxHashMap<String, usize>,
    replays: Vec<String>,
    /// The approximate size of the fragments and replays.
    bytes: usize,
    /// Whether a replay has been left out for its size, as all later ones then are.
    pub(crate) is_full: bool,
}

impl Replays {
    /// Returns the HTML of the widget that replays a game. If there is no room for its frames, it has only the Record.
    pub(crate) fn add(&mut self, example: &Example) -> Result<Markup> {
        let Example { title, number, bots, ending, game } = example;
        let (seats, moves) = (game.position().seat_names(), moves_of(game).len());
        let last = if self.is_full { None } else { self.add_frames(game)? };
        let result = super::games::result_of(ending, seats);
        let players: Vec<_> = seats.iter().zip(bots).map(|(seat, bot)| format!("{seat}: {}", name_of(bot))).collect();
        let record = format!("# Game {number}. {}\n{}", players.join(", "), game.record());
        Ok(html! {
            figure.replay[last.is_some()] {
                figcaption { strong { (title) } " " (result) ", after " (counted(moves, "move")) }
                @if let Some(last) = last {
                    div.screen {}
                    div.controls {
                        button type="button" data-step="-1" aria-label="Back" { "‹" }
                        button.play type="button" { "Play" }
                        button type="button" data-step="1" aria-label="Forward" { "›" }
                        input type="range" max=(last) value=(last) aria-label="Move";
                    }
                    p.status {}
                } @else {
                    p.note { "The report has no room to replay it." }
                }
                details {
                    summary { "Its Record, to load in Quadrille" }
                    textarea readonly rows="6" aria-label="Record" { (record) }
                }
            }
        })
    }

    /// Returns the index of the last frame, unless they do not fit.
    fn add_frames(&mut self, game: &Match) -> Result<Option<usize>> {
        let (seats, moves, known) = (game.position().seat_names(), moves_of(game), self.fragments.len());
        let dealt = game.rewound(game.log().iter().take_while(|entry| entry.mover == Turn::Chance).count())?;
        let (stride, mut shown) = (moves.len().div_ceil(MAX_FRAMES).max(1), Vec::new());
        let mut frames = vec![self.frame("The start".to_owned(), dealt.position(), &mut shown)];
        each_turn(game, |turn, seat, position| {
            if turn % stride == 0 || turn == moves.len() {
                frames.push(self.frame(format!("{turn}. {} {}", seats[seat], moves[turn - 1]), position, &mut shown));
            }
        })?;
        let (replay, last) = (json!({ "seats": seats, "frames": frames }).to_string(), frames.len() - 1);
        self.bytes += replay.len();
        self.is_full = self.bytes > MAX_BYTES;
        if self.is_full {
            self.fragments.retain(|_, &mut number| number < known);
            return Ok(None);
        }
        self.replays.push(replay);
        Ok(Some(last))
    }

    /// Encodes a frame as `[caption, scores, fragment count, changes]`. `changes` has two numbers for each fragment
    /// that differs from `shown`: its index in the picture, and its number in `fragments`.
    fn frame(&mut self, caption: String, position: &Position, shown: &mut Vec<usize>) -> Value {
        let (picture, mut changes, mut count) = (position.picture(None), Vec::new(), 0);
        // Split each line between a cell's coordinates and its contents, since many cells have the same contents.
        let halves = picture
            .split_inclusive('\n')
            .flat_map(|line| <[&str; 2]>::from(line.split_at(line.find('>').unwrap_or(0))));
        for (index, fragment) in halves.enumerate() {
            let number = self.fragments.get(fragment).copied().unwrap_or_else(|| {
                self.bytes += fragment.len();
                self.fragments.insert(fragment.to_owned(), self.fragments.len());
                self.fragments.len() - 1
            });
            shown.resize(shown.len().max(index + 1), usize::MAX);
            if std::mem::replace(&mut shown[index], number) != number {
                changes.extend([index, number]);
            }
            count = index + 1;
        }
        json!([caption, position.scores(), count, changes])
    }

    /// The data of all the replays, and the script that plays them.
    pub(crate) fn scripts(self) -> Markup {
        let mut fragments: Vec<_> = self.fragments.into_iter().collect();
        fragments.sort_unstable_by_key(|&(_, number)| number);
        let fragments: Vec<_> = fragments.into_iter().map(|(fragment, _)| fragment).collect();
        let data = format!(r#"{{"fragments":{},"replays":[{}]}}"#, json!(fragments), self.replays.join(","));
        html! {
            // HTML escapes do not work inside a script, so `<` gets a JSON escape to stop it from closing the element.
            script id="replay-data" type="application/json" { (PreEscaped(data.replace('<', "\\u003c"))) }
            script type="module" { (PreEscaped(include_str!("replay.js"))) }
        }
    }
}

fn moves_of(game: &Match) -> Vec<&str> {
    game.log().iter().filter(|entry| entry.mover != Turn::Chance).map(|entry| entry.text.as_str()).collect()
}
