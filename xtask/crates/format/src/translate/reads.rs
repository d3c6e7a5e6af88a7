//! A validator's reads, as pieces of the picture.

use super::cpp::Node;
use super::draft::Word;
use super::meaning::Meaning::{self, *};
use super::meaning::bare;
use super::walker::{Outcome, Walker};

impl Walker {
    pub(super) fn end_line(&mut self) {
        self.needs_space = false;
        if self.fork.is_some() {
            return self.has_line_ended = true;
        }
        let pieces = std::mem::take(&mut self.draft.line);
        self.draft.add_line(if pieces.is_empty() { "\"\"".into() } else { pieces.join(" ") });
    }

    pub(super) fn add_piece(&mut self, piece: String) -> Outcome<()> {
        if !self.conditions.is_empty() || self.has_line_ended {
            return Err("it reads under a condition".into());
        } else if std::mem::replace(&mut self.needs_space, true) {
            return Err("it reads two values with no space between them".into());
        }
        self.draft.line.push(piece);
        Ok(())
    }

    /// `inf.readInt(...)` and its like. `variable` is where the value goes.
    pub(super) fn read(&mut self, call: &Node, variable: &str) -> Outcome<Option<Meaning>> {
        match (&call.head[".read".len()..], &self.variables.operands(call)[1..]) {
            ("Space", _) | ("Char", [Some(Constant(32))]) => self.needs_space = false,
            ("Eoln", _) | ("Char", [Some(Constant(10))]) => self.end_line(),
            ("Eof", _) => {}
            (method, arguments) => return self.value(method, arguments, variable).map(Some),
        }
        Ok(None)
    }

    fn value(&mut self, method: &str, all: &[Option<Meaning>], variable: &str) -> Outcome<Meaning> {
        let subject = if variable.is_empty() { method } else { variable };
        let computed = |what: &str| format!("{what} of `{subject}` is computed");
        let number = |argument: &Option<Meaning>| argument.as_ref()?.number();
        let (kind, count, arguments) = match (method.strip_suffix('s'), all) {
            (Some(kind), [count, rest @ ..]) => {
                (kind, Some(number(count).ok_or(computed("the length"))?), rest)
            }
            _ => (method, None, all),
        };
        let label = arguments.iter().skip(1).flatten().find_map(Meaning::text).unwrap_or_default();
        let name = self.draft.name(if variable.is_empty() { label } else { variable });
        let is_line = ["Line", "String"].contains(&kind);
        let meaning = if is_line || ["Token", "Word", "Char"].contains(&kind) {
            let pattern = match arguments.first() {
                Some(Some(Text(pattern))) => pattern,
                Some(_) => return Err(computed("the pattern")),
                None if is_line => r"[\ -~]*",
                None if kind == "Char" => "[!-~]",
                None => "[!-~]+",
            };
            self.draft.words.push(Word::new(name.clone(), pattern));
            if kind == "Char" { Letter(name.clone()) } else { Word(name.clone()) }
        } else {
            let widest = if kind.contains("Long") { i64::MAX.into() } else { i128::from(i32::MAX) };
            let [mut least, most] = match arguments {
                [least, most, ..] => [least, most].map(number),
                _ => [!widest, widest].map(|bound| Constant(bound).number()),
            };
            if kind.contains("Double") || kind.contains("Real") {
                let decimals =
                    if let Some(&Some(Constant(most))) = arguments.get(3) { most } else { 6 };
                let real = least.and_then(|text| bare(text).parse::<f64>().ok());
                least = real.map(|real| format!("{real:.*}", decimals.clamp(0, 15) as usize));
            }
            let (least, most) = least.map(bare).zip(most.map(bare)).ok_or(computed("a bound"))?;
            self.draft.bounds.push((name.clone(), format!("{least} ≤ {name} ≤ {most}")));
            Number(name.clone())
        };
        match count {
            Some(count) if is_line => self.draft.add_line(format!("repeat {count}: {name}")),
            Some(count) => self.add_piece(format!("{name}[{count}]"))?,
            None => self.add_piece(name).map(|()| is_line.then(|| self.end_line())).map(drop)?,
        }
        Ok(meaning)
    }
}
