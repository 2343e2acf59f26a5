//! Reading the steps of a move, an action or an event.

use super::cursor::{Cursor, Parsed};
use super::lines::Line;
use super::tokens::Kind;
use super::tree::{Change, Ending, Expression, Statement, Step, Verdict};
use crate::fault::{Fault, Faults};

/// The words that a step can start with, beside an action's name.
pub(crate) const STEPS: [&str; 21] = [
    "choose", "require", "let", "put", "remove", "shift", "give", "set", "add", "subtract", "then", "again", "hand",
    "if", "else", "for", "repeat", "win", "lose", "draw", "end",
];
pub(super) const VERDICTS: [(&str, Verdict); 4] =
    [("win", Verdict::Win), ("lose", Verdict::Lose), ("draw", Verdict::Draw), ("end", Verdict::End)];

/// The steps of a header: one after its colon, or else those on the lines under it.
pub(super) fn body(header: &mut Cursor, under: &[Line], faults: &mut Faults) -> Parsed<Vec<Statement>> {
    if header.take(":") && header.peek().is_some() {
        if let Some(line) = under.first() {
            return Err(Fault::new(line.span(), "the line above already has a step after its colon")
                .help("put that step on a line of its own too"));
        }
        let step = header.simple_statement()?;
        return header.end().map(|()| vec![step]);
    }
    header.end().map_err(|fault| match header.at("then") {
        true => fault.help("write a colon here, or indent the steps on the lines below"),
        false => fault,
    })?;
    Ok(block(under, faults))
}

pub(super) fn block(lines: &[Line], faults: &mut Faults) -> Vec<Statement> {
    let (mut steps, mut after_fault) = (Vec::new(), false);
    for line in lines {
        let read = match line.tokens[0].is("else") {
            true if after_fault => continue,
            true => otherwise(line, steps.last_mut(), faults),
            false => statement(line, faults).map(|step| steps.push(step)),
        };
        after_fault = read.map_err(|fault| faults.add(fault)).is_err();
    }
    steps
}

fn filled_body(header: &mut Cursor, line: &Line, under: &[Line], faults: &mut Faults) -> Parsed<Vec<Statement>> {
    let steps = body(header, under, faults)?;
    if steps.is_empty() && under.is_empty() {
        return Err(Fault::new(line.span(), "this has no steps").help("indent them on the lines below"));
    }
    Ok(steps)
}

fn statement(line: &Line, faults: &mut Faults) -> Parsed<Statement> {
    if !["if", "for", "repeat"].iter().any(|word| line.tokens[0].is(word)) {
        let mut cursor = Cursor::over(std::slice::from_ref(line));
        let step = cursor.simple_statement()?;
        return cursor.end().map(|()| step);
    }
    let (tokens, under) = line.header();
    let cursor = &mut Cursor::new(tokens, line.file);
    let step = if let Some(condition) = cursor.expression_after("if")? {
        Step::If { branches: vec![(condition, filled_body(cursor, line, under, faults)?)], otherwise: Vec::new() }
    } else if let Some(times) = cursor.expression_after("repeat")? {
        cursor.expect("times")?;
        let condition = cursor.expression_after("while")?;
        Step::Repeat { times, condition, steps: filled_body(cursor, line, under, faults)? }
    } else if !cursor.ahead(3, "in") && cursor.take("for each player") {
        Step::ForEachPlayer(filled_body(cursor, line, under, faults)?)
    } else {
        cursor.skip();
        cursor.take("each");
        Step::ForEach(cursor.binding()?, filled_body(cursor, line, under, faults)?)
    };
    Ok(Statement { step, span: line.span() })
}

fn otherwise(line: &Line, before: Option<&mut Statement>, faults: &mut Faults) -> Parsed<()> {
    let Some(Step::If { branches, otherwise }) = before.map(|before| &mut before.step) else {
        return Err(Fault::new(line.tokens[0].span, "this `else` has no `if`").help("line it up under its `if`"));
    };
    if !otherwise.is_empty() {
        return Err(Fault::new(line.tokens[0].span, "the `if` above already has its `else`"));
    }
    let (tokens, under) = line.header();
    let cursor = &mut Cursor::new(tokens, line.file);
    cursor.skip();
    match cursor.expression_after("if")? {
        Some(condition) => branches.push((condition, filled_body(cursor, line, under, faults)?)),
        None => *otherwise = filled_body(cursor, line, under, faults)?,
    }
    Ok(())
}

