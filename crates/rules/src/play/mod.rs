//! A rule file as a game like any other.

mod compiled;
mod costs;
mod diagram;
mod encoding;
mod history;
mod kit;
mod liveness;
mod look;
mod map;
mod notation;

mod random;
mod refusal;
mod scene;
mod turns;

use std::sync::{Arc, OnceLock};

use quadrille_core::game::{Encoding, Game, Kit, Map, Random, Reporting, Rng, Seat, Seats, Turn};
use quadrille_core::grid::Symmetry;
use quadrille_core::search::solver::{Guide, Key};
use quadrille_core::search::{BotKind, Search};
use quadrille_core::{Result, work_limits};

use crate::compile::Machine;
use crate::interpreter::{Choices, Dice};
use crate::limits::MAX_COMPILING_WORK;
use crate::look::Colour;
use crate::program::{Meaning, Part};
use crate::rules::Rules;
use crate::scene::Scene;
use crate::strong::Learned;
use compiled::Compiled;
pub(crate) use costs::{Costs, PARTS_PER_UNIT};
pub(crate) use history::History;
pub(crate) use liveness::{Liveness, mixed};
pub(crate) use random::{MAX_TRIES, Wyrand};
pub use refusal::Explanation;
use turns::Stage;
pub use turns::State;

/// At worst, these take some tens of milliseconds.
const OPERATIONS_BETWEEN_CLOCK_READINGS: u64 = 10_000_000;

/// A move in a game from a rule file: its kind, and what was chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Move {
    pub(crate) kind: u8,
    pub(crate) choices: Choices,
}

impl Move {
    #[inline]
    pub(crate) fn hashed(&self, seat: Seat) -> u64 {
        let word = |parts: &[Part]| parts.iter().fold(0, |word, part| word << 16 | u64::from(part.0));
        mixed(word(&self.choices[..4]), word(&self.choices[4..]) << 16 | u64::from(self.kind) << 8 | seat as u64)
    }

    fn parts(&self) -> &[Part] {
        &self.choices[..self.choices.iter().take_while(|&&part| part != Part::NONE).count()]
    }
}

/// The game that a rule file describes, with its options chosen. [`RuleFile::game`](crate::RuleFile::game) makes one.
#[derive(Debug, Clone)]
pub struct RuleGame {
    pub(crate) rules: Arc<Rules>,
    names: Arc<[String]>,
    /// The file's digest, and the value of each option.
    pub(crate) variant: Arc<(u64, Vec<String>)>,
    pub(crate) learned: Arc<Learned>,
    map: Arc<OnceLock<Map>>,
    costs: Arc<OnceLock<Costs>>,
    liveness: Arc<OnceLock<Liveness>>,
    numbering: Arc<OnceLock<encoding::Numbering>>,
    symmetries: Arc<OnceLock<Vec<Symmetry>>>,
    /// Made when a search first needs it, since a game that is only shown or played by hand has no use for it.
    compiled: Arc<OnceLock<Compiled>>,
    is_interpreted: bool,
    /// The moves between readings of the clock.
    stride: usize,
}

impl RuleGame {
    pub(crate) fn new(rules: Rules, digest: u64, values: Vec<String>) -> Self {
        let names = rules.equipment.players.iter().map(|player| player.name.clone()).collect();
        let is_interpreted =
            std::env::var_os("QUADRILLE_INTERPRET").is_some_and(|value| !value.is_empty() && value != "0");
        let stride = (OPERATIONS_BETWEEN_CLOCK_READINGS / rules.cost.max(1)).max(1) as usize;
        let (variant, (learned, map, costs, liveness, numbering, symmetries, compiled)) =
            (Arc::new((digest, values)), Default::default());
        Self {
            rules: Arc::new(rules),
            names,
            variant,
            learned,
            map,
            costs,
            liveness,
            numbering,
            symmetries,
            compiled,
            is_interpreted,
            stride,
        }
    }

    /// The same game, which is always run by the interpreter. Its states and moves serve for both.
    #[must_use]
    pub fn interpreted(&self) -> Self {
        Self { compiled: Arc::default(), learned: Arc::default(), is_interpreted: true, ..self.clone() }
    }

