//! Types that Vue's compiler refuses: the answers are TypeScript's.

use crate::project::{Project, assert_props};

#[test]
fn decides_conditional_types() {
    assert_props(&[
        ("type P<M> = M extends true ? { a: 1[] } : { b: 1 }; f<P<false>>()", "b: Number"),
        (
            "type P<M> = M extends true ? { a: 1, c: 1 } : { b: 1, c: '' }; f<P<boolean>>()",
            "a?: Number, c: Number|String, b?: Number",
        ),
        ("type P<T> = T extends (infer I)[] ? I : never; f<P<{ a: Date }[]>>()", "a: Date"),
        ("type P<T> = T extends { props: infer I } ? I : {}; f<P<{ props: { a?: boolean } }>>()", "a?: Boolean"),
        ("type P<T> = [T] extends [never] ? { none: 1 } : T; f<P<never>>()", "none: Number"),
        ("f<Extract<{ k: 'a', a: 1 } | { k: 'b', b: 1 }, { k: 'b' }>>()", "k: String, b: Number"),
        ("f<Parameters<(a: { a: 1 }, b: 2) => void>[0] & Awaited<Promise<{ b: 1 }>>>()", "a: Number, b: Number"),
        (
            "type All<L> = L extends [infer H, ...infer R] ? H & All<R> : {}; f<All<[{ a: 1 }, { b: 1 }]>>()",
            "a: Number, b: Number",
        ),
        (
            "type Camel<S> = S extends `${infer A}-${infer B}` ? `${A}${Capitalize<Camel<B>>}` : S
             type Props<T> = { [K in keyof T as Camel<K>]: T[K] }; f<Props<{ 'is-very-open'?: boolean }>>()",
            "isVeryOpen?: Boolean",
        ),
        (
            "type Optional<T> = { [K in keyof T]-?: {} extends Pick<T, K> ? K : never }[keyof T]
             type A = { a: 1, b?: 1 }; f<Pick<A, Optional<A>>>()",
            "b?: Number",
        ),
    ]);
}

#[test]
fn maps_over_keys() {
    assert_props(&[
        (
            "type Flat<T> = { [K in keyof T]: T[K] } & {}; f<Flat<{ a: 1 } & { b?: boolean }>>()",
            "a: Number, b?: Boolean",
        ),
        ("f<Record<'a' | 'b', boolean>>()", "a: Boolean, b: Boolean"),
        ("f<Required<Omit<{ a?: 1, b?: '' }, keyof { a: 1 }>>>()", "b: String"),
        ("enum E { A = 'a' }; f<{ [K in E | keyof typeof E]: 1 } & { [E.A]: 1 }>()", "a: Number, A: Number"),
        ("const S = ['s', 'm'] as const; f<{ [K in (typeof S)[number]]?: boolean }>()", "s?: Boolean, m?: Boolean"),
        ("interface A extends Record<string, unknown> { a: 1 }; f<A>()", "a: Number"),
        ("f<Record<string, never>>()", ""),
        ("f<Record<'key' | 'onVnodeMounted' | '$children' | 'a', 1>>()", "a: Number"),
        (
            "class B { b?: Date }; class A extends B { a = 1; private c = 1; static d = 1 }; f<A>()",
            "a: Number, b?: Date",
        ),
        (
            "f<NonNullable<{ a: boolean | HTMLElement, b: 1 | undefined } | null>>()",
            "a: Boolean|Unknown, b: Number|Unknown",
        ),
    ]);
}

#[test]
fn uses_the_constraints_of_a_generic_component() {
    let mut project = Project::new(&[]);
    project.generic = Some("P extends { a: string }, M extends boolean = false, T,");
    assert_eq!(project.props("f<P & { many?: M, item: T }>()"), "a: String, many?: Boolean, item: Unknown");
    assert_eq!(project.props("type A = M extends true ? { b: T[] } : { c: T }; f<A>()"), "b?: Array, c?: Unknown");
    project.generic = Some("E extends 'a' | 'b'");
    assert_eq!(project.events("f<{ [K in E]: [] }>()").unwrap(), "a b");
}

#[test]
fn extracts_props_from_run_time_options() {
    let options = "import type { PropType } from 'vue'
        const build = <T extends object>(props: T): Readonly<T> => props
        const flag = () => ({ type: Boolean, default: false })
        const shared = { id: [String, Number], any: null }
        class User {}
        export const options = build({
          ...shared, open: flag(), user: User, at: Date,
          size: { type: String as PropType<'s' | 'm'>, required: true },
          list: Array as () => string[],
        } as const)";
    let project = Project::new(&[("src/options.ts", options)]);
    assert_eq!(
        project.props(
            "import * as V from 'vue'; import { options } from './options'; f<V.ExtractPropTypes<typeof options>>()"
        ),
        "id?: String|Number, any?: Unknown, open?: Boolean, user?: Object, at?: Date, size: String, list?: Array"
    );
}

#[test]
fn follows_every_kind_of_export() {
    let project = Project::new(&[
        (
            "src/a.ts",
            "export * from './b'; export interface A { a: 1 }; export namespace N { export type I = { i: 1 } }",
        ),
        (
            "src/b.ts",
            "export * from 'gone'; export * from './a'; import { A } from './a'; export { A as B }; export * as All from './a'",
        ),
        ("src/c.ts", "export default interface C { c: 1 }; export type D = C"),
        ("src/old.d.ts", "declare namespace Old { interface O { o: 1 } }; export = Old"),
        ("src/Two.vue", "<script setup>import { A } from './a'</script><script>export type T = A</script>"),
    ]);
    for (script, expected) in [
        ("import { B } from './a'; f<B>()", "a: Number"),
        ("import * as T from './b'; f<T.All.N.I>()", "i: Number"),
        ("f<import('./b').A>()", "a: Number"),
        ("import { D } from './c'; f<D>()", "c: Number"),
        ("import { O } from './old'; f<O>()", "o: Number"),
        ("import { N } from './a'; import I = N.I; f<I>()", "i: Number"),
        ("import { T } from './Two.vue'; f<T>()", "a: Number"),
    ] {
        assert_eq!(project.props(script), expected, "{script}");
    }
}

#[test]
fn follows_typescript_in_the_finer_points() {
    let branch =
        |source: &str, target: &str| format!("f<({source}) extends ({target}) ? {{ yes: 1 }} : {{ no: 1 }}>()");
    assert_props(&[
        ("type U = { a: 1, b: 1 } | { a: 1 }; f<Omit<{ a: 1, b: 1 }, keyof U>>()", "b: Number"),
        (
            "class C { constructor(public a: '', readonly b?: 1, private c = 1, d = 1) {} }; f<C>()",
            "a: String, b?: Number",
        ),
        ("interface A { get a(): boolean; set a(a: boolean) }; f<Omit<A, keyof {}>>()", "a: Boolean"),
        (&branch("{ k: 1 }", "{ k: infer K extends string }"), "no: Number"),
        (&branch("{ k: '' }", "{ k: infer K extends string }"), "yes: Number"),
        ("f<'a1' extends `a${infer N extends number}` ? { a: N } : {}>()", "a: Number"),
        (&branch("(a: number) => void", "(a: string) => void"), "yes?: Number, no?: Number"),
        (&branch("(a: string) => void", "(a: '', b: 1) => void"), "yes: Number"),
        (&branch("string[]", "{ length: number }"), "yes: Number"),
    ]);
}
