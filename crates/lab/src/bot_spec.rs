//! Reading and changing the text that names a bot: `NAME[:KEY=VALUE]...`.

use quadrille_core::game::Settings;
use quadrille_core::registry::Position;

/// The budget of one of the game's own bots, if it searches: the unit (`sims` or `ms`) and the amount.
pub(super) fn built_in_budget(bot: &str, position: &Position) -> Option<(&'static str, u64)> {
    let mut parts = bot.split(':');
    let name = parts.next()?.trim();
    let options = position.bots().into_iter().find(|info| info.name.eq_ignore_ascii_case(name))?.options;
    let settings = Settings::read(&options, parts.filter_map(|part| part.split_once('='))).ok()?;
    ["ms", "sims"].into_iter().find_map(|unit| Some((unit, settings.optional(unit).ok()??)))
}

/// The same bot with another budget.
pub(super) fn with_budget(bot: &str, unit: &str, amount: u64) -> String {
    let is_budget = |part: &&str| {
        let key = part.split_once('=').map_or("", |(key, _)| key.trim());
        key.eq_ignore_ascii_case("ms") || key.eq_ignore_ascii_case("sims")
    };
    let others: Vec<_> = parts_of(bot).filter(|part| !is_budget(part)).collect();
    format!("{}:{unit}={amount}", others.join(":"))
}

/// Splits a bot at the colons that are not in quotes.
pub(super) fn parts_of(bot: &str) -> impl Iterator<Item = &str> {
    let mut open = None;
    bot.split(move |character| {
        match (open, character) {
            (None, '"' | '\'') => open = Some(character),
            (Some(quote), _) if quote == character => open = None,
            _ => {}
        }
        open.is_none() && character == ':'
    })
}
