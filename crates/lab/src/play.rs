//! One game between bots.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use quadrille_core::game::{Random, Record, Rng, Seat, Seats, Turn};
use quadrille_core::registry::{Match, Player, Position};
use quadrille_core::search::Thinking;
use quadrille_core::{Result, refuse};
use serde::{Deserialize, Serialize};

use super::stats::POINTS;
use super::ugi::{Clock, Engine, EngineSpec};

pub(super) const MAX_GAMES: u64 = 1_000_000_000;
/// Leaves room in a Record for chance outcomes.
pub(super) const MAX_MOVE_CAP: u64 = Record::MAX_MOVES as u64 / 2;

const CHANCE_STREAM: u64 = 0;
const BOT_STREAM: u64 = 1;
const OPENING_STREAM: u64 = 2;
pub(super) const EFFORT_STREAM: u64 = 3;

/// An outside engine's loss of a game by crashing, hanging or playing an illegal move.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Forfeit {
    /// The engine's seat. The other seats share the win.
    pub seat: Seat,
    /// What it did.
    pub reason: String,
}

/// How a game ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Ending {
    /// Several winners mean a draw. No winner means that a solo player lost or that the game is unfinished.
    pub(super) winners: Vec<Seat>,
    pub(super) finished: bool,
    /// The number of players' moves since the starting position.
    pub(super) length: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) forfeit: Option<Forfeit>,
    /// The number of late moves for each seat, or empty if no move was late.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) late_moves: Vec<u64>,
}

/// What outside engines did wrong in a game.
pub(crate) struct Violations {
    pub forfeit: Option<Forfeit>,
    /// The number of late moves for each seat.
    pub late_moves: Vec<u64>,
}

impl Ending {
    pub(super) fn of(game: &Match, start: &Match, Violations { forfeit, mut late_moves }: Violations) -> Self {
        if late_moves.iter().all(|&moves| moves == 0) {
            late_moves.clear();
        }
        let position = game.position();
        let winners = match &forfeit {
            Some(forfeit) => {
                let out = position.knocked_out();
                (0..position.seat_names().len()).filter(|&seat| seat != forfeit.seat && !out.contains(seat)).collect()
            }
            None => position.winners().iter().collect(),
        };
        let moves = game.log().iter().skip(start.log().len()).filter(|entry| entry.mover != Turn::Chance);
        let finished = forfeit.is_some() || position.turn() == Turn::Over;
        Self { winners, finished, length: moves.count() as u64, forfeit, late_moves }
    }

    pub(super) fn winner(&self) -> Option<Seat> {
        self.winners.iter().copied().collect::<Seats>().sole()
    }

    pub(super) fn is_drawn(&self) -> bool {
        self.winners.len() > 1
    }

    /// A seat's [`POINTS`]. With several seats, all share the points of a game that nobody won.
    pub(super) fn points(&self, seat: Seat, seats: usize) -> u64 {
        match self.winners.len() {
            0 if seats == 1 => 0,
            0 => POINTS / seats as u64,
            winners => u64::from(self.winners.contains(&seat)) * POINTS / winners as u64,
        }
    }

    /// A seat's points as a score from 0 to 1.
    pub(super) fn score(&self, seat: Seat, seats: usize) -> f64 {
        self.points(seat, seats) as f64 / POINTS as f64
    }
}

/// A game to be played. Its random generators are derived from its seed and numbers, so any thread may play it.
pub(super) struct GameSpec<'a> {
    pub(super) start: &'a Match,
    /// The bot in each seat.
    pub(super) bots: Vec<&'a str>,
    pub(super) seed: u64,
    /// The games of one rotation have the same chance outcomes and the same opening.
    pub(super) rotation: u64,
    pub(super) number: u64,
    pub(super) move_cap: usize,
}

pub(super) struct Played {
    pub(super) game: Match,
    pub(super) ending: Ending,
    /// The time that the bots took.
    pub(super) thinking_time: Duration,
}

/// Chooses each opening move, given how many moves have been made. The bots take over once it returns `None`.
pub(super) type Opening<'a> = &'a mut dyn FnMut(&Match, usize, &mut Rng) -> Option<String>;

/// An [`Opening`] that plays `moves` random moves.
pub(super) fn random_opening(moves: usize) -> impl FnMut(&Match, usize, &mut Rng) -> Option<String> {
    move |game, made, rng| {
        let mut legal = (made < moves).then(|| game.position().legal())?;
        Some(legal.swap_remove(rng.below(legal.len())))
    }
}

