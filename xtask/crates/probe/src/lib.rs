//! Runs inside a solution, to show the tools what it reads.
//!
//! Built with `--cfg probing`, the library's readers call these hooks. With no arguments the
//! solution runs as usual, except that it refuses an input that breaks a promise. Given the files
//! of a script and of a log, it writes a line to the log for each read. An empty script leaves the
//! input to stdin. Any other has lines of a site and a text, and each read takes its site's next
//! text, bent to fit the reader. A text from [`near`] stands for a random one.

use std::any::type_name;
use std::collections::{HashMap, VecDeque};
use std::fmt::Display;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::panic::Location;
use std::sync::{LazyLock, Mutex, MutexGuard};

// Settings, which a script gives as it does the texts of a site.
pub const SEED: &str = "seed";
/// A scripted run shows no more after so many, and the last read that it logs has no text.
pub const MOST_TOKENS: &str = "most tokens";

const NEAR: &str = "near:";

// The first field of a line of the log.
pub const NUMBER: &str = "number";
pub const FRACTION: &str = "fraction";
pub const WORD: &str = "word";
pub const LIST_END: &str = "list end";
/// It is a site too, whose texts are `true` and `false`.
pub const AT_END: &str = "at end";
pub const UNBOUNDED: &str = "unbounded";

struct Session {
    script: HashMap<String, VecDeque<String>>,
    log: File,
    /// By name, where its reader was last made.
    sites: HashMap<String, String>,
    /// Text that has been made up and not yet read.
    input: VecDeque<u8>,
    tokens_due: usize,
    tokens_left: usize,
    random: DefaultHasher,
    /// What `at_end` has said since the last read.
    is_at_end: Option<bool>,
}

fn session() -> Option<MutexGuard<'static, Session>> {
    static SESSION: LazyLock<Option<Mutex<Session>>> = LazyLock::new(|| {
        let (script, log) = std::env::args_os().nth(1).zip(std::env::args_os().nth(2))?;
        let mut texts: HashMap<String, VecDeque<String>> = HashMap::new();
        for (site, text) in
            fs::read_to_string(script).ok()?.lines().filter_map(|line| line.split_once('\t'))
        {
            texts.entry(site.into()).or_default().push_back(text.into());
        }
        let (log, sites, input) = (File::create(log).ok()?, HashMap::new(), VecDeque::new());
        let setting = |name| texts.get(name)?.front()?.parse::<u64>().ok();
        let (tokens_left, mut random) =
            (setting(MOST_TOKENS).unwrap_or(3000) as usize, DefaultHasher::new());
        random.write_u64(setting(SEED).unwrap_or(0));
        Some(Mutex::new(Session {
            script: texts,
            log,
            sites,
            input,
            tokens_due: 0,
            tokens_left,
            random,
            is_at_end: None,
        }))
    });
    Some(SESSION.as_ref()?.lock().unwrap_or_else(|poisoned| poisoned.into_inner()))
}

impl Session {
    /// The solution may crash or hang at any moment, so nothing is buffered.
    fn write(&mut self, fields: &[&str]) {
        self.log.write_all((fields.join("\t") + "\n").as_bytes()).expect("the folder has room");
    }

    /// When a site's texts run out, the last is repeated.
    fn scripted(&mut self, site: &str) -> String {
        let texts = self.script.get_mut(site).into_iter();
        texts
            .filter_map(
                |texts| if texts.len() > 1 { texts.pop_front() } else { texts.front().cloned() },
            )
            .collect()
    }

    /// `None` unless `text` comes from [`near`].
    fn drawn(&mut self, text: &str, alphabet: &str, [least, most]: &[String; 2]) -> Option<String> {
        let (anchor, spread) = text.strip_prefix(NEAR)?.split_once(':')?;
        let whole = |text: &str| text.split('.').next()?.parse::<i128>().ok();
        let (least, most, spread) = (whole(least)?, whole(most)?, whole(spread)?);
        let anchor = whole(anchor)?.max(least).min(most);
        let mut within = |low: i128, high: i128| {
            self.random.write_u8(0);
            low + (u128::from(self.random.finish()) % (low.abs_diff(high) + 1)) as i128
        };
        let value = within(
            anchor.saturating_sub(spread).max(least),
            anchor.saturating_add(spread).min(most),
        );
        let letters = Vec::from_iter(alphabet.chars());
        Some(match letters.len() as i128 {
            0 => value.to_string(),
            count => (0..value.min(1 << 16))
                .map(|_| letters[within(0, spread.min(count - 1)) as usize])
                .collect(),
        })
    }

    /// `limits` are the least and the most, of a value or of a word's length. A grid has `sides`.
    fn serve(
        &mut self,
        [kind, name, alphabet]: [&str; 3],
        limits: [String; 2],
        sides: Option<[usize; 2]>,
        fit: impl Fn(&str) -> String,
    ) {
        let site = format!(
            "{} {}",
            self.sites.get(name).map_or("", String::as_str),
            name.replace(char::is_control, " ")
        );
        let [height, width] = sides.unwrap_or([1, 1]);
        (self.tokens_due, self.is_at_end) = (height.saturating_mul(width), None);
        let is_over = !self.script.is_empty() && self.tokens_due > self.tokens_left;
        let mut text = String::new();
        if !self.script.is_empty() && !is_over {
            // A name may hold a loop's counter.
            let old = self.scripted(site.trim_end_matches(|c: char| c.is_numeric()));
            let tokens = old.split(' ').cycle().take(self.tokens_due);
            let tokens =
                tokens.map(|old| fit(&self.drawn(old, alphabet, &limits).unwrap_or(old.into())));
            text = tokens.collect::<Vec<_>>().join(" ");
            self.tokens_left = self.tokens_left.saturating_sub(self.tokens_due + text.len() / 100);
            self.input.extend(text.bytes().chain([b'\n']));
        }
        let [height, width] =
            sides.map_or_else(Default::default, |sides| sides.map(|side| side.to_string()));
        self.write(&[kind, &site, alphabet, &limits[0], &limits[1], &height, &width, &text]);
        if is_over {
            std::process::exit(0);
        }
    }

