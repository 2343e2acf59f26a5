//! Many games of one kind, played a move at a time in step, for programs that learn.

use std::ops::Range;
use std::sync::Arc;

use super::encoded::observe;
use super::{Match, Spaces};
use crate::game::{Random, Rng, Seat, Seats, Turn, write_words};
use crate::search::{Search, vectorised};
use crate::{Result, refuse};

/// The bytes of one step's observations and masks.
const MAX_BYTES: usize = 1 << 31;
const MAX_GAMES: usize = 1 << 20;
/// A game that ends before anybody moves is dealt again, so many times at most.
const MAX_DEALS: usize = 1000;

/// The actions that are compared at once.
const WINDOW: usize = 8;
const CHANCE_STREAM: u64 = 0;
const CHOICE_STREAM: u64 = 1;

/// Many games from one position. One that ends starts again at once, so a seat is always to move in each.
pub struct Batch {
    games: Box<dyn Games>,
    spaces: Spaces,
    count: usize,
    shares_wins: bool,
    rng: Rng,
}

/// How a game ended: its winners, or none if it reached the move cap.
type Ending = (usize, Option<Seats>);

/// Where a [`Batch`] writes its positions. Each has the same length for every game.
pub struct Observations<'a> {
    /// What the seat to move sees.
    pub values: &'a mut [f32],
    /// Which actions are legal. It must start as all false.
    pub masks: &'a mut [bool],
    /// The seat to move.
    pub seats: &'a mut [i64],
}

/// Where a [`Batch`] writes what one step has led to. It must start as zeros.
pub struct Outcomes<'a> {
    /// For each game and seat, its [`reward`] if the game ended.
    pub rewards: &'a mut [f32],
    /// Whether each game ended by its rules.
    pub terminated: &'a mut [bool],
    /// Whether it was stopped at the move cap instead.
    pub truncated: &'a mut [bool],
}

/// A finished game is worth 1 to a seat that won, 0 to one that drew, and −1 to any other.
pub fn reward(winners: Seats, seat: Seat, shares_wins: bool) -> f32 {
    match winners.contains(seat) {
        true if shares_wins || winners.sole().is_some() => 1.0,
        true => 0.0,
        false => -1.0,
    }
}

impl Batch {
    /// Chance that `start` has not drawn yet is drawn afresh for each game.
    pub fn new(start: &Match, count: usize, seed: u64) -> Result<Self> {
        let (position, spaces) = (start.position(), start.position().spaces()?);
        let most = MAX_GAMES.min(MAX_BYTES / (size_of::<f32>() * spaces.observation_length() + spaces.action_count));
        if !(1..=most).contains(&count) {
            refuse!("a batch of this game has from 1 to {most} games, not {count}");
        }
        position.prepare();
        let games = position.game.games(count, seed)?;
        let (shares_wins, rng) = (start.kind().about().shares_wins, Rng::stream(seed, &[CHOICE_STREAM]));
        Ok(Self { games, spaces, count, shares_wins, rng })
    }

    /// How many games it has.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The sizes of one game's actions and observations.
    pub fn spaces(&self) -> &Spaces {
        &self.spaces
    }

    /// Writes the positions as they are now.
    pub fn observe(&self, observations: Observations) {
        self.games.observe(&self.spaces, observations);
    }

    /// A legal action for each game, each as likely as another.
    pub fn random_actions(&mut self) -> Vec<i64> {
        self.games.random_actions(&mut self.rng)
    }

    /// Makes one move in each game. If any is illegal, none is made.
    pub fn step(&mut self, actions: &[i64], outcomes: Outcomes) -> Result<()> {
        if actions.len() != self.count {
            refuse!("give one action for each of the {} games, not {}", self.count, actions.len());
        }
        let seats = outcomes.rewards.len() / self.count;
        for (game, winners) in self.games.step(actions)? {
            (outcomes.terminated[game], outcomes.truncated[game]) = (winners.is_some(), winners.is_none());
            for (seat, value) in outcomes.rewards[game * seats..][..seats].iter_mut().enumerate() {
                *value = winners.map_or(0.0, |winners| reward(winners, seat, self.shares_wins));
            }
        }
        Ok(())
    }
}

pub(super) trait Games: Send + Sync {
    fn observe(&self, spaces: &Spaces, observations: Observations);
    fn random_actions(&self, rng: &mut Rng) -> Vec<i64>;
    fn step(&mut self, actions: &[i64]) -> Result<Vec<Ending>>;
}

struct TypedGames<G: Search> {
    game: Arc<G>,
    start: G::State,
    /// One deal in which a seat is to move.
    playable: G::State,
    slots: Vec<Slot<G>>,
    /// The legal moves of all the games, one game after another, and their numbers.
    moves: Vec<G::Move>,
    actions: Vec<u32>,

    /// For each seat, the games in which it is about to move, and how. A seat's moves are made together, so that the
    /// processor can predict whose rules come next.
    chosen: Vec<Vec<(u32, G::Move)>>,
}

struct Slot<G: Search> {
    state: G::State,
    chance: Rng,
    length: usize,
    mover: Seat,
    /// Where its legal moves are.
    legal: Range<usize>,
}

