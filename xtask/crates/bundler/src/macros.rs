//! Where each `macro_rules!` is in scope: from its definition to the end of its module, and on past
//! the end of one that has `#[macro_use]`.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::cfg::Attribute;
use crate::expansion::Expander;
use crate::tree::{CrateId, Kind, NodeId, Tree};

/// Nodes are numbered in the order of the text, so a scope is a range of them.
pub struct TextualScopes(HashMap<(CrateId, String), Vec<RangeInclusive<NodeId>>>);

impl TextualScopes {
    pub fn new(tree: &Tree, expander: &Expander) -> Self {
        let mut last_within: Vec<_> = tree.ids().collect();
        for (id, node) in tree.nodes.iter().enumerate().rev() {
            let parent = node.parent.unwrap_or(id);
            last_within[parent] = last_within[parent].max(last_within[id]);
        }
        let mut scopes: HashMap<_, Vec<_>> = HashMap::new();
        for (id, node) in tree.nodes.iter().enumerate() {
            let names = match node.kind {
                Kind::Macro | Kind::ExportedMacro => vec![node.name.clone()],
                Kind::MacroCall => {
                    expander.expand(id).0.iter().flat_map(|it| it.macro_names.clone()).collect()
                }
                _ => continue,
            };
            let mut module = tree.scope(id);
            while let Some(parent) = tree[module].parent.filter(|_| has_macro_use(tree, module)) {
                module = tree.scope(parent);
            }
            for name in names {
                scopes.entry((node.krate, name)).or_default().push(id..=last_within[module]);
            }
        }
        Self(scopes)
    }

    /// The definitions of `name` that a node sees. The last shadows the others.
    pub fn seen_from(&self, tree: &Tree, node: NodeId, name: &str) -> Vec<NodeId> {
        let scopes = self.0.get(&(tree[node].krate, name.into())).into_iter().flatten();
        scopes.filter(|scope| scope.contains(&node)).map(|scope| *scope.start()).collect()
    }

    /// Whether a macro of this name is still in scope where a crate's text ends.
    pub fn outlasts(&self, tree: &Tree, krate: CrateId, name: &str) -> bool {
        let is_last = |id: NodeId| tree.nodes.get(id + 1).is_none_or(|next| next.krate != krate);
        self.0.get(&(krate, name.into())).into_iter().flatten().any(|scope| is_last(*scope.end()))
    }
}

fn has_macro_use(tree: &Tree, module: NodeId) -> bool {
    let first_tokens = match tree[module].kind {
        Kind::Module(Some(file)) => Some((&tree.sources[file], 0)),
        _ => tree.keyword(module, "{").map(|open| (tree.source(module), open + 1)),
    };
    let has_inner = first_tokens.is_some_and(|(source, start)| {
        Attribute::run(source, start, true)
            .any(|attribute| source.at(attribute.name) == "macro_use")
    });
    has_inner || tree.in_attributes(module, "macro_use").is_some()
}
