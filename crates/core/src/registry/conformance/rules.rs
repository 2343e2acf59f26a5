//! The conformance checks that need a game's own types.

use super::super::Spaces;
use super::super::encoded::spaces_of;
use super::super::erased::bad_scene;
use super::super::words::CHANCE_MARK;
use super::require;
use crate::Result;
use crate::game::{MAX_SEATS, Plane, Planes, Random, Rng, Seat, Turn};
use crate::search::Search;

const GAMES: usize = 3;
/// Moves from earlier positions that are tried in each later one.
const STRAY_MOVES: usize = 12;
/// A secret shorter than this could turn up in a drawing by accident.
const MIN_SECRET_BYTES: usize = 6;

pub(in crate::registry) fn check_rules<G: Search>(game: &G, seed: u64) -> Result<()> {
    let seats = game.seat_names().len();
    require!((1..=MAX_SEATS).contains(&seats), "a game needs 1 to {MAX_SEATS} seats, not {seats}");
    let mut checker = Checker {
        game,
        spaces: spaces_of(game, &game.start()).ok(),
        rng: Rng::new(seed),
        seen: Vec::new(),
        saw_hidden_entry: false,
        saw_other_sample: false,
    };
    (0..GAMES).try_for_each(|_| checker.play_one_game())?;
    require!(
        checker.saw_other_sample || !checker.saw_hidden_entry,
        "a view shows a secret: the true state can always be rebuilt from it"
    );
    require!(
        checker.saw_hidden_entry || !checker.saw_other_sample,
        "a view leaves something out, but the moves that made it are not hidden"
    );
    require!(game.has_secrets() || !checker.saw_hidden_entry, "moves are hidden, but has_secrets is false");
    Ok(())
}

struct Checker<'a, G: Search> {
    game: &'a G,
    spaces: Option<Spaces>,
    rng: Rng,
    seen: Vec<G::Move>,
    /// Some move or outcome was hidden from some viewer.
    saw_hidden_entry: bool,
    /// Some sample differed from the truth.
    saw_other_sample: bool,
}

