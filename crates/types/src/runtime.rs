//! The constructors that Vue checks a prop against.

use crate::ir::{Keyword, LiteralKind};

/// The name of a constructor, such as `String` or `Date`; or `null`; or [`UNKNOWN`].
pub type RuntimeType = &'static str;

/// Stands for a type that no constructor describes.
pub const UNKNOWN: RuntimeType = "Unknown";

/// Distinct run-time types, in the order that they were met.
#[derive(Default)]
pub struct RuntimeTypes(pub Vec<RuntimeType>);

impl RuntimeTypes {
    pub fn add(&mut self, ty: RuntimeType) {
        if !self.0.contains(&ty) {
            self.0.push(ty);
        }
    }

    pub fn add_all(&mut self, types: &[RuntimeType]) {
        types.iter().for_each(|ty| self.add(ty));
    }

    pub fn add_except(&mut self, types: &Self, excepted: RuntimeType) {
        types.0.iter().filter(|ty| **ty != excepted).for_each(|ty| self.add(ty));
    }
}

pub fn of_keyword(keyword: Keyword) -> RuntimeType {
    match keyword {
        Keyword::String => "String",
        Keyword::Number => "Number",
        Keyword::Boolean => "Boolean",
        Keyword::Object => "Object",
        Keyword::Symbol => "Symbol",
        Keyword::Null => "null",
        _ => UNKNOWN,
    }
}

pub fn of_literal(kind: LiteralKind) -> RuntimeType {
    match kind {
        LiteralKind::String => "String",
        LiteralKind::Boolean => "Boolean",
        LiteralKind::Number | LiteralKind::BigInt => "Number",
    }
}

/// The global class called `name`, if Vue's compiler checks props against it.
pub fn of_class(name: &str) -> Option<RuntimeType> {
    const CLASSES: [RuntimeType; 10] =
        ["Array", "Function", "Object", "Set", "Map", "WeakSet", "WeakMap", "Date", "Promise", "Error"];
    CLASSES.into_iter().find(|class| *class == name)
}
