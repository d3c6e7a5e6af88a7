//! Rust.

use super::build::{Builder, Profile};
use super::recipe::{Recipe, Source, stack_flag, words};
use super::stamp::RULE_FILE;

pub fn recipe(source: Source, builder: &Builder) -> Recipe {
    let (mut compile, edition) = (vec![builder.rustc.clone().into()], builder.site.edition());
    compile.extend(words(&["--edition", edition, "--crate-name", "main"]));
    compile.extend(words(match builder.profile {
        Profile::Checked | Profile::Strict => {
            &["-g", "-Copt-level=1", "-Coverflow-checks", "-Cdebug-assertions"]
        }
        Profile::Judge | Profile::Quick => &["-O"],
    }));
    compile.push(format!("--emit=link,dep-info={RULE_FILE}").into());
    compile.extend(rustc_stack_flag(builder.stack_bytes).map(Into::into));
    Recipe::native(compile, source, format!("Rust {edition}"))
}

/// The flag for rustc that sets the stack, on the systems where that is done by the linker.
pub fn rustc_stack_flag(bytes: u64) -> Option<String> {
    let flag =
        if cfg!(target_env = "msvc") { Some(format!("/STACK:{bytes}")) } else { stack_flag(bytes) };
    Some(format!("-Clink-arg={}", flag?))
}
