//! Rust.

use super::build::{Builder, Profile};
use super::recipe::{Recipe, Source, stack_flag, words};
use super::stamp::RULE_FILE;

pub fn recipe(source: Source, builder: &Builder) -> Recipe {
    let (mut compile, edition) = (vec![builder.rustc.clone().into()], builder.site.edition());
    let checks = "-g -Copt-level=1 -Coverflow-checks -Cdebug-assertions";
    compile.extend(words(&format!("--edition {edition} --crate-name main")));
    compile.extend(words(if builder.profile >= Profile::Checked { checks } else { "-O" }));
    compile.push(format!("--emit=link,dep-info={RULE_FILE}").into());
    compile.extend(rustc_stack_flag(builder.stack_bytes).map(Into::into));
    Recipe::native(compile, source, format!("Rust {edition}"))
}

/// The flag for rustc that sets the stack, on the systems where that is done by the linker.
pub fn rustc_stack_flag(bytes: u64) -> Option<String> {
    let of_msvc = cfg!(target_env = "msvc").then(|| format!("/STACK:{bytes}"));
    Some(format!("-Clink-arg={}", of_msvc.or(stack_flag(bytes))?))
}
