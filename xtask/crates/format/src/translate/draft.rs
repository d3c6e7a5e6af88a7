//! The format so far, and its text.

use itertools::Itertools;

use super::meaning::Letters;
use crate::Format;
use crate::syntax::is_built_in;

const KEYWORDS: [&str; 8] = ["repeat", "until", "end", "as", "is", "or", "and", "in"];

#[derive(Default)]
pub struct Draft {
    pub names: Vec<String>,
    /// The blocks that are open, outermost first.
    pub blocks: Vec<Block>,
    /// The pieces of the line in hand.
    pub line: Vec<String>,
    pub words: Vec<Word>,
    /// Each with the name that it bounds.
    pub bounds: Vec<(String, String)>,
    pub untranslated: Vec<String>,
}

#[derive(Default)]
pub struct Block {
    pub lines: Vec<Line>,
    pub rules: Vec<Line>,
    /// For a loop with no count: what ends it, and the most rounds.
    pub last_line: Option<String>,
    pub most: Option<i128>,
}

#[derive(Clone)]
pub struct Line {
    pub text: String,
    /// For a rule that the format can do without, the check that it came from.
    pub check: Option<String>,
}

pub struct Word {
    pub name: String,
    /// Either these and a count such as `{1,10}`, or else a whole pattern.
    pub letters: Option<Letters>,
    pub rest: String,
}

pub fn mentions(text: &str, name: &str) -> bool {
    regex!(r#""[^"]*"|\w+"#).find_iter(text).any(|word| word.as_str() == name)
}

impl Word {
    /// In testlib's patterns a space and a dot are not what they are in ours.
    pub fn new(name: String, pattern: &str) -> Self {
        let pattern = pattern.replace("[^]", r"[\ -~]");
        let (mut plain, mut letters) = (String::new(), pattern.chars());
        let (mut is_in_class, mut is_in_count) = (false, false);
        while let Some(letter) = letters.next() {
            match letter {
                '\\' => plain.extend(letters.next().map(escaped)),
                // `[^ ]` is meant to refuse spaces, though testlib drops the space there too.
                ' ' if !plain.ends_with("[^") => {}
                '\t' | '\r' | '\n' => plain.extend(letter.escape_default()),
                '[' | '&' | '~' | '/' if is_in_class => plain += &escaped(letter),
                '.' | '$' | '^' if !is_in_class && !is_in_count => plain += &escaped(letter),
                _ => {
                    is_in_class = letter == '[' || is_in_class && letter != ']';
                    is_in_count = !is_in_class && (letter == '{' || is_in_count && letter != '}');
                    plain.push(letter);
                }
            }
        }
        let of_class = regex!(r"^(.*\])([+*]?|\{[^}\]]*\})$").captures(&plain).and_then(|parts| {
            let format = Format::parse(&format!("x\nx is {}", &parts[1])).ok()??;
            let letters = Letters::from_iter(format.names[0].pattern()?.alphabet.iter().copied());
            (format.names[0].bounds.value() == Some(1)).then(|| (letters, parts[2].to_owned()))
        });
        let (letters, count) = of_class.unzip();
        Self { name, letters, rest: count.unwrap_or(plain) }
    }

    fn rule(&self) -> String {
        let letters = Vec::from_iter(self.letters.iter().flatten().copied());
        let mut runs = letters.chunk_by(|&a, &b| a as u32 + 1 == b as u32).map(|run| match run {
            [first, _, _, .., last] => format!("{}-{}", escaped(*first), escaped(*last)),
            _ => run.iter().copied().map(escaped).collect(),
        });
        let class = self.letters.as_ref().map(|_| format!("[{}]", runs.join("")));
        format!("{} is {}{}", self.name, class.unwrap_or_default(), self.rest)
    }
}

fn escaped(letter: char) -> String {
    regex_syntax::escape(&letter.to_string())
}

impl Draft {
    /// A new name, as like `wish` as a format allows.
    pub fn name(&mut self, wish: &str) -> String {
        let wish =
            regex!(r"^[\d_]*([A-Za-z]\w*)").captures(wish).map_or("x", |it| it.extract::<1>().1[0]);
        let is_free = |it: &String| {
            !self.names.contains(it) && !KEYWORDS.contains(&&**it) && !is_built_in(it)
        };
        let mut names =
            [wish.into()].into_iter().chain((2..).map(|number| format!("{wish}{number}")));
        let name = names.find(is_free).expect("the numbers never end");
        self.names.push(name.clone());
        name
    }

    pub fn word(&mut self, name: &str) -> Option<&mut Word> {
        self.words.iter_mut().find(|word| word.name == name)
    }

    pub fn block(&mut self) -> &mut Block {
        self.blocks.last_mut().expect("the outermost stays open")
    }

    pub fn add_line(&mut self, text: String) {
        self.block().lines.push(Line { text, check: None });
    }

    pub fn add_repeat(&mut self, head: &str, Block { lines, rules, .. }: Block) {
        if let ([only], []) = (&lines[..], &rules[..]) {
            return self.add_line(format!("repeat {head}: {}", only.text));
        }
        self.add_line(format!("repeat {head}:"));
        let indent = |line: Line| Line { text: format!("    {}", line.text), ..line };
        self.block().lines.extend(lines.into_iter().chain(rules).map(indent));
    }

    /// Each rule that is not needed stays only if the format then still reads the `examples`.
    pub fn finish(mut self, examples: &[String]) -> Result<String, String> {
        let Block { lines: picture, rules, .. } = self.blocks.remove(0);
        let is_read =
            |name| picture.iter().any(|it| it.check.is_none() && mentions(&it.text, name));
        let words = self.words.iter().filter(|word| is_read(&word.name)).map(Word::rule);
        let bounds = self.bounds.iter().filter(|(name, _)| is_read(name));
        let needed = [String::new()].into_iter().chain(bounds.map(|it| it.1.clone())).chain(words);
        let needed = needed.map(|text| Line { text, check: None }).collect_vec();
        let mut lines = [picture, needed, rules].concat();
        let text = |lines: &[Line]| lines.iter().map(|line| &line.text).join("\n") + "\n";
        loop {
            let (line, why) = match Format::parse(&text(&lines)) {
                Err(error) => (error.at.line, error.what),
                Ok(None) => return Err("it reads nothing".into()),
                Ok(Some(format)) => match examples.iter().find_map(|it| format.check(it).err()) {
                    Some(it) => {
                        (it.rule.line, format!("the result refuses a stored input, at {it}"))
                    }
                    None => break,
                },
            };
            let check =
                lines.get(line.wrapping_sub(1)).and_then(|line| line.check.clone()).ok_or(why)?;
            lines.remove(line - 1);
            self.untranslated.push(check);
        }
        let checks = self.untranslated.iter().dedup();
        Ok(text(&lines)
            + &checks.map(|check| format!("// Not translated: {check:.200}\n")).join(""))
    }
}
