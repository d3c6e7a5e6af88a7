//! Gathering the evidence on a failure. `ruling` then says whether the failure stands.

use std::time::Duration;

use anyhow::{Result, bail};
use format::Size;
use referee::{Case, Concurrency, Limits, Referee, Verdict, seconds};

use crate::candidate::{Candidate, Origin};
use crate::checks::CheckedRun;
use crate::examiner::{Examiner, Options};
use crate::panel::{Panel, opinion};
use crate::ruling::{
    Authority, Crowding, Doubt, Evidence, LIMIT_MARGIN, Opinion, PACE_MARGIN, Ruling, Says, Timing,
    doubt_on_an_answer, rule,
};
use crate::trial::Trial;
use crate::witness::{Answer, Witness};

/// With more test cases than this, a bound that a validator made up is what makes an input slow.
const MANY_TEST_CASES: i128 = 10;
/// A slow run may go on past its limit for this long at most, to show how slow it is.
const OVERTIME: Duration = Duration::from_secs(1);

/// A trial, after a second look at any failure.
pub struct Heard {
    pub trial: Trial,
    /// Why its failure proves nothing, if so.
    pub doubt: Option<Doubt>,
}

impl Heard {
    /// The trial, if it is a failure that stands.
    pub fn into_failure(self) -> Option<Trial> {
        (self.trial.has_failed() && self.doubt.is_none()).then_some(self.trial)
    }
}

/// Looks twice at a failure before anyone is accused.
pub fn hear(examiner: &Examiner, mut trial: Trial) -> Result<Heard> {
    if !trial.has_failed() {
        return Ok(Heard { trial, doubt: None });
    }
    let mut evidence = first_evidence(examiner, &trial);
    if trial.verdict().is_over_a_limit() {
        evidence.crowding = crowding(examiner, &trial.candidate)?;
        evidence.timing = timing(examiner, &trial.candidate, evidence.crowding)?;
        // Runs that share the processor slow each other. A run alone is not worth its time if even
        // an endless one would prove nothing.
        let endless = Evidence { share_of_time: f64::INFINITY, ..evidence.clone() };
        if trial.verdict() == Verdict::TimeLimit && rule(&endless) == Ruling::Stands {
            trial = run_alone(examiner, trial.candidate, &evidence.timing)?;
            if !trial.verdict().is_over_a_limit() {
                return hear(examiner, trial);
            }
            evidence = Evidence {
                crowding: evidence.crowding,
                timing: evidence.timing,
                ..first_evidence(examiner, &trial)
            };
        }
    } else if trial.verdict().is_on_the_answer() {
        trial.opinions = opinions_on_the_answer(examiner, &trial)?;
    } else {
        trial = with_opinions_on_a_crash(examiner, trial)?;
    }
    evidence.opinions = trial.opinions.clone();
    match rule(&evidence) {
        Ruling::ProvesNothing(doubt @ (Doubt::MadeUpBound | Doubt::NobodyInTime)) => {
            match failure_of_one_test_case(examiner, &trial.candidate)? {
                Some(failure) => Ok(Heard { trial: failure, doubt: None }),
                None => Ok(Heard { trial, doubt: Some(doubt) }),
            }
        }
        Ruling::ProvesNothing(doubt) => Ok(Heard { trial, doubt: Some(doubt) }),
        Ruling::Stands if trial.verdict() == Verdict::CheckerFailed => bail!(trial.outcome.reason),
        Ruling::Stands => Ok(Heard { trial, doubt: None }),
    }
}

/// What is known without another run.
fn first_evidence(examiner: &Examiner, trial: &Trial) -> Evidence {
    let time = trial.outcome.run.usage.time;
    Evidence {
        verdict: trial.verdict(),
        origin: trial.candidate.origin,
        is_small: trial.candidate.size < Size::Large,
        unseen_empty_word: examiner.inputs.legality.unseen_empty_word(&trial.case().input),
        authority: trial.authority.clone(),
        opinions: Vec::new(),
        crowding: Crowding::None,
        timing: Timing::NotAsked,
        share_of_time: time.div_duration_f64(examiner.attempt.limits().time),
    }
}

fn crowding(examiner: &Examiner, candidate: &Candidate) -> Result<Crowding> {
    let is_full = candidate.full_cases.is_some();
    // The count of test cases is the format's first name.
    let has_many = candidate.reach.first().is_some_and(|count| count.most > MANY_TEST_CASES);
    let is_crowded = is_full || has_many && candidate.size >= Size::Large;
    if let Some(file) = &examiner.inputs.legality.file
        && file.is_translated
        && file.format.test_cases.is_some()
        && is_crowded
        && examiner.test_cases().are_separate()?
    {
        return Ok(Crowding::ByMadeUpBound);
    }
    Ok(if is_full { Crowding::FullSize } else { Crowding::None })
}

/// Many test cases prove nothing, but the longest of them may be too much by itself.
fn failure_of_one_test_case(examiner: &Examiner, crowded: &Candidate) -> Result<Option<Trial>> {
    if crowded.origin != Origin::Generated {
        return Ok(None);
    }
    let legality = &examiner.inputs.legality;
    let longest =
        legality.format().and_then(|format| format.longest_test_case(&crowded.case.input));
    let Some(text) = longest else { return Ok(None) };
    let Some(input) = legality.vet(text, &mut Vec::new())? else { return Ok(None) };
    let single = Candidate::new(&crowded.case.name, input, &crowded.source, Origin::Generated);
    let options = examiner.options_for(&single);
    Ok(hear(examiner, examiner.examine(single, options)?)?.into_failure())
}

