//! Lists the names that a component's template leaves open, before a back end runs, so that it has to run only once.

use rustc_hash::FxHashSet;
use vuelo_source::{Bindings, NameStack, Span};
use vuelo_template::ast::{Argument, Element, Kind, Node, Prop, Role, Value};
use vuelo_template::backend::Options;
use vuelo_template::components::{Components, Found, ScriptVariable};
use vuelo_template::expression::{is_global, is_keyword};
use vuelo_template::open_names::OpenNames;
use vuelo_template::{Arena, Expr, Problems};
use vuelo_transforms::{ChangedTree, Origin};

use crate::component::Component;
use crate::parts::template;

/// Offers each name to `open`, and gives the component's name as its file spells it.
pub fn find<'a>(component: &Component<'a>, open: &'a OpenNames<'a>) -> Option<&'a str> {
    let (arena, options) =
        (Arena(component.arena), Options { corrections: None, ..template::options(component, false) });
    let mut finder = Finder {
        open,
        bindings: component.bindings(),
        changed: component.markup.and_then(|markup| markup.changed),
        components: options.component_finder(arena, false),
        scope: NameStack::default(),
        template_refs: FxHashSet::default(),
        hidden_tags: Vec::new(),
        ignored: Problems::default(),
    };
    if let Some(from_vue) = component.from_vue {
        from_vue.find_open_names(component);
    } else if let Some(markup) = component.markup {
        if let Some(tree) = markup.changed {
            tree.changes.drop_look_ups(&mut finder.components, arena);
        }
        finder.nodes(markup.nodes);
        finder.offer_hidden_tags();
        finder.components.leave_directives_open();
    }
    if !component.plan.is_server {
        finder.bindings = component.script.and_then(|script| script.css_bindings());
    }
    for text in component.css_vars.iter().filter(|_| component.job.is_main() || component.plan.is_server) {
        let expr = Expr::parse(arena, text, Span::default(), &mut finder.ignored);
        finder.expr(expr);
    }
    finder.components.own_name
}

struct Finder<'a> {
    open: &'a OpenNames<'a>,
    bindings: Option<&'a Bindings<'a>>,
    changed: Option<&'a ChangedTree<'a>>,
    components: Components<'a>,
    /// The variables of the loops and slots around the place.
    scope: NameStack<'a>,
    /// The values of `ref` attributes.
    template_refs: FxHashSet<&'a str>,
    /// Each element whose tag finds a variable such as `searchBox`.
    hidden_tags: Vec<(&'a Element<'a>, ScriptVariable<'a>)>,
    /// The back end reports the same.
    ignored: Problems,
}

impl<'a> Finder<'a> {
    fn nodes(&mut self, nodes: &[Node<'a>]) {
        for &node in nodes {
            match node {
                Node::Element(element) => self.element(element),
                Node::Interpolation(expr, _) => self.expr(expr),
                Node::Text(..) | Node::Comment(..) => {}
            }
        }
    }

    fn element(&mut self, element: &'a Element<'a>) {
        let outside = self.scope.len();
        element.props.iter().filter(|prop| prop.kind.is_branch()).for_each(|prop| self.value(prop.value));
        if let Some(Value::Loop(v_for)) = element.directive(Kind::For).map(|prop| prop.value) {
            self.expr(v_for.source);
            v_for.aliases.into_iter().flatten().for_each(|alias| self.declare(alias));
        }
        // Users' transforms leave an element in two forms, and the back end takes something from each.
        let change = self.changed.and_then(|tree| tree.change(element));
        let left = change.and_then(|change| change.left).filter(|&left| !std::ptr::eq(left, element));
        for form in [Some(element), left].into_iter().flatten() {
            if form.role == Role::Component
                && let Found::Variable(variable, "") = self.components.resolve(form, &mut self.ignored)
                && !variable.name.starts_with(char::is_uppercase)
            {
                self.hidden_tags.push((form, variable));
            }
            self.template_refs.extend(form.prop("ref").and_then(Prop::text));
            form.props.iter().for_each(|prop| self.prop(prop));
        }
        for origin in change.into_iter().flat_map(|change| change.origins) {
            if let Origin::Compiled(compiled) = origin {
                compiled.properties.iter().flat_map(|&(key, value)| [key, value]).for_each(|value| self.value(value));
            }
        }
        if let Some(parameters) = element.directive(Kind::Slot).and_then(Prop::expr) {
            self.declare(parameters);
        }
        self.nodes(element.children);
        if let Some(left) = left.filter(|left| !std::ptr::eq(left.children, element.children)) {
            self.nodes(left.children);
        }
        for branch in change.and_then(|change| change.vnode_branches).unwrap_or_default() {
            self.nodes(branch.children);
        }
        self.scope.truncate(outside);
    }

    /// In `<search-box ref="searchBox">`, Vue's `resolveSetupReference` takes the ref for the component. A variable that
    /// is a template ref, or is given to that very element, is data, so an import of that name wins.
    fn offer_hidden_tags(&mut self) {
        for (element, variable) in std::mem::take(&mut self.hidden_tags) {
            let is_given = |prop: &Prop<'a>| match prop.kind {
                _ if prop.sets("ref") => variable.binding.may_be_ref(),
                Kind::Bind | Kind::Model | Kind::On if !prop.sets("key") => {
                    prop.expr().is_some_and(|expr| expr.references().any(|name| name == variable.name))
                }
                _ => false,
            };
            if self.template_refs.contains(variable.name) || element.props.iter().any(is_given) {
                let span = Span::sized(element.span.start + 1, element.tag.len() as u32);
                self.components.look_for(element.tag, span, &mut self.ignored);
            }
        }
    }

    fn prop(&mut self, prop: &Prop<'a>) {
        if prop.kind == Kind::Custom {
            self.components.resolve_directive(prop.name);
        }
        if let Argument::Dynamic(expr) = prop.argument {
            self.expr(expr);
        }
        if prop.kind != Kind::Slot {
            self.value(prop.value);
        }
    }

    fn value(&mut self, value: Value<'a>) {
        if let Value::Expr(expr) = value {
            self.expr(expr);
        }
    }

    fn declare(&mut self, parameters: &'a Expr<'a>) {
        parameters.declared.iter().for_each(|name| self.scope.push(name));
        // Their defaults.
        self.expr(parameters);
    }

    fn expr(&mut self, expr: &'a Expr<'a>) {
        if self.changed.is_some_and(|tree| tree.finished(expr).is_some()) {
            return;
        }
        for name in expr.references() {
            let is_declared = self.scope.contains(name) || self.bindings.is_some_and(|it| it.get(name).is_some());
            if !is_declared && !is_global(name) && !is_keyword(name) && name != "$event" {
                self.open.takes_variable(name);
            }
        }
    }
}
