//! The checked set-up of a game: its board, order of play and first position, read from the options.

use std::ops::RangeInclusive;

use quadrille_core::game::{Seat, Settings};
use quadrille_core::grid::{Cell, Surface};
use quadrille_core::text::quoted;
use quadrille_core::{Error, Name, Result, refuse};

use super::colour::Colour;
use super::field::SEAT_NAMES;
use super::goal::GoalSpec;
use super::order::{Extra, Leader, Order, RoundLength, Step, TickRounds, schedule};
use super::shape::{MAX_SIZE, MIN_SIZE, Shape};

pub(super) const NAME: &str = "sparklies";
/// Each of these options sets the whole order of play.
const ORDER_OPTIONS: [&str; 3] = ["ticks", "until", "schedule"];
pub(super) const MAX_TICKS: usize = 10_000;
const USUAL_PLAYERS: usize = 2;
const USUAL_WEAKER: Seat = 1;

#[derive(Debug)]
pub(super) struct Setup {
    pub(super) shape: Shape,
    pub(super) players: usize,
    pub(super) order: Order,
    pub(super) extra: Option<Extra>,
    /// A colour for each of the shape's cells. With `None` they are dealt at random.
    pub(super) colours: Option<Vec<Colour>>,
    pub(super) owners: Vec<Option<Seat>>,
    pub(super) active: Vec<Cell>,
    pub(super) step: Option<Step>,
    pub(super) goal: Option<GoalSpec>,
}

impl Setup {
    /// The classic game for two, with its colours still to be dealt.
    pub(super) fn classic(shape: Shape) -> Self {
        let owners = vec![None; shape.cells().count()];
        Self {
            shape,
            players: 2,
            order: Order::Classic,
            extra: None,
            colours: None,
            owners,
            active: Vec::new(),
            step: None,
            goal: None,
        }
    }

    pub(super) fn read(settings: &Settings) -> Result<Self> {
        let mut setup = Self::classic(read_shape(settings)?);
        (setup.order, setup.players) = read_order(settings)?;
        setup.read_position(settings)?;
        let weaker = settings.read_text("weaker", |text| read_seat(text, setup.players))?;
        let handicap =
            settings.read_text("handicap", |text| setup.give_handicap(text, weaker.unwrap_or(USUAL_WEAKER)))?;
        if handicap.is_none() && weaker.is_some() {
            refuse!("option weaker: there is no handicap to give; set handicap too");
        }
        if settings.text("swap") == Some("yes") {
            if handicap.is_some() || setup.players != 2 {
                refuse!("option swap: it needs two players and no handicap");
            }
            setup.extra = Some(Extra::Swap);
        }
        if (setup.step.is_some() || setup.goal.is_some())
            && (setup.extra.is_some() || !matches!(setup.order, Order::Classic))
        {
            refuse!("options step and goal: they need a classic turn, with no swap or extra move");
        }
        Ok(setup)
    }

    fn read_position(&mut self, settings: &Settings) -> Result<()> {
        let (shape, players) = (&self.shape, self.players);
        let owner = |digit: char| Some((digit.to_digit(players as u32 + 1)? as Seat).checked_sub(1));
        let owners =
            settings.read_text("owners", |text| shape.read_each(text, &format!("from 0 to {players}"), owner))?;
        self.owners = owners.unwrap_or(std::mem::take(&mut self.owners));
        self.colours = settings.read_text("colours", |text| read_colours(text, shape))?;
        self.goal = settings.read_text("goal", |text| GoalSpec::read(text, shape))?;
        self.step = settings.text("step").and_then(read_step);

        let is_classic = matches!(self.order, Order::Classic);
        let active = |name| match shape.read_cell(name).map(|cell| (cell, self.owner(cell)))? {
            (_, None) => refuse!("{name} is free, and only an owned cell can be active"),
            (_, Some(1..)) if is_classic => {
                refuse!("{name} is not Black's, and in a classic turn only the mover's cells are active")
            }
            (cell, _) => Ok(cell),
        };
        let names = settings.text("active").unwrap_or_default().split([' ', ',']).filter(|name| !name.is_empty());
        self.active = names.map(active).collect::<Result<_>>().map_err(|error| error.at("option active"))?;
        match self.step.unwrap_or(Step::Control) {
            Step::Control if self.goal.is_some() && !self.owners.contains(&None) => {
                refuse!("option step: no cell is free, so it needs step=activate")
            }
            Step::Activate if !self.owners.contains(&Some(0)) => refuse!("option step: Black has no cell to activate"),
            Step::Deactivate if self.active.is_empty() => {
                refuse!("option step: no cell is active; set option active too")
            }
            Step::Control | Step::Activate if is_classic && !self.active.is_empty() => {
                refuse!("option active: a classic turn has active cells only at step=deactivate")
            }
            _ => Ok(()),
        }
    }

    fn owner(&self, cell: Cell) -> Option<Seat> {
        self.shape.cells().zip(&self.owners).find(|(other, _)| *other == cell).and_then(|(_, owner)| *owner)
    }

