//! Putting the kept text together, with its edits, as one file.

use std::cmp::Reverse;

use anyhow::Result;
use itertools::Itertools;

use crate::edition::respell_for_2024;
use crate::minify::minify;
use crate::prune::Kept;
use crate::rewrite::{Edit, Plan, erase, exported_name};
use crate::tree::{CrateId, Kind, NodeId, SOLUTION, Tree};

pub struct Printer<'a> {
    pub tree: &'a Tree,
    pub kept: &'a Kept,
    pub plan: Plan,
}

impl Printer<'_> {
    /// The solution, and the module that holds all else.
    pub fn print(mut self, readable_bytes: usize, is_for_2024: bool) -> Result<(String, String)> {
        let (crates, solution) = (&self.tree.crates, self.file(self.tree.crates[SOLUTION].root));
        let Plan { home, preamble, allowed_lints, .. } = &self.plan;
        let mut bundle =
            format!("#[allow({})]\nmod {home} {{\n{preamble}", allowed_lints.join(", "));
        let others =
            (0..crates.len()).filter(|&id| id != SOLUTION && self.kept.has(crates[id].root));
        let mut codes = Vec::new();
        for id in others.sorted_by_key(|&id| (crates[id].notice.is_some(), &crates[id].name)) {
            let code = if is_for_2024 { respell_for_2024(self.krate(id)) } else { self.krate(id) };
            codes.push(match &crates[id].notice {
                Some(notice) => (format!("{notice}\n{}", minify(code)?), false),
                None => (code, true),
            });
        }
        let size = codes.iter().map(|(code, _)| code.len() + 2).sum::<usize>();
        let is_long = solution.len() + bundle.len() + size > readable_bytes;
        for (code, is_ours) in codes {
            bundle += &format!("\n{}\n", if is_ours && is_long { minify(code)? } else { code });
        }
        Ok((solution, bundle + "}\n"))
    }

    fn krate(&mut self, id: CrateId) -> String {
        let (tree, krate) = (self.tree, &self.tree.crates[id]);
        let macros = self.kept.nodes(tree).filter(|&it| tree[it].kind == Kind::ExportedMacro);
        let export =
            |it| format!("pub use crate::{} as {};\n", exported_name(tree, it), tree[it].name);
        // A macro may be defined once for each of several conditions.
        let exports = macros.filter(|&it| tree[it].krate == id).map(export).unique().join("");
        format!("pub mod {} {{\n{}\n{exports}}}", krate.name, self.file(krate.root).trim())
    }

    /// The text of a module that has a file of its own.
    fn file(&mut self, module: NodeId) -> String {
        let Kind::Module(Some(file)) = self.tree[module].kind else { return String::new() };
        let source = &self.tree.sources[file];
        let mut edits = std::mem::take(&mut self.plan.edits[file]);
        if self.tree[module].krate != SOLUTION {
            edits.extend(source.docs.iter().map(|doc| erase(source, doc.clone())));
        }
        self.cut_and_inline(module, &mut edits);
        edits.sort_by_key(|edit| (edit.bytes.start, Reverse(edit.bytes.end)));
        let (mut text, mut done) = (String::new(), 0);
        for Edit { bytes, text: replacement } in edits {
            // An edit within a cut is void, and two cuts may share the white space between them.
            if bytes.start >= done {
                text.extend([&source.text[done..bytes.start], &replacement]);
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
                let start = source.tokens[..node.tokens.start].last().map_or(0, |it| it.bytes.end);
                edits.push(Edit { bytes: start..bytes.end, text: String::new() });
            } else if matches!(node.kind, Kind::Module(Some(_))) {
                let text = format!(" {{\n{}\n}}", self.file(id).trim());
                edits.push(Edit { bytes: bytes.end - 1..bytes.end, text });
            } else {
                self.cut_and_inline(id, edits);
            }
        }
    }
}
