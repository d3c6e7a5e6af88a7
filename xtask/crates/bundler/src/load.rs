//! Parsing a crate's files into the tree.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Ident, ImplItem, Item, TraitItem};

use crate::cfg::{self, Attribute, Conditions};
use crate::scan::UseTree;
use crate::source::{Source, Tokens};
use crate::tree::{CrateId, File, Kind, Node, NodeId, Tree};

/// Adds the items of a crate to the tree, from its root file on.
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
    tree.files.push(File { path: file.into(), krate: tree[module].krate });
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

/// The reader of the items of one module.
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

    fn conditions(&self) -> &Conditions {
        &self.tree.crates[self.krate].conditions
    }

    /// Whether the item that begins at a token is out of the build.
    fn is_disabled(&self, start: usize) -> bool {
        Attribute::outer(self.source(), start).any(|attribute| self.disables(&attribute))
    }

    fn disables(&self, attribute: &Attribute) -> bool {
        attribute.disables(self.source(), self.conditions())
    }

    /// The token that names the attribute `wanted` of the item at `start`.
    fn attribute(&self, start: usize, wanted: &str) -> Option<usize> {
        let mut names = Attribute::outer(self.source(), start).map(|attribute| attribute.name);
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

    fn add_disabled(&mut self, parent: NodeId, tokens: Tokens) {
        self.add(parent, Kind::Disabled, String::new(), tokens);
    }

    /// Adds a disabled node if the attributes of `syntax` call for one. Otherwise gives its tokens.
    fn enabled(&mut self, parent: NodeId, syntax: &impl Spanned) -> Option<Tokens> {
        let tokens = self.source().tokens_in(syntax.span());
        if !self.is_disabled(tokens.start) {
            return Some(tokens);
        }
        self.add_disabled(parent, tokens);
        None
    }

    /// Adds the items of a module whose first token is `start`.
    fn add_contents(&mut self, module: NodeId, start: usize, items: &[Item]) -> Result<()> {
        let is_disabled = Attribute::inner(self.source(), start).any(|own| self.disables(&own));
        if is_disabled && self.tree[module].parent.is_some() {
            self.tree.nodes[module].kind = Kind::Disabled;
            return Ok(());
        }
        for item in items {
            self.add_item(module, item)?;
        }
        Ok(())
    }

    fn add_item(&mut self, module: NodeId, item: &Item) -> Result<()> {
        let Some(tokens) = self.enabled(module, item) else { return Ok(()) };
        let (kind, ident) = self.classify(item, tokens.start);
        let id = self.add(module, kind, name_of(ident), tokens.clone());
        match item {
            Item::Mod(item) => return self.add_module(id, item),
            Item::Macro(call) if self.tree[id].kind == Kind::Branches => {
                return self.add_branches(id, &call.mac);
            }
            Item::Use(item) => {
                let start = self.source().tokens_in(item.use_token.span).end;
                self.add_imports(id, &UseTree::parse(self.source(), start..tokens.end - 1, &[]));
                return Ok(());
            }
            Item::Trait(item) => {
                for member in &item.items {
                    self.add_trait_member(id, member);
                }
            }
            Item::Impl(item) => {
                for member in &item.items {
                    self.add_impl_member(id, member);
                }
            }
            Item::Macro(_) => self.add_test_modules(id),
            _ => Statements { loader: self, owner: id }.visit_item(item),
        }
        if let Some(derive) = self.attribute(tokens.start, "proc_macro_derive") {
            self.tree.nodes[id].name = self.source().name(derive + 2);
        }
        self.add_local_imports(id);
        Ok(())
    }

    /// The branches may declare modules, so they cannot be left as tokens.
    fn add_branches(&mut self, id: NodeId, call: &syn::Macro) -> Result<()> {
        let mut is_decided = false;
        for tree in call.tokens.clone() {
            let proc_macro2::TokenTree::Group(group) = tree else { continue };
            let source = self.source();
            let open = source.tokens_in(group.span()).start;
            let holds =
                |end| cfg::evaluate(source, cfg::condition_before(source, end), self.conditions());
            let condition = match [source.before(open - 1), source.before(open), source.at(open)] {
                [_, "else", "{"] | ["_", "=>", "{"] => Some(true),
                [_, "=>", "{"] => holds(open - 1),
                // It follows `#[cfg(..)]`.
                [_, "]", "{"] => holds(open - 2),
                _ => continue,
            };
            for item in syn::parse2::<syn::File>(group.stream())?.items {
                if is_decided || condition == Some(false) {
                    self.add_disabled(id, self.source().tokens_in(item.span()));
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
            if let Some(tokens) = self.disabled_module_at(index) {
                index = tokens.end;
                self.add_disabled(id, tokens);
            } else {
                index += 1;
            }
        }
    }

    /// The tokens of a module in a macro that is out of the build, if one starts here.
    fn disabled_module_at(&self, start: usize) -> Option<Tokens> {
        let source = self.source();
        let keyword = Attribute::outer(source, start).last()?.tokens.end;
        let is_module = source.at(keyword) == "mod" && source.at(keyword + 2) == "{";
        let is_repeated = source.before(source.group_around(start).start) == "$";
        let is_fixed = !is_repeated && !source.tokens[start].within.is_argument;
        let is_first_attribute = source.before(start) != "]";
        let can_go = is_module && is_fixed && is_first_attribute && self.is_disabled(start);
        can_go.then(|| start..source.skip(keyword + 2))
    }

    /// The kind of the item that begins at `start`, and its name.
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
                (_, Some(called)) if called.ident == "cfg_if" || called.ident == "cfg_select" => {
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
                let folder = path.unwrap_or(folder);
                let start = self.source().tokens_in(brace.span.join()).start;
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

    /// What a module's `#[path]` says on the judge's system.
    fn path_attribute(&self, module: NodeId) -> Option<&str> {
        let source = self.source();
        let conditions = self.conditions().on_linux();
        let mut names = Vec::new();
        for attribute in Attribute::outer(source, self.tree[module].tokens.start) {
            if source.at(attribute.name) != "cfg_attr" {
                names.push(attribute.name);
            } else if attribute.condition(source, &conditions) == Some(true) {
                let after_condition = source.arguments(attribute.name + 1).into_iter().skip(1);
                names.extend(after_condition.map(|part| part.start));
            }
        }
        let name = names.into_iter().find(|&name| source.at(name) == "path")?;
        Some(source.at(name + 2).trim_matches('"'))
    }

    fn add_trait_member(&mut self, parent: NodeId, member: &TraitItem) {
        let (kind, ident) = match member {
            TraitItem::Fn(member) if member.default.is_some() => {
                (Kind::Member, Some(&member.sig.ident))
            }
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

    fn add_imports(&mut self, parent: NodeId, branch: &UseTree) {
        let tokens = branch.tokens.start..self.source().past(branch.tokens.end, ",");
        let id = match &branch.binding {
            Some(name) => {
                self.add(parent, Kind::Import(branch.segments.clone()), name.clone(), tokens)
            }
            None => self.add(parent, Kind::UseGroup, String::new(), tokens),
        };
        for inner in &branch.branches {
            self.add_imports(id, inner);
        }
    }

    /// Lets the whole module see a `use` inside a function. That can only keep too much.
    fn add_local_imports(&mut self, id: NodeId) {
        let mut bindings = Vec::new();
        for import in self.tree.mentions(id).all_imports() {
            if let Some(name) = &import.binding {
                bindings.push((name.clone(), import.segments.clone()));
            }
        }
        for (name, path) in bindings {
            self.add(self.tree.scope(id), Kind::Import(path), name, 0..0);
        }
    }
}

/// A walk over one item that finds the statements that are out of the build.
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
