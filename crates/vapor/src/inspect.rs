//! The blocks as plain data, for people who want to see the compiler's work.

use serde_json::{Value as Json, json};
use vuelo_source::Writer;
use vuelo_template::Problems;

use crate::codegen::{Printer, print_operation};
use crate::ir::{Block, NestedKind, Node, Slot, SlotSource, Tag};
use crate::transform::Transformed;
use crate::value::Value;

pub fn describe(template: &Transformed) -> Json {
    let mut json = json!({ "components": vuelo_template::inspect::resolutions(&template.externals.components) });
    json["children"] =
        block(&mut Printer::new(template, Problems::default(), &Writer::new("", false)), &template.root).into();
    json
}

fn item(kind: &str, code: Option<&str>, children: Vec<Json>) -> Json {
    let mut json = json!({ "type": kind, "code": code });
    json["children"] = children.into();
    json
}

fn block<'a>(p: &mut Printer<'_, 'a, '_>, block: &Block<'a>) -> Vec<Json> {
    let mut items: Vec<_> = block.roots.iter().flat_map(|root| node(p, root)).collect();
    let once = block.operations.iter().map(|operation| ("operation", operation));
    for (kind, operation) in once.chain(block.effects.iter().map(|effect| ("effect", &effect.operation))) {
        items.push(item(kind, Some(p.capture(|p| print_operation(p, operation)).code()), Vec::new()));
    }
    let models = block.models.iter().map(|model| format!("v-model on n{}", model.node));
    let custom = block.directives.iter().flat_map(|on| on.list.iter().map(|it| format!("{} on n{}", it.name, on.node)));
    items.extend(models.chain(custom).map(|text| item("directive", Some(&text), Vec::new())));
    items
}

/// A node inside its parent's HTML has no entry, and passes on those of its children.
fn node<'a>(p: &mut Printer<'_, 'a, '_>, node: &Node<'a>) -> Vec<Json> {
    let mut children: Vec<_> = node.children.iter().flat_map(|child| self::node(p, &child.node)).collect();
    let mut json = match (node.template, node.nested.map(|nested| &nested.kind)) {
        (Some(index), _) => item("html", Some(&["\"", p.template.templates[index].escaped, "\""].concat()), children),
        (_, None) => return children,
        (_, Some(NestedKind::If(chain))) => {
            let branches =
                chain.branches.iter().map(|it| item("branch", it.condition.map(Value::content), block(p, &it.block)));
            item("if", None, branches.collect())
        }
        (_, Some(NestedKind::For(repeated))) => {
            item("for", Some(repeated.head.source.content()), block(p, &repeated.block))
        }
        (_, Some(NestedKind::Keyed(key, content))) => item("key", Some(key.content()), block(p, content)),
        (_, Some(NestedKind::Outlet(outlet))) => {
            item("outlet", Some(outlet.name.content()), outlet.fallback.iter().flat_map(|it| block(p, it)).collect())
        }
        (_, Some(NestedKind::Component(component))) => {
            let name = match component.tag {
                Tag::BuiltIn(helper) => helper.name(),
                Tag::Variable(name, ..) | Tag::Named(name) | Tag::Is(name) | Tag::Element(name) => name,
                Tag::Dynamic(value, _) => value.content(),
            };
            let slots = component.slots.iter().flat_map(slots_of);
            children.extend(slots.map(|slot| item("slot", Some(slot.name.content()), block(p, &slot.block))));
            item("component", Some(name), children)
        }
    };
    json["variable"] = node.id.map(|id| format!("n{id}")).into();
    vec![json]
}

fn slots_of<'s, 'a>(source: &'s SlotSource<'a>) -> Vec<&'s Slot<'a>> {
    match source {
        SlotSource::Listed(slots) => slots.iter().collect(),
        SlotSource::Choice(options) => options.iter().map(|it| &it.slot).collect(),
        SlotSource::Repeated(_, slot) => vec![slot],
    }
}
