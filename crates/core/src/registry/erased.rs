//! Type erasure: a game of any type behind one trait object, which [`Position`] wraps.

use std::any::Any;
use std::sync::Arc;

use serde_json::value::{RawValue, to_raw_value};

use super::encoded::Encoded;
use super::words::CHANCE_MARK;
use super::{Entry, Frame, Player, Position, conformance};
use crate::game::{Advice, Curve, Export, Kit, Map, Random, Rng, Seat, Seats, Settings, Turn, split_assignment};
use crate::search::{Bot, BotInfo, Budget, Search, Solution, Thinking, bots_for, perft, solver};
use crate::text::unknown;
use crate::{Error, Name, Result, refuse, work_limits};

type MoveVisitor<'a> = &'a mut dyn FnMut(Seat, usize, &[i64], bool);

/// Methods without a comment here are described on [`Position`].
pub(super) trait Erased: Encoded + Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn Erased>;
    /// A position that the viewer cannot tell from this one.
    fn sampled(&self, viewer: Option<Seat>, rng: &mut Rng) -> Box<dyn Erased>;
    fn same_state(&self, other: &dyn Erased) -> bool;
    fn seat_names(&self) -> &[Name];
    fn move_cap(&self) -> usize;
    fn turn(&self) -> Turn;
    fn score(&self, seat: Seat) -> i64;
    fn winners(&self) -> Seats;
    fn legal(&self) -> Vec<String>;
    fn frame(&self, viewer: Option<Seat>, position: &Position) -> Result<Frame>;
    fn frame_text(&self, viewer: Option<Seat>, position: &Position) -> Result<Box<RawValue>>;
    fn diagram(&self, viewer: Option<Seat>) -> String;
    fn picture(&self, viewer: Option<Seat>) -> String;
    fn exports(&self, viewer: Option<Seat>) -> Vec<Export>;
    fn open_exports(&self) -> Vec<Export>;
    fn hides(&self, mover: Turn, text: &str, viewer: Option<Seat>) -> bool;
    fn has_secrets(&self) -> bool;
    fn budget_spans_turn(&self) -> bool;
    /// Secrets that would look the same to the viewer as the true ones do.
    fn sample_secrets(&self, viewer: Option<Seat>, rng: &mut Rng) -> Vec<String>;
    fn advice(&self) -> Option<Advice>;
    fn rules_text(&self) -> Vec<String>;
    fn kit(&self) -> Option<Kit>;
    fn is_out(&self, seat: Seat) -> bool;
    fn holdings(&self, seat: Seat) -> Vec<(Name, i64)>;
    fn seat_colour(&self, seat: Seat) -> Option<[u8; 3]>;
    fn curves(&self) -> Vec<Curve>;
    fn map(&self) -> Option<Map>;
    fn cell_taken(&self, text: &str) -> Option<u16>;
    /// Plays a log through. `visit` is given each player's move: who made it, of how many, and the scores before it.
    fn retrace(&self, log: &[Entry], visit: MoveVisitor<'_>) -> Result<()>;
    fn perft(&self, depth: usize, rng: &Rng) -> Result<u64>;
    #[cfg(feature = "testing")]
    fn plain_value(&self, limit: usize) -> Option<solver::Value>;
    fn check_solvable(&self) -> Result<()>;
    fn solve(&self, budget: Budget, wants_line: bool, thinking: &mut Thinking) -> Result<Solution>;
    fn bots(&self) -> Vec<BotInfo>;
    fn player(&self, spec: &str) -> Result<Player>;
    fn prepare(&self);
    fn prepare_player(&self, player: &mut Player, thinking: &mut Thinking);
    fn conform(&self, seed: u64) -> Result<()>;
    fn continues(&self, word: &str) -> bool;
    /// The moves that a shortcut stands for, if `text` is one.
    fn expand(&self, text: &str) -> Option<Result<Vec<String>>>;
    /// Draws an outcome, in the form that [`Erased::advance`] takes.
    fn draw_chance(&self, random: &mut dyn Random) -> String;
    /// Makes one move or chance outcome happen, or changes nothing.
    fn advance(&mut self, text: &str) -> Result<Entry>;
    /// Makes at most `limit` of the moves that a bot plans.
    fn let_play(
        &mut self,
        player: &mut Player,
        thinking: &mut Thinking,
        limit: usize,
        log: &mut Vec<Entry>,
    ) -> Result<()>;
}

