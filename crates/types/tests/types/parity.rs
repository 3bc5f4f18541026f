//! Types that Vue's compiler accepts: the answers are its answers, odd or not.

use crate::project::{Project, assert_props};

#[test]
fn keeps_the_order_of_a_javascript_object() {
    assert_props(&[
        ("f<{ b: 1, 10: 1, a: 1, '2': 1, '02': 1 }>()", "2: Number, 10: Number, b: Number, a: Number, 02: Number"),
        ("interface B { b: 1 }; interface A extends B { a: 1 }; f<A>()", "a: Number, b: Number"),
    ]);
}

#[test]
fn infers_by_syntax() {
    assert_props(&[
        ("f<{ a: string | boolean | 1, b?(): void }>()", "a: String|Boolean|Number, b?: Function"),
        ("f<{ a: -1, b: `x`, c: string | undefined }>()", "a: Unknown, b: Unknown, c: String|Unknown"),
        ("f<{ a: Missing & Absent, b: keyof { 1: 1, x: 1 } }>()", "a: , b: Number|String"),
        ("enum E { A = 'a', B = 2 }; f<{ a: E, b: E.A }>()", "a: String|Number, b: Unknown"),
        ("type M = { m(): boolean }; f<{ a: M['m'] }>()", "a: Boolean"),
        ("f<{ a: true extends true ? boolean : 1 }>()", "a: Unknown"),
        ("import { Ref, X } from 'gone'; f<{ a: Ref<1>, b: X }>()", "a: Object, b: Unknown"),
    ]);
}

#[test]
fn expands_generics_utilities_and_mapped_types() {
    assert_props(&[
        ("type G<T, U = T[]> = { a: T, b: U }; f<G<Date>>()", "a: Date, b: Array"),
        ("f<Partial<Omit<{ a: 1, b: 1 }, 'a'>> & Pick<{ c: 1, d: 1 }, 'd'>>()", "b?: Number, d: Number"),
        ("f<{ [K in `on${Capitalize<'a' | 'b'>}`]-?: K }>()", "onA?: String, onB?: String"),
        ("f<{ a: 1 } | { a?: 'x', b: 1 }>()", "a?: Number|String, b: Number"),
    ]);
}

#[test]
fn honours_vue_ignore() {
    assert_props(&[
        ("interface A extends /* @vue-ignore */ Missing { a: 1 }; f<A>()", "a: Number"),
        ("f</* @vue-ignore */ Missing & { a: 1 }>()", "a: Number"),
        ("f<{ a: 1, // @vue-ignore\n /** Why. */ b: boolean }>()", "a: Number, b: Unknown"),
    ]);
}

#[test]
fn reads_events() {
    let project = Project::new(&[("src/a.ts", "type Far = 'far'; export type E = { (e: Far | 'near'): void }")]);
    assert_eq!(project.events("type N = 'a' | 'b'; f<{ (e: N): void, (e: 1): void }>()").unwrap(), "a b 1");
    assert_eq!(project.events("f<{ b: [], 'update:a': [value: 1] }>()").unwrap(), "b update:a");
    assert_eq!(project.events("import { E } from './a'; f<E>()").unwrap(), "near");
}

#[test]
fn one_broken_barrel_entry_makes_a_prop_unknown() {
    let project = Project::new(&[("src/index.ts", "export * from 'gone'; export type Flag = boolean")]);
    assert_eq!(project.props("import { Flag } from '.'; f<{ a: Flag }>()"), "a: Unknown");
}

#[test]
fn takes_the_declarations_beside_a_javascript_file() {
    let project = Project::new(&[("src/a.js", ""), ("src/a.d.ts", "export type Flag = boolean")]);
    assert_eq!(project.props("import { Flag } from './a.js'; f<{ a: Flag }>()"), "a: Boolean");
}
