//! The names that a stretch of tokens mentions. It reads tokens, not syntax, to see inside macros.

use crate::source::{Class, Source, Tokens};

/// Keywords that would otherwise be read as the first segment of `for ::name`.
const BEFORE_A_PATH: [&str; 15] = [
    "as", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match", "mut", "pub",
    "return", "while",
];

/// The names in some text.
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

/// A name such as `a::b::c`, outside any `use`.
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
    /// Reads the tokens of a branch, inside the groups whose path is `prefix`.
    pub fn parse(source: &Source, tokens: Tokens, prefix: &[String]) -> Self {
        let mut segments = prefix.to_vec();
        if source.at(tokens.start) == "::" {
            segments.push(GLOBAL.into());
        }
        let start = source.past(tokens.start, "::");
        let (own, end) = segments_from(source, start);
        let head = (prefix.is_empty() && !own.is_empty()).then_some(start);
        segments.extend(own);
        if segments.len() > 1 {
            segments.pop_if(|last| last == "self");
        }
        let next = source.past(end, "::");
        let binding = match source.at(next) {
            "{" => None,
            "*" => Some("*".into()),
            "as" => Some(source.name(next + 1)),
            _ => segments.last().cloned(),
        };
        let mut branches = Vec::new();
        if source.at(next) == "{" {
            for part in source.arguments(next) {
                branches.push(Self::parse(source, part, &segments));
            }
        }
        Self { tokens, segments, head, binding, branches }
    }

    /// This tree and all those within it.
    pub fn all(&self) -> Vec<&Self> {
        self.branches.iter().flat_map(Self::all).chain([self]).collect()
    }
}

/// Reads `a::b::c`, and returns the index after it too.
fn segments_from(source: &Source, start: usize) -> (Vec<String>, usize) {
    if !source.is(start, Class::Name) {
        return (Vec::new(), start);
    }
    let mut segments = vec![source.name(start)];
    let mut end = start + 1;
    while source.at(end) == "::" && source.is(end + 1, Class::Name) {
        segments.push(source.name(end + 1));
        end += 2;
    }
    (segments, end)
}

/// All the names in some stretches of a source.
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
    /// The imports, with all their branches.
    pub fn all_imports(&self) -> impl Iterator<Item = &UseTree> {
        self.imports.iter().flat_map(UseTree::all)
    }

    /// Notes what starts at `index`, and returns where to go on.
    fn read(&mut self, source: &Source, index: usize, limit: usize) -> usize {
        let before = source.before(index);
        let after = source.at(index + 1);
        match source.tokens[index].class {
            Class::Literal => self.read_format_string(source.at(index)),
            Class::Name if before == "." => {
                let is_spliced = after.starts_with('$') || source.tokens[index].within.is_argument;
                if is_spliced || matches!(after, "(" | "::") {
                    self.members.push(source.name(index));
                }
            }
            // It may override a provided method, which must then stay in its trait.
            Class::Name if before == "fn" => self.members.push(source.name(index)),
            Class::Name if BEFORE_A_PATH.contains(&source.at(index)) => {}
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
        let (mut segments, end) = segments_from(source, index);
        let before = source.before(index);
        let earlier = source.before(index.wrapping_sub(1));
        let is_argument = source.tokens[index].within.is_argument;
        let is_macro_name = before == "!" && earlier == "macro_rules";
        if is_macro_name || matches!(before, "mod" | "struct" | "enum" | "type" | "trait") {
            self.declared.push(index);
        }

        // A macro can turn any name among its arguments into a method.
        let first_member = if before == "::" || is_argument { 0 } else { 1 };
        self.members.extend_from_slice(&segments[first_member..]);
        if matches!(source.before(end), "write" | "writeln") {
            self.members.push("write_fmt".into());
        }

        let is_spliced = source.at(end) == "::" && source.at(end + 1).starts_with('$');
        let is_lone = segments.len() == 1;
        if is_lone && !is_spliced && matches!(source.at(index), "crate" | "self" | "super") {
            return end;
        }
        if before == "::" {
            // `$type::name` and `<T>::name` go on from something, but `impl<T> ::a::B` does not.
            if earlier.starts_with('$') || earlier == ">" && is_lone {
                return end;
            }
            segments.insert(0, GLOBAL.into());
        }
        self.paths.push(Path {
            segments,
            head: Some(index),
            is_macro_call: source.at(end) == "!" && source.at(index) != "macro_rules",
            is_open_ended: is_spliced || is_argument,
        });
        end
    }

    /// Any string may be a format string, as in `"{LIMIT:>WIDTH$}"`.
    fn read_format_string(&mut self, literal: &str) {
        for field in literal.split('{').skip(1).filter_map(|rest| rest.split('}').next()) {
            for word in field.split(|c: char| !c.is_alphanumeric() && c != '_') {
                // A width may follow a flag with no gap.
                let name = word.trim_start_matches('0');
                if !name.is_empty() {
                    self.paths.push(Path { segments: vec![name.into()], ..Path::default() });
                }
            }
        }
    }
}

impl Path {
    pub fn last_name(&self) -> &str {
        self.segments.last().map_or("", String::as_str)
    }

    /// The name in a call such as `name!()`, which has no path.
    pub fn bare_macro(&self) -> Option<&str> {
        (self.is_macro_call && self.segments.len() == 1).then(|| self.segments[0].as_str())
    }
}

/// What stands between `impl` and its block, less its own parameters.
pub struct ImplHeader {
    /// The trait, and then the paths in its arguments. Empty for an inherent impl.
    pub of_trait: Vec<Path>,
    pub of_type: Vec<Path>,
    /// The token that opens the impl's block.
    pub block: usize,
}

/// Reads the `impl` at a token.
pub fn impl_header(source: &Source, keyword: usize) -> ImplHeader {
    let mut start = keyword + 1;
    let mut parameters = Vec::new();
    if source.at(start) == "<" {
        start += 1;
        let mut depth = 1;
        while depth > 0 && start < source.tokens.len() {
            match source.at(start) {
                "<" => depth += 1,
                ">" => depth -= 1,
                name if depth == 1 && matches!(source.before(start), "<" | ",") => {
                    parameters.push(name);
                }
                _ => {}
            }
            start = source.skip(start);
        }
    }
    let block = source.next_of(start, &["{"]);
    let end = source.find(start..block, "where").next().unwrap_or(block);
    let middle = source.find(start..end, "for").next().unwrap_or(start);
    let paths_in = |tokens: Tokens| {
        let mut paths = scan(source, [tokens]).paths;
        paths.retain(|path| !parameters.contains(&path.segments[0].as_str()));
        paths
    };
    ImplHeader { of_trait: paths_in(start..middle), of_type: paths_in(middle..end), block }
}
