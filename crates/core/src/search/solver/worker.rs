//! One thread's search for an answer to one question: can this seat, the *attacker*, force a win?
//!
//! It is a depth-first search of an AND/OR graph. Positions can repeat in two ways.
//!
//! - Within a *run*, which is one turn's moves. The run is worth the best of its ways out, so a position that it has visited
//!   adds nothing. If no way out is good enough, that holds for every position in the run.
//! - Through several turns. Endless play is no win, so a position on the path is assumed to be none. What rests on
//!   that assumption is kept apart from the table, as in Tarjan's algorithm, until the assumption is borne out.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::{FxHashMap, FxHashSet};

use super::table::{Fact, Key};
use super::{Shared, Verdict};
use crate::game::{Seat, Turn};
use crate::search::{Budget, Meter, Search, Thinking};

/// Mirror images are looked for only this near the root. Further down they hardly ever meet.
const SYMMETRIC_PLIES: usize = 10;
const WORK_BETWEEN_POLLS: usize = 2048;
/// Other threads are told of this much of the path.
const SHARED_PLIES: usize = 64;
/// In log odds, for the move that last decided a position at this ply. Its proof is often there to be used again.
const KILLER_BONUS: f32 = 3.0;
const MIN_WORK_FOR_LINE: u64 = 2_000_000;
const NO_ASSUMPTION: u32 = u32::MAX;

/// A guess at the log odds that a seat wins from a position.
pub type Guide<'a, S> = &'a mut dyn FnMut(&S, Seat) -> f32;

#[derive(Clone, Copy)]
struct Outcome {
    verdict: Verdict,
    /// The moves in the longest line of a win's proof.
    height: u32,
    /// The earliest place in `assumed` on which it rests.
    assumes: u32,
    /// Whether it leaves out a position that the run had visited already.
    is_partial: bool,
}

impl Outcome {
    fn plain(verdict: Verdict, height: u32) -> Self {
        Self { verdict, height, assumes: NO_ASSUMPTION, is_partial: false }
    }
}

/// Why the search is being left.
pub(super) enum Stop {
    Spent,
    /// Another thread has answered for the position at this ply.
    Answered(usize),
}

#[derive(Clone, Copy)]
struct Child<M> {
    mv: M,
    key: Key,
    order: f32,
}

/// What is kept for each ply.
struct Level<G: Search> {
    state: G::State,
    key: Key,
    is_run_start: bool,
    is_published: bool,
    children: Vec<Child<G::Move>>,
    /// The move that last decided a position at this ply.
    killer: Option<G::Move>,
}

pub(super) struct Worker<'a, G: Search> {
    game: &'a G,
    shared: &'a Shared,
    guide: Guide<'a, G::State>,
    pub(super) meter: Meter,
    pub(super) thinking: &'a mut Thinking,
    attacker: Seat,
    /// The ply at which the search is cut off, if it is looking only for a short win.
    horizon: Option<usize>,
    levels: Vec<Level<G>>,
    moves: Vec<G::Move>,
    /// For each seat, the move that last ended the game well.
    finishers: [Option<G::Move>; 2],
    /// The starts of runs that are on the path, or whose answer rests on one that is, and the place of each.
    assumed: Vec<Key>,
    places: FxHashMap<Key, u32>,
    /// The positions within each run on the path, with the ply at which it starts.
    visited: Vec<(Key, u32)>,
    is_visited: FxHashSet<(Key, u32)>,
    next_poll: u64,
    counted: u64,
    is_last: bool,
}

impl<'a, G: Search> Worker<'a, G> {
    pub(super) fn new(
        game: &'a G,
        shared: &'a Shared,
        guide: Guide<'a, G::State>,
        meter: Meter,
        thinking: &'a mut Thinking,
    ) -> Self {
        let (levels, moves, finishers, assumed, places, visited, is_visited) = Default::default();
        let (attacker, horizon, next_poll, counted) = (0, None, 0, thinking.simulations);
        Self {
            game,
            shared,
            guide,
            meter,
            thinking,
            attacker,
            horizon,
            levels,
            moves,
            finishers,
            assumed,
            places,
            visited,
            is_visited,
            next_poll,
            counted,
            is_last: false,
        }
    }

    pub(super) fn guess(&mut self, state: &G::State, seat: Seat) -> f32 {
        (self.guide)(state, seat)
    }

    /// What the table says of a position, with the height of a win's proof.
    pub(super) fn known(&mut self, state: &G::State, ply: usize, attacker: Seat) -> Option<(Verdict, u32)> {
        (self.attacker, self.horizon) = (attacker, None);
        self.look_up(self.key(state, ply), ply).map(|outcome| (outcome.verdict, outcome.height))
    }

