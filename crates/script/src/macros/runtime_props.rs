//! Prints the `props` option.

use std::borrow::Cow;

use oxc_ast::ast::{Expression, ObjectExpression, ObjectProperty, PropertyKind};
use oxc_span::GetSpan;
use rustc_hash::FxHashMap;
use vuelo_source::Span;
use vuelo_source::text::is_simple_identifier;
use vuelo_types::{Prop, RuntimeType, UNKNOWN};

use super::Props;
use crate::component::Printer;
use crate::options_object::{as_object, is_method, key_name, properties};

/// What the runtime is told about a prop's type.
pub struct Check<'t> {
    pub types: Cow<'t, [RuntimeType]>,
    /// The types are incomplete, and given only for the sake of Boolean casting and function defaults.
    pub is_skipped: bool,
}

impl<'t> Check<'t> {
    pub fn new(types: &'t [RuntimeType]) -> Self {
        if !types.contains(&UNKNOWN) {
            return Self { types: types.into(), is_skipped: false };
        }
        let is_skipped = types.contains(&"Boolean") || types.contains(&"Function");
        Self {
            types: if is_skipped {
                types.iter().copied().filter(|&ty| ty != UNKNOWN).collect()
            } else {
                Cow::Borrowed(&["null"])
            },
            is_skipped,
        }
    }

    /// With `is_cast`, adds a `Boolean` that checks nothing. The prop then needs a default, or absent means `false`.
    pub fn cast(self, is_cast: bool) -> Self {
        if !is_cast {
            return self;
        }
        let others = self.types.iter().copied().filter(|&ty| ty != "null");
        Self { types: std::iter::once("Boolean").chain(others).collect(), is_skipped: true }
    }
}

/// The defaults, if each one's prop is known while compiling.
fn static_defaults<'a>(props: &Props<'a>) -> Option<&'a ObjectExpression<'a>> {
    let is_known = |property: &ObjectProperty| property.key.as_expression().is_none_or(is_literal);
    props
        .defaults
        .and_then(as_object)
        .filter(|object| object.properties.iter().all(|property| property.as_property().is_some_and(is_known)))
}

fn is_literal(expression: &Expression) -> bool {
    expression.is_literal() || matches!(expression, Expression::TemplateLiteral(_))
}

/// How a destructured default is handed to the runtime, which calls a function to get the value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DefaultForm {
    Plain,
    InFactory,
    /// It may be a function that is the value, so the runtime is told not to call it.
    SkipsFactory,
}

impl DefaultForm {
    fn of(default: &Expression, types: Option<&[RuntimeType]>) -> Self {
        let value = default.get_inner_expression();
        let may_be_function = value.is_function() || value.is_identifier_reference();
        match types {
            Some(["Function"]) => Self::Plain,
            _ if may_be_function && types.is_none_or(|types| types.contains(&"Function")) => Self::SkipsFactory,
            _ if is_literal(value) => Self::Plain,
            _ => Self::InFactory,
        }
    }
}

impl<'a> Printer<'_, 'a, '_> {
    pub fn props_option(&mut self) {
        let declared = self.setup.props.as_ref().filter(|props| props.runtime.is_some() || !props.resolved.is_empty());
        let own = declared.map(|props| {
            move |printer: &mut Self| match props.runtime {
                Some(runtime) => printer.runtime_props(runtime, props),
                None => printer.typed_props(props),
            }
        });
        self.option_with_models("props", own, Self::model_props);
    }

    fn runtime_props(&mut self, runtime: &Expression, props: &Props<'a>) {
        let entries = props.destructure.iter().flat_map(|destructure| &destructure.entries);
        let mut defaults = entries.filter_map(|entry| Some((entry.key, entry.default?))).peekable();
        if defaults.peek().is_none() {
            return self.copy(runtime.span());
        }
        self.pure_call("mergeDefaults");
        self.copy(runtime.span());
        self.out.push(", {");
        for (key, default) in defaults {
            let form = DefaultForm::of(default, None);
            self.key(key);
            self.default_value(default, form);
            if form == DefaultForm::SkipsFactory {
                self.out.push(",");
                self.key(&["__skip_", key].concat());
                self.out.push("true");
            }
            self.out.push(",");
        }
        self.out.push("\n  })");
    }

