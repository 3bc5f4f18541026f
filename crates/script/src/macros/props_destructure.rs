//! After `const { size = 1 } = defineProps()`, each `size` becomes `__props.size`.

use oxc_ast::ast::{BindingPattern, CallExpression, Expression, ObjectPattern};
use oxc_ast_visit::VisitJs;
use oxc_span::GetSpan;
use rustc_hash::FxHashMap;
use vuelo_semantic::{Finder, Reference, Usage};
use vuelo_source::text::{key_order, props_access, quoted};

use super::runtime_props::Check;
use crate::PropsDestructure;
use crate::options_object::key_name;
use crate::setup::Analyzer;

pub struct Entry<'a> {
    pub key: &'a str,
    pub local: &'a str,
    pub default: Option<&'a Expression<'a>>,
}

pub struct Destructure<'a> {
    pub entries: Vec<Entry<'a>>,
    pub rest: Option<&'a str>,
    defaults: FxHashMap<&'a str, Option<&'a Expression<'a>>>,
}

impl<'a> Destructure<'a> {
    pub fn default_of(&self, key: &str) -> Option<&'a Expression<'a>> {
        *self.defaults.get(key)?
    }
}

impl<'a> Analyzer<'_, 'a> {
    pub(super) fn destructure(
        &mut self,
        pattern: &'a ObjectPattern<'a>,
        call: &CallExpression,
    ) -> Option<Destructure<'a>> {
        match self.input.props_destructure {
            PropsDestructure::Plain => return None,
            PropsDestructure::Forbidden => {
                self.error(
                    "props-destructure",
                    pattern.span,
                    "The `propsDestructure` option forbids this.",
                    "Assign the props to one variable.",
                );
            }
            PropsDestructure::Reactive => {}
        }
        let mut entries = Vec::new();
        for property in &pattern.properties {
            let (target, default) = match &property.value {
                BindingPattern::AssignmentPattern(assignment) => (&assignment.left, Some(&assignment.right)),
                target => (target, None),
            };
            if let (Some(key), BindingPattern::BindingIdentifier(local)) = (key_name(&property.key), target) {
                entries.push(Entry { key, local: local.name.as_str(), default });
            } else {
                let message = "Props can be destructured by fixed names only, and one level deep.";
                self.error(
                    "props-destructure",
                    property.span,
                    message,
                    "Take the prop out whole, and read its parts where they are used.",
                );
            }
        }
        entries.sort_by_key(|entry| key_order(entry.key));
        let rest = pattern.rest.as_ref().and_then(|rest| rest.argument.get_identifier_name()).map(|name| name.as_str());
        if let Some(rest) = rest {
            let taken: Vec<_> = entries.iter().map(|entry| quoted(entry.key)).collect();
            let proxy =
                self.arena.alloc_concat_strs_array(["_createPropsRestProxy(__props, [", &taken.join(","), "])"]);
            self.setup.edits.replace(pattern.span, rest);
            self.setup.edits.replace(call.span, proxy);
        }
        let defaults = entries.iter().map(|entry| (entry.key, entry.default)).collect();
        Some(Destructure { entries, rest, defaults })
    }

    pub fn rewrite_destructured_props(&mut self) {
        let Some(destructure) = self.setup.props.as_ref().and_then(|props| props.destructure.as_ref()) else { return };
        let keys: FxHashMap<_, _> = destructure.entries.iter().map(|entry| (entry.local, entry.key)).collect();
        let is_prop = |name: &str| keys.contains_key(name);
        let mut finder = Finder::new(&is_prop);
        finder.visit_statements(&self.setup.block.program.body);
        let watchers = ["watch", "toRef"].map(|name| self.imports.local_name_of(name).unwrap_or(name));
        for Reference { name, span, usage } in finder.found {
            let access = props_access(keys[name]);
            let mut moved = self.setup.models.iter().flat_map(|model| &model.prop_options);
            match usage {
                _ if moved.any(|option| option.span.contains_inclusive(span)) => {
                    let message =
                        format!("The options of a model move out of `setup`, where the prop `{name}` does not exist.");
                    self.error("local-in-macro", span, message, "A `default` function gets the props as its argument.");
                }
                Usage::Assigned => {
                    self.error(
                        "assignment-to-prop",
                        span,
                        format!("`{name}` is a prop, and props are read-only."),
                        "Emit an event, or use `defineModel()`.",
                    );
                }
                Usage::PassedTo(callee) if watchers.contains(&callee) => {
                    let message =
                        format!("`{callee}()` would get the value of the prop `{name}`, and not follow its changes.");
                    self.error("prop-as-source", span, message, &format!("Pass `() => {name}`."));
                }
                Usage::Shorthand => {
                    self.setup.edits.replace(span, self.arena.alloc_concat_strs_array([name, ": ", &access]))
                }
                _ => self.setup.edits.replace(span, self.arena.alloc_str(&access)),
            }
        }
    }

    pub(super) fn check_default_types(&mut self) {
        let Some((props, destructure)) =
            self.setup.props.as_ref().and_then(|props| Some((props, props.destructure.as_ref()?)))
        else {
            return;
        };
        for prop in &props.resolved {
            let Some(default) = destructure.default_of(&prop.key).map(Expression::get_inner_expression) else {
                continue;
            };
            let found = match default {
                Expression::StringLiteral(_) => "String",
                Expression::NumericLiteral(_) => "Number",
                Expression::BooleanLiteral(_) => "Boolean",
                Expression::ObjectExpression(_) => "Object",
                Expression::ArrayExpression(_) => "Array",
                _ if default.is_function() => "Function",
                _ => continue,
            };
            let Check { types, .. } = Check::new(&prop.types);
            if !types.is_empty() && !types.contains(&"null") && !types.contains(&found) {
                let message = format!(
                    "The prop `{}` is declared as {}, but its default is {found}.",
                    prop.key,
                    types.join(" or ")
                );
                let problem =
                    self.problem("default-type", default.span(), message, "Change the default, or widen the type.");
                self.findings.errors.push(problem);
            }
        }
    }
}
