//! From the source of a testlib validator to the text of a format.
//!
//! `lexer` and `parser` make a tree of `node`s, and `statements` walks `main` once. `reads` become the
//! picture of the `draft`, and `checks` its rules. A check that is lost costs discarded inputs and
//! never an illegal one, since the validator still sees them all.

mod checks;
mod draft;
mod finish;
mod guess;
mod inline;
mod kinds;
mod lexer;
mod loops;
mod meaning;
mod node;
mod parser;
mod reads;
mod statements;
#[cfg(test)]
mod tests;
mod variables;
mod walker;
mod word;

pub use finish::{Translation, Untranslated};
use walker::{Outcome, Walker};

/// Translates a validator. The format reads all of `examples`, which are legal inputs.
pub fn translate(code: &str, examples: &[String]) -> Result<Translation, Untranslated> {
    let mut walker = Walker::new();
    match walk_main(code, &mut walker) {
        Ok(()) => finish::finish(walker.draft, examples),
        Err(why) => Err(finish::give_up(walker.draft, why)),
    }
}

fn walk_main(code: &str, walker: &mut Walker) -> Outcome<()> {
    let tokens = lexer::tokens(code)?;
    walker.draft.hints.literals =
        tokens.iter().filter_map(|token| lexer::unquoted(token)).collect();
    let mut file = parser::parse(tokens);
    // A helper class is no part of the walk until `main` calls it.
    file.retain(|node| node.head != "?");
    statements::block(walker, &file)?;
    let main = walker.functions.remove("main()").and_then(|mut main| main.parts.pop());
    statements::block(walker, &[main.ok_or("it has no `main`")?])?;
    if !walker.draft.line.is_empty() {
        walker.end_line();
    }
    Ok(())
}
