//! The edits to attributes and conditions, which cargo would have settled and bare rustc cannot.

use anyhow::{Result, ensure};

use crate::cfg::{self, Attribute, Conditions};
use crate::prune::Kept;
use crate::rewrite::{Edit, Plan, erase};
use crate::source::{Class, Source, Tokens};
use crate::tree::{CrateId, Kind, NodeId, SOLUTION, Site, Tree};

/// They mean something only in a crate of its own, or they could make the judge's compiler
/// complain.
const DROPPED: [&str; 10] = [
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

/// Those that the compiler sets itself, or that only other tools do. Any `target_` one counts too.
const USUAL_CONDITIONS: [&str; 14] = [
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

pub fn settle(
    tree: &Tree,
    kept: &Kept,
    krate: CrateId,
    conditions: &Conditions,
    plan: &mut Plan,
) -> Result<()> {
    let nodes = || kept.nodes(tree).filter(|&id| tree[id].krate == krate);
    for id in nodes().filter(|&id| tree.is_macro(id)) {
        settle_macro(tree, kept, id, plan)?;
    }
    for id in nodes() {
        let Kind::Module { file: Some(file) } = tree[id].kind else { continue };
        let source = &tree.sources[file];
        // The solution stays as written wherever rustc would come to the same value.
        let stays =
            |at: &usize| krate == SOLUTION && matches!(source.at(*at), "test" | "doc" | "doctest");
        let words = words_of_conditions(source, 0..source.tokens.len()).filter(|at| !stays(at));
        plan.edits[file].extend(written_values(source, words, conditions));
        if krate != SOLUTION {
            plan.edits[file].extend(dropped_attributes(source, conditions));
        } else if id == tree.root(id) {
            confine_lints(source, file, plan);
        }
    }
    Ok(())
}

/// A condition in a macro is that of its caller, and may even be one of its arguments. These edits
/// come first, and so win over those for the whole file.
fn settle_macro(tree: &Tree, kept: &Kept, id: NodeId, plan: &mut Plan) -> Result<()> {
    let (source, origins) = (tree.source(id), kept.origins.get(&id).map_or(&[][..], Vec::as_slice));
    let words: Vec<_> = words_of_conditions(source, tree[id].tokens.clone()).collect();
    let conditions = |node: NodeId| &tree.crates[tree[node].krate].conditions;
    for &at in words.iter().filter(|&&at| source.at(at) == "feature") {
        let values: Vec<_> =
            origins.iter().map(|origin| cfg::atom(source, at, conditions(origin.node))).collect();
        let is_settled = |(value, origin): (&Option<_>, &Site)| match value {
            Some(_) => *value == values[0],
            None => conditions(origin.node).features.is_empty(),
        };
        ensure!(
            values.iter().zip(origins).all(is_settled),
            "cannot bundle `{}!`: the feature that it asks about depends on the call",
            tree[id].name
        );
        if let Some(origin) = origins.first() {
            plan.edits[tree[id].source].extend(written_values(
                source,
                [at],
                conditions(origin.node),
            ));
        }
    }
    for origin in origins.iter().filter(|_| words.iter().any(|&at| source.at(at).starts_with('$')))
    {
        let caller = tree.source(origin.node);
        let is_feature =
            |&at: &usize| caller.at(at) == "feature" && caller.tokens[at].within.is_argument;
        let features = tree[origin.node].tokens.clone().filter(is_feature);
        plan.edits[tree[origin.node].source].extend(written_values(
            caller,
            features,
            conditions(origin.node),
        ));
    }
    Ok(())
}

fn words_of_conditions(source: &Source, tokens: Tokens) -> impl Iterator<Item = usize> + '_ {
    tokens.flat_map(|at| cfg::conditions_at(source, at)).flatten()
}

/// Whether a crate's kept code asks about something that only a build script could have set.
pub fn has_custom_condition(tree: &Tree, kept: &Kept, krate: CrateId) -> bool {
    kept.nodes(tree).filter(|&id| tree[id].krate == krate).any(|id| {
        let source = tree.source(id);
        let words =
            tree.own_tokens(id).into_iter().flat_map(|tokens| words_of_conditions(source, tokens));
        let mut names = words.filter(|&at| source.is(at, Class::Name)).map(|at| source.at(at));
        names.any(|name| !USUAL_CONDITIONS.contains(&name) && !name.starts_with("target_"))
    })
}

/// Writes in the value of each known condition that starts at one of `words`.
fn written_values(
    source: &Source,
    words: impl IntoIterator<Item = usize>,
    conditions: &Conditions,
) -> Vec<Edit> {
    let atoms = words.into_iter().filter_map(|at| cfg::atom(source, at, conditions));
    let edit = |(tokens, value)| Edit {
        bytes: source.bytes(tokens),
        text: if value { "all()" } else { "any()" }.into(),
    };
    atoms.map(edit).collect()
}

fn dropped_attributes(source: &Source, conditions: &Conditions) -> Vec<Edit> {
    let is_dropped =
        |attribute @ Attribute { tokens, name, is_inner }: &Attribute| match source.at(*name) {
            // A macro's pattern may require it.
            _ if source.tokens[*name].within.is_argument || source.before(tokens.start) == "if" => {
                false
            }
            _ if tokens.clone().any(|at| source.is(at, Class::Variable)) => false,
            "cfg" | "cfg_attr" if source.tokens[*name].within.is_macro => false,
            "cfg" => cfg::evaluate(source, name + 2, conditions) == Some(true),
            "cfg_attr" => {
                *is_inner
                    || attribute.is_void(source, conditions)
                    || tokens.clone().any(|at| source.at(at) == "path")
            }
            name => DROPPED.contains(&name),
        };
    let attributes = (0..source.tokens.len()).filter_map(|at| Attribute::at(source, at));
    attributes
        .filter(is_dropped)
        .map(|attribute| erase(source, source.bytes(attribute.tokens)))
        .collect()
}

/// What the solution denies itself, the other crates are allowed. Nothing can lift a `forbid`.
fn confine_lints(source: &Source, file: usize, plan: &mut Plan) {
    let words = Attribute::run(source, 0, true).flat_map(|attribute| attribute.tokens);
    for at in
        words.filter(|&at| matches!(source.at(at), "deny" | "forbid") && source.at(at + 1) == "(")
    {
        plan.edits[file].push(Edit { bytes: source.bytes(at..at + 1), text: "deny".into() });
        let lints =
            source.arguments(at + 1).into_iter().filter(|lint| source.at(lint.start) != "reason");
        plan.allowed_lints.extend(lints.map(|lint| source.text[source.bytes(lint)].into()));
    }
}
