//! An input with its structure: which list, row or test case each value belongs to.

use crate::{Format, LoopId, Name, NameId, Value};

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
                rounds.iter().for_each(|round| Self::visit(round, see));
            }
        }
    }

    pub fn change(parts: &mut [Self], edit: &mut impl FnMut(&mut Self)) {
        for part in parts {
            edit(part);
            if let Self::Rounds(_, rounds) = part {
                rounds.iter_mut().for_each(|round| Self::change(round, edit));
            }
        }
    }
}

pub fn text_of(format: &Format, parts: &[Part]) -> String {
    let (mut text, mut is_line_begun) = (String::new(), false);
    Part::visit(parts, &mut |part| {
        let is_token = !matches!(part, Part::LineEnd | Part::Rounds(..));
        if is_token && std::mem::replace(&mut is_line_begun, true) {
            text.push(' ');
        }
        match part {
            Part::Number(name, value) => format.names[*name].write(&mut text, *value),
            Part::Word(_, letters) => text.extend(letters),
            Part::Text(fixed) => text += fixed,
            Part::LineEnd => {
                text.push('\n');
                is_line_begun = false;
            }
            Part::Rounds(..) => {}
        }
    });
    text
}

impl Name {
    pub fn show(&self, value: Value) -> String {
        let mut text = String::new();
        self.write(&mut text, value);
        text
    }

    #[inline]
    pub(crate) fn write(&self, text: &mut String, value: Value) {
        if let (0, Ok(small)) = (self.decimals, i64::try_from(value)) {
            return text.push_str(itoa::Buffer::new().format(small));
        }
        let digits = format!("{:01$}", value.unsigned_abs(), self.decimals as usize + 1);
        let (whole, fraction) = digits.split_at(digits.len() - self.decimals as usize);
        let point = if fraction.is_empty() { "" } else { "." };
        text.extend([if value < 0 { "-" } else { "" }, whole, point, fraction]);
    }
}

/// `None` unless it is a plain number that needs no more decimals than those.
pub fn parse_number(token: &str, decimals: u32) -> Option<Value> {
    if let (0, Ok(value)) = (decimals, token.parse()) {
        return Some(value);
    }
    let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
    let (fraction, digits) = (fraction.trim_end_matches('0'), decimals as usize);
    let fits =
        digits > 0 && fraction.len() <= digits && fraction.bytes().all(|it| it.is_ascii_digit());
    let has_digit = token.contains(|c: char| c.is_ascii_digit());
    (fits && has_digit).then(|| format!("{whole}{fraction:0<digits$}").parse().ok())?
}
