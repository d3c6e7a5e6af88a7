//! What is known at one point of the walk through a validator.

use std::collections::HashMap;

use super::draft::{Block, Draft};
use super::node::Node;
use super::variables::{Condition, Variables};
use super::word::Span;

/// The most statements that are walked. Calls can multiply them.
const FUEL: usize = 20_000;

/// The error is why the translation is given up.
pub type Outcome<T> = Result<T, String>;

/// The state of the walk.
pub struct Walker {
    pub draft: Draft,
    pub variables: Variables,
    pub functions: HashMap<String, Node>,
    /// Those of the `if`s around.
    pub conditions: Vec<Condition>,
    /// Whether the code may have been left before this point, in a way that no condition says. A check
    /// here need not hold for every input, so it is not translated.
    pub may_have_left: bool,
    /// The letters of a word that the loop in hand goes through.
    pub span: Span,
    /// While one kind of line is followed.
    pub fork: Option<Fork>,
    /// Whether a value has been read with no space after it yet.
    pub needs_space: bool,
    pub nested_calls: usize,
    fuel: usize,
}

/// The walk through one kind of line.
pub struct Fork {
    /// How many names there were before it.
    pub names_before: usize,
    pub has_line_ended: bool,
    /// Whether the validator refuses this kind.
    pub is_refused: bool,
}

impl Walker {
    pub fn new() -> Self {
        Self {
            draft: Draft { blocks: vec![Block::default()], ..Draft::default() },
            variables: Variables::default(),
            functions: HashMap::new(),
            conditions: Vec::new(),
            may_have_left: false,
            span: Span::ALL,
            fork: None,
            needs_space: false,
            nested_calls: 0,
            fuel: FUEL,
        }
    }

    /// Counts one statement.
    pub fn spend_fuel(&mut self) -> Outcome<()> {
        self.fuel = self.fuel.checked_sub(1).ok_or("it is too long")?;
        Ok(())
    }

    /// Adds a value to the line in hand.
    pub fn add_piece(&mut self, piece: String) -> Outcome<()> {
        if !self.conditions.is_empty() || self.fork.as_ref().is_some_and(|fork| fork.has_line_ended)
        {
            return Err("it reads under a condition".into());
        }
        if self.needs_space {
            return Err("it reads two values with no space between them".into());
        }
        self.needs_space = true;
        self.draft.line.push(piece);
        Ok(())
    }

    /// Adds the line in hand to the picture.
    pub fn end_line(&mut self) {
        self.needs_space = false;
        if let Some(fork) = &mut self.fork {
            fork.has_line_ended = true;
            return;
        }
        let pieces = std::mem::take(&mut self.draft.line);
        self.draft.add_line(if pieces.is_empty() { "\"\"".into() } else { pieces.join(" ") });
    }

    /// Whether a node, or a function that it calls, has a part that passes a test.
    fn reaches(&self, node: &Node, test: impl Fn(&Node) -> bool) -> bool {
        let calls_one =
            |node: &Node| self.functions.get(&node.head).is_some_and(|body| body.has(&test));
        node.has(&|node| test(node) || calls_one(node))
    }

    /// Whether a node calls one of these methods.
    pub fn calls(&self, node: &Node, methods: &[&str]) -> bool {
        self.reaches(node, |node| methods.contains(&node.head.as_str()))
    }

    /// Whether a node reads from the input.
    pub fn reads(&self, node: &Node) -> bool {
        let names_input = |node: &Node| node.head == "?" && node.has_any(&["inf"]);
        self.reaches(node, |node| node.head.starts_with(".read") || names_input(node))
    }

    /// Whether it reads nothing but spaces and line breaks.
    pub fn only_separates(&self, node: &Node) -> bool {
        let is_gap = |head: &str| ["Space", "Eoln", "Eof"].iter().any(|end| head.ends_with(end));
        !node.has(&|node| !is_gap(&node.head) && self.reads(&Node::leaf(&node.head)))
    }
}
