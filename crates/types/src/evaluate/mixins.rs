//! The props that a component gets from its `mixins` and `extends` options.

use super::shape::{Object, Shape, Ty};
use super::{Evaluator, Result};
use crate::ir::{Call, Keyword, Type};

impl<'e> Evaluator<'e> {
    pub(super) fn inherited_props(&mut self, options: Ty<'e>) -> Result<'e, Shape<'e>> {
        let options = self.force(options)?;
        let (options, mut parts) = (self.object(options)?, Vec::new());
        let outer = std::mem::replace(&mut self.reads_mixins, true);
        let gathered = self.gather_inherited(options, &mut parts);
        self.reads_mixins = outer;
        gathered?;
        parts.push(self.keep(Object::default())?);
        self.intersection(parts)
    }

    fn gather_inherited(&mut self, options: &'e Object<'e>, parts: &mut Vec<Shape<'e>>) -> Result<'e, ()> {
        let mut bases = Vec::new();
        if let Some(base) = options.fields.get("extends") {
            bases.push(self.force(base.ty)?);
        }
        if let Some(mixins) = options.fields.get("mixins") {
            let mixins = self.force(mixins.ty)?;
            bases.extend(self.index(mixins, Shape::Keyword(Keyword::Number))?.alternatives());
        }
        for base in bases {
            let base = self.object(base)?;
            // A `.vue` file, or a component that only its declaration describes.
            if let Some((constructor, env)) = base.calls.last() {
                let instance = self.shape(&constructor.result, *env)?;
                if let Some(props) = self.object(instance)?.fields.get("$props") {
                    parts.push(self.force(props.ty)?);
                }
                continue;
            }
            if let Some(props) = base.fields.get("props") {
                parts.push(self.extract_prop_types(props.ty)?);
            }
            self.nested(|this| this.gather_inherited(base, parts))?;
        }
        Ok(())
    }

    /// The options of a mixin that is written as `defineComponent({ … })`, whose result needs a real type checker.
    pub(super) fn mixin_options(&self, call: &'e Call) -> Option<&'e Type> {
        let defines = matches!(&call.callee, Type::Query(name) if name.bare_name() == Some("defineComponent"));
        call.arguments.last().filter(|_| self.reads_mixins && defines)
    }
}
