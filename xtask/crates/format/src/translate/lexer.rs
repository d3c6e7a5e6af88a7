//! C++ as tokens. The only directives that count are `#define` of a constant, and `#if` with its kin.

const TWO_LETTER_MARKS: [&str; 16] = [
    "&&", "||", "<<", "++", "--", "::", "->", "-=", "+=", "*=", "/=", "|=", "==", "!=", "<=", ">=",
];
/// They change nothing that a format cares about.
const IDLE_WORDS: [&str; 3] = ["std", "::", "const"];

/// The tokens of a file. The error is why they cannot be told.
pub fn tokens(code: &str) -> Result<Vec<&str>, String> {
    let mut lexer = Lexer::default();
    lexer.read(code)?;
    Ok(lexer.tokens)
}

/// Whether a token is a name or a keyword.
pub fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

/// Whether a character may be part of a name.
pub fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// What a string or a character literal holds. `None` for any other token.
pub fn unquoted(token: &str) -> Option<String> {
    let inner = token.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
    let mut text = String::new();
    let mut letters = inner.chars();
    while let Some(letter) = letters.next() {
        text.push(match letter {
            '\\' => match letters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                other => other,
            },
            plain => plain,
        });
    }
    Some(text)
}

#[derive(Default)]
struct Lexer<'a> {
    tokens: Vec<&'a str>,
    macros: Vec<&'a str>,
    /// For each open `#if`, whether the branch in hand is compiled.
    branches: Vec<bool>,
}

impl<'a> Lexer<'a> {
    fn read(&mut self, mut rest: &'a str) -> Result<(), String> {
        loop {
            rest = rest.trim_start();
            let Some(first) = rest.chars().next() else { return Ok(()) };
            let (token, after) = rest.split_at(token_length(rest, first));
            rest = after;
            let is_comment = token.starts_with("//") || token.starts_with("/*");
            if let Some(directive) = token.strip_prefix('#') {
                self.obey(directive.trim())?;
            } else if self.is_compiled() && !is_comment && !IDLE_WORDS.contains(&token) {
                self.tokens.push(token);
            }
        }
    }

    fn is_compiled(&self) -> bool {
        !self.branches.contains(&false)
    }

    fn obey(&mut self, directive: &'a str) -> Result<(), String> {
        let (keyword, rest) = first_name(directive);
        let (name, value) = first_name(rest.trim_start());
        let is_defined = self.macros.contains(&name);
        match keyword {
            "ifdef" => self.branches.push(is_defined),
            "ifndef" => self.branches.push(!is_defined),
            "if" if name == "0" || name == "1" || !self.is_compiled() => {
                self.branches.push(name == "1")
            }
            "if" | "elif" => return Err(format!("we cannot tell whether `#{directive}` holds")),
            "else" => {
                if let Some(branch) = self.branches.last_mut() {
                    *branch = !*branch;
                }
            }
            "endif" => {
                self.branches.pop();
            }
            "define" if self.is_compiled() => {
                self.macros.push(name);
                // One with parameters has its bracket right after its name.
                if value.starts_with([' ', '\t']) && !value.contains('#') {
                    self.tokens.extend(["auto", name, "="]);
                    self.read(value)?;
                    self.tokens.push(";");
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// The name that a text starts with, and the rest.
fn first_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()))
}

/// The length of the token, comment or directive that a text starts with.
fn token_length(text: &str, first: char) -> usize {
    if first == '#' || text.starts_with("//") {
        return text.find('\n').unwrap_or(text.len());
    }
    if let Some(comment) = text.strip_prefix("/*") {
        return comment.find("*/").map_or(text.len(), |end| end + "/**/".len());
    }
    match first {
        '"' | '\'' => literal_length(text, first),
        '0'..='9' => number_length(text),
        _ if is_in_name(first) => first_name(text).0.len(),
        _ if TWO_LETTER_MARKS.iter().any(|mark| text.starts_with(mark)) => 2,
        _ => first.len_utf8(),
    }
}

/// A quote that is not closed on its line is a token by itself.
fn literal_length(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => {
                letters.next();
            }
            '\n' => break,
            _ if letter == quote => return at + 1,
            _ => {}
        }
    }
    1
}

fn number_length(text: &str) -> usize {
    let is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    let mut before = ' ';
    for (at, letter) in text.char_indices() {
        let is_exponents_sign =
            matches!((before, letter), ('e' | 'E', '+' | '-')) && !is_hexadecimal;
        if !is_in_name(letter) && !matches!(letter, '.' | '\'') && !is_exponents_sign {
            return at;
        }
        before = letter;
    }
    text.len()
}
