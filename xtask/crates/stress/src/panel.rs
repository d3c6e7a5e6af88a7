//! The witnesses of a problem, and the test that each must pass before it is asked.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use format::Size;
use itertools::Itertools;
use referee::{
    Builder, Case, GivenLimits, Helper, Listener, Problem, Referee, StoredCase, Verdict,
};

use crate::ruling::{Opinion, Says, Standing, is_outvoted};
use crate::witness::{Answer, Witness};

/// A reference is tested on the stored cases for up to so long, smallest first.
const TIME_TO_VERIFY: Duration = Duration::from_secs(3);
/// Of many references, only so many are asked about one input.
const MOST_REFERENCES: usize = 3;
/// Of a folder's solutions, so many are tested and so many are asked.
const MOST_STRANGERS_TESTED: usize = 12;
const MOST_STRANGERS: usize = 5;

/// The programs that a command adds to the problem's own references.
#[derive(Default)]
pub struct Witnesses<'a> {
    /// It takes the place of the reference beside the cases.
    pub reference: Option<&'a Path>,
    /// The problem's file in `src/bin`.
    pub solution: Option<&'a Path>,
    /// From folders of solutions.
    pub strangers: Vec<Helper>,
}

/// Those who are asked for answers. Either all of them may accuse, or none may.
pub struct Panel {
    /// Best first.
    members: Vec<Member>,
    cases: Vec<StoredCase>,
    listener: Arc<dyn Listener>,
}

struct Member {
    witness: Witness,
    /// It is tested when it is first needed.
    record: OnceLock<Result<Record>>,
}

/// How a witness did on the stored answers.
#[derive(Clone, Copy, PartialEq)]
enum Record {
    Right,
    /// Its tokens are right, but it lays them out differently.
    Untidy,
    Unfit,
}

impl Panel {
    /// Lists the witnesses, and starts to build the first. The file `attempt` is never one of them.
    pub fn gather(
        problem: &Problem,
        witnesses: &Witnesses,
        attempt: Option<&Path>,
        given: GivenLimits,
        builder: &Builder,
    ) -> Self {
        let listener = builder.listener.clone();
        let mut panel = Self { members: Vec::new(), cases: problem.cases.clone(), listener };
        if problem.interactor.is_some() {
            if witnesses.reference.is_some() {
                panel
                    .listener
                    .note("note: the interactor is the judge here, so the reference is not used");
            }
            return panel;
        }
        let attempt_code = attempt.and_then(|file| std::fs::read(file).ok());
        for (helper, standing) in candidates(problem, witnesses) {
            if attempt_code.is_none() || attempt_code != std::fs::read(&helper.file).ok() {
                let witness = Witness::new(&helper, standing, problem, given, builder);
                panel.members.push(Member { witness, record: OnceLock::new() });
            } else if standing == Standing::Named {
                panel.listener.note(&format!(
                    "warning: the reference, {}, is the attempt itself, so it cannot disagree; \
                     give another solution with --ref FILE, such as a brute force",
                    helper.name
                ));
            }
        }
        if let Some(first) = panel.members.first() {
            first.witness.build.start();
        }
        panel
    }

    /// Waits for the first witness that passes its test, and keeps those of its kind.
    pub fn settled(mut self, referee: &Referee) -> Result<Self> {
        let mut first_fit = 0;
        while first_fit < self.members.len() && self.record(first_fit, referee)? == Record::Unfit {
            first_fit += 1;
        }
        self.members.drain(..first_fit);
        if self.may_accuse() {
            let is_stranger = |member: &Member| member.witness.standing == Standing::Stranger;
            if self.members.iter().any(is_stranger) {
                self.listener
                    .note("note: the folder's solutions are not used, as there is a reference");
            }
            self.members.retain(|member| member.witness.standing.may_accuse());
            for member in self.members.iter().take(MOST_REFERENCES) {
                member.witness.build.start();
            }
        } else {
            let asked =
                self.asked(referee).filter(|witness| witness.standing == Standing::Stranger);
            let names = asked.map(|witness| &witness.name).join(", ");
            if !names.is_empty() {
                self.listener
                    .note(&format!("comparing with these, which run with your rights: {names}"));
            }
        }
        Ok(self)
    }

    /// The witness that is asked first.
    pub(crate) fn first(&self) -> Option<&Witness> {
        self.members.first().map(|member| &member.witness)
    }

    /// Whether its answers can make another wrong.
    pub fn may_accuse(&self) -> bool {
        self.first().is_some_and(|first| first.standing.may_accuse())
    }

