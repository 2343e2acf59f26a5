//! Reading the lines that start at the left margin.

use super::FORMAT;
use super::cursor::{Cursor, Parsed};
use super::lines::Line;
use super::statements::{STEPS, block, body};
use super::tokens::Kind;
use super::tree::{
    Alert, Board, Counter, Definition, Event, File, GameOption, Look, Mark, Moment, Move, Number, Parameter, Piece,
    Player, Region, Statement, Step,
};
use crate::fault::{Fault, Faults, Span};
use crate::look::Style;

pub(crate) const DECLARATIONS: [&str; 26] = [
    "game", "about", "option", "board", "players", "piece", "neutral", "mark", "number", "counter", "region", "define",
    "action", "setup", "before", "after", "move", "followup", "require", "score", "win", "lose", "draw", "end", "rare",
    "warn",
];
const MOMENTS: [(&str, Moment); 4] = [
    ("setup", Moment::Setup),
    ("before every turn", Moment::BeforeTurn),
    ("after every move", Moment::AfterMove),
    ("after every turn", Moment::AfterTurn),
];
const SECRETS: [&str; 7] = ["hidden", "hide", "secret", "private", "card", "cards", "deck"];

pub(super) fn read(line: &Line, file: &mut File, faults: &mut Faults) -> Parsed<()> {
    let (tokens, under) = line.header();
    let header = &mut Cursor::new(tokens, line.file);
    let rare = header.at("rare");
    if header.ahead(rare.into(), "move") || header.ahead(rare.into(), "followup") {
        header.take("rare");
        let followup = header.at("followup");
        header.skip();
        let (name, condition) = (header.name("the move's name")?, header.expression_after("if")?);
        let (text, steps) = (header.optional_text(), body(header, under, faults)?);
        file.moves.push(Move { name, followup, rare, condition, text, steps });
    } else if let Some(&(_, moment)) = MOMENTS.iter().find(|(words, _)| header.take(words)) {
        let for_each_player = moment == Moment::Setup && header.take("for each player");
        let (text, mut steps, span) = (header.optional_text(), body(header, under, faults)?, line.span());
        if for_each_player {
            steps = vec![Statement { step: Step::ForEachPlayer(steps), span }];
        }
        file.events.push(Event { moment, text, steps, span });
    } else if header.take("action") {
        let (name, parameters) = (header.name("the action's name")?, header.parameters()?);
        file.definitions.push(Definition { name, parameters, steps: body(header, under, faults)?, value: None });
    } else if header.at("define") {
        file.definitions.push(definition(line, faults)?);
    } else {
        let mut cursor = Cursor::over(std::slice::from_ref(line));
        cursor.declaration(file)?;
        cursor.end()?;
    }
    Ok(())
}

/// Its value may follow some `let` lines.
fn definition(line: &Line, faults: &mut Faults) -> Parsed<Definition> {
    let (locals, rest) = line.under.split_at(line.under.iter().take_while(|line| line.tokens[0].is("let")).count());
    let mut tokens = line.tokens.iter().collect();
    rest.iter().for_each(|line| line.flatten(&mut tokens));
    let cursor = &mut Cursor::new(tokens, line.file);
    cursor.skip();
    let (name, parameters) = (cursor.name("a name of your own")?, cursor.parameters()?);
    let help =
        |fault: Fault| fault.help("as in `define free = empty - edges`; steps that change things go in an `action`");
    cursor.expect("=").map_err(help)?;
    if ["put", "remove", "shift", "give", "choose", "require"].iter().any(|word| cursor.at(word))
        && !cursor.ahead(1, "(")
    {
        return Err(help(cursor.expected("a value")));
    }
    let (steps, value) = (block(locals, faults), cursor.expression()?);
    cursor.end().map(|()| Definition { name, parameters, steps, value: Some(value) })
}

