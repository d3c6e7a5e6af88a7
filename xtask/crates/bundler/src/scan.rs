//! The names that a stretch of tokens mentions. It reads tokens, not syntax, to see inside macros.

use crate::source::{Class, Source, Tokens, is_among};

/// Keywords that would otherwise be read as the first segment of `for ::name`.
const BEFORE_A_PATH: &str = "as break const dyn else for if impl in let match mut pub return while";

#[derive(Default)]
pub struct Mentions {
    pub paths: Vec<Path>,
    /// Names that may be methods or associated items.
    pub members: Vec<String>,
    pub imports: Vec<UseTree>,
    /// The token that names each module, type or macro that is declared here.
    pub declared: Vec<usize>,
}

/// Stands first in the segments of a path that begins with it.
pub const GLOBAL: &str = "::";

#[derive(Default)]
pub struct Path {
    pub segments: Vec<String>,
    /// The token of the first segment. A name in a format string has none.
    pub head: Option<usize>,
    pub is_macro_call: bool,
    /// Whether a macro may add segments to it.
    pub is_open_ended: bool,
}

/// A `use` declaration, or one branch of it.
pub struct UseTree {
    pub tokens: Tokens,
    /// The whole path so far, with that of the trees around it.
    pub segments: Vec<String>,
    /// The token of the path's first segment, if it lies in this branch.
    pub head: Option<usize>,
    /// The name it binds, `_` or `*`. A group has branches instead.
    pub binding: Option<String>,
    pub branches: Vec<UseTree>,
}

impl UseTree {
    pub fn parse(source: &Source, tokens: Tokens, prefix: &[String]) -> Self {
        let start = tokens.start + usize::from(source.at(tokens.start) == "::");
        let (own, mut end) = segments(source, start);
        let head = (prefix.is_empty() && !own.is_empty()).then_some(start);
        let global = (start > tokens.start).then(|| GLOBAL.to_owned());
        let mut segments = [prefix, global.as_slice(), &own].concat();
        if segments.len() > 1 {
            segments.pop_if(|last| last == "self");
        }
        end += usize::from(source.at(end) == "::");
        let (binding, parts) = match source.at(end) {
            "{" => (None, source.arguments(end)),
            "*" => (Some("*".into()), vec![]),
            "as" => (Some(name(source, end + 1)), vec![]),
            _ => (segments.last().cloned(), vec![]),
        };
        let branches = parts.into_iter().map(|part| Self::parse(source, part, &segments)).collect();
        Self { tokens, segments, head, binding, branches }
    }

    /// This tree and all those within it.
    pub fn all(&self) -> Vec<&Self> {
        self.branches.iter().flat_map(Self::all).chain([self]).collect()
    }
}

pub fn name(source: &Source, index: usize) -> String {
    source.at(index).trim_start_matches("r#").to_owned()
}

/// Reads `a::b::c`, and returns the index after it too.
fn segments(source: &Source, start: usize) -> (Vec<String>, usize) {
    let (mut segments, mut end) = (Vec::new(), start);
    if source.is(start, Class::Name) {
        segments.push(name(source, start));
        end += 1;
        while source.at(end) == "::" && source.is(end + 1, Class::Name) {
            segments.push(name(source, end + 1));
            end += 2;
        }
    }
    (segments, end)
}

pub fn scan(source: &Source, stretches: impl IntoIterator<Item = Tokens>) -> Mentions {
    let mut mentions = Mentions::default();
    for Tokens { start: mut index, end } in stretches {
        while index < end {
            index = mentions.read(source, index, end);
        }
    }
    mentions
}

impl Mentions {
    /// With all their branches.
    pub fn all_imports(&self) -> impl Iterator<Item = &UseTree> {
        self.imports.iter().flat_map(UseTree::all)
    }

