//! The edits to attributes and conditions, which cargo would have settled and bare rustc cannot.

use anyhow::{Result, ensure};

use crate::cfg::{self, Attribute, Conditions};
use crate::prune::Kept;
use crate::rewrite::{Edit, Plan, erase};
use crate::source::{Class, Source, Tokens, is_among};
use crate::tree::{CrateId, Kind, NodeId, SOLUTION, Tree};

/// They mean something only in a crate of its own, or could make the judge's compiler complain.
const DROPPED: &str =
    "no_std crate_name crate_type recursion_limit path warn deny forbid must_use deprecated";
/// Those that the compiler sets itself, or that only other tools do. Any `target_` one counts too.
const USUAL_CONDITIONS: &str = "all any not feature test doc doctest docsrs debug_assertions unix windows miri panic overflow_checks";

pub fn settle(
    tree: &Tree,
    kept: &Kept,
    krate: CrateId,
    known: &Conditions,
    plan: &mut Plan,
) -> Result<()> {
    let nodes = || kept.nodes(tree).filter(|&id| tree[id].krate == krate);
    for id in nodes().filter(|&id| tree.is_macro(id)) {
        settle_macro(tree, kept, id, plan)?;
    }
    for id in nodes() {
        let Kind::Module(Some(file)) = tree[id].kind else { continue };
        let source = &tree.sources[file];
        // The solution stays as written wherever rustc would come to the same value.
        let stays = |at| krate == SOLUTION && is_among(source.at(at), "test doc doctest");
        let words = words_of_conditions(source, source.all()).filter(|&at| !stays(at));
        plan.edits[file].extend(words.filter_map(|at| written_value(source, at, known)));
        if krate != SOLUTION {
            plan.edits[file].extend(dropped_attributes(source, known));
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
    let callers = origins.iter().map(|origin| &tree.krate(origin.node).conditions);
    for &at in words.iter().filter(|&&at| source.at(at) == "feature") {
        let first = callers.clone().next().and_then(|known| cfg::atom(source, at, known));
        let is_settled = callers.clone().all(|known| match cfg::atom(source, at, known) {
            None => known.features.is_empty(),
            value => value == first,
        });
        let why = "the feature that it asks about depends on the call";
        ensure!(is_settled, "cannot bundle `{}!`: {why}", tree[id].name);
        let edit = callers.clone().next().and_then(|known| written_value(source, at, known));
        plan.edits[tree[id].source].extend(edit);
    }
    let takes_conditions = words.iter().any(|&at| source.at(at).starts_with('$'));
    for (origin, known) in origins.iter().zip(callers).filter(|_| takes_conditions) {
        let (caller, text) = (&tree[origin.node], tree.source(origin.node));
        let features = text.find(caller.tokens.clone(), "feature");
        let arguments = features.filter(|&at| text.tokens[at].within.is_argument);
        plan.edits[caller.source].extend(arguments.filter_map(|at| written_value(text, at, known)));
    }
    Ok(())
}

fn words_of_conditions(source: &Source, tokens: Tokens) -> impl Iterator<Item = usize> {
    tokens.flat_map(|at| cfg::conditions_at(source, at)).flatten()
}

/// Whether a crate's kept code asks about something that only a build script could have set.
pub fn has_custom_condition(tree: &Tree, kept: &Kept, krate: CrateId) -> bool {
    kept.nodes(tree).filter(|&id| tree[id].krate == krate).any(|id| {
        let source = tree.source(id);
        let words = tree.own_tokens(id).into_iter().flat_map(|it| words_of_conditions(source, it));
        let mut names = words.filter(|&at| source.is(at, Class::Name)).map(|at| source.at(at));
        names.any(|name| !is_among(name, USUAL_CONDITIONS) && !name.starts_with("target_"))
    })
}

/// Writes in the value of the condition that starts at a token, if it is known.
fn written_value(source: &Source, at: usize, known: &Conditions) -> Option<Edit> {
    let (tokens, value) = cfg::atom(source, at, known)?;
    Some(Edit { bytes: source.bytes(tokens), text: if value { "all()" } else { "any()" }.into() })
}

fn dropped_attributes(source: &Source, known: &Conditions) -> Vec<Edit> {
    let is_dropped = |it @ Attribute { tokens, name, .. }: &Attribute| match source.at(*name) {
        // A macro's pattern may require it.
        _ if source.tokens[*name].within.is_argument || source.before(tokens.start) == "if" => {
            false
        }
        _ if tokens.clone().any(|at| source.is(at, Class::Variable)) => false,
        "cfg" | "cfg_attr" if source.tokens[*name].within.is_macro => false,
        "cfg" => cfg::evaluate(source, name + 2, known) == Some(true),
        "cfg_attr" => {
            it.is_inner || it.is_void(source, known) || source.has(tokens.clone(), "path")
        }
        name => is_among(name, DROPPED),
    };
    let dropped = source.all().filter_map(|at| Attribute::at(source, at)).filter(is_dropped);
    dropped.map(|attribute| erase(source, source.bytes(attribute.tokens))).collect()
}

/// What the solution denies itself, the other crates are allowed. Nothing can lift a `forbid`.
fn confine_lints(source: &Source, file: usize, plan: &mut Plan) {
    let words = Attribute::run(source, 0, true).flat_map(|attribute| attribute.tokens);
    for at in words.filter(|&at| is_among(source.at(at), "deny forbid") && source.at(at + 1) == "(")
    {
        plan.edits[file].push(Edit { bytes: source.bytes(at..at + 1), text: "deny".into() });
        let lints =
            source.arguments(at + 1).into_iter().filter(|it| source.at(it.start) != "reason");
        plan.allowed_lints.extend(lints.map(|lint| source.text[source.bytes(lint)].into()));
    }
}
