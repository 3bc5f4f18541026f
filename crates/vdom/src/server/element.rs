//! `<a id="x" :title="t">` becomes `` `<a id="x"${ssrRenderAttr("title", t)}>` ``.

use oxc_allocator::ArenaVec;
use vuelo_template::Problem;
use vuelo_template::ast::{self, Kind, Namespace};
use vuelo_template::html::style::Declarations;
use vuelo_template::html::{self, escape};

use crate::helpers::Helper;
use crate::ir::{Build, Js, Node, NodeKind, Nodes, Prop, Property};
use crate::transform::Context;
use crate::transform::element::Host;
use crate::transform::props::Listeners;

/// A start tag being written. Classes and styles are held back, since several props can add to each.
struct StartTag<'a> {
    parts: ArenaVec<'a, Js<'a>>,
    /// The place and value of the last bound class.
    bound_class: Option<(usize, Js<'a>)>,
    static_class: Option<&'a str>,
    style_place: Option<usize>,
    styles: Vec<Js<'a>>,
    has_bound_style: bool,
}

/// The attribute behind a DOM property of another name.
fn attribute_of(property: &str) -> Option<&'static str> {
    Some(match property {
        "acceptCharset" => "accept-charset",
        "className" => "class",
        "htmlFor" => "for",
        "httpEquiv" => "http-equiv",
        _ => return None,
    })
}

fn overrides_content(host: Host) -> bool {
    host.props.iter().any(|prop| matches!(prop.kind, Kind::Html | Kind::Text) && prop.expr.is_some())
}

