//! The edits to attributes and conditions, which cargo would have settled and bare rustc cannot.

use anyhow::{Result, ensure};

use crate::cfg::{self, Attribute, Conditions};
use crate::plan::{Edit, Plan};
use crate::prune::Kept;
use crate::source::{Class, Source, Tokens};
use crate::tree::{CrateId, Kind, NodeId, SOLUTION, Tree};

/// They mean something only in a crate of its own, or could make the judge's compiler complain.
const DROPPED: &[&str] = &[
    "no_std",
    "crate_name",
    "crate_type",
    "recursion_limit",
    "path",
    "warn",
    "deny",
    "forbid",
    "must_use",
    "deprecated",
];
/// The words of conditions that the compiler sets itself, or that only other tools do. Any that
/// starts with `target_` counts too.
const USUAL_CONDITIONS: &[&str] = &[
    "all",
    "any",
    "not",
    "feature",
    "test",
    "doc",
    "doctest",
    "docsrs",
    "debug_assertions",
    "unix",
    "windows",
    "miri",
    "panic",
    "overflow_checks",
];

/// Plans the edits to the attributes and conditions of one crate.
pub fn settle(
    tree: &Tree,
    kept: &Kept,
    krate: CrateId,
    known: &Conditions,
    plan: &mut Plan,
) -> Result<()> {
    let nodes: Vec<NodeId> = kept.nodes(tree).filter(|&id| tree[id].krate == krate).collect();
    // These edits come first, and so win over those for the whole file.
    for &id in nodes.iter().filter(|&&id| tree.is_macro(id)) {
        settle_macro(tree, kept, id, plan)?;
    }
    for id in nodes {
        let Kind::Module(Some(file)) = tree[id].kind else { continue };
        let source = &tree.sources[file];
        for at in words_of_conditions(source, source.all()) {
            // The solution stays as written wherever rustc would come to the same value.
            if krate != SOLUTION || !matches!(source.at(at), "test" | "doc" | "doctest") {
                plan.edits[file].extend(written_value(source, at, known));
            }
        }
        if krate != SOLUTION {
            for attribute in source.all().filter_map(|at| Attribute::at(source, at)) {
                if is_dropped(source, &attribute, known) {
                    plan.edits[file].push(Edit::erase(source, source.bytes(attribute.tokens)));
                }
            }
        } else if id == tree.root(id) {
            confine_lints(source, file, plan);
        }
    }
    Ok(())
}

/// A condition in a macro is that of its caller, and may even be one of its arguments.
fn settle_macro(tree: &Tree, kept: &Kept, id: NodeId, plan: &mut Plan) -> Result<()> {
    let source = tree.source(id);
    let callers: Vec<NodeId> = kept.origins_of(id).iter().map(|origin| origin.node).collect();
    let Some(&first_caller) = callers.first() else { return Ok(()) };
    let conditions_of = |caller| &tree.krate(caller).conditions;
    let words: Vec<usize> = words_of_conditions(source, tree[id].tokens.clone()).collect();

    for &at in words.iter().filter(|&&at| source.at(at) == "feature") {
        let value_for =
            |caller| cfg::atom(source, at, conditions_of(caller)).map(|atom| atom.value);
        for &caller in &callers {
            let is_settled = match value_for(caller) {
                None => conditions_of(caller).features.is_empty(),
                value => value == value_for(first_caller),
            };
            let why = "the feature that it asks about depends on the call";
            ensure!(is_settled, "cannot bundle `{}!`: {why}", tree[id].name);
        }
        plan.edits[tree[id].source].extend(written_value(source, at, conditions_of(first_caller)));
    }

    let takes_conditions = words.iter().any(|&at| source.at(at).starts_with('$'));
    if !takes_conditions {
        return Ok(());
    }
    for caller in callers {
        let call = tree.source(caller);
        for at in call.find(tree[caller].tokens.clone(), "feature") {
            if call.tokens[at].within.is_argument {
                plan.edits[tree[caller].source].extend(written_value(
                    call,
                    at,
                    conditions_of(caller),
                ));
            }
        }
    }
    Ok(())
}

fn words_of_conditions(source: &Source, tokens: Tokens) -> impl Iterator<Item = usize> {
    tokens.flat_map(|at| cfg::conditions_at(source, at)).flatten()
}

/// Whether a crate's kept code asks about something that only a build script could have set.
pub fn has_custom_condition(tree: &Tree, kept: &Kept, krate: CrateId) -> bool {
    let is_custom = |name: &str| !USUAL_CONDITIONS.contains(&name) && !name.starts_with("target_");
    for id in kept.nodes(tree).filter(|&id| tree[id].krate == krate) {
        let source = tree.source(id);
        for tokens in tree.own_tokens(id) {
            let mut words = words_of_conditions(source, tokens);
            if words.any(|at| source.is(at, Class::Name) && is_custom(source.at(at))) {
                return true;
            }
        }
    }
    false
}

/// The edit that writes in the value of the condition that starts at a token, if that is known.
fn written_value(source: &Source, at: usize, known: &Conditions) -> Option<Edit> {
    let atom = cfg::atom(source, at, known)?;
    let text = if atom.value { "all()" } else { "any()" };
    Some(Edit { bytes: source.bytes(atom.tokens), text: text.into() })
}

fn is_dropped(source: &Source, attribute: &Attribute, known: &Conditions) -> bool {
    let Attribute { tokens, name, is_inner } = attribute;
    let within = source.tokens[*name].within;
    let may_be_matched = within.is_argument || source.before(tokens.start) == "if";
    if may_be_matched || tokens.clone().any(|at| source.is(at, Class::Variable)) {
        return false;
    }
    match source.at(*name) {
        "cfg" | "cfg_attr" if within.is_macro => false,
        "cfg" => attribute.condition(source, known) == Some(true),
        "cfg_attr" => {
            *is_inner || attribute.is_void(source, known) || source.has(tokens.clone(), "path")
        }
        name => DROPPED.contains(&name),
    }
}

/// What the solution denies itself, the other crates are allowed. Nothing can lift a `forbid`.
fn confine_lints(source: &Source, file: usize, plan: &mut Plan) {
    for at in Attribute::inner(source, 0).flat_map(|attribute| attribute.tokens) {
        if !matches!(source.at(at), "deny" | "forbid") || source.at(at + 1) != "(" {
            continue;
        }
        plan.edits[file].push(Edit { bytes: source.bytes(at..at + 1), text: "deny".into() });
        for lint in source.arguments(at + 1) {
            if source.at(lint.start) != "reason" {
                plan.allowed_lints.push(source.text[source.bytes(lint)].into());
            }
        }
    }
}
