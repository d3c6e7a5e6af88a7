//! The limits that one language gets on one problem, and what we had to assume about them.

use std::time::Duration;

use crate::languages::{Extra, Lang};
use crate::problem::Problem;
use crate::process::{Limits, MB};
use crate::settings::StatedLimits;
use crate::verdict::{Verdict, seconds};

const USUAL_SECONDS: f64 = 2.0;
/// A contest sets one limit for all languages, from the slowest solution that its jury wrote.
const USUAL_SECONDS_FOR_ALL_LANGUAGES: f64 = 10.0;
const USUAL_MEGABYTES: f64 = 256.0;

/// The limits on the command line.
pub type GivenLimits = StatedLimits;

/// The limits of a program, each with its source.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub limits: Limits,
    time: Limit,
    memory: Limit,
}

/// A limit in seconds or in MB.
#[derive(Clone, Copy)]
struct Limit {
    value: f64,
    /// Whether nobody stated it.
    is_default: bool,
    /// What it would be with no extra, if nobody has said that the extra is given.
    without_extra: Option<f64>,
}

/// All that is said of one limit, the strongest claim first.
struct Claims {
    /// On the command line, or in the language's own table.
    exact: Option<f64>,
    users: Option<f64>,
    packages: Option<f64>,
    usual: f64,
    extra: Extra,
    /// What the user's file says of the extra.
    is_extra_given: Option<bool>,
}

impl Claims {
    fn limit(&self, problem: &Problem) -> Limit {
        if let Some(value) = self.exact {
            return Limit { value, is_default: false, without_extra: None };
        }
        let stated = self.users.or(self.packages);
        let plain = stated.unwrap_or(self.usual);
        let is_final = self.users.is_none() && problem.package_limits.are_for_all_languages;
        let is_extra_usual = problem.settings.site().gives_extras() && !is_final;
        let has_extra = self.is_extra_given.unwrap_or(is_extra_usual);
        // A page says when it gives no extra, and `new` copies that. A package does not say.
        let is_extra_assumed = has_extra && self.is_extra_given.is_none() && self.users.is_none();
        Limit {
            value: if has_extra { plain * self.extra.times + self.extra.plus } else { plain },
            is_default: stated.is_none(),
            without_extra: (is_extra_assumed && stated.is_some()).then_some(plain),
        }
    }
}

impl Allowance {
    /// `language` is `None` for a command that we know nothing of.
    pub fn new(problem: &Problem, language: Option<Lang>, given: GivenLimits) -> Self {
        let settings = &problem.settings;
        let package = problem.package_limits.stated;
        let own = language.map(|language| settings.limits_of(language)).unwrap_or_default();
        let is_for_all = problem.package_limits.are_for_all_languages;
        let time = Claims {
            exact: given.time_seconds.or(own.time_seconds),
            users: settings.time_seconds,
            packages: package.time_seconds,
            usual: if is_for_all { USUAL_SECONDS_FOR_ALL_LANGUAGES } else { USUAL_SECONDS },
            extra: language.map_or(Extra::NONE, |language| language.facts().extra_time),
            is_extra_given: settings.extra_time,
        };
        let memory = Claims {
            exact: given.memory_mb.or(own.memory_mb).map(f64::from),
            users: settings.memory_mb.map(f64::from),
            packages: package.memory_mb.map(f64::from),
            usual: USUAL_MEGABYTES,
            extra: language.map_or(Extra::NONE, |language| language.facts().extra_memory),
            is_extra_given: settings.extra_memory,
        };
        let time = time.limit(problem);
        let memory = memory.limit(problem);
        let limits = Limits::of(Duration::from_secs_f64(time.value), memory.value as u64 * MB);
        Self { limits, time, memory }
    }

    /// The extras that we assumed, and without which a run that took so much would have failed.
    pub fn doubts_on_passing(&self, time: Duration, memory_bytes: u64) -> Vec<String> {
        let mut doubts = Vec::new();
        if let Some(plain) = self.time.without_extra
            && time.as_secs_f64() > plain
        {
            doubts.push(format!(
                "It takes {}, so it passes only with extra time, which some problems do not give. \
                 If the page says 추가 시간 없음, put `extra_time = false` in limits.toml",
                seconds(time)
            ));
        }
        let megabytes = memory_bytes.saturating_sub(self.limits.runtime_bytes) / MB;
        if let Some(plain) = self.memory.without_extra
            && megabytes as f64 > plain
        {
            doubts.push(format!(
                "It takes {megabytes} MB, so it passes only with extra memory, which some problems \
                 do not give. If the page says 추가 메모리 없음, put `extra_memory = false` in limits.toml"
            ));
        }
        doubts
    }

