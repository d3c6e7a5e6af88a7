//! Parsing a crate's files into the tree.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, Context, Result};
use syn::spanned::Spanned;
use syn::{ImplItem, Item, TraitItem};

use super::cfg::Attribute;
use super::scan::{name, UseTree};
use super::source::{Source, Tokens};
use super::tree::{CrateId, Kind, Node, NodeId, Tree};
use crate::project::read_text;

pub fn load_crate(tree: &mut Tree, krate: CrateId, file: &Path) -> Result<()> {
    let root = tree.nodes.len();
    tree.crates[krate].root = root;
    let (kind, name, children) = (Kind::Module { file: None }, String::new(), Vec::new());
    tree.nodes.push(Node { kind, name, krate, parent: None, children, tokens: 0..0, source: 0 });
    load_file(tree, root, file, &file.with_file_name(""))
}

/// Fills `module` from `file`. The files of its own modules are in `folder`.
fn load_file(tree: &mut Tree, module: NodeId, file: &Path, folder: &Path) -> Result<()> {
    let text = read_text(file)?;
    let locate =
        |error: syn::Error| anyhow!("{}:{}: {error}", file.display(), error.span().start().line);
    let (lexed, stream) = Source::lex(text).map_err(locate)?;
    let syntax: syn::File = syn::parse2(stream).map_err(locate)?;
    let source = tree.sources.len();
    tree.sources.push(lexed);
    tree.nodes[module].kind = Kind::Module { file: Some(source) };
    let mut loader = Loader { krate: tree[module].krate, tree, source };
    let folders = Folders { for_names: folder.into(), for_paths: file.with_file_name("") };
    loader.add_contents(module, 0, &syntax.items, &folders)
}

/// Where `mod name;` looks for its file, without and with `#[path]`.
struct Folders {
    for_names: PathBuf,
    for_paths: PathBuf,
}

struct Loader<'a> {
    tree: &'a mut Tree,
    krate: CrateId,
    source: usize,
}

