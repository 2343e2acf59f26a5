//! Reading a rule string, in all the ways that people write one.

use std::sync::Arc;

use quadrille_core::text::{QUOTES, quoted};
use quadrille_core::{Error, Result, refuse};

use super::table::{CENTRE, Counts, Neighbourhood, TransitionTable};
use super::{Family, Rule, RuleFinder, Surface, hensel, larger, map, names};
use crate::Rect;

const MAX_RULE_CHARS: usize = 2000;
pub(crate) const MAX_NAME_BYTES: usize = 200;
pub(super) const NEIGHBOURS_IN_LAYERS: u32 = 17;

pub(super) fn rule(text: &str, finder: &RuleFinder) -> Result<Rule> {
    if text.len() > MAX_RULE_CHARS {
        refuse!("it is over the limit of {MAX_RULE_CHARS} characters");
    }
    let text: String = text.trim().trim_matches(QUOTES).split_whitespace().collect();
    let (rule_text, surface) = match text.split_once(':') {
        Some((rule_text, surface)) => (rule_text, Surface::read(surface)?),
        None => (text.as_str(), Surface::Open),
    };
    let rule = written_out(rule_text).or_else(|error| by_name(rule_text, finder, error))?;
    let surface = if matches!(rule.family, Family::Larger(_)) { wide_enough(surface, rule.reach())? } else { surface };
    Ok(Rule { surface, ..rule })
}

/// As in Golly, a side grows to twice the range, so that a neighbourhood does not wrap round it twice.
fn wide_enough(surface: Surface, reach: i64) -> Result<Surface> {
    let widened = |rect: Rect| Rect::centred(rect.width.max(2 * reach as u64), rect.height.max(2 * reach as u64));
    match surface {
        Surface::Open => Ok(surface),
        Surface::Torus(rect) if surface.endless() == [false; 2] => Ok(Surface::Torus(widened(rect))),
        Surface::Walled(rect) if surface.endless() == [false; 2] => Ok(Surface::Walled(widened(rect))),
        _ => refuse!("Larger than Life runs on the open plane, a plain torus, or between four walls"),
    }
}

pub(crate) fn is_table_name(text: &str) -> bool {
    let is_allowed = |letter: char| letter.is_alphanumeric() || "-_+.'(),".contains(letter);
    (1..=MAX_NAME_BYTES).contains(&text.len()) && text.chars().all(is_allowed)
}

/// A file of the user's comes before our names, as it is the one that Golly would run. `error` says why the text is not
/// a rule that is written out.
fn by_name(name: &str, finder: &RuleFinder, error: Error) -> Result<Rule> {
    let of_table = |table| Rule::of(Family::Table(table));
    if let Some(table) = finder.supplied(name)? {
        return Ok(of_table(table));
    }
    if let Some(rule) = names::rule_named(name).and_then(|text| written_out(text).ok()) {
        return Ok(rule);
    }
    if let Some(table) = finder.standard(name)? {
        return Ok(of_table(table));
    }
    // A rule string with a slip in it has no word, and its own error says more.
    let lower = name.to_lowercase();
    let has_word = lower.as_bytes().windows(2).take(4).any(|pair| pair.iter().all(u8::is_ascii_alphabetic));
    let is_name = is_table_name(name) && has_word && !lower.starts_with("map") && !name.contains(',');
    match unsupported_family(&lower) {
        Some(family) => refuse!("{family} are not supported, except through a .rule file"),
        None if is_name || (is_table_name(name) && error == not_a_rule()) => Err(finder.missing(name)),
        None => Err(error),
    }
}