pub(super) struct Typed<G: Search> {
    pub(super) game: Arc<G>,
    seat_names: Arc<[Name]>,
    pub(super) state: G::State,
}

impl<G: Search> Typed<G> {
    pub(super) fn start(game: G) -> Self {
        let seat_names = game.seat_names().iter().map(|name| name.as_ref().to_owned().into()).collect();
        Self { state: game.start(), game: Arc::new(game), seat_names }
    }

    pub(super) fn view(&self, viewer: Option<Seat>) -> G::View {
        self.game.view(&self.state, viewer)
    }

    fn mover(&self) -> Result<Seat> {
        match self.turn() {
            Turn::Seat(seat) => Ok(seat),
            Turn::Chance => refuse!("a chance outcome, written with {CHANCE_MARK}, is missing before this move"),
            Turn::Over => refuse!("the game is over"),
        }
    }

    fn make(&mut self, mv: G::Move) -> Result<Entry> {
        let mover = Turn::Seat(self.mover()?);
        self.game.check(&self.state, mv)?;
        let text = self.game.write_move_at(&self.state, mv);
        self.game.apply(&mut self.state, mv);
        Ok(Entry { mover, text })
    }

    fn with_state(&self, state: G::State) -> Box<dyn Erased> {
        Box::new(Self { game: Arc::clone(&self.game), seat_names: Arc::clone(&self.seat_names), state })
    }

    pub(super) fn moves(&self) -> Vec<G::Move> {
        let mut moves = Vec::new();
        if self.turn().seat().is_some() {
            self.game.moves(&self.state, &mut moves);
        }
        moves
    }

    fn framed<S>(&self, scene: S, viewer: Option<Seat>, position: &Position) -> Result<Frame<S>> {
        work_limits::check_time()?;
        let to_move = self.turn().seat();
        // The moves open to a player can give away what only that player knows.
        let may_see_moves = viewer == to_move || !self.game.has_secrets();
        let moves = if may_see_moves { self.moves() } else { Vec::new() };
        work_limits::check_moves(moves.len())?;
        Ok(Frame {
            over: self.turn() == Turn::Over,
            to_move,
            legal: self.game.write_legal_moves(&self.state, &moves),
            scores: position.scores(),
            winners: self.winners().iter().collect(),
            scene,
        })
    }
}

impl<G: Search> Erased for Typed<G> {
    fn duplicate(&self) -> Box<dyn Erased> {
        self.with_state(self.state.clone())
    }

    fn sampled(&self, viewer: Option<Seat>, rng: &mut Rng) -> Box<dyn Erased> {
        self.with_state(self.game.sample(&self.view(viewer), rng))
    }

    fn same_state(&self, other: &dyn Erased) -> bool {
        (other as &dyn Any)
            .downcast_ref::<Self>()
            .is_some_and(|other| other.game.identity() == self.game.identity() && other.state == self.state)
    }

    fn seat_names(&self) -> &[Name] {
        &self.seat_names
    }

    fn move_cap(&self) -> usize {
        self.game.move_cap()
    }

    fn turn(&self) -> Turn {
        self.game.turn(&self.state)
    }

    fn score(&self, seat: Seat) -> i64 {
        self.game.score(&self.state, seat)
    }

    fn winners(&self) -> Seats {
        if self.turn() == Turn::Over { self.game.winners(&self.state) } else { Seats::NONE }
    }

    fn legal(&self) -> Vec<String> {
        self.game.write_legal_moves(&self.state, &self.moves())
    }

