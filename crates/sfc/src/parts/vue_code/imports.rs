//! Auto-imports in code that Vue's own compiler made, which leaves every name to be found at run time.

use oxc_ast::ast::{Argument, CallExpression, NewExpression, Program, StaticMemberExpression};
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;
use vuelo_source::text::quoted;
use vuelo_source::{Span, Writer};
use vuelo_template::components::{Components, Resolution, asset_variable};
use vuelo_template::expression::Usage;
use vuelo_template::html::is_native_tag;
use vuelo_template::{Arena, OrderedSet, Problems};

use super::Replacement;
use crate::component::Component;
use crate::parts::template;

/// The parameters that Vapor's `createAssetComponent` shares with `createComponent`.
const SHARED_PARAMETERS: usize = 5;

/// What makes `program` use imports. Those of the project's own components are written to `out`.
pub fn link(
    component: &Component,
    program: &Program,
    out: &mut Writer,
    problems: &mut crate::problems::Problems,
) -> Vec<Replacement> {
    let (options, arena) = (template::options(component, false), Arena(component.arena));
    if options.components.is_none() && options.open.is_none() {
        return Vec::new();
    }
    let mut components = Components::new(arena, options.filename, options.bindings, options.components);
    (components.open, components.is_declared_by_others) = (options.open, true);
    components.has_options = !component.plan.creates_dom();
    let mut linker = Linker {
        component,
        arena,
        components,
        helpers: OrderedSet::default(),
        replacements: Vec::new(),
        problems: Problems::default(),
        constructed_at: None,
    };
    linker.visit_program(program);

    let runtime = quoted(options.runtime_module.unwrap_or("vue"));
    for helper in linker.helpers {
        out.push_all(["import { ", helper, " as _vue_", helper, " } from ", &runtime, "\n"]);
    }
    for (variable, path) in linker.components.imports() {
        out.push_all(["import ", variable, " from ", &quoted(path), "\n"]);
    }
    problems.template.warnings.extend(linker.problems.warnings);
    linker.replacements
}

struct Linker<'c, 'a> {
    component: &'c Component<'a>,
    arena: Arena<'a>,
    components: Components<'a>,
    helpers: OrderedSet<&'static str>,
    replacements: Vec<Replacement>,
    problems: Problems,
    /// Where the callee of the latest `new` starts.
    constructed_at: Option<u32>,
}

impl<'a> Linker<'_, 'a> {
    fn replace(&mut self, start: u32, end: u32, text: String) {
        self.replacements.push((Span::new(start, end), text));
    }

    fn helper(&mut self, name: &'static str) -> String {
        self.helpers.insert(name);
        format!("_vue_{name}")
    }

    /// The expression for a component that is imported.
    fn imported(&mut self, tag: &'a str) -> Option<String> {
        let variable = self.components.variable("_imported_", tag);
        match self.components.named.get(tag)? {
            Resolution::Imported(_) => Some(variable.to_owned()),
            Resolution::RegisteredOrImported(_) => {
                let look_up = self.helper("resolveDynamicComponent");
                Some(format!("(found => typeof found === \"string\" ? {variable} : found)({look_up}({}))", quoted(tag)))
            }
            _ => None,
        }
    }

    fn tag(&mut self, tag: &'a str) -> Option<String> {
        let written = self.component.markup.and_then(|markup| markup.source.find(&format!("<{tag}")));
        let span = written.map(|at| Span::sized(at as u32 + 1, tag.len() as u32)).unwrap_or_default();
        self.components.look_for(tag, span, &mut self.problems);
        self.imported(tag)
    }

    fn look_up(&mut self, call: &CallExpression) -> Option<()> {
        let helper = call.callee.get_identifier_reference()?.name.as_str();
        let Argument::StringLiteral(literal) = call.arguments.first()? else { return None };
        let name = self.arena.0.alloc_str(&literal.value);
        match helper {
            "_resolveComponent" if self.components.open.is_some_and(|open| open.is_own_tag(name)) => {
                self.replace(literal.span.end, call.span.end, ", true)".to_owned());
            }
            "_resolveComponent" => {
                let found = self.tag(name)?;
                self.replace(call.span.start, call.span.end, found);
            }
            "_resolveDynamicComponent" if !is_native_tag(name) => {
                self.components.import_by_is(name);
                let found = self.imported(name)?;
                self.replace(literal.span.start, literal.span.end, found);
            }
            "_createAssetComponent" => {
                let (found, create) = (self.tag(name)?, self.helper("createComponent"));
                self.replace(call.span.start, literal.span.end, format!("{create}({found}"));
                if let Some(last) = call.arguments.get(SHARED_PARAMETERS - 1) {
                    self.replace(last.span().end, call.span.end, ")".to_owned());
                }
            }
            "_resolveDirective" => {
                let prefix = "_importedDirective_";
                if self.components.open?.takes_directive(name, prefix, self.component.bindings(), self.arena) {
                    let found = match self.components.may_inherit_directives() {
                        true => self.components.inherited_or_imported(name),
                        false => asset_variable(self.arena, prefix, name),
                    };
                    self.replace(call.span.start, call.span.end, found.to_owned());
                }
            }
            _ => {}
        }
        None
    }
}

impl<'t> Visit<'t> for Linker<'_, '_> {
    fn visit_call_expression(&mut self, call: &CallExpression<'t>) {
        self.look_up(call);
        walk::walk_call_expression(self, call);
    }

    fn visit_new_expression(&mut self, new: &NewExpression<'t>) {
        self.constructed_at = Some(new.callee.span().start);
        walk::walk_new_expression(self, new);
    }

    fn visit_static_member_expression(&mut self, member: &StaticMemberExpression<'t>) {
        let (name, start) = (member.property.name.as_str(), member.span.start);
        let usage = if self.constructed_at == Some(start) { Usage::Constructed } else { Usage::Read };
        if member.object.is_specific_id("_ctx")
            && self.component.bindings().is_none_or(|bindings| bindings.get(name).is_none())
            && let Some(holder) = self.components.open.and_then(|open| open.holder(name, usage, "_ctx", self.arena))
        {
            self.replace(start, member.property.span.start, holder.to_owned());
        }
        walk::walk_static_member_expression(self, member);
    }
}
