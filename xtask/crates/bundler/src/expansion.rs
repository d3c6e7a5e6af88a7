//! A guess at what an item holds once its macro calls are expanded, made without expanding them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::scan::{ImplHeader, Path, UseTree, impl_header, name};
use crate::source::{Class, Source, Tokens};
use crate::tree::{CrateId, Kind, NodeId, Tree};

const ITEM_KEYWORDS: [&str; 9] =
    ["struct", "enum", "union", "trait", "type", "fn", "const", "static", "mod"];
/// An item with one of these has its effect without being named.
pub const ACTING_ATTRIBUTES: [&str; 5] =
    ["global_allocator", "no_mangle", "export_name", "link_section", "used"];

/// What the text of one node declares.
#[derive(Default)]
pub struct Declarations {
    /// The crate that its `$crate` means.
    pub author: CrateId,
    pub names: Vec<String>,
    /// Those inside the body of another item.
    pub inner_names: Vec<String>,
    pub macro_names: Vec<String>,
    pub has_trait: bool,
    pub has_acting_attribute: bool,
    pub impls: Vec<ImplHeader>,
    takes_names_from_arguments: bool,
}

/// The declarations of a node, and of every macro that it may come to call.
pub struct Expansion(Vec<Rc<Declarations>>);

pub struct Expander<'a> {
    tree: &'a Tree,
    macros: HashMap<&'a str, Vec<NodeId>>,
    declarations: RefCell<HashMap<NodeId, Rc<Declarations>>>,
}

impl<'a> Expander<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let mut macros: HashMap<_, Vec<_>> = HashMap::new();
        for id in (0..tree.nodes.len()).filter(|&id| tree.is_macro(id)) {
            macros.entry(tree[id].name.as_str()).or_default().push(id);
        }
        Self { tree, macros, declarations: RefCell::default() }
    }

    /// It runs before any name is resolved, so it may follow more macros than are called.
    pub fn expand(&self, node: NodeId) -> Expansion {
        let (tree, mut involved, mut parts) = (self.tree, vec![node], Vec::new());
        while let Some(&id) = involved.get(parts.len()) {
            parts.push(
                self.declarations
                    .borrow_mut()
                    .entry(id)
                    .or_insert_with(|| Declarations::of(tree, id).into())
                    .clone(),
            );
            for path in tree.mentions(id).paths.iter().filter(|path| path.is_macro_call) {
                let called = self.candidates(node, tree[id].krate, path);
                involved.extend(
                    called
                        .into_iter()
                        .filter(|other| !involved.contains(other))
                        .collect::<Vec<_>>(),
                );
            }
        }
        Expansion(parts)
    }

    /// The macros that a call may mean, if the crate `author` wrote it and it ends up in `user`.
    fn candidates(&self, user: NodeId, author: CrateId, call: &Path) -> Vec<NodeId> {
        let tree = self.tree;
        let namesakes = call
            .segments
            .last()
            .and_then(|name| self.macros.get(name.as_str()))
            .map_or(&[][..], Vec::as_slice);
        let above = &namesakes[..namesakes.partition_point(|&id| id < user)];
        let is_around =
            |id: &&NodeId| call.bare_macro().is_some() && tree.is_within(user, tree.scope(**id));
        match above.last().filter(is_around) {
            // Those of one module may be alternatives, under different conditions.
            Some(&latest) => above
                .iter()
                .rev()
                .copied()
                .take_while(|&id| tree.scope(id) == tree.scope(latest))
                .collect(),
            None => namesakes
                .iter()
                .copied()
                .filter(|&id| {
                    tree[id].krate == author || tree[id].kind == Kind::Macro { is_exported: true }
                })
                .collect(),
        }
    }

    /// The names that a call in place of an item may bind.
    pub fn names(&self, call: NodeId) -> Vec<String> {
        let (expansion, source) = (self.expand(call), self.tree.source(call));
        let mut names: Vec<_> = expansion
            .parts()
            .flat_map(|part| part.names.iter().chain(&part.macro_names))
            .cloned()
            .collect();
        names.extend(
            self.tree
                .mentions(call)
                .imports
                .iter()
                .flat_map(UseTree::all)
                .filter_map(|import| import.binding.clone())
                .filter(|name| name != "*"),
        );
        if expansion.parts().any(|part| part.takes_names_from_arguments) {
            let arguments =
                self.tree.keyword(call, "!").unwrap_or_default()..self.tree[call].tokens.end;
            names.extend(
                arguments.filter(|&at| source.is(at, Class::Name)).map(|at| name(source, at)),
            );
        }
        names.sort();
        names.dedup();
        names
    }
}

