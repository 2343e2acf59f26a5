//! One rule set of a study, and the series of games that it is given.

use std::collections::{BTreeMap, BTreeSet};

use quadrille_core::game::{Map, Random, Record, Rng, Seat, Turn};
use quadrille_core::registry::{Kind, Match, Position, Registry};
use quadrille_core::text::counted;
use quadrille_core::{Error, Name, Result, refuse};
use serde::{Deserialize, Serialize};

use super::file::{Case, Choice, StudyConfig};
use super::tuning::{DEPTH_EFFORT, Tuning, effort_of};
use crate::bot_spec::with_budget;
use crate::bots;
use crate::folder::hash_of;
use crate::play::EFFORT_STREAM;

const DEFAULT_GAMES: u64 = 200;
const DEFAULT_DOUBLINGS: u32 = 3;
/// These two limit only the defaults. A study may ask for more games.
const MAX_DEFAULT_SKILL_GAMES: u64 = 250;
const MAX_DEFAULT_OPENING_GAMES: u64 = 1000;
/// With no bot named, the number of efforts below the top one.
const LOWER_EFFORTS: u32 = 2;
/// The ratio between the budgets of one effort and the next.
const EFFORT_STEP: u64 = 4;
const DEALS_COMPARED: u64 = 8;
const MAX_SIMS: f64 = 1e8;

pub(crate) struct Combination {
    pub(super) label: String,
    pub(crate) start: Match,
    /// One for each seat.
    pub(super) bots: Vec<String>,
    /// Whether the study names the bots, instead of using the game's default.
    pub(super) is_named: bool,
    pub(super) games: u64,
    pub(super) move_cap: usize,
    pub(crate) openings: Option<Openings>,
}

/// The cells that the first move can take, grouped into classes of symmetric cells.
pub(crate) struct Openings {
    pub(crate) map: Map,
    pub(crate) seat: Seat,
    pub(super) classes: Vec<Vec<u16>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Part {
    /// Games between the named bots, or else at the top effort.
    Main,
    /// Games at an effort this many steps below the top.
    Effort(u32),
    /// The first bot, with its budget halved this many times, plays against a copy with half of that budget.
    Skill(u32),
    /// Games whose first move is forced, for the heat map.
    Opening,
    /// A tuning's first games. Its final is `Main`.
    Heat,
    /// A tuning's games of a bot against copies with far less budget.
    Depth,
    /// The check of the rule set that came in this place in the final, from 0.
    Check(u32),
}

impl Part {
    /// What one of its games is called in a report.
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Main => "Game",
            Self::Effort(_) => "Lower effort",
            Self::Skill(_) | Self::Depth => "Skill",
            Self::Opening => "Opening",
            Self::Heat => "Heat",
            Self::Check(_) => "Check",
        }
    }

    /// Whether its games show who wins, and are measured.
    pub(super) fn is_main(self) -> bool {
        matches!(self, Self::Main | Self::Heat | Self::Check(_))
    }
}

pub(super) struct Series {
    pub(super) combination: usize,
    pub(super) part: Part,
    pub(super) bots: Vec<String>,
    /// The number of games. This is the maximum if the series stops once it is precise enough.
    pub(super) games: u64,
    pub(super) rotation_size: u64,
    pub(super) seed: u64,
    /// Whether the budgets vary from rotation to rotation.
    varies_budget: bool,
}

impl Series {
    /// The bot that has each seat in a rotation's first game.
    ///
    /// With a fixed budget, a search stops at the same depth in every game, and that depth may favour one seat. So each
    /// rotation draws one factor between ½ and 2, which multiplies the budgets of all its bots.
    pub(super) fn bots_in(&self, rotation: u64, start: &Position) -> Vec<String> {
        let draw = Rng::stream(self.seed, &[EFFORT_STREAM, rotation]).below(1 << 20) as f64 / f64::from(1 << 20);
        let vary = |bot: &String| self.varies_budget.then(|| scaled(bot, libm::exp2(2.0 * draw - 1.0), start));
        self.bots.iter().map(|bot| vary(bot).unwrap_or_else(|| bot.clone())).collect()
    }
}

