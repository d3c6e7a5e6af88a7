//! Where each `macro_rules!` is in scope: from its definition to the end of its module, and on past
//! the end of one that has `#[macro_use]`.

use std::collections::HashMap;

use crate::cfg::Attribute;
use crate::expansion::Expander;
use crate::tree::{CrateId, Kind, NodeId, Tree};

/// The scopes of all macros, by crate and name.
pub struct TextualScopes {
    scopes: HashMap<(CrateId, String), Vec<Scope>>,
}

/// Nodes are numbered in the order of the text, so a scope is a range of them.
struct Scope {
    definition: NodeId,
    last: NodeId,
}

impl TextualScopes {
    pub fn new(tree: &Tree, expander: &Expander) -> Self {
        let mut last_within: Vec<NodeId> = tree.ids().collect();
        for id in tree.ids().rev() {
            if let Some(parent) = tree[id].parent {
                last_within[parent] = last_within[parent].max(last_within[id]);
            }
        }
        let mut scopes: HashMap<_, Vec<_>> = HashMap::new();
        for (id, node) in tree.nodes.iter().enumerate() {
            let names = match node.kind {
                Kind::Macro | Kind::ExportedMacro => vec![node.name.clone()],
                Kind::MacroCall => {
                    let parts = expander.expand(id).parts;
                    parts.iter().flat_map(|part| part.macro_names.clone()).collect()
                }
                _ => continue,
            };
            let mut module = tree.scope(id);
            while let Some(parent) = tree[module].parent
                && has_macro_use(tree, module)
            {
                module = tree.scope(parent);
            }
            for name in names {
                let scope = Scope { definition: id, last: last_within[module] };
                scopes.entry((node.krate, name)).or_default().push(scope);
            }
        }
        Self { scopes }
    }

    fn of(&self, krate: CrateId, name: &str) -> &[Scope] {
        self.scopes.get(&(krate, name.into())).map_or(&[], Vec::as_slice)
    }

    /// The definitions of `name` that a node sees. The last shadows the others.
    pub fn seen_from(&self, tree: &Tree, node: NodeId, name: &str) -> Vec<NodeId> {
        let scopes = self.of(tree[node].krate, name).iter();
        let around = scopes.filter(|scope| scope.definition <= node && node <= scope.last);
        around.map(|scope| scope.definition).collect()
    }

    /// Whether a macro of this name is still in scope where a crate's text ends.
    pub fn outlasts(&self, tree: &Tree, krate: CrateId, name: &str) -> bool {
        let is_last = |id: NodeId| tree.nodes.get(id + 1).is_none_or(|next| next.krate != krate);
        self.of(krate, name).iter().any(|scope| is_last(scope.last))
    }
}

fn has_macro_use(tree: &Tree, module: NodeId) -> bool {
    if tree.in_attributes(module, "macro_use").is_some() {
        return true;
    }
    let (source, start) = match (&tree[module].kind, tree.keyword(module, "{")) {
        (Kind::Module(Some(file)), _) => (&tree.sources[*file], 0),
        (_, Some(open)) => (tree.source(module), open + 1),
        (_, None) => return false,
    };
    Attribute::inner(source, start).any(|attribute| source.at(attribute.name) == "macro_use")
}