impl Loader<'_> {
    fn source(&self) -> &Source {
        &self.tree.sources[self.source]
    }

    fn is_disabled(&self, start: usize, inner: bool) -> bool {
        let features = &self.tree.crates[self.krate].features;
        Attribute::run(self.source(), start, inner)
            .any(|attribute| attribute.disables(self.source(), features))
    }

    /// The token that names the attribute `wanted` of the item at `start`.
    fn attribute(&self, start: usize, wanted: &str) -> Option<usize> {
        let mut names = Attribute::run(self.source(), start, false).map(|attribute| attribute.name);
        names.find(|&name| self.source().at(name) == wanted)
    }

    fn add(&mut self, parent: NodeId, kind: Kind, name: String, tokens: Tokens) -> NodeId {
        let id = self.tree.nodes.len();
        let Self { krate, source, .. } = *self;
        self.tree.nodes.push(Node {
            kind,
            name,
            krate,
            parent: Some(parent),
            children: Vec::new(),
            tokens,
            source,
        });
        self.tree.nodes[parent].children.push(id);
        id
    }

    /// Adds the items of a module whose first token is `start`.
    fn add_contents(
        &mut self,
        module: NodeId,
        start: usize,
        items: &[Item],
        folders: &Folders,
    ) -> Result<()> {
        if self.is_disabled(start, true) && self.tree[module].parent.is_some() {
            self.tree.nodes[module].kind = Kind::Disabled;
            return Ok(());
        }
        items.iter().try_for_each(|item| self.add_item(module, item, folders))
    }

    fn add_item(&mut self, module: NodeId, item: &Item, folders: &Folders) -> Result<()> {
        let tokens = self.source().tokens_in(item.span());
        if self.is_disabled(tokens.start, false) {
            self.add(module, Kind::Disabled, String::new(), tokens);
            return Ok(());
        }
        let (kind, ident) = self.classify(item, tokens.start);
        let id = self.add(module, kind, self.name(ident), tokens.clone());
        match item {
            Item::Mod(item) => return self.add_module(id, item, folders),
            Item::Use(item) => {
                let start = self.source().tokens_in(item.use_token.span).end;
                self.add_imports(id, &UseTree::parse(self.source(), start..tokens.end - 1, &[]));
                return Ok(());
            }
            Item::Fn(_) => {
                if let Some(derive) = self.attribute(tokens.start, "proc_macro_derive") {
                    self.tree.nodes[id].name = name(self.source(), derive + 2);
                }
            }
            Item::Trait(item) => {
                for member in &item.items {
                    let (ident, is_required) = match member {
                        TraitItem::Fn(member) => {
                            (Some(&member.sig.ident), member.default.is_none())
                        }
                        TraitItem::Const(member) => (Some(&member.ident), true),
                        TraitItem::Type(member) => (Some(&member.ident), true),
                        _ => (None, true),
                    };
                    self.add_member(id, member, ident, is_required);
                }
            }
            Item::Impl(item) => {
                for member in &item.items {
                    let ident = match member {
                        ImplItem::Fn(member) => Some(&member.sig.ident),
                        ImplItem::Const(member) => Some(&member.ident),
                        _ => None,
                    };
                    self.add_member(id, member, ident, item.trait_.is_some() || ident.is_none());
                }
            }
            _ => {}
        }
        self.add_local_imports(id);
        Ok(())
    }

    fn classify<'i>(&self, item: &'i Item, start: usize) -> (Kind, Option<&'i syn::Ident>) {
        let has = |attribute| self.attribute(start, attribute).is_some();
        match item {
            Item::Mod(item) => (Kind::Module { file: None }, Some(&item.ident)),
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Union(syn::ItemUnion { ident, .. }) => (Kind::Type, Some(ident)),
            Item::Type(item) => (Kind::Alias, Some(&item.ident)),
            Item::Trait(item) => (Kind::Trait, Some(&item.ident)),
            Item::Impl(item) => (Kind::Impl { is_inherent: item.trait_.is_none() }, None),
            Item::Fn(item)
                if has("proc_macro") || has("proc_macro_attribute") || has("proc_macro_derive") =>
            {
                (Kind::ProcMacro, Some(&item.sig.ident))
            }
            Item::Fn(item) => (Kind::Value, Some(&item.sig.ident)),
            Item::Const(item) if item.ident != "_" => (Kind::Value, Some(&item.ident)),
            Item::Static(item) => (Kind::Value, Some(&item.ident)),
            Item::Use(_) => (Kind::Use, None),
            Item::Macro(syn::ItemMacro { ident: Some(ident), .. }) => {
                (Kind::Macro { is_exported: has("macro_export") }, Some(ident))
            }
            Item::Macro(_) => (Kind::MacroCall, None),
            Item::ExternCrate(item) => (Kind::ExternCrate, Some(&item.ident)),
            _ => (Kind::Anonymous, None),
        }
    }

    fn name(&self, ident: Option<&syn::Ident>) -> String {
        ident.map_or(String::new(), |ident| {
            name(self.source(), self.source().tokens_in(ident.span()).start)
        })
    }

    fn add_module(&mut self, id: NodeId, item: &syn::ItemMod, folders: &Folders) -> Result<()> {
        let name = self.tree[id].name.clone();
        let path = self.attribute(self.tree[id].tokens.start, "path");
        let path =
            path.map(|name| folders.for_paths.join(self.source().at(name + 2).trim_matches('"')));
        let folder = folders.for_names.join(&name);
        match (&item.content, path) {
            (Some((brace, items)), path) => {
                let folder = path.unwrap_or(folder);
                let start = self.source().tokens_in(brace.span.join()).start + 1;
                self.add_contents(
                    id,
                    start,
                    items,
                    &Folders { for_names: folder.clone(), for_paths: folder },
                )
            }
            (None, Some(file)) => load_file(self.tree, id, &file, &file.with_file_name("")),
            (None, None) => {
                let files = [folder.with_extension("rs"), folder.join("mod.rs")];
                let file = files.iter().find(|file| file.exists());
                let file = file.with_context(|| {
                    format!("module `{name}` has no file {}", files[0].display())
                })?;
                load_file(self.tree, id, file, &folder)
            }
        }
    }

    fn add_member(
        &mut self,
        parent: NodeId,
        member: &impl Spanned,
        ident: Option<&syn::Ident>,
        is_required: bool,
    ) {
        let tokens = self.source().tokens_in(member.span());
        if self.is_disabled(tokens.start, false) {
            self.add(parent, Kind::Disabled, String::new(), tokens);
        } else {
            let id = self.add(parent, Kind::Member { is_required }, self.name(ident), tokens);
            self.add_local_imports(id);
        }
    }

    fn add_imports(&mut self, parent: NodeId, tree: &UseTree) {
        let comma = usize::from(self.source().at(tree.tokens.end) == ",");
        let tokens = tree.tokens.start..tree.tokens.end + comma;
        let id = match &tree.binding {
            Some(name) => {
                self.add(parent, Kind::Import { path: tree.segments.clone() }, name.clone(), tokens)
            }
            None => self.add(parent, Kind::UseGroup, String::new(), tokens),
        };
        tree.branches.iter().for_each(|branch| self.add_imports(id, branch));
    }

    /// Lets the whole module see a `use` inside a function. That can only keep too much.
    fn add_local_imports(&mut self, id: NodeId) {
        let mentions = self.tree.mentions(id);
        for import in mentions.imports.iter().flat_map(UseTree::all) {
            if let Some(name) = import.binding.clone() {
                self.add(
                    self.tree.scope(id),
                    Kind::Import { path: import.segments.clone() },
                    name,
                    0..0,
                );
            }
        }
    }
}
