//! The edits to attributes and conditions, which cargo would have settled and bare rustc cannot.

use crate::cfg::{self, Attribute, Conditions};
use crate::prune::Kept;
use crate::rewrite::{erase, Edit, Plan};
use crate::source::{Class, Source};
use crate::tree::{CrateId, Kind, Tree, SOLUTION};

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

pub fn settle(tree: &Tree, kept: &Kept, krate: CrateId, conditions: &Conditions, plan: &mut Plan) {
    for id in kept.nodes(tree).filter(|&id| tree[id].krate == krate) {
        let Kind::Module { file: Some(file) } = tree[id].kind else { continue };
        let source = &tree.sources[file];
        plan.edits[file].extend(written_conditions(source, conditions, krate == SOLUTION));
        if krate != SOLUTION {
            plan.edits[file].extend(dropped_attributes(source, conditions));
        } else if id == tree.root(id) {
            confine_lints(source, file, plan);
        }
    }
}

/// Whether a crate's kept code asks about something that only a build script could have set.
pub fn has_custom_condition(tree: &Tree, kept: &Kept, krate: CrateId) -> bool {
    kept.nodes(tree).filter(|&id| tree[id].krate == krate).any(|id| {
        let source = tree.source(id);
        let conditions =
            tree.own_tokens(id).into_iter().flatten().flat_map(|at| cfg::conditions_at(source, at));
        let mut names =
            conditions.flatten().filter(|&at| source.is(at, Class::Name)).map(|at| source.at(at));
        names.any(|name| !USUAL_CONDITIONS.contains(&name) && !name.starts_with("target_"))
    })
}

/// Writes each known value into its condition, even one that is passed to a macro.
fn written_conditions(source: &Source, conditions: &Conditions, is_solution: bool) -> Vec<Edit> {
    let names = (0..source.tokens.len()).flat_map(|at| cfg::conditions_at(source, at)).flatten();
    // The solution stays as written wherever rustc would come to the same value.
    let names =
        names.filter(|&at| !is_solution || !matches!(source.at(at), "test" | "doc" | "doctest"));
    let atoms = names.filter_map(|at| cfg::atom(source, at, conditions));
    atoms
        .map(|(tokens, value)| Edit {
            bytes: source.bytes(tokens),
            text: if value { "all()" } else { "any()" }.into(),
        })
        .collect()
}

fn dropped_attributes(source: &Source, conditions: &Conditions) -> Vec<Edit> {
    let is_dropped =
        |attribute @ Attribute { tokens, name, is_inner }: &Attribute| match source.at(*name) {
            // A macro's pattern may require it.
            _ if source.tokens[*name].within.is_argument || source.before(tokens.start) == "if" => {
                false
            }
            _ if tokens.clone().any(|at| source.is(at, Class::Variable)) => false,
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
