//! A guess at what a macro call in place of an item expands to, made without expanding it.

use super::scan::{impl_header, name, ImplHeader};
use super::source::{Class, Source, Tokens};
use super::tree::{CrateId, Kind, NodeId, Tree};

const ITEM_KEYWORDS: [&str; 9] =
    ["struct", "enum", "union", "trait", "type", "fn", "const", "static", "mod"];

#[derive(Default)]
pub struct Expansion {
    /// The items that it may define.
    pub names: Vec<String>,
    pub defines_trait: bool,
    /// The header of each impl, after the crate that its `$crate` means.
    pub impls: Vec<(CrateId, ImplHeader)>,
    takes_names_from_arguments: bool,
}

impl Expansion {
    pub fn of(tree: &Tree, call: NodeId) -> Self {
        let mut expansion = Self::default();
        let mut involved = vec![call];
        let mut next = 0;
        while let Some(&id) = involved.get(next) {
            expansion.read(tree.source(id), tree[id].tokens.clone(), tree[id].krate);
            for path in tree.mentions(id).paths.iter().filter(|path| path.is_macro_call) {
                for (other, node) in tree.nodes.iter().enumerate() {
                    let is_called = matches!(node.kind, Kind::Macro { .. })
                        && path.segments.last() == Some(&node.name);
                    if is_called && !involved.contains(&other) {
                        involved.push(other);
                    }
                }
            }
            next += 1;
        }
        if expansion.takes_names_from_arguments {
            let source = tree.source(call);
            let arguments = tree.keyword(call, "!").unwrap_or_default()..tree[call].tokens.end;
            let names = arguments.filter(|&index| source.is(index, Class::Name));
            expansion.names.extend(names.map(|index| name(source, index)));
        }
        expansion
    }

    fn read(&mut self, source: &Source, Tokens { start: mut index, end }: Tokens, krate: CrateId) {
        let first = index;
        while index < end {
            let word = source.at(index);
            if word == "impl"
                && !matches!(source.before(index), ":" | "->" | "&" | "mut" | "<" | ",")
            {
                let header = impl_header(source, index);
                index = source.skip(header.block);
                self.impls.push((krate, header));
                continue;
            }
            let is_inner_macro =
                word == "macro_rules" && (first..index).any(|at| source.at(at) == "!");
            if ITEM_KEYWORDS.contains(&word) || is_inner_macro {
                let subject =
                    index + 1 + usize::from(matches!(source.at(index + 1), "mut" | "ref" | "!"));
                self.defines_trait |= word == "trait";
                self.takes_names_from_arguments |= source.is(subject, Class::Variable);
                self.names.extend(source.is(subject, Class::Name).then(|| name(source, subject)));
            }
            index += 1;
        }
    }
}
