//! A block in the making, and the numbers of its nodes.

use oxc_allocator::ArenaVec;
use rustc_hash::FxHashSet;
use vuelo_source::{Bindings, Corrections};
use vuelo_template::Arena;
use vuelo_template::backend::Options;

use crate::corrections::HIDDEN_GLOBAL;
use crate::ir::{Action, Block, Checkpoint, Directives, Effect, Id, Model, Node, Operation};
use crate::value::{Code, Value};

/// One counter for the whole template.
pub struct Ids<'a> {
    next: Id,
    /// The numbers in the script's names of the form `n3`, `x3` or `r3`.
    taken: FxHashSet<Id>,
    bindings: Option<&'a Bindings<'a>>,
    corrections: Option<&'a Corrections>,
}

impl<'a> Ids<'a> {
    pub fn new(&Options { bindings, corrections, .. }: &Options<'a>) -> Self {
        let names = bindings.into_iter().flat_map(|bindings| bindings.kinds.keys());
        let taken = names.filter_map(|name| name.strip_prefix(['n', 'x', 'r'])?.parse().ok()).collect();
        Self { next: 0, taken, bindings, corrections }
    }

    pub fn take(&mut self) -> Id {
        while self.taken.contains(&self.next) {
            self.next += 1;
        }
        self.next += 1;
        self.next - 1
    }

    /// The id of a node, which gets one on first demand.
    pub fn of(&mut self, id: &mut Option<Id>) -> Id {
        *id.get_or_insert_with(|| self.take())
    }
}

pub struct Builder<'a> {
    arena: Arena<'a>,
    operations: ArenaVec<'a, Operation<'a>>,
    effects: ArenaVec<'a, Effect<'a>>,
    pub models: ArenaVec<'a, Model<'a>>,
    pub directives: ArenaVec<'a, Directives<'a>>,
    time: u32,
    /// Whether an attribute has become the URL of an import.
    pub has_assets: bool,
}

impl<'a> Builder<'a> {
    pub fn new(arena: Arena<'a>) -> Self {
        let (operations, effects, models, directives) = (arena.vec(0), arena.vec(0), arena.vec(0), arena.vec(0));
        Self { arena, operations, effects, models, directives, time: 0, has_assets: false }
    }

    /// The point at which a node is entered.
    pub fn checkpoint(&mut self) -> Checkpoint {
        self.time += 1;
        Checkpoint { operations: self.operations.len(), time: self.time }
    }

    /// How much code it has so far.
    pub fn work(&self) -> usize {
        self.operations.len() + self.effects.len() + self.models.len() + self.directives.len()
    }

    pub fn finish(mut self, roots: &'a [Node<'a>]) -> Block<'a> {
        self.effects.sort_by_key(|effect| effect.time);
        Block {
            roots,
            operations: self.operations.into_arena_slice(),
            effects: self.effects.into_arena_slice(),
            models: self.models.into_arena_slice(),
            directives: self.directives.into_arena_slice(),
        }
    }
}

/// The node that directives attach their operations to.
pub struct Target<'t, 'a> {
    pub block: &'t mut Builder<'a>,
    pub ids: &'t mut Ids<'a>,
    pub id: Option<Id>,
    /// When it was entered.
    pub start: Checkpoint,
    /// Whether it is under `v-once`.
    pub once: bool,
}

impl<'a> Target<'_, 'a> {
    pub fn id(&mut self) -> Id {
        self.ids.of(&mut self.id)
    }

    /// Does `action` once.
    pub fn run(&mut self, action: Action<'a>) {
        let node = self.id();
        self.block.operations.push(Operation { node, action });
    }

    /// Does `action` whenever one of `values` changes.
    pub fn watch(&mut self, values: &[Value<'a>], action: Action<'a>) {
        let time = self.block.checkpoint().time;
        self.watch_at(time, values, action);
    }

    /// The same, but ahead of the effects of the node's children.
    pub fn watch_first(&mut self, values: &[Value<'a>], action: Action<'a>) {
        self.watch_at(self.start.time, values, action);
    }

    /// Another node of the same block.
    pub fn other(&mut self, id: Id) -> Target<'_, 'a> {
        Target { block: self.block, ids: self.ids, id: Some(id), start: self.start, once: self.once }
    }

    /// Vue's `isConstantExpression` gives `{{ Error }}` no effect, even where that is a ref of the script.
    fn hides_global(&self, code: &Code) -> bool {
        let Ids { bindings, corrections, .. } = *self.ids;
        code.word().and_then(|word| bindings?.get(word)).is_some_and(|binding| !binding.is_const())
            && corrections.is_none_or(|corrections| corrections.make(&HIDDEN_GLOBAL, code.place(code.range)))
    }

    fn watch_at(&mut self, time: u32, values: &[Value<'a>], action: Action<'a>) {
        let codes = values.iter().filter_map(|value| value.code());
        let watched = self.block.arena.collect(codes.filter(|code| !code.is_constant() || self.hides_global(code)));
        if self.once || watched.iter().all(|code| Value::Code(code).never_changes(self.ids.bindings)) {
            return self.run(action);
        }
        let operation = Operation { node: self.id(), action };
        self.block.effects.push(Effect { time, watched, operation });
    }
}
