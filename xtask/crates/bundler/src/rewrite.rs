//! The edits that keep each name meaning what it did, once its crate is a module of the bundle.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::cfg::Attribute;
use crate::plan::{Edit, Plan, exported_name};
use crate::prune::Kept;
use crate::resolve::Resolver;
use crate::respell::{Respeller, Role, is_renamed};
use crate::shadowing::{Callee, callee};
use crate::source::Tokens;
use crate::tree::{Kind, NodeId, SOLUTION, Site, Tree};

/// The plan of those edits for all the kept nodes.
pub fn rewrite(resolver: &Resolver, kept: &Kept) -> Result<Plan> {
    let tree = resolver.tree;
    let mut home = "bundled".to_owned();
    while resolver.declares(tree.crates[SOLUTION].root, &home) {
        home.push('_');
    }
    let is_own_macro = |&id: &NodeId| tree.is_macro(id) && tree.krate(id).is_users();
    let mut rewriter = Rewriter {
        tree,
        resolver,
        kept,
        respeller: Respeller::new(resolver, &home),
        edits: tree.sources.iter().map(|_| Vec::new()).collect(),
        own_macros: kept.nodes(tree).filter(is_own_macro).map(|id| &*tree[id].name).collect(),
        imported: BTreeSet::new(),
    };
    for id in kept.nodes(tree) {
        rewriter.rewrite_node(id)?;
    }
    let mut preamble = String::new();
    for name in rewriter.respeller.guarded {
        preamble += &format!(
            "// The solution has a macro of this name, which must not reach the code below.\n\
             macro_rules! {name} {{ ($($all:tt)*) => {{ ::std::{name}! {{ $($all)* }} }} }}\n"
        );
    }
    Ok(Plan { home, edits: rewriter.edits, preamble, allowed_lints: vec!["warnings".into()] })
}

struct Rewriter<'a> {
    tree: &'a Tree,
    resolver: &'a Resolver<'a>,
    kept: &'a Kept,
    respeller: Respeller<'a>,
    /// For each source.
    edits: Vec<Vec<Edit>>,
    /// The names of the macros that the user wrote.
    own_macros: BTreeSet<&'a str>,
    /// The crates' names that have been imported, each with its module.
    imported: BTreeSet<(NodeId, &'a str)>,
}

