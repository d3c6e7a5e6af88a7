//! The signs that too little was tried.

use format::Size;
use itertools::Itertools;
use referee::FORMAT_FILE;
use referee::excerpt::short;

use super::coverage::{Reached, reached};
use super::words::size_of;
use crate::discard::Discard;
use crate::examiner::{Examiner, Job};
use crate::tally::Tally;

/// With fewer inputs than this, a clean run says little.
const ENOUGH_INPUTS: usize = 50;
/// With fewer than this, shares of the inputs mean nothing.
const ENOUGH_TO_COUNT: usize = 20;
/// A generator that has made so many different inputs is varied enough.
const ENOUGH_DIFFERENT: usize = 50;

/// Each warning as `warning: WHY; CURE`.
pub fn warnings(tally: &Tally, examiner: &Examiner) -> Vec<String> {
    let mut all = Vec::new();
    all.extend(too_few_inputs(tally, examiner.job));
    all.extend(unreached_tests(tally));
    all.extend(unreached_bounds(tally, examiner));
    all.extend(repeating_generators(tally, examiner));
    all.extend(one_answer(tally));
    all.extend(many_discards(tally));
    all.extend(slow_reference(tally, examiner));
    all.into_iter().map(|warning| format!("warning: {warning}")).collect()
}

fn how_to_try_more(job: Job) -> &'static str {
    match job {
        Job::SearchForATime => "give more --seconds",
        Job::SearchByCount => "give more --inputs",
        Job::Judge | Job::CheckBundle => "try `stress`",
    }
}

fn too_few_inputs(tally: &Tally, job: Job) -> Option<String> {
    if tally.inputs() + tally.generated.repeats() >= ENOUGH_INPUTS {
        return None;
    }
    Some(format!("only {} inputs were tried; {}", tally.inputs(), how_to_try_more(job)))
}

fn unreached_tests(tally: &Tally) -> Option<String> {
    let count = tally.unreached;
    (count > 0).then(|| format!("there was no time for {count} tests of `judge`; run that too"))
}

fn unreached_bounds(tally: &Tally, examiner: &Examiner) -> Option<String> {
    let generated = &tally.generated;
    let Some(file) = &examiner.inputs.legality.file else {
        let largest = size_of(generated.longest_bytes);
        return Some(format!(
            "with no {FORMAT_FILE}, nobody knows whether the inputs reached the bounds; \
             the largest has {largest}"
        ));
    };
    let missed =
        reached(Some(&file.format), &generated.reach).into_iter().filter(Reached::misses_a_bound);
    let missed = missed.take(4).map(|reached| reached.beside_bounds()).join(", ");
    if !missed.is_empty() {
        let cure = format!("{}, or add a generator that reaches it", how_to_try_more(examiner.job));
        return Some(format!("a bound was never reached: {missed}; {cure}"));
    }
    let was_drawn = generated.by_source.contains_key(&file.name);
    let has_largest = generated.by_size.contains_key(&Size::Largest);
    // With many repeats there are so few inputs that the largest was met as a smaller one.
    if was_drawn && !has_largest && generated.repeats() < tally.inputs() {
        return Some("no largest input was legal; add a generator that makes one".into());
    }
    None
}

fn repeating_generators(tally: &Tally, examiner: &Examiner) -> Vec<String> {
    let mut warnings = Vec::new();
    for source in &examiner.inputs.sources {
        let name = source.name();
        let Some(cure) = source.cure_for_repeats() else { continue };
        let Some(counts) = tally.generated.by_source.get(name) else { continue };
        let runs = counts.tried + counts.repeats;
        let different = counts.different.len();
        if runs >= ENOUGH_TO_COUNT && different * 5 < runs && different < ENOUGH_DIFFERENT {
            warnings.push(format!(
                "{name} made only {different} different inputs in {runs} runs; {cure}"
            ));
        }
    }
    warnings
}

fn one_answer(tally: &Tally) -> Option<String> {
    let outputs = &tally.generated.outputs;
    let all: usize = outputs.values().map(|output| output.count).sum();
    let commonest = outputs.values().max()?;
    if all < ENOUGH_TO_COUNT || commonest.count * 10 < all * 9 {
        return None;
    }
    Some(format!(
        "{}% of the inputs have the same answer, {}; add the statement's other rules to \
         {FORMAT_FILE}, or add a generator",
        commonest.count * 100 / all,
        short(&commonest.start),
    ))
}

fn many_discards(tally: &Tally) -> Option<String> {
    let refusals = || tally.discards.iter().filter(|(why, _)| !matches!(why, Discard::DeadEnd(_)));
    let refused: usize = refusals().map(|(_, count)| count).sum();
    let legal = tally.inputs() + tally.generated.repeats();
    let (commonest, _) = refusals().max_by_key(|(_, count)| *count)?;
    if refused <= 2 * legal {
        return None;
    }
    Some(format!(
        "{}% of the inputs were discarded, mostly by {commonest}; say that rule in {FORMAT_FILE} \
         if you can, or add a generator",
        refused * 100 / (refused + legal),
    ))
}

fn slow_reference(tally: &Tally, examiner: &Examiner) -> Option<String> {
    let generated = &tally.generated;
    let reference = examiner.panel.first().filter(|first| first.standing.may_accuse())?;
    let smallest_unanswered = generated.unanswered.keys().next()?;
    let skips_all_largest =
        generated.unanswered.last_key_value() == generated.by_size.last_key_value();
    let answers_few = generated.answered.values().sum::<usize>() * 4 < tally.inputs();
    if !skips_all_largest && !answers_few {
        return None;
    }
    Some(format!(
        "{} could not answer the largest inputs, nor some {smallest_unanswered} ones, so a wrong \
         answer there would be missed; give a faster reference with --ref FILE",
        reference.name,
    ))
}
