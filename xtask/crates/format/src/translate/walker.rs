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
    /// Whether it calls one of these methods of `inf`, or any for an empty list.
    pub fn reads(&self, node: &Node, methods: &[&str]) -> bool {
        let is_read = |node: &Node| match methods {
            [] => {
                node.head.starts_with(".read")
                    || node.head == "?" && node.parts.iter().any(|token| token.head == "inf")
            }
            _ => methods.contains(&&*node.head),
        };
        node.has(&|node| {
            is_read(node)
                || self.functions.get(&node.head).is_some_and(|function| function.has(&is_read))
        })
    }

    /// Whether it reads nothing but spaces and line breaks.
    pub fn only_separates(&self, node: &Node) -> bool {
        !node.has(&|node| {
            !["Space", "Eoln", "Eof"].iter().any(|end| node.head.ends_with(end))
                && self.reads(&Node { head: node.head.clone(), parts: Vec::new() }, &[])
        })
    }
}
