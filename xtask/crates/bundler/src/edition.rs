//! Respelling what edition 2024 refuses in a crate written for an earlier one.
//!
//! That is `ref` in a pattern that matches through a reference without saying so. We know no types,
//! but another arm that begins with `&` gives it away. The rest is left to the check.

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{ExprMatch, Pat, PatIdent};

#[derive(Default)]
struct Insertions(Vec<(usize, &'static str)>);

#[derive(Default)]
struct Bindings<'a>(Vec<&'a PatIdent>);

pub fn respell_for_2024(mut code: String) -> String {
    let mut insertions = Insertions::default();
    if let Some(file) = code.contains("ref ").then(|| syn::parse_file(&code).ok()).flatten() {
        insertions.visit_file(&file);
    }
    insertions.0.sort_unstable();
    insertions.0.into_iter().rev().for_each(|(at, text)| code.insert_str(at, text));
    code
}

impl<'a> Visit<'a> for Bindings<'a> {
    fn visit_pat_ident(&mut self, binding: &'a PatIdent) {
        // A capital names a constant, or a variant such as `None`.
        let is_variable = !binding.ident.to_string().starts_with(char::is_uppercase);
        self.0.extend(is_variable.then_some(binding));
    }
}

impl Visit<'_> for Insertions {
    fn visit_expr_match(&mut self, choice: &ExprMatch) {
        visit::visit_expr_match(self, choice);
        let patterns = choice.arms.iter().map(|arm| &arm.pat);
        let reference = patterns.clone().find(|pattern| matches!(pattern, Pat::Reference(_)));
        let Some(Pat::Reference(reference)) = reference else { return };
        let [outer, inner] = reference.mutability.map_or(["&", "ref "], |_| ["&mut ", "ref mut "]);
        for pattern in
            patterns.filter(|it| matches!(it, Pat::Struct(_) | Pat::TupleStruct(_) | Pat::Tuple(_)))
        {
            let mut bindings = Bindings::default();
            bindings.visit_pat(pattern);
            if bindings.0.iter().any(|binding| binding.by_ref.is_some()) {
                let plain =
                    bindings.0.iter().filter(|it| it.by_ref.is_none() && it.mutability.is_none());
                self.0.extend(plain.map(|binding| (binding.span().byte_range().start, inner)));
                self.0.push((pattern.span().byte_range().start, outer));
            }
        }
    }
}
