//! Keeps the web app's type declarations equal to the Rust types that it is sent.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

/// Some types, and all that they are made of.
#[derive(Default)]
pub(crate) struct Declarations(BTreeMap<String, String>);

impl Declarations {
    pub(crate) fn with<T: TS + 'static>(mut self) -> Self {
        self.visit::<T>();
        self
    }

    /// Fails unless the file declares just these. With `UPDATE_TYPES` set, it is rewritten first.
    pub(crate) fn check(self, file: &str) {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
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