    fn numbers<T: Display>(
        &mut self,
        name: &str,
        bounds: &RangeInclusive<T>,
        sides: Option<[usize; 2]>,
    ) {
        let [least, most] = [bounds.start(), bounds.end()].map(T::to_string);
        if type_name::<T>() == "char" {
            let [first, last] = [least, most].map(|end| end.chars().next().unwrap_or_default());
            return self.words(name, &String::from_iter(first..=last), &(1..=1), sides);
        }
        let kind = if matches!(type_name::<T>(), "f32" | "f64") { FRACTION } else { NUMBER };
        self.serve([kind, name, ""], [least.clone(), most.clone()], sides, |old| {
            let [value, low, high] =
                [old, &least, &most].map(|text| text.parse::<f64>().unwrap_or(0.0));
            if old.is_empty() || value <= low {
                &least
            } else if value >= high {
                &most
            } else {
                old
            }
            .into()
        });
    }

    fn words(
        &mut self,
        name: &str,
        alphabet: &str,
        lengths: &RangeInclusive<usize>,
        sides: Option<[usize; 2]>,
    ) {
        // No token is empty or holds a space, whatever its reader says.
        let (alphabet, least): (String, _) =
            (alphabet.chars().filter(char::is_ascii_graphic).collect(), 1.max(*lengths.start()));
        self.serve(
            [WORD, name, &alphabet],
            [least, *lengths.end()].map(|length| length.to_string()),
            sides,
            |old| {
                let letters = old
                    .chars()
                    .filter(|&letter| alphabet.contains(letter))
                    .chain(alphabet.chars().take(1).cycle());
                letters.take(old.len().max(least).min(*lengths.end()).min(1 << 16)).collect()
            },
        );
    }

    fn refuse_unbounded(&mut self, what: &str) -> ! {
        eprintln!("{}", std::backtrace::Backtrace::force_capture());
        self.write(&[UNBOUNDED, what]);
        std::process::exit(0)
    }
}

/// A reader is being made, by the line that is the site of its reads.
#[track_caller]
pub fn made(name: &str) {
    let caller = Location::caller();
    if let Some(mut session) = session() {
        session.sites.insert(name.into(), format!("{}:{}", caller.line(), caller.column()));
    }
}

pub fn number<T: Display>(name: &str, bounds: &RangeInclusive<T>) {
    // The cells of a grid have been served already.
    if let Some(mut session) = session().filter(|session| session.tokens_due == 0) {
        session.numbers(name, bounds, None);
    }
}

pub fn number_grid<T: Display>(height: usize, width: usize, bounds: &RangeInclusive<T>) {
    if let Some(mut session) = session() {
        session.numbers("cell", bounds, Some([height, width]));
    }
}

pub fn char_grid(height: usize, width: usize, alphabet: &str) {
    if let Some(mut session) = session() {
        session.words("row", alphabet, &(width..=width), Some([height, 1]));
    }
}

pub fn word(name: &str, alphabet: &str, lengths: &RangeInclusive<usize>) {
    if let Some(mut session) = session() {
        session.words(name, alphabet, lengths, None);
    }
}

/// `None` to leave the answer to the input, as inside a reader, which only checks for its token.
pub fn at_end() -> Option<bool> {
    let mut session = session().filter(|session| session.tokens_due == 0)?;
    if session.is_at_end.is_none() {
        session.write(&[AT_END]);
        session.is_at_end = Some(session.scripted(AT_END) != "false");
    }
    session.is_at_end.filter(|_| !session.script.is_empty())
}

pub fn promise(what: &str, is_kept: impl FnOnce() -> bool) {
    if session().is_none() && !is_kept() {
        eprintln!("promise: {what}");
        std::process::exit(2);
    }
}

pub fn line() {
    if let Some(mut session) = session() {
        session.refuse_unbounded("a whole line");
    }
}

/// `None` to leave it to stdin.
pub fn read(buffer: &mut [u8]) -> Option<io::Result<usize>> {
    let mut session = session().filter(|session| !session.script.is_empty())?;
    Some(io::Read::read(&mut session.input, buffer))
}

/// Runs a function when the reader that holds it returns.
pub struct AtReturn(fn(&mut Session));

impl Drop for AtReturn {
    fn drop(&mut self) {
        if let Some(mut session) = session() {
            self.0(&mut session);
        }
    }
}

pub fn token() -> AtReturn {
    if let Some(mut session) = session().filter(|session| session.tokens_due == 0) {
        session.refuse_unbounded("a token with no bounds");
    }
    AtReturn(|session| session.tokens_due -= 1)
}

pub fn list() -> AtReturn {
    AtReturn(|session| session.write(&[LIST_END]))
}

// What follows is only for the tools.

/// A script's text for a value, or a word's length, at most `spread` from `anchor` or from the
/// bound that is nearest to it.
pub fn near(anchor: i128, spread: u64) -> String {
    format!("{NEAR}{anchor}:{spread}")
}

/// This crate, to compile beside a solution.
pub fn source() -> &'static str {
    include_str!("lib.rs").split_once("// What follows").expect("it is above").0
}
