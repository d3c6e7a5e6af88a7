//! Who may accuse. This module runs nothing: it is given the evidence on a failure, and says whether
//! the failure stands. The list in docs/trust.md follows it rule by rule.

use std::fmt;

use referee::{Helper, Owner, StoredCase, Verdict};

use crate::candidate::Origin;

/// Why a program is asked for answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// The user trusts it. It may be a brute force, too slow or too small for some inputs.
    Named,
    /// A judge accepted it, but our inputs go beyond that judge's tests.
    Package,
    /// The user's solution in `src/bin`, which may be as wrong as the attempt.
    OwnSolution,
    /// It was found in a folder of solutions, and may be wrong too.
    Stranger,
}

/// Whose answer an output is held against.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Authority {
    Stored,
    Interactor,
    Witness {
        name: String,
        standing: Standing,
    },
    /// The attempt's own, from running each test case alone.
    EachCaseAlone,
}

/// What one reference made of a failing input.
#[derive(Clone, Debug)]
pub struct Opinion {
    pub name: String,
    pub standing: Standing,
    pub says: Says,
}

/// A reference's run, beside the expected answer and the attempt's.
#[derive(Clone, Debug, PartialEq)]
pub enum Says {
    Expected,
    SameAsAttempt,
    SomethingElse,
    Crashes,
    TooSlow,
    /// Its checks found this mistake, so its answer means nothing.
    Unsound(String),
}

/// How a reference did within its own limits, on an input on which the attempt was over one.
#[derive(Clone, Debug)]
pub enum Timing {
    NotAsked,
    /// It took this share of its time limit.
    Within(f64),
    Failed {
        name: String,
        verdict: Verdict,
    },
}

/// Whether many test cases are what makes an input hard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Crowding {
    None,
    /// It has as many of full size as the format allows.
    FullSize,
    /// It has many, and only a validator says that there may be so many.
    ByMadeUpBound,
}

/// All that bears on one failure.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub verdict: Verdict,
    pub origin: Origin,
    pub is_small: bool,
    /// A word that is empty in this input, and in none of the package's own.
    pub unseen_empty_word: Option<String>,
    pub authority: Option<Authority>,
    /// That of the witness who gave the expected answer comes first.
    pub opinions: Vec<Opinion>,
    pub crowding: Crowding,
    pub timing: Timing,
    /// The share of its time limit that the attempt took.
    pub share_of_time: f64,
}

/// The answer to "may the attempt be accused?"
#[derive(Debug, PartialEq)]
pub enum Ruling {
    Stands,
    ProvesNothing(Doubt),
}

/// Why a failure proves nothing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    UnseenEmptyWord(String),
    CheckerFailed,
    StoredAnswerOutvoted,
    UnsoundReference(String),
    ReferencesDiffer(String, String),
    ReferenceCrashes(String),
    ReferenceTooSlow(String),
    ReferenceTooLarge(String),
    SlowMachine,
    JustOverTheLimit,
    MadeUpBound,
    NobodyInTime,
}

impl Standing {
    /// That of a reference, by whose it is.
    pub fn of(reference: &Helper) -> Self {
        match reference.owner {
            Owner::User => Self::Named,
            Owner::FlatPackage | Owner::IcpcPackage => Self::Package,
            Owner::Stranger => Self::Stranger,
        }
    }

    /// Whether its answer can make another wrong. Otherwise the two only differ.
    pub fn may_accuse(self) -> bool {
        matches!(self, Self::Named | Self::Package)
    }

    /// Whether it may be a brute force, which need not cope with every input.
    pub fn may_be_brute_force(self) -> bool {
        self == Self::Named
    }

    /// Whether it must give a stored answer before it is asked for any other.
    pub fn is_tested_on(self, case: &StoredCase) -> bool {
        case.is_sample || !self.may_be_brute_force()
    }

