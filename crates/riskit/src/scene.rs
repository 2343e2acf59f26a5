//! A position spelled out, with the odds and the author's maps, for the page and `show --json`.

use std::collections::BTreeMap;

use quadrille_core::game::Seat;
use serde::Serialize;

use super::engine::{Attack, Battle, Engine, State};
use super::odds::Odds;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Scene {
    turn: u32,
    cells: BTreeMap<String, Square>,
    /// The attacks open to the mover.
    attacks: Vec<PossibleAttack>,
    players: Vec<PlayerSummary>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Square {
    owner: Option<Seat>,
    units: u32,
    /// The stack's expected roll.
    expected: f64,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PossibleAttack {
    from: String,
    to: String,
    /// The chance that it wins.
    odds: f64,
    /// Whether the defender would surrender, with no roll.
    surrenders: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlayerSummary {
    units: u32,
    /// For each square that borders the player's, the best expected roll that they can bring on it.
    reach: BTreeMap<String, f64>,
    /// What they did on their last turn, unless they passed.
    battle: Option<BattleReport>,
    knocked_out_by: Option<Seat>,
    surrendered: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BattleReport {
    turn: u32,
    from: String,
    to: String,
    defender: Option<Seat>,
    won: bool,
    /// The attacker's roll and the defender's. A surrender has none.
    rolls: Option<[Roll; 2]>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Roll {
    /// A digit for each die, highest first.
    dice: String,
    total: String,
}

impl Scene {
    pub(super) fn of(engine: &Engine, state: &State) -> Self {
        let (board, odds) = (&engine.board, Odds::new(engine.scoring, engine.attacker_wins_ties));
        let square = |cell| {
            let units = state.stack(cell);
            (board.name(cell), Square { owner: state.owner(cell), units, expected: engine.scoring.expected(units) })
        };
        let possible_attack = |Attack { from, to }| {
            let surrenders = state.owner(to).is_some_and(|defender| engine.would_surrender(state, defender));
            let odds = if surrenders { 1.0 } else { odds.of(state.stack(from), state.stack(to)) };
            PossibleAttack { from: board.name(from), to: board.name(to), odds, surrenders }
        };
        Self {
            turn: state.turn,
            cells: board.cells().map(square).collect(),
            attacks: state
                .attacks()
                .filter(|_| !state.is_over && state.rolling.is_none())
                .map(possible_attack)
                .collect(),
            players: (0..engine.starts.len()).map(|seat| PlayerSummary::of(engine, state, seat)).collect(),
        }
    }
}

impl PlayerSummary {
    fn of(engine: &Engine, state: &State, seat: Seat) -> Self {
        let (board, ours) = (&engine.board, state.owned[seat]);
        let best_roll = |cell| {
            let rolls = board.neighbours(cell).filter(|&from| ours.contains(from));
            Some((board.name(cell), rolls.map(|from| engine.scoring.expected(state.stack(from))).reduce(f64::max)?))
        };
        let report = |Battle { turn, attack, defender, dice, won }| {
            let rolls =
                dice.map(|both| both.map(|dice| Roll { dice: dice.write(), total: engine.scoring.total(&dice) }));
            BattleReport { turn, from: board.name(attack.from), to: board.name(attack.to), defender, won, rolls }
        };
        Self {
            units: state.totals[seat],
            reach: board.cells().filter(|&cell| !ours.contains(cell)).filter_map(best_roll).collect(),
            battle: state.battles[seat].map(report),
            knocked_out_by: state.knockouts[seat].map(|(by, _)| by),
            surrendered: state.knockouts[seat].is_some_and(|(_, surrendered)| surrendered),
        }
    }
}

#[test]
fn the_page_knows_these_types() {
    quadrille_core::testing::Declarations::default().with::<Scene>().check("web/games/riskit/scene.generated.d.ts");
}
