//! A problem's name and URL. The name becomes a path and a binary, so it is only ever made of
//! lower-case letters, digits and underscores.

use referee::Site;

const MOST_NAME_BYTES: usize = 40;
/// Parts of a URL that are the same for all of a judge's problems.
const FILLER: &[&str] = &[
    "contest",
    "contests",
    "problem",
    "problems",
    "problemset",
    "task",
    "tasks",
    "gym",
    "group",
    "index",
    "php",
    "html",
    "show",
    "description",
    "page",
    "id",
];
/// The keys of a query that say how a page is shown, and not which problem it has.
const IDLE_KEYS: [&str; 8] =
    ["lang", "locale", "language", "page", "mobile", "tab", "option", "utm"];
/// Cargo or Windows keeps these for itself.
const RESERVED: &[&str] = &[
    "boj",
    "xtask",
    "build",
    "deps",
    "examples",
    "incremental",
    "main",
    "con",
    "prn",
    "aux",
    "nul",
];
/// In `a.co.kr`, such a label comes after the site's name.
const KINDS_OF_SITE: [&str; 6] = ["co", "com", "ac", "edu", "or", "org"];

/// The name of a problem, and its page if that is known.
#[derive(Clone, Default)]
pub struct Address {
    pub name: String,
    pub url: Option<String>,
}

/// The parts of a URL, in lower case.
struct Url {
    host: String,
    path: String,
    query: String,
    fragment: String,
}

impl Address {
    pub fn on_boj(number: u32) -> Self {
        let url = Some(format!("https://www.acmicpc.net/problem/{number}"));
        Self { name: format!("p{number}"), url }
    }

    /// The judge, if it is one whose rules we know.
    pub fn site(&self) -> Option<Site> {
        match Url::parse(self.url.as_deref()?)?.site() {
            "boj" => Some(Site::Boj),
            "atcoder" => Some(Site::AtCoder),
            "cf" => Some(Site::Codeforces),
            _ => None,
        }
    }

    /// Whether the name is the judge's own for the problem, and so no other's.
    pub fn is_exact(&self) -> bool {
        matches!(self.site(), Some(Site::Boj | Site::AtCoder))
            && !["boj_", "atcoder_"].iter().any(|site| self.name.starts_with(site))
    }

    /// Changes a name that another problem has too. The same `identity` gives the same name.
    pub fn set_apart(&mut self, label: Option<&str>, identity: &str) {
        self.name = with_suffix(&self.name, label.unwrap_or(&checksum(identity)));
    }

    /// Reads what the user has typed: a number, a name or a URL.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let name = text.to_lowercase();
        if let Ok(number) = name.strip_prefix('p').unwrap_or(&name).parse() {
            return Ok(Self::on_boj(number));
        }
        if RESERVED.contains(&name.as_str()) {
            return Err("that name is reserved");
        }
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if is_plain && (1..=MOST_NAME_BYTES).contains(&name.len()) {
            return Ok(Self { name: starting_with_a_letter(name), url: None });
        }
        Self::of_url(text)
            .ok_or("expected a number such as 7576, a problem's URL, or a name such as abc300_a")
    }

    /// `None` if the URL names no problem.
    pub fn of_url(text: &str) -> Option<Self> {
        let url = Url::parse(text)?;
        let segments: Vec<&str> = url.path.split('/').filter(|part| !part.is_empty()).collect();
        let words = match (url.site(), &segments[..]) {
            ("boj", ["problem" | "submit", number] | [number]) => {
                return number.parse().ok().map(Self::on_boj);
            }
            ("atcoder", [.., "tasks", task]) if task.contains('_') => words(task),
            (site, _) => {
                let own = url.telling_words();
                if own.is_empty() {
                    return None;
                }
                [words(site), own].concat()
            }
        };
        let mut name = starting_with_a_letter(words.join("_"));
        if name.len() > MOST_NAME_BYTES || RESERVED.contains(&name.as_str()) {
            name = with_suffix(&name, &checksum(&name));
        }
        Some(Self { name, url: Some(text.into()) })
    }
}

impl Url {
    /// The scheme may be left out.
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        let text = text.trim_start_matches("https://").trim_start_matches("http://");
        let (host, rest) = text.split_once('/')?;
        if !host.starts_with(|c: char| c.is_ascii_alphanumeric()) || !host.contains('.') {
            return None;
        }
        let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
        let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
        Some(Self {
            host: host.into(),
            path: path.into(),
            query: query.into(),
            fragment: fragment.into(),
        })
    }

    /// A short name of the judge.
    fn site(&self) -> &str {
        let mut labels = self.host.rsplit('.').skip(1);
        match labels.find(|label| !KINDS_OF_SITE.contains(label)).unwrap_or(&self.host) {
            "acmicpc" | "icpc" => "boj",
            "codeforces" => "cf",
            other => other,
        }
    }

    /// The words that tell this problem from the judge's others.
    fn telling_words(&self) -> Vec<&str> {
        let mut all = words(&self.path);
        for pair in self.query.split('&') {
            let (key, value) = pair.split_once('=').unwrap_or(("", pair));
            // As in `utm_source`.
            let (family, _) = key.split_once('_').unwrap_or((key, ""));
            if !IDLE_KEYS.contains(&family) {
                all.extend(words(value));
            }
        }
        all.extend(words(&self.fragment));
        all.retain(|word| !FILLER.contains(word));
        all
    }
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

fn starting_with_a_letter(name: String) -> String {
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name } else { format!("p{name}") }
}

fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

/// The name is cut so that it is not too long with a checksum for its suffix.
fn with_suffix(name: &str, suffix: &str) -> String {
    format!("{name:.31}_{suffix}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_short_and_safe() {
        for (given, name) in [
            ("7576", "p7576"),
            ("https://www.acmicpc.net/problem/7576#hint", "p7576"),
            ("boj.kr/7576", "p7576"),
            ("https://www.acmicpc.net/contest/problem/1200/3", "boj_1200_3"),
            ("ABC300_A", "abc300_a"),
            ("https://atcoder.jp/contests/abc300/tasks/abc300_a?lang=en", "abc300_a"),
            ("https://codeforces.com/contest/1927/problem/A?locale=en", "cf_1927_a"),
            ("https://codeforces.com/problemset/problem/1927/A", "cf_1927_a"),
            ("https://cses.fi/problemset/task/1068/", "cses_1068"),
            ("https://open.kattis.com/problems/hello", "kattis_hello"),
            ("http://www.usaco.org/index.php?page=viewproblem2&cpid=891", "usaco_891"),
            ("https://vjudge.net/contest/600#problem/A", "vjudge_600_a"),
            ("https://a.example/5/view?task=ab&lang=en", "a_5_view_ab"),
            ("https://a.example/../../x\\y", "a_x_y"),
        ] {
            assert_eq!(Address::parse(given).unwrap().name, name);
        }
        let long =
            |end| Address::parse(&format!("https://a.example/{:x<99}{end}", "")).unwrap().name;
        assert!(long(1) != long(2) && long(1).len() == MOST_NAME_BYTES);
        let boj = "https://www.acmicpc.net/";
        for given in ["", "../3", "a b", "deps", boj, &format!("{boj}problem/x")] {
            assert!(Address::parse(given).is_err(), "{given}");
        }
    }
}