impl Cursor<'_> {
    fn declaration(&mut self, file: &mut File) -> Parsed<()> {
        let start = self.span();
        let twice = |word| Err(Fault::new(start, format!("there is already a `{word}` line above")));
        if let Some(ending) = self.ending()? {
            if ending.condition.is_none() {
                return Err(Fault::new(ending.span, "this does not say when").help("as in `win if lines(mine, 4)`"));
            }
            file.endings.push(ending);
        } else if self.at("require") {
            file.requirements.push(self.simple_statement()?);
        } else if self.take("game") {
            if file.title.replace(self.text("the game's title")?).is_some() {
                return twice("game");
            }
            file.authors = self.take("by").then(|| self.text("its inventor's name")).transpose()?;
        } else if self.take("about") {
            file.about.push(self.text("a sentence or two")?);
        } else if self.take("option") {
            let example = "option size = 8 in 4..12 \"Cells along each side\"";
            file.options.push(self.option().map_err(|fault| fault.example(example))?);
        } else if self.take("board") {
            file.boards.push(self.board()?);
        } else if self.take("players") {
            if !file.players.is_empty() {
                return twice("players");
            }
            file.players = self.listed(Self::player)?;
        } else if self.take("neutral") || self.at("piece") || self.at("pieces") {
            let neutral = self.span() != start;
            self.take("pieces").then_some(()).map_or_else(|| self.expect("piece"), Ok)?;
            let pieces = self.listed(|this| this.piece(neutral))?;
            file.pieces.extend(self.alike(pieces, start, "with … in hand", |piece| piece.in_hand.is_some())?);
        } else if self.take("mark") || self.take("marks") {
            let marks = self.listed(Self::mark)?;
            file.marks.extend(self.alike(marks, start, "on pieces", |mark| mark.on_pieces)?);
        } else if self.take("number") {
            let name = self.name("the number's name")?;
            self.expect("up to").map_err(|fault| fault.help("as in `number height up to 4`"))?;
            file.numbers.push(Number { name, most: self.expression()?, on_pieces: self.take("on pieces") });
        } else if self.take("counter") || self.take("counters") {
            let counters = self.listed(Self::counter)?;
            file.counters.extend(self.alike(counters, start, "for each player", |counter| counter.for_each_player)?);
        } else if self.take("region") {
            let name = self.name("the region's name")?;
            self.expect("=")?;
            let (cells, look) = (self.expression()?, self.look()?);
            let edge = self.take("edged").then(|| self.name("a colour")).transpose()?;
            file.regions.push(Region { name, cells, look, edge });
        } else if self.take("warn") {
            let example = "warn if attacked(king) showing mine & king \"Check!\"";
            file.alerts.push(self.alert().map_err(|fault| fault.example(example))?);
        } else if self.take("score") {
            if file.score.replace((self.expression()?, self.optional_text())).is_some() {
                return twice("score");
            }
        } else {
            return Err(self.unknown_declaration());
        }
        Ok(())
    }

    /// Some words after only the last of several names could be meant for that one, or for them all.
    fn alike<T>(&self, listed: Vec<T>, start: Span, words: &str, has_them: fn(&T) -> bool) -> Parsed<Vec<T>> {
        if listed.iter().all(has_them) || !listed.iter().any(has_them) {
            return Ok(listed);
        }
        Err(Fault::new(self.since(start), format!("it is not clear which of these `{words}` is for"))
            .help("write it after each of them, or put those without it on another line"))
    }

    fn unknown_declaration(&self) -> Fault {
        let is_any = |words: &[&str]| words.iter().any(|word| self.at(word));
        if is_any(&SECRETS) {
            Fault::new(self.span(), "a rule file cannot have hidden information: every player sees everything")
        } else if self.at("quadrille") && self.ahead(1, FORMAT.name) {
            Fault::new(self.span(), "a second game starts here").help("keep one game in each file")
        } else if self.at("before") || self.at("after") {
            let moments: Vec<_> = MOMENTS[1..].iter().map(|(words, _)| format!("`{words}`")).collect();
            Fault::new(self.span(), format!("expected {}", moments.join(" or ")))
        } else if is_any(&STEPS) {
            Fault::new(self.span(), "this step belongs to nothing").help("indent it under a `move` or `setup` line")
        } else if matches!(self.peek(), Some(Kind::Text(_))) {
            Fault::new(self.span(), "this text belongs to nothing").help("indent it, to go on from the line above")
        } else {
            self.expected_one_of("a word that starts a part of the rules", &DECLARATIONS)
        }
    }

    fn option(&mut self) -> Parsed<GameOption> {
        let name = self.name("the option's name")?;
        self.expect("=")?;
        Ok(GameOption { name, default: self.sum()?, values: self.expression_after("in")?, help: self.optional_text() })
    }

    fn alert(&mut self) -> Parsed<Alert> {
        self.expect("if")?;
        let (condition, shown) = (self.expression()?, self.expression_after("showing")?);
        Ok(Alert { condition, shown, text: self.text("the words of the warning")? })
    }

    fn board(&mut self) -> Parsed<Board> {
        let (shape, sides) = (self.name("the board's shape")?, self.arguments()?);
        let span = self.since(shape.span);
        let style = Style::Tiles;
        let mut board =
            Board { shape, sides, wrapped: false, upwards: false, style, holes: None, condition: None, span };
        while self.peek().is_some() && !self.at("if") {
            if self.take("wrapped") {
                board.wrapped = true;
            } else if self.take("numbered upwards") {
                board.upwards = true;
            } else if self.take("of points") {
                board.style = Style::Points;
            } else if self.take("standing") {
                board.style = Style::Standing;
            } else if board.holes.is_none() && self.at("without") {
                board.holes = self.expression_after("without")?;
            } else {
                let words = ["wrapped", "numbered upwards", "without", "of points", "standing", "if"];
                return Err(self.expected_one_of("the end of the line", &words));
            }
        }
        Ok(Board { condition: self.expression_after("if")?, ..board })
    }

    fn player(&mut self) -> Parsed<Player> {
        let name = self.name("a player's name").map_err(|fault| fault.help("as in `players Black, White`"))?;
        let (facing, look) = (self.expression_after("facing")?, self.look()?);
        Ok(Player { name, facing, look, condition: self.expression_after("if")? })
    }

    fn piece(&mut self, neutral: bool) -> Parsed<Piece> {
        let (name, look) = (self.name("the piece's name")?, self.look()?);
        let facing = self.take("facing").then(|| self.sum()).transpose()?;
        let in_hand = self.take("with").then(|| self.sum()).transpose()?;
        if in_hand.is_some() {
            self.expect("in hand")?;
        }
        Ok(Piece { name, neutral, in_hand, facing, look })
    }

    fn mark(&mut self) -> Parsed<Mark> {
        Ok(Mark { name: self.name("the mark's name")?, on_pieces: self.take("on pieces"), look: self.look()? })
    }

    fn counter(&mut self) -> Parsed<Counter> {
        let (name, start) = (self.name("the counter's name")?, self.expression_after("=")?);
        let for_each_player = self.take("for each player");
        let shape = self.take("shaped").then(|| self.name("a shape")).transpose()?;
        Ok(Counter { name, start, for_each_player, shape })
    }

    fn look(&mut self) -> Parsed<Look> {
        let mut look = Look::default();
        loop {
            if self.take("shaped") {
                look.shape = Some(self.name("a shape")?);
            } else if self.take("coloured") || self.take("colored") {
                look.colour = Some(self.name("a colour")?);
            } else {
                return Ok(look);
            }
        }
    }

    fn parameters(&mut self) -> Parsed<Vec<Parameter>> {
        if !self.take("(") || self.take(")") {
            return Ok(Vec::new());
        }
        let parameters = self.listed(|this| {
            let name = this.name("a name for what it is given")?;
            let sort = this.take(":").then(|| this.name("a kind of value")).transpose()?;
            Ok(Parameter { name, sort, default: this.expression_after("=")? })
        })?;
        self.expect(")").map(|()| parameters)
    }
}