    /// Gives it a little more work, though the other threads have stopped and the budget may be spent.
    pub(super) fn run_on(&mut self) {
        let work = self.shared.positions.load(Relaxed) / 4 + MIN_WORK_FOR_LINE;
        (self.meter, self.is_last) = (Budget::Sims(work).start(self.thinking), true);
    }

    /// The answer for a position `ply` moves after the first, and the move that decides it if the mover has one.
    pub(super) fn ask(
        &mut self,
        state: &G::State,
        ply: usize,
        attacker: Seat,
        depth: Option<usize>,
    ) -> Result<(Verdict, Option<G::Move>), Stop> {
        (self.attacker, self.horizon) = (attacker, depth.map(|depth| ply + depth));
        self.reach(ply + 1, state);
        self.levels[..ply].iter_mut().for_each(|level| level.is_run_start = false);
        let key = self.key(state, ply);
        (self.levels[ply].state, self.levels[ply].key, self.levels[ply].killer) = (state.clone(), key, None);
        let outcome = self.search_run(ply, false);
        self.shared.positions.fetch_add(self.thinking.simulations - self.counted, Relaxed);
        self.counted = self.thinking.simulations;
        let verdict = outcome?.verdict;
        Ok((verdict, self.levels[ply].killer.filter(|_| verdict != Verdict::Unknown)))
    }

    #[inline]
    fn key(&self, state: &G::State, ply: usize) -> Key {
        if ply <= SYMMETRIC_PLIES { self.game.symmetric_key(state) } else { self.game.key(state) }
    }

    #[inline]
    fn reach(&mut self, ply: usize, like: &G::State) {
        while self.levels.len() <= ply {
            let (key, children) = Default::default();
            self.levels.push(Level {
                state: like.clone(),
                key,
                is_run_start: false,
                is_published: false,
                children,
                killer: None,
            });
        }
    }

    /// Searches a position at which a seat's run of moves starts.
    fn search_run(&mut self, ply: usize, may_be_answered: bool) -> Result<Outcome, Stop> {
        let (key, place, first_visited) = (self.levels[ply].key, self.assumed.len() as u32, self.visited.len());
        if let Some(&assumes) = self.places.get(&key) {
            return Ok(Outcome { assumes, ..Outcome::plain(Verdict::NoWin, 0) });
        }
        self.assumed.push(key);
        self.places.insert(key, place);
        self.levels[ply].is_run_start = may_be_answered;
        let before = self.thinking.simulations;
        let searched = match self.search(ply, ply) {
            Err(Stop::Answered(answered)) if answered == ply => {
                self.look_up(key, ply).map(|outcome| (outcome, true)).ok_or(Stop::Answered(ply))
            }
            searched => searched,
        };
        if std::mem::take(&mut self.levels[ply].is_published) {
            self.shared.busy(key).store(0, Relaxed);
        }
        let work = self.thinking.simulations - before;
        let settled =
            searched.as_ref().ok().filter(|(outcome, _)| outcome.verdict != Verdict::NoWin || outcome.assumes >= place);
        while self.visited.len() > first_visited
            && let Some(visit) = self.visited.pop()
        {
            self.is_visited.remove(&visit);
            if let Some(&(outcome @ Outcome { is_partial: true, .. }, false)) = settled {
                self.store(visit.0, outcome, ply, 0);
            }
        }
        if settled.is_some() || searched.is_err() {
            while self.assumed.len() > place as usize
                && let Some(assumed) = self.assumed.pop()
            {
                self.places.remove(&assumed);
                if let Some(&(outcome, _)) = settled.filter(|(outcome, _)| assumed == key || outcome.assumes == place) {
                    self.store(assumed, outcome, ply, work);
                }
            }
        }
        let is_settled = settled.is_some();
        match searched {
            Ok((outcome, _)) if is_settled => Ok(Outcome::plain(outcome.verdict, outcome.height)),
            Ok((outcome, _)) => Ok(Outcome { is_partial: false, ..outcome }),
            // The answer has been overwritten since it was seen.
            Err(Stop::Answered(answered)) if answered == ply => self.search_run(ply, may_be_answered),
            Err(stop) => Err(stop),
        }
    }

    /// Searches a position within the run that starts at ply `run`.
    fn search_within(&mut self, ply: usize, run: usize) -> Result<Outcome, Stop> {
        let (key, before) = (self.levels[ply].key, self.thinking.simulations);
        if key == self.levels[run].key || !self.is_visited.insert((key, run as u32)) {
            let other = 1 - self.mover(ply);
            return Ok(Outcome { is_partial: true, ..Outcome::plain(Verdict::Won(other), 0) });
        }
        self.visited.push((key, run as u32));
        self.levels[ply].is_run_start = false;
        let (outcome, _) = self.search(ply, run)?;
        if !outcome.is_partial && outcome.assumes == NO_ASSUMPTION {
            self.store(key, outcome, ply, self.thinking.simulations - before);
        }
        Ok(outcome)
    }

