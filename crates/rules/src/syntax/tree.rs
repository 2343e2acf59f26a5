//! A rule file as it was written.

use crate::fault::Span;
use crate::look::Style;

#[derive(Debug, Clone)]
pub(crate) struct Name {
    /// In lower case, since letter case means nothing.
    pub(crate) key: String,
    pub(crate) written: String,
    pub(crate) span: Span,
}

/// Words for people. An option's name in braces stands for its value.
#[derive(Debug, Clone)]
pub(crate) struct Text {
    pub(crate) words: String,
    pub(crate) span: Span,
}

#[derive(Debug, Default)]
pub(crate) struct File {
    pub(crate) title: Option<Text>,
    pub(crate) authors: Option<Text>,
    pub(crate) about: Vec<Text>,
    pub(crate) options: Vec<GameOption>,
    pub(crate) boards: Vec<Board>,
    pub(crate) players: Vec<Player>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) marks: Vec<Mark>,
    pub(crate) numbers: Vec<Number>,
    pub(crate) counters: Vec<Counter>,
    pub(crate) regions: Vec<Region>,
    pub(crate) definitions: Vec<Definition>,
    pub(crate) events: Vec<Event>,
    pub(crate) moves: Vec<Move>,
    /// The `require` lines that hold after every move.
    pub(crate) requirements: Vec<Statement>,
    pub(crate) endings: Vec<Ending>,
    pub(crate) alerts: Vec<Alert>,
    pub(crate) score: Option<(Expression, Option<Text>)>,
}

#[derive(Debug)]
pub(crate) struct GameOption {
    pub(crate) name: Name,
    pub(crate) default: Expression,
    pub(crate) values: Option<Expression>,
    pub(crate) help: Option<Text>,
}

#[derive(Debug)]
pub(crate) struct Board {
    pub(crate) shape: Name,
    pub(crate) sides: Vec<Expression>,
    pub(crate) wrapped: bool,
    pub(crate) upwards: bool,
    pub(crate) style: Style,
    pub(crate) holes: Option<Expression>,
    pub(crate) condition: Option<Expression>,
    pub(crate) span: Span,
}

/// How something is drawn, where its name does not say.
#[derive(Debug, Default)]
pub(crate) struct Look {
    pub(crate) shape: Option<Name>,
    pub(crate) colour: Option<Name>,
}

#[derive(Debug)]
pub(crate) struct Player {
    pub(crate) name: Name,
    pub(crate) facing: Option<Expression>,
    pub(crate) look: Look,
    pub(crate) condition: Option<Expression>,
}

#[derive(Debug)]
pub(crate) struct Piece {
    pub(crate) name: Name,
    pub(crate) neutral: bool,
    pub(crate) in_hand: Option<Expression>,
    pub(crate) facing: Option<Expression>,
    pub(crate) look: Look,
}

#[derive(Debug)]
pub(crate) struct Mark {
    pub(crate) name: Name,
    pub(crate) on_pieces: bool,
    pub(crate) look: Look,
}

#[derive(Debug)]
pub(crate) struct Number {
    pub(crate) name: Name,
    pub(crate) most: Expression,
    pub(crate) on_pieces: bool,
}

#[derive(Debug)]
pub(crate) struct Counter {
    pub(crate) name: Name,
    pub(crate) start: Option<Expression>,
    pub(crate) for_each_player: bool,
    pub(crate) shape: Option<Name>,
}

#[derive(Debug)]
pub(crate) struct Region {
    pub(crate) name: Name,
    pub(crate) cells: Expression,
    pub(crate) look: Look,
    /// The colour of the board's edge beside it.
    pub(crate) edge: Option<Name>,
}

#[derive(Debug)]
pub(crate) struct Definition {
    pub(crate) name: Name,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) steps: Vec<Statement>,
    /// An action has steps and no value. Any other definition has a value, and only `let` for steps.
    pub(crate) value: Option<Expression>,
}