/// That of the first reference that is within its limits, or else of the first.
fn timing(examiner: &Examiner, candidate: &Candidate, crowding: Crowding) -> Result<Timing> {
    let mut first = Timing::NotAsked;
    if crowding == Crowding::ByMadeUpBound {
        return Ok(first);
    }
    for witness in examiner.panel.asked(&examiner.referee) {
        if witness.standing.sets_the_pace(candidate.origin, crowding) {
            match witness.timing(&candidate.case.input)? {
                within @ Timing::Within(_) => return Ok(within),
                failed if matches!(first, Timing::NotAsked) => first = failed,
                _ => {}
            }
        }
    }
    Ok(first)
}

/// Runs the attempt again on a quiet machine, for long enough to compare it with the reference.
fn run_alone(examiner: &Examiner, candidate: Candidate, timing: &Timing) -> Result<Trial> {
    let usual = examiner.options_for(&candidate);
    let limit = usual.limits.time;
    let mut overtime = OVERTIME.min(limit);
    if let Timing::Within(share) = timing {
        let beyond_doubt = limit.mul_f64(LIMIT_MARGIN.max(share * PACE_MARGIN));
        overtime = overtime.max(beyond_doubt - limit);
    }
    let limits = Limits { overtime, ..usual.limits };
    let options = Options { limits, concurrency: Concurrency::Alone, ..usual };
    let what = format!("running the attempt alone, for up to {}", seconds(limit + overtime));
    examiner.builder.listener.waiting_for(&what, || examiner.examine(candidate, options))
}

fn opinions_on_the_answer(examiner: &Examiner, trial: &Trial) -> Result<Vec<Opinion>> {
    let accuser = match &trial.authority {
        Some(Authority::Witness { name, .. }) => Some(name.as_str()),
        Some(Authority::Stored) if trial.candidate.origin != Origin::UsersCase => None,
        _ => return Ok(Vec::new()),
    };
    let court = Court { panel: &examiner.panel, referee: &examiner.referee };
    court.opinions(accuser, trial.case(), &trial.outcome.run.stdout)
}

/// Asks the references in turn, until one does not crash.
fn with_opinions_on_a_crash(examiner: &Examiner, mut trial: Trial) -> Result<Trial> {
    if !trial.candidate.is_small_and_generated() || !examiner.panel.may_accuse() {
        return Ok(trial);
    }
    for witness in examiner.panel.asked(&examiner.referee) {
        let answer = witness.plain_answer(&trial.case().input, trial.candidate.size)?;
        let unanswered = Case { expected: None, ..trial.case().clone() };
        trial.opinions.push(opinion(witness, &answer, &unanswered, "", &examiner.referee)?);
        let Answer::Crashed(account) = answer else {
            return Ok(Trial { reference_failure: None, ..trial });
        };
        trial.reference_failure.get_or_insert(account);
    }
    Ok(trial)
}

/// An answer that the references stand behind, and whose it is.
pub struct Confirmed {
    pub text: String,
    pub authority: Authority,
}

/// The answer to an input, held to the same test as an accusation is.
pub fn confirmed_answer(
    panel: &Panel,
    referee: &Referee,
    case: &Case,
) -> Result<Option<Confirmed>> {
    for witness in panel.asked(referee) {
        let answer = witness.plain_answer(&case.input, Size::of_text(&case.input))?;
        let Answer::Known(run) = answer else { continue };
        let court = Court { panel, referee };
        let opinions = court.opinions(Some(&witness.name), &case.with_answer(&run.stdout), "")?;
        if doubt_on_an_answer(&opinions).is_some() {
            break;
        }
        return Ok(Some(Confirmed { text: run.stdout, authority: witness.authority() }));
    }
    Ok(None)
}

/// The witnesses, and the referee that compares their answers.
struct Court<'a> {
    panel: &'a Panel,
    referee: &'a Referee,
}

impl Court<'_> {
    /// What each witness says of a case, the `accuser` first. A right one is run only once.
    fn opinions(&self, accuser: Option<&str>, case: &Case, output: &str) -> Result<Vec<Opinion>> {
        let is_accuser = |witness: &&Witness| Some(witness.name.as_str()) == accuser;
        let mut opinions = Vec::new();
        if let Some(witness) = self.panel.asked(self.referee).find(is_accuser) {
            opinions.push(self.second_run(witness, case, output)?);
        }
        for witness in self.panel.asked(self.referee).filter(|witness| !is_accuser(witness)) {
            let answer = witness.plain_answer(&case.input, Size::of_text(&case.input))?;
            let mut own = opinion(witness, &answer, case, output, self.referee)?;
            let is_backed =
                accuser.is_none() || opinions.iter().any(|it| it.says == Says::Expected);
            let changes_nothing = is_backed && own.says == Says::Expected;
            if !changes_nothing
                && let Answer::Known(run) = answer
                && let Some(CheckedRun::Finding(finding)) =
                    witness.checked_run(self.referee, &case.with_answer(&run.stdout))?
            {
                own.says = Says::Unsound(finding);
            }
            opinions.push(own);
        }
        Ok(opinions)
    }

    /// Runs the accuser again: with its checks on, or else in a process of its own.
    fn second_run(&self, witness: &Witness, case: &Case, output: &str) -> Result<Opinion> {
        let says = match witness.checked_run(self.referee, case)? {
            Some(CheckedRun::Finding(finding)) => Says::Unsound(finding),
            Some(CheckedRun::Clean | CheckedRun::Inconclusive(_)) => Says::Expected,
            None => {
                let answer = witness.plain_answer(&case.input, Size::of_text(&case.input))?;
                match opinion(witness, &answer, case, output, self.referee)?.says {
                    // It has answered once already.
                    Says::TooSlow => Says::Expected,
                    says => says,
                }
            }
        };
        Ok(Opinion { name: witness.name.clone(), standing: witness.standing, says })
    }
}
