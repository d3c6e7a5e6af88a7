//! What the first name of a path must become, once each crate is a module of the bundle.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use self::Respelling::*;
use crate::resolve::{Resolver, Wanted};
use crate::shadowing::{Callee, callee, has_local_macro, is_shadowed_in_block, may_be_crate};
use crate::tree::{CrateId, Kind, NodeId, SOLUTION, Site, Tree};

/// What kind of path a name starts.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Import,
    MacroCall,
    Other,
}

/// What a name must become at one place where it is read.
enum Respelling {
    /// Anything will do, as it means nothing there.
    Any,
    Unchanged,
    /// It may stay, or become this.
    Optional(String),
    Needed(String),
}

/// The finder of new spellings. A name is written at a `site`, and read at an `origin`. Those differ
/// inside a macro, which is read wherever it is expanded.
pub struct Respeller<'a> {
    tree: &'a Tree,
    resolver: &'a Resolver<'a>,
    /// The name of the module that holds a module for each crate.
    home: String,
    /// The standard macros that the solution has redefined, and that other crates call.
    pub guarded: BTreeSet<String>,
}

/// Whether a node is a macro that gets another name in the bundle.
pub fn is_renamed(tree: &Tree, id: NodeId) -> bool {
    tree[id].kind == Kind::ExportedMacro && tree[id].krate != SOLUTION
}

impl<'a> Respeller<'a> {
    pub fn new(resolver: &'a Resolver<'a>, home: &str) -> Self {
        Self { tree: resolver.tree, resolver, home: home.into(), guarded: BTreeSet::new() }
    }

    /// The path of a crate in the bundle.
    pub fn module(&self, krate: CrateId) -> String {
        match krate {
            SOLUTION => "crate".into(),
            _ => format!("crate::{}::{}", self.home, self.tree.crates[krate].name),
        }
    }

    /// The one text that serves all the origins of a name. `None` if it can stay.
    pub fn respell(&mut self, site: Site, origins: &[Site], role: Role) -> Result<Option<String>> {
        let all: Vec<_> =
            origins.iter().map(|&origin| self.respell_at(origin, site, role)).collect();
        let Some(Needed(text)) = all.iter().find(|one| matches!(one, Needed(_))) else {
            return Ok(None);
        };
        let agrees = |one: &Respelling| match one {
            Optional(other) | Needed(other) => other == text,
            Any => true,
            Unchanged => false,
        };
        ensure!(
            all.iter().all(agrees),
            "cannot bundle `{}!`: the `{}` in it means different things in the places that call it; \
             write a full path there, starting with `$crate::` or `::`",
            self.tree[site.node].name,
            self.tree.word_at(site),
        );
        Ok(Some(text.clone()))
    }

    fn respell_at(&mut self, origin: Site, site: Site, role: Role) -> Respelling {
        let source = self.tree.source(site.node);
        let name = source.at(site.token);
        let goes_on = source.at(site.token + 1) == "::";
        let may_name_crate = goes_on || role == Role::Import || source.before(site.token) == "::";
        let as_crate = match name {
            "$crate" => Some(format!("${}", self.module(self.tree[site.node].krate))),
            "crate" => Some(self.module(self.tree[origin.node].krate)),
            "std" | "core" | "self" | "super" => None,
            _ if may_name_crate => self.as_crate(origin, site, role),
            _ => None,
        };
        match as_crate {
            Some(text) if text != name => Needed(text),
            None if role != Role::Other && !goes_on => self.as_macro(origin, site),
            _ => Unchanged,
        }
    }

    /// The new spelling of a name, if it stands for a crate there.
    fn as_crate(&self, origin: Site, site: Site, role: Role) -> Option<String> {
        let resolver = self.resolver;
        let author = self.tree[site.node].krate;
        let krate = self.tree.krate(site.node);
        let name = self.tree.word_at(site);
        let is_global = self.tree.source(site.node).before(site.token) == "::";
        let external = if author != SOLUTION && krate.names_of_std.iter().any(|own| own == name) {
            Some("std".into())
        } else {
            resolver.external(origin.node, author, name).map(|other| self.module(other))
        };
        if krate.is_edition_2015 && (is_global || role == Role::Import) {
            let in_root = resolver.look_up(krate.root, name, Wanted::Anything, author).targets;
            if external.is_none() && !in_root.is_empty() {
                return Some(format!("{}::{name}", self.module(author)));
            }
            return external;
        }
        let path = external?;
        let is_free = is_global
            || !is_shadowed_in_block(resolver, site, name) && may_be_crate(resolver, origin, name);
        is_free.then_some(path)
    }

    fn as_macro(&mut self, origin: Site, site: Site) -> Respelling {
        let tree = self.tree;
        let name = tree.word_at(site);
        let author = tree[site.node].krate;
        if tree.calls_own_crate(site.node) && author != SOLUTION {
            return Needed(format!("{}::{name}", self.module(author)));
        }
        if has_local_macro(tree, site, name) {
            return Unchanged;
        }
        // All that follows the solution in the file is in the scope of its macros.
        let is_below = tree[origin.node].krate != SOLUTION;
        let is_exposed = is_below && self.resolver.scopes.outlasts(tree, SOLUTION, name);
        let path = |id: NodeId| format!("{}::{}", self.module(tree[id].krate), tree[id].name);
        match callee(self.resolver, origin, name) {
            Callee::Imported(id) if is_renamed(tree, id) && !is_exposed => Optional(path(id)),
            Callee::Exported(id) | Callee::Imported(id) if is_renamed(tree, id) => Needed(path(id)),
            Callee::Imported(_) if is_exposed => Needed(format!("self::{name}")),
            Callee::Unknown => {
                if is_exposed {
                    self.guarded.insert(name.into());
                }
                Any
            }
            _ => Unchanged,
        }
    }
}
