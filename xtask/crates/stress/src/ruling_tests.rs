use Says::*;
use Standing::*;
use Verdict::*;

use super::*;

/// A failure on a small generated input, with nothing against it.
fn failure(verdict: Verdict) -> Evidence {
    Evidence {
        verdict,
        origin: Origin::Generated,
        is_small: true,
        unseen_empty_word: None,
        authority: None,
        opinions: Vec::new(),
        crowding: Crowding::None,
        timing: Timing::NotAsked,
        share_of_time: 1.5,
    }
}

/// The witnesses are called a, b and c, and a gave the expected answer.
fn heard(verdict: Verdict, standing: Standing, all: &[Says]) -> Evidence {
    let opinion =
        |(name, says): (&str, &Says)| Opinion { name: name.into(), standing, says: says.clone() };
    Evidence {
        authority: Some(Authority::Witness { name: "a".into(), standing }),
        opinions: ["a", "b", "c"].into_iter().zip(all).map(opinion).collect(),
        ..failure(verdict)
    }
}

fn stored(origin: Origin, verdict: Verdict, all: &[Says]) -> Evidence {
    Evidence { origin, authority: Some(Authority::Stored), ..heard(verdict, Package, all) }
}

fn timed(verdict: Verdict, timing: Timing) -> Evidence {
    Evidence { timing, ..failure(verdict) }
}

fn failed(verdict: Verdict) -> Timing {
    Timing::Failed { name: "a".into(), verdict }
}

#[track_caller]
fn check(table: Vec<(Evidence, Option<Doubt>)>) {
    for (evidence, doubt) in table {
        let expected = doubt.map_or(Ruling::Stands, Ruling::ProvesNothing);
        assert_eq!(rule(&evidence), expected, "{evidence:#?}");
    }
}

#[test]
fn a_references_answer_stands_unless_it_is_unsound_or_disputed() {
    let unsound = || Unsound("overflow".into());
    let differ = |other: &str| Some(Doubt::ReferencesDiffer("a".into(), other.into()));
    let wrong = |standing, all: &[Says]| heard(WrongAnswer, standing, all);
    check(vec![
        (wrong(Package, &[Expected]), None),
        (wrong(Package, &[Expected, Expected, TooSlow]), None),
        (wrong(Package, &[unsound()]), Some(Doubt::UnsoundReference("a".into()))),
        (wrong(Named, &[unsound()]), Some(Doubt::UnsoundReference("a".into()))),
        (wrong(Package, &[unsound(), Expected]), None),
        (wrong(Package, &[Expected, unsound()]), None),
        (wrong(Package, &[Expected, SameAsAttempt]), differ("b")),
        (wrong(Package, &[Expected, Expected, SomethingElse]), differ("c")),
        (wrong(Package, &[SomethingElse]), differ("a second run of it")),
        (wrong(Package, &[Expected, Crashes]), Some(Doubt::ReferenceCrashes("b".into()))),
        (wrong(Named, &[Expected, Crashes]), None),
        (heard(Differ, Stranger, &[Expected, SameAsAttempt, Crashes]), None),
        (heard(Differ, Stranger, &[unsound()]), Some(Doubt::UnsoundReference("a".into()))),
        (heard(CheckerFailed, Package, &[Expected]), Some(Doubt::CheckerFailed)),
    ]);
}

#[test]
fn only_a_packages_stored_answer_can_be_outvoted() {
    let both = [SameAsAttempt, SameAsAttempt];
    check(vec![
        (stored(Origin::PackageCase, WrongAnswer, &both), Some(Doubt::StoredAnswerOutvoted)),
        (stored(Origin::PackageCase, WrongAnswer, &[SameAsAttempt]), None),
        (stored(Origin::PackageCase, WrongAnswer, &[SameAsAttempt, SameAsAttempt, Expected]), None),
        (stored(Origin::UsersCase, WrongAnswer, &both), None),
        (stored(Origin::UsersCase, CheckerFailed, &[]), None),
    ]);
}

#[test]
fn a_crash_stands_unless_every_reference_crashes_on_a_small_input() {
    let all_crash = || heard(RuntimeError, Package, &[Crashes, Crashes]);
    check(vec![
        (failure(RuntimeError), None),
        (all_crash(), Some(Doubt::ReferenceCrashes("a".into()))),
        (heard(RuntimeError, Package, &[Crashes, Expected]), None),
        (heard(RuntimeError, Stranger, &[Crashes]), None),
        (Evidence { is_small: false, ..all_crash() }, None),
        (Evidence { origin: Origin::UsersCase, ..all_crash() }, None),
    ]);
}

#[test]
fn a_limit_stands_unless_the_input_may_be_too_hard_for_anyone() {
    let crowded = |crowding, timing| Evidence { crowding, ..timed(TimeLimit, timing) };
    check(vec![
        (failure(TimeLimit), None),
        (timed(TimeLimit, Timing::Within(0.7)), None),
        (timed(TimeLimit, Timing::Within(0.8)), Some(Doubt::SlowMachine)),
        (
            Evidence { share_of_time: 1.1, ..timed(TimeLimit, Timing::Within(0.1)) },
            Some(Doubt::JustOverTheLimit),
        ),
        (Evidence { share_of_time: 1.1, ..failure(TimeLimit) }, None),
        (timed(MemoryLimit, Timing::Within(0.8)), None),
        (Evidence { share_of_time: 0.0, ..timed(TimeLimit, Timing::Within(0.8)) }, None),
        (timed(TimeLimit, failed(TimeLimit)), Some(Doubt::ReferenceTooSlow("a".into()))),
        (timed(MemoryLimit, failed(MemoryLimit)), Some(Doubt::ReferenceTooLarge("a".into()))),
        (timed(TimeLimit, failed(MemoryLimit)), None),
        (timed(TimeLimit, failed(RuntimeError)), Some(Doubt::ReferenceCrashes("a".into()))),
        (crowded(Crowding::FullSize, Timing::NotAsked), Some(Doubt::NobodyInTime)),
        (crowded(Crowding::FullSize, Timing::Within(0.1)), None),
        (crowded(Crowding::ByMadeUpBound, Timing::Within(0.1)), Some(Doubt::MadeUpBound)),
    ]);
}

#[test]
fn an_empty_word_is_doubted_unless_the_package_made_it() {
    let empty =
        |origin| Evidence { origin, unseen_empty_word: Some("s".into()), ..failure(RuntimeError) };
    check(vec![
        (empty(Origin::Generated), Some(Doubt::UnseenEmptyWord("s".into()))),
        (empty(Origin::PackageProgram), None),
        (empty(Origin::UsersCase), None),
    ]);
}

#[test]
fn a_verdict_says_no_more_than_its_authority_can() {
    let witness = |standing| Authority::Witness { name: "a".into(), standing };
    for (verdict, authority, is_tidy, expected) in [
        (WrongAnswer, witness(Package), true, WrongAnswer),
        (WrongAnswer, witness(Stranger), true, Differ),
        (WrongAnswer, witness(OwnSolution), true, Differ),
        (WrongAnswer, Authority::EachCaseAlone, true, Differ),
        (PresentationError, Authority::Stored, true, PresentationError),
        (PresentationError, witness(Named), false, Accepted),
        (PresentationError, witness(Stranger), true, Accepted),
    ] {
        assert_eq!(weigh(verdict, &authority, is_tidy), expected, "{verdict} by {authority:?}");
    }
}
