//! Conditional types: whether one type extends another, and what `infer` finds on the way.

use oxc_ecmascript::StringToNumber;

use super::shape::{Element, Object, Shape};
use super::{Env, Evaluator, Result};
use crate::ir::{Conditional, Keyword, LiteralKind, Name};

/// `Maybe` is for what depends on a type parameter of the component, or on a type that is not known.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    No,
    Maybe,
    Yes,
}

impl From<bool> for Verdict {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

pub type Inferred<'e> = Vec<(&'e str, Shape<'e>)>;

/// Recursive types never end, so members this deep are taken to match.
const MAX_MEMBER_DEPTH: u32 = 5;

impl<'e> Evaluator<'e> {
    /// Where the condition cannot be decided, the type is a union of both branches.
    pub(super) fn conditional(&mut self, conditional: &'e Conditional, env: Env<'e>) -> Result<'e, Shape<'e>> {
        let parameter = conditional.check.bare_name().filter(|name| env.bound(name).is_some());
        let check = self.shape(&conditional.check, env)?;
        let decide = |this: &mut Self, check: Shape<'e>| {
            let env = parameter.map_or(env, |name| env.bind(name, this.made(check), this.context.arena));
            let (extends, mut inferred) = (this.shape(&conditional.extends, env)?, Vec::new());
            let outer_depth = std::mem::take(&mut this.member_depth);
            let verdict = this.relate(check, extends, &mut inferred);
            this.member_depth = outer_depth;
            let (verdict, mut branches) = (verdict?, Vec::new());
            if verdict != Verdict::No {
                let mut env = env;
                for (name, _) in &inferred {
                    let found = inferred.iter().filter(|(other, _)| other == name).map(|(_, shape)| *shape);
                    this.context.spend(inferred.len() / 16)?;
                    let found = this.union(found.collect())?;
                    env = env.bind(name, this.made(found), this.context.arena);
                }
                // Nothing is inferred from a type that is not known, and that is the fault to report.
                branches.push(match (check, this.shape(&conditional.then, env)?) {
                    (Shape::Opaque(_), Shape::Opaque(_)) => check,
                    (_, then) => then,
                });
            }
            if verdict != Verdict::Yes {
                branches.push(this.shape(&conditional.otherwise, env)?);
            }
            this.union(branches)
        };
        if parameter.is_some() { self.distribute(check, decide) } else { decide(self, check) }
    }

