//! Respelling what edition 2024 refuses in a crate written for an earlier one.
//!
//! That is `ref` in a pattern that matches through a reference without saying so. We know no types,
//! but another arm that begins with `&` gives it away. The rest is left to the check.

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{ExprMatch, Pat, PatIdent};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Insertion {
    byte: usize,
    text: &'static str,
}

/// A walk over a file that finds what must be inserted.
#[derive(Default)]
struct Respeller {
    insertions: Vec<Insertion>,
}

/// A walk over a pattern that finds the variables that it binds.
#[derive(Default)]
struct Bindings<'a> {
    variables: Vec<&'a PatIdent>,
}

/// The same code, with those patterns spelled out.
pub fn respell_for_2024(mut code: String) -> String {
    if !code.contains("ref ") {
        return code;
    }
    let Ok(file) = syn::parse_file(&code) else { return code };
    let mut respeller = Respeller::default();
    respeller.visit_file(&file);
    respeller.insertions.sort_unstable();
    for Insertion { byte, text } in respeller.insertions.into_iter().rev() {
        code.insert_str(byte, text);
    }
    code
}

impl<'a> Visit<'a> for Bindings<'a> {
    fn visit_pat_ident(&mut self, binding: &'a PatIdent) {
        // A capital names a constant, or a variant such as `None`.
        if !binding.ident.to_string().starts_with(char::is_uppercase) {
            self.variables.push(binding);
        }
    }
}

impl Visit<'_> for Respeller {
    fn visit_expr_match(&mut self, choice: &ExprMatch) {
        visit::visit_expr_match(self, choice);
        let reference = choice.arms.iter().find_map(|arm| match &arm.pat {
            Pat::Reference(reference) => Some(reference),
            _ => None,
        });
        let Some(reference) = reference else { return };
        for arm in &choice.arms {
            if matches!(arm.pat, Pat::Struct(_) | Pat::TupleStruct(_) | Pat::Tuple(_)) {
                self.spell_out(&arm.pat, reference.mutability.is_some());
            }
        }
    }
}

impl Respeller {
    /// If a pattern has a `ref`, puts `&` before it, and `ref` before its other variables.
    fn spell_out(&mut self, pattern: &Pat, is_mutable: bool) {
        let mut bindings = Bindings::default();
        bindings.visit_pat(pattern);
        if bindings.variables.iter().all(|variable| variable.by_ref.is_none()) {
            return;
        }
        self.insert_before(pattern, if is_mutable { "&mut " } else { "&" });
        for variable in bindings.variables {
            if variable.by_ref.is_none() && variable.mutability.is_none() {
                self.insert_before(variable, if is_mutable { "ref mut " } else { "ref " });
            }
        }
    }

    fn insert_before(&mut self, syntax: &impl Spanned, text: &'static str) {
        self.insertions.push(Insertion { byte: syntax.span().byte_range().start, text });
    }
}
