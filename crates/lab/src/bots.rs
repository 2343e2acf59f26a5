//! The lab's bots: a game's own bots and outside engines. The server's tables and rooms allow only a game's own.

use quadrille_core::Result;
use quadrille_core::registry::Position;

use super::bot_spec::built_in_budget;
use super::ugi::EngineSpec;

/// Says what is wrong with a bot, if anything, without starting it.
pub(super) fn check(bot: &str, position: &Position) -> Result<()> {
    EngineSpec::read(bot).map_or_else(|| position.check_player(bot), |spec| spec?.check(position))
}

/// The name to show in results: an engine's `name` option, or else the bot's whole text.
pub(super) fn name_of(bot: &str) -> String {
    EngineSpec::read(bot).and_then(|spec| spec.ok()?.name).unwrap_or_else(|| bot.to_owned())
}

/// The budget of a bot that searches: the unit (`sims` or `ms`) and the amount.
pub(super) fn budget_of(bot: &str, position: &Position) -> Option<(&'static str, u64)> {
    if let Some(spec) = EngineSpec::read(bot) {
        return spec.ok()?.budget();
    }
    built_in_budget(bot, position)
}

#[test]
fn a_budget_is_found_and_replaced() {
    let game = quadrille_games::registry().replay(&quadrille_core::game::Record::new("sparklies")).unwrap();
    for (bot, budget, changed) in [
        ("MCTS", Some(("sims", 10_000)), "MCTS:sims=7"),
        ("chain: MS = 5:length=2", Some(("ms", 5)), "chain:length=2:sims=7"),
        ("ugi:cmd=run 'a:ms=1':ms=40", Some(("ms", 40)), "ugi:cmd=run 'a:ms=1':sims=7"),
        ("greedy", None, "greedy:sims=7"),
    ] {
        assert_eq!(
            (budget_of(bot, game.position()), &*super::bot_spec::with_budget(bot, "sims", 7)),
            (budget, changed)
        );
    }
}
