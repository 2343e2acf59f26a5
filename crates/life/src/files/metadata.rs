//! A file's metadata: the rule, a position, a generation and comments.

use std::io::{self, Write};

use quadrille_core::Result;

use super::source::Span;
use crate::rect::MAX_COORDINATE;
use crate::{Cells, Count, Memory, Pattern, Rule, RuleFinder};

const MAX_RULES: usize = 100;
const MAX_COMMENTS: usize = 1_000_000;
/// The comments that have their own letter after `#`, each with the prefix that it gets in [`Pattern::comments`].
const TAGS: [(&str, &str); 2] = [("N", "Name: "), ("O", "Author: ")];

pub(super) struct Metadata<'a> {
    /// The caller's rule, which overrides the file's.
    override_rule: Option<&'a Rule>,
    finder: &'a RuleFinder,
    file_rule: Option<Rule>,
    rules_read: usize,
    pub(super) position: Option<(i64, i64)>,
    generation: Option<Count>,
    comments: Vec<String>,
    pub(super) memory: Memory,
}

/// Parses text that must be exactly two coordinates.
pub(super) fn point(text: Span) -> Result<(i64, i64)> {
    let coordinate = |word: Span| match word.number::<i64>("a coordinate")? {
        far if far.unsigned_abs() > MAX_COORDINATE as u64 => Err(word.error("a coordinate's limit is 2^61")),
        near => Ok(near),
    };
    match text.words(b",").take(3).collect::<Vec<_>>()[..] {
        [x, y] => Ok((coordinate(x)?, coordinate(y)?)),
        _ => Err(text.error("there should be two coordinates here")),
    }
}

impl<'a> Metadata<'a> {
    pub(super) fn new(override_rule: Option<&'a Rule>, finder: &'a RuleFinder, memory: Memory) -> Self {
        Self {
            override_rule,
            finder,
            file_rule: None,
            rules_read: 0,
            position: None,
            generation: None,
            comments: Vec::new(),
            memory,
        }
    }

    /// The rule that the pattern will have.
    pub(super) fn rule(&self) -> Rule {
        self.override_rule.or(self.file_rule.as_ref()).cloned().unwrap_or_default()
    }

    pub(super) fn names_rule(&self) -> bool {
        self.file_rule.is_some()
    }

    /// Takes the file to name Conway's rule, unless it names another.
    pub(super) fn imply_conway(&mut self) {
        self.file_rule.get_or_insert_default();
    }

    /// Whichever of the file's rule and the caller's has more states.
    pub(super) fn widest_rule(&self) -> Rule {
        [self.file_rule.as_ref(), self.override_rule]
            .into_iter()
            .flatten()
            .max_by_key(|rule| rule.last_state())
            .cloned()
            .unwrap_or_default()
    }

    pub(super) fn set_rule(&mut self, text: Span) -> Result<()> {
        // Each may take long to read, if it is a table.
        self.rules_read += 1;
        if self.rules_read > MAX_RULES {
            return Err(text.error(format!("the file names its rule more than {MAX_RULES} times")));
        }
        match self.finder.rule(&text.take(4000).text()) {
            Err(error) if self.override_rule.is_none() => return Err(text.locate(error)),
            rule => self.file_rule = rule.ok(),
        }
        Ok(())
    }

    /// Puts the file's rule on a surface such as `T80,60`.
    pub(super) fn set_surface(&mut self, surface: &str) -> Result<()> {
        let rule = self.file_rule.clone().unwrap_or_default();
        self.file_rule = Some(RuleFinder::default().with_rule(&rule).rule(&format!("{rule}:{surface}"))?);
        Ok(())
    }

    fn set_generation(&mut self, text: Span) -> Result<()> {
        self.generation = Some(text.take(4000).text().parse().map_err(|error| text.locate(error))?);
        Ok(())
    }

    pub(super) fn comment(&mut self, prefix: &str, text: Span) -> Result<()> {
        if self.comments.len() == MAX_COMMENTS {
            return Err(text.error(format!("the limit is {MAX_COMMENTS} lines of comments")));
        }
        // Count the text, and the `String` itself in a vector that may be half empty.
        let bytes = text.bytes().len() + 64;
        self.memory.check_fits(bytes, "its comments").map_err(|error| text.locate(error))?;
        self.memory = self.memory.minus(bytes);
        self.comments.push(format!("{prefix}{}", text.text()).trim_end().to_owned());
        Ok(())
    }

    /// Reads lines that hold no cells.
    pub(super) fn read_all(&mut self, text: Span) -> Result<()> {
        text.lines().filter(|line| !line.is_empty()).try_for_each(|line| self.read(line))
    }

