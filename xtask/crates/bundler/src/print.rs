//! Putting the kept text together, with its edits, as one file.

use std::cmp::Reverse;

use anyhow::Result;
use itertools::Itertools;

use crate::edition::respell_for_2024;
use crate::minify::minify;
use crate::plan::{Edit, Plan, exported_name};
use crate::prune::Kept;
use crate::tree::{CrateId, Kind, NodeId, SOLUTION, Tree};

/// All that it takes to write a bundle.
pub struct Printer<'a> {
    pub tree: &'a Tree,
    pub kept: &'a Kept,
    pub plan: Plan,
    pub is_for_2024: bool,
}

impl Printer<'_> {
    /// The solution's own text.
    pub fn solution(&mut self) -> String {
        self.file(self.tree.crates[SOLUTION].root)
    }

    /// The module that holds all the other crates. The user's own stay readable if all fit in `room`.
    pub fn crates(&mut self, room: usize) -> Result<String> {
        let crates = &self.tree.crates;
        let reached =
            (0..crates.len()).filter(|&id| id != SOLUTION && self.kept.has(crates[id].root));
        let mut own = Vec::new();
        let mut others = Vec::new();
        for id in reached.sorted_by_key(|&id| &crates[id].name) {
            let code = self.krate(id);
            match &crates[id].notice {
                None => own.push(code),
                Some(notice) => others.push(format!("{notice}\n{}", minify(code)?)),
            }
        }
        let readable = self.home_module(&own, &others);
        if readable.len() <= room {
            return Ok(readable);
        }
        let own: Vec<String> = own.into_iter().map(minify).collect::<Result<_>>()?;
        Ok(self.home_module(&own, &others))
    }

    fn home_module(&self, own: &[String], others: &[String]) -> String {
        let Plan { home, preamble, allowed_lints, .. } = &self.plan;
        let mut text = format!("#[allow({})]\nmod {home} {{\n{preamble}", allowed_lints.join(", "));
        for code in own.iter().chain(others) {
            text += &format!("\n{code}\n");
        }
        text + "}\n"
    }

    fn krate(&mut self, id: CrateId) -> String {
        let tree = self.tree;
        let krate = &tree.crates[id];
        let mut exports = String::new();
        for node in self.kept.nodes(tree) {
            if tree[node].krate == id && tree[node].kind == Kind::ExportedMacro {
                let export = format!(
                    "pub use crate::{} as {};\n",
                    exported_name(tree, node),
                    tree[node].name
                );
                // A macro may be defined once for each of several conditions.
                if !exports.contains(&export) {
                    exports += &export;
                }
            }
        }
        let code =
            format!("pub mod {} {{\n{}\n{exports}}}", krate.name, self.file(krate.root).trim());
        if self.is_for_2024 { respell_for_2024(code) } else { code }
    }

    /// The text of a module that has a file of its own.
    fn file(&mut self, module: NodeId) -> String {
        let Kind::Module(Some(file)) = self.tree[module].kind else { return String::new() };
        let source = &self.tree.sources[file];
        let mut edits = std::mem::take(&mut self.plan.edits[file]);
        if self.tree[module].krate != SOLUTION {
            edits.extend(source.docs.iter().map(|doc| Edit::erase(source, doc.clone())));
        }
        self.cut_and_inline(module, &mut edits);
        edited(&source.text, edits)
    }

    /// Adds the edits that cut what is not kept, and that put each module's file in its place.
    fn cut_and_inline(&mut self, parent: NodeId, edits: &mut Vec<Edit>) {
        let tree = self.tree;
        for &id in &tree[parent].children {
            let node = &tree[id];
            if node.tokens.is_empty() {
                continue;
            }
            let source = tree.source(id);
            let end = source.bytes(node.tokens.clone()).end;
            if node.krate != SOLUTION && !self.kept.has(id) {
                // An item takes the comments above it along.
                let previous = source.tokens[..node.tokens.start].last();
                let start = previous.map_or(0, |token| token.bytes.end);
                edits.push(Edit { bytes: start..end, text: String::new() });
            } else if matches!(node.kind, Kind::Module(Some(_))) {
                let semicolon = end - 1..end;
                let text = format!(" {{\n{}\n}}", self.file(id).trim());
                edits.push(Edit { bytes: semicolon, text });
            } else {
                self.cut_and_inline(id, edits);
            }
        }
    }
}

fn edited(original: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| (edit.bytes.start, Reverse(edit.bytes.end)));
    let mut text = String::new();
    let mut done = 0;
    for edit in edits {
        // An edit within a cut is void, and two cuts may share the white space between them.
        if edit.bytes.start >= done {
            text += &original[done..edit.bytes.start];
            text += &edit.text;
        }
        done = done.max(edit.bytes.end);
    }
    text + &original[done..]
}
