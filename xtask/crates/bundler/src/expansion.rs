//! A guess at what an item holds once its macro calls are expanded, made without expanding them.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use itertools::Itertools;

use crate::scan::{ImplHeader, Path, impl_header};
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
pub struct Expansion {
    pub parts: Vec<Rc<Declarations>>,
}

/// The maker of expansions, which reads each node only once.
pub struct Expander<'a> {
    tree: &'a Tree,
    /// By name.
    macros: HashMap<&'a str, Vec<NodeId>>,
    declarations: RefCell<HashMap<NodeId, Rc<Declarations>>>,
}

impl<'a> Expander<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let macros =
            tree.ids().filter(|&id| tree.is_macro(id)).into_group_map_by(|&id| &*tree[id].name);
        Self { tree, macros, declarations: RefCell::default() }
    }

    /// The expansion of a node. No name is resolved yet, so it may follow more macros than are called.
    pub fn expand(&self, node: NodeId) -> Expansion {
        let tree = self.tree;
        let mut involved = vec![node];
        let mut parts = Vec::new();
        while let Some(&id) = involved.get(parts.len()) {
            parts.push(self.declarations_of(id));
            for call in tree.mentions(id).paths.iter().filter(|path| path.is_macro_call) {
                for called in self.candidates(node, tree[id].krate, call) {
                    if !involved.contains(&called) {
                        involved.push(called);
                    }
                }
            }
        }
        Expansion { parts }
    }

    fn declarations_of(&self, id: NodeId) -> Rc<Declarations> {
        let mut known = self.declarations.borrow_mut();
        known.entry(id).or_insert_with(|| Rc::new(Declarations::of(self.tree, id))).clone()
    }

    /// The macros that a call may mean, if the crate `author` wrote it and it ends up in `user`.
    fn candidates(&self, user: NodeId, author: CrateId, call: &Path) -> Vec<NodeId> {
        let tree = self.tree;
        let Some(namesakes) = self.macros.get(call.last_name()) else { return Vec::new() };
        let above = namesakes.iter().copied().rev().filter(|&id| id < user).collect_vec();
        if let Some(&latest) = above.first()
            && call.bare_macro().is_some()
            && tree.is_within(user, tree.scope(latest))
        {
            // Those of one module may be alternatives, under different conditions.
            return above
                .into_iter()
                .take_while(|&id| tree.scope(id) == tree.scope(latest))
                .collect();
        }
        let is_in_sight =
            |&id: &NodeId| tree[id].krate == author || tree[id].kind == Kind::ExportedMacro;
        namesakes.iter().copied().filter(is_in_sight).collect()
    }

    /// The names that a call in place of an item may bind.
    pub fn names(&self, call: NodeId) -> Vec<String> {
        let expansion = self.expand(call);
        let mut names = BTreeSet::new();
        for part in &expansion.parts {
            names.extend(part.names.iter().chain(&part.macro_names).cloned());
        }
        for import in self.tree.mentions(call).all_imports() {
            names.extend(import.binding.clone().filter(|name| name != "*"));
        }
        if expansion.parts.iter().any(|part| part.takes_names_from_arguments) {
            let source = self.tree.source(call);
            let arguments = self.tree.keyword(call, "!").unwrap_or(0)..self.tree[call].tokens.end;
            names.extend(
                arguments.filter(|&at| source.is(at, Class::Name)).map(|at| source.name(at)),
            );
        }
        names.into_iter().collect()
    }
}

impl Expansion {
    /// Whether it surely has an item of this name, at any depth.
    pub fn declares(&self, name: &str) -> bool {
        let mut names =
            self.parts.iter().flat_map(|part| part.names.iter().chain(&part.inner_names));
        names.any(|own| own == name)
    }

    pub fn has_named_items(&self) -> bool {
        self.parts.iter().any(|part| {
            part.takes_names_from_arguments
                || !part.names.is_empty()
                || !part.macro_names.is_empty()
        })
    }
}

impl Declarations {
    fn of(tree: &Tree, id: NodeId) -> Self {
        let mut declarations = Self { author: tree[id].krate, ..Self::default() };
        let own_definition = tree.keyword(id, "macro_rules");
        for tokens in tree.own_tokens(id) {
            declarations.read(tree.source(id), tokens, own_definition);
        }
        declarations
    }

    fn read(&mut self, source: &Source, tokens: Tokens, own_definition: Option<usize>) {
        // The end of the outer item that was last begun.
        let mut body_end = 0;
        for index in tokens {
            let word = source.at(index);
            if ACTING_ATTRIBUTES.contains(&word) && starts_an_attribute(source, index) {
                self.has_acting_attribute = true;
            } else if word == "impl" && !is_in_a_type(source, index) {
                let header = impl_header(source, index);
                // With no block it is only a macro's way to spell its arguments.
                if source.at(header.block) == "{" {
                    body_end = body_end.max(source.skip(header.block));
                    self.impls.push(header);
                }
            } else if word == "macro_rules" && Some(index) != own_definition {
                self.macro_names.push(source.name(index + 2));
                self.takes_names_from_arguments |= source.is(index + 2, Class::Variable);
            } else if ITEM_KEYWORDS.contains(&word) && !is_in_a_type(source, index) {
                self.has_trait |= word == "trait";
                let has_mode = matches!(source.at(index + 1), "mut" | "ref");
                let subject = if has_mode { index + 2 } else { index + 1 };
                if index < body_end {
                    self.inner_names.extend(item_name(source, subject));
                    continue;
                }
                self.names.extend(item_name(source, subject));
                self.takes_names_from_arguments |= source.is(subject, Class::Variable);
                // `const fn` goes on to another keyword, and `fn(` is a type.
                if !matches!(source.at(subject), "fn" | "unsafe" | "(") {
                    body_end = source.skip(source.next_of(subject, &["{", ";"]));
                }
            }
        }
    }
}

fn item_name(source: &Source, index: usize) -> Option<String> {
    let is_name = source.is(index, Class::Name) && !matches!(source.at(index), "_" | "fn");
    is_name.then(|| source.name(index))
}

fn starts_an_attribute(source: &Source, index: usize) -> bool {
    let before = source.before(index);
    before == "[" || before == "(" && source.before(index - 1) == "unsafe"
}

/// `impl Trait`, `*const T` and `<const N: usize>` declare no item. In a macro, `)* const` does.
fn is_in_a_type(source: &Source, index: usize) -> bool {
    let earlier = index.wrapping_sub(1);
    match (source.at(index), source.at(earlier)) {
        ("impl", "(") => !matches!(source.before(earlier), "$" | "!" | "=>"),
        ("impl", ":" | "->" | "&" | "mut" | "<" | "," | "=" | "@" | "[") => true,
        ("impl", _) => source.is(earlier, Class::Lifetime),
        ("const", "<") => true,
        ("const", "*") => source.before(earlier) != ")",
        _ => false,
    }
}
