//! The Hexeract as a game. A week is a round of turns, and a turn is any number of actions and then `end`.

use quadrille_core::game::{Encoding, Game, Reporting, Rng, Seat, Seats, Turn};
use quadrille_core::search::{BotKind, Search};
use quadrille_core::text::{counted, unknown};
use quadrille_core::{Error, Name, Result, refuse};

use super::action::{Action, Amount, Currency, Who};
use super::calendar::{Calendar, WEEK};
use super::notation::{self, Reader};
use super::people::People;
use super::scene::Scene;
use super::state::{Move, Rules, SEATS, State, monday};
use super::words::Words;
use super::world::{ActionError, World};
use super::{bots, drawing, offers};

/// For the move cap: far more than the average number of moves in a turn, even in random play.
const MOVES_PER_TURN: usize = 40;

impl Rules {
    fn people(&self) -> People {
        People::new(SEATS[..self.players].iter().map(|&name| name.to_owned()).collect())
    }

    fn heading(&self, state: &State) -> String {
        let wait = (state.world.next_payday() - state.world.now()) / WEEK;
        let comes = if self.variant.has_mines { "The mines refill" } else { "Payday is" };
        format!("Week {} of {}. {comes} in {}.", state.week, self.weeks, counted(wait as usize, "week"))
    }
}

impl Game for Rules {
    type State = State;
    type Move = Move;
    type View = State;
    type Scene = Scene;

    fn seat_names(&self) -> &[impl AsRef<str>] {
        &SEATS[..self.players]
    }

    fn start(&self) -> State {
        let world = World::new(self.variant.clone(), Calendar::Even, monday(1));
        let mut state = State { world, week: 1, seat: 0, winners: None };
        self.begin_week(&mut state);
        state
    }

    fn turn(&self, state: &State) -> Turn {
        if state.winners.is_some() { Turn::Over } else { Turn::Seat(state.seat) }
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        if text.eq_ignore_ascii_case("end") {
            return Ok(Move::End);
        }
        let names = &SEATS[..self.players];
        let mut find = |name: &str| match names.iter().position(|seat| seat.eq_ignore_ascii_case(name)) {
            Some(seat) => Ok(seat as Who),
            None => Err(unknown("seat", name, names.iter().copied())),
        };
        let parsed = Reader::new(Words(&text.replace(':', " ")), &self.variant.shape, &mut find).read()?;
        if parsed.name.is_some() {
            refuse!("mountains are only named in a log");
        }
        parsed.action.map(Move::Act)
    }

    fn write_move(&self, mv: Move) -> String {
        let Move::Act(action) = mv else { return "end".to_owned() };
        let name = |who| SEATS[who as usize].to_lowercase();
        notation::write(action, |point| self.variant.shape.digits(point), name).replace(' ', ":")
    }

    fn continues(&self, word: &str) -> bool {
        ["move", "enter", "hop", "jump", "ride", "intend", "break", "huge"]
            .iter()
            .any(|verb| verb.eq_ignore_ascii_case(word))
    }

    fn check(&self, state: &State, mv: Move) -> Result<()> {
        let Move::Act(action) = mv else { return Ok(()) };
        let message = |error: ActionError| error.message(state.seat as Who, |who| SEATS[who as usize].to_owned());
        self.allow(state, action).map_err(|error| Error::input(message(error)))
    }

    fn apply(&self, state: &mut State, mv: Move) {
        match mv {
            Move::End => self.next_turn(state),
            Move::Act(Action::SeeTheTruth(named)) => {
                state.winners = Some(named.into_iter().flatten().map(|who| who as Seat).collect());
            }
            Move::Act(action) => state.world.apply(state.seat as Who, action),
        }
    }

    fn score(&self, state: &State, seat: Seat) -> i64 {
        state.world.person(seat as Who).vertokens.into()
    }

    fn winners(&self, state: &State) -> Seats {
        state.winners.unwrap_or_default()
    }

    fn view(&self, state: &State, _: Option<Seat>) -> State {
        state.clone()
    }

