//! Reading what a runner tells our engine: its options, its positions and its limits.

use std::time::Duration;

use quadrille_core::game::{OptionKind, OptionSpec, Record, Rng};
use quadrille_core::registry::{Match, Registry};
use quadrille_core::text::{quoted, unknown};
use quadrille_core::{Error, Result, refuse};

use crate::bot_spec::{built_in_budget, with_budget};

const MAX_MS: u64 = 3_600_000;
const MAX_SIMS: u64 = 1_000_000_000;
/// On a clock, the time left is divided among this many moves, unless `movestogo` is given.
const DEFAULT_MOVES_TO_GO: u64 = 30;
const EMPTY: &str = "<empty>";

/// What the runner can change with `setoption`.
pub(super) struct Setup<'a> {
    pub(super) registry: &'a Registry,
    pub(super) start: Record,
    pub(super) bot: String,
    pub(super) threads: usize,
    pub(super) seed: u64,
    /// How often `uginewgame` has come since the seed was set.
    pub(super) new_games: u64,
}

impl Setup<'_> {
    pub(super) fn identify(&self) -> Result<String> {
        let declare = |spec: &OptionSpec| {
            let given = self.start.options.iter().find(|(name, _)| spec.name == **name).map(|(_, value)| value);
            let (name, value) = (&spec.name, given.or(spec.default.as_ref()));
            match (&spec.kind, value) {
                (OptionKind::Integer { min, max, .. }, Some(value)) => {
                    format!("{name} type spin default {value} min {min} max {max}")
                }
                (OptionKind::Choice { choices, .. }, Some(value)) => {
                    format!("{name} type combo default {value} var {}", choices.join(" var "))
                }
                _ => format!("{name} type string default {}", value.map_or(EMPTY, String::as_str)),
            }
        };
        let own = [
            format!("Bot type string default {}", self.bot),
            "Threads type spin default 1 min 1 max 1024".to_owned(),
            format!("Seed type string default {}", self.seed),
        ];
        let rules = self.registry.kind_of(&self.start)?.options();
        let options: String =
            own.into_iter().chain(rules.iter().map(declare)).map(|line| format!("option name {line}\n")).collect();
        Ok(format!(
            "id name Quadrille {} {}\nid author The Quadrille authors\n{options}ugiok",
            env!("CARGO_PKG_VERSION"),
            self.bot
        ))
    }

    /// Options are not checked against each other until a position is set, since they come one at a time.
    pub(super) fn set(&mut self, words: &[&str]) -> Result<()> {
        let split = words.iter().position(|&word| word == "value").unwrap_or(words.len());
        let (["name", name @ ..], value) = words.split_at(split) else {
            refuse!("write setoption name NAME value VALUE")
        };
        let (name, value) = (name.join(" ").to_lowercase(), value.get(1..).unwrap_or_default().join(" "));
        let rules = self.registry.kind_of(&self.start)?.options();
        match &*name {
            "bot" => self.bot = value,
            "threads" => self.threads = number(&value)?.clamp(1, 1024) as usize,
            _ if rules.iter().any(|spec| spec.name == *name) => {
                self.start.options.retain(|(other, _)| *other != name);
                self.start.options.extend((!value.is_empty() && value != EMPTY).then_some((name, value)));
            }
            "seed" => (self.seed, self.new_games) = (number(&value)?, 0),
            _ => {
                return Err(unknown(
                    "option",
                    &name,
                    ["bot", "threads", "seed"].into_iter().chain(rules.iter().map(|spec| &*spec.name)),
                ));
            }
        }
        Ok(())
    }

    /// Handles `position`. It usually extends the last position, so only the new moves are played.
    pub(super) fn position(&self, words: &[&str], last: Option<Board>) -> Result<Board> {
        let split = words.iter().position(|&word| word == "moves").unwrap_or(words.len());
        let (origin, moves) = (words[..split].join(" "), words.get(split + 1..).unwrap_or_default());
        let is_extended = |board: &Board| {
            board.origin == origin && moves.get(..board.moves.len()).is_some_and(|same| same == board.moves)
        };
        let mut board = match last.filter(is_extended) {
            Some(board) => board,
            None => Board { game: self.origin(&origin)?, origin, moves: Vec::new(), chance: self.chance() },
        };
        for (number, &mv) in (1..).zip(moves).skip(board.moves.len()) {
            if !mv.starts_with('@') {
                board.game.settle(&mut board.chance)?;
            }
            board.game.advance(mv).map_err(|error| error.at(format_args!("move {number} ({})", quoted(mv))))?;
            board.moves.push(mv.to_owned());
        }
        Ok(board)
    }

    fn origin(&self, origin: &str) -> Result<Match> {
        match origin.split_once(' ').unwrap_or((origin, "")) {
            ("startpos", "") | ("fen", "startpos") => self.registry.replay(&self.start),
            ("fen", save) => self.registry.replay(&self.registry.read(save.as_bytes())?),
            _ => refuse!("write position startpos or position fen SAVE, and then any moves"),
        }
    }

    /// Parses the limits of `go`. Our bots have no depth limit, so with `depth` a bot keeps its own budget.
    pub(super) fn limits(&self, words: &[&str], game: &Match) -> Result<Limits> {
        let after =
            |key: &str| words.iter().skip_while(|&&word| word != key).nth(1).map(|word| number(word)).transpose();
        let seat = game.position().turn().seat().unwrap_or(0);
        // UCI's names (`wtime`, `btime` and so on) are accepted too, with White as the first seat.
        let own = |key: &str| match ["w", "b"].get(seat) {
            Some(colour) if words.contains(&&*format!("{colour}{key}")) => after(&format!("{colour}{key}")),
            _ => after(&format!("p{}{key}", seat + 1)),
        };
        let (increment, moves) = (own("inc")?.unwrap_or(0), after("movestogo")?.unwrap_or(DEFAULT_MOVES_TO_GO).max(1));
        let on_the_clock = own("time")?.map(|left| (left / moves).saturating_add(increment / 2).min(left / 2));
        let is_infinite = words.contains(&"infinite");
        let ms = [after("movetime")?, on_the_clock].into_iter().flatten().min().map(|ms| ms.clamp(1, MAX_MS));
        let sims = after("nodes")?.map(|nodes| nodes.clamp(1, MAX_SIMS));
        let budget = sims.map(|sims| ("sims", sims)).or(ms.or(is_infinite.then_some(MAX_MS)).map(|ms| ("ms", ms)));
        let budget = budget.filter(|_| built_in_budget(&self.bot, game.position()).is_some());
        Ok(Limits {
            bot: budget.map_or(self.bot.clone(), |(unit, amount)| with_budget(&self.bot, unit, amount)),
            deadline: sims.and(ms).map(Duration::from_millis),
            is_infinite,
        })
    }

    /// The generator for chance outcomes that the runner does not send. Two copies of this engine draw the same
    /// outcomes, since they count the same `uginewgame` commands.
    fn chance(&self) -> Rng {
        match self.new_games {
            0 | 1 => Rng::new(self.seed),
            game => Rng::stream(self.seed, &[game]),
        }
    }
}

pub(super) struct Limits {
    /// The bot, with its budget for this search.
    pub(super) bot: String,
    /// The time limit of a search that also has a limit in nodes.
    pub(super) deadline: Option<Duration>,
    /// Whether the move is held back until `stop`.
    pub(super) is_infinite: bool,
}

fn number(word: &str) -> Result<u64> {
    let number =
        word.parse::<i128>().map_err(|_| Error::input(format!("expected a whole number, not {}", quoted(word))))?;
    Ok(number.clamp(0, u64::MAX.into()) as u64)
}

/// The position as it was last set, before any chance that is due.
pub(super) struct Board {
    origin: String,
    moves: Vec<String>,
    pub(super) game: Match,
    pub(super) chance: Rng,
}