/// The same bot with its budget, if it has one, multiplied by `factor`.
fn scaled(bot: &str, factor: f64, start: &Position) -> String {
    match bots::budget_of(bot, start) {
        Some((unit, budget)) => with_budget(bot, unit, (budget as f64 * factor).round().clamp(1.0, MAX_SIMS) as u64),
        None => bot.to_owned(),
    }
}

impl Combination {
    pub(super) fn new(
        label: &str,
        config: &StudyConfig,
        case: Option<&Case>,
        choices: &[Choice],
        kind: &dyn Kind,
        registry: &Registry,
    ) -> Result<Self> {
        let about = kind.about();
        let cases = || [&config.common].into_iter().chain(case);
        let options: BTreeMap<_, _> = cases().flat_map(|case| &case.set).chain(choices).cloned().collect();
        let start =
            registry.replay(&Record::of(kind).with(options.into_iter().filter(|(_, value)| !value.is_empty())))?;
        let mut dealt = start.clone();
        dealt.settle(&mut Rng::new(0))?;
        let Some(first) = dealt.position().turn().seat() else { refuse!("the game is over before it starts") };

        let seats = start.position().seat_names().len();
        if config.tune && seats == 1 {
            refuse!("a game for one player has no seats to make even");
        }
        let own = config.effort.map(|effort| scaled(&about.study_bot, effort, start.position()));
        let mut bots = vec![own.unwrap_or_else(|| about.study_bot.to_string())];
        let naming = cases().rfind(|case| !case.bots.is_empty());
        if let Some(case) = naming {
            let at_line = |error: Error| error.at(format_args!("line {}", case.bots_line));
            case.bots.iter().try_for_each(|bot| bots::check(bot, start.position())).map_err(at_line)?;
            if case.bots.iter().skip(seats).any(|bot| *bot != case.bots[seats - 1]) {
                return Err(at_line(Error::input(format!(
                    "there are {} for {}",
                    counted(case.bots.len(), "bot"),
                    counted(seats, "seat")
                ))));
            }
            bots.clone_from(&case.bots);
        }
        bots.resize(seats, bots[bots.len() - 1].clone());
        if config.tune && bots.iter().any(|bot| *bot != bots[0]) {
            refuse!("a tuning has the same bot in every seat");
        }
        // In the worst case a share needs 1 / precision² rotations to reach this precision.
        let enough = config.precision.map(|precision| (1.0 / (precision * precision)).ceil() as u64 * seats as u64);
        Ok(Self {
            label: label.to_owned(),
            games: cases().filter_map(|case| case.games).next_back().or(enough).unwrap_or(DEFAULT_GAMES),
            move_cap: config.max_moves.unwrap_or(start.position().move_cap()),
            openings: (!config.tune).then(|| Openings::of(&start, first)).flatten(),
            is_named: naming.is_some(),
            start,
            bots,
        })
    }

    pub(crate) fn seats(&self) -> &[Name] {
        self.start.position().seat_names()
    }

    pub(super) fn has_one_bot(&self) -> bool {
        self.bots.iter().all(|bot| *bot == self.bots[0])
    }

