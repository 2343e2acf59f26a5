//! Random games, which find what reading a file cannot.

use std::time::{Duration, Instant};

use quadrille_core::game::{Game, Random, Rng, Turn};
use quadrille_core::search::Search;
use quadrille_core::text::counted;
use quadrille_core::work_limits;
use serde::Serialize;

use crate::play::RuleGame;
use crate::rules::Rule;

const GAMES: usize = 1_000;
/// No game is started after this many moves in all.
const MOVES: usize = 60_000;
/// Only the costliest files take this long. Short of it, a seed gives the same trial on every machine.
const TIME: Duration = Duration::from_secs(20);
/// A game that does not end is shown by this many of its first moves.
const SHOWN: usize = 40;
/// Many warnings may share one example, so a longer one is left out.
const MAX_EXAMPLE_BYTES: usize = 50_000;

/// What some random games showed.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct Trial {
    /// How many were played.
    pub games: usize,
    /// How many each seat won.
    pub wins: Vec<usize>,
    /// How many were drawn.
    pub draws: usize,
    /// How many were given up unfinished.
    pub unfinished: usize,
    /// The players' moves in all of them.
    pub moves: usize,
    /// What looks like a mistake in the rules.
    pub warnings: Vec<Warning>,
}

/// Something that is allowed, but is unlikely to be meant.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct Warning {
    /// What sort it is.
    pub kind: WarningKind,
    /// What happened, and what to do about it.
    pub message: String,
    /// The line of the rule that it concerns, if it concerns one.
    pub line: Option<usize>,
    /// A game that shows it, as a Record has its moves. It is empty if that would take over 50 kB.
    pub moves: Vec<String>,
}

/// The sorts of [`Warning`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub enum WarningKind {
    /// A game went on to the move cap.
    NeverEnds,
    /// A player had no move, and no ending applied.
    NoMoveAndNoResult,
    /// A kind of move was never legal.
    NeverLegal,
    /// An ending never happened.
    NeverHappens,
    /// A `shift … to` was given several pieces or several targets.
    SeveralCells,
    /// A game was over before anybody moved.
    OverAtOnce,
    /// The games were too slow to finish.
    TooSlow,
}

/// What one game is played with.
struct Playing<'a> {
    game: &'a RuleGame,
    deadline: Instant,
    /// A bit for each kind of move that has been legal, and for each ending that has happened.
    legal: u64,
    happened: u64,
    /// The first game to have a crowded `shift`, as far as that step.
    crowded: Option<Played>,
}

/// How one game went.
struct Played {
    seed: u64,
    length: usize,
    state: crate::State,
}

impl Playing<'_> {
    /// With `log`, the same game is written down.
    fn play(&mut self, seed: u64, limit: usize, mut log: Option<&mut Vec<String>>) -> Played {
        let (game, mut rng, mut moves) = (self.game, Rng::new(seed), Vec::new());
        let (mut state, mut length, mut bytes) = (game.start(), 0, 0);
        while log.is_some() || Instant::now() < self.deadline {
            if let Some(log) = &mut log {
                bytes += log.last().map_or(0, String::len);
                if bytes > MAX_EXAMPLE_BYTES || work_limits::check_time().is_err() {
                    log.clear();
                    break;
                }
            }
            if self.crowded.is_none() && state.number(game.rules.equipment.progress.crowded_shift) > 0 {
                self.crowded = Some(Played { seed, length, state: state.clone() });
            }
            match game.turn(&state) {
                Turn::Chance => {
                    log.iter_mut().for_each(|log| log.push(format!("@{}", game.draw_chance(&state, &mut rng.clone()))));
                    game.roll(&mut state, &mut rng);
                }
                Turn::Seat(_) if length < limit => {
                    moves.clear();
                    game.moves(&state, &mut moves);
                    self.legal = moves.iter().fold(self.legal, |legal, mv| legal | 1 << mv.kind);
                    let mv = moves[rng.below(moves.len())];
                    log.iter_mut().for_each(|log| log.push(game.write_move_at(&state, mv)));
                    game.apply(&mut state, mv);
                    length += 1;
                }
                Turn::Seat(_) | Turn::Over => break,
            }
        }
        self.happened |= state.outcome.happened;
        Played { seed, length, state }
    }

    fn warning(&mut self, kind: WarningKind, message: String, shown: Option<(&Played, usize)>) -> Warning {
        let mut moves = Vec::new();
        if let Some((played, limit)) = shown {
            self.play(played.seed, played.length.min(limit), Some(&mut moves));
        }
        Warning { kind, message, line: None, moves }
    }
}