impl Rewriter<'_> {
    fn replace(&mut self, id: NodeId, tokens: Tokens, text: String) {
        let bytes = self.tree.source(id).bytes(tokens);
        self.edits[self.tree[id].source].push(Edit { bytes, text });
    }

    fn rewrite_node(&mut self, id: NodeId) -> Result<()> {
        let tree = self.tree;
        if let Kind::ExternCrate(name) = &tree[id].kind {
            self.replace_extern_crate(id, name);
        } else if is_renamed(tree, id) {
            let name = tree.keyword(id, "macro_rules").unwrap_or_default() + 2;
            self.replace(id, name..name + 1, exported_name(tree, id));
        }
        for path in &tree.mentions(id).paths {
            let Some(token) = path.head else { continue };
            let role = if path.bare_macro().is_some() { Role::MacroCall } else { Role::Other };
            self.rewrite_head(Site { node: id, token }, role)?;
        }
        for token in tree.mentions(id).all_imports().filter_map(|import| import.head) {
            self.rewrite_head(Site { node: id, token }, Role::Import)?;
        }
        self.narrow_visibility(id);
        Ok(())
    }

    /// Sees to the first name of a path.
    fn rewrite_head(&mut self, site: Site, role: Role) -> Result<()> {
        if self.is_mere_text(site) {
            return Ok(());
        }
        let origins = self.origins(site);
        let Some(text) = self.respeller.respell(site, &origins, role)? else { return Ok(()) };
        if self.may_be_read_as_tokens(site) {
            self.import_instead(site, &text);
        } else {
            self.ensure_no_pattern_expects(site)?;
            self.replace_head(site, text);
        }
        Ok(())
    }

    /// The places where the text at a site is read: its own, or those where its macro is expanded.
    fn origins(&self, site: Site) -> Vec<Site> {
        match self.kept.origins_of(site.node) {
            [] => vec![site],
            origins => origins.to_vec(),
        }
    }

    /// Whether a name is only ever printed or matched, and never looked up.
    fn is_mere_text(&self, site: Site) -> bool {
        let source = self.tree.source(site.node);
        let quotes =
            |name| name == "stringify" && callee(self.resolver, site, name) == Callee::Unknown;
        source.macros_around(site.token).any(quotes)
            || self.tree[site.node].krate == SOLUTION && source.is_in_matcher(site.token)
    }

    /// Whether the solution hands a crate's name to a macro of the user's own, which may print it
    /// or match on it, in a place where an import can serve.
    fn may_be_read_as_tokens(&self, Site { node, token }: Site) -> bool {
        let tree = self.tree;
        let source = tree.source(node);
        tree[node].krate == SOLUTION
            && !tree.is_macro(node)
            && source.at(token + 1) == "::"
            && source.before(token) != "::"
            && source.macros_around(token).any(|name| self.own_macros.contains(name))
            && !self.resolver.declares(tree.scope(node), source.at(token))
            && !source.has(tree[node].tokens.clone(), "mod")
    }

    /// Leaves a name as it is, and makes it mean `path` by an import after its item.
    fn import_instead(&mut self, site: Site, path: &str) {
        let tree = self.tree;
        let node = site.node;
        let name = tree.word_at(site);
        if self.imported.insert((tree.scope(node), name)) {
            let item =
                tree.outward(node).take_while(|&id| !tree.is_module(id)).last().unwrap_or(node);
            let end = tree.source(node).bytes(tree[item].tokens.clone()).end;
            let text = format!(" use {path} as {name};");
            self.edits[tree[node].source].push(Edit { bytes: end..end, text });
        }
    }

    /// The solution's patterns stay as written, so a respelled argument would no longer match one.
    fn ensure_no_pattern_expects(&self, site: Site) -> Result<()> {
        let tree = self.tree;
        if tree[site.node].krate != SOLUTION {
            return Ok(());
        }
        let name = tree.word_at(site);
        let expects = |id: NodeId| {
            let source = tree.source(id);
            source.find(tree[id].tokens.clone(), name).any(|at| source.is_in_matcher(at))
        };
        for called in tree.source(site.node).macros_around(site.token) {
            let mut definitions = self.resolver.scopes.seen_from(tree, site.node, called);
            // A macro may also be defined inside the item that calls it.
            definitions.push(site.node);
            ensure!(
                !definitions.into_iter().any(expects),
                "cannot bundle this call of `{called}!`: a pattern matches on `{name}`, which \
                 the bundle has to respell; import the item, and match on its bare name"
            );
        }
        Ok(())
    }

    fn replace_head(&mut self, Site { node, token }: Site, mut text: String) {
        let source = self.tree.source(node);
        let mut start = token;
        if source.before(token) == "::" {
            start -= 1;
            // Dropping that must not join the path to the word or the colon before it.
            let before = &source.text[..source.tokens[start].bytes.start];
            if before.ends_with(|c: char| c.is_alphabetic() || c == ':') {
                text.insert(0, ' ');
            }
        }
        self.replace(node, start..token + 1, text);
    }

    /// `pub(crate)` would now reach every crate, and could change which method a call finds.
    fn narrow_visibility(&mut self, id: NodeId) {
        let tree = self.tree;
        let origins = self.origins(Site { node: id, token: 0 });
        // A macro that several crates call has one text for all of them.
        let Ok(krate) = origins.iter().map(|origin| tree[origin.node].krate).all_equal_value()
        else {
            return;
        };
        if krate == SOLUTION {
            return;
        }
        let source = tree.source(id);
        for at in tree.own_tokens(id).into_iter().flat_map(|tokens| source.find(tokens, "pub")) {
            let word = source.past(at + 2, "in");
            if [source.at(at + 1), source.at(word), source.at(word + 1)] == ["(", "crate", ")"] {
                self.replace(id, at + 2..word + 1, format!("in {}", self.respeller.module(krate)));
            }
        }
    }

    /// Turns `extern crate name` into an import of that crate's module.
    fn replace_extern_crate(&mut self, id: NodeId, name: &str) {
        let tree = self.tree;
        let source = tree.source(id);
        let target = self.resolver.follow(id).targets.first().map(|&root| tree[root].krate);
        if tree[id].krate == SOLUTION && target.is_none_or(|target| target == SOLUTION) {
            return;
        }
        // `#[macro_use]` has been dealt with name by name, and is an error outside a crate's root.
        for attribute in Attribute::outer(source, tree[id].tokens.start) {
            if source.has(attribute.tokens.clone(), "macro_use") {
                self.replace(id, attribute.tokens, "#[allow(unused_imports)]".into());
            }
        }
        let Some(target) = target else { return };
        let keyword = tree.keyword(id, "extern").unwrap_or_default();
        let start = tree.keyword(id, "pub").unwrap_or(keyword);
        let after_name = keyword + 3;
        let visibility =
            &source.text[source.tokens[start].bytes.start..source.tokens[keyword].bytes.start];
        let mut text = format!("{visibility}use {}", self.respeller.module(target));
        if tree.in_attributes(id, "macro_use").is_none() {
            text.insert_str(0, "#[allow(unused_imports)] ");
        }
        if source.at(after_name) != "as" && tree.crates[target].name != name {
            text += &format!(" as {name}");
        }
        self.replace(id, start..after_name, text);
    }
}