    fn mover(&self, ply: usize) -> Seat {
        self.game.turn(&self.levels[ply].state).seat().unwrap_or(0)
    }

    /// Whether the mover need look no further.
    #[inline(always)]
    fn decides(&self, verdict: Verdict, mover: Seat) -> bool {
        match verdict {
            Verdict::Won(winner) => winner == mover,
            Verdict::NoWin => mover != self.attacker,
            Verdict::Unknown => mover != self.attacker && self.horizon.is_some(),
        }
    }

    /// Tries the moves of a position, and says too whether one of them decided it.
    #[inline(always)]
    fn search(&mut self, ply: usize, run: usize) -> Result<(Outcome, bool), Stop> {
        let remembered = self.assumed.len() + self.visited.len();
        if ply >= self.horizon.unwrap_or(self.shared.max_ply) || remembered > self.shared.max_remembered {
            return Ok((Outcome::plain(Verdict::Unknown, 0), false));
        }
        if self.levels.len() <= ply + 1 {
            self.reach(ply + 1, &self.levels[ply].state.clone());
        }
        let mut children = std::mem::take(&mut self.levels[ply].children);
        let mut all = Outcome::plain(Verdict::Won(1 - self.mover(ply)), 0);
        let decided = match self.list_children(ply, &mut children, &mut all) {
            Ok(None) => self.search_children(ply, run, &mut children, &mut all),
            listed => listed,
        };
        self.levels[ply].children = children;
        let Some((mv, outcome)) = decided? else { return Ok((Outcome { height: all.height + 1, ..all }, false)) };
        self.levels[ply].killer = Some(mv);
        // The assumptions that earlier moves left behind still wait for an answer.
        let assumes = if outcome.verdict == Verdict::NoWin { outcome.assumes.min(all.assumes) } else { NO_ASSUMPTION };
        Ok((Outcome { verdict: outcome.verdict, height: outcome.height + 1, assumes, is_partial: false }, true))
    }

    /// Lists the moves that need a search. The others decide the position, or are added to `all`.
    #[inline(always)]
    fn list_children(
        &mut self,
        ply: usize,
        children: &mut Vec<Child<G::Move>>,
        all: &mut Outcome,
    ) -> Result<Option<(G::Move, Outcome)>, Stop> {
        let mover = self.mover(ply);
        self.moves.clear();
        self.game.moves(&self.levels[ply].state, &mut self.moves);
        if let Some(finisher) = self.moves.iter().position(|&mv| Some(mv) == self.finishers[mover]) {
            self.moves.swap(0, finisher);
        }
        children.clear();
        for index in 0..self.moves.len() {
            let mv = self.moves[index];
            self.thinking.simulations += 1;
            if self.thinking.simulations >= self.next_poll {
                self.poll(ply)?;
            }
            self.make(ply, mv);
            let child = &self.levels[ply + 1].state;
            let verdict = match self.game.turn(child) {
                Turn::Over => self.game.winners(child).sole().map_or(Verdict::NoWin, Verdict::Won),
                Turn::Seat(_) if self.horizon != Some(ply + 1) => {
                    children.push(Child { mv, key: self.key(child, ply + 1), order: 0.0 });
                    continue;
                }
                Turn::Seat(_) | Turn::Chance => Verdict::Unknown,
            };
            if self.decides(verdict, mover) {
                self.finishers[mover] = Some(mv);
                return Ok(Some((mv, Outcome::plain(verdict, 0))));
            }
            all.add(Outcome::plain(verdict, 0));
        }
        children.iter().for_each(|child| self.shared.table.touch(child.key));
        let mut kept = 0;
        for index in 0..children.len() {
            match self.look_up(children[index].key, ply + 1) {
                Some(outcome) if self.decides(outcome.verdict, mover) => {
                    return Ok(Some((children[index].mv, outcome)));
                }
                Some(outcome) => all.add(outcome),
                None => (children[kept], kept) = (children[index], kept + 1),
            }
        }
        children.truncate(kept);
        Ok(None)
    }