    /// The limits that we assumed, and that a run which took so much may well be over on the judge.
    pub fn defaults_in_reach(&self, time: Duration, memory_bytes: u64) -> Vec<String> {
        let mut doubts = Vec::new();
        if time > self.limits.time / 4 {
            doubts.extend(self.doubt_on_failing(Verdict::TimeLimit));
        }
        if memory_bytes > self.limits.runtime_bytes + self.limits.memory_bytes / 4 {
            doubts.extend(self.doubt_on_failing(Verdict::MemoryLimit));
        }
        doubts
    }

    /// The assumption that a verdict rests on, if there is one.
    pub fn doubt_on_failing(&self, verdict: Verdict) -> Option<String> {
        let (limit, flag) = match verdict {
            Verdict::TimeLimit if self.time.is_default => ("time", "--time-limit"),
            Verdict::MemoryLimit if self.memory.is_default => ("memory", "--memory-limit"),
            _ => return None,
        };
        Some(format!(
            "Nobody stated the {limit} limit, so we assumed one: give the real one with {flag}"
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::languages;
    use crate::settings::{PackageLimits, Settings};

    fn allowance(settings: &str, package_limits: PackageLimits, language: &str) -> Allowance {
        let settings = Settings::parse(settings).unwrap();
        let problem = Problem { settings, package_limits, ..Problem::default() };
        Allowance::new(&problem, languages::called(language), GivenLimits::default())
    }

    fn package(are_for_all_languages: bool) -> PackageLimits {
        let stated = StatedLimits { time_seconds: Some(0.5), memory_mb: Some(128) };
        PackageLimits { stated, are_for_all_languages }
    }

    #[test]
    fn each_language_gets_its_extra_unless_the_problem_says_no() {
        for (more, language, limits) in [
            ("", "cpp", "2 s and 128 MB"),
            ("", "rust", "2 s and 144 MB"),
            ("", "java", "5 s and 272 MB"),
            ("", "kotlin", "5 s and 272 MB"),
            ("", "python", "8 s and 288 MB"),
            ("", "pypy", "8 s and 384 MB"),
            ("", "js", "8 s and 256 MB"),
            ("extra_time = false", "python", "2 s and 288 MB"),
            ("[java]\ntime_seconds\u{a0}= 2", "java", "2 s and 272 MB"),
            ("extra_memory = false", "java", "5 s and 128 MB"),
            ("judge = 'atcoder'", "python", "2 s and 128 MB"),
        ] {
            let settings = format!("memory_mb = 128\n{more}");
            let allowance = allowance(&settings, PackageLimits::default(), language);
            assert_eq!(allowance.limits.to_string(), limits, "{language} with {more}");
        }
    }

    #[test]
    fn an_icpc_limit_gets_no_extra_and_the_users_own_does() {
        assert_eq!(allowance("", package(true), "python").limits.to_string(), "0.5 s and 128 MB");
        let own = allowance("time_seconds = 1", package(true), "python");
        assert_eq!(own.limits.to_string(), "5 s and 128 MB");
    }

    #[test]
    fn an_icpc_package_with_no_time_limit_leaves_room_for_slow_languages() {
        let unstated = PackageLimits { are_for_all_languages: true, ..PackageLimits::default() };
        let allowance = allowance("", unstated, "python");
        assert_eq!(allowance.limits.time, Duration::from_secs(10));
        assert!(allowance.doubt_on_failing(Verdict::TimeLimit).is_some());
    }

    #[test]
    fn extra_time_is_doubted_only_if_it_was_assumed_and_needed() {
        let doubts = |settings: &str, milliseconds| {
            let allowance = allowance(settings, package(false), "python");
            allowance.doubts_on_passing(Duration::from_millis(milliseconds), 0).concat()
        };
        assert!(doubts("", 1600).contains("`extra_time = false`"));
        assert_eq!(doubts("", 400), "");
        assert_eq!(doubts("extra_time = true", 1600), "");
    }
}