impl GameSpec<'_> {
    /// If `stop` is set, this returns early with an incomplete game, which must be discarded.
    pub(super) fn play(&self, opening: Opening<'_>, pool: &mut EnginePool, stop: &Arc<AtomicBool>) -> Result<Played> {
        let (mut game, mut length) = (self.start.clone(), 0);
        let mut chance = Rng::stream(self.seed, &[CHANCE_STREAM, self.rotation]);
        let mut choices = Rng::stream(self.seed, &[OPENING_STREAM, self.rotation]);
        game.settle(&mut chance)?;
        while length < self.move_cap
            && game.position().turn() != Turn::Over
            && let Some(mv) = opening(&game, length, &mut choices)
        {
            game.play(&mv, &mut chance)?;
            length += 1;
        }

        let mut seated = Vec::with_capacity(self.bots.len());
        for (seat, bot) in self.bots.iter().enumerate() {
            let rng = Rng::stream(self.seed, &[BOT_STREAM, self.number, seat as u64]);
            seated.push((pool.acquire(bot, &game)?, Thinking::stoppable(rng, Arc::clone(stop))));
        }
        pool.0.clear();
        let mut clocks: Vec<_> = seated.iter().map(|(contestant, _)| contestant.engine()?.clock()).collect();
        let (began, mut forfeit) = (Instant::now(), None);
        while let Turn::Seat(seat) = game.position().turn()
            && let (contestant, thinking) = &mut seated[seat]
            && length < self.move_cap
            && forfeit.is_none()
            && !thinking.must_stop()
        {
            match contestant.play(&mut game, &mut clocks, thinking, self.move_cap - length)? {
                Ok(made) => length += made,
                Err(reason) => forfeit = Some(Forfeit { seat, reason }),
            }
            game.settle(&mut chance)?;
        }
        let thinking_time = began.elapsed();
        let late_moves = seated.iter().map(|(one, _)| one.engine().map_or(0, |engine| engine.late_moves)).collect();
        seated.into_iter().for_each(|(contestant, _)| pool.release(contestant));
        Ok(Played { ending: Ending::of(&game, self.start, Violations { forfeit, late_moves }), game, thinking_time })
    }
}

enum Contestant {
    BuiltIn(Player),
    Outside(Box<Engine>),
}

impl Contestant {
    fn engine(&self) -> Option<&Engine> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Outside(engine) => Some(engine),
        }
    }

    /// Returns how many moves it made, or the reason why it forfeits.
    fn play(
        &mut self,
        game: &mut Match,
        clocks: &mut [Option<Clock>],
        thinking: &mut Thinking,
        max_moves: usize,
    ) -> Result<std::result::Result<usize, String>> {
        match self {
            Self::BuiltIn(player) => game.let_play(player, thinking, max_moves).map(Ok),
            Self::Outside(engine) => Ok(engine.play(game, clocks, thinking).map(|()| 1)),
        }
    }
}

/// The engines of a thread's last game, kept running so that its next game can reuse them.
#[derive(Default)]
pub(super) struct EnginePool(Vec<Engine>);

impl EnginePool {
    fn acquire(&mut self, bot: &str, game: &Match) -> Result<Contestant> {
        let Some(spec) = EngineSpec::read(bot) else { return game.position().player(bot).map(Contestant::BuiltIn) };
        let wanted = Engine::new(spec?, game);
        let idle = self.0.iter().position(|engine| engine.has_same_setup(&wanted));
        Ok(Contestant::Outside(Box::new(match idle {
            Some(index) => wanted.reusing_process_of(self.0.swap_remove(index)),
            None => wanted,
        })))
    }

    fn release(&mut self, contestant: Contestant) {
        if let Contestant::Outside(engine) = contestant {
            self.0.push(*engine);
        }
    }
}

/// Like [`Match::let_play_turn`], for any of the lab's bots.
#[doc(hidden)]
pub fn play_turn(bot: &str, game: &mut Match, thinking: &mut Thinking, chance: &mut Rng) -> Result<()> {
    super::bots::check(bot, game.position())?;
    let mut engine = match EnginePool::default().acquire(bot, game)? {
        Contestant::BuiltIn(mut player) => return game.let_play_turn(&mut player, thinking, chance),
        Contestant::Outside(engine) => engine,
    };
    let (mover, last) = (game.position().turn(), game.log().len() + game.position().move_cap());
    let mut clocks = vec![engine.clock(); game.position().seat_names().len()];
    while game.position().turn() == mover && game.log().len() < last {
        if let Err(reason) = engine.play(game, &mut clocks, thinking) {
            refuse!("the engine {reason}");
        }
        game.settle(chance)?;
    }
    Ok(())
}

/// Calls `visit` after each player's move and any chance outcomes that follow, with the move's number (from 1).
pub(super) fn each_turn(game: &Match, mut visit: impl FnMut(usize, Seat, &Position)) -> Result<()> {
    let (mut past, mut turn, mut mover) = (game.rewound(0)?, 0, 0);
    for entry in game.log() {
        if let Turn::Seat(seat) = entry.mover {
            (turn, mover) = (turn + 1, seat);
        }
        past.advance(&entry.text)?;
        if turn > 0 && past.position().turn() != Turn::Chance {
            visit(turn, mover, past.position());
        }
    }
    Ok(())
}

pub(super) fn check_range(what: &str, value: u64, range: std::ops::RangeInclusive<u64>) -> Result<()> {
    if !range.contains(&value) {
        refuse!("{what} must be from {} to {}, not {value}", range.start(), range.end());
    }
    Ok(())
}
