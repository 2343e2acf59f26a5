//! How the app's forms show an option: in a player's words, and with a control that suits its values.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::OptionSpec;
use crate::Name;

/// What a form knows of an option beyond its name, values and help. None of it changes a game.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FormField {
    /// Shown in place of the option's name.
    pub label: Option<Name>,
    /// Shown in place of its help.
    pub caption: Option<Name>,
    /// Its values' names for people.
    pub values: Vec<NamedValue>,
    /// The options that are cleared when this one is chosen.
    pub replaces: Vec<Name>,
    /// If there are any, it is offered only while one of these options has a value.
    pub only_with: Vec<Name>,
    /// For text that is a list of whole numbers.
    pub list: Option<NumberList>,
}

/// One of an option's values, in a player's words.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct NamedValue {
    /// The value as a Record has it. An empty one stands for the option being unset.
    pub value: Name,
    /// Such as `Hexagons`.
    pub label: Name,
    /// A sentence to show while it is chosen, or nothing.
    pub caption: Name,
}

/// Whole numbers with commas between them, each of which has a box of its own in a form.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct NumberList {
    /// The least that a number may be.
    pub min: i64,
    /// The most that a number may be.
    pub max: i64,
    /// What each number is for, such as `round`.
    pub item: Name,
}

impl OptionSpec {
    /// Gives it a label for forms, and a sentence to go under its control, which may be empty.
    #[must_use]
    pub fn labelled(mut self, label: impl Into<Name>, caption: impl Into<Name>) -> Self {
        (self.form.label, self.form.caption) = (Some(label.into()), Some(caption.into()));
        self
    }

    /// Gives values a label and a caption each. Text with named values is chosen from a menu of them.
    ///
    /// ```
    /// use quadrille_core::game::OptionSpec;
    ///
    /// let level = OptionSpec::choice("level", &["easy", "hard"], "easy is 9×9, and hard is 16×16")
    ///     .labelled("Level", "")
    ///     .naming([("easy", "Easy", "A small board."), ("hard", "Hard", "A large board.")])
    ///     .replacing(["size"]);
    /// assert_eq!(level.form.values[1].label, "Hard");
    /// ```
    #[must_use]
    pub fn naming<T: Into<Name>>(mut self, values: impl IntoIterator<Item = (T, T, T)>) -> Self {
        self.form.values.extend(values.into_iter().map(|(value, label, caption)| NamedValue {
            value: value.into(),
            label: label.into(),
            caption: caption.into(),
        }));
        self
    }

    /// Names the options that this one supplies, as a preset does, or cannot be given with.
    #[must_use]
    pub fn replacing(mut self, options: impl IntoIterator<Item = impl Into<Name>>) -> Self {
        self.form.replaces = options.into_iter().map(Into::into).collect();
        self
    }

    /// Names the options of which it needs at least one.
    #[must_use]
    pub fn only_with(mut self, options: impl IntoIterator<Item = impl Into<Name>>) -> Self {
        self.form.only_with = options.into_iter().map(Into::into).collect();
        self
    }

    /// Says that its text is a list of whole numbers, one for each `item`.
    #[must_use]
    pub fn listing(mut self, item: impl Into<Name>, range: RangeInclusive<i64>) -> Self {
        self.form.list = Some(NumberList { min: *range.start(), max: *range.end(), item: item.into() });
        self
    }
}