    /// Reads a line that holds no cells.
    pub(super) fn read(&mut self, line: Span) -> Result<()> {
        if let Some(pairs) = line.after("#CXRLE") {
            return self.read_extended(pairs);
        }
        if let Some(text) = line.after("!") {
            return match (text.after("Rule:"), text.after("Position:"), text.after("Generation:")) {
                (Some(rule), _, _) if self.file_rule.is_none() => self.set_rule(rule),
                (_, Some(at), _) if self.position.is_none() && point(at).is_ok() => {
                    point(at).map(|at| self.position = Some(at))
                }
                (_, _, Some(count)) if self.generation.is_none() && self.set_generation(count).is_ok() => Ok(()),
                _ => self.comment("", line.skip(1)),
            };
        }
        if let Some(rule) = line.after("rule").and_then(|rest| rest.after("=").or(rest.after(":"))) {
            return self.set_rule(rule);
        }
        let is_tagged = line.bytes().len() == 2 || line.bytes().get(2).is_some_and(u8::is_ascii_whitespace);
        let (Some(tag), text) = (line.bytes().strip_prefix(b"#"), line.skip(2).trimmed()) else {
            return self.comment("", line);
        };
        match tag.first().filter(|_| is_tagged).map(u8::to_ascii_uppercase) {
            Some(b'P' | b'R') if text.words(b",").count() == 2 && point(text).is_ok() => {
                point(text).map(|at| self.position = Some(at))
            }
            Some(b'R') if !text.is_empty() => self.set_rule(text),
            Some(b'G') => self.set_generation(text),
            Some(b'C' | b'D') => self.comment("", line.skip(3)),
            Some(b'N' | b'P' | b'R') if text.is_empty() => Ok(()),
            Some(b'N') => self.comment(TAGS[0].1, text),
            Some(b'O') => self.comment(TAGS[1].1, text),
            _ => self.comment("", line.skip(1).trimmed()),
        }
    }

    fn read_extended(&mut self, pairs: Span) -> Result<()> {
        let find =
            |key: &str| pairs.bytes().windows(key.len()).position(|word| word.eq_ignore_ascii_case(key.as_bytes()));
        let (position, generation) = (find("Pos"), find("Gen"));
        let value = |at: usize, next: Option<usize>| {
            let text = pairs.take(next.filter(|&next| next > at).unwrap_or(pairs.bytes().len())).skip(at + 3).trimmed();
            text.after("=").unwrap_or(text)
        };
        if let Some(at) = position {
            self.position = Some(point(value(at, generation))?);
        }
        generation.map_or(Ok(()), |at| self.set_generation(value(at, position)))
    }

    /// Returns the top left corner for a pattern of this size. That is the file's position if it gives one. Otherwise
    /// the pattern is centred on a bounded grid, and starts at the origin on the open plane.
    pub(super) fn corner(&self, width: u64, height: u64) -> (i64, i64) {
        let centred = self.rule().surface.rect().map(|_| crate::Rect::centred(width, height));
        self.position.or(centred.map(|rect| (rect.x, rect.y))).unwrap_or((0, 0))
    }

    /// Moves cells that were drawn from the origin to their position, for a file that states no size.
    pub(super) fn move_into_position(&self, cells: Cells) -> Result<Cells> {
        match cells.bounds()?.map(|bounds| self.corner(bounds.right() as u64, bounds.bottom() as u64)) {
            None | Some((0, 0)) => Ok(cells),
            Some((x, y)) => cells.moved(x, y, self.memory),
        }
    }

    pub(super) fn finish(self, cells: Cells) -> Result<Pattern> {
        let (rule, generation) = (self.rule(), self.generation.unwrap_or_default());
        let mut pattern =
            Pattern { cells, rule: self.file_rule.unwrap_or_default(), generation, comments: self.comments }
                .with_rule(rule);
        pattern.wrap(self.memory)?;
        pattern.check()?;
        Ok(pattern)
    }
}

/// Splits the comments at line breaks, so that no part of one is written without its marker and read back as cells.
pub(super) fn comment_lines(pattern: &Pattern) -> impl Iterator<Item = &str> {
    pattern.comments.iter().flat_map(|comment| comment.split(['\n', '\r']))
}

/// Writes the comments as RLE and macrocell files have them.
pub(super) fn write_comments(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    comment_lines(pattern).try_for_each(|line| {
        let (tag, text) =
            TAGS.iter().find_map(|(tag, prefix)| Some((*tag, line.strip_prefix(prefix)?))).unwrap_or(("C", line));
        writeln!(out, "{}", format!("#{tag} {text}").trim_end())
    })
}