    fn frame(&self, viewer: Option<Seat>, position: &Position) -> Result<Frame> {
        let scene = serde_json::to_value(self.game.scene(&self.view(viewer))).map_err(bad_scene)?;
        let frame = self.framed(scene, viewer, position)?;
        work_limits::check_frame(|| to_raw_value(&frame).map_or(0, |text| text.get().len())).map(|()| frame)
    }

    fn frame_text(&self, viewer: Option<Seat>, position: &Position) -> Result<Box<RawValue>> {
        let frame = self.framed(self.game.scene(&self.view(viewer)), viewer, position)?;
        let text = to_raw_value(&frame).map_err(bad_scene)?;
        work_limits::check_frame(|| text.get().len()).map(|()| text)
    }

    fn diagram(&self, viewer: Option<Seat>) -> String {
        self.game.diagram(&self.view(viewer))
    }

    fn picture(&self, viewer: Option<Seat>) -> String {
        self.game.picture(&self.view(viewer))
    }

    fn exports(&self, viewer: Option<Seat>) -> Vec<Export> {
        self.game.exports(&self.view(viewer))
    }

    fn hides(&self, mover: Turn, text: &str, viewer: Option<Seat>) -> bool {
        self.game.hides(&self.state, mover, text.trim_start_matches(CHANCE_MARK), viewer)
    }

    fn open_exports(&self) -> Vec<Export> {
        self.game.exports(&self.game.open_view(&self.state))
    }

    fn has_secrets(&self) -> bool {
        self.game.has_secrets()
    }

    fn budget_spans_turn(&self) -> bool {
        self.game.budget_spans_turn()
    }

    fn sample_secrets(&self, viewer: Option<Seat>, rng: &mut Rng) -> Vec<String> {
        self.game.secrets_behind(&self.game.sample(&self.view(viewer), rng), viewer)
    }

    fn advice(&self) -> Option<Advice> {
        self.game.advise(&self.view(Some(self.turn().seat()?)))
    }

    fn rules_text(&self) -> Vec<String> {
        self.game.rules_text()
    }

    fn kit(&self) -> Option<Kit> {
        self.game.kit()
    }

    fn is_out(&self, seat: Seat) -> bool {
        self.game.is_out(&self.state, seat)
    }

    fn holdings(&self, seat: Seat) -> Vec<(Name, i64)> {
        let holdings = self.game.reporting().holdings(&self.state, seat);
        if holdings.is_empty() { vec![("score".into(), self.score(seat))] } else { holdings }
    }

    fn seat_colour(&self, seat: Seat) -> Option<[u8; 3]> {
        self.game.reporting().seat_colour(seat)
    }

    fn curves(&self) -> Vec<Curve> {
        self.game.reporting().curves()
    }

    fn map(&self) -> Option<Map> {
        self.game.reporting().map()
    }

    fn cell_taken(&self, text: &str) -> Option<u16> {
        self.game.reporting().cell_taken(self.game.read_move(text).ok()?)
    }

    fn retrace(&self, log: &[Entry], visit: MoveVisitor<'_>) -> Result<()> {
        let (game, mut state, mut moves, mut scores) = (&*self.game, self.state.clone(), Vec::new(), Vec::new());
        for Entry { mover, text } in log {
            work_limits::check_time()?;
            let Turn::Seat(seat) = *mover else {
                game.apply_chance(&mut state, text.strip_prefix(CHANCE_MARK).unwrap_or(text))?;
                continue;
            };
            moves.clear();
            game.moves(&state, &mut moves);
            scores.clear();
            scores.extend((0..game.seat_names().len()).map(|seat| game.score(&state, seat)));
            let mv = game.read_move_at(&state, text)?;
            visit(seat, moves.len(), &scores, game.end_turn(&state) == Some(mv));
            game.apply(&mut state, mv);
        }
        Ok(())
    }

    fn perft(&self, depth: usize, rng: &Rng) -> Result<u64> {
        perft(&*self.game, &self.state, depth, rng)
    }

    #[cfg(feature = "testing")]
    fn plain_value(&self, limit: usize) -> Option<solver::Value> {
        solver::plain::value(&*self.game, &self.state, limit)
    }

