//! Gathers an element's attributes and directives into its props, and works out which of them can change.

use oxc_allocator::ArenaVec;
use rustc_hash::{FxHashMap, FxHashSet};
use vuelo_source::text::{camelize, trim};
use vuelo_template::ast::Kind;
use vuelo_template::components::{ScriptVariable, asset_variable, is_component_tag};
use vuelo_template::{Problem, placement};

use super::Context;
use super::element::Host;
use crate::helpers::Helper;
use crate::ir::{Build, Constancy, Js, Prop, Property, flags};

/// Where an element's listeners end up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listeners {
    /// On a DOM element, or on what may be one.
    Native,
    /// On a component.
    Emitted,
    /// Nowhere, since the element is printed as HTML.
    Dropped,
}

/// A directive that the runtime applies.
#[derive(Clone, Copy)]
pub struct RuntimeDirective<'a> {
    pub prop: Prop<'a>,
    pub built_in: Option<Helper>,
}

#[derive(Default)]
pub struct BuiltProps<'a> {
    pub js: Js<'a>,
    pub directives: &'a [RuntimeDirective<'a>],
    pub patch_flag: i32,
    /// The names of the props that can change.
    pub dynamic_names: &'a [Js<'a>],
    pub is_keyed: bool,
    pub must_be_block: bool,
    pub needs_patch: bool,
}

pub type Properties<'a> = ArenaVec<'a, Property<'a>>;

struct Builder<'a> {
    /// The object literal being filled.
    properties: Properties<'a>,
    /// What `mergeProps` gets, if it is needed.
    sources: ArenaVec<'a, Js<'a>>,
    directives: ArenaVec<'a, RuntimeDirective<'a>>,
    dynamic_names: ArenaVec<'a, Js<'a>>,
    /// Those of `dynamic_names` after the first [`FEW_PROPS`].
    later_names: FxHashSet<&'a str>,
    changing: i32,
    has_unknown_names: bool,
    has_dynamic_listener: bool,
    has_ref_or_hook: bool,
    binds_dom_property: bool,
    built: BuiltProps<'a>,
}

/// Past this many props, duplicates are found by hashing.
const FEW_PROPS: usize = 32;

pub fn is_listener(name: &str) -> bool {
    matches!(name.as_bytes(), [b'o', b'n', third, ..] if !third.is_ascii_lowercase())
}

fn is_vnode_hook(name: &str) -> bool {
    let hook = name.strip_prefix("onVnode");
    matches!(hook, Some("BeforeMount" | "Mounted" | "BeforeUpdate" | "Updated" | "BeforeUnmount" | "Unmounted"))
}

impl<'a> Builder<'a> {
    fn note_change(&mut self, Property { key, mut value }: Property<'a>, host: Host, listeners: Listeners) {
        let Some(name) = key.as_text() else { return self.has_unknown_names = true };
        if is_listener(name) {
            self.has_ref_or_hook |= is_vnode_hook(name);
            // Hydration attaches these without being told.
            let is_implied =
                name.eq_ignore_ascii_case("onclick") || name == "onUpdate:modelValue" || is_vnode_hook(name);
            if listeners == Listeners::Native && !is_implied {
                self.changing |= flags::NEED_HYDRATION;
            }
            if let Js::Call(_, [guarded, ..]) = value {
                value = *guarded;
            }
        }
        self.has_ref_or_hook |= name == "ref";
        if value.constancy() > Constancy::Varies || matches!(name, "key" | "ref") {
            return;
        }
        let own_flag = match name {
            "class" => flags::CLASS,
            "style" => flags::STYLE,
            _ => 0,
        };
        self.changing |= own_flag;
        let is_new = |this: &mut Self| match this.dynamic_names.split_at_checked(FEW_PROPS) {
            Some((first, _)) => {
                first.iter().all(|known| known.as_text() != Some(name)) && this.later_names.insert(name)
            }
            None => this.dynamic_names.iter().all(|known| known.as_text() != Some(name)),
        };
        if (own_flag == 0 || host.is_component()) && is_new(self) {
            self.dynamic_names.push(key);
        }
    }
}

impl<'a> Context<'a> {
    pub fn build_props(&mut self, host: Host<'_, 'a>, listeners: Listeners) -> BuiltProps<'a> {
        let arena = self.arena;
        let mut builder = Builder {
            properties: arena.vec(host.props.len()),
            sources: arena.vec(0),
            directives: arena.vec(0),
            dynamic_names: arena.vec(0),
            later_names: FxHashSet::default(),
            changing: 0,
            has_unknown_names: false,
            has_dynamic_listener: false,
            has_ref_or_hook: false,
            binds_dom_property: false,
            built: BuiltProps::default(),
        };
        for prop in host.props {
            let names_component = prop.sets("is")
                && (is_component_tag(host.written.tag)
                    || prop.value.as_text().is_some_and(|is| is.starts_with("vue:")));
            match prop.kind {
                _ if names_component => {}
                Kind::Attribute => self.add_attribute(prop, &mut builder),
                Kind::Slot if !host.is_component() => self.problems.report(Problem::MisplacedSlot, prop.span),
                Kind::On if listeners == Listeners::Dropped => {}
                Kind::Bind | Kind::On if prop.argument.is_none() => self.add_spread(prop, host, &mut builder),
                Kind::Custom if prop.name == "is" => {}
                _ => self.add_directive(prop, host, listeners, &mut builder),
            }
        }
        self.end_object(&mut builder);
        let js = match *builder.sources.as_slice() {
            [] => Js::None,
            [only] if self.on_server() || builder.has_dynamic_listener => only,
            [only] => self.normalized(only, builder.changing & flags::STYLE != 0),
            ref several => self.call(Helper::MergeProps, several),
        };