    /// Whether its time and memory show what an input can be done in.
    pub fn sets_the_pace(self, origin: Origin, crowding: Crowding) -> bool {
        match self {
            _ if origin == Origin::UsersCase => false,
            Self::Package => true,
            Self::Named => crowding == Crowding::FullSize,
            Self::OwnSolution | Self::Stranger => false,
        }
    }
}

impl Authority {
    /// Whether it can call an answer wrong.
    pub fn may_accuse(&self) -> bool {
        match self {
            Self::Stored | Self::Interactor => true,
            Self::Witness { standing, .. } => standing.may_accuse(),
            Self::EachCaseAlone => false,
        }
    }
}

/// A verdict that says no more than its authority can. `is_tidy` tells whether that authority lays
/// out its answers as the stored ones are.
pub fn weigh(verdict: Verdict, authority: &Authority, is_tidy: bool) -> Verdict {
    match verdict {
        Verdict::PresentationError if !authority.may_accuse() || !is_tidy => Verdict::Accepted,
        Verdict::WrongAnswer | Verdict::CheckerFailed if !authority.may_accuse() => Verdict::Differ,
        verdict => verdict,
    }
}

/// Whether a failure stands.
pub fn rule(evidence: &Evidence) -> Ruling {
    match doubt_on_the_input(evidence).or_else(|| doubt_on_the_verdict(evidence)) {
        Some(doubt) => Ruling::ProvesNothing(doubt),
        None => Ruling::Stands,
    }
}

fn doubt_on_the_input(evidence: &Evidence) -> Option<Doubt> {
    if evidence.origin != Origin::Generated {
        return None;
    }
    evidence.unseen_empty_word.clone().map(Doubt::UnseenEmptyWord)
}

fn doubt_on_the_verdict(evidence: &Evidence) -> Option<Doubt> {
    if evidence.verdict.is_over_a_limit() {
        return doubt_on_a_limit(evidence);
    }
    if !evidence.verdict.is_on_the_answer() {
        return doubt_on_a_crash(evidence);
    }
    if evidence.origin == Origin::UsersCase && evidence.authority == Some(Authority::Stored) {
        return None;
    }
    if evidence.verdict == Verdict::CheckerFailed {
        return Some(Doubt::CheckerFailed);
    }
    match evidence.authority {
        Some(Authority::Stored) if is_outvoted(&evidence.opinions) => {
            Some(Doubt::StoredAnswerOutvoted)
        }
        Some(Authority::Witness { .. }) => doubt_on_an_answer(&evidence.opinions),
        _ => None,
    }
}

/// Whether two references give one other answer, and none gives a package's stored one.
pub fn is_outvoted(opinions: &[Opinion]) -> bool {
    let count = |says: Says| {
        let trusted = opinions.iter().filter(|opinion| opinion.standing.may_accuse());
        trusted.filter(|opinion| opinion.says == says).count()
    };
    count(Says::SameAsAttempt) >= 2 && count(Says::Expected) == 0
}

/// Why the answer of the first witness cannot be relied on. The same test is made before an answer
/// is saved.
pub fn doubt_on_an_answer(opinions: &[Opinion]) -> Option<Doubt> {
    let first = opinions.first()?;
    if !opinions.iter().any(|opinion| opinion.says == Says::Expected) {
        return Some(match first.says {
            Says::Unsound(_) => Doubt::UnsoundReference(first.name.clone()),
            Says::Crashes => Doubt::ReferenceCrashes(first.name.clone()),
            _ => Doubt::ReferencesDiffer(first.name.clone(), "a second run of it".into()),
        });
    }
    // Programs that may be wrong are expected to differ. The report counts their votes.
    for other in opinions.iter().filter(|opinion| opinion.standing.may_accuse()) {
        match other.says {
            Says::SameAsAttempt | Says::SomethingElse => {
                return Some(Doubt::ReferencesDiffer(first.name.clone(), other.name.clone()));
            }
            Says::Crashes if !other.standing.may_be_brute_force() => {
                return Some(Doubt::ReferenceCrashes(other.name.clone()));
            }
            Says::Expected | Says::Crashes | Says::TooSlow | Says::Unsound(_) => {}
        }
    }
    None
}