impl<G: Search> Checker<'_, G> {
    fn play_one_game(&mut self) -> Result<()> {
        let game = self.game;
        let mut state = game.start();
        let mut log = Vec::new();
        loop {
            let turn = game.turn(&state);
            let text = match turn {
                Turn::Over => return self.check_views(&state, &log),
                Turn::Chance => self.check_chance(&mut state)?,
                Turn::Seat(seat) => {
                    require!(seat < game.seat_names().len(), "seat {seat} is to move, but there is no such seat");
                    self.check_views(&state, &log)?;
                    self.check_move(&mut state)?
                }
            };
            let is_word = !text.is_empty() && !text.contains(|c: char| c.is_whitespace() || c == '#');
            require!(is_word && !text.starts_with(CHANCE_MARK), "{text:?} cannot stand as one word in a Record");
            log.push((turn, text));
            require!(log.len() <= game.move_cap(), "a random game did not end within the move cap");
        }
    }

    fn check_chance(&mut self, state: &mut G::State) -> Result<String> {
        let mut rolled = state.clone();
        self.game.roll(&mut rolled, &mut self.rng.clone());
        let before = state.clone();
        require!(self.game.apply_chance(state, "?!").is_err(), "nonsense was accepted as a chance outcome");
        require!(*state == before, "a refused chance outcome changed the state");
        let outcome = self.game.draw_chance(state, &mut self.rng);
        self.game.apply_chance(state, &outcome)?;
        require!(*state == rolled, "roll and draw_chance disagree on {outcome}");
        Ok(outcome)
    }

    fn check_move(&mut self, state: &mut G::State) -> Result<String> {
        let game = self.game;
        let legal = listed(game, state);
        require!(!legal.is_empty(), "the seat to move has no move in {state:?}");
        let mut texts = std::collections::HashSet::new();
        for &mv in &legal {
            let text = game.write_move(mv);
            require!(game.read_move(&text) == Ok(mv), "{text} does not read back as {mv:?}");
            let short = game.write_move_at(state, mv);
            require!(game.read_move_at(state, &short) == Ok(mv), "{short} does not read back as {mv:?}");
            require!(game.check(state, mv).is_ok(), "{text} is listed but refused");
            require!(texts.insert(text), "{mv:?} is listed twice");
        }
        self.check_actions(&legal)?;
        self.seen.push(legal[self.rng.below(legal.len())]);
        for _ in 0..STRAY_MOVES {
            let stray = self.seen[self.rng.below(self.seen.len())];
            require!(
                legal.contains(&stray) || game.check(state, stray).is_err(),
                "{stray:?} is accepted but not listed"
            );
        }
        require!(game.end_turn(state).is_none_or(|mv| legal.contains(&mv)), "end_turn gives an illegal move");
        let mv = game.random_move(state, &mut self.rng);
        require!(legal.contains(&mv), "random_move gave {mv:?}, which is not listed");
        let text = game.write_move_at(state, mv);
        game.apply(state, mv);
        Ok(text)
    }

    fn check_views(&mut self, state: &G::State, log: &[(Turn, String)]) -> Result<()> {
        let game = self.game;
        let seats = 0..game.seat_names().len();
        for viewer in seats.clone().map(Some).chain([None]) {
            let view = game.view(state, viewer);
            let sample = game.sample(&view, &mut self.rng);
            self.saw_other_sample |= sample != *state;
            require!(game.view(&sample, viewer) == view, "a sample does not fit the view that it came from");
            let public =
                |state| (game.turn(state), seats.clone().map(|seat| game.score(state, seat)).collect::<Vec<_>>());
            require!(public(&sample) == public(state), "the turn or the scores give a secret away");
            if viewer.is_some() && viewer == game.turn(state).seat() {
                require!(listed(game, &sample) == listed(game, state), "the legal moves give a secret away");
            }
            self.check_hidden(state, log, viewer)?;
            viewer.map_or(Ok(()), |seat| self.check_observation(&view, seat))?;
        }
        Ok(())
    }

    fn check_actions(&self, legal: &[G::Move]) -> Result<()> {
        let Some(encoding) = self.game.encoding() else { return Ok(()) };
        let (mut actions, mut numbers) = (Vec::new(), std::collections::HashSet::new());
        encoding.actions(legal, &mut actions);
        for (&mv, listed) in legal.iter().zip(actions) {
            let action = encoding.action(mv);
            require!(action < encoding.action_count(), "{mv:?} has the number {action}, which is out of range");
            require!(numbers.insert(action), "{mv:?} has the same number as another legal move");
            require!(listed as usize == action, "{mv:?} has another number in a list");
        }
        Ok(())
    }

    fn check_observation(&self, view: &G::View, seat: Seat) -> Result<()> {
        let (Some(encoding), Some(spaces)) = (self.game.encoding(), &self.spaces) else { return Ok(()) };
        let (mut planes, mut values) = (Vec::new(), vec![f32::NAN; spaces.observation_length()]);
        encoding.observe(view, seat, &mut Planes::listing(&mut planes));
        require!(planes == spaces.planes, "an observation's planes are not those of the first position");
        encoding.observe(view, seat, &mut Planes::writing(spaces.plane_length(), &mut values));
        for (Plane { name, range }, values) in planes.iter().zip(values.chunks(spaces.plane_length())) {
            let range = *range.start() as f32..=*range.end() as f32;
            require!(values.iter().all(|value| range.contains(value)), "the plane {name:?} is out of its range");
        }
        Ok(())
    }

    fn check_hidden(&mut self, state: &G::State, log: &[(Turn, String)], viewer: Option<Seat>) -> Result<()> {
        let game = self.game;
        let secrets: Vec<_> = log.iter().filter(|(mover, text)| game.hides(state, *mover, text, viewer)).collect();
        self.saw_hidden_entry |= !secrets.is_empty();
        // A scene can be slow to make. Those of other positions are sampled by the check of what-if games.
        if secrets.is_empty() && game.turn(state) != Turn::Over {
            return Ok(());
        }
        let view = game.view(state, viewer);
        let shown = serde_json::to_string(&game.scene(&view)).map_err(bad_scene)? + &game.diagram(&view);
        for (_, secret) in secrets {
            require!(secret.len() < MIN_SECRET_BYTES || !shown.contains(secret), "a view shows the secret {secret}");
        }
        Ok(())
    }
}

fn listed<G: Search>(game: &G, state: &G::State) -> Vec<G::Move> {
    let mut moves = Vec::new();
    game.moves(state, &mut moves);
    moves
}