    fn scene(&self, state: &State) -> Scene {
        let (people, actor) = (self.people(), self.turn(state).seat().map(|seat| seat as Who));
        let offers = actor.map(|who| offers::all(&state.world, &people, who, |action| self.allow(state, action)));
        Scene::new(&state.world, &people, self.heading(state), actor, offers.unwrap_or_default())
            .with_time_limit(self.weeks)
    }

    fn diagram(&self, state: &State) -> String {
        let (world, people) = (&state.world, self.people());
        let line = |who| {
            format!(
                "{} at {}: {}\n",
                people.label(who),
                world.shape().location(world.point_of(who)),
                drawing::holdings(world, who)
            )
        };
        let players: String = people.players(world).map(line).collect();
        format!("{}\n\n{}\n{players}", self.heading(state), drawing::text_map(world, &people))
    }

    fn picture(&self, state: &State) -> String {
        drawing::picture(&state.world, &self.people(), "The Hexeract", &[])
    }

    fn move_cap(&self) -> usize {
        (usize::from(self.weeks) + 10) * self.players * MOVES_PER_TURN
    }

    fn as_view<'a>(&self, state: &'a State) -> Option<&'a State> {
        Some(state)
    }

    fn encoding(&self) -> Option<&dyn Encoding<Self>> {
        Some(self)
    }

    fn reporting(&self) -> &dyn Reporting<Self> {
        self
    }
}

impl Reporting<Self> for Rules {
    fn holdings(&self, state: &State, seat: Seat) -> Vec<(Name, i64)> {
        let [fences, fencehops, movies, _] = state.world.person(seat as Who).balances.map(|held| held as i64);
        vec![
            ("vertokens".into(), self.score(state, seat)),
            ("fences".into(), fences),
            ("fencehops".into(), fencehops),
            ("movies".into(), movies),
        ]
    }

    fn seat_colour(&self, seat: Seat) -> Option<[u8; 3]> {
        Some(drawing::colour(seat as Who))
    }
}

impl Search for Rules {
    /// Swaps, intents, tolls, gifts and the like are accepted, but are too many to list.
    fn moves(&self, state: &State, moves: &mut Vec<Move>) {
        let (world, who, variant) = (&state.world, state.seat as Who, &self.variant);
        let here = world.point_of(who);
        let mut consider = |action| moves.extend(self.allow(state, action).is_ok().then_some(Move::Act(action)));
        for &to in world.shape().neighbours(here) {
            [Action::Move, Action::Ride, Action::Hop, Action::Enter].into_iter().for_each(|go| consider(go(to)));
        }
        for (space, owner, _) in world.spaces.fences() {
            let at = world.spaces.point(space);
            consider(if owner == who { Action::Jump(at) } else { Action::Claim(at, owner) });
            if variant.has_single_fences {
                consider(Action::Break(at));
            }
        }
        [Action::Climb, Action::Fence, Action::HugeFence(None), Action::Dig, Action::Reinforce]
            .into_iter()
            .for_each(&mut consider);
        (0..variant.shape.widths.len() as u8).for_each(|axis| consider(Action::HugeFence(Some(axis))));
        for other in 0..self.players as Who {
            Currency::PRODUCTS.into_iter().for_each(|product| consider(Action::Grant(product, other)));
            let truth = Action::SeeTheTruth([Some(other), None, None]);
            [truth, Action::Object(other), Action::Withdraw(other)].into_iter().for_each(&mut consider);
        }
        for one in Currency::PRODUCTS.map(|product| Amount(1, product)) {
            [Action::Buy(one), Action::Take(one)].into_iter().for_each(&mut consider);
        }
        moves.push(Move::End);
    }

    fn sample(&self, view: &State, _: &mut Rng) -> State {
        view.clone()
    }

    fn unlisted_moves(&self) -> Option<&'static str> {
        Some("swaps, intents, tolls, gifts or the like")
    }

    fn work_per_position(&self) -> u64 {
        20
    }

    fn budget_spans_turn(&self) -> bool {
        true
    }

    fn end_turn(&self, _: &State) -> Option<Move> {
        Some(Move::End)
    }

    fn own_bots(&self) -> Vec<BotKind<Self>> {
        vec![bots::climber::kind(), bots::strong::kind()]
    }
}
