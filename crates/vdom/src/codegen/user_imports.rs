//! The imports that users' transforms have asked for.

use rustc_hash::FxHashSet;
use vuelo_source::Writer;
use vuelo_transforms::{RequestedHelper, UserChanges};

use crate::helpers::{Helper, HelperSet};

/// Adds those that the compiler knows to `helpers`, and gives the others.
pub fn add_helpers<'e>(changes: &'e UserChanges, prunes: bool, helpers: &mut HelperSet) -> Vec<&'e str> {
    let wanted = changes.helpers.iter().filter(|helper| helper.is_mentioned || !prunes);
    let mut others = Vec::new();
    for RequestedHelper { name, .. } in wanted {
        match Helper::ALL.iter().find(|helper| helper.name() == name) {
            Some(&helper) => helpers.add(helper),
            None => others.push(&**name),
        }
    }
    others
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !(c.is_alphanumeric() || matches!(c, '_' | '$'))).filter(|word| !word.is_empty())
}

/// Prints `context.imports`. Removing TypeScript drops those that `code` does not mention. A transform may have
/// written a name anywhere, so only the text can tell.
pub fn print_imports(changes: &UserChanges, prunes: bool, code: [&str; 2], out: &mut Writer) {
    let prunes = prunes && !changes.imports.is_empty();
    let mentioned: Option<FxHashSet<_>> = prunes.then(|| code.into_iter().flat_map(words).collect());
    for import in &changes.imports {
        if mentioned.as_ref().is_none_or(|mentioned| words(&import.clause).any(|word| mentioned.contains(word))) {
            out.push_all(["import ", &import.clause, " from "]);
            out.push_quoted(&import.path);
            out.push("\n");
        }
    }
}