    /// Compiles it if that has not been tried yet, and says whether it runs as machine code.
    pub fn is_compiled(&self) -> bool {
        self.compiled().machine.is_some()
    }

    /// Roughly the memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        self.rules.bytes + self.learned.bytes()
    }

    /// Why a move, or the start of one, is not allowed here.
    #[doc(hidden)]
    pub fn why_not(&self, state: &State, text: &str) -> Option<Explanation> {
        self.rules.read_move(state, text).err()
    }

    #[inline]
    fn compiled(&self) -> &Compiled {
        self.compiled.get_or_init(|| Compiled::new(&self.rules, !self.is_interpreted, MAX_COMPILING_WORK))
    }

    #[inline]
    pub(crate) fn liveness(&self) -> &Liveness {
        self.liveness.get_or_init(|| Liveness::new(&self.rules))
    }

    /// Equal for positions from which the game goes on alike. A seat must be to move.
    #[inline]
    pub(crate) fn short_key(&self, state: &State) -> u64 {
        self.liveness().hash(state) ^ state.history.sum()
    }

    #[inline]
    fn key_of(&self, state: &State, fields: &[u64]) -> Key {
        let first = Key::default().with(state.history.sum() ^ state.seat as u64);
        self.liveness().words(state).iter().fold(first, |key, &word| key.with(fields[word]))
    }

    fn proved_symmetries(&self) -> &[Symmetry] {
        self.symmetries.get_or_init(|| crate::symmetry::proved(&self.rules, self.liveness()))
    }

    /// If it is there already.
    #[inline]
    fn machine(&self) -> Option<&Machine> {
        self.compiled.get()?.machine.as_ref()
    }
}

impl Game for RuleGame {
    type State = State;
    type Move = Move;
    type View = State;
    type Scene = Scene;

    fn seat_names(&self) -> &[impl AsRef<str>] {
        &self.names
    }

    fn start(&self) -> State {
        self.rules.start()
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        match state.stage {
            Stage::Choosing => Turn::Seat(state.seat),
            Stage::Over => Turn::Over,
            Stage::Setup | Stage::BeforeTurn | Stage::Making(_) | Stage::AfterTurn => Turn::Chance,
        }
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        self.rules.readings(text).map(|readings| readings[0])
    }

    fn write_move(&self, mv: Move) -> String {
        self.rules.written_in_full(mv)
    }

    fn read_move_at(&self, state: &State, text: &str) -> Result<Move> {
        self.rules.read_move(state, text).map_err(Explanation::into_error)
    }

    fn write_move_at(&self, state: &State, mv: Move) -> String {
        self.rules.written(state, mv)
    }

    fn write_legal_moves(&self, _state: &State, moves: &[Move]) -> Vec<String> {
        self.rules.written_together(moves)
    }

    fn check(&self, state: &State, mv: Move) -> Result<()> {
        self.rules
            .refusal(state, mv)
            .map_or(Ok(()), |refusal| Err(self.rules.explained(state, mv, refusal).into_error()))
    }

    #[inline(always)]
    fn apply(&self, state: &mut State, mv: Move) {
        match self.machine() {
            Some(machine) => machine.make(&self.rules, state, mv),
            None => self.rules.make(state, mv),
        }
    }

    fn score(&self, state: &State, seat: Seat) -> i64 {
        self.rules.score(state, seat).unwrap_or_else(|| (state.outcome.winners == Seats::only(seat)).into())
    }

    #[inline]
    fn winners(&self, state: &State) -> Seats {
        state.outcome.winners
    }

    fn view(&self, state: &State, _viewer: Option<Seat>) -> State {
        state.clone()
    }

    fn scene(&self, state: &State) -> Scene {
        self.rules.scene_for_play(state)
    }

    fn diagram(&self, state: &State) -> String {
        self.rules.diagram(state)
    }

    fn picture(&self, state: &State) -> String {
        self.rules.scene(state).picture(&format!("A position in {}", self.rules.title))
    }

    fn draw_chance(&self, state: &State, random: &mut dyn Random) -> String {
        self.rules.written_draws(&self.rules.drawn(state, random))
    }

    fn apply_chance(&self, state: &mut State, outcome: &str) -> Result<()> {
        self.rules.read_draws(state, outcome).map(|after| *state = after)
    }

