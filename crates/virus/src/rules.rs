//! Virus as a [`Game`]: each seat picks a virus in secret, and chance gives the seed of each fight.

use quadrille_core::game::{Encoding, Game, Random, Reporting, Rng, Seat, Seats, Turn};
use quadrille_core::registry::Position;
use quadrille_core::search::{BotKind, Search};
use quadrille_core::text::quoted;
use quadrille_core::{Result, refuse};

use super::fight::{Outcome, VERSION};
use super::file::FORMAT;
use super::ready::ready_made;
use super::scene::{self, COLOURS, SEAT_NAMES, Scene};
use super::state::{Progress, Rules, State, View};
use super::{Virus, bots};

/// The fights that have been fought, if this is a position of Virus.
#[doc(hidden)]
pub fn outcomes(position: &Position) -> Option<Vec<Outcome>> {
    position.view::<Rules>(None).map(|view| view.fights)
}

impl Rules {
    fn is_secret(&self, state: &State, seat: Seat, viewer: Option<Seat>) -> bool {
        state.picks.len() < self.players && viewer != Some(seat)
    }
}

impl Game for Rules {
    type State = State;
    type Move = Virus;
    type View = View;
    type Scene = Scene;

    fn seat_names(&self) -> &[impl AsRef<str>] {
        &SEAT_NAMES[..self.players]
    }

    fn start(&self) -> State {
        Progress { picks: Vec::new(), fights: Vec::new() }
    }

    fn turn(&self, state: &State) -> Turn {
        let has_leader = || Seats::leading(self.players, |seat| self.score(state, seat)).sole().is_some();
        match (state.fights.len(), self.is_match) {
            _ if state.picks.len() < self.players => Turn::Seat(state.picks.len()),
            (0, _) | (1, true) => Turn::Chance,
            (2, true) if !has_leader() => Turn::Chance,
            _ => Turn::Over,
        }
    }

    fn read_move(&self, text: &str) -> Result<Virus> {
        text.parse()
    }

    fn write_move(&self, virus: Virus) -> String {
        virus.to_string()
    }

    fn check(&self, _: &State, virus: Virus) -> Result<()> {
        virus.check()
    }

    fn apply(&self, state: &mut State, virus: Virus) {
        state.picks.push(virus);
    }

    fn score(&self, state: &State, seat: Seat) -> i64 {
        state.fights.iter().filter(|fight| fight.winners().sole() == Some(seat)).count() as i64
    }

    /// A single fight's winners win the game. Scores would not do: after a draw all are 0, even for dead colonies.
    fn winners(&self, state: &State) -> Seats {
        match &state.fights[..] {
            [only] => only.winners(),
            _ => Seats::leading(self.players, |seat| self.score(state, seat)),
        }
    }

    fn view(&self, state: &State, viewer: Option<Seat>) -> View {
        let shown = |(seat, virus): (Seat, &Virus)| (!self.is_secret(state, seat, viewer)).then_some(*virus);
        Progress { picks: state.picks.iter().enumerate().map(shown).collect(), fights: state.fights.clone() }
    }

    fn open_view(&self, state: &State) -> View {
        Progress { picks: state.picks.iter().copied().map(Some).collect(), fights: state.fights.clone() }
    }

    fn scene(&self, view: &View) -> Scene {
        Scene::of(self, view)
    }

    fn diagram(&self, view: &View) -> String {
        scene::diagram(self, view)
    }

    fn picture(&self, view: &View) -> String {
        scene::picture(self, view)
    }

    fn draw_chance(&self, _: &State, random: &mut dyn Random) -> String {
        format!("v{VERSION}/{}", random.bits() as u32)
    }

    fn apply_chance(&self, state: &mut State, outcome: &str) -> Result<()> {
        let parts = outcome.strip_prefix(['v', 'V']).and_then(|rest| rest.split_once('/'));
        let Some((version, Ok(seed))) = parts.map(|(version, seed)| (version, seed.parse())) else {
            refuse!("a fight is the version of its rules and a seed, such as v1/2024, not {}", quoted(outcome));
        };
        FORMAT.check(version)?;
        state.fights.push(self.dish.fight(&state.picks, seed, |_| ()));
        Ok(())
    }

    fn hides(&self, now: &State, mover: Turn, _: &str, viewer: Option<Seat>) -> bool {
        mover.seat().is_some_and(|seat| self.is_secret(now, seat, viewer))
    }

    fn encoding(&self) -> Option<&dyn Encoding<Self>> {
        Some(self)
    }

    fn reporting(&self) -> &dyn Reporting<Self> {
        self
    }
}

impl Reporting<Self> for Rules {
    fn seat_colour(&self, seat: Seat) -> Option<[u8; 3]> {
        Some(COLOURS[seat])
    }
}

impl Search for Rules {
    /// Lists the ready-made viruses. Any other virus within the budget is legal too.
    fn moves(&self, _: &State, moves: &mut Vec<Virus>) {
        moves.extend(ready_made());
    }

    fn sample(&self, view: &View, rng: &mut Rng) -> State {
        let guess = |pick: &Option<Virus>| pick.unwrap_or_else(|| ready_made()[rng.below(ready_made().len())]);
        Progress { picks: view.picks.iter().map(guess).collect(), fights: view.fights.clone() }
    }

    fn has_secrets(&self) -> bool {
        true
    }

    fn secrets_behind(&self, sample: &State, viewer: Option<Seat>) -> Vec<String> {
        let secret = sample.picks.iter().enumerate().filter(|(seat, _)| viewer != Some(*seat));
        secret.map(|(_, virus)| virus.to_string()).collect()
    }

    fn own_bots(&self) -> Vec<BotKind<Self>> {
        vec![bots::pick(), bots::strong()]
    }
}