impl Cursor<'_> {
    /// A step with none under it.
    pub(super) fn simple_statement(&mut self) -> Parsed<Statement> {
        let start = self.span();
        if let Some(ending) = self.ending()? {
            return Ok(Statement { span: ending.span, step: Step::Finish(ending) });
        }
        let mut statement = Statement { step: self.step()?, span: self.since(start) };
        if self.at("if") && matches!(statement.step, Step::Let(..) | Step::Choose(..)) {
            return Err(self.expected("the end of the line").help(match statement.step {
                Step::Let(..) => "write `let name = if … then … else …`",
                _ => "narrow the choice with `where`, or indent it under a line that starts with `if`",
            }));
        }
        let Some(condition) = self.expression_after("if")? else { return Ok(statement) };
        if let Step::Require(_, text @ None) = &mut statement.step {
            *text = self.optional_text();
        }
        let step = Step::If { branches: vec![(condition, vec![statement])], otherwise: Vec::new() };
        Ok(Statement { step, span: self.since(start) })
    }

    pub(super) fn ending(&mut self) -> Parsed<Option<Ending>> {
        let rare = self.at("rare");
        let Some(&(_, verdict)) = VERDICTS.iter().find(|(word, _)| self.ahead(rare.into(), word)) else {
            return Ok(None);
        };
        self.take("rare");
        let start = self.span();
        self.skip();
        if !matches!(self.peek(), None | Some(Kind::Text(_))) && !self.at("if") {
            return Err(self.expected("`if`"));
        }
        let (condition, span) = (self.expression_after("if")?, self.since(start));
        let shown = self.expression_after("showing")?;
        Ok(Some(Ending { verdict, rare, condition, shown, text: self.optional_text(), span }))
    }

    fn step(&mut self) -> Parsed<Step> {
        let (example, read): (_, fn(&mut Self) -> Parsed<Step>) = match self.peek() {
            Some(Kind::Name(word)) if word == "hand" && self.ahead(1, "over") => ("hand over to White", |this| {
                this.expect("over to")?;
                Ok(Step::HandOver(this.expression()?))
            }),
            Some(Kind::Name(word)) => match word.as_str() {
                "choose" => ("choose cell in empty", |this| Ok(Step::Choose(this.binding()?, this.optional_text()))),
                "require" => {
                    ("require cell in empty", |this| Ok(Step::Require(this.expression()?, this.optional_text())))
                }
                "let" => ("let taken = neighbours(cell) & theirs", Self::local),
                "put" => ("put stone on cell", |this| {
                    let (what, cells) = this.pair("on")?;
                    Ok(Step::Put { what, cells, player: this.expression_after("for")? })
                }),
                "remove" => ("remove neighbours(cell)", |this| {
                    Ok(Step::Remove { what: this.expression()?, from: this.expression_after("from")? })
                }),
                "shift" => ("shift from to target", Self::shift),
                "give" => ("give cell to me", |this| this.pair("to").map(|(cells, player)| Step::Give(cells, player))),
                "set" => ("set passes to 0", |this| {
                    this.pair("to").map(|(target, amount)| Step::Change { how: Change::Set, target, amount })
                }),
                "add" => ("add 1 to passes", |this| {
                    this.pair("to").map(|(amount, target)| Step::Change { how: Change::Add, target, amount })
                }),
                "subtract" => ("subtract 1 from passes", |this| {
                    this.pair("from").map(|(amount, target)| Step::Change { how: Change::Subtract, target, amount })
                }),
                "then" => ("then jump, stop", |this| this.listed(|this| this.name("a move's name")).map(Step::Then)),
                "again" => ("again", |_| Ok(Step::Again)),
                _ => return self.action(),
            },
            _ => return Err(self.expected_one_of("a step", &STEPS)),
        };
        self.skip();
        read(self).map_err(|fault| fault.example(example))
    }

    fn pair(&mut self, between: &str) -> Parsed<(Expression, Expression)> {
        let first = self.expression()?;
        self.expect(between)?;
        Ok((first, self.expression()?))
    }

    fn local(&mut self) -> Parsed<Step> {
        let name = self.name("a name of your own")?;
        self.expect("=")?;
        Ok(Step::Let(name, self.expression()?))
    }

    fn shift(&mut self) -> Parsed<Step> {
        let pieces = self.expression()?;
        if let Some(direction) = self.expression_after("by")? {
            return Ok(Step::ShiftBy(pieces, direction));
        }
        self.expect("to")?;
        Ok(Step::ShiftTo(pieces, self.expression()?))
    }

    fn action(&mut self) -> Parsed<Step> {
        let mut unknown = self.expected_one_of("a step", &STEPS);
        for (word, help) in [
            ("move", "write `shift from to target`; a new `move` starts at the left margin"),
            ("place", "write `put stone on cell`"),
            ("capture", "write `remove`"),
            ("while", "every loop has a limit: write `repeat 100 times while …`"),
        ] {
            unknown = if self.at(word) { unknown.help(help) } else { unknown };
        }
        let name = self.name("a step").map_err(|_| unknown.clone())?;
        let values = self.arguments()?;
        if self.at("=") {
            return Err(self.expected("the end of the line").help("write `let name = …`, or `set counter to …`"));
        }
        if self.peek().is_none() || self.at("if") { Ok(Step::Action(name, values)) } else { Err(unknown) }
    }
}
