//! A solution and every crate that it can see, as one tree of items that can be kept or cut.

use std::collections::BTreeMap;
use std::ops::Index;

use super::scan::{scan, Mentions};
use super::source::{Source, Tokens};

pub type CrateId = usize;
pub type NodeId = usize;

pub const SOLUTION: CrateId = 0;

#[derive(Default)]
pub struct Tree {
    pub crates: Vec<Crate>,
    pub sources: Vec<Source>,
    pub nodes: Vec<Node>,
}

#[derive(Default)]
pub struct Crate {
    /// Its module's name in the bundle.
    pub name: String,
    pub root: NodeId,
    pub features: Vec<String>,
    /// The crates that it can name.
    pub externs: BTreeMap<String, CrateId>,
    /// Those of them under `#[macro_use] extern crate`.
    pub macro_uses: Vec<CrateId>,
    pub names_alloc: bool,
    /// The credit that other people's code is due.
    pub notice: Option<String>,
    /// Why it cannot be bundled. That matters only to a solution that reaches it.
    pub obstacle: Option<String>,
}

pub struct Node {
    pub kind: Kind,
    pub name: String,
    pub krate: CrateId,
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    /// Empty for a node that has no text of its own to cut.
    pub tokens: Tokens,
    pub source: usize,
}

#[derive(PartialEq, Eq)]
pub enum Kind {
    /// `file` is the source of its contents, unless they are inline.
    Module {
        file: Option<usize>,
    },
    Type,
    Alias,
    Trait,
    Impl {
        is_inherent: bool,
    },
    /// An item of a trait or an impl. A required one cannot be cut alone.
    Member {
        is_required: bool,
    },
    /// A function, a constant or a static.
    Value,
    /// A `use` declaration. Its children are groups and imports.
    Use,
    UseGroup,
    Import {
        path: Vec<String>,
    },
    Macro {
        is_exported: bool,
    },
    /// A macro call in place of an item.
    MacroCall,
    ProcMacro,
    ExternCrate,
    /// Something with no name to be reached by, such as `const _`.
    Anonymous,
    /// A test, or an item whose `cfg` is false.
    Disabled,
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl Tree {
    pub fn source(&self, id: NodeId) -> &Source {
        &self.sources[self[id].source]
    }

    pub fn is_module(&self, id: NodeId) -> bool {
        matches!(self[id].kind, Kind::Module { .. })
    }

    /// The module that a node is in, or the node itself if it is one.
    pub fn scope(&self, id: NodeId) -> NodeId {
        match self[id].parent {
            Some(parent) if !self.is_module(id) => self.scope(parent),
            _ => id,
        }
    }

    /// Within a crate, everything counts as visible.
    pub fn is_visible(&self, id: NodeId, viewer: CrateId) -> bool {
        match (&self[id].kind, self[id].parent) {
            _ if self[id].krate == viewer => true,
            (Kind::Macro { .. } | Kind::MacroCall, _) => true,
            (Kind::Import { .. } | Kind::UseGroup, Some(parent)) => {
                !self.is_module(parent) && self.is_visible(parent, viewer)
            }
            _ => self.keyword(id, "pub").is_some(),
        }
    }

    /// A node's tokens, less those of its children.
    fn own_tokens(&self, id: NodeId) -> Vec<Tokens> {
        let node = &self[id];
        let (mut stretches, mut start) = (Vec::new(), node.tokens.start);
        for child in node.children.iter().map(|&child| &self[child]) {
            if child.source == node.source && !child.tokens.is_empty() && !node.tokens.is_empty() {
                stretches.push(start..child.tokens.start);
                start = child.tokens.end;
            }
        }
        stretches.push(start..node.tokens.end);
        stretches
    }

    pub fn mentions(&self, id: NodeId) -> Mentions {
        scan(self.source(id), self.own_tokens(id))
    }

    pub fn has_token(&self, krate: CrateId, text: &str) -> bool {
        let mut nodes = self.nodes.iter().filter(|node| node.krate == krate);
        nodes.any(|node| {
            node.tokens.clone().any(|index| self.sources[node.source].at(index) == text)
        })
    }

    /// The token of the first `keyword` in a node, outside its attributes and other groups.
    pub fn keyword(&self, id: NodeId, keyword: &str) -> Option<usize> {
        let (source, tokens) = (self.source(id), &self[id].tokens);
        std::iter::successors(Some(tokens.start), |&index| Some(source.skip(index)))
            .take_while(|&index| index < tokens.end)
            .find(|&index| source.at(index) == keyword)
    }
}