impl RuleGame {
    /// Plays up to a thousand random games, and warns of whatever looks like a mistake in the rules.
    pub fn trial(&self, seed: u64) -> Trial {
        self.trial_within(seed, TIME)
    }

    /// The same, with only the games that finish in this time.
    #[doc(hidden)]
    pub fn trial_within(&self, seed: u64, time: Duration) -> Trial {
        self.prepare();
        let mut playing = Playing { game: self, deadline: Instant::now() + time, legal: 0, happened: 0, crowded: None };
        let (mut seeds, mut trial) =
            (Rng::new(seed), Trial { wins: vec![0; self.rules.seats.len()], ..Trial::default() });
        // The first game that did not end, and the shortest of those that did and of those that had no result.
        let (mut endless, mut shortest, mut stranded, mut strandings) = (None, None::<Played>, None::<Played>, 0);
        while trial.games < GAMES && trial.moves < MOVES {
            let played = playing.play(seeds.bits(), self.move_cap(), None);
            let is_over = self.turn(&played.state) == Turn::Over;
            if !is_over && played.length < self.move_cap() {
                break;
            }
            (trial.games, trial.moves) = (trial.games + 1, trial.moves + played.length);
            if !is_over {
                trial.unfinished += 1;
                endless.get_or_insert(played);
                continue;
            }
            *played.state.outcome.winners.sole().map_or(&mut trial.draws, |seat| &mut trial.wins[seat]) += 1;
            let has_result = played.state.outcome.ended_by.is_some();
            strandings += usize::from(!has_result);
            let best = if has_result { &mut shortest } else { &mut stranded };
            if best.as_ref().is_none_or(|best| played.length < best.length) {
                *best = Some(played);
            }
        }

        let games = counted(trial.games, "random game");
        if trial.games == 0 {
            let message =
                format!("no random game finished in {} seconds, so bots will play this very slowly", time.as_secs());
            trial.warnings.push(playing.warning(WarningKind::TooSlow, message, None));
            return trial;
        }
        if let Some(played) = &endless {
            let message = format!(
                "the game may never end: {} of {games} went on for {} moves. Add an ending such as `draw if turn >= 200`",
                trial.unfinished, played.length
            );
            trial.warnings.push(playing.warning(WarningKind::NeverEnds, message, Some((played, SHOWN))));
        }
        if let Some(played) = &stranded {
            let message = format!(
                "in {strandings} of {games} a player had no move and there was no result, which counts as a draw. \
                 Say what you mean with `lose if stuck`, `draw if stuck` or `move pass if stuck`"
            );
            trial.warnings.push(playing.warning(WarningKind::NoMoveAndNoResult, message, Some((played, usize::MAX))));
        }
        if let Some(played) = playing.crowded.take() {
            let message = "`shift … to` was given several pieces or several targets, and took only the first. \
                Narrow them down, or write `first(…)` if that is meant";
            let warning = playing.warning(WarningKind::SeveralCells, message.to_owned(), Some((&played, usize::MAX)));
            let line = played.state.number(self.rules.equipment.progress.crowded_shift) as usize;
            trial.warnings.push(Warning { line: Some(line), ..warning });
        }
        if let Some(played) = shortest.as_ref().filter(|played| played.length == 0) {
            let message = "the game can be over before anybody has moved".to_owned();
            trial.warnings.push(playing.warning(WarningKind::OverAtOnce, message, Some((played, 0))));
        }
        let example = shortest.as_ref().or(stranded.as_ref()).map(|played| (played, usize::MAX));
        let example = playing.warning(
            WarningKind::NeverLegal,
            String::new(),
            example.or(endless.as_ref().map(|played| (played, SHOWN))),
        );
        let missing = |(index, rule): (usize, &Rule), seen: u64, kind, what: String| {
            let message = format!("{what} in {games}. If it is meant to be rare, write `rare` in front of it");
            (rule.applies && !rule.rare && seen >> index & 1 == 0).then(|| Warning {
                kind,
                message,
                line: Some(rule.line),
                ..example.clone()
            })
        };
        trial.warnings.extend(self.rules.moves.iter().enumerate().filter_map(|each| {
            missing(each, playing.legal, WarningKind::NeverLegal, format!("the move `{}` was never legal", each.1.name))
        }));
        trial.warnings.extend(self.rules.endings.iter().map(|(_, rule)| rule).enumerate().filter_map(|each| {
            missing(each, playing.happened, WarningKind::NeverHappens, format!("`{}` never happened", each.1.name))
        }));
        trial
    }
}
