//! The flags that name a pattern, and say how to run it.

use std::fs::File;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use quadrille_core::files::failure;
use quadrille_core::text::quoted;
use quadrille_core::{Error, Result};
use quadrille_life::{Cells, Engine, Fate, Memory, Pattern, Rule, RuleFinder, Settings, fate_of_object, is_apgcode};

use super::rules::{self, Folders};

/// The part of the memory cap that is set aside for the program's own stacks, buffers and tables.
const OVERHEAD_BYTES: usize = 2 << 20;

#[derive(clap::Args)]
pub(super) struct Start {
    /// RLE, macrocell, plain text or Life 1.05 or 1.06, gzipped or not; - for standard input; or an apgcode
    #[arg(required_unless_present = "soup", conflicts_with_all = ["soup", "density", "seed"])]
    file: Option<PathBuf>,
    /// Start from a random rectangle, such as 1024x1024
    #[arg(long, value_name = "WxH", value_parser = size)]
    soup: Option<(u32, u32)>,
    /// The share of the soup that is alive
    #[arg(long, value_name = "SHARE", default_value_t = 0.5)]
    density: f64,
    /// The random seed for the soup
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// In place of the file's rule and surface: B36/S23, B2-a/S12, 345/2/4, B3/S23:T64,64, Maze, my.rule, ...
    #[arg(long)]
    rule: Option<String>,
    #[command(flatten)]
    folders: Folders,
    /// auto, dense, sparse or hash
    #[arg(long, default_value = "auto")]
    engine: Engine,
    /// The most threads for the dense engine [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The cap on all the memory that it uses [default: a quarter of the machine's, up to 4096]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    memory: Option<u32>,
}

fn size(text: &str) -> Result<(u32, u32)> {
    let (width, height) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
    let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
    sides.ok_or_else(|| Error::input(format!("{} is not a size such as 1024x1024", quoted(text))))
}

/// An apgcode does not say which rule it was found in.
fn remark_if_foreign(code: &str, is_rule_assumed: bool, rule: &Rule) {
    let fate = (is_rule_assumed && !code.contains('/')).then(|| fate_of_object(code, rule)).flatten();
    if fate.is_some_and(|fate| !matches!(fate, Fate::Repeats { from: 0, .. })) {
        let _ =
            writeln!(std::io::stderr(), "{code} does not repeat under {rule}. If it is another rule's, add --rule.");
    }
}

impl Start {
    pub(super) fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.engine = self.engine;
        settings.threads = self.threads.and_then(|count| NonZeroUsize::new(count.into())).unwrap_or(settings.threads);
        settings.memory = self.memory.map_or(settings.memory, Memory::megabytes).minus(OVERHEAD_BYTES);
        settings.counts_copies = true;
        settings
    }

    pub(super) fn pattern(&self, memory: Memory) -> Result<Pattern> {
        let finder = self.folders.finder(self.file.as_deref(), memory)?;
        let Some(text) = &self.rule else { return self.under(None, &finder, memory) };
        // A name that is typed may be of a file in the current folder.
        let finder = finder.with_folder(".");
        let error = match rules::read(text, &finder, memory) {
            Ok(rule) => return self.under(Some(rule), &finder, memory),
            Err(error) => error,
        };
        // The rule may be a table that comes in the pattern's own file.
        let own = self.file.as_ref().and_then(|_| self.under(None, &finder, memory).ok()).ok_or(error)?;
        let rule = rules::read(text, &finder.with_rule(&own.rule), memory)?;
        let mut pattern = own.with_rule(rule);
        pattern.wrap(memory).map(|()| pattern)
    }

    fn under(&self, rule: Option<Rule>, finder: &RuleFinder, memory: Memory) -> Result<Pattern> {
        let Some(path) = &self.file else {
            let ((width, height), Self { density, seed, .. }) = (self.soup.unwrap_or_default(), self);
            let pattern = Pattern::new(Cells::soup(width, height, *density, *seed, memory)?, rule.unwrap_or_default());
            let comments = vec![format!("A soup of {width}x{height}, with density {density} and seed {seed}")];
            return Ok(pattern.with_comments(comments));
        };
        let (name, rule) = (path.as_os_str().as_encoded_bytes(), rule.as_ref());
        if name == b"-" {
            return Pattern::read_with(std::io::stdin().lock(), rule, finder, memory)
                .map_err(|error| error.at("standard input"));
        }
        let read = match File::open(path) {
            Ok(file) => Pattern::read_with(file, rule, finder, memory),
            Err(_) if is_apgcode(name) => Pattern::read_with(name, rule, finder, memory)
                .inspect(|pattern| remark_if_foreign(&path.to_string_lossy(), rule.is_none(), &pattern.rule)),
            Err(error) => return Err(failure("read", path, &error)),
        };
        read.map_err(|error| error.at(path.display()))
    }
}
