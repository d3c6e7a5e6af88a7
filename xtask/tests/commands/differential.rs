//! Programs whose meaning could change when their crates are merged, under cargo and bundled.

use std::process::Command;

use crate::checkout::{Checkout, MANIFEST, Reply};

/// A name, a library, a solution, and what it prints.
#[rustfmt::skip]
const PROGRAMS: &[[&str; 4]] = &[
    ["two-macros-of-one-name",
        "pub mod a { #[macro_export] macro_rules! modulus { () => { 7 } } }
         pub mod b { macro_rules! modulus { () => { 5 } } pub fn reduce(x: u64) -> u64 { x % modulus!() } }",
        "fn main() { show(boj::b::reduce(6) + boj::modulus!()) }", "8"],
    ["macro-shadowed-later-and-in-a-block",
        "#[macro_export] macro_rules! n { () => { 1 } } pub fn a() -> u8 { n!() }
         pub fn b() -> u8 { let x = n!(); macro_rules! n { () => { 20 } } x + n!() }
         #[macro_use] mod m { macro_rules! n { () => { 100 } } } pub mod late { pub fn c() -> u8 { n!() } }",
        "fn main() { show((boj::a(), boj::b(), boj::late::c())) }", "(1, 21, 100)"],
    ["solution-macro-hides-a-standard-one", "pub fn f() -> String { format!(\"42\") }
         macro_rules! inner { () => { vec![1] } } pub fn g() -> usize { inner!().len() }",
        "macro_rules! format { ($($t:tt)*) => { String::new() } } #[macro_use] mod m { macro_rules! vec { ($($t:tt)*) => { [1, 2] } } }
         fn main() { show((boj::f(), boj::g(), format!(\"x\"), vec![].len())) }", "(\"42\", 1, \"\", 2)"],
    ["solution-macro-hides-an-imported-one",
        "mod a { macro_rules! p { () => { 1 } } pub(crate) use p; } mod e { #[macro_export] macro_rules! q { () => { 2 } } }
         pub mod b { use crate::{a::p, q}; pub fn f() -> u8 { p!() + q!() } }",
        "macro_rules! p { () => { 10 } } macro_rules! q { () => { 20 } } fn main() { show(boj::b::f() + p!() + q!()) }", "33"],
    ["library-macro-calls-the-solutions",
        "#[macro_export] macro_rules! inner { () => { 1 } } #[macro_export] macro_rules! outer { () => { inner!() } }",
        "macro_rules! inner { () => { 2 } } fn main() { show(boj::outer!()) }", "2"],
    ["local-inner-macros",
        "#[macro_export] macro_rules! inner { () => { 1 } } #[macro_export(local_inner_macros)] macro_rules! outer { () => { inner!() } }",
        "macro_rules! inner { () => { 2 } } fn main() { show(boj::outer!() + inner!()) }", "3"],
    ["listed-macro-use",
        "#[macro_export] macro_rules! one { () => { 1 } } #[macro_export] macro_rules! stringify { ($t:tt) => { \"no\" } }",
        "#[macro_use(one)] extern crate boj; fn main() { show((one!(), stringify!(a))) }", "(1, \"a\")"],
    ["crate-in-a-macro-is-the-callers",
        "pub const N: u8 = 1; #[macro_export] macro_rules! both { () => { (crate::N, $crate::N) } }",
        "const N: u8 = 2; fn main() { show(boj::both!()) }", "(2, 1)"],
    ["quoted-paths", "pub fn f() -> &'static str { stringify!(crate::f) }",
        "fn main() { show((stringify!(boj::f), boj::f())) }", "(\"boj::f\", \"crate::f\")"],
    ["paths-that-a-macro-prints-or-matches", "pub const N: u8 = 1;",
        "macro_rules! named { ($e:expr) => { (stringify!($e), $e) } } macro_rules! short { (boj::M) => { 7 }; ($a:ident::$b:ident) => { $a::$b }; ($($t:tt)*) => { 0 } }
         mod m { pub struct S; impl S { pub fn f() -> u8 { short!(boj::N) } } } fn main() { show((named!(boj::N), short!(boj::N), short!(boj::M), m::S::f())) }",
        "((\"boj::N\", 1), 1, 7, 1)"],
    ["crate-private-method-and-field",
        "pub struct Inner { pub size: u8 } pub struct Tree { pub(crate) size: u8, inner: Inner }
         impl Inner { pub fn len(&self) -> u8 { 5 } } impl Tree { pub(in crate) fn len(&self) -> u8 { 8 } }
         impl std::ops::Deref for Tree { type Target = Inner; fn deref(&self) -> &Inner { &self.inner } }
         pub fn tree() -> Tree { let t = Tree { size: 9, inner: Inner { size: 1 } }; assert!(t.len() < t.size); t }",
        "fn main() { show((boj::tree().len(), boj::tree().size)) }", "(5, 1)"],
    ["crate-private-item-under-a-glob", "pub(crate) fn drop(_: u8) -> u8 { 1 } pub fn f() -> u8 { drop(0) }",
        "use boj::*; fn main() { show((f(), drop(0))) }", "(1, ())"],
    ["method-named-in-macro-arguments",
        "pub struct Set(pub Vec<u64>); impl Set { pub fn len(&self) -> usize { 1 } pub fn first(&self) -> u8 { 7 } }
         impl std::ops::Deref for Set { type Target = [u64]; fn deref(&self) -> &[u64] { &self.0 } }",
        "macro_rules! call { ($v:expr, $($t:tt)*) => { $v.$($t)* } }
         fn main() { macro_rules! get { ($v:ident $m:ident) => { $v.$m() } } let set = boj::Set(vec![1, 1]); show((call!(set, len()), get!(set first))) }", "(1, 7)"],
    ["module-named-like-a-crate", "pub mod itertools { pub fn max(_: [u64; 2]) -> Option<u64> { Some(0) } }",
        "mod a { use boj::itertools; pub fn f() -> [Option<u64>; 2] { [itertools::max([4, 1]), ::itertools::max([4, 1])] } }
         mod b { use boj::*; pub fn f() -> Option<u64> { itertools::max([4, 1]) } }
         fn main() { let inner = { use boj::itertools; itertools::max([4, 1]) }; show((a::f(), b::f(), inner, itertools::max([4, 1]))) }",
        "([Some(0), Some(4)], Some(0), Some(0), Some(4))"],
    ["module-named-like-the-standard-library", "mod core { pub mod cmp { pub fn max(_: u8, _: u8) -> u8 { 0 } } } pub fn f() -> u8 { core::cmp::max(1, 2) }",
        "mod bundled {} fn main() { show(boj::f()) }", "0"],
    ["features", "pub fn f() -> [bool; 2] { [cfg!(feature = \"wide\"), helper::IS_TESTING] }",
        "#[cfg(feature = \"wide\")] const N: u8 = 1; #[cfg(not(feature = \"wide\"))] const N: u8 = 2; fn main() { show((N, cfg!(feature = \"wide\"), boj::f())) }",
        "(1, true, [true, false])"],
    ["feature-passed-to-a-macro", "#[macro_export] macro_rules! has { ($($c:tt)*) => { cfg!($($c)*) } } pub fn f() -> bool { has!(feature = \"wide\") }",
        "fn main() { show((boj::f(), boj::has!(feature = \"wide\"), helper::callers_width!())) }", "(true, true, true)"],
    ["module-made-by-a-macro", "",
        "macro_rules! same { ($i:item) => { $i } } same!(mod itertools { pub fn max(_: [u8; 1]) -> u8 { 0 } });
         fn main() { show(self::itertools::max([1]) + inner::f()) } mod inner { pub fn f() -> u8 { itertools::max([1]).unwrap() } }", "1"],
    ["build-script", "", "fn main() { show(helper::IS_SCRIPTED) }", "true"],
    ["global-allocator",
        "use std::alloc::*; pub static mut USED: bool = false;
         mod hidden { use super::*; struct A; #[global_allocator] static IT: A = A;
             unsafe impl GlobalAlloc for A { unsafe fn alloc(&self, l: Layout) -> *mut u8 { USED = true; System.alloc(l) } unsafe fn dealloc(&self, _: *mut u8, _: Layout) {} } }",
        "#![forbid(unused_must_use)] fn main() { std::hint::black_box(vec![1]); show(unsafe { boj::USED }) }", "true"],
    ["impls-inside-unused-items",
        "pub struct G; pub static mut DROPS: u8 = 0; pub trait Name { fn name(&self) -> u8 { 0 } } impl Name for G {}
         mod a { fn unused() { impl Drop for crate::G { fn drop(&mut self) { unsafe { crate::DROPS += 1 } } } } }
         mod b { const _: () = { impl crate::G { pub fn name(&self) -> u8 { 9 } } }; }",
        "use boj::Name; fn main() { let name = boj::G.name(); show((name, unsafe { boj::DROPS })) }", "(9, 1)"],
    ["extern-crate", "pub extern crate alloc; pub mod io { pub fn f() -> alloc::vec::Vec<u8> { alloc::vec![1] } }",
        "extern crate boj; extern crate itertools as it; use self::boj::io; mod m { pub fn g() -> Option<u8> { it::max([2]) } }
         fn main() { show((io::f(), m::g(), boj::alloc::vec![3])) }", "([1], Some(2), [3])"],
    ["shebang-and-forbid", "pub fn f() -> u8 { unsafe { *[4].get_unchecked(0) } }",
        "#!/usr/bin/env run\n#![forbid(unsafe_code)]\nfn main() { show((boj::f(), line!())) }", "(4, 3)"],
    ["docs-that-a-macro-requires", "macro_rules! make { (#[doc = $text:literal] $name:ident) => { pub const $name: &str = $text; } } make!(/** hi */ A);",
        "fn main() { show(boj::A) }", "\" hi \""],
];

#[test]
fn a_bundle_prints_what_cargo_does() {
    let checkout = Checkout::empty();
    let manifest = MANIFEST.replace("default = []", "default = ['wide']\nwide = []");
    let helper = "helper = { path = 'helper' }\n[dev-dependencies]\nhelper = { path = 'helper', features = ['testing'] }";
    checkout
        .write("Cargo.toml", manifest + helper)
        .write("helper/Cargo.toml", "[package]\nname = 'helper'\n[features]\ntesting = []")
        .write("helper/build.rs", "fn main() { println!(\"cargo:rustc-cfg=scripted\") }")
        .write("helper/src/lib.rs", "mod a { pub const X: bool = cfg!(feature = \"testing\"); } pub use b::*;
            #[macro_export] macro_rules! callers_width { () => { cfg!(feature = \"wide\") } }
            mod b { pub use a::X as IS_TESTING; pub const IS_SCRIPTED: bool = cfg!(scripted) && !::a::X; }");
    for [name, library, solution, printed] in PROGRAMS {
        println!("{name}");
        let show = "\nfn show(value: impl std::fmt::Debug) { std::print!(\"{value:?}\") }";
        checkout
            .write("src/lib.rs", library)
            .write("src/bin/differential.rs", format!("{solution}{show}"));
        assert_eq!(
            Reply::of(checkout.command("cargo").args(["run", "--quiet"])).is(0, &[]).stdout,
            *printed
        );
        checkout.xtask(&["bundle", "differential", "--no-check", "-o", "Main.rs"]).is(0, &[]);
        Reply::of(checkout.command("rustc").args(["--edition=2021", "Main.rs"])).is(0, &[]);
        assert_eq!(Reply::of(&mut Command::new(checkout.root.join("Main"))).stdout, *printed);
    }
}

#[test]
fn a_name_that_one_text_cannot_serve_is_an_error() {
    let library = "#[macro_export] macro_rules! inner { () => { 1 } } #[macro_export] macro_rules! outer { () => { inner!() } }
        pub fn f() -> u8 { outer!() }";
    let solution =
        "macro_rules! inner { () => { 2 } } fn main() { print!(\"{}\", boj::outer!() + boj::f()) }";
    let checkout = Checkout::empty();
    checkout.write("src/lib.rs", library).write("src/bin/p1.rs", solution);
    checkout.xtask(&["bundle", "p1"]).is(2, &["cannot bundle `outer!`: the `inner` in it"]);
    checkout.write("src/bin/p1.rs", "macro_rules! has { ($f:literal) => { cfg!(feature = $f) } } fn main() { has!(\"default\"); }");
    checkout.xtask(&["bundle", "p1"]).is(2, &["cannot bundle `has!`: the feature"]);
    checkout.write(
        "src/bin/p1.rs",
        "macro_rules! is_f { (boj::f) => { 1 }; ($($t:tt)*) => { 0 } }
        macro_rules! ask { () => { is_f!(boj::f) } } fn main() { print!(\"{}\", ask!()) }",
    );
    checkout.xtask(&["bundle", "p1"]).is(2, &["call of `is_f!`: a pattern matches on `boj`"]);
}
