//! Putting the kept text together, with its edits, as one file.

use std::cmp::Reverse;

use anyhow::Result;

use crate::edition::respell_for_2024;
use crate::minify::minify;
use crate::prune::Kept;
use crate::rewrite::{Edit, Plan, erase, exported_name};
use crate::tree::{CrateId, Kind, NodeId, SOLUTION, Tree};

/// The solution, and the module that holds all else.
pub fn print(
    tree: &Tree,
    kept: &Kept,
    plan: Plan,
    readable_bytes: usize,
    is_for_2024: bool,
) -> Result<(String, String)> {
    let Plan { home, edits, preamble, allowed_lints } = plan;
    let mut printer = Printer { tree, kept, edits };
    let solution = printer.file(tree.crates[SOLUTION].root);
    let mut bundle = format!("#[allow({})]\nmod {home} {{\n{preamble}", allowed_lints.join(", "));
    let mut crates: Vec<_> = (0..tree.crates.len())
        .filter(|&id| id != SOLUTION && kept.has(tree.crates[id].root))
        .collect();
    crates.sort_by_key(|&id| (tree.crates[id].notice.is_some(), &tree.crates[id].name));
    let mut codes = Vec::new();
    for id in crates {
        let (code, notice) = (printer.krate(id), tree.crates[id].notice.as_ref());
        let code = if is_for_2024 { respell_for_2024(code) } else { code };
        codes.push(match notice {
            Some(notice) => (format!("{notice}\n{}", minify(code)?), false),
            None => (code, true),
        });
    }
    let size =
        solution.len() + bundle.len() + codes.iter().map(|(code, _)| code.len() + 2).sum::<usize>();
    for (code, is_ours) in codes {
        bundle +=
            &format!("\n{}\n", if is_ours && size > readable_bytes { minify(code)? } else { code });
    }
    Ok((solution, bundle + "}\n"))
}

struct Printer<'a> {
    tree: &'a Tree,
    kept: &'a Kept,
    edits: Vec<Vec<Edit>>,
}

impl Printer<'_> {
    fn krate(&mut self, id: CrateId) -> String {
        let krate = &self.tree.crates[id];
        let mut code = format!("pub mod {} {{\n{}\n", krate.name, self.file(krate.root).trim());
        for (macro_id, node) in self.tree.nodes.iter().enumerate() {
            if self.kept.has(macro_id)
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
            if node.krate != SOLUTION && !self.kept.has(id) {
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