impl<'a> Context<'a> {
    pub(super) fn server_tag(
        &mut self,
        written: &'a ast::Element<'a>,
        props: &'a mut [Prop<'a>],
        children: &'a Nodes<'a>,
    ) -> &'a Node<'a> {
        // `v-show` must win over any other style.
        if let Some(show) = props.iter().position(|prop| prop.kind == Kind::Show) {
            props[show..].rotate_left(1);
        }
        // Which attributes there are is then known only at run time.
        let is_merged = props.iter().any(|prop| prop.binds_unknown_names() || prop.kind == Kind::Custom);
        if is_merged {
            self.bind_static_style(props);
        }
        let host = Host::new(written, props, children);
        let mut tag = StartTag {
            parts: self.arena.vec(props.len() + 3),
            bound_class: None,
            static_class: None,
            style_place: None,
            styles: Vec::new(),
            has_bound_style: false,
        };
        tag.parts.extend([Js::Markup("<"), Js::Markup(written.tag)]);
        let mut content = if is_merged { self.merged_attributes(host, &mut tag) } else { Js::None };
        for prop in host.props {
            let is_textarea_value = written.tag == "textarea" && prop.sets("value");
            match (prop.kind, prop.value) {
                _ if written.tag == "input" && (prop.sets("true-value") || prop.sets("false-value")) => {}
                (Kind::Html, Js::Code(_)) if prop.is_blank() => {
                    self.problems.report(Problem::HtmlWithoutExpression, prop.span);
                }
                (Kind::Html, Js::Code(_)) => {
                    content = self.arena.joined(&[Js::Raw("("), prop.value, Js::Raw(") ?? ''")])
                }
                (Kind::Text, Js::Code(_)) => self.replace_children(host, prop),
                (Kind::Slot, _) => self.problems.report(Problem::MisplacedSlot, prop.span),
                (Kind::Attribute, Js::Text(text)) if is_textarea_value => {
                    content = if text.is_empty() { Js::None } else { Js::Markup(self.arena.str(escape(text))) };
                }
                _ if is_merged => {}
                (Kind::Bind, _) if is_textarea_value => self.replace_children(host, prop),
                (Kind::Attribute, _) => self.static_attribute(host, prop, &mut tag),
                (Kind::On, _) => {}
                _ => self.bound_attributes(host, prop, &mut tag),
            }
        }
        let start_tag = self.finish_tag(tag);
        self.element_node(host, start_tag, content)
    }

    /// Makes the value of `prop` the element's text.
    pub(super) fn replace_children(&self, host: Host<'_, 'a>, prop: &Prop<'a>) {
        if let Js::Code(code) = prop.value {
            host.children.set(self.arena.slice(&[self.arena.node(NodeKind::Interpolation(code), Js::None, prop.span)]));
        }
    }

    fn temporary(&mut self) -> &'a str {
        self.temporaries += 1;
        self.arena.numbered("_temp", self.temporaries - 1)
    }

    /// Writes all attributes through one call. Returns the content, where the merged props may hold it.
    fn merged_attributes(&mut self, host: Host<'_, 'a>, start: &mut StartTag<'a>) -> Js<'a> {
        let arena = self.arena;
        let tag = host.written.tag;
        let built = self.build_props(host, Listeners::Dropped);
        let merged = self.merged_with_directives(&built);
        if merged.is_none() {
            return Js::None;
        }
        let first_child = host.children.get().first().map(|child| child.kind);
        let is_textarea = tag == "textarea";
        let is_control = !is_textarea && (tag == "input" || self.is_custom_element(tag));
        let model = host.props.iter().find(|prop| is_control && prop.kind == Kind::Model && prop.expr.is_some());
        let may_set_content = !overrides_content(host)
            && match is_textarea {
                true => !matches!(first_child, Some(NodeKind::Interpolation(_))),
                false => tag != "input" && !built.directives.is_empty() && first_child.is_none(),
            };

        let (mut props, mut content) = (merged, Js::None);
        if model.is_some() || may_set_content {
            let temporary = self.temporary();
            let property = |name| Js::Raw(arena.concat([temporary, name]));
            let has = |name| Js::Raw(arena.concat(["\"", name, "\" in ", temporary]));
            props = arena.joined(&[Js::Raw(temporary), Js::Raw(" = "), merged]);
            if let Some(model) = model {
                let from_model = self.call(Helper::SsrGetDynamicModelProps, &[Js::Raw(temporary), model.value]);
                let with_model = self.call(Helper::MergeProps, &[Js::Raw(temporary), from_model]);
                props = arena.joined(&[Js::Raw("("), props, Js::Raw(", "), with_model, Js::Raw(")")]);
            }
            if may_set_content && is_textarea {
                let written = Js::Text(if let Some(NodeKind::Text(text)) = first_child { text } else { "" });
                content =
                    self.call(Helper::SsrInterpolate, &[arena.conditional(has("value"), property(".value"), written)]);
            } else if may_set_content {
                let text = self.call(Helper::SsrInterpolate, &[property(".textContent")]);
                content = arena.conditional(has("textContent"), text, property(".innerHTML ?? ''"));
            }
        }
        start.parts.push(self.call_with_tag(Helper::SsrRenderAttrs, &[props], host.written));
        content
    }

    /// Adds the tag as the last argument, where it changes how the runtime spells attributes.
    fn call_with_tag(&mut self, helper: Helper, arguments: &[Js<'a>], element: &ast::Element<'a>) -> Js<'a> {
        let tag = element.tag;
        let is_svg = html::is_svg_tag(tag) && (element.namespace == Namespace::Svg || !html::is_html_tag(tag));
        match tag == "textarea" || tag.contains('-') || is_svg {
            true => self.call(helper, self.arena.appended(arguments, Js::Text(tag))),
            false => self.call(helper, arguments),
        }
    }

    fn static_attribute(&mut self, host: Host<'_, 'a>, prop: &Prop<'a>, tag: &mut StartTag<'a>) {
        let arena = self.arena;
        let name = match (prop.name, prop.value) {
            ("key" | "ref", _) => return,
            ("style", Js::Text(text)) => {
                let style = Declarations::parse(text);
                tag.styles.push(Js::Raw(arena.str(style.to_json())));
                if tag.style_place.is_none() {
                    tag.style_place = Some(tag.parts.len());
                    tag.parts.push(Js::Markup(arena.concat([" style=\"", &escape(&style.to_css()), "\""])));
                }
                return;
            }
            ("class", Js::Text(text)) => {
                tag.static_class = Some(text);
                "class"
            }
            (name, _) => self.reflected_attribute(host, name).unwrap_or(name),
        };
        tag.parts.push(Js::Markup(match prop.value {
            Js::Text(text) => arena.concat([" ", name, "=\"", &escape(text), "\""]),
            _ => arena.concat([" ", name]),
        }));
    }

    /// The attribute that the client would set through the DOM property `name`.
    fn reflected_attribute(&self, host: Host<'_, 'a>, name: &str) -> Option<&'static str> {
        let attribute = attribute_of(name)?;
        let ast::Element { tag, namespace, .. } = *host.written;
        let is_property = match (name, tag) {
            ("className", _) => namespace != Namespace::Svg,
            ("acceptCharset", "form") | ("htmlFor", "label" | "output" | "script") | ("httpEquiv", "meta") => {
                namespace == Namespace::Html
            }
            _ => false,
        };
        (is_property && !self.is_custom_element(tag) && !host.props.iter().any(|prop| prop.sets(attribute)))
            .then_some(attribute)
    }

    fn bound_attributes(&mut self, host: Host<'_, 'a>, prop: &Prop<'a>, tag: &mut StartTag<'a>) {
        let mut properties = self.arena.vec(1);
        if prop.kind == Kind::Model {
            tag.parts.extend(self.server_model(prop, host, &mut properties));
        } else {
            self.directive_properties(prop, host, &mut properties);
        }
        for Property { key, value } in properties {
            match key.as_text() {
                Some("key" | "ref") => {}
                Some("class") => {
                    tag.bound_class = Some((tag.parts.len(), value));
                    tag.parts.push(self.quoted_call(" class=\"", Helper::SsrRenderClass, value));
                }
                Some("style") => {
                    tag.has_bound_style = true;
                    tag.styles.push(value);
                    if tag.style_place.is_none() {
                        tag.style_place = Some(tag.parts.len());
                        tag.parts.push(Js::None);
                    }
                }
                Some(name) => tag.parts.push(self.named_attribute(host.written.tag, name, value, prop)),
                None => tag.parts.push(self.call_with_tag(Helper::SsrRenderDynamicAttr, &[key, value], host.written)),
            }
        }
    }

    fn named_attribute(&mut self, tag: &str, written: &'a str, value: Js<'a>, prop: &Prop) -> Js<'a> {
        let name = match attribute_of(written) {
            _ if tag.contains('-') => written,
            Some(attribute) => attribute,
            None if written.chars().any(char::is_uppercase) => self.arena.str(written.to_lowercase()),
            None => written,
        };
        if html::is_boolean_attribute(name) {
            return self.attribute_if(name, value);
        }
        if name.contains(['"', '\'']) {
            self.problems.report(Problem::UnsafeAttributeName, prop.span);
        }
        self.call(
            if name == "hidden" { Helper::SsrRenderDynamicAttr } else { Helper::SsrRenderAttr },
            &[Js::Text(written), value],
        )
    }

    pub(super) fn attribute_if(&mut self, name: &str, condition: Js<'a>) -> Js<'a> {
        let test = self.call(Helper::SsrIncludeBooleanAttr, &[condition]);
        self.arena.conditional(test, Js::Text(self.arena.concat([" ", name])), Js::Text(""))
    }

    fn quoted_call(&mut self, opening: &'a str, helper: Helper, value: Js<'a>) -> Js<'a> {
        Js::Template(self.arena.slice(&[Js::Markup(opening), self.call(helper, &[value]), Js::Markup("\"")]))
    }

    fn finish_tag(&mut self, mut tag: StartTag<'a>) -> Js<'a> {
        if let Some(place) = tag.style_place.filter(|_| tag.has_bound_style) {
            let style = if let [only] = tag.styles[..] { only } else { self.arena.array(&tag.styles) };
            tag.parts[place] = self.quoted_call(" style=\"", Helper::SsrRenderStyle, style);
        }
        if let (Some((place, bound)), Some(written)) = (tag.bound_class, tag.static_class) {
            tag.parts[place] =
                self.quoted_call(" class=\"", Helper::SsrRenderClass, self.arena.array(&[bound, Js::Text(written)]));
            // Vue leaves an empty `class=""` where it is.
            tag.parts.retain(|part| {
                written.is_empty() || !matches!(part, Js::Markup(text) if text.starts_with(" class=\""))
            });
        }
        tag.parts.push(self.scope_attribute());
        Js::Template(tag.parts.into_arena_slice())
    }

    /// `v-show="x"` is `:style="x ? null : { display: 'none' }"`.
    pub fn server_show(&mut self, prop: &Prop<'a>) -> Property<'a> {
        if prop.is_blank() {
            self.problems.report(Problem::ShowWithoutCondition, prop.span);
        }
        Property::new("style", self.arena.conditional(prop.value, Js::Raw("null"), Js::Raw("{ display: \"none\" }")))
    }
}