    /// Notes what starts at `index`, and returns where to go on.
    fn read(&mut self, source: &Source, index: usize, limit: usize) -> usize {
        let (before, after) = (source.before(index), source.at(index + 1));
        match source.tokens[index].class {
            Class::Literal => self.read_format_string(source.at(index)),
            Class::Name if before == "." => {
                let is_spliced = after.starts_with('$') || source.tokens[index].within.is_argument;
                let may_be_called = is_spliced || matches!(after, "(" | "::");
                self.members.extend(may_be_called.then(|| name(source, index)));
            }
            // It may override a provided method, which must then stay in its trait.
            Class::Name if before == "fn" => self.members.push(name(source, index)),
            Class::Name if is_among(source.at(index), BEFORE_A_PATH) => {}
            Class::Name if source.at(index) == "use" && after != "<" => {
                let end = (index..limit).find(|&end| source.at(end) == ";").unwrap_or(limit);
                self.imports.push(UseTree::parse(source, index + 1..end, &[]));
                return end;
            }
            Class::Name => return self.read_path(source, index),
            _ => {}
        }
        index + 1
    }

    fn read_path(&mut self, source: &Source, index: usize) -> usize {
        let (mut segments, end) = segments(source, index);
        let (before, is_argument) = (source.before(index), source.tokens[index].within.is_argument);
        let is_macro_name = before == "!" && source.before(index - 1) == "macro_rules";
        if is_macro_name || matches!(before, "mod" | "struct" | "enum" | "type" | "trait") {
            self.declared.push(index);
        }
        // A macro can turn any name among its arguments into a method.
        self.members.extend_from_slice(&segments[usize::from(before != "::" && !is_argument)..]);
        if matches!(source.before(end), "write" | "writeln") {
            self.members.push("write_fmt".into());
        }
        let is_spliced = source.at(end) == "::" && source.at(end + 1).starts_with('$');
        if segments.len() == 1 && !is_spliced && is_among(source.at(index), "crate self super") {
            return end;
        }
        // `$type::name` and `<T>::name` go on from something, but `impl<T> ::a::B` does not.
        let earlier = source.before(index.wrapping_sub(1));
        if before != "::" || !(earlier.starts_with('$') || earlier == ">" && segments.len() == 1) {
            segments.splice(..0, (before == "::").then(|| GLOBAL.into()));
            let is_macro_call = source.at(end) == "!" && source.at(index) != "macro_rules";
            let is_open_ended = is_spliced || is_argument;
            self.paths.push(Path { segments, head: Some(index), is_macro_call, is_open_ended });
        }
        end
    }

    /// Any string may be a format string, as in `"{LIMIT:>WIDTH$}"`.
    fn read_format_string(&mut self, literal: &str) {
        for field in literal.split('{').skip(1).filter_map(|rest| rest.split('}').next()) {
            let words = field.split(|c: char| !c.is_alphanumeric() && c != '_');
            // A width may follow a flag with no gap.
            for word in words.map(|it| it.trim_start_matches('0')).filter(|it| !it.is_empty()) {
                self.paths.push(Path { segments: vec![word.into()], ..Path::default() });
            }
        }
    }
}

impl Path {
    /// The name in a call such as `name!()`, which has no path.
    pub fn bare_macro(&self) -> Option<&str> {
        (self.is_macro_call && self.segments.len() == 1).then(|| self.segments[0].as_str())
    }
}

pub struct ImplHeader {
    /// The trait, and then the paths in its arguments. Empty for an inherent impl.
    pub of_trait: Vec<Path>,
    pub of_type: Vec<Path>,
    /// The token that opens the impl's block.
    pub block: usize,
}

/// Reads the `impl` at a token.
pub fn impl_header(source: &Source, keyword: usize) -> ImplHeader {
    let (mut start, mut depth, mut parameters) = (keyword + 1, 0, Vec::new());
    while start < source.tokens.len()
        && (depth > 0 || start == keyword + 1 && source.at(start) == "<")
    {
        match source.at(start) {
            "<" => depth += 1,
            ">" => depth -= 1,
            text if depth == 1 && is_among(source.before(start), "< ,") => parameters.push(text),
            _ => {}
        }
        start = source.skip(start);
    }
    let block = source.next_of(start, "{");
    let end = source.find(start..block, "where").next().unwrap_or(block);
    let middle = source.find(start..end, "for").next().unwrap_or(start);
    let [of_trait, of_type] = [start..middle, middle..end].map(|tokens| {
        let mut paths = scan(source, Some(tokens)).paths;
        paths.retain(|path| !parameters.contains(&path.segments[0].as_str()));
        paths
    });
    ImplHeader { of_trait, of_type, block }
}