    /// The witnesses to ask about an input. Each is built and tested only when its turn comes.
    pub(crate) fn asked(&self, referee: &Referee) -> impl Iterator<Item = &Witness> {
        // An error is for the user's own reference, which is the first, and has been tested.
        let is_fit =
            move |&at: &usize| self.record(at, referee).is_ok_and(|it| it != Record::Unfit);
        let most = if self.may_accuse() { MOST_REFERENCES } else { MOST_STRANGERS };
        (0..self.members.len()).filter(is_fit).take(most).map(|at| &self.members[at].witness)
    }

    /// Whether a witness lays out the stored answers as they are.
    pub(crate) fn is_tidy(&self, witness: &Witness) -> bool {
        let member = self.members.iter().find(|member| member.witness.name == witness.name);
        matches!(member.and_then(|member| member.record.get()), Some(Ok(Record::Right)))
    }

    fn record(&self, at: usize, referee: &Referee) -> Result<Record> {
        let member = &self.members[at];
        let record = member.record.get_or_init(|| self.test(&member.witness, referee));
        record.as_ref().copied().map_err(|error| anyhow!("{error:#}"))
    }

    fn test(&self, witness: &Witness, referee: &Referee) -> Result<Record> {
        if !witness.is_built()? {
            return Ok(Record::Unfit);
        }
        let with_answers = self.cases.iter().filter(|case| case.answer.exists());
        let cases = with_answers.filter(|case| witness.standing.is_tested_on(case));
        let started = Instant::now();
        let mut record = Record::Right;
        for stored in cases.sorted_by_key(|case| case.bytes()) {
            if started.elapsed() > TIME_TO_VERIFY {
                break;
            }
            let Some(case) = stored.filled() else { continue };
            let why = match witness.plain_answer(&case.input, Size::of_text(&case.input))? {
                Answer::Crashed(_) if !witness.standing.may_be_brute_force() => "it crashes".into(),
                Answer::Crashed(_) | Answer::TooSlow => continue,
                Answer::Known(run) => {
                    let Some(failure) = referee.compare(&case, &run.stdout)? else { continue };
                    if failure.verdict == Verdict::PresentationError {
                        record = Record::Untidy;
                    }
                    if failure.verdict != Verdict::WrongAnswer
                        || stored.is_from_package && self.outvote(&case, &run.stdout, referee)?
                    {
                        continue;
                    }
                    failure.reason
                }
            };
            let (name, case) = (&witness.name, &case.name);
            ensure!(
                witness.standing != Standing::Named,
                "the reference, {name}, gets {case} wrong: {why}"
            );
            self.listener
                .note(&format!("note: {name} is no reference, as it gets {case} wrong: {why}"));
            return Ok(Record::Unfit);
        }
        Ok(record)
    }

    /// Whether the references together give `output` for a case, against its stored answer.
    fn outvote(&self, case: &Case, output: &str, referee: &Referee) -> Result<bool> {
        let trusted = self.members.iter().filter(|member| member.witness.standing.may_accuse());
        let mut opinions = Vec::new();
        for Member { witness, .. } in trusted.take(MOST_REFERENCES) {
            if witness.is_built()? {
                let answer = witness.plain_answer(&case.input, Size::of_text(&case.input))?;
                opinions.push(opinion(witness, &answer, case, output, referee)?);
            }
        }
        Ok(is_outvoted(&opinions))
    }
}

/// A witness's answer to a case, beside the expected one and beside `output`.
pub fn opinion(
    witness: &Witness,
    answer: &Answer,
    case: &Case,
    output: &str,
    referee: &Referee,
) -> Result<Opinion> {
    let says = match answer {
        Answer::TooSlow => Says::TooSlow,
        Answer::Crashed(_) => Says::Crashes,
        Answer::Known(run) if !referee.is_wrong(case, &run.stdout)? => Says::Expected,
        Answer::Known(run) => {
            let own = case.with_answer(&run.stdout);
            if referee.is_wrong(&own, output)? { Says::SomethingElse } else { Says::SameAsAttempt }
        }
    };
    Ok(Opinion { name: witness.name.clone(), standing: witness.standing, says })
}

/// Every program that could be a witness, best first.
fn candidates(problem: &Problem, witnesses: &Witnesses) -> Vec<(Helper, Standing)> {
    let mut helpers = Vec::from_iter(witnesses.reference.map(Helper::own));
    for stored in &problem.references {
        if witnesses.reference.is_none() || stored.is_from_package() {
            helpers.push(stored.clone());
        }
    }
    helpers.extend(witnesses.strangers.iter().take(MOST_STRANGERS_TESTED).cloned());
    let mut candidates = Vec::new();
    for helper in helpers {
        let standing = Standing::of(&helper);
        candidates.push((helper, standing));
    }
    if let Some(file) = witnesses.solution {
        candidates.push((Helper::own(file), Standing::OwnSolution));
    }
    candidates
}
