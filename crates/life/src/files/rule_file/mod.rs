//! Reading Golly's `.rule` files: a name, a table or a tree, and the states' colours and names. Icons are skipped.

mod table;
#[cfg(test)]
mod tests;
mod tree;

use quadrille_core::text::quoted;
use quadrille_core::{Result, refuse};

use super::source::Span;
use crate::Memory;
use crate::picture::{Colour, gradient, hue};
use crate::rule::{MAX_NAME_BYTES, RuleTable, is_table_name};

const MAX_MEGABYTES: usize = 64;
const MAX_STATE_NAME_BYTES: usize = 100;

/// The line at which a rule starts, which may be after a pattern.
pub(super) fn start(file: Span) -> Option<Span> {
    // Most files have no `@` at all, and this is far quicker than looking at each line.
    let mut lines = file.bytes().contains(&b'@').then(|| file.lines()).into_iter().flatten();
    lines.find(|line| line.after("@RULE").is_some() && line.bytes().get(5).is_none_or(u8::is_ascii_whitespace))
}

/// Reads from the `@RULE` line on.
pub(super) fn read(first_line: Span, memory: Memory) -> Result<RuleTable> {
    let (text, name) = (first_line.onwards(), first_line.skip(5).trimmed());
    if text.bytes().len() > MAX_MEGABYTES << 20 {
        refuse!("the rule is over the limit of {MAX_MEGABYTES} MB");
    }
    let name = name.words(b"").next().unwrap_or(name).take(2000).text();
    if name.len() > MAX_NAME_BYTES {
        return Err(first_line.error(format!("the rule's name is over the limit of {MAX_NAME_BYTES} bytes")));
    }
    if !is_table_name(&name) {
        return Err(first_line.error(format!("{} is not a rule's name, such as Banks-I", quoted(&name))));
    }
    let (found, memory) = (section(text, &["@TABLE", "@TREE"]), memory.minus(2 * text.bytes().len()));
    let (neighbourhood, states, function) = match found {
        Some((heading, lines)) if heading.after("@TREE").is_some() => tree::read(heading, lines, memory)?,
        Some((heading, lines)) => table::read(heading, lines, memory)?,
        None => return Err(first_line.error("the rule has no @TABLE or @TREE")),
    };
    let table = RuleTable {
        name: name.into_owned(),
        last_state: (states - 1) as u8,
        neighbourhood,
        function,
        colours: colours(section(text, &["@COLORS"]).into_iter().flat_map(|(_, lines)| lines), states),
        state_names: names(section(text, &["@NAMES"]).into_iter().flat_map(|(_, lines)| lines), states),
        text: text.trimmed().text().into_owned(),
        is_attached: false,
    };
    match table.next_state([0; 9]) {
        0 => Ok(table),
        state => Err(first_line
            .error(format!("the rule turns empty space (all zeros) into state {state}, so it has no background"))),
    }
}

/// The first section with any of these headings: that line, and its own lines without their comments.
fn section<'a>(text: Span<'a>, headings: &[&str]) -> Option<(Span<'a>, impl Iterator<Item = Span<'a>> + use<'a>)> {
    let is_wanted = |word: Span| headings.iter().any(|heading| word.after(heading).is_some_and(Span::is_empty));
    let heading =
        text.lines().find(|line| line.words(b"#").next().is_some_and(is_wanted) && line.after("@").is_some())?;
    let bare = |line: Span<'a>| {
        line.take(line.bytes().iter().position(|&byte| byte == b'#').unwrap_or(line.bytes().len())).trimmed()
    };
    let lines = heading.beyond().lines().take_while(|line| line.after("@").is_none());
    Some((heading, lines.map(bare).filter(|line| !line.is_empty())))
}

fn state_count(text: Span) -> Result<usize> {
    match text.number("a number of states")? {
        states @ 2..=256 => Ok(states),
        _ => Err(text.error("a rule has 2 to 256 states")),
    }
}

/// As in Golly, a line that makes no sense is skipped, since colours do not change what a pattern does.
fn colours<'a>(lines: impl Iterator<Item = Span<'a>>, states: usize) -> Vec<Option<Colour>> {
    let mut colours = vec![None; states];
    for line in lines {
        match line.words(b",").map_while(Span::parsed::<u8>).take(6).collect::<Vec<_>>()[..] {
            [r1, g1, b1, r2, g2, b2] => {
                let colour =
                    |step: usize| Some(gradient(&[[r1, g1, b1], [r2, g2, b2]], step as u8, (states - 2) as u8));
                colours[1..].iter_mut().enumerate().for_each(|(step, slot)| *slot = colour(step));
            }
            [state, red, green, blue, ..] if usize::from(state) < states => {
                colours[usize::from(state)] = Some([red, green, blue])
            }
            _ => {}
        }
    }
    // A file's colours are chosen for Golly's dark background.
    let has_own = colours.iter().any(Option::is_some);
    colours[0] = colours[0].or(has_own.then_some([48; 3]));
    for (state, colour) in colours.iter_mut().enumerate().skip(if has_own { 1 } else { 2 }) {
        colour.get_or_insert(hue(state as u8));
    }
    colours
}

fn names<'a>(lines: impl Iterator<Item = Span<'a>>, states: usize) -> Vec<Option<String>> {
    let mut names = vec![None; states];
    for (line, number) in lines.filter_map(|line| Some((line, line.words(b"").next()?))) {
        let name = line.skip(number.bytes().len()).trimmed().take(MAX_STATE_NAME_BYTES);
        if let Some(slot) = number.parsed::<usize>().and_then(|state| names.get_mut(state)).filter(|_| !name.is_empty())
        {
            *slot = Some(name.text().into_owned());
        }
    }
    names
}
