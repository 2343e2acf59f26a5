//! A `ugi:` bot: the command that starts an outside engine, and how long it may think.

use std::path::Path;
use std::time::Duration;

use crate::error::{Error, Result, refuse};
use crate::game::{OptionSpec, Settings};
use crate::lab::bots::parts_of;
use crate::registry::Position;
use crate::search::BotInfo;
use crate::text::quoted;

const NAME: &str = "ugi";
/// Before the name of one of the engine's own options.
const OWN_OPTION: &str = "option.";
const USUAL_MS: u64 = 100;
const GRACE_ON_THE_CLOCK_MS: u64 = 3000;
const PATIENCE_WITH_NO_CLOCK_MS: u64 = 30_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Launch {
    pub(super) command: Vec<String>,
    pub(super) options: Vec<(String, String)>,
    /// `ms`, `sims` or `depth`, and how many.
    limit: (&'static str, u64),
    /// An engine that takes longer than this to answer has hung.
    pub(super) patience: Duration,
}

impl Launch {
    pub(crate) fn info() -> BotInfo {
        let options = vec![
            OptionSpec::text("cmd", "The program and its arguments; no shell reads them"),
            OptionSpec::integer("ms", 1..=3_600_000, "Milliseconds for each move, as movetime; usually 100"),
            OptionSpec::integer("sims", 1..=1_000_000_000, "Nodes for each move, in place of ms"),
            OptionSpec::integer("depth", 1..=1000, "The depth to search to, in place of ms"),
            OptionSpec::integer(
                "timeout",
                1..=86_400_000,
                "Milliseconds after which it has hung; usually ms + 3000, or 30000",
            ),
        ];
        BotInfo {
            name: NAME,
            help: "An outside engine, in the arena or a study; option.NAME=VALUE sets its own options",
            options,
        }
    }

    /// Gives `None` for any other kind of bot.
    pub(crate) fn read(bot: &str) -> Option<Result<Self>> {
        let mut parts = parts_of(bot);
        let is_ours = parts.next()?.trim().eq_ignore_ascii_case(NAME);
        is_ours.then(|| Self::from_parts(parts).map_err(|error| error.at(format_args!("bot {NAME}"))))
    }

    fn from_parts<'a>(parts: impl Iterator<Item = &'a str>) -> Result<Self> {
        let specs = &Self::info().options[1..];
        let (mut command, mut given, mut options) = (None::<String>, Vec::new(), Vec::new());
        for part in parts {
            let (key, value) = part.split_once('=').map_or((part, ""), |(key, value)| (key.trim(), value));
            let is_known = specs.iter().any(|spec| spec.name.eq_ignore_ascii_case(key));
            match (&mut command, key.strip_prefix(OWN_OPTION)) {
                (_, Some(name)) => options.push((name.to_owned(), value.trim().to_owned())),
                (None, _) if key.eq_ignore_ascii_case("cmd") => command = Some(value.to_owned()),
                // A colon that starts none of our options belongs to the command.
                (Some(command), _) if !is_known => *command += &format!(":{part}"),
                _ => given.push((key, value)),
            }
        }
        let settings = Settings::read(&Self::info().options, given)?;
        let command =
            shell_words::split(&command.unwrap_or_default()).map_err(|why| Error::input(format!("cmd: {why}")))?;
        if command.is_empty() {
            refuse!("name the engine's program, as in ugi:cmd=./mybot");
        }
        let mut limits = ["ms", "sims", "depth"].into_iter().filter_map(|unit| Some((unit, settings.get(unit).ok()?)));
        let limit = limits.next().unwrap_or(("ms", USUAL_MS));
        if limits.next().is_some() {
            refuse!("give only one of ms, sims and depth");
        }
        let usual = if limit.0 == "ms" { limit.1 + GRACE_ON_THE_CLOCK_MS } else { PATIENCE_WITH_NO_CLOCK_MS };
        Ok(Self {
            command,
            options,
            limit,
            patience: Duration::from_millis(settings.optional("timeout")?.unwrap_or(usual)),
        })
    }

    /// A mistyped name is the user's mistake, and not a forfeit of every game.
    pub(in crate::lab) fn check(&self, position: &Position) -> Result<()> {
        if position.has_secrets() {
            refuse!("bot {NAME}: UGI tells an engine every move, so it cannot play a game with secrets");
        }
        let program = Path::new(&self.command[0]);
        which::which(program).map(drop).map_err(|_| {
            let fault = if program.is_file() { "is not on the path, or may not be run" } else { "was not found" };
            Error::input(format!("bot {NAME}: the program {} {fault}", quoted(&self.command[0])))
        })
    }

    pub(in crate::lab) fn budget(&self) -> Option<(&'static str, u64)> {
        Some(self.limit).filter(|(unit, _)| *unit != "depth")
    }

    pub(super) fn go(&self) -> String {
        match self.limit {
            ("ms", ms) => format!("go movetime {ms}"),
            ("sims", nodes) => format!("go nodes {nodes}"),
            (_, depth) => format!("go depth {depth}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_command_keeps_the_colons_that_are_not_ours() {
        for (bot, command, go) in [
            ("ugi:cmd=./mybot", &["./mybot"][..], "go movetime 100"),
            ("UGI:ms=5:cmd='my bot' -x", &["my bot", "-x"], "go movetime 5"),
            ("ugi:cmd=q --bot mcts:sims=9:explore=1", &["q", "--bot", "mcts:explore=1"], "go nodes 9"),
            ("ugi:cmd=q --bot \"mcts:sims=9\":depth=2:option.Hash=8", &["q", "--bot", "mcts:sims=9"], "go depth 2"),
        ] {
            let launch = Launch::read(bot).unwrap().unwrap();
            assert_eq!((launch.command.join("|"), launch.go()), (command.join("|"), go.to_owned()));
        }
        let fault = |bot| Launch::read(bot).unwrap().unwrap_err().to_string();
        assert!(fault("ugi").contains("name the engine's program"));
        assert!(fault("ugi:cnd=x").contains("did you mean cmd?"));
        assert!(fault("ugi:cmd=x:ms=1:sims=1").contains("only one"));
        assert!(fault("ugi:cmd='x").contains("missing closing quote"));
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn anything_is_read_or_refused(rest in "(cmd=|ms=|option\\.|[:='\" \\\\1é]){0,12}") {
            if let Ok(launch) = Launch::read(&format!("ugi:{rest}")).unwrap() {
                prop_assert!(!launch.command.is_empty());
            }
        }
    }
}