impl Expansion {
    pub fn parts(&self) -> impl Iterator<Item = &Declarations> {
        self.0.iter().map(|part| &**part)
    }

    /// Whether it surely has an item of this name, at any depth.
    pub fn declares(&self, name: &String) -> bool {
        self.parts().any(|part| part.names.contains(name) || part.inner_names.contains(name))
    }

    pub fn has_named_items(&self) -> bool {
        self.parts().any(|part| {
            part.takes_names_from_arguments
                || !part.names.is_empty()
                || !part.macro_names.is_empty()
        })
    }
}

impl Declarations {
    fn of(tree: &Tree, id: NodeId) -> Self {
        let mut declarations = Self { author: tree[id].krate, ..Self::default() };
        let own_name = tree.keyword(id, "macro_rules");
        for tokens in tree.own_tokens(id) {
            declarations.read(tree.source(id), tokens, own_name);
        }
        declarations
    }

    fn read(&mut self, source: &Source, tokens: Tokens, own_definition: Option<usize>) {
        let mut body_end = 0;
        for index in tokens {
            let (word, before) = (source.at(index), source.before(index));
            let is_in_attribute =
                || before == "[" || before == "(" && source.before(index - 1) == "unsafe";
            self.has_acting_attribute |= ACTING_ATTRIBUTES.contains(&word) && is_in_attribute();
            // After these it is `impl Trait`, a type.
            let starts_item =
                !matches!(before, ":" | "->" | "&" | "mut" | "<" | "," | "=" | "@" | "[")
                    && !source.is(index.wrapping_sub(1), Class::Lifetime)
                    && (before != "(" || matches!(source.before(index - 1), "$" | "!" | "=>"));
            if word == "impl" && starts_item {
                let header = impl_header(source, index);
                // With no block it is only a macro's way to spell its arguments.
                if source.at(header.block) == "{" {
                    body_end = body_end.max(source.skip(header.block));
                    self.impls.push(header);
                }
            } else if word == "macro_rules" && Some(index) != own_definition {
                self.macro_names.push(name(source, index + 2));
                self.takes_names_from_arguments |= source.is(index + 2, Class::Variable);
            } else if ITEM_KEYWORDS.contains(&word) && !is_in_a_type(source, index) {
                let subject =
                    index + 1 + usize::from(matches!(source.at(index + 1), "mut" | "ref"));
                let is_outer = index >= body_end;
                let names = if is_outer { &mut self.names } else { &mut self.inner_names };
                names.extend(
                    source
                        .is(subject, Class::Name)
                        .then(|| name(source, subject))
                        .filter(|name| name != "_" && name != "fn"),
                );
                self.has_trait |= word == "trait";
                self.takes_names_from_arguments |= is_outer && source.is(subject, Class::Variable);
                if is_outer && !matches!(source.at(subject), "fn" | "unsafe" | "(") {
                    body_end = end_of_item(source, subject);
                }
            }
        }
    }
}

/// `*const T` and `<const N: usize>` declare no item. In a macro, `)* const` does.
fn is_in_a_type(source: &Source, index: usize) -> bool {
    source.at(index) == "const"
        && (source.before(index) == "<"
            || source.before(index) == "*" && source.before(index - 1) != ")")
}

/// The index after the block or the semicolon that ends the item around `index`.
fn end_of_item(source: &Source, mut index: usize) -> usize {
    while !matches!(source.at(index), "{" | ";" | "") && !source.is(index, Class::Close) {
        index = source.skip(index);
    }
    source.skip(index)
}
