//! The format so far.

use super::lexer::is_in_name;
use super::word::Word;
use crate::syntax::is_built_in;

const KEYWORDS: [&str; 8] = ["repeat", "until", "end", "as", "is", "or", "and", "in"];

/// The picture and the rules that the walk has found.
#[derive(Default)]
pub struct Draft {
    pub names: Vec<String>,
    /// The blocks that are open, outermost first.
    pub blocks: Vec<Block>,
    /// The pieces of the line in hand.
    pub line: Vec<String>,
    pub words: Vec<Word>,
    pub numbers: Vec<Number>,
    /// The text of each check that is lost.
    pub untranslated: Vec<String>,
    pub hints: Hints,
}

/// The whole input, or the body of a loop.
#[derive(Default)]
pub struct Block {
    pub lines: Vec<Line>,
    pub rules: Vec<Line>,
    pub ending: Ending,
    /// For a loop with no count, the most rounds.
    pub most: Option<i128>,
}

/// What ends a loop.
#[derive(Clone, Default, PartialEq)]
pub enum Ending {
    /// A `break` that the walk has not come to yet.
    Unknown,
    Count(String),
    /// A line in quotes, or `end`.
    Until(String),
    /// The outermost block is no loop.
    #[default]
    None,
}

/// A line of the format.
#[derive(Clone)]
pub struct Line {
    pub text: String,
    /// For a rule that the format can do without, the check that it came from.
    pub check: Option<String>,
}

/// A number of the draft, with its bounds.
pub struct Number {
    pub name: String,
    pub range: Range,
}

/// Two bounds, as a format writes them.
#[derive(Clone, PartialEq)]
pub struct Range {
    pub least: String,
    pub most: String,
}

/// What the validator shows of a line that it takes apart by hand.
#[derive(Default)]
pub struct Hints {
    /// Every string and character literal.
    pub literals: Vec<String>,
    /// The lists and sets of texts.
    pub groups: Vec<Vec<String>>,
    /// Those that it checks on values that we cannot follow.
    pub ranges: Vec<Range>,
}

impl Line {
    /// A line that the format needs.
    pub fn needed(text: String) -> Self {
        Self { text, check: None }
    }
}

/// Whether a line of a format has a name in it, outside its quotes.
pub fn mentions(line: &str, name: &str) -> bool {
    let mut unquoted = line.split('"').step_by(2);
    unquoted.any(|part| part.split(|c| !is_in_name(c)).any(|word| word == name))
}

impl Draft {
    /// A new name, as like `wish` as a format allows.
    pub fn name(&mut self, wish: &str) -> String {
        let wish = wish.trim_start_matches(|c: char| c.is_ascii_digit() || c == '_');
        let mut wish =
            wish.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or("");
        if wish.is_empty() {
            wish = "x";
        }
        let mut name = wish.to_owned();
        let mut number = 1;
        while self.names.contains(&name) || KEYWORDS.contains(&name.as_str()) || is_built_in(&name)
        {
            number += 1;
            name = format!("{wish}{number}");
        }
        self.names.push(name.clone());
        name
    }

    /// The word of this name.
    pub fn word(&mut self, name: &str) -> Option<&mut Word> {
        self.words.iter_mut().find(|word| word.name == name)
    }

    /// The innermost block.
    pub fn block(&mut self) -> &mut Block {
        self.blocks.last_mut().expect("the outermost stays open")
    }

    /// The depth of that block.
    pub fn depth(&self) -> usize {
        self.blocks.len() - 1
    }

    /// Adds a line to the picture.
    pub fn add_line(&mut self, text: String) {
        self.block().lines.push(Line::needed(text));
    }

    /// Adds `repeat HEAD:` and its body to the picture.
    pub fn add_repeat(&mut self, head: &str, Block { lines, rules, .. }: Block) {
        if let ([only], []) = (&lines[..], &rules[..]) {
            self.add_line(format!("repeat {head}: {}", only.text));
            return;
        }
        self.add_line(format!("repeat {head}:"));
        for line in lines.into_iter().chain(rules) {
            self.block().lines.push(Line { text: format!("    {}", line.text), ..line });
        }
    }

    /// The format: the picture of the outermost block, the bounds of its names, and its other rules.
    pub fn lines(&self) -> Vec<Line> {
        let Block { lines: picture, rules, .. } = &self.blocks[0];
        let is_read =
            |name| picture.iter().any(|line| line.check.is_none() && mentions(&line.text, name));
        let mut lines = picture.clone();
        lines.push(Line::needed(String::new()));
        for Number { name, range } in self.numbers.iter().filter(|number| is_read(&number.name)) {
            lines.push(Line::needed(format!("{} ≤ {name} ≤ {}", range.least, range.most)));
        }
        for word in self.words.iter().filter(|word| is_read(&word.name)) {
            lines.push(Line::needed(format!("{} is {}", word.name, word.pattern())));
        }
        lines.extend(rules.iter().cloned());
        lines
    }
}

/// The text of some lines.
pub fn text_of(lines: &[Line]) -> String {
    lines.iter().flat_map(|line| [&line.text, "\n"]).collect()
}
