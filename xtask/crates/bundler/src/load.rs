//! Parsing a crate's files into the tree.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Ident, ImplItem, Item, TraitItem};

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
    let locate = |it: syn::Error| anyhow!("{}:{}: {it}", file.display(), it.span().start().line);
    let (lexed, stream) = Source::lex(text.into()).map_err(locate)?;
    let syntax: syn::File = syn::parse2(stream).map_err(locate)?;
    let source = tree.sources.len();
    tree.sources.push(lexed);
    tree.files.push((file.into(), tree[module].krate));
    tree.nodes[module].kind = Kind::Module(Some(source));
    let folders = Folders { for_names: folder.into(), for_paths: file.with_file_name("") };
    let mut loader = Loader { krate: tree[module].krate, tree, source, folders };
    loader.add_contents(module, 0, &syntax.items)
}

fn name_of(ident: Option<&Ident>) -> String {
    ident.map_or(String::new(), |ident| ident.unraw().to_string())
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
    folders: Folders,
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
        let node = Node { kind, name, krate, tokens, source, ..Node::default() };
        self.tree.nodes.push(Node { parent: Some(parent), ..node });
        self.tree.nodes[parent].children.push(id);
        id
    }

    /// Adds a disabled node if the attributes of `syntax` call for one. Otherwise gives its tokens.
    fn enabled(&mut self, parent: NodeId, syntax: &impl Spanned) -> Option<Tokens> {
        let tokens = self.source().tokens_in(syntax.span());
        if !self.is_disabled(tokens.start, false) {
            return Some(tokens);
        }
        self.add(parent, Kind::Disabled, String::new(), tokens);
        None
    }

    /// Adds the items of a module whose first token is `start`.
    fn add_contents(&mut self, module: NodeId, start: usize, items: &[Item]) -> Result<()> {
        if self.is_disabled(start, true) && self.tree[module].parent.is_some() {
            self.tree.nodes[module].kind = Kind::Disabled;
            return Ok(());
        }
        items.iter().try_for_each(|item| self.add_item(module, item))
    }

    fn add_item(&mut self, module: NodeId, item: &Item) -> Result<()> {
        let Some(tokens) = self.enabled(module, item) else { return Ok(()) };
        let (kind, ident) = self.classify(item, tokens.start);
        let id = self.add(module, kind, name_of(ident), tokens.clone());
        match item {
            Item::Mod(item) => return self.add_module(id, item),
            Item::Macro(it) if self.tree[id].kind == Kind::Branches => {
                return self.add_branches(id, &it.mac);
            }
            Item::Use(item) => {
                let start = self.source().tokens_in(item.use_token.span).end;
                self.add_imports(id, &UseTree::parse(self.source(), start..tokens.end - 1, &[]));
                return Ok(());
            }
            Item::Trait(item) => item.items.iter().for_each(|it| self.add_trait_member(id, it)),
            Item::Impl(item) => item.items.iter().for_each(|it| self.add_impl_member(id, it)),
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
    fn add_branches(&mut self, id: NodeId, call: &syn::Macro) -> Result<()> {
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
                    let tokens = self.source().tokens_in(item.span());
                    self.add(id, Kind::Disabled, String::new(), tokens);
                } else {
                    self.add_item(id, &item)?;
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
                Attribute::run(source, index, false).last().map_or(index, |it| it.tokens.end);
            let is_repeated = source.before(source.group_around(index).start) == "$";
            let is_fixed = !is_repeated && !source.tokens[index].within.is_argument;
            let starts_item = is_fixed && source.before(index) != "]";
            let is_module = source.at(keyword) == "mod" && source.at(keyword + 2) == "{";
            if starts_item && is_module && self.is_disabled(index, false) {
                let tokens = index..source.skip(keyword + 2);
                index = tokens.end;
                self.add(id, Kind::Disabled, String::new(), tokens);
            } else {
                index += 1;
            }
        }
    }

    fn classify<'i>(&self, item: &'i Item, start: usize) -> (Kind, Option<&'i Ident>) {
        let has = |attribute| self.attribute(start, attribute).is_some();
        let is_proc_macro =
            has("proc_macro") || has("proc_macro_attribute") || has("proc_macro_derive");
        match item {
            Item::Mod(item) => (Kind::Module(None), Some(&item.ident)),
            Item::Struct(item) => (Kind::Type, Some(&item.ident)),
            Item::Enum(item) => (Kind::Type, Some(&item.ident)),
            Item::Union(item) => (Kind::Type, Some(&item.ident)),
            Item::Type(item) => (Kind::Alias, Some(&item.ident)),
            Item::Trait(item) => (Kind::Trait, Some(&item.ident)),
            Item::Impl(item) if item.trait_.is_none() => (Kind::InherentImpl, None),
            Item::Impl(_) => (Kind::TraitImpl, None),
            Item::Fn(item) if is_proc_macro => (Kind::ProcMacro, Some(&item.sig.ident)),
            Item::Fn(item) => (Kind::Value, Some(&item.sig.ident)),
            Item::Const(item) if item.ident != "_" => (Kind::Value, Some(&item.ident)),
            Item::Static(item) => (Kind::Value, Some(&item.ident)),
            Item::Use(_) => (Kind::Use, None),
            Item::Macro(item) => match (&item.ident, item.mac.path.segments.last()) {
                (Some(ident), _) if has("macro_export") => (Kind::ExportedMacro, Some(ident)),
                (Some(ident), _) => (Kind::Macro, Some(ident)),
                (_, Some(it)) if it.ident == "cfg_if" || it.ident == "cfg_select" => {
                    (Kind::Branches, None)
                }
                _ => (Kind::MacroCall, None),
            },
            Item::ExternCrate(item) => {
                let binding = item.rename.as_ref().map_or(&item.ident, |(_, binding)| binding);
                (Kind::ExternCrate(name_of(Some(&item.ident))), Some(binding))
            }
            _ => (Kind::Anonymous, None),
        }
    }

    fn add_module(&mut self, id: NodeId, item: &syn::ItemMod) -> Result<()> {
        let name = self.tree[id].name.clone();
        let path = self.path_attribute(id).map(|path| self.folders.for_paths.join(path));
        let folder = self.folders.for_names.join(&name);
        match (&item.content, path) {
            (Some((brace, items)), path) => {
                let (folder, start) =
                    (path.unwrap_or(folder), self.source().tokens_in(brace.span.join()).start);
                let folders = Folders { for_names: folder.clone(), for_paths: folder };
                Loader { tree: self.tree, folders, ..*self }.add_contents(id, start + 1, items)
            }
            (None, Some(file)) => load_file(self.tree, id, &file, &file.with_file_name("")),
            (None, None) => {
                let files = [folder.with_extension("rs"), folder.join("mod.rs")];
                let missing = format!("module `{name}` has no file {}", files[0].display());
                let file = files.iter().find(|file| file.exists()).context(missing)?;
                load_file(self.tree, id, file, &folder)
            }
        }
    }

    fn path_attribute(&self, module: NodeId) -> Option<&str> {
        let (source, conditions) = (self.source(), self.tree.krate(module).conditions.on_linux());
        let attributes = Attribute::run(source, self.tree[module].tokens.start, false);
        let mut applying = attributes.flat_map(|Attribute { name, .. }| match source.at(name) {
            "cfg_attr" if cfg::evaluate(source, name + 2, &conditions) == Some(true) => {
                source.arguments(name + 1).iter().skip(1).map(|part| part.start).collect()
            }
            _ => vec![name],
        });
        Some(source.at(applying.find(|&name| source.at(name) == "path")? + 2).trim_matches('"'))
    }

    fn add_trait_member(&mut self, parent: NodeId, member: &TraitItem) {
        let (kind, ident) = match member {
            TraitItem::Fn(it) if it.default.is_some() => (Kind::Member, Some(&it.sig.ident)),
            TraitItem::Fn(member) => (Kind::RequiredMember, Some(&member.sig.ident)),
            TraitItem::Const(member) => (Kind::RequiredMember, Some(&member.ident)),
            TraitItem::Type(member) => (Kind::RequiredMember, Some(&member.ident)),
            _ => (Kind::RequiredMember, None),
        };
        let Some(tokens) = self.enabled(parent, member) else { return };
        let owner = self.add(parent, kind, name_of(ident), tokens);
        Statements { loader: self, owner }.visit_trait_item(member);
        self.add_local_imports(owner);
    }

    fn add_impl_member(&mut self, parent: NodeId, member: &ImplItem) {
        let ident = match member {
            ImplItem::Fn(member) => Some(&member.sig.ident),
            ImplItem::Const(member) => Some(&member.ident),
            _ => None,
        };
        let is_required = self.tree[parent].kind == Kind::TraitImpl || ident.is_none();
        let kind = if is_required { Kind::RequiredMember } else { Kind::Member };
        let Some(tokens) = self.enabled(parent, member) else { return };
        let owner = self.add(parent, kind, name_of(ident), tokens);
        Statements { loader: self, owner }.visit_impl_item(member);
        self.add_local_imports(owner);
    }

    fn add_imports(&mut self, parent: NodeId, tree: &UseTree) {
        let end = tree.tokens.end + usize::from(self.source().at(tree.tokens.end) == ",");
        let kind =
            tree.binding.as_ref().map_or(Kind::UseGroup, |_| Kind::Import(tree.segments.clone()));
        let name = tree.binding.clone().unwrap_or_default();
        let id = self.add(parent, kind, name, tree.tokens.start..end);
        tree.branches.iter().for_each(|branch| self.add_imports(id, branch));
    }

    /// Lets the whole module see a `use` inside a function. That can only keep too much.
    fn add_local_imports(&mut self, id: NodeId) {
        let imports = self.tree.mentions(id).all_imports();
        let bindings = imports.filter_map(|it| Some((it.binding.clone()?, it.segments.clone())));
        for (name, path) in Vec::from_iter(bindings) {
            self.add(self.tree.scope(id), Kind::Import(path), name, 0..0);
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
        if !source.has(source.tokens_in(block.brace_token.span.join()), "#") {
            return;
        }
        for statement in &block.stmts {
            if self.loader.enabled(self.owner, statement).is_some() {
                visit::visit_stmt(self, statement);
            }
        }
    }
}
