//! The edits that keep each name meaning what it did, once its crate is a module of the bundle.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Result, ensure};

use self::Respelling::*;
use crate::cfg::Attribute;
use crate::prune::Kept;
use crate::resolve::Resolver;
use crate::shadowing::Callee;
use crate::source::{Source, Tokens};
use crate::tree::{CrateId, Kind, NodeId, SOLUTION, Site, Tree};

pub struct Edit {
    pub bytes: Range<usize>,
    pub text: String,
}

pub struct Plan {
    /// The name of the module that holds a module for each crate.
    pub home: String,
    /// For each source.
    pub edits: Vec<Vec<Edit>>,
    /// What stands first in the home module.
    pub preamble: String,
    pub allowed_lints: Vec<String>,
}

/// `#[macro_export]` puts every crate's macros in the root of the bundle, so each needs a name
/// apart.
pub fn exported_name(tree: &Tree, id: NodeId) -> String {
    format!("{}_{}", tree.crates[tree[id].krate].name, tree[id].name)
}

/// Removes some bytes and the white space after them.
pub fn erase(source: &Source, bytes: Range<usize>) -> Edit {
    let end = source.text.len() - source.text[bytes.end..].trim_start().len();
    Edit { bytes: bytes.start..end, text: String::new() }
}

pub fn rewrite(resolver: &Resolver, kept: &Kept) -> Result<Plan> {
    let tree = resolver.tree;
    let mut home = "bundled".to_owned();
    while resolver.declares(tree.crates[SOLUTION].root, &home) {
        home.push('_');
    }
    let edits = tree.sources.iter().map(|_| Vec::new()).collect();
    let plan = Plan { home, edits, preamble: "".into(), allowed_lints: vec!["warnings".into()] };
    let is_own_macro = |&id: &NodeId| tree.is_macro(id) && tree.krate(id).notice.is_none();
    let own_macros = kept.nodes(tree).filter(is_own_macro).map(|id| &*tree[id].name).collect();
    let (guarded, imported) = Default::default();
    let mut rewriter = Rewriter { tree, resolver, kept, plan, guarded, own_macros, imported };
    kept.nodes(tree).try_for_each(|id| rewriter.rewrite_node(id))?;
    for name in rewriter.guarded {
        rewriter.plan.preamble += &format!(
            "// The solution has a macro of this name, which must not reach the code below.\n\
             macro_rules! {name} {{ ($($all:tt)*) => {{ ::std::{name}! {{ $($all)* }} }} }}\n"
        );
    }
    Ok(rewriter.plan)
}

/// What kind of path a name starts.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Import,
    MacroCall,
    Other,
}

/// What a name must become at one place where it is read.
#[derive(PartialEq)]
enum Respelling {
    /// Anything will do, as it means nothing there.
    Any,
    Unchanged,
    /// It may stay, or become this.
    Optional(String),
    Needed(String),
}

struct Rewriter<'a> {
    tree: &'a Tree,
    resolver: &'a Resolver<'a>,
    kept: &'a Kept,
    plan: Plan,
    /// The standard macros that the solution has redefined and other crates call.
    guarded: BTreeSet<String>,
    /// The names of the macros that the user wrote.
    own_macros: BTreeSet<&'a str>,
    /// The crates' names that have been imported, each with its module.
    imported: BTreeSet<(NodeId, &'a str)>,
}