    pub(super) fn series(&self, combination: usize, config: &StudyConfig, tuning: Option<&Tuning>) -> Vec<Series> {
        let options: Vec<_> = self.start.settings().given().collect();
        let series = |part, bots: Vec<String>, games, rotation_size: u64| {
            // The seed ignores the combination's index, so its games do not depend on the study's other combinations.
            let seed = hash_of(&serde_json::json!([config.seed, options, part, bots]).to_string());
            Series {
                combination,
                part,
                bots,
                games,
                rotation_size,
                seed,
                varies_budget: !self.is_named && self.seats().len() > 1,
            }
        };
        let (seats, mut all) = (self.seats().len(), Vec::new());
        if let Some(tuning) = tuning {
            let of_part = |(part, games)| {
                let effort = |seat| if part == Part::Depth && seat > 0 { DEPTH_EFFORT } else { effort_of(part) };
                let bots = (0..seats).map(|seat| scaled(&self.bots[0], effort(seat), self.start.position())).collect();
                series(part, bots, games, if part == Part::Depth { seats as u64 } else { 1 })
            };
            return tuning.parts().map(of_part).collect();
        }
        // If every seat has the same bot, rotating the seats would only repeat the board.
        let rotation_size = if config.fixed_seats || self.has_one_bot() { 1 } else { seats as u64 };
        all.push(series(Part::Main, self.bots.clone(), self.games, rotation_size));

        let scale = if config.precision.is_some() { self.games.min(DEFAULT_GAMES) } else { self.games };
        if let Some((unit, budget)) = bots::budget_of(&self.bots[0], self.start.position()).filter(|_| seats > 1) {
            for step in (1..=LOWER_EFFORTS).filter(|&step| !self.is_named && budget >= EFFORT_STEP.pow(step)) {
                let bot = with_budget(&self.bots[0], unit, budget / EFFORT_STEP.pow(step));
                all.push(series(Part::Effort(step), vec![bot; seats], self.games, rotation_size));
            }
            let games =
                config.skill_games.unwrap_or((scale / 4).min(MAX_DEFAULT_SKILL_GAMES)).next_multiple_of(seats as u64);
            for halvings in 0..config.doublings.unwrap_or(DEFAULT_DOUBLINGS).min(budget.ilog2()) {
                let bot = |seat| with_budget(&self.bots[0], unit, budget >> (halvings + u32::from(seat > 0)));
                all.push(series(Part::Skill(halvings), (0..seats).map(bot).collect(), games, seats as u64));
            }
        }
        if self.openings.is_some() {
            let games = config
                .opening_games
                .unwrap_or((scale / 2).min(MAX_DEFAULT_OPENING_GAMES))
                .next_multiple_of(rotation_size);
            all.push(series(Part::Opening, self.bots.clone(), games, rotation_size));
        }
        all.retain(|series| series.games > 0);
        all
    }
}

impl Openings {
    /// There are none if chance decides which cells can be taken, since then no opening could be forced.
    fn of(start: &Match, seat: Seat) -> Option<Self> {
        let (map, mut classes) = (start.position().map()?, BTreeMap::<_, BTreeSet<_>>::new());
        let open_cells = |seed| {
            let mut dealt = start.clone();
            dealt.settle(&mut Rng::new(seed)).ok()?;
            Some(
                dealt
                    .position()
                    .legal()
                    .iter()
                    .filter_map(|mv| dealt.position().cell_taken(mv))
                    .collect::<BTreeSet<_>>(),
            )
        };
        let cells = open_cells(0)?;
        if start.position().turn() == Turn::Chance
            && (1..DEALS_COMPARED).any(|seed| open_cells(seed).as_ref() != Some(&cells))
        {
            return None;
        }
        for cell in cells {
            classes.entry(map.symmetry_class(cell)).or_default().insert(cell);
        }
        // If only some cells of a symmetry class can be taken, the position is not symmetric, so split the class up.
        let sizes = map.symmetry_classes();
        let split = |(symmetry_class, cells): (_, BTreeSet<u16>)| match sizes.get(&symmetry_class) == Some(&cells.len())
        {
            true => vec![Vec::from_iter(cells)],
            false => cells.into_iter().map(|cell| vec![cell]).collect(),
        };
        // Shuffle the classes, so that if there are too few games for all, those tried are spread over the board.
        let mut classes: Vec<Vec<_>> = classes.into_iter().flat_map(split).collect();
        classes.sort_by_cached_key(|cells| hash_of(&cells[0].to_string()));
        (classes.len() > 1).then_some(Self { map, seat, classes })
    }

    pub(super) fn class_in(&self, rotation: u64) -> usize {
        (rotation % self.classes.len() as u64) as usize
    }
}
