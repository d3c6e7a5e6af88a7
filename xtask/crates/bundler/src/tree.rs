//! A solution and every crate that it can see, as one tree of items that can be kept or cut.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Index;
use std::path::PathBuf;

use crate::cfg::{Attribute, Conditions};
use crate::scan::{Mentions, scan};
use crate::source::{Source, Tokens};

// Indexes into the lists of a `Tree`.
pub type CrateId = usize;
pub type NodeId = usize;

/// The crate of the user's file.
pub const SOLUTION: CrateId = 0;

/// All the code that a bundle is chosen from.
#[derive(Default)]
pub struct Tree {
    pub crates: Vec<Crate>,
    pub sources: Vec<Source>,
    /// For each source.
    pub files: Vec<File>,
    /// In the order of the text.
    pub nodes: Vec<Node>,
}

/// Where a source came from.
pub struct File {
    pub path: PathBuf,
    pub krate: CrateId,
}

/// A `#[macro_use] extern crate`.
#[derive(Debug, PartialEq)]
pub struct MacroUse {
    pub krate: CrateId,
    /// The macros that it names. With none, it takes all.
    pub listed: Vec<String>,
}

/// The solution, or a library that it can see.
#[derive(Default)]
pub struct Crate {
    /// Its module's name in the bundle.
    pub name: String,
    pub root: NodeId,
    /// Its place in the list of packages.
    pub package: usize,
    pub conditions: Conditions,
    /// Then imports, and paths that begin with `::`, start from its root.
    pub is_edition_2015: bool,
    /// The crates that it can name.
    pub externs: BTreeMap<String, CrateId>,
    pub macro_uses: Vec<MacroUse>,
    /// The names that `extern crate` gives to parts of the standard library.
    pub names_of_std: Vec<String>,
    /// The credit that other people's code is due.
    pub notice: Option<String>,
    /// Why it cannot be bundled. That matters only to a solution that reaches it.
    pub obstacle: Option<String>,
}

impl Crate {
    /// Whether it is the user's own code.
    pub fn is_users(&self) -> bool {
        self.notice.is_none()
    }
}

/// An item, or a part of one, that can be kept or cut.
#[derive(Default)]
pub struct Node {
    pub kind: Kind,
    pub name: String,
    pub krate: CrateId,
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    /// Empty for a node that has no text of its own to cut.
    pub tokens: Tokens,
    pub source: usize,
    pub mentions: OnceCell<Mentions>,
}

impl Node {
    /// The empty root module of a crate.
    pub fn root(krate: CrateId) -> Self {
        Self { kind: Kind::Module(None), krate, ..Self::default() }
    }
}

/// A place where a name is used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Site {
    pub node: NodeId,
    pub token: usize,
}

/// What a node is.
#[derive(Default, PartialEq, Eq)]
pub enum Kind {
    /// With the source of its contents, unless they are inline.
    Module(Option<usize>),
    Type,
    Alias,
    Trait,
    InherentImpl,
    TraitImpl,
    /// An item of a trait or an impl.
    Member,
    /// The same, if it cannot be cut alone.
    RequiredMember,
    /// A function, a constant or a static.
    Value,
    /// A `use` declaration. Its children are groups and imports.
    Use,
    UseGroup,
    /// With its path. One with no tokens is a copy of a `use` inside a function.
    Import(Vec<String>),
    Macro,
    ExportedMacro,
    /// A macro call in place of an item.
    MacroCall,
    /// A call of `cfg_if!` or `cfg_select!`. Its children are the items of all its branches.
    Branches,
    ProcMacro,
    /// With the crate's name. The node's name is the one that it binds.
    ExternCrate(String),
    /// Something with no name to be reached by, such as `const _`.
    Anonymous,
    /// A test, or an item or a statement whose `cfg` is false.
    #[default]
    Disabled,
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl Tree {
    /// The source that a node stands in.
    pub fn source(&self, id: NodeId) -> &Source {
        &self.sources[self[id].source]
    }

    pub fn word_at(&self, site: Site) -> &str {
        self.source(site.node).at(site.token)
    }

    pub fn krate(&self, id: NodeId) -> &Crate {
        &self.crates[self[id].krate]
    }

    pub fn ids(&self) -> std::ops::Range<NodeId> {
        0..self.nodes.len()
    }

    /// A node, and then those around it.
    pub fn outward(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&inner| self[inner].parent)
    }

