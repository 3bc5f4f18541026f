//! What is said when a type cannot be resolved.

use std::fmt::Write;

use vuelo_source::Code;

use crate::project::Project;

/// The text that the error points at, and its message.
#[track_caller]
fn refusal(project: &Project, script: &str) -> (String, String) {
    let error = project.try_props(script).unwrap_err();
    assert!(error.hint.is_some());
    (error.span.source_text(script).to_owned(), error.message.replace(&project.root, ""))
}

#[test]
fn names_the_type_and_where_it_was_looked_for() {
    let project = Project::new(&[
        ("tsconfig.json", r#"{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }"#),
        ("src/a.ts", "\nexport interface A extends Gone {}"),
        ("src/broken.ts", "\n\nexport type A = {"),
    ]);
    for (script, place, words) in [
        ("import { A } from './a'; f<{} & A>()", "A", "`Gone` (at /src/a.ts:2): it is not declared"),
        ("import { B } from './a'; f<Partial<B>>()", "B", "/src/a.ts does not export a type called `B`"),
        ("import { A } from '@/b'; f<A>()", "A", "Looked for /src/b (as it is"),
        ("import { A } from 'gone'; f<A>()", "A", "the `paths` of /tsconfig.json"),
        ("import { A } from './broken'; f<A>()", "A", "/src/broken.ts:3"),
        ("f<Omit<{ a: 1 }, Typo>>()", "Typo", "`Typo`"),
        ("f<ReturnType<Typo>>()", "Typo", "`Typo`"),
        ("type S = string; f<S>()", "S", "not an object type"),
        ("f<Record<string, 1>>()", "Record<string, 1>", "any key"),
    ] {
        let (text, message) = refusal(&project, script);
        assert!(text == place && message.contains(words), "{script}: {text}: {message}");
    }
}

#[test]
fn refuses_a_computed_key_that_cannot_be_worked_out() {
    let project = Project::new(&[]);
    for (script, words) in [
        ("import { KEY } from '@/aliased'; f<{ [KEY]: boolean, b: string }>()", "\"@/aliased\""),
        ("interface A { [KEY]: 1 }; interface B extends A {}; f<Omit<B, 'b'> & { c: 1 }>()", "not declared"),
        ("declare const KEY: string; f<Partial<{ [KEY]: 1 }>>()", "computed key"),
    ] {
        let (text, message) = refusal(&project, script);
        assert!(text == "KEY" && message.contains(words), "{script}: {text}: {message}");
    }
    let symbols =
        "const S = Symbol(); f<{ [S]: 1, [Symbol.iterator]: 1, a: { [KEY]: 1 } } & Pick<{ [KEY]: 1, b: 1 }, 'b'>>()";
    assert_eq!(project.props(symbols), "a: Object, b: Number");
}

#[test]
fn refuses_events_of_both_forms() {
    let error = Project::new(&[]).events("f<{ a: [], (e: 'b'): void }>()").unwrap_err();
    assert_eq!(error.code, Code::Named("mixed-emits-type"));
}

#[test]
fn bounds_cycles_and_expansion() {
    let doubling = |first: &str, next: &str| {
        let mut script = format!("type T0 = {first};");
        (1..60).for_each(|n| _ = write!(script, "type T{n} = {};", next.replace('#', &format!("T{}", n - 1))));
        script
    };
    let project = Project::new(&[]);
    for script in [
        "type A = B; type B = A; f<A>()".to_owned(),
        "interface A extends A {}; f<A>()".to_owned(),
        "type A<T> = A<T[]> & A<T[][]>; f<A<1>>()".to_owned(),
        "type D = '0'|'1'|'2'|'3'|'4'|'5'|'6'|'7'|'8'|'9'; f<{ [K in `${D}${D}${D}${D}${D}${D}${D}${D}`]: 1 }>()"
            .to_owned(),
        doubling("'a'", "`${#}${#}`") + "f<{ [K in T59]: 1 }>()",
    ] {
        assert_eq!(project.try_props(&script).unwrap_err().code, Code::Named("type-too-complex"), "{script}");
    }
    assert_eq!(project.props(&(doubling("boolean", "# | #") + "f<{ a: T59 }>()")), "a: Boolean");
    assert_eq!(project.props("type A = A; f<{ a: A }>()"), "a: Unknown");
}

#[test]
fn names_a_broken_tsconfig_that_another_leads_to() {
    let duplicate = r#"{ "compilerOptions": { "paths": {}, "paths": { "@/*": ["./*"] } } }"#;
    let extends = r#"{ "extends": "./base.json" }"#;
    for (root, base, words) in [
        (extends, duplicate, "/base.json is not valid JSON: duplicate field `paths` at line 1"),
        (extends, "{\n\u{a0}}", "/base.json is not valid JSON: key must be a string at line 2"),
        (extends, r#"{ "extends": "./gone.json" }"#, "/base.json needs /gone.json, which was not found"),
        (r#"{ "files": [], "references": [{ "path": "./base.json" }] }"#, duplicate, "/base.json is not valid JSON"),
        (duplicate, "{}", "/tsconfig.json is not valid JSON"),
    ] {
        let project = Project::new(&[("tsconfig.json", root), ("base.json", base)]);
        for script in ["import { P } from '@/t'; f<P>()", "f<Global>()"] {
            let (_, message) = refusal(&project, script);
            assert!(message.contains(words), "{script}: {message}");
        }
    }
}