/// If the references crash on a small input too, it may well be illegal. A large one may just be too
/// much for a brute force.
fn doubt_on_a_crash(evidence: &Evidence) -> Option<Doubt> {
    let is_stored = matches!(evidence.origin, Origin::UsersCase | Origin::PackageCase);
    let first = evidence.opinions.first()?;
    let all_crash = evidence.opinions.iter().all(|opinion| opinion.says == Says::Crashes);
    if all_crash && first.standing.may_accuse() && evidence.is_small && !is_stored {
        return Some(Doubt::ReferenceCrashes(first.name.clone()));
    }
    None
}

fn doubt_on_a_limit(evidence: &Evidence) -> Option<Doubt> {
    if evidence.crowding == Crowding::ByMadeUpBound {
        return Some(Doubt::MadeUpBound);
    }
    match &evidence.timing {
        Timing::NotAsked if evidence.crowding == Crowding::FullSize => Some(Doubt::NobodyInTime),
        Timing::NotAsked => None,
        Timing::Within(_) if evidence.verdict != Verdict::TimeLimit => None,
        Timing::Within(share) => doubt_on_the_pace(evidence.share_of_time, *share),
        Timing::Failed { name, verdict } => match verdict {
            _ if !verdict.is_over_a_limit() => Some(Doubt::ReferenceCrashes(name.clone())),
            _ if *verdict != evidence.verdict => None,
            Verdict::TimeLimit => Some(Doubt::ReferenceTooSlow(name.clone())),
            _ => Some(Doubt::ReferenceTooLarge(name.clone())),
        },
    }
}

/// Each time is a share of that program's own limit.
fn doubt_on_the_pace(attempt: f64, reference: f64) -> Option<Doubt> {
    if attempt < 1.0 {
        // It waits for ever, which takes no time.
        None
    } else if attempt < reference * PACE_MARGIN {
        Some(Doubt::SlowMachine)
    } else if attempt < LIMIT_MARGIN {
        Some(Doubt::JustOverTheLimit)
    } else {
        None
    }
}

/// An attempt is too slow only if it takes so many times the reference's share of the limit.
pub const PACE_MARGIN: f64 = 2.0;
/// It must also take so many times its own limit, as no two machines are equally fast.
pub const LIMIT_MARGIN: f64 = 1.2;

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::UnseenEmptyWord(name) => write!(
                f,
                "`{name}` is empty there. The validator allows that, but no input of the package has it"
            ),
            Self::CheckerFailed => {
                write!(f, "the checker failed, so the expected answer may be wrong")
            }
            Self::StoredAnswerOutvoted => {
                write!(f, "the references agree with the attempt, and not with the stored answer")
            }
            Self::UnsoundReference(name) => {
                write!(f, "the checks find a mistake in {name} there, so its answer may be wrong")
            }
            Self::ReferencesDiffer(first, other) => {
                write!(f, "{first} and {other} give different answers there")
            }
            Self::ReferenceCrashes(name) => {
                write!(f, "{name} crashes there, so the input may be illegal")
            }
            Self::ReferenceTooSlow(name) => write!(f, "{name} is too slow there as well"),
            Self::ReferenceTooLarge(name) => {
                write!(f, "{name} takes too much memory there as well")
            }
            Self::SlowMachine => write!(
                f,
                "the attempt is over the time limit, but takes less than twice as long as the \
                 reference, so this machine may just be slow"
            ),
            Self::JustOverTheLimit => write!(
                f,
                "the attempt is less than a fifth over the time limit, which is a close call that \
                 the judge's machine may decide either way"
            ),
            Self::MadeUpBound => write!(
                f,
                "the attempt is over a limit on many test cases, but only a validator allows so \
                 many, and the judge may have fewer"
            ),
            Self::NobodyInTime => write!(
                f,
                "the attempt is over a limit on many test cases of full size, and no reference \
                 shows that those can be done in time"
            ),
        }
    }
}

#[cfg(test)]
#[path = "ruling_tests.rs"]
mod tests;
