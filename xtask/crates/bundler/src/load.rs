//! Parsing a crate's files into the tree.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{ImplItem, Item, TraitItem};

use crate::cfg::{self, Attribute};
use crate::scan::{UseTree, name};
use crate::source::{Source, Tokens};
use crate::tree::{CrateId, Kind, Node, NodeId, Tree};

pub fn load_crate(tree: &mut Tree, krate: CrateId, file: &Path) -> Result<()> {
    let root = tree.nodes.len();
    tree.crates[krate].root = root;
    tree.nodes.push(Node::root(krate));
    load_file(tree, root, file, &file.with_file_name(""))
}

/// Fills `module` from `file`. The files of its own modules are in `folder`.
fn load_file(tree: &mut Tree, module: NodeId, file: &Path, folder: &Path) -> Result<()> {
    let bytes = fs_err::read(file)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_malformed, "{} is not UTF-8 text", file.display());
    let locate =
        |error: syn::Error| anyhow!("{}:{}: {error}", file.display(), error.span().start().line);
    let (lexed, stream) = Source::lex(text.into()).map_err(locate)?;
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
        let conditions = &self.tree.crates[self.krate].conditions;
        Attribute::run(self.source(), start, inner)
            .any(|attribute| attribute.disables(self.source(), conditions))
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
            mentions: Default::default(),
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
            Item::Macro(item) if self.tree[id].kind == Kind::Branches => {
                return self.add_branches(id, &item.mac, folders);
            }
            Item::Use(item) => {
                let start = self.source().tokens_in(item.use_token.span).end;
                self.add_imports(id, &UseTree::parse(self.source(), start..tokens.end - 1, &[]));
                return Ok(());
            }
            Item::Trait(item) => {
                item.items.iter().for_each(|member| self.add_trait_member(id, member))
            }
            Item::Impl(item) => item
                .items
                .iter()
                .for_each(|member| self.add_impl_member(id, member, item.trait_.is_some())),
            Item::Macro(_) => self.add_test_modules(id),
            _ => Statements { loader: self, owner: id }.visit_item(item),
        }
        if let Some(derive) = self.attribute(tokens.start, "proc_macro_derive") {
            self.tree.nodes[id].name = name(self.source(), derive + 2);
        }
        self.add_local_imports(id);
        Ok(())
    }

    /// The branches may declare modules, so they cannot be left as tokens.
    fn add_branches(&mut self, id: NodeId, call: &syn::Macro, folders: &Folders) -> Result<()> {
        let mut is_decided = false;
        for tree in call.tokens.clone() {
            let proc_macro2::TokenTree::Group(group) = tree else { continue };
            let (source, conditions) = (self.source(), &self.tree.crates[self.krate].conditions);
            let open = source.tokens_in(group.span()).start;
            let holds = |end| cfg::evaluate(source, cfg::condition_before(source, end), conditions);
            let condition = match [source.before(open - 1), source.before(open), source.at(open)] {
                [_, "else", "{"] | ["_", "=>", "{"] => Some(true),
                [_, "=>", "{"] => holds(open - 1),
                // It follows `#[cfg(..)]`.
                [_, "]", "{"] => holds(open - 2),
                _ => continue,
            };
            for item in syn::parse2::<syn::File>(group.stream())?.items {
                if is_decided || condition == Some(false) {
                    self.add(
                        id,
                        Kind::Disabled,
                        String::new(),
                        self.source().tokens_in(item.span()),
                    );
                } else {
                    self.add_item(id, &item, folders)?;
                }
            }
            is_decided |= condition == Some(true);
        }
        Ok(())
    }

    /// A macro often generates tests along with the code, and they name much that is not needed.
    fn add_test_modules(&mut self, id: NodeId) {
        let Tokens { start: mut index, end } = self.tree[id].tokens;
        while index < end {
            let source = self.source();
            let keyword =
                Attribute::run(source, index, false).last().map_or(index, |last| last.tokens.end);
            let is_repeated = source.before(source.group_around(index).start) == "$";
            let is_module = source.at(keyword) == "mod"
                && source.at(keyword + 2) == "{"
                && source.before(index) != "]";
            if is_module
                && !is_repeated
                && !source.tokens[index].within.is_argument
                && self.is_disabled(index, false)
            {
                let tokens = index..source.skip(keyword + 2);
                index = tokens.end;
                self.add(id, Kind::Disabled, String::new(), tokens);
            } else {
                index += 1;
            }
        }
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
            Item::Macro(item)
                if item
                    .mac
                    .path
                    .segments
                    .last()
                    .is_some_and(|last| last.ident == "cfg_if" || last.ident == "cfg_select") =>
            {
                (Kind::Branches, None)
            }
            Item::Macro(_) => (Kind::MacroCall, None),
            Item::ExternCrate(item) => {
                let binding = item.rename.as_ref().map_or(&item.ident, |(_, binding)| binding);
                (Kind::ExternCrate { krate: self.name(Some(&item.ident)) }, Some(binding))
            }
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
        let path = self.path_attribute(id).map(|path| folders.for_paths.join(path));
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

    fn path_attribute(&self, module: NodeId) -> Option<&str> {
        let (source, conditions) =
            (self.source(), self.tree.crates[self.krate].conditions.on_linux());
        let attributes = Attribute::run(source, self.tree[module].tokens.start, false);
        let mut applying = attributes.flat_map(|Attribute { name, .. }| match source.at(name) {
            "cfg_attr" if cfg::evaluate(source, name + 2, &conditions) == Some(true) => {
                source.arguments(name + 1).iter().skip(1).map(|part| part.start).collect()
            }
            _ => vec![name],
        });
        applying
            .find(|&name| source.at(name) == "path")
            .map(|name| source.at(name + 2).trim_matches('"'))
    }

    fn add_trait_member(&mut self, parent: NodeId, member: &TraitItem) {
        let (ident, is_required) = match member {
            TraitItem::Fn(member) => (Some(&member.sig.ident), member.default.is_none()),
            TraitItem::Const(member) => (Some(&member.ident), true),
            TraitItem::Type(member) => (Some(&member.ident), true),
            _ => (None, true),
        };
        self.add_member(parent, member, ident, is_required, |body| body.visit_trait_item(member));
    }

    fn add_impl_member(&mut self, parent: NodeId, member: &ImplItem, is_of_trait: bool) {
        let ident = match member {
            ImplItem::Fn(member) => Some(&member.sig.ident),
            ImplItem::Const(member) => Some(&member.ident),
            _ => None,
        };
        self.add_member(parent, member, ident, is_of_trait || ident.is_none(), |body| {
            body.visit_impl_item(member)
        });
    }

    fn add_member(
        &mut self,
        parent: NodeId,
        member: &impl Spanned,
        ident: Option<&syn::Ident>,
        is_required: bool,
        visit: impl FnOnce(&mut Statements),
    ) {
        let tokens = self.source().tokens_in(member.span());
        if self.is_disabled(tokens.start, false) {
            self.add(parent, Kind::Disabled, String::new(), tokens);
        } else {
            let owner = self.add(parent, Kind::Member { is_required }, self.name(ident), tokens);
            visit(&mut Statements { loader: self, owner });
            self.add_local_imports(owner);
        }
    }

    fn add_imports(&mut self, parent: NodeId, tree: &UseTree) {
        let comma = usize::from(self.source().at(tree.tokens.end) == ",");
        let tokens = tree.tokens.start..tree.tokens.end + comma;
        let id = match &tree.binding {
            Some(name) => self.add(
                parent,
                Kind::Import { path: tree.segments.clone(), is_local: false },
                name.clone(),
                tokens,
            ),
            None => self.add(parent, Kind::UseGroup, String::new(), tokens),
        };
        tree.branches.iter().for_each(|branch| self.add_imports(id, branch));
    }

    /// Lets the whole module see a `use` inside a function. That can only keep too much.
    fn add_local_imports(&mut self, id: NodeId) {
        let imports = self.tree.mentions(id).imports.iter().flat_map(UseTree::all);
        let bindings: Vec<_> = imports
            .filter_map(|import| Some((import.binding.clone()?, import.segments.clone())))
            .collect();
        for (name, path) in bindings {
            self.add(self.tree.scope(id), Kind::Import { path, is_local: true }, name, 0..0);
        }
    }
}

/// Finds the statements of one item that are out of the build.
struct Statements<'a, 'b> {
    loader: &'a mut Loader<'b>,
    owner: NodeId,
}

impl Visit<'_> for Statements<'_, '_> {
    fn visit_block(&mut self, block: &syn::Block) {
        let source = self.loader.source();
        // Finding a statement's tokens is slow, and most blocks have no attribute at all.
        if !source.tokens_in(block.brace_token.span.join()).any(|at| source.at(at) == "#") {
            return;
        }
        for statement in &block.stmts {
            let tokens = self.loader.source().tokens_in(statement.span());
            if self.loader.is_disabled(tokens.start, false) {
                self.loader.add(self.owner, Kind::Disabled, String::new(), tokens);
            } else {
                visit::visit_stmt(self, statement);
            }
        }
    }
}