    pub fn is_import(&self, id: NodeId) -> bool {
        matches!(self[id].kind, Kind::Import(_) | Kind::ExternCrate(_))
    }

    pub fn is_module(&self, id: NodeId) -> bool {
        matches!(self[id].kind, Kind::Module(_))
    }

    /// The module that a node is in, or the node itself if it is one.
    pub fn scope(&self, id: NodeId) -> NodeId {
        self.outward(id).find(|&outer| self.is_module(outer)).unwrap_or(id)
    }

    /// Whether a crate can name a node. Within one crate, everything counts as visible.
    pub fn is_visible(&self, id: NodeId, viewer: CrateId) -> bool {
        let is_open =
            self[id].krate == viewer || self.is_macro(id) || self[id].kind == Kind::MacroCall;
        is_open || self.pub_keyword(id).is_some_and(|at| self.source(id).at(at + 1) != "(")
    }

    /// The `pub` that a node is declared with, in any form.
    pub fn pub_keyword(&self, id: NodeId) -> Option<usize> {
        match self[id].kind {
            Kind::Import(_) | Kind::UseGroup if !self[id].tokens.is_empty() => {
                self.pub_keyword(self[id].parent?)
            }
            _ => self.keyword(id, "pub"),
        }
    }

    /// A node's tokens, less those of its children.
    pub fn own_tokens(&self, id: NodeId) -> Vec<Tokens> {
        let node = &self[id];
        let mut stretches = Vec::new();
        let mut start = node.tokens.start;
        for child in node.children.iter().map(|&child| &self[child]) {
            if child.source == node.source && !child.tokens.is_empty() && !node.tokens.is_empty() {
                stretches.push(start..child.tokens.start);
                start = child.tokens.end;
            }
        }
        stretches.push(start..node.tokens.end);
        stretches
    }

    /// The names in the text of a node.
    pub fn mentions(&self, id: NodeId) -> &Mentions {
        self[id].mentions.get_or_init(|| match self[id].kind {
            Kind::Use => scan(self.source(id), [self[id].tokens.clone()]),
            Kind::UseGroup | Kind::Import(_) | Kind::ExternCrate(_) | Kind::Disabled => {
                Mentions::default()
            }
            _ => scan(self.source(id), self.own_tokens(id)),
        })
    }

    pub fn is_macro(&self, id: NodeId) -> bool {
        matches!(self[id].kind, Kind::Macro | Kind::ExportedMacro)
    }

    /// Whether a macro's bare calls of others are all read as `$crate::name!`.
    pub fn calls_own_crate(&self, id: NodeId) -> bool {
        self.in_attributes(id, "local_inner_macros").is_some()
    }

    /// Whether a node is `module` or lies somewhere inside it.
    pub fn is_within(&self, id: NodeId, module: NodeId) -> bool {
        self.outward(id).any(|outer| outer == module)
    }

    /// The root module of a node's crate.
    pub fn root(&self, id: NodeId) -> NodeId {
        self.crates[self[id].krate].root
    }

    /// The token of `word` anywhere in a node's outer attributes, such as inside a `cfg_attr`.
    pub fn in_attributes(&self, id: NodeId, word: &str) -> Option<usize> {
        if self[id].tokens.is_empty() {
            return None;
        }
        let source = self.source(id);
        let known = &self.krate(id).conditions;
        let attributes = Attribute::outer(source, self[id].tokens.start);
        let applying = attributes.filter(|attribute| !attribute.is_void(source, known));
        applying.flat_map(|attribute| source.find(attribute.tokens, word)).next()
    }

    /// The token of the first `keyword` in a node, outside its attributes and other groups.
    pub fn keyword(&self, id: NodeId, keyword: &str) -> Option<usize> {
        let source = self.source(id);
        let tokens = &self[id].tokens;
        let mut own = source.siblings(tokens.start).take_while(|&at| at < tokens.end);
        own.find(|&at| source.at(at) == keyword)
    }
}
