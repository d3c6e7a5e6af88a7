//! What is known at one point of the walk through a validator.

use std::collections::HashMap;

use super::cpp::Node;
use super::draft::Draft;
use super::meaning::Variables;

/// The error is why the translation is given up.
pub type Outcome<T> = Result<T, String>;

#[derive(Default)]
pub struct Walker {
    pub draft: Draft,
    pub variables: Variables,
    pub functions: HashMap<String, Node>,
    /// Those of the `if`s around, each with the truth that leads here.
    pub conditions: Vec<(Node, bool)>,
    /// While one kind of line is followed: how many names there were before it.
    pub fork: Option<usize>,
    /// Whether that kind of line has ended, and whether the validator refuses it.
    pub has_line_ended: bool,
    pub is_dead_end: bool,
    /// Whether a value has been read with no space after it yet.
    pub needs_space: bool,
    /// How many more statements may be walked. Functions can call themselves.
    pub fuel: usize,
}

impl Walker {
    /// Whether a node, or a function that it calls, has a part that passes a test.
    fn reaches(&self, node: &Node, test: impl Fn(&Node) -> bool) -> bool {
        node.has(&|node| {
            test(node) || self.functions.get(&node.head).is_some_and(|it| it.has(&test))
        })
    }

    pub fn calls(&self, node: &Node, methods: &[&str]) -> bool {
        self.reaches(node, |node| methods.contains(&&*node.head))
    }

    pub fn reads(&self, node: &Node) -> bool {
        let names_input = |node: &Node| node.head == "?" && node.has_any(&["inf"]);
        self.reaches(node, |node| node.head.starts_with(".read") || names_input(node))
    }

    /// Whether it reads nothing but spaces and line breaks.
    pub fn only_separates(&self, node: &Node) -> bool {
        let is_gap = |head: &str| ["Space", "Eoln", "Eof"].iter().any(|end| head.ends_with(end));
        !node.has(&|node| !is_gap(&node.head) && self.reads(&Node::new(&node.head, [])))
    }
}