        let mut patch_flag = if builder.has_unknown_names {
            flags::FULL_PROPS
        } else {
            let changing =
                if host.is_component() { builder.changing & flags::NEED_HYDRATION } else { builder.changing };
            changing | if builder.dynamic_names.is_empty() { 0 } else { flags::PROPS }
        };
        patch_flag |= if builder.binds_dom_property { flags::NEED_HYDRATION } else { 0 };
        let built = builder.built;
        let needs_patch =
            patch_flag & !flags::NEED_HYDRATION == 0 && (builder.has_ref_or_hook || !builder.directives.is_empty());
        if needs_patch && !built.is_keyed && !built.must_be_block {
            patch_flag |= flags::NEED_PATCH;
        }
        let (directives, dynamic_names) =
            (builder.directives.into_arena_slice(), builder.dynamic_names.into_arena_slice());
        BuiltProps { js, directives, patch_flag, dynamic_names, needs_patch, ..built }
    }

    /// Inside a loop, a ref collects an array.
    fn mark_ref_in_loop(&self, builder: &mut Builder<'a>) {
        if self.for_depth > 0 {
            builder.properties.push(Property::new("ref_for", Js::Raw("true")));
        }
    }

    fn add_attribute(&mut self, prop: &Prop<'a>, builder: &mut Builder<'a>) {
        let mut value = prop.value.or(Js::Text(""));
        if prop.name == "ref" {
            builder.has_ref_or_hook = true;
            self.mark_ref_in_loop(builder);
            if let Js::Text(name) = prop.value
                && self.options.inline
                && self.binding(name).is_some_and(|binding| binding.may_be_ref())
            {
                builder.properties.push(Property::new("ref_key", value));
                value = Js::Variable(name);
            }
        }
        builder.properties.push(Property::new(prop.name, value));
    }

    /// `v-bind="object"` and `v-on="object"`
    fn add_spread(&mut self, prop: &Prop<'a>, host: Host<'_, 'a>, builder: &mut Builder<'a>) {
        builder.has_unknown_names = true;
        if prop.value.is_none() || prop.is_blank() {
            let problem =
                if prop.kind == Kind::On { Problem::OnWithoutHandler } else { Problem::BindWithoutExpression };
            return self.problems.report(problem, prop.span);
        }
        self.end_object(builder);
        let source = if prop.kind == Kind::On {
            // An element's event names keep their case.
            self.call(Helper::ToHandlers, &[prop.value, Js::Raw("true")][..if host.is_component() { 1 } else { 2 }])
        } else {
            self.mark_ref_in_loop(builder);
            self.end_object(builder);
            prop.value
        };
        builder.sources.push(source);
    }

    fn add_directive(&mut self, prop: &Prop<'a>, host: Host<'_, 'a>, listeners: Listeners, builder: &mut Builder<'a>) {
        builder.built.is_keyed |= prop.binds("key");
        builder.binds_dom_property |= prop.kind == Kind::Bind && prop.modifiers.contains(&"prop");
        if prop.binds("ref") {
            self.mark_ref_in_loop(builder);
        }
        // These run before the children are patched, so those must be in a block of their own.
        let is_early_hook = |name: &str| name.starts_with("vue:") && camelize(name) == "vue:beforeUpdate";
        let runs_early =
            prop.kind == Kind::Custom || (prop.kind == Kind::On && prop.argument.as_text().is_some_and(is_early_hook));
        builder.built.must_be_block |= runs_early && host.has_children;
        let is_dynamic_listener = prop.kind == Kind::On && prop.argument.as_text().is_none();
        if is_dynamic_listener {
            builder.has_dynamic_listener = true;
            self.end_object(builder);
        }

        let first = builder.properties.len();
        let built_in = self.directive_properties(prop, host, &mut builder.properties);
        for index in first..builder.properties.len() {
            builder.note_change(builder.properties[index], host, listeners);
        }
        if is_dynamic_listener {
            self.end_object(builder);
        }
        if built_in.is_some() || prop.kind == Kind::Custom {
            builder.directives.push(RuntimeDirective { prop: *prop, built_in });
        }
    }

    /// Adds the props that a directive stands for, and returns the runtime directive that it needs besides.
    pub fn directive_properties(
        &mut self,
        prop: &Prop<'a>,
        host: Host<'_, 'a>,
        out: &mut Properties<'a>,
    ) -> Option<Helper> {
        match prop.kind {
            Kind::Bind => out.push(self.v_bind(prop)),
            Kind::On => out.push(self.v_on(prop, host)),
            Kind::Model if host.is_component() => self.model_properties(prop, host, out),
            Kind::Model if self.pushes_strings => _ = self.server_model(prop, host, out),
            Kind::Model => return self.element_model(prop, host, out),
            Kind::Show if prop.value.is_none() => self.problems.report(Problem::ShowWithoutCondition, prop.span),
            Kind::Show if self.pushes_strings => out.push(self.server_show(prop)),
            Kind::Show => return Some(Helper::VShow),
            Kind::Html | Kind::Text if !self.pushes_strings => out.push(self.content_property(prop, host)),
            _ => {}
        }
        None
    }

    /// `v-html` and `v-text`
    fn content_property(&mut self, prop: &Prop<'a>, host: Host<'_, 'a>) -> Property<'a> {
        placement::check_content_directive(prop.kind, prop.expr, prop.span, host.has_children, &mut self.problems);
        let name = if prop.kind == Kind::Html { "innerHTML" } else { "textContent" };
        let needs_display = prop.kind == Kind::Text && prop.value.constancy() == Constancy::Varies;
        Property::new(name, if needs_display { self.call(Helper::ToDisplayString, &[prop.value]) } else { prop.value })
    }

    /// Of props with one name the first wins, except that classes, styles and listeners add up.
    fn end_object(&self, builder: &mut Builder<'a>) {
        if builder.properties.is_empty() {
            return;
        }
        let properties = std::mem::replace(&mut builder.properties, self.arena.vec(0)).into_arena_slice_mut();
        let mut places = FxHashMap::default();
        let mut kept = 0;
        for index in 0..properties.len() {
            let property = properties[index];
            let name = property.key.as_text();
            let earlier = name.and_then(|name| {
                if properties.len() > FEW_PROPS {
                    return Some(*places.entry(name).or_insert(kept)).filter(|&place| place < kept);
                }
                properties[..kept].iter().position(|other| other.key.as_text() == Some(name))
            });
            match (earlier, name) {
                (Some(earlier), Some(name)) if matches!(name, "class" | "style") || is_listener(name) => {
                    properties[earlier].value = match properties[earlier].value {
                        Js::Array(values) => Js::Array(self.arena.appended(values, property.value)),
                        value => self.arena.array(&[value, property.value]),
                    };
                }
                (Some(_), _) => {}
                (None, _) => {
                    properties[kept] = property;
                    kept += 1;
                }
            }
        }
        builder.sources.push(Js::Object(&properties[..kept]));
    }

    /// Turns bound classes and styles into the forms that the runtime patches. `mergeProps` does that by itself.
    fn normalized(&mut self, props: Js<'a>, style_changes: bool) -> Js<'a> {
        let properties = match props {
            Js::Call(..) => return props,
            Js::Object(properties) if properties.iter().all(|property| property.key.as_text().is_some()) => properties,
            Js::Object(_) => return self.call(Helper::NormalizeProps, &[props]),
            _ => {
                let guarded = self.call(Helper::GuardReactiveProps, &[props]);
                return self.call(Helper::NormalizeProps, &[guarded]);
            }
        };
        let normalizer = |property: &Property| match property.key.as_text() {
            Some("class") if property.value.as_text().is_none() => Some(Helper::NormalizeClass),
            Some("style") if style_changes || is_array(property.value) => Some(Helper::NormalizeStyle),
            _ => None,
        };
        if !properties.iter().any(|property| normalizer(property).is_some()) {
            return props;
        }
        let arena = self.arena;
        Js::Object(arena.collect(properties.iter().map(|property| match normalizer(property) {
            Some(helper) => Property { value: self.call(helper, &[property.value]), ..*property },
            None => *property,
        })))
    }

    /// `[directive, value, argument, modifiers]`
    pub fn directive_arguments(&mut self, directive: &RuntimeDirective<'a>) -> &'a [Js<'a>] {
        let prop = directive.prop;
        let definition = if let Some(helper) = directive.built_in {
            self.helper(helper)
        } else if let Some(variable) =
            ScriptVariable::find(self.arena.concat(["v-", prop.name]), self.options.bindings, self.arena)
        {
            self.script_variable(variable)
        } else {
            self.directives.insert(prop.name);
            Js::Raw(asset_variable(self.arena, "_directive_", prop.name))
        };
        let modifiers = self.arena.collect(prop.modifiers.iter().map(|name| Property::new(name, Js::Raw("true"))));
        let arguments = [
            definition,
            prop.value,
            prop.argument,
            if modifiers.is_empty() { Js::None } else { Js::Object(modifiers) },
        ];
        let count = arguments.iter().rposition(|argument| !argument.is_none()).unwrap_or(0) + 1;
        self.arena.collect(arguments[..count].iter().map(|argument| argument.or(Js::Raw("void 0"))))
    }
}

fn is_array(value: Js) -> bool {
    let text =
        value.as_text().or_else(|| value.as_simple_code()?.pieces.iter().copied().find(|piece| !piece.is_empty()));
    matches!(value, Js::Array(_)) || text.is_some_and(|text| trim(text).starts_with('['))
}
