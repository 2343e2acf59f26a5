//! Reading a schedule in either of the designers' notations: `Wc,Bc,(Bd,Wd)*10` or `C1C2 8*{D1D2}`.

use quadrille_core::{Error, Result, refuse};

use super::super::field::MAX_PLAYERS;
use super::{PlayerStep, Step};

const MAX_STEPS: usize = 100_000;
const MAX_DEPTH: usize = 32;
/// How many characters of a long schedule are shown on each side of an error.
const CONTEXT_CHARS: usize = 24;

/// `players` is the number of players, if that option was given.
pub(in super::super) fn read(text: &str, players: Option<usize>) -> Result<Vec<PlayerStep>> {
    let mut reader = Reader { chars: text.chars().collect(), at: 0, players, steps: Vec::new() };
    reader.sequence(0)?;
    if reader.peek().is_some() {
        return Err(reader.error_at(reader.at, "this bracket closes nothing"));
    }
    if reader.steps.iter().all(|player_step| player_step.step != Step::Control) {
        refuse!("it has no control step, such as Bc or C1, so the game could never end");
    }
    Ok(reader.steps)
}

struct Reader {
    chars: Vec<char>,
    at: usize,
    players: Option<usize>,
    steps: Vec<PlayerStep>,
}

impl Reader {
    /// Skips separators, and returns the next character.
    fn peek(&mut self) -> Option<char> {
        self.at += self.chars[self.at..].iter().take_while(|&&mark| mark.is_whitespace() || mark == ',').count();
        self.chars.get(self.at).copied()
    }

    fn take(&mut self, wanted: &[char]) -> bool {
        let found = self.peek().is_some_and(|mark| wanted.contains(&mark));
        self.at += usize::from(found);
        found
    }

    fn sequence(&mut self, depth: usize) -> Result<()> {
        while let Some(mark) = self.peek().filter(|mark| !")}".contains(*mark)) {
            let start = self.steps.len();
            let before = mark.is_ascii_digit().then(|| self.count()).transpose()?;
            if before.is_some() && !self.take(&['*', '×']) {
                return Err(self.error_at(self.at, "expected * after the number, as in 8*{D1D2}"));
            }
            self.item(depth)?;
            let after = self.take(&['*', '×']).then(|| self.count()).transpose()?;
            for (offset, times) in before.into_iter().chain(after) {
                let once = start..self.steps.len();
                self.check_length(offset, once.len().saturating_mul(times - 1))?;
                (1..times).for_each(|_| self.steps.extend_from_within(once.clone()));
            }
        }
        Ok(())
    }

    fn item(&mut self, depth: usize) -> Result<()> {
        let close = match self.peek() {
            Some('(') => ')',
            Some('{') => '}',
            _ => return self.step(),
        };
        let (open, start) = (self.at, self.steps.len());
        if depth == MAX_DEPTH {
            return Err(self.error_at(open, &format!("the brackets nest past the limit of {MAX_DEPTH}")));
        }
        self.at += 1;
        self.sequence(depth + 1)?;
        match (self.take(&[close]), self.steps.len() > start) {
            (true, true) => Ok(()),
            (true, false) => Err(self.error_at(open, "these brackets hold no step")),
            (false, _) => Err(self.error_at(open, &format!("this bracket is never closed by {close}"))),
        }
    }

    fn step(&mut self) -> Result<()> {
        let [first, second] = [0, 1].map(|ahead| self.chars.get(self.at + ahead).map_or(' ', char::to_ascii_lowercase));
        let (letter, seat, seat_at) = match (first, second.to_digit(10)) {
            ('b' | 'w', _) => (second, Some(usize::from(first == 'w')), self.at),
            (_, number) => (first, number.and_then(|number| (number as usize).checked_sub(1)), self.at + 1),
        };
        let step = match letter {
            'c' => Step::Control,
            'a' => Step::Activate,
            'd' => Step::Deactivate,
            _ if "bw".contains(first) => return Err(self.error_at(self.at + 1, "expected c, a or d after the player")),
            _ => return Err(self.error_at(self.at, "expected a step, such as Bc, Wd, C1 or D2")),
        };
        let players = self.players.unwrap_or(MAX_PLAYERS);
        let seat = seat
            .filter(|&seat| seat < players)
            .ok_or_else(|| self.error_at(seat_at, &format!("expected a player from 1 to {players}")))?;
        self.check_length(self.at, 1)?;
        self.steps.push(PlayerStep { seat, step });
        self.at += 2;
        Ok(())
    }

