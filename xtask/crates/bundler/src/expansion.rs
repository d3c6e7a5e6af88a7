//! A guess at what an item holds once its macro calls are expanded, made without expanding them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use itertools::Itertools;

use crate::scan::{ImplHeader, Path, impl_header, name};
use crate::source::{Class, Source, Tokens, is_among};
use crate::tree::{CrateId, Kind, NodeId, Tree};

const ITEM_KEYWORDS: &str = "struct enum union trait type fn const static mod";
/// An item with one of these has its effect without being named.
pub const ACTING_ATTRIBUTES: &str = "global_allocator no_mangle export_name link_section used";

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
pub struct Expansion(pub Vec<Rc<Declarations>>);

pub struct Expander<'a> {
    tree: &'a Tree,
    macros: HashMap<&'a str, Vec<NodeId>>,
    declarations: RefCell<HashMap<NodeId, Rc<Declarations>>>,
}

impl<'a> Expander<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let macros =
            tree.ids().filter(|&id| tree.is_macro(id)).into_group_map_by(|&id| &*tree[id].name);
        Self { tree, macros, declarations: RefCell::default() }
    }

    /// It runs before any name is resolved, so it may follow more macros than are called.
    pub fn expand(&self, node: NodeId) -> Expansion {
        let (tree, mut involved, mut parts) = (self.tree, vec![node], Vec::new());
        while let Some(&id) = involved.get(parts.len()) {
            let mut known = self.declarations.borrow_mut();
            parts
                .push(known.entry(id).or_insert_with(|| Declarations::of(tree, id).into()).clone());
            let calls = tree.mentions(id).paths.iter().filter(|path| path.is_macro_call);
            for called in calls.flat_map(|path| self.candidates(node, tree[id].krate, path)) {
                involved.extend((!involved.contains(&called)).then_some(called));
            }
        }
        Expansion(parts)
    }

    /// The macros that a call may mean, if the crate `author` wrote it and it ends up in `user`.
    fn candidates(&self, user: NodeId, author: CrateId, call: &Path) -> Vec<NodeId> {
        let tree = self.tree;
        let namesakes = call.segments.last().and_then(|name| self.macros.get(name.as_str()));
        let namesakes = namesakes.into_iter().flatten().copied();
        let above = namesakes.clone().rev().filter(|&id| id < user);
        let is_in_sight =
            |&id: &NodeId| tree[id].krate == author || tree[id].kind == Kind::ExportedMacro;
        let home = above.clone().next().map(|latest| tree.scope(latest));
        match home.filter(|&home| call.bare_macro().is_some() && tree.is_within(user, home)) {
            // Those of one module may be alternatives, under different conditions.
            Some(home) => above.take_while(|&id| tree.scope(id) == home).collect(),
            None => namesakes.filter(is_in_sight).collect(),
        }
    }

    /// The names that a call in place of an item may bind.
    pub fn names(&self, call: NodeId) -> Vec<String> {
        let (expansion, source) = (self.expand(call), self.tree.source(call));
        let own = expansion.0.iter().flat_map(|part| part.names.iter().chain(&part.macro_names));
        let imports = self.tree.mentions(call).all_imports().flat_map(|import| &import.binding);
        let mut names = own.chain(imports.filter(|&name| name != "*")).cloned().collect_vec();
        if expansion.0.iter().any(|part| part.takes_names_from_arguments) {
            let arguments = self.tree.keyword(call, "!").unwrap_or(0)..self.tree[call].tokens.end;
            let words = arguments.filter(|&at| source.is(at, Class::Name));
            names.extend(words.map(|at| name(source, at)));
        }
        names.into_iter().sorted().dedup().collect()
    }
}

impl Expansion {
    /// Whether it surely has an item of this name, at any depth.
    pub fn declares(&self, name: &String) -> bool {
        self.0.iter().any(|part| part.names.contains(name) || part.inner_names.contains(name))
    }

    pub fn has_named_items(&self) -> bool {
        let has_names = |it: &Declarations| it.names.len() + it.macro_names.len() > 0;
        self.0.iter().any(|part| part.takes_names_from_arguments || has_names(part))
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
                before == "[" || before == "(" && source.before(index - 1) == "unsafe";
            self.has_acting_attribute |= is_in_attribute && is_among(word, ACTING_ATTRIBUTES);
            if word == "impl" && !is_in_a_type(source, index) {
                let header = impl_header(source, index);
                // With no block it is only a macro's way to spell its arguments.
                if source.at(header.block) == "{" {
                    body_end = body_end.max(source.skip(header.block));
                    self.impls.push(header);
                }
            } else if word == "macro_rules" && Some(index) != own_definition {
                self.macro_names.push(name(source, index + 2));
                self.takes_names_from_arguments |= source.is(index + 2, Class::Variable);
            } else if is_among(word, ITEM_KEYWORDS) && !is_in_a_type(source, index) {
                let subject = index + 1 + usize::from(is_among(source.at(index + 1), "mut ref"));
                let is_outer = index >= body_end;
                let names = if is_outer { &mut self.names } else { &mut self.inner_names };
                let is_named =
                    source.is(subject, Class::Name) && !is_among(source.at(subject), "_ fn");
                names.extend(is_named.then(|| name(source, subject)));
                self.has_trait |= word == "trait";
                self.takes_names_from_arguments |= is_outer && source.is(subject, Class::Variable);
                if is_outer && !matches!(source.at(subject), "fn" | "unsafe" | "(") {
                    body_end = source.skip(source.next_of(subject, "{ ;"));
                }
            }
        }
    }
}

/// `impl Trait`, `*const T` and `<const N: usize>` declare no item. In a macro, `)* const` does.
fn is_in_a_type(source: &Source, index: usize) -> bool {
    let earlier = index.wrapping_sub(1);
    match (source.at(index), source.at(earlier)) {
        ("impl", "(") => !is_among(source.before(earlier), "$ ! =>"),
        ("impl", before) => {
            is_among(before, ": -> & mut < , = @ [") || source.is(earlier, Class::Lifetime)
        }
        ("const", before) => before == "<" || before == "*" && source.before(earlier) != ")",
        _ => false,
    }
}