/// Reads a rule that needs no file.
fn written_out(text: &str) -> Result<Rule> {
    let suffixed = [("history", Family::History), ("super", Family::Super)];
    let mut rule = match suffixed.into_iter().find_map(|(suffix, family)| Some((without_suffix(text, suffix)?, family)))
    {
        None => base_rule(text)?,
        Some((base, family)) => match base_rule(names::rule_named(base).unwrap_or(base))? {
            base if base.family == Family::Plain => Rule { family, ..base },
            _ => refuse!("only a rule of two states and range 1 can end in History or Super"),
        },
    };
    if rule.table.lives(0) && rule.family != Family::Plain {
        refuse!("birth on no neighbours (B0) is supported only in rules of two states");
    }
    let is_counted = |neighbourhood| rule.table.counts(neighbourhood).is_some();
    // Golly has no name for the diagonal neighbourhood, so files give such a rule in another notation. Recognise it.
    if rule.neighbourhood == Neighbourhood::All
        && !is_counted(Neighbourhood::All)
        && is_counted(Neighbourhood::Diagonal)
    {
        rule.neighbourhood = Neighbourhood::Diagonal;
    }
    Ok(rule)
}

fn without_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (base, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(base)
}

fn base_rule(rule_text: &str) -> Result<Rule> {
    let open = |table, neighbourhood, family| Rule { table, neighbourhood, family, surface: Surface::Open };
    // This is the one name that Golly never looks up.
    if rule_text.eq_ignore_ascii_case("life") {
        return Ok(Rule::default());
    }
    if larger::is_larger(rule_text) {
        return Ok(Rule::of(Family::Larger(Arc::new(larger::read(rule_text)?))));
    }
    if let Some((_, digits)) = rule_text.split_at_checked(3).filter(|(start, _)| start.eq_ignore_ascii_case("map")) {
        let (table, neighbourhood, states) = map::read(digits)?;
        return Ok(open(table, neighbourhood, family(states.map(str::to_lowercase).as_deref())?));
    }
    let rule_text = rule_text.to_lowercase().replace('_', "/");

    if let Some(number) = rule_text.strip_prefix('w').filter(|number| is_number(number)) {
        return match number.parse() {
            Ok(number) if number % 2 == 0 => {
                Ok(open(TransitionTable::wolfram(number), Neighbourhood::All, Family::Plain))
            }
            _ => refuse!("on the plane a Wolfram rule is even and under 256; `life line` runs the others"),
        };
    }
    if let Some(counts) = rule_text.strip_suffix("/layers") {
        return layers(counts).map(Rule::of);
    }
    let (rule_text, neighbourhood) = split_neighbourhood(&rule_text);
    let (birth, survival, states) = parts(&rule_text)?;
    Ok(open(table(birth, survival, neighbourhood)?, neighbourhood, family(states)?))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn unsupported_family(rule_text: &str) -> Option<&'static str> {
    let triangular = ["l", "le", "lv", "li", "lo", "ly"];
    let is_margolus = rule_text
        .strip_prefix("ms,d")
        .or(rule_text.strip_prefix('m'))
        .is_some_and(|numbers| numbers.contains([',', ';']) && numbers.split([',', ';']).all(is_number));
    Some(match rule_text {
        "jvn29" | "nobili32" | "hutton32" => "von Neumann's 29 states and their kin",
        _ if is_margolus => "Margolus rules",
        _ if rule_text.ends_with("investigator") => "Investigator rules",
        _ if rule_text.contains('/') && triangular.iter().any(|suffix| rule_text.ends_with(suffix)) => {
            "triangular rules"
        }
        _ if rule_text.contains('|') => "alternating rules",
        _ => return None,
    })
}

/// Removes the neighbourhood's letter, which ends either the whole rule or the counts before a number of states.
fn split_neighbourhood(rule_text: &str) -> (String, Neighbourhood) {
    let lettered = [('v', Neighbourhood::Adjacent), ('x', Neighbourhood::Diagonal), ('h', Neighbourhood::Hexagonal)];
    for (letter, neighbourhood) in lettered {
        if let Some((before, after)) =
            rule_text.split_once(letter).filter(|(_, after)| after.is_empty() || after.starts_with('/'))
        {
            return (format!("{before}{after}"), neighbourhood);
        }
    }
    (rule_text.to_owned(), Neighbourhood::All)
}

fn not_a_rule() -> Error {
    Error::input("write one such as B3/S23, or a name such as HighLife or WireWorld")
}

