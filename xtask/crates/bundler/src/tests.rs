//! Each step on its own, with packages written by hand in place of cargo's.

use itertools::Itertools;

use crate::cfg::{Conditions, evaluate};
use crate::minify::minify;
use crate::packages::{Library, Package};
use crate::prune::Keep;
use crate::resolve::Resolver;
use crate::scan::{impl_header, scan};
use crate::shadowing::{Callee, callee};
use crate::source::{Class, Source};
use crate::tree::{Kind, MacroUse, NodeId, Site, Tree};
use crate::{Bundle, Linked, link, prune};

fn lex(text: &str) -> Source {
    Source::lex(text.into()).unwrap().0
}

/// The library is `lib`, with the feature `on`. Other files come after its root, by name.
fn linked_with(solution: &str, library: &str, files: &[(&str, &str)], is_2015: bool) -> Linked {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("main.rs", solution), ("lib.rs", library)].iter().chain(files) {
        fs_err::write(folder.path().join(name), text).unwrap();
    }
    let conditions = Conditions { features: vec!["on".into()], ..Conditions::default() };
    let library = Some(Library { name: "lib".into(), root: folder.path().join("lib.rs") });
    let packages =
        vec![Package { library, conditions, is_edition_2015: is_2015, ..Package::default() }];
    let tree = link::link(&packages, &folder.path().join("main.rs")).unwrap();
    Linked { tree, packages, is_for_2024: false }
}

fn linked(solution: &str, library: &str) -> Linked {
    linked_with(solution, library, &[], false)
}

fn node(tree: &Tree, name: &str) -> NodeId {
    tree.nodes.iter().rposition(|node| node.name == name).unwrap()
}

/// The library's kept functions and types.
fn kept(solution: &str, library: &str) -> String {
    let tree = linked(solution, library).tree;
    let kept = prune::prune(&Resolver::new(&tree), Keep::WhatIsReached);
    let nodes = kept.nodes(&tree).map(|id| &tree[id]).filter(|node| node.krate == 1);
    let kinds = [Kind::Value, Kind::Type, Kind::Member, Kind::RequiredMember];
    nodes.filter(|node| kinds.contains(&node.kind)).map(|node| &node.name).join(" ")
}

#[test]
fn source_drops_docs_only_outside_macros() {
    let source = lex("#!/bin/run\n/// a\nm!(/** b */ $x::y 'z);");
    let tokens: Vec<_> = (0..source.tokens.len()).map(|at| source.at(at)).collect();
    assert_eq!(tokens, ["m", "!", "(", "/** b */", "$x", "::", "y", "'z", ")", ";"]);
    assert!(source.is(3, Class::Doc) && source.docs.len() == 1);
    assert_eq!((source.skip(2), source.group_around(6)), (9, 2..9));
}