    fn typed_props(&mut self, props: &Props<'a>) {
        let known_defaults = static_defaults(props);
        let merged_defaults = props.defaults.filter(|_| known_defaults.is_none());
        if merged_defaults.is_some() {
            self.pure_call("mergeDefaults");
        }
        // Of two defaults for one prop, the first counts.
        let mut listed = FxHashMap::default();
        for property in known_defaults.into_iter().flat_map(properties) {
            listed.entry(key_name(&property.key)).or_insert(property);
        }
        self.out.push("{");
        for prop in &props.resolved {
            self.key(&prop.key);
            self.typed_prop(prop, props, listed.get(&Some(&*prop.key)).copied(), known_defaults.is_some());
            self.out.push(",");
        }
        self.out.push("\n  }");
        if let Some(defaults) = merged_defaults {
            self.out.push(", ");
            self.copy(defaults.span());
            self.out.push(")");
        }
    }

    fn typed_prop(
        &mut self,
        prop: &Prop,
        props: &Props<'a>,
        listed: Option<&ObjectProperty>,
        are_defaults_known: bool,
    ) {
        let check = Check::new(&prop.types).cast(prop.is_cast);
        let destructured = props.destructure.as_ref().and_then(|destructure| destructure.default_of(&prop.key));
        let has_default = destructured.is_some() || listed.is_some();
        let leads_with_type = self.affects_behaviour(&check, has_default || !are_defaults_known);
        self.out.push("{");
        if leads_with_type {
            self.out.push(" ");
            self.prop_type(&check);
        }
        if !self.input.is_production {
            self.out.push(if prop.optional { ", required: false" } else { ", required: true" });
            self.out.push(if check.is_skipped { ", skipCheck: true" } else { "" });
        }
        if has_default {
            self.out.push(if leads_with_type { ", " } else { " " });
        }
        if let Some(default) = destructured {
            let form = DefaultForm::of(default, Some(&check.types));
            self.out.push("default: ");
            self.default_value(default, form);
            self.out.push(if form == DefaultForm::SkipsFactory { ", skipFactory: true" } else { "" });
        } else if let Some(property) = listed {
            self.listed_default(property);
        } else if prop.is_cast {
            self.out.push(", default: undefined");
        }
        if !leads_with_type && self.input.is_custom_element {
            self.out.push(if has_default { ", " } else { " " });
            self.prop_type(&check);
        }
        self.out.push(if self.out.code().ends_with('{') { "}" } else { " }" });
    }

    /// Production drops type checks, but `Boolean` still casts, and `Function` keeps a default from being called.
    fn affects_behaviour(&self, check: &Check, may_have_default: bool) -> bool {
        !self.input.is_production
            || check.types.contains(&"Boolean")
            || (may_have_default && check.types.contains(&"Function"))
    }

    pub(super) fn needs_type(&self, check: &Check, may_have_default: bool) -> bool {
        self.input.is_custom_element || self.affects_behaviour(check, may_have_default)
    }

    pub(super) fn prop_type(&mut self, check: &Check) {
        match &*check.types {
            [] => self.out.push("type: undefined"),
            [only] => self.out.push_all(["type: ", only]),
            several => self.out.push_all(["type: [", &several.join(", "), "]"]),
        }
    }

    fn key(&mut self, key: &str) {
        self.out.push("\n    ");
        if key.is_ascii() && is_simple_identifier(key) {
            self.out.push(key)
        } else {
            self.out.push_quoted(key)
        }
        self.out.push(": ");
    }

    fn default_value(&mut self, default: &Expression, form: DefaultForm) {
        self.out.push(if form == DefaultForm::InFactory { "() => (" } else { "" });
        self.copy(default.span());
        self.out.push(if form == DefaultForm::InFactory { ")" } else { "" });
    }

    fn listed_default(&mut self, property: &ObjectProperty) {
        match &property.value {
            Expression::FunctionExpression(method) if is_method(property) => {
                let kind = match property.kind {
                    PropertyKind::Get => "get ",
                    PropertyKind::Set => "set ",
                    PropertyKind::Init => "",
                };
                self.out.push_all([
                    if method.r#async { "async " } else { "" },
                    if method.generator { "*" } else { "" },
                    kind,
                    "default",
                ]);
                self.copy(Span::new(property.value.span().start, property.span.end));
            }
            value => {
                self.out.push("default: ");
                self.copy(value.span());
            }
        }
    }
}
