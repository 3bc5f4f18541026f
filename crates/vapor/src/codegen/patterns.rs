//! Takes the pattern of a loop or a slot apart, so that each read of a variable stays reactive.
//!
//! With `{ a: [b = 1] }` for `_slotProps0`, `b` stands for `_getDefaultValue(_slotProps0.a[0], () => (1))`.

use oxc_ast::ast::{BindingPattern, BindingProperty, Expression, PropertyKey};
use oxc_span::GetSpan;
use vuelo_source::text::quoted;
use vuelo_template::Expr;

use super::Printer;
use super::names::Piece;
use crate::corrections::PATTERN_DEFAULT;
use crate::helpers::Helper;
use crate::value::Code;

/// Brings the variables of `pattern` into scope, as parts of `value`. The item of a loop `may_be_missing`, but not the
/// props of a slot.
pub fn bind<'a>(p: &mut Printer<'_, 'a, '_>, pattern: &'a Expr<'a>, value: &'a str, may_be_missing: bool) {
    let Some(parameters) = pattern.parameters else {
        return p.scope.add(pattern.text, p.arena.slice(&[Piece::Text(value)]));
    };
    let mut binder = Binder { p, pattern, path: vec![Piece::Text(value)] };
    for parameter in &parameters.items {
        match (parameter.initializer.as_deref(), &parameter.pattern) {
            (Some(default), name) if name.is_binding_identifier() => {
                let wrapper = binder.default(default);
                binder.bind(name, Some(wrapper));
            }
            (Some(default), nested) if may_be_missing && binder.corrects() => binder.bind_with_default(nested, default),
            (_, any) => binder.bind(any, None),
        }
    }
    parameters.rest.iter().for_each(|rest| binder.bind(&rest.rest.argument, None));
}

/// A helper, and the argument that it gets after the path.
type Wrapper<'a> = (Helper, &'a [Piece<'a>]);

struct Binder<'b, 't, 'a, 's> {
    p: &'b mut Printer<'t, 'a, 's>,
    pattern: &'a Expr<'a>,
    path: Vec<Piece<'a>>,
}

impl<'a> Binder<'_, '_, 'a, '_> {
    fn corrects(&self) -> bool {
        self.p.template.options.corrects(&PATTERN_DEFAULT, self.pattern.span)
    }

    /// With `{ a } = b`, `a` stands for `_getDefaultValue(path, () => (b)).a`.
    fn bind_with_default(&mut self, pattern: &BindingPattern<'a>, default: &Expression<'a>) {
        let wrapper = self.default(default);
        let wrapped = self.wrapped(wrapper);
        let outer = std::mem::replace(&mut self.path, wrapped);
        self.bind(pattern, None);
        self.path = outer;
    }

    fn wrapped(&mut self, (helper, argument): Wrapper<'a>) -> Vec<Piece<'a>> {
        self.p.names.request(helper, &self.p.scope);
        let open = [Piece::Helper(helper), Piece::Text("(")];
        [&open, &self.path[..], &[Piece::Text(", ")], argument, &[Piece::Text(")")]].concat()
    }

    /// As in Vue's `parseValueDestructure`, only the innermost default or rest counts, and it wraps the whole path.
    fn bind(&mut self, pattern: &BindingPattern<'a>, wrapper: Option<Wrapper<'a>>) {
        let (arena, length) = (self.p.arena, self.path.len());
        match pattern {
            BindingPattern::BindingIdentifier(identifier) => {
                let pieces = match wrapper {
                    None => arena.slice(&self.path),
                    Some(wrapper) => arena.slice(&self.wrapped(wrapper)),
                };
                self.p.scope.add(identifier.name.as_str(), pieces);
            }
            BindingPattern::AssignmentPattern(it) if !it.left.is_binding_identifier() && self.corrects() => {
                self.bind_with_default(&it.left, &it.right);
            }
            BindingPattern::AssignmentPattern(assignment) => {
                let wrapper = self.default(&assignment.right);
                self.bind(&assignment.left, Some(wrapper));
            }
            BindingPattern::ArrayPattern(array) => {
                for (index, item) in
                    array.elements.iter().enumerate().filter_map(|(index, item)| Some((index, item.as_ref()?)))
                {
                    self.path.extend([Piece::Text(arena.numbered("[", index)), Piece::Text("]")]);
                    self.bind(item, wrapper);
                    self.path.truncate(length);
                }
                if let Some(rest) = &array.rest {
                    self.path.extend([Piece::Text(arena.numbered(".slice(", array.elements.len())), Piece::Text(")")]);
                    self.bind(&rest.argument, wrapper);
                }
            }
            BindingPattern::ObjectPattern(object) => {
                let mut keys = vec![Piece::Text("[")];
                for (index, property) in object.properties.iter().enumerate() {
                    let key = self.key(property);
                    keys.extend([Piece::Text(if index > 0 { ", " } else { "" }), key]);
                    match &property.key {
                        PropertyKey::StaticIdentifier(name) => {
                            self.path.extend([".", name.name.as_str()].map(Piece::Text))
                        }
                        _ => self.path.extend([Piece::Text("["), key, Piece::Text("]")]),
                    }
                    self.bind(&property.value, wrapper);
                    self.path.truncate(length);
                }
                if let Some(rest) = &object.rest {
                    self.bind(&rest.argument, Some((Helper::GetRestElement, arena.appended(&keys, Piece::Text("]")))));
                }
            }
        }
        self.path.truncate(length);
    }

    fn key(&mut self, property: &BindingProperty<'a>) -> Piece<'a> {
        match property.key.as_expression() {
            Some(key) if property.computed => self.code(key),
            _ => Piece::Text(self.p.arena.str(quoted(&property.key.static_name().unwrap_or_default()))),
        }
    }

    fn default(&mut self, value: &Expression<'a>) -> Wrapper<'a> {
        let pieces = [Piece::Text("() => ("), self.code(value), Piece::Text(")")];
        (Helper::GetDefaultValue, self.p.arena.slice(&pieces))
    }

    /// Outside its pattern, a sibling is a free name like any other. So this is read again, on its own.
    fn code(&mut self, node: &Expression<'a>) -> Piece<'a> {
        let (arena, span) = (self.p.arena, node.span().move_left(1));
        let place = Code::new(self.pattern, arena).place(span);
        Piece::Code(Code::new(Expr::parse(arena, &self.pattern.text[span], place, &mut self.p.problems), arena))
    }
}