    fn check_solvable(&self) -> Result<()> {
        solver::check(&*self.game, &self.state).map(drop)
    }

    fn solve(&self, budget: Budget, wants_line: bool, thinking: &mut Thinking) -> Result<Solution> {
        solver::solve(&*self.game, &self.state, budget, wants_line, thinking)
    }

    fn bots(&self) -> Vec<BotInfo> {
        bots_for(&*self.game).into_iter().map(|kind| kind.info).collect()
    }

    fn player(&self, spec: &str) -> Result<Player> {
        let kinds = bots_for(&*self.game);
        let mut parts = spec.split(':');
        let name = parts.next().unwrap_or_default().trim();
        let kind = kinds
            .iter()
            .find(|kind| kind.info.name.eq_ignore_ascii_case(name))
            .ok_or_else(|| unknown("bot", name, kinds.iter().map(|kind| &kind.info.name)))?;
        let bot = (parts.map(split_assignment).collect::<Result<Vec<_>>>())
            .and_then(|given| Settings::read(&kind.info.options, given))
            .and_then(|settings| (kind.build)(&settings))
            .map_err(|error| error.at(format_args!("bot {}", kind.info.name)))?;
        Ok(Player { name: kind.info.name.clone(), game: self.game.identity(), bot: Box::new(bot) })
    }

    fn prepare(&self) {
        self.game.prepare();
    }

    fn prepare_player(&self, player: &mut Player, thinking: &mut Thinking) {
        if let Some(bot) = player.bot.downcast_mut::<Box<dyn Bot<G>>>().filter(|_| player.game == self.game.identity())
        {
            bot.prepare(&self.game, thinking);
        }
    }

    fn conform(&self, seed: u64) -> Result<()> {
        conformance::check_rules(&*self.game, seed)
    }

    fn continues(&self, word: &str) -> bool {
        self.game.continues(word)
    }

    fn expand(&self, text: &str) -> Option<Result<Vec<String>>> {
        let moves = self.game.expand(&self.view(Some(self.turn().seat()?)), text)?;
        Some(moves.map(|moves| moves.into_iter().map(|mv| self.game.write_move(mv)).collect()))
    }

    fn draw_chance(&self, random: &mut dyn Random) -> String {
        format!("{CHANCE_MARK}{}", self.game.draw_chance(&self.state, random))
    }

    fn advance(&mut self, text: &str) -> Result<Entry> {
        work_limits::check_time()?;
        let Some(outcome) = text.strip_prefix(CHANCE_MARK) else {
            self.mover()?;
            return self.make(self.game.read_move_at(&self.state, text)?);
        };
        if self.turn() != Turn::Chance {
            refuse!("nothing is dealt or rolled at this point");
        }
        self.game.apply_chance(&mut self.state, outcome)?;
        Ok(Entry { mover: Turn::Chance, text: text.to_owned() })
    }

    fn let_play(
        &mut self,
        player: &mut Player,
        thinking: &mut Thinking,
        limit: usize,
        log: &mut Vec<Entry>,
    ) -> Result<()> {
        let seat = self.mover()?;
        let name = &player.name;
        let broken = |fault: &str| Error::system(format!("bot {name} {fault}"));
        let bot = player.bot.downcast_mut::<Box<dyn Bot<G>>>().filter(|_| player.game == self.game.identity());
        let bot = bot.ok_or_else(|| broken("was made for another game"))?;
        let plan = bot.plan(&self.game, &self.view(Some(seat)), seat, thinking);
        if plan.is_empty() {
            return Err(broken("found no move"));
        }
        for mv in plan.into_iter().take(limit) {
            if self.turn() != Turn::Seat(seat) {
                break;
            }
            work_limits::check_time()?;
            log.push(self.make(mv).map_err(|why| broken(&format!("played {}, but {why}", self.game.write_move(mv))))?);
        }
        Ok(())
    }
}

pub(super) fn bad_scene(error: serde_json::Error) -> Error {
    Error::system(format!("the game's scene cannot be written as JSON: {error}"))
}