#[derive(Debug)]
pub(crate) struct Parameter {
    pub(crate) name: Name,
    pub(crate) sort: Option<Name>,
    pub(crate) default: Option<Expression>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Moment {
    Setup,
    BeforeTurn,
    AfterMove,
    AfterTurn,
}

#[derive(Debug)]
pub(crate) struct Event {
    pub(crate) moment: Moment,
    pub(crate) text: Option<Text>,
    pub(crate) steps: Vec<Statement>,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) struct Move {
    pub(crate) name: Name,
    pub(crate) followup: bool,
    pub(crate) rare: bool,
    pub(crate) condition: Option<Expression>,
    pub(crate) text: Option<Text>,
    pub(crate) steps: Vec<Statement>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Win,
    Lose,
    Draw,
    /// The highest score wins.
    End,
}

#[derive(Debug)]
pub(crate) struct Ending {
    pub(crate) verdict: Verdict,
    pub(crate) rare: bool,
    pub(crate) condition: Option<Expression>,
    /// The cells to mark when it ends the game.
    pub(crate) shown: Option<Expression>,
    pub(crate) text: Option<Text>,
    pub(crate) span: Span,
}

/// A `warn` line, which tells the player to move of a danger such as check.
#[derive(Debug)]
pub(crate) struct Alert {
    pub(crate) condition: Expression,
    pub(crate) shown: Option<Expression>,
    pub(crate) text: Text,
}

#[derive(Debug)]
pub(crate) struct Statement {
    pub(crate) step: Step,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum Step {
    Choose(Binding, Option<Text>),
    Require(Expression, Option<Text>),
    Let(Name, Expression),
    Put { what: Expression, cells: Expression, player: Option<Expression> },
    Remove { what: Expression, from: Option<Expression> },
    ShiftTo(Expression, Expression),
    ShiftBy(Expression, Expression),
    Give(Expression, Expression),
    Change { how: Change, target: Expression, amount: Expression },
    Then(Vec<Name>),
    Again,
    HandOver(Expression),
    If { branches: Vec<(Expression, Vec<Statement>)>, otherwise: Vec<Statement> },
    ForEach(Binding, Vec<Statement>),
    ForEachPlayer(Vec<Statement>),
    Repeat { times: Expression, condition: Option<Expression>, steps: Vec<Statement> },
    Finish(Ending),
    Action(Name, Vec<Expression>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Change {
    Set,
    Add,
    Subtract,
}

/// `name in source where filter`.
#[derive(Debug)]
pub(crate) struct Binding {
    pub(crate) name: Name,
    pub(crate) source: Expression,
    pub(crate) filter: Option<Expression>,
}

#[derive(Debug)]
pub(crate) struct Expression {
    pub(crate) form: Form,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum Form {
    Number(i64),
    /// In thousandths.
    Decimal(i64),
    Truth(bool),
    Word(String),
    /// A name, with any values in brackets after it.
    Name(Name, Vec<Expression>),
    List(Vec<Expression>),
    Not(Box<Expression>),
    Negative(Box<Expression>),
    /// Worked out from left to right. Being flat, a long one is not deep.
    Chain(Box<Expression>, Vec<(Operator, Expression)>),
    As(Box<[Expression; 2]>),
    If(Box<[Expression; 3]>),
    /// Such as `sum(value for name in source)`.
    Gather(Name, Box<Expression>, Vec<Binding>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Is,
    IsNot,
    In,
    NotIn,
    Less,
    AtMost,
    More,
    AtLeast,
    Range,
    Union,
    Plus,
    Minus,
    Intersection,
    Times,
    Divide,
    Remainder,
}

impl Expression {
    /// Whether it has this name in it, outside any definition that it uses.
    pub(crate) fn mentions(&self, key: &str) -> bool {
        self.has_name(&|name| name.key == key)
    }

    pub(crate) fn has_name(&self, passes: &dyn Fn(&Name) -> bool) -> bool {
        let any = |parts: &[Self]| parts.iter().any(|part| part.has_name(passes));
        match &self.form {
            Form::Number(_) | Form::Decimal(_) | Form::Truth(_) | Form::Word(_) => false,
            Form::Name(name, values) => passes(name) || any(values),
            Form::List(values) => any(values),
            Form::Not(inner) | Form::Negative(inner) => inner.has_name(passes),
            Form::Chain(first, rest) => first.has_name(passes) || rest.iter().any(|(_, part)| part.has_name(passes)),
            Form::As(parts) => any(&**parts),
            Form::If(parts) => any(&**parts),
            Form::Gather(_, value, bindings) => {
                let in_binding = |each: &Binding| each.source.has_name(passes) || any(each.filter.as_slice());
                value.has_name(passes) || bindings.iter().any(in_binding)
            }
        }
    }
}
