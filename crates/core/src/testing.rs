//! What the tests of every crate share.

use std::collections::BTreeMap;

use proptest::test_runner::{self, RngSeed};
use ts_rs::{Config, TS, TypeVisitor};

use crate::Result;
use crate::game::{Record, Rng};
use crate::registry::{Kind, Match, Registry};
use crate::search::Thinking;

pub fn registry_of(kind: impl Kind + 'static) -> Registry {
    Registry::default().with(kind)
}

pub fn start(kind: impl Kind + 'static, options: &[(&str, &str)]) -> Match {
    let record = Record::new(kind.about().name).with(options.iter().copied());
    registry_of(kind).replay(&record).unwrap()
}

pub fn try_load(kind: impl Kind + 'static, text: impl AsRef<[u8]>) -> Result<Match> {
    let registry = registry_of(kind);
    registry.replay(&registry.read(text.as_ref())?)
}

pub fn load(kind: impl Kind + 'static, text: &str) -> Match {
    try_load(kind, text).unwrap()
}

pub fn played(mut game: Match, moves: &str) -> Match {
    game.play(moves, &mut Rng::new(0)).unwrap();
    game
}

pub fn refusal(game: &Match, moves: &str) -> String {
    let mut tried = game.clone();
    let error = tried.play(moves, &mut Rng::new(0)).unwrap_err();
    assert_eq!(tried, *game, "a refusal must change nothing");
    assert!(error.is_bad_input());
    error.to_string()
}

/// Lets a bot play one turn, and returns its moves and the work that it did.
pub fn bot_turn(game: &mut Match, bot: &str, seed: u64) -> (Vec<String>, u64) {
    game.settle(&mut Rng::new(seed)).unwrap();
    let (known, mut thinking) = (game.log().len(), Thinking::new(Rng::new(seed)));
    let mut player = game.position().player(bot).unwrap();
    game.let_play_turn(&mut player, &mut thinking, &mut Rng::new(seed)).unwrap();
    (game.log()[known..].iter().map(|entry| entry.text.clone()).collect(), thinking.simulations)
}

/// Makes a property test try the same cases on every run.
pub fn seeded_cases(cases: u32) -> test_runner::Config {
    test_runner::Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// TypeScript declarations of some Rust types and of their fields' types, which keep the web app's equal to them.
#[derive(Default)]
pub struct Declarations(BTreeMap<String, String>);

impl Declarations {
    pub fn with<T: TS + 'static>(mut self) -> Self {
        self.visit::<T>();
        self
    }

    /// Fails unless this file of the repository declares just these. With `UPDATE_TYPES` set, it is rewritten first.
    pub fn check(self, file: &str) {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file);
        let declarations: String = self.0.into_values().collect();
        let wanted = format!("// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.\n{declarations}");
        if std::env::var_os("UPDATE_TYPES").is_some() {
            std::fs::write(&path, &wanted).unwrap();
        }
        let found = std::fs::read_to_string(&path).unwrap_or_default();
        assert!(found.lines().eq(wanted.lines()), "{file} is out of date: run UPDATE_TYPES=1 cargo test --lib");
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        if T::output_path().is_some() {
            let declaration = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            let tidy = declaration.lines().map(|line| format!("{}\n", line.trim_end())).collect();
            if self.0.insert(T::ident(&config), tidy).is_none() {
                T::visit_dependencies(self);
            }
        }
    }
}