pub(super) fn games<G: Search>(game: &Arc<G>, start: &G::State, count: usize, seed: u64) -> Result<Box<dyn Games>> {
    let slot = |number| Slot::<G> {
        state: start.clone(),
        chance: Rng::stream(seed, &[CHANCE_STREAM, number]),
        length: 0,
        mover: 0,
        legal: 0..0,
    };
    let mut trial = slot(0);
    trial.restart(game, start, start);
    if game.turn(&trial.state).seat().is_none() {
        refuse!("the game is over before anybody moves");
    }
    let (slots, (moves, actions)) = ((0..count as u64).map(slot).collect(), Default::default());
    let mut games = TypedGames {
        game: Arc::clone(game),
        start: start.clone(),
        playable: trial.state,
        slots,
        moves,
        actions,
        chosen: vec![Vec::new(); game.seat_names().len()],
    };
    for slot in &mut games.slots {
        slot.restart(game, start, &games.playable);
        slot.list(game, &mut games.moves);
    }
    games.number_moves();
    Ok(Box::new(games))
}

impl<G: Search> Slot<G> {
    /// Draws any chance that is due, and says whether the game goes on.
    #[inline(always)]
    fn settle(&mut self, game: &G) -> bool {
        while game.turn(&self.state) == Turn::Chance {
            game.roll(&mut self.state, &mut self.chance);
        }
        game.turn(&self.state) != Turn::Over
    }

    fn restart(&mut self, game: &G, start: &G::State, last_resort: &G::State) {
        self.length = 0;
        for _ in 0..MAX_DEALS {
            self.state.clone_from(start);
            if self.settle(game) {
                return;
            }
        }
        self.state.clone_from(last_resort);
    }

    #[inline(always)]
    fn list(&mut self, game: &G, moves: &mut Vec<G::Move>) {
        let first = moves.len();
        game.moves(&self.state, moves);
        (self.mover, self.legal) = (game.turn(&self.state).seat().unwrap_or_default(), first..moves.len());
    }
}

impl<G: Search> TypedGames<G> {
    fn number_moves(&mut self) {
        self.actions.clear();
        self.game.encoding().into_iter().for_each(|encoding| encoding.actions(&self.moves, &mut self.actions));
        self.actions.extend([0; WINDOW]);
    }

    /// Every plane of every game, if each is one word.
    #[inline(always)]
    fn words(&self, planes: usize) -> Option<Vec<u64>> {
        let encoding = self.game.encoding().filter(|encoding| encoding.has_word_planes())?;
        let mut all = vec![0; self.slots.len() * planes];
        for (slot, words) in self.slots.iter().zip(all.chunks_exact_mut(planes)) {
            encoding.observe_words(self.game.as_view(&slot.state)?, slot.mover, words);
        }
        Some(all)
    }

    /// Comparing a window at a time avoids a branch that cannot be predicted. The last may reach into the next game's.
    #[inline(always)]
    fn place_of(&self, action: i64, legal: &Range<usize>) -> Option<usize> {
        let (action, mut first) = (u32::try_from(action).ok()?, legal.start);
        while first < legal.end {
            let window: &[u32; WINDOW] = self.actions[first..].first_chunk()?;
            let hits = (0..WINDOW).fold(0u32, |hits, at| hits | u32::from(window[at] == action) << at);
            if hits != 0 {
                return Some(first + hits.trailing_zeros() as usize).filter(|&place| place < legal.end);
            }
            first += WINDOW;
        }
        None
    }
}

impl<G: Search> Games for TypedGames<G> {
    fn observe(&self, spaces: &Spaces, Observations { values, masks, seats }: Observations) {
        for ((slot, seat), mask) in self.slots.iter().zip(seats).zip(masks.chunks_exact_mut(spaces.action_count)) {
            self.actions[slot.legal.clone()].iter().for_each(|&action| mask[action as usize] = true);
            *seat = slot.mover as i64;
        }
        let (game, cells) = (&*self.game, spaces.plane_length());
        vectorised(
            #[inline(always)]
            || match self.words(spaces.planes.len()) {
                Some(words) => write_words(&words, cells, values),
                None => {
                    for (slot, values) in self.slots.iter().zip(values.chunks_exact_mut(spaces.observation_length())) {
                        observe(game, &slot.state, slot.mover, cells, values);
                    }
                }
            },
        );
    }

    fn random_actions(&self, rng: &mut Rng) -> Vec<i64> {
        self.slots.iter().map(|slot| self.actions[slot.legal.start + rng.below(slot.legal.len())].into()).collect()
    }

    fn step(&mut self, actions: &[i64]) -> Result<Vec<Ending>> {
        self.chosen.iter_mut().for_each(Vec::clear);
        for (number, (slot, &action)) in (0..).zip(self.slots.iter().zip(actions)) {
            match self.place_of(action, &slot.legal) {
                Some(place) => self.chosen[slot.mover].push((number, self.moves[place])),
                None => refuse!("action {action} is not legal in game {number} of the batch"),
            }
        }
        let (game, mut endings) = (&*self.game, Vec::new());

        self.moves.clear();
        for &(number, mv) in self.chosen.iter().flatten() {
            let slot = &mut self.slots[number as usize];
            game.apply(&mut slot.state, mv);
            slot.length += 1;
            let goes_on = slot.settle(game);
            if !goes_on || slot.length >= game.move_cap() {
                endings.push((number as usize, (!goes_on).then(|| game.winners(&slot.state))));
                slot.restart(game, &self.start, &self.playable);
            }
            slot.list(game, &mut self.moves);
        }
        self.number_moves();
        Ok(endings)
    }
}