/// Splits a rule into birth, survival and any third part. Without a `b` or `s` to say otherwise, survival comes first.
fn parts(rule_text: &str) -> Result<(&str, &str, Option<&str>)> {
    let pieces: Vec<&str> = rule_text.split('/').collect();
    let (first, second, third) = match pieces[..] {
        [first, second] => (first, second, None),
        [first, second, third] => (first, second, Some(third)),
        // Catagolue leaves the slashes out: b3s23, g3b2s.
        [whole] => {
            let (states, counts) =
                whole.split_at(if whole.starts_with('g') { whole.find('b').unwrap_or(0) } else { 0 });
            let (first, second) = counts.split_at(counts.rfind(['b', 's']).ok_or_else(not_a_rule)?);
            let is_half = |half: &str| half.starts_with(['b', 's']) && !half[1..].starts_with(char::is_alphabetic);
            // As in Golly, a half with no counts may be left out: B234.
            let is_alone = first.is_empty() && second.len() > 1;
            if !(is_alone || is_half(first)) || !is_half(second) {
                return Err(not_a_rule());
            }
            (first, second, Some(states).filter(|states| !states.is_empty()))
        }
        _ => return Err(not_a_rule()),
    };
    let (birth, survival) =
        if first.starts_with('b') || second.starts_with('s') { (first, second) } else { (second, first) };
    Ok((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival), third))
}

fn table(birth: &str, survival: &str, neighbourhood: Neighbourhood) -> Result<TransitionTable> {
    if neighbourhood == Neighbourhood::All {
        let halves = [hensel::read(birth)?, hensel::read(survival)?];
        return Ok(TransitionTable::new(|square| {
            halves[usize::from(square & CENTRE != 0)][usize::from(square & !CENTRE)]
        }));
    }
    let max_neighbours = neighbourhood.size();
    let counts = |half: &str| {
        half.chars().try_fold(0, |set, digit| match digit.to_digit(10) {
            Some(count) if count <= max_neighbours => Ok(set | 1 << count),
            Some(count) => refuse!("a cell has {max_neighbours} neighbours here, so it cannot have {count}"),
            None => refuse!("non-totalistic rules are supported on this neighbourhood only as MAP rules"),
        })
    };
    Ok(TransitionTable::counting(Counts { birth: counts(birth)?, survival: counts(survival)? }, neighbourhood))
}

fn family(third_part: Option<&str>) -> Result<Family> {
    let Some(part) = third_part else { return Ok(Family::Plain) };
    let (word, number) = part.split_at(part.find(|c: char| c.is_ascii_digit()).unwrap_or(part.len()));
    match (word, number.parse::<u16>().unwrap_or(0)) {
        ("" | "c" | "g", 2) => Ok(Family::Plain),
        ("" | "c" | "g", states @ 3..=256) => Ok(Family::Generations { oldest: (states - 1) as u8 }),
        ("" | "c" | "g", _) => refuse!("a Generations rule has 2 to 256 states, not {}", quoted(number)),
        ("lifespan" | "ages", oldest @ 1..=255) => {
            Ok(Family::Ageing { oldest: oldest as u8, mortal: word == "lifespan" })
        }
        ("lifespan" | "ages", _) => refuse!("an age is from 1 to 255, not {}", quoted(number)),
        _ => refuse!("{} is not a number of states, Lifespan4, Ages64 or Layers", quoted(part)),
    }
}

fn layers(rule_text: &str) -> Result<Family> {
    let counts = |half: &str| {
        half.split_terminator(',').try_fold(0, |set, count| match count.parse() {
            Ok(count @ 0..=NEIGHBOURS_IN_LAYERS) => Ok(set | 1 << count),
            _ => refuse!("in two layers, counts are 0 to 17 with commas between, as in B6/S5,6,7/Layers"),
        })
    };
    let (birth, survival, None) = parts(rule_text)? else { refuse!("a rule in two layers has no states or ages") };
    match (Counts { birth: counts(birth)?, survival: counts(survival)? }) {
        counts if counts.lives(false, 0) => refuse!("birth on no neighbours (B0) is not supported in two layers"),
        counts => Ok(Family::Layers(counts)),
    }
}