    fn is_out(&self, state: &State, seat: Seat) -> bool {
        self.names.len() > 2 && state.outcome.is_out(seat)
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

    fn rules_text(&self) -> Vec<String> {
        self.rules.text.clone()
    }

    fn kit(&self) -> Option<Kit> {
        Some(self.rules.kit())
    }

    fn identity(&self) -> u64 {
        self.variant.0
    }
}

impl Search for RuleGame {
    #[inline(always)]
    fn moves(&self, state: &State, moves: &mut Vec<Move>) {
        match self.machine() {
            Some(machine) => machine.list_moves(state, moves),
            None => self.rules.list_moves(state, moves),
        }
    }

    fn prepare(&self) {
        self.compiled();
    }

    #[inline]
    fn play_at_random(&self, state: &mut State, rng: &mut Rng, limit: usize) -> usize {
        let (compiled, mut random) = (self.compiled(), Wyrand(rng.bits()));
        match &compiled.machine {
            Some(machine) => machine.play_at_random(&self.rules, state, random, limit),
            None => self.rules.play_at_random(state, &mut random, limit, &compiled.ranking),
        }
    }

    fn sample(&self, state: &State, _rng: &mut Rng) -> State {
        state.clone()
    }

    fn roll(&self, state: &mut State, rng: &mut Rng) {
        let rolled = self.rules.run_stage(state, &mut Dice::Rolled(rng, None));
        debug_assert_eq!(rolled, Ok(()), "dice that are rolled never stop a procedure");
        if !self.machine().is_some_and(|machine| machine.leave_stage(&self.rules, state)) {
            self.rules.leave_stage(state);
            self.rules.play_on(state);
        }
    }

    #[inline]
    fn moves_between_clock_readings(&self) -> usize {
        self.stride
    }

    #[inline]
    fn bytes_to_keep(&self, state: &State) -> Option<usize> {
        Some(size_of::<State>() + size_of_val(&*state.fields) + size_of_val(&*state.history.0))
    }

    #[inline]
    fn key(&self, state: &State) -> Key {
        self.key_of(state, &state.fields)
    }

    #[inline]
    fn is_same_turn(&self, state: &State) -> bool {
        state.number(self.rules.equipment.progress.followups) != 0
    }

    fn symmetric_key(&self, state: &State) -> Key {
        let mut fields = state.fields.clone();
        let image_key = |symmetry: &Symmetry| {
            for &(word, _) in self.rules.fields.iter().filter(|(_, bounds)| bounds.is_cells()) {
                let words = word..word + self.rules.layout.words();
                symmetry.map_words(&state.fields[words.clone()], &mut fields[words]);
            }
            self.key_of(state, &fields)
        };
        self.proved_symmetries().iter().map(image_key).fold(self.key(state), Key::min)
    }

    fn work_per_position(&self) -> u64 {
        (self.costs().make / PARTS_PER_UNIT).max(1)
    }

    fn symmetries(&self) -> usize {
        1 + self.proved_symmetries().len()
    }

    fn with_guide(&self, work: u64, is_late: &dyn Fn() -> bool, search: impl FnOnce(Guide<State>)) {
        crate::strong::with_guide(self, work, is_late, search);
    }

    fn own_bots(&self) -> Vec<BotKind<Self>> {
        vec![crate::strong::kind()]
    }
}

impl Reporting<Self> for RuleGame {
    /// White would not show on a chart.
    fn seat_colour(&self, seat: Seat) -> Option<[u8; 3]> {
        let colours = self.rules.equipment.players.iter().map(|player| Colour::called(&player.name.to_lowercase()));
        let colours: Option<Vec<_>> = colours.map(|colour| colour.filter(|colour| colour.name != "white")).collect();
        colours?.get(seat).map(|colour| colour.rgb())
    }

    fn map(&self) -> Option<Map> {
        if self.map.get().is_none() {
            let map = self.measured_map();
            // One that was cut short must not be kept.
            work_limits::check_time().ok()?;
            self.map.get_or_init(|| map);
        }
        self.map.get().cloned()
    }

    fn cell_taken(&self, mv: Move) -> Option<u16> {
        mv.parts()
            .iter()
            .rev()
            .find_map(|part| if let Meaning::Cell(cell) = part.meaning() { Some(cell) } else { None })
    }
}
