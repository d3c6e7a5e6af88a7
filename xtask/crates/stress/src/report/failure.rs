//! The parts of a failure's report: the outputs, and where the input and the answer came from.

use anyhow::Result;
use format::Interval;
use itertools::Itertools;
use referee::excerpt::{ends_of, section, section_of};
use referee::{FORMAT_FILE, Verdict};

use super::coverage::reached;
use super::words::{count_of, size_of};
use crate::examiner::Examiner;
use crate::ruling::{Authority, Says, Standing};
use crate::trial::Trial;

const LINES_OF_AN_OUTPUT: usize = 4;
const LINES_OF_STDERR: usize = 8;

/// What to call the answer that an output is held against.
pub fn answer_heading(authority: Option<&Authority>) -> String {
    match authority {
        Some(Authority::EachCaseAlone) => "one test case at a time".into(),
        Some(witness @ Authority::Witness { name, .. }) if !witness.may_accuse() => {
            format!("{name} prints")
        }
        _ => "expected".into(),
    }
}

/// The outputs that bear on a verdict.
pub fn outputs(trial: &Trial) -> String {
    let run = &trial.outcome.run;
    let mut text = String::new();
    if let Some(talk) = &trial.outcome.talk {
        text += &section("the talk ends with", talk);
    } else if trial.verdict().is_on_the_answer() || trial.verdict() == Verdict::Unjudged {
        let (theirs, ours) = match &trial.authority {
            _ if trial.verdict() == Verdict::Unjudged => ("one right answer".into(), "actual"),
            Some(Authority::EachCaseAlone) => {
                (answer_heading(trial.authority.as_ref()), "all together")
            }
            Some(other) if !other.may_accuse() => {
                (answer_heading(Some(other)), "the attempt prints")
            }
            _ => ("expected".into(), "actual"),
        };
        text += &section_of(
            LINES_OF_AN_OUTPUT,
            &theirs,
            trial.case().expected.as_deref().unwrap_or_default(),
        );
        text += &section_of(LINES_OF_AN_OUTPUT, ours, &run.stdout);
    }
    if !run.stderr.trim().is_empty() {
        text += &section("stderr", &ends_of(LINES_OF_STDERR, run.stderr.trim()));
    }
    text
}

/// How large an input is, such as `N = 100000, M = 5; 1.2 MB`.
pub fn sizes(examiner: &Examiner, input: &str) -> String {
    let format = examiner.inputs.legality.format();
    let reach = format.and_then(|format| format.check(input).ok()).map(|reading| reading.reach);
    let mut names = reached(format, &reach.unwrap_or_default());
    names.retain(|reached| reached.name.is_size && !reached.values.is_empty());
    let mut sizes = Vec::new();
    for reached in names.iter().take(4) {
        let Interval { least, most } = reached.values;
        let relation = if least == most { "=" } else { "up to" };
        sizes.push(format!("{} {relation} {}", reached.name.as_number(), reached.name.show(most)));
    }
    if sizes.is_empty() {
        sizes.push(count_of(input.lines().count(), "line"));
    }
    format!("{}; {}", sizes.join(", "), size_of(input.len()))
}

/// One line on where the input came from, what it was checked against, and who gave the answer.
pub fn provenance(examiner: &Examiner, trial: &Trial, how_shrunk: &str) -> Result<String> {
    let candidate = &trial.candidate;
    let mut line = format!("The input is from {} ({})", candidate.source, candidate.case.name);
    if !how_shrunk.is_empty() {
        line += &format!(", {how_shrunk}");
    }
    let legality = &examiner.inputs.legality;
    let mut complaint = None;
    if candidate.is_stored() {
        complaint = legality.complaint(&candidate.case.input)?;
    } else {
        let doubt = "so see that the statement allows it";
        line += &match legality.names().join(" and ").as_str() {
            "" => format!(", and checked against nothing, {doubt}"),
            FORMAT_FILE => format!(", and checked against {FORMAT_FILE} alone, {doubt}"),
            names => format!(", and checked against {names}"),
        };
    }
    line.push('.');
    if trial.verdict().is_on_the_answer() || trial.verdict() == Verdict::Unjudged {
        line += &format!(" {}.", whose_answer(trial));
    }
    if let Some(complaint) = complaint {
        line += &format!(" The input is not legal: {complaint}");
    }
    Ok(line)
}

fn whose_answer(trial: &Trial) -> String {
    match &trial.authority {
        None | Some(Authority::Stored) => "The expected answer is the stored one".into(),
        Some(Authority::Interactor) => "The interactor judged it".into(),
        Some(Authority::EachCaseAlone) => {
            "The other answer is the attempt's own: we took the rounds \
            of the repeat for separate test cases, and ran each alone. If they are separate, \
            something is not reset between them. If they are not, give --ref FILE"
                .into()
        }
        Some(Authority::Witness { name, standing }) => match standing {
            Standing::Named | Standing::Package => {
                format!("The expected answer is from {name}{}", second_opinions(trial))
            }
            Standing::OwnSolution if trial.opinions.len() <= 1 => format!(
                "The other answer is from your own {name}, which may be the wrong one. \
                 Give --ref FILE to learn which is right"
            ),
            Standing::OwnSolution | Standing::Stranger => votes(trial),
        },
    }
}

fn second_opinions(trial: &Trial) -> String {
    let mut text = String::new();
    for (at, opinion) in trial.opinions.iter().enumerate() {
        let what = match opinion.says {
            Says::Expected if at == 0 => continue,
            Says::Expected => "agrees",
            Says::Crashes => "crashed on it",
            Says::TooSlow => "was too slow for it",
            Says::Unsound(_) => "fails its checks on it",
            Says::SameAsAttempt | Says::SomethingElse => "disagrees",
        };
        text += &format!(", and {} {what}", opinion.name);
    }
    text
}

/// How many of the solutions that may be wrong give each answer.
fn votes(trial: &Trial) -> String {
    let count = |says: Says| trial.opinions.iter().filter(|opinion| opinion.says == says).count();
    let other = count(Says::Expected);
    let same = count(Says::SameAsAttempt);
    let third = count(Says::SomethingElse);
    let all = trial.opinions.len();
    let mut votes =
        vec![format!("the other answer has {other}"), format!("the attempt's has {same}")];
    if third > 0 {
        votes.push(format!("further answers have {third}"));
    }
    if other + same + third < all {
        votes.push(format!("{} gave none that counts", all - other - same - third));
    }
    let voters = count_of(all, "solution");
    format!("Votes of {voters}, any of which may be wrong: {}", votes.iter().join(", "))
}
