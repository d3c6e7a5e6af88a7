//! What the head of a loop says, and how a loop that has been walked goes into the picture.

use itertools::Itertools;

use super::draft::{Block, Ending, mentions};
use super::meaning::Meaning::{self, *};
use super::meaning::{bare, combined};
use super::node::Node;
use super::variables::Variables;
use super::walker::{Outcome, Walker};
use super::word::Span;

pub const END_TESTS: [&str; 2] = [".eof", ".seekEof"];
pub const NO_END: &str = "we cannot tell what ends one of its loops";
const LINE_ENDS: [&str; 5] =
    [".readEoln", ".readLine", ".readString", ".readLines", ".readStrings"];

/// The test and the step of a loop, after its start has been carried out.
pub struct Header<'a> {
    test: &'a Node,
    pub variable: &'a str,
    /// That variable's first value.
    first: Option<Meaning>,
    count: Option<Meaning>,
}

impl<'a> Header<'a> {
    pub fn new(test: &'a Node, step: &Node, variables: &Variables) -> Self {
        let index = test.parts.first();
        let first = index.and_then(|index| variables.meaning(index));
        let count = match (test.view(), &first) {
            (("--", [_]), _) if step.parts.is_empty() => first.clone(),
            ((mark @ ("<" | "<="), [_, end]), &Some(Constant(first))) if steps_by_one(step) => {
                let before = Constant(first - i128::from(mark == "<="));
                variables.meaning(end).and_then(|end| combined("-", end, before))
            }
            _ => None,
        };
        Self { test, variable: index.map_or("", |index| &index.head), first, count }
    }

    /// Which items a loop that reads nothing looks at. `None` if we cannot tell.
    pub fn span(&self, variables: &Variables) -> Option<Span> {
        self.count.as_ref()?;
        let is_inclusive = self.test.head == "<=";
        let end = self.test.parts.get(1).and_then(|end| variables.number(end)).unwrap_or_default();
        let Some((_, after_length)) =
            end.split_once("len(").and_then(|(_, rest)| rest.split_once(')'))
        else {
            // A list may be numbered from 0 or from 1.
            return (self.first == Some(Constant(0)) || is_inclusive).then_some(Span::ALL);
        };
        let has_last = match (after_length, is_inclusive) {
            ("", false) | (" - 1)", true) => true,
            (" - 1)", false) | (" - 2)", true) => false,
            _ => return None,
        };
        let Some(Constant(first @ (0 | 1))) = self.first else { return None };
        Some(Span { has_first: first == 0, has_middle: true, has_last })
    }

    /// The loop's variable in terms of an index that counts from 1.
    pub fn value_by(&self, index: &str) -> Option<String> {
        let lag = combined("-", Constant(1), self.first.clone()?)?;
        combined("-", Number(index.into()), lag)?.number()
    }

    /// What ends a loop that reads.
    pub fn ending(&self) -> Outcome<Ending> {
        if let Some(count) = &self.count {
            return Ok(Ending::Count(bare(&count.number().ok_or(NO_END)?)));
        }
        match self.test.head.as_str() {
            "true" | "1" => Ok(Ending::Unknown),
            _ if self.test.has_any(&END_TESTS) => Ok(Ending::Until("end".into())),
            _ => Err("the count of a loop is computed".into()),
        }
    }
}

fn steps_by_one(step: &Node) -> bool {
    match step.parts.first().map(Node::view) {
        Some(("++", _)) => true,
        Some(("+=", [_, amount])) => amount.head == "1",
        Some(("=", [index, sum])) => {
            matches!(sum.view(), ("+", [a, b]) if a.head == index.head && b.head == "1")
        }
        _ => false,
    }
}

