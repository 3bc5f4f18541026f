//! Gives each row of a loop a cache of its own, for the `v-once` and `v-memo` inside it.
//!
//! In `<li v-for="a in b"><p v-once>{{ a }}</p></li>`, Vue's `transformOnce` and `transformMemo` take one slot of the
//! instance's cache, so every row shows the first. Here the loop's callback becomes:
//!
//! ```js
//! ((_rowCacheOf) => (a) => { const _rowCache = _rowCacheOf(key); return … })(_rowCaches(_cache, 1))
//! ```

use vuelo_source::Span;
use vuelo_template::Arena;
use vuelo_template::ast::{self, Kind, Role};

use crate::corrections::ROW_CACHE;
use crate::helpers::Helpers;
use crate::ir::{Build, Js};
use crate::own_helpers::OwnHelper;
use crate::state::{CacheSlots, Input};

pub const INSTANCE_CACHE: &str = "_cache";
const CACHE_OF_ROW: &str = "_rowCache";

/// Whether there is a loop around a node, and what its rows need.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Rows {
    #[default]
    None,
    Plain,
    Cached,
}

/// The variable of the cache that keeps the result of the directive at `span`.
pub fn cache_for(span: Span, input: &Input, cache: &mut CacheSlots) -> &'static str {
    if cache.rows == Rows::None || !input.options.corrects(&ROW_CACHE, span) {
        return INSTANCE_CACHE;
    }
    cache.rows = Rows::Cached;
    CACHE_OF_ROW
}

/// Whether `element` is plain HTML, which all rows can share.
pub fn is_same_in_each_row(element: &ast::Element) -> bool {
    element.role == Role::Element
        && element.props.iter().all(|prop| matches!(prop.kind, Kind::Attribute | Kind::Once))
        && element.children.iter().all(|child| match child {
            ast::Node::Element(child) => is_same_in_each_row(child),
            _ => !matches!(child, ast::Node::Interpolation(..)),
        })
}

/// Starts the content of a loop. The result is for [`leave_rows`].
pub fn enter_rows(cache: &mut CacheSlots) -> Rows {
    std::mem::replace(&mut cache.rows, Rows::Plain)
}

/// Ends the content of a loop, and gives the call that finds its rows' caches, if they need any.
pub fn leave_rows<'a>(outer: Rows, cache: &mut CacheSlots, helpers: &mut Helpers<'a>) -> Option<&'a Js<'a>> {
    if std::mem::replace(&mut cache.rows, outer) != Rows::Cached {
        return None;
    }
    let holder = if outer == Rows::None {
        INSTANCE_CACHE
    } else {
        cache.rows = Rows::Cached;
        CACHE_OF_ROW
    };
    let (arena, arguments) = (helpers.arena, [Js::Raw(holder), Js::Number(cache.take() as i32)]);
    Some(arena.alloc(arena.call(helpers.request_own(OwnHelper::RowCaches), &arguments)))
}

/// A loop's callback. With `caches`, it first finds that of the row with `key`.
pub fn row_function<'a>(
    parameters: &[Js<'a>],
    body: Js<'a>,
    caches: Option<&Js<'a>>,
    key: Js<'a>,
    arena: Arena<'a>,
) -> Js<'a> {
    let (Some(&caches), Js::Block(statements)) = (caches, body) else {
        return Js::Function(arena.function(parameters, body));
    };
    let key = if key.is_none() { key } else { arena.joined(&[Js::Raw("("), key, Js::Raw(")")]) };
    let declaration =
        arena.joined(&[Js::Raw("const "), Js::Raw(CACHE_OF_ROW), Js::Raw(" = _rowCacheOf("), key, Js::Raw(")")]);
    let function = Js::Function(arena.function(parameters, Js::Block(arena.prepended(declaration, statements))));
    arena.joined(&[Js::Raw("((_rowCacheOf) => "), function, Js::Raw(")("), caches, Js::Raw(")")])
}
