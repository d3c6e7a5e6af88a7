//! An input with its structure: which list, row or test case each value belongs to.

use crate::expr::NameId;
use crate::format::Format;
use crate::interval::Value;
use crate::model::LoopId;

/// A piece of an input.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Number(NameId, Value),
    Word(NameId, Vec<char>),
    Text(Box<str>),
    LineEnd,
    /// The parts of each round.
    Rounds(LoopId, Vec<Vec<Part>>),
}

impl Part {
    /// Shows `see` every part, a loop before what it holds.
    pub fn visit<'a>(parts: &'a [Self], see: &mut impl FnMut(&'a Self)) {
        for part in parts {
            see(part);
            if let Self::Rounds(_, rounds) = part {
                for round in rounds {
                    Self::visit(round, see);
                }
            }
        }
    }

    /// Lets `edit` change every part, in the same order.
    pub fn change(parts: &mut [Self], edit: &mut impl FnMut(&mut Self)) {
        for part in parts {
            edit(part);
            if let Self::Rounds(_, rounds) = part {
                for round in rounds {
                    Self::change(round, edit);
                }
            }
        }
    }
}

/// The text of an input as it is written, with single spaces between the tokens of a line.
#[derive(Default)]
pub struct Writer {
    pub text: String,
    is_line_begun: bool,
}

impl Writer {
    /// The text, ready for the next token to be added.
    #[inline]
    pub fn token(&mut self) -> &mut String {
        if self.is_line_begun {
            self.text.push(' ');
        }
        self.is_line_begun = true;
        &mut self.text
    }

    pub fn end_line(&mut self) {
        self.text.push('\n');
        self.is_line_begun = false;
    }
}

/// The text that some parts stand for.
pub fn text_of(format: &Format, parts: &[Part]) -> String {
    let mut writer = Writer::default();
    Part::visit(parts, &mut |part| match part {
        Part::Number(name, value) => format.names[*name].write(writer.token(), *value),
        Part::Word(_, letters) => writer.token().extend(letters),
        Part::Text(fixed) => writer.token().push_str(fixed),
        Part::LineEnd => writer.end_line(),
        Part::Rounds(..) => {}
    });
    writer.text
}
