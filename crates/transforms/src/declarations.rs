//! The TypeScript types of what crosses between this crate and `plugin/needs/transforms`.

use ts_rs::{Config, TS};
use vuelo_template::expression::Grammar;

use crate::edited_tree::*;
use crate::questions::*;
use crate::records::*;
use crate::{Import, LookUps, RequestedHelper, TemplateTree, Text, TransformReport, UserChanges};

fn declaration<T: TS>(config: &Config) -> String {
    format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(config))
}

/// This crate's part of `lib/boundary.d.ts`.
pub fn declarations(config: &Config) -> String {
    let all = [
        declaration::<TemplateTree>,
        declaration::<LeafRecord>,
        declaration::<PropRecord>,
        declaration::<LoopRecord>,
        declaration::<ValueRecord>,
        declaration::<ExpressionRecord>,
        declaration::<UserChanges>,
        declaration::<TransformReport>,
        declaration::<Import>,
        declaration::<RequestedHelper>,
        declaration::<LookUps>,
        declaration::<TreeRecord>,
        declaration::<NodeRecord>,
        declaration::<ElementRecord>,
        declaration::<Text>,
        declaration::<EnteredProp>,
        declaration::<LeftElement>,
        declaration::<LeftProp>,
        declaration::<CompiledDirective>,
        declaration::<CompiledProperty>,
        declaration::<Question>,
        declaration::<Grammar>,
        declaration::<IdentifiersAnswer>,
        declaration::<IdentifierRecord>,
        declaration::<IdentifierUsage>,
        declaration::<AssetsQuestion>,
        declaration::<AssetAttribute>,
        declaration::<AssetsAnswer>,
        declaration::<AssetValue>,
        declaration::<AssetKind>,
    ];
    all.map(|declare| declare(config)).join("\n")
}
