//! From a draft to a format that parses and reads the examples, or to a draft for the user to finish.

use itertools::Itertools;

use super::draft::{Draft, Ending, Line, text_of};
use super::guess::{free_line, guess_kinds};
use crate::format::Format;

/// A format that was made from a validator.
#[derive(Debug)]
pub struct Translation {
    pub text: String,
    /// Whether its kinds of line were taken from the examples, so that it may lack some.
    pub is_guessed: bool,
}

/// A translation that was given up.
#[derive(Debug)]
pub struct Untranslated {
    pub why: String,
    /// The part that was understood.
    pub draft: String,
    /// Whether more examples could finish it, by showing its kinds of line.
    pub wants_examples: bool,
}

/// What is wrong with the text of a format.
struct Fault {
    line: usize,
    why: String,
}

/// The format of a draft that is whole.
pub fn finish(mut draft: Draft, examples: &[String]) -> Result<Translation, Untranslated> {
    let why = match sound_text(&draft, examples) {
        Ok(text) => return Ok(Translation { text, is_guessed: false }),
        Err(why) => why,
    };
    let wants_examples = free_line(&draft).is_some();
    let unguessed = Untranslated { wants_examples, ..give_up_on(&draft, why) };
    if guess_kinds(&mut draft, examples).is_none() {
        return Err(unguessed);
    }
    let Ok(text) = sound_text(&draft, examples) else { return Err(unguessed) };
    let remark =
        "// The kinds of line are those of the known inputs. The statement may have more.\n";
    Ok(Translation { text: text + remark, is_guessed: true })
}

/// What there is of a draft whose walk ended early.
pub fn give_up(mut draft: Draft, why: String) -> Untranslated {
    let line = format!("{} // and so on", std::mem::take(&mut draft.line).join(" "));
    draft.add_line(line.trim_start().into());
    while draft.depth() > 0 {
        let block = draft.blocks.pop().expect("it is open");
        let head = match &block.ending {
            Ending::Count(count) => count.clone(),
            Ending::Until(last) => format!("until {last}"),
            Ending::Unknown | Ending::None => "until end".into(),
        };
        draft.add_repeat(&head, block);
    }
    give_up_on(&draft, why)
}

fn give_up_on(draft: &Draft, why: String) -> Untranslated {
    let body = text_of(&draft.lines()) + &comments(&draft.untranslated);
    Untranslated { draft: format!("// Not finished: {why}.\n{body}"), why, wants_examples: false }
}

/// The text without each rule that the format can do without, and that is at fault.
fn sound_text(draft: &Draft, examples: &[String]) -> Result<String, String> {
    let mut lines = draft.lines();
    let mut lost = draft.untranslated.clone();
    while let Some(Fault { line, why }) = first_fault(&lines, examples) {
        let Some(check) = lines.get(line.wrapping_sub(1)).and_then(|line| line.check.clone())
        else {
            return Err(why);
        };
        lines.remove(line - 1);
        lost.push(check);
    }
    Ok(text_of(&lines) + &comments(&lost))
}

fn first_fault(lines: &[Line], examples: &[String]) -> Option<Fault> {
    let format = match Format::parse(&text_of(lines)) {
        Err(error) => return Some(Fault { line: error.at.line, why: error.what }),
        Ok(None) => return Some(Fault { line: 0, why: "it reads nothing".into() }),
        Ok(Some(format)) => format,
    };
    let refusal = examples.iter().find_map(|example| format.check(example).err())?;
    Some(Fault {
        line: refusal.rule.line,
        why: format!("the result refuses a stored input, at {refusal}"),
    })
}

fn comments(lost_checks: &[String]) -> String {
    lost_checks.iter().dedup().map(|check| format!("// Not translated: {check:.200}\n")).join("")
}
