//! The edits that keep each name meaning what it did, once its crate is a module of the bundle.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Result, bail};

use crate::prune::Kept;
use crate::resolve::Resolver;
use crate::scan::UseTree;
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
    let plan =
        Plan { home, edits, preamble: String::new(), allowed_lints: vec!["warnings".into()] };
    let is_own_macro =
        |&id: &NodeId| tree.is_macro(id) && tree.crates[tree[id].krate].notice.is_none();
    let own_macros = kept.nodes(tree).filter(is_own_macro).map(|id| &*tree[id].name).collect();
    let (guarded, imported) = Default::default();
    let mut rewriter = Rewriter { tree, resolver, kept, plan, guarded, own_macros, imported };
    for id in kept.nodes(tree) {
        rewriter.rewrite_node(id)?;
    }
    for name in rewriter.guarded {
        rewriter.plan.preamble += &format!(
            "// The solution has a macro of this name, which must not reach the code below.\n\
             macro_rules! {name} {{ ($($all:tt)*) => {{ ::std::{name}! {{ $($all)* }} }} }}\n"
        );
    }
    Ok(rewriter.plan)
}

/// The first name of a path, and what kind of path that is.
#[derive(Clone, Copy)]
struct Head {
    token: usize,
    role: Role,
}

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

    fn rewrite_node(&mut self, id: NodeId) -> Result<()> {
        let (tree, mentions) = (self.tree, self.tree.mentions(id));
        if let Kind::ExternCrate { krate } = &tree[id].kind {
            self.replace_extern_crate(id, krate);
        } else if tree[id].kind == (Kind::Macro { is_exported: true }) && tree[id].krate != SOLUTION
        {
            let name = tree.keyword(id, "macro_rules").unwrap_or_default() + 2;
            self.replace(id, name..name + 1, exported_name(tree, id));
        }
        let role = |is_call| if is_call { Role::MacroCall } else { Role::Other };
        let paths = mentions.paths.iter().filter_map(|path| {
            Some(Head { token: path.head?, role: role(path.bare_macro().is_some()) })
        });
        let imports = mentions.imports.iter().flat_map(UseTree::all);
        for head in paths.chain(
            imports.filter_map(|import| Some(Head { token: import.head?, role: Role::Import })),
        ) {
            let site = Site { node: id, token: head.token };
            if self.is_mere_text(site) {
                continue;
            }
            match self.respell(id, head)? {
                Some(text) if self.may_be_read_as_tokens(site) => self.import_instead(site, &text),
                Some(text) => {
                    self.ensure_no_pattern_expects(site)?;
                    self.replace_head(id, head.token, text)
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
        let quotes =
            |name| name == "stringify" && self.resolver.callee(site, name) == Callee::Unknown;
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
            && tree[node].tokens.clone().all(|at| source.at(at) != "mod")
    }

    /// Leaves a name as it is, and makes it mean `path` by an import after its item.
    fn import_instead(&mut self, Site { node, token }: Site, path: &str) {
        let (tree, source) = (self.tree, self.tree.source(node));
        let outward = std::iter::successors(Some(node), |&id| tree[id].parent);
        let item = outward.take_while(|&id| !tree.is_module(id)).last().unwrap_or(node);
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
            tree[id].tokens.clone().any(|at| text.at(at) == name && text.is_in_matcher(at))
        };
        for called in source.macros_around(token).filter(|_| tree[node].krate == SOLUTION) {
            // A macro may also be defined inside the item that calls it.
            let definitions = self.resolver.scopes.seen_from(tree, node, called);
            if definitions.into_iter().chain([node]).any(expects) {
                bail!(
                    "cannot bundle this call of `{called}!`: a pattern matches on `{name}`, which \
                     the bundle has to respell; import the item, and match on its bare name"
                );
            }
        }
        Ok(())
    }

    fn replace_head(&mut self, id: NodeId, token: usize, text: String) {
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
    fn respell(&mut self, id: NodeId, head: Head) -> Result<Option<String>> {
        let name = self.tree.source(id).at(head.token);
        let all: Vec<_> = self
            .origins(id, head.token)
            .into_iter()
            .map(|origin| self.respell_at(origin, id, head))
            .collect();
        let Some(Respelling::Needed(text)) =
            all.iter().find(|one| matches!(one, Respelling::Needed(_)))
        else {
            return Ok(None);
        };
        let agrees = |one: &Respelling| match one {
            Respelling::Any => true,
            Respelling::Unchanged => false,
            Respelling::Optional(other) | Respelling::Needed(other) => other == text,
        };
        if !all.iter().all(agrees) {
            bail!(
                "cannot bundle `{}!`: the `{name}` in it means different things in the places that call it; \
                 write a full path there, starting with `$crate::` or `::`",
                self.tree[id].name
            );
        }
        Ok(Some(text.clone()))
    }

    fn respell_at(&mut self, origin: Site, id: NodeId, Head { token, role }: Head) -> Respelling {
        let source = self.tree.source(id);
        let goes_on = source.at(token + 1) == "::";
        let as_crate = match source.at(token) {
            "$crate" => Some(self.module(self.tree[id].krate).replacen("crate", "$crate", 1)),
            "crate" => Some(self.module(self.tree[origin.node].krate)),
            _ if goes_on || role == Role::Import || source.before(token) == "::" => {
                self.as_crate(origin, id, Head { token, role })
            }
            _ => None,
        };
        match as_crate {
            Some(text) if text != source.at(token) => Respelling::Needed(text),
            None if role != Role::Other && !goes_on => self.as_macro(origin, id, token),
            _ => Respelling::Unchanged,
        }
    }

    fn as_crate(&self, origin: Site, id: NodeId, Head { token, role }: Head) -> Option<String> {
        let (source, author) = (self.tree.source(id), self.tree[id].krate);
        let (name, krate) = (source.at(token), &self.tree.crates[author]);
        let is_global = source.before(token) == "::";
        let external = match name {
            "std" | "core" | "self" | "super" => return None,
            _ if author != SOLUTION && krate.names_of_std.iter().any(|other| other == name) => {
                Some("std".into())
            }
            _ => self.resolver.external(origin.node, author, name).map(|other| self.module(other)),
        };
        if krate.is_edition_2015 && (is_global || role == Role::Import) {
            let in_root = || {
                self.resolver
                    .look_up(krate.root, name, false, author)
                    .targets
                    .first()
                    .map(|_| format!("{}::{name}", self.module(author)))
            };
            return external.or_else(in_root);
        }
        let own_site = Site { node: id, token };
        external.filter(|_| {
            is_global
                || !self.resolver.is_shadowed_in_block(own_site, name)
                    && self.resolver.may_be_crate(origin, name)
        })
    }

    fn as_macro(&mut self, origin: Site, id: NodeId, token: usize) -> Respelling {
        let (tree, name) = (self.tree, self.tree.source(id).at(token));
        let path =
            |called: NodeId| format!("{}::{}", self.module(tree[called].krate), tree[called].name);
        let is_renamed = |called: NodeId| {
            tree[called].krate != SOLUTION && tree[called].kind == Kind::Macro { is_exported: true }
        };
        if tree.calls_own_crate(id) && tree[id].krate != SOLUTION {
            return Respelling::Needed(format!("{}::{name}", self.module(tree[id].krate)));
        }
        // All that follows the solution in the file is in the scope of its macros.
        let is_exposed = tree[origin.node].krate != SOLUTION
            && self.resolver.scopes.outlasts(tree, SOLUTION, name);
        match self.resolver.callee(origin, name) {
            _ if self.resolver.has_local_macro(Site { node: id, token }, name) => {
                Respelling::Unchanged
            }
            Callee::Exported(called) if is_renamed(called) => Respelling::Needed(path(called)),
            Callee::Imported(called) if is_renamed(called) && !is_exposed => {
                Respelling::Optional(path(called))
            }
            Callee::Imported(called) if is_renamed(called) => Respelling::Needed(path(called)),
            Callee::Imported(_) if is_exposed => Respelling::Needed(format!("self::{name}")),
            Callee::Unknown => {
                self.guarded.extend(is_exposed.then(|| name.into()));
                Respelling::Any
            }
            _ => Respelling::Unchanged,
        }
    }

    /// `pub(crate)` would now reach every crate, and could change which method a call finds.
    fn narrow_visibility(&mut self, id: NodeId) {
        let source = self.tree.source(id);
        let crates: BTreeSet<_> =
            self.origins(id, 0).iter().map(|origin| self.tree[origin.node].krate).collect();
        // A macro that several crates call has one text for all of them.
        let (1, Some(&krate @ 1..)) = (crates.len(), crates.first()) else { return };
        for at in
            self.tree.own_tokens(id).into_iter().flatten().filter(|&at| source.at(at) == "pub")
        {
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
        for attribute in crate::cfg::Attribute::run(source, tree[id].tokens.start, false) {
            if attribute.tokens.clone().any(|at| source.at(at) == "macro_use") {
                self.replace(id, attribute.tokens, "#[allow(unused_imports)]".into());
            }
        }
        if let Some(target) = target {
            let start = tree.keyword(id, "pub").unwrap_or(keyword);
            let visibility =
                &source.text[source.tokens[start].bytes.start..source.tokens[keyword].bytes.start];
            let binding = if source.at(keyword + 3) == "as" || tree.crates[target].name == name {
                String::new()
            } else {
                format!(" as {name}")
            };
            let allowance = if tree.in_attributes(id, "macro_use").is_some() {
                ""
            } else {
                "#[allow(unused_imports)] "
            };
            self.replace(
                id,
                start..keyword + 3,
                format!("{allowance}{visibility}use {}{binding}", self.module(target)),
            );
        }
    }
}
