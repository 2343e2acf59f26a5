//! Why an action fails. Bots try many failing actions, so the message is only formatted on demand.

use super::super::action::{Amount, Who};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ActionError {
    Because(&'static str),
    /// The action belongs to a variant, which this option turns on.
    NeedsOption(&'static str),
    NotAPlayer(Who),
    /// The price, and how many the player has.
    Short(Amount, u64),
    TooFewVertokens(u32, u32),
    Objected(Who),
    JustWithdrawn(Who),
}

impl From<&'static str> for ActionError {
    fn from(reason: &'static str) -> Self {
        Self::Because(reason)
    }
}

impl ActionError {
    pub fn message(self, actor: Who, name: impl Fn(Who) -> String) -> String {
        match self {
            Self::Because(reason) => reason.to_owned(),
            Self::NeedsOption(option) => format!("that needs the option {option}"),
            Self::NotAPlayer(who) => format!("{} is not a player", name(who)),
            Self::Short(amount, held) => format!("it takes {amount}, and {} has {held}", name(actor)),
            Self::TooFewVertokens(needed, held) => {
                format!("it takes {needed} Vertokens, and {} has {held}", name(actor))
            }
            Self::Objected(who) => format!("{} owns a fence there, and objects", name(who)),
            Self::JustWithdrawn(who) => format!("{} withdrew an objection less than 24 hours ago", name(who)),
        }
    }
}
