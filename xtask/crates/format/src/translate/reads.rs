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
    pub(super) fn read(
        &mut self,
        method: &str,
        arguments: &[Node],
        variable: &str,
    ) -> Outcome<Option<Meaning>> {
        let meanings =
            Vec::from_iter(arguments.iter().map(|argument| self.variables.meaning(argument)));
        match (method, &meanings[..]) {
            ("Space", _) | ("Char", [Some(Constant(32))]) => self.needs_space = false,
            ("Eoln", _) | ("Char", [Some(Constant(10))]) => self.end_line(),
            ("Eof", _) => {}
            _ => return self.value(method, meanings, variable).map(Some),
        }
        Ok(None)
    }

    fn value(
        &mut self,
        method: &str,
        mut arguments: Vec<Option<Meaning>>,
        variable: &str,
    ) -> Outcome<Meaning> {
        let subject = if variable.is_empty() { method } else { variable };
        let computed = |what: &str| format!("{what} of `{subject}` is computed");
        let (kind, count) = match method.strip_suffix('s').filter(|_| !arguments.is_empty()) {
            Some(kind) => {
                let count = arguments.remove(0).as_ref().and_then(Meaning::number);
                (kind, Some(count.ok_or_else(|| computed("the length"))?))
            }
            None => (method, None),
        };
        let label = arguments.iter().skip(1).flatten().find_map(Meaning::text);
        let name =
            self.draft.name(if variable.is_empty() { label.unwrap_or_default() } else { variable });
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
            let mut bounds = match &arguments[..] {
                [least, most, ..] => {
                    [least, most].map(|bound| bound.as_ref().and_then(Meaning::number))
                }
                _ => [!widest, widest].map(|bound| Constant(bound).number()),
            };
            if kind.contains("Double") || kind.contains("Real") {
                let decimals = if let Some(Some(Constant(most))) = arguments.get(3) {
                    (*most).clamp(0, 15) as usize
                } else {
                    6
                };
                let least =
                    bounds[0].as_ref().and_then(|text| bare(text.clone()).parse::<f64>().ok());
                bounds[0] = least.map(|least| format!("{least:.decimals$}"));
            }
            let [Some(least), Some(most)] = bounds else { return Err(computed("a bound")) };
            self.draft
                .bounds
                .push((name.clone(), format!("{} ≤ {name} ≤ {}", bare(least), bare(most))));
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
