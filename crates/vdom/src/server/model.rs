//! On the server, `v-model` only shows the value: as `value`, `checked`, `selected` or text.

use vuelo_template::Problem;
use vuelo_template::ast::Kind;

use crate::helpers::Helper;
use crate::ir::{Build, Js, NodeKind, Nodes, Prop, Property, find_prop};
use crate::transform::Context;
use crate::transform::element::Host;
use crate::transform::props::Properties;

impl<'a> Context<'a> {
    /// Adds the props that show the value, or returns the code that writes them into the start tag.
    pub fn server_model(&mut self, prop: &Prop<'a>, host: Host<'_, 'a>, out: &mut Properties<'a>) -> Option<Js<'a>> {
        if prop.expr.is_none_or(|expr| expr.is_blank()) {
            self.problems.report(Problem::ModelWithoutExpression, prop.span);
            return None;
        }
        let model = prop.value;
        let value_of = |name| find_prop(host.props, name).map(|prop| prop.value);
        let own_value = value_of("value").unwrap_or(Js::Raw("undefined"));
        match self.control_kind(prop, host)? {
            Helper::VModelSelect => self.select_options(host.children, model),
            Helper::VModelRadio => {
                out.push(Property::new("checked", self.call(Helper::SsrLooseEqual, &[model, own_value])))
            }
            Helper::VModelText => {
                if let Some(value) = find_prop(host.props, "value") {
                    self.problems.report(Problem::ValueBesideModel, value.span);
                }
                if host.written.tag == "textarea" {
                    self.replace_children(host, prop);
                } else {
                    out.push(Property::new("value", model));
                }
            }
            // Without a `type` here, it is among the merged props, which take the model in at run time.
            _ => {
                let arguments: Vec<_> =
                    [value_of("type")?, model, own_value].into_iter().chain(value_of("true-value")).collect();
                return Some(self.call(Helper::SsrRenderDynamicModel, &arguments));
            }
        }
        None
    }

    fn select_options(&mut self, nodes: &Nodes<'a>, model: Js<'a>) {
        for node in nodes.get() {
            match (node.kind, node.js.get()) {
                (NodeKind::Element(group), _) if group.written.tag == "optgroup" => {
                    self.select_options(group.children, model)
                }
                (NodeKind::Element(option), Js::Template(start_tag)) if option.written.tag == "option" => {
                    if option.props.iter().any(|prop| prop.kind != Kind::Bind && prop.name == "selected") {
                        continue;
                    }
                    let value = find_prop(option.props, "value").map_or(Js::Raw("null"), |prop| prop.value);
                    let is_list = self.arena.joined(&[Js::Raw("Array.isArray("), model, Js::Raw(")")]);
                    let contains = self.call(Helper::SsrLooseContain, &[model, value]);
                    let equals = self.call(Helper::SsrLooseEqual, &[model, value]);
                    let selected = self.attribute_if("selected", self.arena.conditional(is_list, contains, equals));
                    node.js.set(Js::Template(self.arena.appended(start_tag, selected)));
                }
                (NodeKind::For(repeated), _) => self.select_options(repeated.children, model),
                (NodeKind::If(branches), _) => {
                    branches.iter().for_each(|branch| self.select_options(branch.children.get(), model))
                }
                _ => {}
            }
        }
    }
}