/// What has been read of a round when `test` ends the loop, in quotes. `exit` is the code that breaks.
pub fn last_line(walker: &Walker, test: &Node, exit: &Node) -> Option<String> {
    let lines = walker.draft.blocks.last()?.lines.iter().map(|line| &line.text);
    let begun = lines.chain(&walker.draft.line).join(" ");
    let mut values = Vec::new();
    for name in begun.split(' ') {
        values.push([test, exit].iter().find_map(|node| equated(&walker.variables, node, name))?);
    }
    walker.only_separates(exit).then(|| format!("\"{}\"", values.join(" ")))
}

/// The first value that a node compares a name with.
fn equated(variables: &Variables, node: &Node, name: &str) -> Option<String> {
    match (node.head.as_str(), &variables.operands(node)[..]) {
        ("==", [Some(Number(own)), Some(Constant(value))]) if own == name => {
            Some(value.to_string())
        }
        ("==", [Some(Word(own)), Some(Text(text))]) if own == name => Some(text.clone()),
        _ => node.parts.iter().find_map(|part| equated(variables, part, name)),
    }
}

/// A loop that reads, while its body is walked.
pub struct OpenLoop {
    index: String,
    /// The line in hand before the loop.
    line_before: Vec<String>,
    needed_space: bool,
}

impl OpenLoop {
    /// Begins a block for the body.
    pub fn open(walker: &mut Walker, index: String, ending: Ending) -> Self {
        walker.draft.blocks.push(Block { ending, ..Block::default() });
        Self {
            index,
            line_before: std::mem::take(&mut walker.draft.line),
            needed_space: std::mem::take(&mut walker.needs_space),
        }
    }

    /// Ends that block, and puts it in the picture as a `repeat` or as a list.
    pub fn close(self, walker: &mut Walker, body: &Node) -> Outcome<()> {
        let head = self.head(walker)?;
        let block = walker.draft.blocks.pop().expect("it was opened");
        let pieces = std::mem::replace(&mut walker.draft.line, self.line_before);
        if pieces.is_empty() && walker.draft.line.is_empty() && walker.fork.is_none() {
            walker.draft.add_repeat(&head, block);
            return Ok(());
        }
        if !block.lines.is_empty() || pieces.is_empty() || pieces.concat().contains('[') {
            return Err("one of its loops does not read whole lines, nor a list on one line".into());
        }
        let has_spaces = walker.calls(body, &[".readSpace"]);
        walker.needs_space = self.needed_space && !has_spaces;
        let values = pieces.join(" ");
        let piece = match walker.draft.word(&values) {
            // Letters with no spaces between them are one word.
            Some(letter) if letter.rest.is_empty() && !has_spaces => {
                letter.rest = format!("{{{head}}}");
                values
            }
            _ if pieces.len() == 1 => format!("{values}[{head}]"),
            _ => format!("({values})[{head}]"),
        };
        walker.add_piece(piece)?;
        if walker.calls(body, &LINE_ENDS) && matches!(block.ending, Ending::Count(_)) {
            walker.end_line();
        }
        Ok(())
    }

    /// What follows `repeat`, or stands in the brackets of a list.
    fn head(&self, walker: &Walker) -> Outcome<String> {
        let draft = &walker.draft;
        let block = &draft.blocks[draft.depth()];
        let head = match (&block.ending, block.most) {
            (Ending::Count(count), _) => count.clone(),
            (Ending::Until(last), Some(most)) => format!("until {last}, at most {most}"),
            (Ending::Until(last), None) => format!("until {last}"),
            (Ending::Unknown | Ending::None, _) => return Err(NO_END.into()),
        };
        let lines = draft.blocks.iter().flat_map(|block| block.rules.iter().chain(&block.lines));
        let bounds =
            draft.numbers.iter().flat_map(|number| [&number.range.least, &number.range.most]);
        let counts = draft.words.iter().map(|word| &word.rest);
        let mut texts = lines.map(|line| &line.text).chain(bounds).chain(counts);
        if texts.any(|text| mentions(text, &self.index)) {
            return Ok(format!("{head} as {}", self.index));
        }
        Ok(head)
    }
}
