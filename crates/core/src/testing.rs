//! What the tests of every crate share.

use std::collections::BTreeMap;

use proptest::test_runner::{self, RngSeed};
use ts_rs::{Config, TS, TypeVisitor};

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