#[test]
fn cfg_settles_features_and_leaves_the_system_open() {
    let conditions = Conditions { features: vec!["on".into()], ..Conditions::default() };
    for (condition, value) in [
        (r#"all(feature = "on", not(test))"#, Some(true)),
        (r#"all(unix, feature = "off")"#, Some(false)),
        (r#"any(unix, feature = "off")"#, None),
    ] {
        assert_eq!(evaluate(&lex(condition), 0, &conditions), value, "{condition}");
    }
}

#[test]
fn scan_finds_paths_members_and_imports() {
    let source = lex(r#"use a::{b as c, d::*}; x.f(::g::h); m!(i); "{J}""#);
    let mentions = scan(&source, Some(0..source.tokens.len()));
    let paths: Vec<_> = mentions.paths.iter().map(|path| path.segments.join(" ")).collect();
    assert_eq!(paths, ["x", ":: g h", "m", "i", "J"]);
    assert!(["f", "h", "i"].iter().all(|name| mentions.members.contains(&name.to_string())));
    assert!(mentions.all_imports().flat_map(|import| &import.binding).eq(["c", "*"]));
    let header = impl_header(&lex("impl<T: A> B<T> for C<T> where T: D {}"), 0);
    assert_eq!([&header.of_trait, &header.of_type].map(|it| &it[0].segments[0]), ["B", "C"]);
}

#[test]
fn link_loads_only_a_crate_that_is_named() {
    assert!(!linked("fn main() {}", "").has_other_files());
    let tree = linked("#[macro_use(a)] extern crate lib as other;", "").tree;
    assert_eq!(tree.crates[0].externs["other"], 1);
    assert_eq!(tree.crates[0].macro_uses, [MacroUse { krate: 1, listed: vec!["a".into()] }]);
}

#[test]
fn load_follows_conditional_paths_and_branches() {
    let library = r#"#[cfg_attr(feature = "off", path = "lost.rs")] #[cfg_attr(feature = "on", path = "x.rs")] mod a;
        cfg_if! { if #[cfg(feature = "off")] { mod lost; } else { mod y; } }
        cfg_select! { not(feature = "on") => { mod lost; } _ => {} }"#;
    let files = [("x.rs", "fn in_x() {}"), ("y.rs", "fn in_y() {}")];
    let tree = linked_with("use lib;", library, &files, false).tree;
    assert_eq!(["in_x", "in_y"].map(|name| &tree[tree.scope(node(&tree, name))].name), ["a", "y"]);
}

#[test]
fn expansion_guesses_names_without_those_of_members() {
    let library =
        "macro_rules! make { ($m:ident) => { trait T { fn $m(); } struct S; } } make!(method);";
    let tree = linked("use lib;", library).tree;
    let call = tree.nodes.iter().position(|node| node.kind == Kind::MacroCall).unwrap();
    assert_eq!(Resolver::new(&tree).expander.names(call), ["S", "T"]);
}

#[test]
fn resolve_sees_through_a_ring_of_globs() {
    let globs = (0..30).map(|other| format!("pub use crate::m{other}::*;")).join("");
    let library =
        (0..30).map(|it| format!("pub mod m{it} {{ {globs} pub fn f{it}() {{}} }}")).join("");
    assert_eq!(kept("fn main() { lib::m0::f17() }", &library), "f17");
}

#[test]
fn shadowing_picks_the_macro_that_rustc_would() {
    let library = "fn before() { n!() } mod a { #[macro_export] macro_rules! n { () => {} } fn inside() { n!() } }
        mod b { fn apart() { n!() } macro_rules! n { () => {} } fn hidden() { n!() } }";
    let tree = linked("use lib;", library).tree;
    let resolver = Resolver::new(&tree);
    let callee = |name| callee(&resolver, Site { node: node(&tree, name), token: 0 }, "n");
    assert!(matches!(["before", "inside"].map(callee), [Callee::Imported(_), Callee::Exported(_)]));
    assert!(["apart", "hidden"].map(callee) == [Callee::Unknown, Callee::Textual]);
}

#[test]
fn prune_keeps_what_is_named_called_or_acts() {
    let library = "pub struct A; pub struct B; impl A { pub fn called() { helper() } pub fn idle() {} } fn helper() {}
        impl Drop for B { fn drop(&mut self) {} } #[used] static ACTS: u8 = 0;
        fn hides_an_impl() { impl Clone for A { fn clone(&self) -> A { A } } } fn has_own() { struct C; impl Copy for C {} }";
    let solution = "fn main() { lib::A::called() }";
    assert_eq!(kept(solution, library), "A called helper ACTS hides_an_impl");
}

#[test]
fn prune_ends_on_aliases_that_seem_to_loop() {
    let library =
        "pub type A<B> = Vec<B>; pub type B = A<u8>; pub trait T {} impl T for B {} pub fn f() {}";
    assert_eq!(kept("use lib::f;", library), "f");
}

fn bundle(linked: Linked) -> [String; 2] {
    let Bundle { source, crates, .. } = linked.bundle(usize::MAX).unwrap();
    [source, crates]
}

#[test]
fn rewrite_respells_paths_and_keeps_the_solutions_lines() {
    let library = "pub(crate) fn a() {} pub fn f() { crate::a() }";
    let solution = "#[macro_use]\nextern crate lib;\nmod m { fn g() { lib::f() } }";
    let [source, crates] = bundle(linked(solution, library));
    let expected = "#[allow(unused_imports)]\nuse crate::bundled::lib;\nmod m { fn g() { crate::bundled::lib::f() } }";
    assert_eq!(source, expected);
    let expected = "pub(in crate::bundled::lib) fn a() {} pub fn f() { crate::bundled::lib::a() }";
    assert!(crates.contains(expected));
    let old = "mod a { pub fn x() {} } pub mod b { use a::x; pub fn f() { x(); ::a::x() } }";
    let [_, crates] = bundle(linked_with("use lib::b::f;", old, &[], true));
    assert_eq!(crates.matches("crate::bundled::lib::a::x").count(), 2);
}

#[test]
fn attributes_are_settled_and_print_cuts_what_is_off() {
    let library = r#"#![no_std] #[must_use] pub fn f() -> bool { #[cfg(feature = "off")] gone(); cfg!(feature = "on") }"#;
    let [source, crates] = bundle(linked("#![forbid(unsafe_code)] use lib::f;", library));
    assert!(source.starts_with("#![deny(unsafe_code)]"));
    assert!(crates.starts_with("#[allow(warnings, unsafe_code)]"));
    assert!(crates.contains("{\npub fn f() -> bool { cfg!(all()) }\n}"), "{crates}");
}

#[test]
fn obstacles_count_only_where_they_are_reached() {
    let library = "pub fn fine() {} pub fn reads() { include!(\"x\") } wrap! { pub fn wrapped() {} mod elsewhere; }";
    let using = |name| linked(&format!("use lib::{name};"), library).bundle(usize::MAX).err();
    assert!(using("fine").is_none());
    assert!(using("reads").unwrap().to_string().contains("`include!` in `reads`"));
    assert!(using("wrapped").unwrap().to_string().contains("a module that lies in another file"));
}

#[test]
fn minify_keeps_the_spaces_that_matter() {
    let code = "/// doc\nlet a = b - -1 ; // note\nm!( /// required\n 1. .max(& &x) );";
    assert_eq!(minify(code.into()).unwrap(), "let a=b- -1;m!(#[doc=\"\"] 1. .max(& &x));");
}