    #[inline(always)]
    fn search_children(
        &mut self,
        ply: usize,
        run: usize,
        children: &mut Vec<Child<G::Move>>,
        all: &mut Outcome,
    ) -> Result<Option<(G::Move, Outcome)>, Stop> {
        let (mover, count) = (self.mover(ply), children.len());
        if count > 1 {
            for child in children.iter_mut() {
                self.make(ply, child.mv);
                child.order = (self.guide)(&self.levels[ply + 1].state, mover);
                if Some(child.mv) == self.levels[ply].killer {
                    child.order += KILLER_BONUS;
                }
            }
            children.sort_by(|one, other| other.order.total_cmp(&one.order));
        }
        let mut index = 0;
        while let Some(&Child { mv, key, order }) = children.get(index) {
            index += 1;
            // Once the best move has failed they probably all will, so one that another thread has begun can wait.
            if (2..=count).contains(&index) && self.shared.busy(key).load(Relaxed) == key.short() {
                children.push(Child { mv, key, order });
                continue;
            }
            let outcome = match (index > 1).then(|| self.look_up(key, ply + 1)).flatten() {
                Some(outcome) => outcome,
                None => {
                    self.make(ply, mv);
                    self.levels[ply + 1].key = key;
                    if self.mover(ply + 1) == mover && self.game.is_same_turn(&self.levels[ply + 1].state) {
                        self.search_within(ply + 1, run)?
                    } else {
                        self.search_run(ply + 1, true)?
                    }
                }
            };
            if self.decides(outcome.verdict, mover) {
                return Ok(Some((mv, outcome)));
            }
            all.add(outcome);
        }
        Ok(None)
    }

    #[inline(always)]
    fn make(&mut self, ply: usize, mv: G::Move) {
        if let [level, next, ..] = &mut self.levels[ply..] {
            next.state.clone_from(&level.state);
            self.game.apply(&mut next.state, mv);
        }
    }

    #[inline(always)]
    fn look_up(&self, key: Key, ply: usize) -> Option<Outcome> {
        let mut found = None;
        for fact in self.shared.table.facts(key) {
            match fact {
                Fact::Wins(seat, height) => return Some(Outcome::plain(Verdict::Won(seat), height)),
                Fact::CannotWin(seat) if seat == self.attacker => found = Some(Verdict::NoWin),
                Fact::NoWinWithin(seat, depth)
                    if seat == self.attacker && self.horizon.is_some_and(|horizon| horizon <= ply + depth as usize) =>
                {
                    found = found.or(Some(Verdict::Unknown));
                }
                _ => {}
            }
        }
        found.map(|verdict| Outcome::plain(verdict, 0))
    }

    #[inline]
    fn store(&self, key: Key, outcome: Outcome, ply: usize, work: u64) {
        let fact = match (outcome.verdict, self.horizon) {
            // Finding it again takes one move.
            _ if work == 1 => return,
            (Verdict::Won(seat), _) => Fact::Wins(seat, outcome.height),
            (Verdict::NoWin, _) => Fact::CannotWin(self.attacker),
            (Verdict::Unknown, Some(horizon)) if work > 0 => Fact::NoWinWithin(self.attacker, (horizon - ply) as u32),
            (Verdict::Unknown, _) => return,
        };
        self.shared.table.put(key, fact, work);
    }

    /// Reads the meter, tells the other threads where this one is, and sees whether they have answered for it.
    #[cold]
    fn poll(&mut self, ply: usize) -> Result<(), Stop> {
        let work = self.thinking.simulations;
        self.shared.positions.fetch_add(work - std::mem::replace(&mut self.counted, work), Relaxed);
        self.next_poll = work + self.game.moves_between_clock_readings().min(WORK_BETWEEN_POLLS) as u64;
        if self.meter.is_spent(self.thinking) || self.shared.is_done.load(Relaxed) && !self.is_last {
            return Err(Stop::Spent);
        }
        for above in (0..ply.min(SHARED_PLIES)).filter(|_| self.shared.has_helpers) {
            let Level { key, is_run_start: true, .. } = self.levels[above] else { continue };
            if self.look_up(key, above).is_some() {
                return Err(Stop::Answered(above));
            }
            self.shared.busy(key).store(key.short(), Relaxed);
            self.levels[above].is_published = true;
        }
        Ok(())
    }
}

impl Outcome {
    /// Takes in a move that did not decide the position.
    #[inline(always)]
    fn add(&mut self, other: Self) {
        if self.verdict != Verdict::Unknown && !matches!(other.verdict, Verdict::Won(_)) {
            self.verdict = other.verdict;
        }
        (self.height, self.assumes) = (self.height.max(other.height), self.assumes.min(other.assumes));
        self.is_partial |= other.is_partial;
    }
}

impl Shared {
    #[inline]
    fn busy(&self, key: Key) -> &AtomicU64 {
        &self.busy[key.short() as usize % self.busy.len()]
    }
}