    fn give_handicap(&mut self, text: &str, seat: Seat) -> Result<()> {
        let lower = text.to_lowercase();
        let system = lower.split_at_checked(1).and_then(|(letter, number)| Some((letter, number.parse::<u16>().ok()?)));
        let free = |cell: &Cell| self.owner(*cell).is_none();
        match (read_step(&lower), system) {
            (Some(step), _) => self.extra = Some(Extra::Twice { seat, step }),
            (_, Some(("a" | "b", 1..))) if self.shape.surface == Surface::Wrap => {
                refuse!("a wrapping board has no corner or edge for {text}")
            }
            (_, Some(("a", count @ 1..=8))) => {
                let handicap_cells = self.shape.handicap_cells();
                let Some(given) = handicap_cells.get(..count.into()).filter(|cells| cells.iter().all(free)) else {
                    refuse!("this board does not have {count} free corners and middles of edges");
                };
                for (_, owner) in self.shape.cells().zip(&mut self.owners).filter(|(cell, _)| given.contains(cell)) {
                    *owner = Some(seat);
                }
            }
            (_, Some(("b", number @ 1..))) => {
                if !self.shape.cells().filter(free).any(|cell| self.shape.depth(cell) == number - 1) {
                    refuse!("this board has no free cell {} steps from the edge, for {text}", number - 1);
                }
                self.extra = Some(Extra::Placement { seat, depth: number - 1 });
            }
            _ => refuse!("expected A1 to A8, B1 or more, control, activate or deactivate, not {}", quoted(text)),
        }
        Ok(())
    }
}

pub(super) fn read_colours(text: &str, shape: &Shape) -> Result<Vec<Colour>> {
    shape.read_each(text, "R, G or B", Colour::from_letter)
}

/// The values that `Setup::read` takes for options that have no default.
pub(super) fn usual_values(settings: &Settings) -> Vec<(Name, String)> {
    let players = read_order(settings).map_or(USUAL_PLAYERS, |(_, players)| players);
    let mut usual = vec![
        ("board".into(), "square".to_owned()),
        ("size".into(), read_board(settings).2.to_string()),
        ("players".into(), players.to_string()),
    ];
    usual.extend(settings.text("handicap").map(|_| ("weaker".into(), SEAT_NAMES[USUAL_WEAKER].to_owned())));
    usual
}

/// The board's surface, the sizes that it can have, and its usual size.
fn read_board(settings: &Settings) -> (Surface, RangeInclusive<u16>, u16) {
    match settings.text("board") {
        Some("hex") => (Surface::Hexagon, 2..=MAX_SIZE / 2, 5),
        Some("wrap") => (Surface::Wrap, MIN_SIZE..=MAX_SIZE, 9),
        _ => (Surface::Flat, MIN_SIZE..=MAX_SIZE, 9),
    }
}

fn read_shape(settings: &Settings) -> Result<Shape> {
    let (surface, sizes, default_size) = read_board(settings);
    match settings.optional("size")?.unwrap_or(default_size) {
        size if sizes.contains(&size) => Ok(Shape::new(surface, size)),
        size => refuse!("option size: this board's side must be from {} to {}, not {size}", sizes.start(), sizes.end()),
    }
}

/// Reads the order of play and the number of players. A schedule that names more than two seats implies that number.
fn read_order(settings: &Settings) -> Result<(Order, usize)> {
    if let [one, other, ..] =
        ORDER_OPTIONS.into_iter().filter(|name| settings.text(name).is_some()).collect::<Vec<_>>()[..]
    {
        refuse!("options {one} and {other}: each gives the whole order of play, so choose one");
    }
    let given_players: Option<usize> = settings.optional("players")?;
    let (players, together) = (given_players.unwrap_or(USUAL_PLAYERS), settings.text("opening") == Some("together"));
    let leader = match settings.text("leader") {
        Some("fixed") => Leader::Fixed,
        Some("rotating") => Leader::Rotating,
        Some("fewest") => Leader::Fewest,
        _ => Leader::Next,
    };
    let length = match settings.text("until") {
        Some("agreement") => Some(RoundLength::Agreement),
        Some("quiet") => Some(RoundLength::Quiet),
        Some(_) => Some(RoundLength::Repetition),
        None => settings.read_text("ticks", |text| read_ticks(text, if together { players } else { 1 }))?,
    };
    if let Some(length) = length {
        return Ok((Order::Ticks(TickRounds::new(players, together, length, leader)), players));
    }
    if together || leader != Leader::Next {
        refuse!(
            "option {}: it needs a game with ticks, so set option ticks or option until",
            if together { "opening" } else { "leader" }
        );
    }
    Ok(settings.read_text("schedule", |text| schedule::read(text, given_players))?.map_or(
        (Order::Classic, players),
        |steps| {
            let named = steps.iter().map(|player_step| player_step.seat + 1).fold(players, usize::max);
            (Order::Schedule(steps), named)
        },
    ))
}

fn read_ticks(text: &str, min_ticks: usize) -> Result<RoundLength> {
    let read = |word: &str| {
        let ticks = word.trim().parse().ok().filter(|ticks| (min_ticks..=MAX_TICKS).contains(ticks));
        ticks.ok_or_else(|| {
            Error::input(format!(
                "expected a whole number from {min_ticks} to {MAX_TICKS}, or a list of them, not {}",
                quoted(word)
            ))
        })
    };
    let list = text.trim_matches(['[', ']']).replace(", ", ",");
    list.split([',', ' ']).map(read).collect::<Result<_>>().map(RoundLength::Ticks)
}

pub(super) fn read_step(text: &str) -> Option<Step> {
    [("control", Step::Control), ("activate", Step::Activate), ("deactivate", Step::Deactivate)]
        .into_iter()
        .find_map(|(name, step)| (name == text).then_some(step))
}

fn read_seat(text: &str, players: usize) -> Result<Seat> {
    let named = SEAT_NAMES.iter().position(|name| name.eq_ignore_ascii_case(text));
    let seat = named.or_else(|| text.parse().ok()).filter(|&seat| seat < players);
    seat.ok_or_else(|| {
        Error::input(format!(
            "expected a seat from 0 to {}, or one of {}, not {}",
            players - 1,
            SEAT_NAMES[..players].join(", "),
            quoted(text)
        ))
    })
}
