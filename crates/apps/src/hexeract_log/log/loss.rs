//! What a line destroys, in words, so that a page can ask before it is written.

use quadrille_games::hexeract::action::{Action, Who};

use super::Log;

impl Log {
    /// What the action would destroy with nothing in return.
    pub(super) fn loss_by_action(&self, who: Who, action: Action) -> Option<String> {
        let (world, name) = (&self.world, self.name(who));
        Some(match action {
            Action::Give(amount, None) => format!("This destroys {amount} that {name} holds."),
            Action::GiveVertoken(at, None) => {
                format!("This destroys {name}'s Vertoken of the mountain at {}.", world.shape().location(at))
            }
            Action::Deregister => {
                format!("This takes {name} out of the game, and destroys all their Vertokens and products.")
            }
            _ => return None,
        })
    }

    /// What the `set` line that was just applied has destroyed.
    pub(super) fn loss_by_amendment(&self, is_reset: bool, vertokens_before: usize) -> Option<String> {
        let destroyed = vertokens_before - self.world.spaces.vertokens.len();
        if is_reset && !self.roster.names.is_empty() {
            let effect = "all Vertokens, products and fences are destroyed, and everybody returns to the centre";
            return Some(format!("A new shape of grid resets the game: {effect}."));
        }
        (destroyed > 0).then(|| format!("This destroys {destroyed} Vertokens, whose mountains have several holders."))
    }
}
