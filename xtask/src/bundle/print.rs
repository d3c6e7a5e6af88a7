//! Putting the kept text together, with its edits, as one file.

use std::cmp::Reverse;

use anyhow::Result;

use super::minify::minify;
use super::rewrite::{erase, exported_name, Edit, HOME};
use super::tree::{CrateId, Kind, NodeId, Tree, SOLUTION};

/// Marks a file as a bundle, which a later bundle may replace.
pub const BANNER: &str =
    "// ---- Added by `cargo xtask bundle`. Edit the sources, not this file. ----";

pub fn print(tree: &Tree, kept: &[bool], edits: Vec<Vec<Edit>>) -> Result<String> {
    let mut printer = Printer { tree, kept, edits };
    let mut bundle = printer.file(tree.crates[SOLUTION].root);
    bundle += &format!("\n{BANNER}\n\n#[allow(warnings)]\nmod {HOME} {{\n");
    let mut crates: Vec<_> =
        (0..tree.crates.len()).filter(|&id| id != SOLUTION && kept[tree.crates[id].root]).collect();
    crates.sort_by_key(|&id| (tree.crates[id].notice.is_some(), &tree.crates[id].name));
    for id in crates {
        let code = printer.krate(id);
        bundle += &match &tree.crates[id].notice {
            Some(notice) => format!("\n{notice}\n{}\n", minify(code)?),
            None => format!("\n{code}\n"),
        };
    }
    Ok(bundle + "}\n")
}

struct Printer<'a> {
    tree: &'a Tree,
    kept: &'a [bool],
    edits: Vec<Vec<Edit>>,
}

impl Printer<'_> {
    fn krate(&mut self, id: CrateId) -> String {
        let krate = &self.tree.crates[id];
        let mut code = format!("pub mod {} {{\n{}\n", krate.name, self.file(krate.root).trim());
        for (macro_id, node) in self.tree.nodes.iter().enumerate() {
            if self.kept[macro_id]
                && node.krate == id
                && node.kind == (Kind::Macro { is_exported: true })
            {
                let export = format!(
                    "pub use crate::{} as {};\n",
                    exported_name(self.tree, macro_id),
                    node.name
                );
                // A macro may be defined once for each of several conditions.
                if !code.contains(&export) {
                    code += &export;
                }
            }
        }
        code + "}"
    }

    /// The text of a module that has a file of its own.
    fn file(&mut self, module: NodeId) -> String {
        let Kind::Module { file: Some(file) } = self.tree[module].kind else {
            return String::new();
        };
        let source = &self.tree.sources[file];
        let mut edits = std::mem::take(&mut self.edits[file]);
        if self.tree[module].krate != SOLUTION {
            edits.extend(source.docs.iter().map(|doc| erase(source, doc.clone())));
        }
        self.cut_and_inline(module, &mut edits);
        edits.sort_by_key(|edit| (edit.bytes.start, Reverse(edit.bytes.end)));
        let (mut text, mut done) = (String::new(), 0);
        for Edit { bytes, text: replacement } in edits {
            // An edit within a cut is void, and two cuts may share the white space between them.
            if bytes.start >= done {
                text += &source.text[done..bytes.start];
                text += &replacement;
            }
            done = done.max(bytes.end);
        }
        text + &source.text[done..]
    }

    fn cut_and_inline(&mut self, parent: NodeId, edits: &mut Vec<Edit>) {
        let tree = self.tree;
        for &id in tree[parent].children.iter().filter(|&&id| !tree[id].tokens.is_empty()) {
            let (node, source) = (&tree[id], tree.source(id));
            let bytes = source.bytes(node.tokens.clone());
            if node.krate == SOLUTION {
                if node.kind == Kind::ExternCrate
                    && tree.crates[SOLUTION].externs.contains_key(&node.name)
                {
                    edits.push(erase(source, bytes.clone()));
                }
            } else if !self.kept[id] {
                // An item takes the comments above it along.
                let start = node
                    .tokens
                    .start
                    .checked_sub(1)
                    .map_or(0, |last| source.tokens[last].bytes.end);
                edits.push(Edit { bytes: start..bytes.end, text: String::new() });
                continue;
            }
            if matches!(node.kind, Kind::Module { file: Some(_) }) {
                let text = format!(" {{\n{}\n}}", self.file(id).trim());
                edits.push(Edit { bytes: bytes.end - 1..bytes.end, text });
            } else {
                self.cut_and_inline(id, edits);
            }
        }
    }
}
