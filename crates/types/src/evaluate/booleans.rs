//! Whether an attribute without a value means `true`, for a prop whose type Vue's compiler cannot read.

use super::shape::Shape;
use super::{Evaluator, Result};
use crate::ir::{Keyword, Type};
use crate::runtime::RuntimeTypes;

impl<'e> Evaluator<'e> {
    /// An answer for each of `keys`, or none if `node` cannot be evaluated.
    pub fn boolean_props(&mut self, node: &'e Type, keys: &[&str]) -> Vec<bool> {
        let Ok(object) = self.in_component(node).and_then(|shape| self.object(shape)) else { return Vec::new() };
        let verdicts = keys.iter().map(|key| {
            let field = object.fields.get(key);
            field.is_some_and(|field| matches!(self.force(field.ty).and_then(|shape| self.is_boolean(shape)), Ok(true)))
        });
        verdicts.collect()
    }

    pub fn is_boolean_model(&mut self, node: &'e Type) -> bool {
        matches!(self.in_component(node).and_then(|shape| self.is_boolean(shape)), Ok(true))
    }

    /// As in Vue's runtime, `Boolean` has to come before `String`. With `T extends boolean | string`, a parent may
    /// pick `string` alone, and then its `""` has to stay.
    fn is_boolean(&mut self, shape: Shape<'e>) -> Result<'e, bool> {
        let mut types = RuntimeTypes::default();
        self.infer(shape, true, &mut types)?;
        let first = types.0.iter().find(|ty| matches!(**ty, "Boolean" | "String"));
        Ok(first == Some(&"Boolean") && (self.generics.is_empty() || !may_be_empty_string(shape)))
    }
}

fn may_be_empty_string(shape: Shape) -> bool {
    match shape.constraint() {
        Shape::Keyword(Keyword::Any | Keyword::String | Keyword::Unknown) | Shape::Literal(_, "") => true,
        Shape::Union(parts) => parts.iter().any(|part| may_be_empty_string(*part)),
        Shape::Intersection(parts) => parts.iter().all(|part| may_be_empty_string(*part)),
        _ => false,
    }
}