impl Rewriter<'_> {
    fn module(&self, krate: CrateId) -> String {
        match krate {
            SOLUTION => "crate".into(),
            _ => format!("crate::{}::{}", self.plan.home, self.tree.crates[krate].name),
        }
    }

    fn replace(&mut self, id: NodeId, tokens: Tokens, text: String) {
        let bytes = self.tree.source(id).bytes(tokens);
        self.plan.edits[self.tree[id].source].push(Edit { bytes, text });
    }

    fn is_renamed(&self, id: NodeId) -> bool {
        self.tree[id].kind == Kind::ExportedMacro && self.tree[id].krate != SOLUTION
    }

    fn rewrite_node(&mut self, id: NodeId) -> Result<()> {
        let (tree, mentions) = (self.tree, self.tree.mentions(id));
        if let Kind::ExternCrate(name) = &tree[id].kind {
            self.replace_extern_crate(id, name);
        } else if self.is_renamed(id) {
            let name = tree.keyword(id, "macro_rules").unwrap_or_default() + 2;
            self.replace(id, name..name + 1, exported_name(tree, id));
        }
        let role = |is_call| if is_call { Role::MacroCall } else { Role::Other };
        let paths =
            mentions.paths.iter().map(|path| (path.head, role(path.bare_macro().is_some())));
        for (token, role) in paths.chain(mentions.all_imports().map(|it| (it.head, Role::Import))) {
            let site = token.map(|token| Site { node: id, token });
            let Some(site) = site.filter(|&site| !self.is_mere_text(site)) else { continue };
            match self.respell(site, role)? {
                Some(text) if self.may_be_read_as_tokens(site) => self.import_instead(site, &text),
                Some(text) => {
                    self.ensure_no_pattern_expects(site)?;
                    self.replace_head(site, text)
                }
                None => {}
            }
        }
        self.narrow_visibility(id);
        Ok(())
    }

    /// Whether a name is only ever printed or matched, and never looked up.
    fn is_mere_text(&self, site: Site) -> bool {
        let source = self.tree.source(site.node);
        let quotes = |it| it == "stringify" && self.resolver.callee(site, it) == Callee::Unknown;
        source.macros_around(site.token).any(quotes)
            || self.tree[site.node].krate == SOLUTION && source.is_in_matcher(site.token)
    }

    /// Whether the solution hands a crate's name to a macro of the user's own, which may print it
    /// or match on it, in a place where an import can serve.
    fn may_be_read_as_tokens(&self, Site { node, token }: Site) -> bool {
        let (tree, source) = (self.tree, self.tree.source(node));
        tree[node].krate == SOLUTION
            && !tree.is_macro(node)
            && source.at(token + 1) == "::"
            && source.before(token) != "::"
            && source.macros_around(token).any(|name| self.own_macros.contains(name))
            && !self.resolver.declares(tree.scope(node), source.at(token))
            && !source.has(tree[node].tokens.clone(), "mod")
    }

    /// Leaves a name as it is, and makes it mean `path` by an import after its item.
    fn import_instead(&mut self, Site { node, token }: Site, path: &str) {
        let (tree, source) = (self.tree, self.tree.source(node));
        let item = tree.outward(node).take_while(|&id| !tree.is_module(id)).last().unwrap_or(node);
        let (name, end) = (source.at(token), source.bytes(tree[item].tokens.clone()).end);
        if self.imported.insert((tree.scope(node), name)) {
            let text = format!(" use {path} as {name};");
            self.plan.edits[tree[node].source].push(Edit { bytes: end..end, text });
        }
    }

    /// The solution's patterns stay as written, so a respelled argument would no longer match one.
    fn ensure_no_pattern_expects(&self, Site { node, token }: Site) -> Result<()> {
        let (tree, source) = (self.tree, self.tree.source(node));
        let name = source.at(token);
        let expects = |id: NodeId| {
            let text = tree.source(id);
            text.find(tree[id].tokens.clone(), name).any(|at| text.is_in_matcher(at))
        };
        for called in source.macros_around(token).filter(|_| tree[node].krate == SOLUTION) {
            // A macro may also be defined inside the item that calls it.
            let definitions = self.resolver.scopes.seen_from(tree, node, called);
            ensure!(
                !definitions.into_iter().chain([node]).any(expects),
                "cannot bundle this call of `{called}!`: a pattern matches on `{name}`, which \
                 the bundle has to respell; import the item, and match on its bare name"
            );
        }
        Ok(())
    }

    fn replace_head(&mut self, Site { node: id, token }: Site, text: String) {
        let source = self.tree.source(id);
        let start = token - usize::from(source.before(token) == "::");
        // Dropping a leading `::` must not join the path to the word or the colon before it.
        let before = &source.text[..source.tokens[start].bytes.start];
        let is_joined = start < token && before.ends_with(|c: char| c.is_alphabetic() || c == ':');
        self.replace(id, start..token + 1, if is_joined { format!(" {text}") } else { text });
    }

    /// The places where the text at a token is read: its own, or those where its macro is expanded.
    fn origins(&self, node: NodeId, token: usize) -> Vec<Site> {
        self.kept.origins.get(&node).cloned().unwrap_or(vec![Site { node, token }])
    }

    /// One text has to serve every place where it is read.
    fn respell(&mut self, site @ Site { node, token }: Site, role: Role) -> Result<Option<String>> {
        let origins = self.origins(node, token).into_iter();
        let all = Vec::from_iter(origins.map(|origin| self.respell_at(origin, site, role)));
        let Some(Needed(text)) = all.iter().find(|one| matches!(one, Needed(_))) else {
            return Ok(None);
        };
        let agrees = |one: &Respelling| match one {
            Optional(other) | Needed(other) => other == text,
            _ => *one == Any,
        };
        let (name, owner) = (self.tree.source(node).at(token), &self.tree[node].name);
        ensure!(
            all.iter().all(agrees),
            "cannot bundle `{owner}!`: the `{name}` in it means different things in the places that call it; \
             write a full path there, starting with `$crate::` or `::`"
        );
        Ok(Some(text.clone()))
    }

    fn respell_at(&mut self, origin: Site, site: Site, role: Role) -> Respelling {
        let (Site { node: id, token }, source) = (site, self.tree.source(site.node));
        let goes_on = source.at(token + 1) == "::";
        let may_be_crate = goes_on || role == Role::Import || source.before(token) == "::";
        let as_crate = match source.at(token) {
            "$crate" => Some(self.module(self.tree[id].krate).replacen("crate", "$crate", 1)),
            "crate" => Some(self.module(self.tree[origin.node].krate)),
            "std" | "core" | "self" | "super" => None,
            _ => may_be_crate.then(|| self.as_crate(origin, site, role)).flatten(),
        };
        match as_crate {
            Some(text) if text != source.at(token) => Needed(text),
            None if role != Role::Other && !goes_on => self.as_macro(origin, site),
            _ => Unchanged,
        }
    }

    fn as_crate(
        &self,
        origin: Site,
        site @ Site { node, token }: Site,
        role: Role,
    ) -> Option<String> {
        let (Self { resolver, tree, .. }, author) = (self, self.tree[node].krate);
        let (name, is_global) =
            (tree.source(node).at(token), tree.source(node).before(token) == "::");
        let is_std = author != SOLUTION && tree.krate(node).names_of_std.contains(&name.into());
        let other = resolver.external(origin.node, author, name).map(|other| self.module(other));
        let external = if is_std { Some("std".into()) } else { other };
        if tree.krate(node).is_edition_2015 && (is_global || role == Role::Import) {
            let in_root = resolver.look_up(tree.root(node), name, false, author).targets;
            return external
                .or(in_root.first().map(|_| format!("{}::{name}", self.module(author))));
        }
        let is_free =
            || !resolver.is_shadowed_in_block(site, name) && resolver.may_be_crate(origin, name);
        external.filter(|_| is_global || is_free())
    }

    fn as_macro(&mut self, origin: Site, site @ Site { node, token }: Site) -> Respelling {
        let (tree, name) = (self.tree, self.tree.source(node).at(token));
        let path = |it: NodeId| format!("{}::{}", self.module(tree[it].krate), tree[it].name);
        if tree.calls_own_crate(node) && tree[node].krate != SOLUTION {
            return Needed(format!("{}::{name}", self.module(tree[node].krate)));
        }
        // All that follows the solution in the file is in the scope of its macros.
        let is_below = tree[origin.node].krate != SOLUTION;
        let is_exposed = is_below && self.resolver.scopes.outlasts(tree, SOLUTION, name);
        match self.resolver.callee(origin, name) {
            _ if self.resolver.has_local_macro(site, name) => Unchanged,
            Callee::Imported(it) if self.is_renamed(it) && !is_exposed => Optional(path(it)),
            Callee::Exported(it) | Callee::Imported(it) if self.is_renamed(it) => Needed(path(it)),
            Callee::Imported(_) if is_exposed => Needed(format!("self::{name}")),
            Callee::Unknown => {
                self.guarded.extend(is_exposed.then(|| name.into()));
                Any
            }
            _ => Unchanged,
        }
    }

    /// `pub(crate)` would now reach every crate, and could change which method a call finds.
    fn narrow_visibility(&mut self, id: NodeId) {
        let source = self.tree.source(id);
        let crates =
            BTreeSet::from_iter(self.origins(id, 0).iter().map(|it| self.tree[it.node].krate));
        // A macro that several crates call has one text for all of them.
        let (1, Some(&krate @ 1..)) = (crates.len(), crates.first()) else { return };
        for at in self.tree.own_tokens(id).into_iter().flat_map(|it| source.find(it, "pub")) {
            let word = at + 2 + usize::from(source.at(at + 2) == "in");
            if [source.at(at + 1), source.at(word), source.at(word + 1)] == ["(", "crate", ")"] {
                self.replace(id, at + 2..word + 1, format!("in {}", self.module(krate)));
            }
        }
    }

    fn replace_extern_crate(&mut self, id: NodeId, name: &str) {
        let (tree, source) = (self.tree, self.tree.source(id));
        let keyword = tree.keyword(id, "extern").unwrap_or_default();
        let target = self.resolver.follow(id).targets.first().map(|&root| tree[root].krate);
        if tree[id].krate == SOLUTION && target.is_none_or(|target| target == SOLUTION) {
            return;
        }
        // `#[macro_use]` has been dealt with name by name, and is an error outside a crate's root.
        for attribute in Attribute::run(source, tree[id].tokens.start, false) {
            if source.has(attribute.tokens.clone(), "macro_use") {
                self.replace(id, attribute.tokens, "#[allow(unused_imports)]".into());
            }
        }
        let Some(target) = target else { return };
        let start = tree.keyword(id, "pub").unwrap_or(keyword);
        let allowance =
            tree.in_attributes(id, "macro_use").map_or("#[allow(unused_imports)] ", |_| "");
        let visibility =
            &source.text[source.tokens[start].bytes.start..source.tokens[keyword].bytes.start];
        let mut text = format!("{allowance}{visibility}use {}", self.module(target));
        if source.at(keyword + 3) != "as" && tree.crates[target].name != name {
            text += &format!(" as {name}");
        }
        self.replace(id, start..keyword + 3, text);
    }
}