    pub(super) fn relate(
        &mut self,
        source: Shape<'e>,
        target: Shape<'e>,
        inferred: &mut Inferred<'e>,
    ) -> Result<'e, Verdict> {
        self.nested(|this| {
            Ok(match (source, target) {
                (_, Shape::Infer(name, constraint)) => {
                    inferred.push((name, source));
                    let constraint = constraint.map_or(Ok(Shape::UNKNOWN), |constraint| this.force(constraint))?;
                    this.relate(source, constraint, inferred)?
                }
                (_, Shape::Keyword(Keyword::Any | Keyword::Unknown)) | (Shape::Keyword(Keyword::Never), _) => {
                    Verdict::Yes
                }
                (Shape::Open(a), Shape::Open(b)) if std::ptr::eq(a, b) => Verdict::Yes,
                (Shape::Open(constraint), _) => this.relate(*constraint, target, inferred)?.max(Verdict::Maybe),
                (Shape::Union(_), _) | (Shape::Keyword(Keyword::Boolean), Shape::Union(_)) => {
                    this.all(source.alternatives(), |this, part| this.relate(part, target, inferred))?
                }
                (_, Shape::Open(constraint)) => this.relate(source, *constraint, inferred)?.min(Verdict::Maybe),
                (Shape::Opaque(_) | Shape::Ignored | Shape::Keyword(Keyword::Any), _) => Verdict::Maybe,
                // A type from outside the project, such as `HTMLElement`, is hardly ever a primitive.
                (_, Shape::Opaque(_) | Shape::Ignored) if source.primitive().is_some() => Verdict::No,
                (_, Shape::Opaque(_) | Shape::Ignored) => Verdict::Maybe,
                (_, Shape::Union(parts)) => this.any(parts, |this, part| this.relate(source, part, inferred))?,
                (_, Shape::Intersection(parts)) => {
                    this.all(parts, |this, part| this.relate(source, *part, inferred))?
                }
                (Shape::Intersection(_), Shape::Object(target)) if let Some(source) = this.object_if_any(source)? => {
                    this.relate_objects(source, target, inferred)?
                }
                (Shape::Intersection(parts), _) => this.any(parts, |this, part| this.relate(part, target, inferred))?,
                _ => this.relate_single(source, target, inferred)?,
            })
        })
    }

    fn all<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut test: impl FnMut(&mut Self, T) -> Result<'e, Verdict>,
    ) -> Result<'e, Verdict> {
        let mut verdict = Verdict::Yes;
        for item in items {
            verdict = verdict.min(test(self, item)?);
            if verdict == Verdict::No {
                break;
            }
        }
        Ok(verdict)
    }

    fn any(
        &mut self,
        parts: &[Shape<'e>],
        mut test: impl FnMut(&mut Self, Shape<'e>) -> Result<'e, Verdict>,
    ) -> Result<'e, Verdict> {
        let mut verdict = Verdict::No;
        for part in parts {
            verdict = verdict.max(test(self, *part)?);
            if verdict == Verdict::Yes {
                break;
            }
        }
        Ok(verdict)
    }

    fn relate_single(
        &mut self,
        source: Shape<'e>,
        target: Shape<'e>,
        inferred: &mut Inferred<'e>,
    ) -> Result<'e, Verdict> {
        let is_object = source.primitive().is_none() && !matches!(source, Shape::Keyword(Keyword::Unknown));
        Ok(match (source, target) {
            (_, Shape::Keyword(Keyword::Object)) => is_object.into(),
            (_, Shape::Keyword(keyword)) => (source.primitive() == Some(keyword)).into(),
            (Shape::Literal(a, a_text), Shape::Literal(b, b_text)) => (a == b && a_text == b_text).into(),
            (Shape::Literal(LiteralKind::String, text), Shape::Pattern(texts, holes)) => {
                self.match_pattern(text, texts, holes, inferred)?
            }
            (Shape::Pattern(..), Shape::Pattern(..)) => Verdict::Maybe,
            (Shape::Array(_) | Shape::Tuple(_), Shape::Array(element)) => {
                let (source, element) = (self.index(source, Shape::Keyword(Keyword::Number))?, self.force(element)?);
                self.relate_members(source, element, inferred)?
            }
            (Shape::Tuple(source), Shape::Tuple(target)) => self.relate_tuples(source, target, inferred)?,
            (Shape::Global(a, sources), Shape::Global(b, targets)) if a == b => {
                self.all(sources.iter().zip(targets), |this, (source, target)| {
                    let (source, target) = (this.force(source)?, this.force(target)?);
                    this.relate_members(source, target, inferred)
                })?
            }
            (Shape::Constructor(_), Shape::Global("PropType", &[target]) | Shape::Constructor(target)) => {
                let (source, target) = (self.constructed(source)?, self.force(target)?);
                self.relate_members(source, target, inferred)?
            }
            (Shape::Constructor(_), Shape::Global("Function", _)) => Verdict::Yes,
            (Shape::Object(source), Shape::Global("Function", _)) => (!source.calls.is_empty()).into(),
            (_, Shape::Global("Object", _)) => (!source.is_nullish()).into(),
            (Shape::Object(source), Shape::Object(target)) => self.relate_objects(source, target, inferred)?,
            (Shape::Constructor(instance), Shape::Object(target)) if let Some((call, env)) = target.calls.last() => {
                let (instance, result) = (self.force(instance)?, self.shape(&call.result, *env)?);
                self.relate_members(instance, result, inferred)?
            }
            (Shape::Array(_) | Shape::Tuple(_), Shape::Object(target))
                if let (1, Some(wanted)) = (target.fields.len(), target.fields.get("length")) =>
            {
                let length = self.index(source, Shape::Literal(LiteralKind::String, "length"))?;
                let wanted = self.force(wanted.ty)?;
                self.relate_members(length, wanted, inferred)?
            }
            (_, Shape::Object(target)) => {
                let asks_nothing = target.calls.is_empty() && target.fields.values().all(|field| field.is_optional);
                let is_defined =
                    is_object || source.primitive().is_some() && target.index.is_none() && !source.is_nullish();
                (asks_nothing && is_defined).into()
            }
            _ => Verdict::No,
        })
    }

    fn relate_members(
        &mut self,
        source: Shape<'e>,
        target: Shape<'e>,
        inferred: &mut Inferred<'e>,
    ) -> Result<'e, Verdict> {
        if self.member_depth == MAX_MEMBER_DEPTH {
            return Ok(Verdict::Yes);
        }
        self.member_depth += 1;
        let verdict = self.relate(source, target, inferred);
        self.member_depth -= 1;
        verdict
    }

    fn relate_objects(
        &mut self,
        source: &'e Object<'e>,
        target: &'e Object<'e>,
        inferred: &mut Inferred<'e>,
    ) -> Result<'e, Verdict> {
        if std::ptr::eq(source, target) {
            return Ok(Verdict::Yes);
        }
        let mut verdict = self.all(&target.fields, |this, (key, wanted)| match source.fields.get(key) {
            Some(field) if wanted.is_optional || !field.is_optional => {
                let (field, wanted) = (this.force(field.ty)?, this.force(wanted.ty)?);
                this.relate_members(field, wanted, inferred)
            }
            _ => Ok(wanted.is_optional.into()),
        })?;
        if let Some((_, wanted)) = target.index.filter(|_| verdict != Verdict::No) {
            let wanted = self.force(wanted)?;
            let values = source.fields.values().map(|field| field.ty).chain(source.index.map(|(_, value)| value));
            verdict = verdict.min(self.all(values, |this, value| {
                let value = this.force(value)?;
                this.relate_members(value, wanted, inferred)
            })?);
        }
        // As in TypeScript, overloads are matched from the last.
        let mut calls = source.calls.iter().rev();
        let calls = self.all(target.calls.iter().rev(), |this, &(wanted, wanted_env)| {
            let Some(&(call, env)) = calls.next().or(source.calls.first()) else { return Ok(Verdict::No) };
            if call.is_constructor != wanted.is_constructor {
                return Ok(Verdict::No);
            }
            let env = this.open(&call.generics, env)?;
            let (parameters, pattern) =
                (this.tuple(&call.parameters, env)?, this.tuple(&wanted.parameters, wanted_env)?);
            // Whether parameters must match depends on `strictFunctionTypes`, so a mismatch only casts doubt.
            let mut fit = Verdict::Yes;
            for (index, element) in pattern.iter().enumerate() {
                let given = match parameters.get(index) {
                    _ if element.is_rest => Shape::Tuple(parameters.get(index..).unwrap_or_default()),
                    Some(parameter) => this.force(parameter.ty)?,
                    None => Shape::UNKNOWN,
                };
                let is_plain = !element.is_rest && parameters.get(index).is_some_and(|given| !given.is_rest);
                let (element, known) = (this.force(element.ty)?, inferred.len());
                this.relate_members(given, element, inferred)?;
                let infers = inferred.len() > known;
                let accepts_all = matches!(element, Shape::Keyword(Keyword::Any));
                if is_plain && !infers && !accepts_all {
                    fit = fit.min(this.relate_members(element, given, &mut Vec::new())?.max(Verdict::Maybe));
                }
            }
            let (result, wanted) = (this.shape(&call.result, env)?, this.shape(&wanted.result, wanted_env)?);
            if matches!(wanted, Shape::Keyword(Keyword::Undefined)) {
                return Ok(fit);
            }
            Ok(fit.min(this.relate_members(result, wanted, inferred)?))
        })?;
        Ok(verdict.min(calls))
    }

    fn relate_tuples(
        &mut self,
        source: &'e [Element<'e>],
        target: &'e [Element<'e>],
        inferred: &mut Inferred<'e>,
    ) -> Result<'e, Verdict> {
        let rest = target.iter().position(|element| element.is_rest);
        let (head, tail) = rest.map_or((target, &[][..]), |rest| (&target[..rest], &target[rest + 1..]));
        let required = target.iter().filter(|element| !element.is_rest && !element.is_optional).count();
        if source.len() < required || rest.is_none() && source.len() > target.len() {
            return Ok(Verdict::No);
        }
        let pairs = source.iter().zip(head).chain(source.iter().rev().zip(tail.iter().rev()));
        let verdict = self.all(pairs, |this, (source, target)| {
            let (source, target) = (this.force(source.ty)?, this.force(target.ty)?);
            this.relate(source, target, inferred)
        })?;
        let Some(rest) = rest else { return Ok(verdict) };
        let middle = source.get(head.len()..source.len().saturating_sub(tail.len())).unwrap_or_default();
        let rest = self.force(target[rest].ty)?;
        Ok(verdict.min(self.relate_members(Shape::Tuple(middle), rest, inferred)?))
    }

    /// Each hole but the last takes as little as it can.
    fn match_pattern(
        &mut self,
        text: &'e str,
        texts: &[Name],
        holes: &[Shape<'e>],
        inferred: &mut Inferred<'e>,
    ) -> Result<'e, Verdict> {
        let inner = text.strip_prefix(texts[0].as_str()).and_then(|it| it.strip_suffix(texts[holes.len()].as_str()));
        let Some(mut rest) = inner else { return Ok(Verdict::No) };
        self.context.spend(text.len() / 64)?;
        self.all(holes.iter().enumerate(), |this, (index, hole)| {
            let pieces = match texts[index + 1].as_str() {
                _ if index + 1 == holes.len() => Some((rest, "")),
                "" => rest.chars().next().map(|first| rest.split_at(first.len_utf8())),
                separator => rest.split_once(separator),
            };
            let Some((piece, after)) = pieces else { return Ok(Verdict::No) };
            rest = after;
            // `${number}` and `${infer N extends number}` read the text as a value of that type.
            let wanted = if let Shape::Infer(_, Some(wanted)) = hole { this.force(wanted)? } else { *hole };
            let kind = match wanted.primitive() {
                Some(Keyword::Number) if !piece.is_empty() && piece.string_to_number().is_finite() => {
                    LiteralKind::Number
                }
                Some(Keyword::Boolean) if matches!(piece, "true" | "false") => LiteralKind::Boolean,
                _ => LiteralKind::String,
            };
            this.relate(Shape::Literal(kind, piece), *hole, inferred)
        })
    }
}
