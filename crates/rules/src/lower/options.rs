//! A file's options: what the command line and the forms are told of them, and their values in the rules.

use quadrille_core::game::{OptionSpec, Settings};

use super::Lowerer;
use super::names::Global;
use super::values::{Item, Items, Sort, THOUSAND, Value};
use crate::build::{NO, YES};
use crate::fault::{Fault, Faults};
use crate::limits::{MAX_LIST, MAX_OF_A_KIND};
use crate::syntax::is_in_name;
use crate::syntax::tree::{Definition, Expression, File, Form, GameOption, Name, Operator, Text};

/// A Record has fields of its own by these names.
const RESERVED: [&str; 4] = ["game", "moves", "quadrille", "rules"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Values {
    Whole,
    Decimal,
    YesOrNo,
    Words,
}

#[derive(Debug)]
pub(crate) struct DeclaredOption {
    pub(super) name: Name,
    values: Values,
    words: Vec<String>,
    pub(crate) spec: OptionSpec,
}

pub(crate) fn declared_options(file: &File, faults: &mut Faults) -> Vec<DeclaredOption> {
    if let Some(extra) = file.options.get(MAX_OF_A_KIND) {
        faults.add(Fault::new(extra.name.span, format!("this is over the limit of {MAX_OF_A_KIND} options")));
    }
    let declared = file.options.iter().take(MAX_OF_A_KIND).map(declared);
    declared.filter_map(|option| option.map_err(|fault| faults.add(fault)).ok()).collect()
}

/// A number as it is written, in thousandths, and whether it has a point.
fn literal(expression: &Expression) -> Option<(i64, bool)> {
    match &expression.form {
        Form::Number(whole) => Some((whole * THOUSAND, false)),
        Form::Decimal(thousandths) => Some((*thousandths, true)),
        Form::Negative(inner) => literal(inner).map(|(value, has_point)| (-value, has_point)),
        _ => None,
    }
}

fn word(expression: &Expression) -> Option<String> {
    let is_word = |word: &&String| !word.is_empty() && word.chars().all(is_in_name);
    if let Form::Word(word) = &expression.form { Some(word).filter(is_word).cloned() } else { None }
}

/// A name as a form shows it.
fn label(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn declared(GameOption { name, default, values, help }: &GameOption) -> Result<DeclaredOption, Fault> {
    if RESERVED.contains(&&*name.key) {
        return Err(
            Fault::new(name.span, format!("an option cannot be called `{}`", name.key)).help("choose another name")
        );
    }
    let (key, help) = (name.key.clone(), help.as_ref().map_or(String::new(), |help| help.words.clone()));
    let real = |thousandths: i64| thousandths as f64 / THOUSAND as f64;
    let written = |value: &Expression| word(value).or_else(|| literal(value).map(|(value, _)| real(value).to_string()));
    let (mut words, mut start) = (Vec::new(), written(default));
    let (sort, spec) = match (&default.form, values.as_ref().map(|values| &values.form)) {
        (&Form::Truth(truth), None) => {
            start = Some(if truth { "yes" } else { "no" }.to_owned());
            (Values::YesOrNo, Some(OptionSpec::choice(key, &["no", "yes"], help)))
        }
        (_, Some(Form::Chain(low, high))) if matches!(high[..], [(Operator::Range, _)]) => {
            match (literal(default), literal(low), literal(&high[0].1)) {
                (Some((_, false)), Some((low, false)), Some((high, false))) => {
                    (Values::Whole, Some(OptionSpec::integer(key, low / THOUSAND..=high / THOUSAND, help)))
                }
                (Some(_), Some((low, _)), Some((high, _))) => {
                    (Values::Decimal, Some(OptionSpec::number(key, real(low)..=real(high), help)))
                }
                _ => (Values::Whole, None),
            }
        }
        (_, Some(Form::List(members))) if members.len() <= MAX_LIST => {
            let numbers: Option<Vec<_>> = members.iter().map(literal).collect();
            let sort = match &numbers {
                Some(numbers) if numbers.iter().any(|&(_, has_point)| has_point) => Values::Decimal,
                Some(_) => Values::Whole,
                None => Values::Words,
            };
            for choice in members.iter().map(|member| if numbers.is_some() { written(member) } else { word(member) }) {
                words.extend(choice.filter(|choice| !words.contains(choice)));
            }
            (sort, (words.len() == members.len()).then(|| OptionSpec::choice(key, &words, help)))
        }
        _ => (Values::Whole, None),
    };
    let (Some(spec), Some(start)) = (spec, start) else {
        let span = values.as_ref().map_or(default.span, |values| default.span.to(values.span));
        return Err(Fault::new(span, "expected a default, and the values that the option can take")
            .help("as in `8 in 4..12`, `8 in [6, 8]`, `\"big\" in [\"big\", \"small\"]`, or just `no`"));
    };
    if Settings::read(std::slice::from_ref(&spec), [(&name.key, &start)]).is_err() {
        return Err(Fault::new(default.span, "the default is not one of the option's values")
            .help(format!("expected {}", spec.kind)));
    }
    let named = words.iter().map(|word| (word.clone(), label(word), String::new()));
    let spec = spec.clone().default(start).labelled(label(&name.written), spec.help).naming(named);
    Ok(DeclaredOption { name: name.clone(), values: sort, words, spec })
}

/// A text with each `{option}` filled in. A name in braces that is no option's is given back.
pub(crate) fn interpolated(text: &Text, settings: &Settings) -> Result<String, String> {
    let mut parts = text.words.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once('}').filter(|(name, _)| !name.is_empty() && name.chars().all(is_in_name)) {
            Some((name, rest)) => filled.extend([settings.text(&name.to_lowercase()).ok_or(name)?, rest]),
            None => filled.extend(["{", part]),
        }
    }
    Ok(filled)
}

impl<'a> Lowerer<'a> {
    /// Whether a rule is left out on purpose, as by `if swap and …`. One that is merely impossible gets a warning.
    pub(super) fn is_switched_off(&mut self, condition: Option<&'a Expression>) -> bool {
        let Some(condition) = condition else { return false };
        if let Form::Chain(first, rest) = &condition.form
            && rest[0].0 == Operator::And
        {
            return self.is_switched_off(Some(first)) || rest.iter().any(|(_, part)| self.is_switched_off(Some(part)));
        }
        let mut is_false = false;
        if self.is_about_options(condition, true) {
            self.check_only(|this| is_false = this.truth(condition) == NO);
        }
        is_false
    }

    /// Whether it names only options and players, or `through_definitions`, definitions that do.
    fn is_about_options(&self, expression: &Expression, through_definitions: bool) -> bool {
        !expression.has_name(&|name| match self.global(name, false) {
            Some(Global::Fixed(Value::Items(items))) => !matches!(items.sort, Sort::Player | Sort::Word),
            Some(Global::Fixed(value)) => matches!(value, Value::Cells(_)),
            Some(Global::Definition(Definition { value: Some(value), .. })) if through_definitions => {
                !self.is_about_options(value, false)
            }
            _ => name.key != "me" && name.key != "seat",
        })
    }

    pub(super) fn option_value(&mut self, option: &DeclaredOption) -> Value {
        let text = self.settings.text(&option.name.key).unwrap_or_default();
        let number: f64 = text.parse().unwrap_or_default();
        let truth = |holds| if holds { YES } else { NO };
        match option.values {
            Values::Whole => Value::Number(self.build.fixed(number as i64)),
            Values::Decimal => {
                let thousandths = (number * THOUSAND as f64).round();
                if thousandths / THOUSAND as f64 != number {
                    self.report(Fault::new(
                        option.name.span,
                        format!("this option is {text}, which has more than three digits after its point"),
                    ));
                }
                Value::Decimal(self.build.fixed(thousandths as i64))
            }
            Values::YesOrNo => Value::Truth(truth(text == "yes")),
            Values::Words => Items::one_of(
                Sort::Word,
                option.words.iter().map(|word| (Item::Index(self.word(word)), truth(word == text))),
            )
            .into(),
        }
    }

    pub(super) fn text(&mut self, text: &Text) -> String {
        interpolated(text, self.settings).unwrap_or_else(|name| {
            if !self.is_incomplete {
                let fault = Fault::new(
                    text.span,
                    format!("`{{{name}}}` stands for an option's value, but there is no such option"),
                );
                self.report(fault.suggesting(&name, self.options.iter().map(|option| &*option.name.key)));
            }
            String::new()
        })
    }
}
