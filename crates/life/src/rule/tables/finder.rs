//! Finding a rule's `.rule` file from its name.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use quadrille_core::files::failure;
use quadrille_core::text::{did_you_mean, quoted};
use quadrille_core::{Error, Result};

use super::{RuleTable, built_in};
use crate::rule::{Family, Rule, names, parse};
use crate::{Memory, files};

/// Where to look for a rule that has a `.rule` file. By default that is nowhere, and only built-in rules are known.
///
/// ```no_run
/// let finder = quadrille_life::RuleFinder::default().with_folder("my-rules").with_golly();
/// let rule = finder.rule("Langtons-Loops:T200,200")?;
/// # Ok::<(), quadrille_core::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct RuleFinder {
    given: Vec<Arc<RuleTable>>,
    /// These come before the built-in names, and Golly's own folders after.
    folders: Vec<PathBuf>,
    golly: Vec<PathBuf>,
    memory: Option<Memory>,
    /// What to tell a user whose rule is not found.
    advice: Option<&'static str>,
}

impl RuleFinder {
    /// Looks in this folder too, after those that it has already.
    #[must_use]
    pub fn with_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.extend(Some(folder.into()).filter(|folder| !self.folders.contains(folder)));
        self
    }

    /// Looks last in Golly's folders: the user's own rules, and those that it comes with.
    #[must_use]
    pub fn with_golly(mut self) -> Self {
        let home = std::env::home_dir();
        let own = match std::env::consts::OS {
            "windows" => std::env::var_os("APPDATA").map(|data| Path::new(&data).join("Golly")),
            "macos" => home.map(|home| home.join("Library/Application Support/Golly")),
            _ => home.map(|home| home.join(".golly")),
        };
        self.golly.extend(own.map(|folder| folder.join("Rules")));
        self.with_gollys_supplied_rules()
    }

    /// Like [`Self::with_golly`], without the user's own rules, which a server must not give out.
    #[doc(hidden)]
    #[must_use]
    pub fn with_gollys_supplied_rules(mut self) -> Self {
        // On other systems Golly has no usual place.
        let packaged = ["/usr/local/share/golly/Rules", "/usr/share/golly/Rules"];
        self.golly.extend(packaged.into_iter().filter(|_| cfg!(target_os = "linux")).map(PathBuf::from));
        self
    }

    /// Sets the cap for reading a file, and the last sentence of the error if there is none.
    #[doc(hidden)]
    #[must_use]
    pub fn with_memory_and_advice(self, memory: Memory, advice: &'static str) -> Self {
        Self { memory: Some(memory), advice: Some(advice), ..self }
    }

    /// Knows this rule's table by its name, before any other.
    #[must_use]
    pub fn with_rule(mut self, rule: &Rule) -> Self {
        if let Family::Table(table) = &rule.family {
            self.given.retain(|known| known.name != table.name);
            self.given.insert(0, Arc::clone(table));
        }
        self
    }

    /// Reads a rule's string, which may name a `.rule` file.
    pub fn rule(&self, text: &str) -> Result<Rule> {
        parse::rule(text, self).map_err(|error| error.at(format_args!("the rule {}", quoted(text.trim()))))
    }

    /// The table that the user has supplied under this name.
    pub(in crate::rule) fn supplied(&self, name: &str) -> Result<Option<Arc<RuleTable>>> {
        match self.given.iter().find(|table| table.name.eq_ignore_ascii_case(name)) {
            Some(table) => Ok(Some(Arc::clone(table))),
            None => self.read_from(&self.folders, name),
        }
    }

    /// The table of this name that comes with Quadrille, or with Golly.
    pub(in crate::rule) fn standard(&self, name: &str) -> Result<Option<Arc<RuleTable>>> {
        match built_in::NAMES.into_iter().find(|known| names::is_same_name(known, name)) {
            Some(name) => Ok(Some(Arc::new(built_in::table(name)))),
            None => self.read_from(&self.golly, name),
        }
    }

    fn read_from(&self, folders: &[PathBuf], name: &str) -> Result<Option<Arc<RuleTable>>> {
        // Files are matched against the folder's list, so a name can never lead out of it.
        let wanted = format!("{name}.rule");
        let in_folder = |folder: &PathBuf| {
            let names = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
            let name = names
                .filter(|found| found.eq_ignore_ascii_case(&wanted))
                .min_by_key(|found| (*found != *wanted, found.clone()));
            Some(folder.join(name?))
        };
        let Some(path) = folders.iter().find_map(in_folder) else { return Ok(None) };
        let file = File::open(&path).map_err(|error| failure("read", &path, &error))?;
        let table =
            files::read_rule_file(file, self.memory.unwrap_or_default()).map_err(|error| error.at(path.display()))?;
        // A pattern that is saved must lead back to this file, whatever it calls itself.
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Some(Arc::new(RuleTable { name, ..table })))
    }

    pub(in crate::rule) fn missing(&self, name: &str) -> Error {
        let places: Vec<_> =
            self.folders.iter().chain(&self.golly).map(|folder| folder.display().to_string()).collect();
        let places = if places.is_empty() { String::new() } else { format!(" in {}", places.join(" or ")) };
        let advice = self.advice.map(|advice| format!("; {advice}")).unwrap_or_default();
        let hint = did_you_mean(name, names::NAMED_RULES.map(|(name, _)| name));
        Error::input(format!("it is not a rule such as B3/S23{hint}, and there is no {name}.rule{places}{advice}"))
    }
}
