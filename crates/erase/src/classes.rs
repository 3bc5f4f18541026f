//! Classes.
//!
//! ```text
//! abstract class A<T> extends B<T> implements C {      class A extends B {
//!   private readonly a?: T = 1                     ->    a = 1;
//!   abstract b(): void
//! }                                                    }
//! ```

use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_ast_visit::VisitJs;
use oxc_span::GetSpan;
use oxc_syntax::scope::ScopeFlags;

use crate::eraser::Eraser;
use crate::tokens::tokens;

const KEYWORDS: [&str; 6] = ["abstract", "override", "private", "protected", "public", "readonly"];

impl<'a> Eraser<'a, '_> {
    pub fn class(&mut self, class: &Class<'a>) {
        self.within(AstKind::Class(self.alloc(class)), |eraser| {
            eraser.visit_decorators(&class.decorators);
            eraser.class_head(class);
            class.body.body.iter().for_each(|member| eraser.member(member));
        });
    }

    fn class_head(&mut self, class: &Class<'a>) {
        if class.r#abstract {
            let keyword = self.token_after(class.span.start);
            self.remove(Span::new(keyword.start, self.token_after(keyword.end).start));
        }
        let mut read = class.id.as_ref().map_or(class.span.start, |id| id.span.end);
        if let Some(parameters) = &class.type_parameters {
            self.remove(parameters.span);
            read = parameters.span.end;
        }
        if let Some(heritage) = &class.heritage {
            self.visit_expression(&heritage.expression);
            self.remove_node(heritage.type_arguments.as_deref());
            read = heritage.type_arguments.as_ref().map_or(heritage.expression.span(), |list| list.span).end;
        }
        if let [first, ..] = &class.implements[..]
            && let Some(keyword) = tokens(self.text, Span::new(read, first.span.start)).last()
        {
            self.remove(Span::new(keyword.start, class.body.span.start));
        }
    }

    fn member(&mut self, member: &ClassElement<'a>) {
        match member {
            ClassElement::StaticBlock(block) => self.visit_static_block(block),
            ClassElement::MethodDefinition(method) if method.value.body.is_some() => {
                self.visit_decorators(&method.decorators);
                self.member_head(method.span, &method.key, method.optional);
                self.visit_function(&method.value, ScopeFlags::Function);
            }
            ClassElement::PropertyDefinition(field) => {
                self.visit_decorators(&field.decorators);
                if field.declare || field.r#type.is_abstract() {
                    return self.edits.remove(field.span);
                }
                self.member_head(field.span, &field.key, field.optional || field.definite);
                self.field_tail(field.span, field.type_annotation.as_deref(), field.value.as_ref());
            }
            ClassElement::AccessorProperty(field) if !field.r#type.is_abstract() => {
                self.visit_decorators(&field.decorators);
                self.member_head(field.span, &field.key, field.definite);
                self.field_tail(field.span, field.type_annotation.as_deref(), field.value.as_ref());
            }
            _ => self.edits.remove(member.span()),
        }
    }

    /// Removes the modifiers before a key, and the `?` or `!` after it.
    fn member_head(&mut self, member: Span, key: &PropertyKey<'a>, is_marked: bool) {
        let text = self.text;
        for word in tokens(text, Span::new(member.start, key.span().start)) {
            if KEYWORDS.contains(&&text[word]) {
                self.edits.remove(word.expand_right(u32::from(self.byte(word.end) == b' ')));
            }
        }
        self.visit_property_key(key);
        let after_key = Span::new(key.span().end, member.end);
        if is_marked && let Some(mark) = tokens(text, after_key).find(|&token| matches!(&text[token], "?" | "!")) {
            self.edits.remove(mark);
        }
    }

    fn field_tail(&mut self, field: Span, annotation: Option<&TSTypeAnnotation>, value: Option<&Expression<'a>>) {
        self.needs_lowering |= self.lowers_fields;
        self.remove_node(annotation);
        if let Some(value) = value {
            self.visit_expression(value);
        }
        // The type here, or a modifier of the next member, may have been all that kept the two apart.
        if self.byte(field.end - 1) != b';' {
            self.edits.insert(field.end, ";");
        }
    }
}
