//! Rule files at random, from a grammar. Most pass their checks.

use quadrille_core::game::Random;

const GRAMMAR: &str = include_str!("grammar.txt");
/// From this depth on, only the productions before a symbol's `--` are used, which end sooner.
const MAX_DEPTH: usize = 4;

struct Writer<'a> {
    random: &'a mut dyn Random,
    /// Each name that is in scope, with its symbol.
    names: Vec<(&'static str, String)>,
    declared: usize,
}

/// The text of a rule file. A source that gives only zeros gives the shortest.
pub fn random_rules(random: &mut dyn Random) -> String {
    Writer { random, names: Vec::new(), declared: 0 }.symbol("file", 0, 0)
}

impl Writer<'_> {
    fn symbol(&mut self, symbol: &str, depth: usize, indent: usize) -> String {
        let names: Vec<_> = self.names.iter().filter(|(kind, _)| *kind == symbol).collect();
        if !names.is_empty() && self.random.below(4) > 0 {
            return names[names.len() - 1 - self.random.below(names.len()).min(self.random.below(3))].1.clone();
        }
        let heading = format!("{symbol}:");
        let lines = GRAMMAR.lines().skip_while(|line| *line != heading).skip(1).take_while(|line| !line.is_empty());
        let lines = lines.flat_map(|line| line.split(" ; ")).map(str::trim);
        let productions: Vec<_> =
            lines.take_while(|line| depth < MAX_DEPTH || *line != "--").filter(|line| *line != "--").collect();
        let production = productions[self.random.below(productions.len())];
        // Only an expression counts as deeper, so that a long move still has full ones.
        let is_expression = ["cells", "number", "truth", "ways"].contains(&symbol);
        let deeper = if is_expression { 1 + self.random.below(2) } else { 0 };
        self.expand(production, depth + deeper, indent)
    }

    fn expand(&mut self, production: &'static str, depth: usize, indent: usize) -> String {
        let (mut text, outer, mut level) = (String::new(), self.names.len(), indent);
        self.declared += 1;
        let name = format!("x{}", self.declared);
        for (index, part) in production.split(['{', '}']).enumerate() {
            match part {
                _ if index % 2 == 0 => text += &part.replace('@', &name),
                "/" | ">" | "<" => {
                    level = if part == ">" { level + 1 } else { level - usize::from(part == "<") };
                    text += &format!("\n{}", "    ".repeat(level));
                }
                "-" => self.names.truncate(outer),
                _ => match part.strip_prefix('+') {
                    Some(symbol) => self.names.push((symbol, name.clone())),
                    None => text += &self.symbol(part, depth.max(level.saturating_sub(1)), level),
                },
            }
        }
        self.names.truncate(outer);
        text
    }
}