    /// Reads a repeat count, and returns its offset and its value.
    fn count(&mut self) -> Result<(usize, usize)> {
        self.peek();
        let digits = self.chars[self.at..].iter().map_while(|mark| mark.to_digit(10));
        let (length, times) = digits.fold((0, 0_usize), |(length, times), digit| {
            (length + 1, times.saturating_mul(10).saturating_add(digit as usize))
        });
        if times == 0 {
            return Err(self.error_at(self.at, "expected a number of times, from 1"));
        }
        self.at += length;
        Ok((self.at - length, times))
    }

    fn check_length(&self, offset: usize, more: usize) -> Result<()> {
        match more > MAX_STEPS - self.steps.len() {
            true => Err(self.error_at(offset, &format!("this makes it longer than the limit of {MAX_STEPS} steps"))),
            false => Ok(()),
        }
    }

    fn error_at(&self, offset: usize, why: &str) -> Error {
        let start = offset.saturating_sub(CONTEXT_CHARS);
        let shown = self
            .chars
            .iter()
            .take(offset + CONTEXT_CHARS)
            .skip(start)
            .map(|&mark| if mark.is_control() { ' ' } else { mark });
        Error::input(format!(
            "{why}, at character {}:\n  {}\n  {}^",
            offset + 1,
            shown.collect::<String>(),
            " ".repeat(offset - start)
        ))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn both_notations_read_alike() {
        let plain = read("C2C1A1A2 D1D2D1D2D1D2", None).unwrap();
        for text in ["Wc,Bc,Ba,Wa,(Bd,Wd)*3", "c2 c1 a1 a2 3*{d1d2}", "WC, BC, A1A23 * ( 1*{Bd} wd )"] {
            assert_eq!(read(text, Some(2)), Ok(plain.clone()), "{text}");
        }
    }

    #[test]
    fn a_caret_points_at_the_error() {
        for (text, mark, why) in [
            ("Bc,Wx", "    ^", "expected c, a or d"),
            ("C1C3", "   ^", "expected a player from 1 to 2"),
            ("Bc,(Bd,Wd*3", "   ^", "never closed"),
            ("Bc,Wc)", "     ^", "closes nothing"),
            ("Bc,(Bd)*0", "        ^", "a number of times"),
            ("C1 8{D1}", "    ^", "expected *"),
            ("Bc ()*999999999999", "   ^", "hold no step"),
            ("((Bc*99)*99)*99", "             ^", "limit of 100000 steps"),
        ] {
            let message = read(text, Some(2)).unwrap_err().to_string();
            assert!(message.contains(why) && message.ends_with(&format!("\n  {text}\n  {mark}")), "{message}");
        }
        assert!(read(&"(".repeat(60_000), None).unwrap_err().to_string().contains("limit of 32"));
        assert!(read("Bc*99999999999999999999999999", None).unwrap_err().to_string().contains("limit of"));
        assert!(read("Ba,Bd", None).unwrap_err().to_string().contains("no control step"));
    }

    proptest! {
        #![proptest_config(quadrille_core::testing::seeded_cases(2000))]

        #[test]
        fn anything_is_read_or_refused(text in "(Bc|Wd|A3|[(){}*,0-9 é\\PC]){0,14}") {
            prop_assert!(read(&text, None).map_or_else(|error| error.is_bad_input(), |steps| steps.len() <= MAX_STEPS));
        }
    }
}
