//! What a format can learn from inputs that are known to be legal, and their test cases.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Format, Kind, Part, text_of};

impl Format {
    /// Remembers the numbers that a sample repeats, so that drawn inputs have them too.
    pub fn learn_from(&mut self, sample: &str) {
        let mut counts = BTreeMap::new();
        let parts = self.read(sample).map(|reading| reading.parts).unwrap_or_default();
        Part::visit(&parts, &mut |part| {
            if let Part::Number(name, value) = *part {
                *counts.entry((name, value)).or_insert(0) += 1;
            }
        });
        for ((name, value), _) in counts.into_iter().filter(|&(_, count)| count > 2) {
            self.names[name].favourites.push(value);
        }
    }

    /// This format with each further rule, such as `distinct` or `tree`, that all of `inputs` keep.
    /// A wrong guess only means that fewer inputs are drawn.
    pub fn narrowed_to(&self, inputs: &[String]) -> Option<Self> {
        let mut guesses = Vec::new();
        for repeat in self.loops.iter().filter(|repeat| !repeat.places.is_empty()) {
            let places = self.places[repeat.values()].iter();
            let own =
                places.filter(|place| place.path.len() == self.path_to(repeat.parent).len() + 1);
            let names = own.map(|place| &self.names[place.name]);
            let names = names.filter(|name| !name.is_size || name.pattern().is_some());
            let names = Vec::from_iter(
                names.filter(|name| !matches!(name.kind, Kind::Rounds)).map(|name| &name.text),
            );
            // A rule on the list of `repeat N: A[M]` goes below that line, to hold for each row.
            let is_row = repeat.parent.is_some_and(|id| self.loops[id].at.line == repeat.at.line);
            let mut guess = |rule: String| guesses.push((repeat.at.line, is_row, rule));
            for name in &names {
                ["distinct", "sorted"].iter().for_each(|call| guess(format!("{call}({name})")));
            }
            for pair in names.windows(2) {
                for call in ["tree", "connected", "simple", "acyclic", "distinct"] {
                    guess(format!("{call}({}, {})", pair[0], pair[1]));
                }
            }
        }
        for (place, rows) in self.places.iter().filter_map(|place| Some((place, place.rows?))) {
            let name = &self.names[place.name].text;
            let rules = [
                "rim(_, 0)",
                "rim(_, 1)",
                "rim(_, \"#\")",
                "diagonal(_, 0)",
                "symmetric(_)",
                "distinct(_)",
            ];
            guesses.extend(
                rules.map(|rule| (self.loops[rows].at.line, false, rule.replace('_', name))),
            );
        }
        for name in self.names.iter().filter(|name| name.pattern().is_some()) {
            guesses.push((name.at.line, false, format!("distinct_letters({})", name.text)));
        }
        // From the bottom up, so that the lines above keep their numbers.
        guesses.sort_by_key(|&(line, is_row, _)| std::cmp::Reverse((line, is_row)));
        let mut lines = self.with_letters_of(inputs);
        let mut narrowed = Self::parse(&lines.join("\n")).ok()?;
        for (line, is_row, rule) in guesses {
            let indent: String =
                lines[line - 1].chars().take_while(|c| c.is_whitespace()).collect();
            let (at, more) = if is_row { (line, "    ") } else { (line - 1, "") };
            lines.insert(at, indent + more + &rule);
            match Self::parse(&lines.join("\n")) {
                Ok(Some(format)) if inputs.iter().all(|input| format.check(input).is_ok()) => {
                    narrowed = Some(format)
                }
                _ => drop(lines.remove(at)),
            }
        }
        narrowed
    }

    /// The format's lines, in which a word of any letters has only those that it has in `inputs`.
    fn with_letters_of(&self, inputs: &[String]) -> Vec<String> {
        let mut seen = BTreeMap::<_, BTreeSet<char>>::new();
        for reading in inputs.iter().flat_map(|input| self.read(input)) {
            Part::visit(&reading.parts, &mut |part| {
                if let Part::Word(name, letters) = part {
                    seen.entry(*name).or_default().extend(letters);
                }
            });
        }
        let mut lines = self.lines.clone();
        for (name, letters) in seen {
            let class = regex_syntax::escape(&String::from_iter(letters));
            let [any, few] =
                [r" -\~", &class].map(|it| format!("{} is [{it}]", self.names[name].text));
            lines.iter_mut().for_each(|line| *line = line.replace(&any, &few));
        }
        lines
    }

    /// An input for each test case, if `input` has from two to `most` of them.
    pub fn test_cases_apart(&self, input: &str, most: usize) -> Option<Vec<String>> {
        let mut frame = self.test_cases.and_then(|_| self.read(input).ok())?.parts;
        let at = frame.iter().position(|part| matches!(part, Part::Rounds(..)))?;
        let Part::Rounds(id, cases) = std::mem::replace(&mut frame[at], Part::LineEnd) else {
            return None;
        };
        if let Part::Number(_, count) = &mut frame[0] {
            *count = 1;
        }
        (2..=most).contains(&cases.len()).then_some(())?;
        let alone = |case| {
            frame[at] = Part::Rounds(id, vec![case]);
            Some(text_of(self, &frame)).filter(|text| self.check(text).is_ok())
        };
        cases.into_iter().map(alone).collect()
    }
}
