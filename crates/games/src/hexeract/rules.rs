//! The Hexeract as a game. A week is a round of turns, and a turn is any number of actions and then `end`.

use quadrille_core::game::{Game, Reporting, Rng, Seat, Seats, Turn};
use quadrille_core::search::{BotKind, Search};
use quadrille_core::text::{counted, unknown};
use quadrille_core::{Error, Name, Result, refuse};

use super::action::{Action, Amount, Currency, Who};
use super::calendar::{Calendar, FIRST_MONDAY, Moment, WEEK};
use super::notation::{self, Reader};
use super::scene::{Cast, Scene};
use super::variant::Variant;
use super::words::Words;
use super::world::{Fault, World};
use super::{bots, drawing, offers};

pub(super) const SEATS: [&str; 6] = ["Red", "Blue", "Green", "Yellow", "Violet", "Orange"];
const WEEKS_BEFORE_ABSENCE: u16 = 4;
/// Far more than a turn has, on average, even at random.
const MOVES_A_TURN: usize = 40;

pub(super) struct Rules {
    pub(super) variant: Variant,
    pub(super) players: usize,
    pub(super) weeks: u16,
    pub(super) late: u16,
    pub(super) absent: u16,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub(super) world: World,
    /// From 1.
    week: u16,
    pub(super) seat: Seat,
    pub(super) winners: Option<Seats>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Move {
    Act(Action),
    End,
}

fn monday(week: u16) -> Moment {
    FIRST_MONDAY + Moment::from(week) * WEEK
}

impl Rules {
    /// The rules of the Hexeract, less what has no place at a table or would change nothing.
    pub(super) fn allow(&self, State { world, seat, .. }: &State, action: Action) -> std::result::Result<(), Fault> {
        let who = *seat as Who;
        world.check(who, action)?;
        Err(Fault::Because(match action {
            Action::Deregister | Action::Deactivate => "a seat stays in the game to its end",
            Action::SeeTheTruth([None, ..]) => "name at least one winner",
            Action::Climb if world.spaces.holds(who, world.person(who).space) => "that Vertoken is held already",
            Action::Object(to) if !world.intents.is_unanswered(to, who, world.now()) => "the objection stands already",
            _ => return Ok(()),
        }))
    }

    fn is_away(&self, seat: Seat, week: u16) -> bool {
        let leaves = self.late + WEEKS_BEFORE_ABSENCE;
        seat + 1 == self.players && (week <= self.late || (leaves < week && week <= leaves + self.absent))
    }

    fn pass_on(&self, state: &mut State) {
        state.seat += 1;
        if state.seat < self.players && !self.is_away(state.seat, state.week) {
            return;
        }
        state.seat = 0;
        if state.week == self.weeks {
            // Alone, the point is to beat the calendar.
            let leaders = Seats::leading(self.players, |seat| self.score(state, seat));
            state.winners = Some(if self.players == 1 { Seats::NONE } else { leaders });
        } else {
            state.week += 1;
            self.begin_week(state);
        }
    }

    fn begin_week(&self, State { world, week, .. }: &mut State) {
        world.advance(monday(*week), |_, _| ());
        for seat in 0..self.players {
            let who = seat as Who;
            if !world.person(who).is_player() && !self.is_away(seat, *week) {
                world.apply(who, Action::Register);
            }
            // This stands in for the outside game, which goes on whether or not one is on the Hexeract.
            world.credit(who, Amount(self.variant.has_points.into(), Currency::Point));
        }
    }

    fn cast(&self) -> Cast {
        Cast::new(SEATS[..self.players].iter().map(|&name| name.to_owned()).collect())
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
        let reading = Reader::new(Words(&text.replace(':', " ")), &self.variant.shape, &mut find).read()?;
        if reading.name.is_some() {
            refuse!("mountains are only named in a log");
        }
        reading.action.map(Move::Act)
    }

    fn write_move(&self, mv: Move) -> String {
        let Move::Act(action) = mv else { return "end".to_owned() };
        let name = |who| SEATS[who as usize].to_lowercase();
        notation::write(action, |place| self.variant.shape.digits(place), name).replace(' ', ":")
    }

    fn continues(&self, word: &str) -> bool {
        ["move", "enter", "hop", "jump", "ride", "intend", "break", "huge"]
            .iter()
            .any(|verb| verb.eq_ignore_ascii_case(word))
    }

    fn check(&self, state: &State, mv: Move) -> Result<()> {
        let Move::Act(action) = mv else { return Ok(()) };
        let told = |fault: Fault| fault.told(state.seat as Who, |who| SEATS[who as usize].to_owned());
        self.allow(state, action).map_err(|fault| Error::input(told(fault)))
    }

    fn apply(&self, state: &mut State, mv: Move) {
        match mv {
            Move::End => self.pass_on(state),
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
        let (cast, actor) = (self.cast(), self.turn(state).seat().map(|seat| seat as Who));
        let offers = actor.map(|who| offers::all(&state.world, &cast, who, |action| self.allow(state, action)));
        Scene::new(&state.world, &cast, self.heading(state), actor, offers.unwrap_or_default())
    }

    fn diagram(&self, state: &State) -> String {
        let (world, cast) = (&state.world, self.cast());
        let line = |who| {
            format!(
                "{} at {}: {}\n",
                cast.label(who),
                world.shape().location(world.place_of(who)),
                drawing::holdings(world, who)
            )
        };
        let players: String = cast.players(world).map(line).collect();
        format!("{}\n\n{}\n{players}", self.heading(state), drawing::text_map(world, &cast))
    }

    fn picture(&self, state: &State) -> String {
        drawing::picture(&state.world, &self.cast(), "The Hexeract", &[])
    }

    fn move_cap(&self) -> usize {
        (usize::from(self.weeks) + 10) * self.players * MOVES_A_TURN
    }

    fn reporting(&self) -> &dyn Reporting<Self> {
        self
    }
}

impl Reporting<Self> for Rules {
    fn holdings(&self, state: &State, seat: Seat) -> Vec<(Name, i64)> {
        let [fences, fencehops, movies, _] = state.world.person(seat as Who).purse.map(|held| held as i64);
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
        let here = world.place_of(who);
        let mut consider = |action| moves.extend(self.allow(state, action).is_ok().then_some(Move::Act(action)));
        for &to in world.shape().neighbours(here) {
            [Action::Move, Action::Ride, Action::Hop, Action::Enter].into_iter().for_each(|go| consider(go(to)));
        }
        for (space, owner, _) in world.spaces.fences() {
            let at = world.spaces.place(space);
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
