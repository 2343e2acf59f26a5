//! Reading a rule string, in all the ways that people write one.

use quadrille_core::text::{QUOTES, quoted};
use quadrille_core::{Error, Result, refuse};

use super::table::{CENTRE, Counts, Neighbourhood, TransitionTable};
use super::{Family, NAMED_RULES, Rule, Surface, hensel, map};

const MAX_RULE_CHARS: usize = 1000;
pub(super) const NEIGHBOURS_IN_LAYERS: u32 = 17;

pub(super) fn rule(text: &str) -> Result<Rule> {
    if text.len() > MAX_RULE_CHARS {
        refuse!("it is over the limit of {MAX_RULE_CHARS} characters");
    }
    let text: String = text.trim().trim_matches(QUOTES).split_whitespace().collect();
    let (rule_text, surface) = match text.split_once(':') {
        Some((rule_text, surface)) => (rule_text, Surface::read(surface)?),
        None => (text.as_str(), Surface::Open),
    };
    let mut rule = match without_suffix(rule_text, "history") {
        None => base_rule(rule_text)?,
        Some(base) => match base_rule(base)? {
            base if base.family == Family::Plain => Rule { family: Family::History, ..base },
            _ => refuse!("only a rule of two states can have a History"),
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
    Ok(Rule { surface, ..rule })
}

fn without_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (base, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(base)
}

fn base_rule(rule_text: &str) -> Result<Rule> {
    let open = |table, neighbourhood, family| Rule { table, neighbourhood, family, surface: Surface::Open };
    let letters = |name: &str| name.replace('&', "and").replace(['\'', '’', '-', '_', ' '], "").to_lowercase();
    if let Some((_, string)) = NAMED_RULES.iter().find(|(name, _)| letters(name) == letters(rule_text)) {
        return base_rule(string);
    }
    if let Some((_, digits)) = rule_text.split_at_checked(3).filter(|(start, _)| start.eq_ignore_ascii_case("map")) {
        let (table, neighbourhood, states) = map::read(digits)?;
        return Ok(open(table, neighbourhood, family(states.map(str::to_lowercase).as_deref())?));
    }
    let rule_text = rule_text.to_lowercase().replace('_', "/");
    if let Some(name) = unsupported_family(&rule_text) {
        refuse!("{name} are not supported");
    }
    if let Some(number) = rule_text.strip_prefix('w').filter(|number| is_number(number)) {
        return match number.parse() {
            Ok(number) if number % 2 == 0 => {
                Ok(open(TransitionTable::wolfram(number), Neighbourhood::All, Family::Plain))
            }
            _ => refuse!("on the plane a Wolfram rule is even and under 256; `life line` runs the others"),
        };
    }
    if let Some(counts) = rule_text.strip_suffix("/layers") {
        return Ok(open(TransitionTable::new(|_| false), Neighbourhood::All, layers(counts)?));
    }
    let (rule_text, neighbourhood) = split_neighbourhood(&rule_text);
    let (birth, survival, states) = parts(&rule_text)?;
    Ok(open(table(birth, survival, neighbourhood)?, neighbourhood, family(states)?))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn unsupported_family(rule_text: &str) -> Option<&'static str> {
    let starts =
        |letter| rule_text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let triangular = ["l", "le", "lv", "li", "lo", "ly"];
    Some(match rule_text {
        _ if starts('r') || (rule_text.split(',').count() == 5 && rule_text.split(',').all(is_number)) => {
            "Larger than Life rules"
        }
        _ if starts('m') || rule_text.starts_with("ms,d") => "Margolus rules",
        _ if rule_text.ends_with("super") => "Super rules",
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

/// Splits a rule into birth, survival and any third part. Without a `b` or `s` to say otherwise, survival comes first.
fn parts(rule_text: &str) -> Result<(&str, &str, Option<&str>)> {
    let unknown = || {
        let names: Vec<_> = NAMED_RULES.iter().map(|(name, _)| *name).collect();
        let names = names.join(", ");
        Error::input(format!(
            "write one such as B3/S23, or one of {names}; rule tables such as WireWorld are not supported"
        ))
    };
    let pieces: Vec<&str> = rule_text.split('/').collect();
    let (first, second, third) = match pieces[..] {
        [first, second] => (first, second, None),
        [first, second, third] => (first, second, Some(third)),
        // Catagolue leaves the slashes out: b3s23, g3b2s.
        [whole] => {
            let (states, counts) =
                whole.split_at(if whole.starts_with('g') { whole.find('b').unwrap_or(0) } else { 0 });
            let (first, second) = counts.split_at(counts.rfind(['b', 's']).ok_or_else(unknown)?);
            let is_half = |half: &str| half.starts_with(['b', 's']) && !half[1..].starts_with(char::is_alphabetic);
            // As in Golly, a half with no counts may be left out: B234.
            let is_alone = first.is_empty() && second.len() > 1;
            if !(is_alone || is_half(first)) || !is_half(second) {
                return Err(unknown());
            }
            (first, second, Some(states).filter(|states| !states.is_empty()))
        }
        _ => return Err(unknown()),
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
