//! From the source of a testlib validator to the text of a format.
//!
//! `cpp` parses it, and `statements` walks `main` once. `reads` become the picture of the `draft`,
//! and `checks` its rules. A check that is lost costs discarded inputs and never an illegal one,
//! since the validator still sees them all.

mod checks;
mod cpp;
mod draft;
mod kinds;
mod meaning;
mod reads;
mod statements;
#[cfg(test)]
mod tests;
mod walker;

use walker::Walker;

/// The format reads all of `examples`, which are legal inputs. The error is why there is none.
pub fn translate(code: &str, examples: &[String]) -> Result<String, Untranslated> {
    translate_all(code, examples).map_err(|why| Untranslated { why, draft: String::new() })
}
pub struct Untranslated {
    pub why: String,
    pub draft: String,
}
fn translate_all(code: &str, examples: &[String]) -> Result<String, String> {
    let mut walker = Walker { fuel: 20_000, ..Walker::default() };
    walker.draft.blocks.push(Default::default());
    // A helper class is no part of the walk until `main` calls it.
    let understood = cpp::parse(code).into_iter().filter(|node| node.head != "?");
    walker.statements(&Vec::from_iter(understood))?;
    let main = walker.functions.remove("main()").and_then(|mut main| main.parts.pop());
    walker.statements(&[main.ok_or("it has no `main`")?])?;
    if !walker.draft.line.is_empty() {
        walker.end_line();
    }
    walker.draft.finish(examples)
}
