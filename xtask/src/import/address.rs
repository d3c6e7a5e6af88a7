//! A problem's name and URL. The name becomes a path and a binary, so it is only ever made of
//! lower-case letters, digits and underscores.

use referee::{Site, regex};

const MOST_NAME_BYTES: usize = 40;
/// Parts of a URL that are the same for all of a judge's problems.
const FILLER: &str =
    "^(contests?|problem(s|set)?|tasks?|gym|group|index|php|html|show|description|page|id)$";
/// Pairs of a query that say how a page is shown, and not which problem it has.
const IDLE_PAIR: &str = "^(lang|locale|language|page|mobile|tab|option|utm)(_[^=]*)?=";
/// Cargo or Windows keeps these for itself.
const RESERVED: &str = "^(boj|xtask|build|deps|examples|incremental|main|con|prn|aux|nul)$";

#[derive(Clone, Default)]
pub struct Address {
    pub name: String,
    pub url: Option<String>,
}

impl Address {
    pub fn on_boj(number: u32) -> Self {
        let url = Some(format!("https://www.acmicpc.net/problem/{number}"));
        Self { name: format!("p{number}"), url }
    }

    pub fn site(&self) -> Option<Site> {
        match site(&host_and_rest(self.url.as_deref()?)?.0) {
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

    /// For a problem whose name another has. The same `identity` gives the same name.
    pub fn set_apart(&mut self, label: Option<&str>, identity: &str) {
        let hash = format!("{:08x}", crc32fast::hash(identity.as_bytes()));
        self.name = format!("{:.31}_{}", self.name, label.unwrap_or(&hash));
    }

    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let name = text.to_lowercase();
        if let Ok(number) = name.strip_prefix('p').unwrap_or(&name).parse() {
            return Ok(Self::on_boj(number));
        }
        let expected =
            "expected a number such as 7576, a problem's URL, or a name such as abc300_a";
        match regex!(r"^\w+$").is_match(&name) && name.len() <= MOST_NAME_BYTES {
            true if regex!(RESERVED).is_match(&name) => Err("that name is reserved"),
            true => Ok(Self { name: starting_with_a_letter(name), url: None }),
            false => Self::of_url(text).ok_or(expected),
        }
    }

    pub fn of_url(url: &str) -> Option<Self> {
        let (host, rest) = host_and_rest(url)?;
        let (rest, fragment) = rest.split_once('#').unwrap_or((&rest, ""));
        let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (site, segments) = (site(&host), path.split('/').filter(|part| !part.is_empty()));
        let words = match (site, &Vec::from_iter(segments)[..]) {
            ("boj", ["problem" | "submit", it] | [it]) => return it.parse().ok().map(Self::on_boj),
            ("atcoder", [.., "tasks", task]) if task.contains('_') => words(task),
            _ => {
                let pairs = query.split('&').filter(|pair| !regex!(IDLE_PAIR).is_match(pair));
                let values =
                    pairs.map(|pair| pair.split_once('=').map_or(pair, |(_, value)| value));
                let own = [path].into_iter().chain(values).chain([fragment]).flat_map(words);
                let own = Vec::from_iter(own.filter(|word| !regex!(FILLER).is_match(word)));
                own.first()?;
                [words(site), own].concat()
            }
        };
        let mut name = starting_with_a_letter(words.join("_"));
        if name.len() > MOST_NAME_BYTES || regex!(RESERVED).is_match(&name) {
            name = format!("{name:.31}_{:08x}", crc32fast::hash(name.as_bytes()));
        }
        Some(Self { name, url: Some(url.into()) })
    }
}

fn host_and_rest(url: &str) -> Option<(String, String)> {
    let url = url.trim().to_lowercase();
    let parts = regex!(r"(?s)^(?:https?://)?([a-z\d][^/]*\.[^/]*)/(.*)").captures(&url)?;
    Some((parts[1].into(), parts[2].into()))
}

fn site(host: &str) -> &str {
    let is_name = |label: &&str| !["co", "com", "ac", "edu", "or", "org"].contains(label);
    match host.rsplit('.').skip(1).find(is_name).unwrap_or(host) {
        "acmicpc" | "icpc" => "boj",
        "codeforces" => "cf",
        other => other,
    }
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

fn starting_with_a_letter(name: String) -> String {
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name } else { format!("p{name}") }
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
