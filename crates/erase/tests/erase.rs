//! Erasure by edits must give the program that oxc's transformer gives.

use oxc_allocator::Allocator;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;
use vuelo_erase::{Options, erase_program, lower};
use vuelo_source::{Edits, Span, Writer};

struct Outcome {
    code: String,
    needs_lowering: bool,
    references: Vec<u32>,
}

/// The import in these tests is called `x`.
fn erase(source: &str, options: &Options) -> Outcome {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, source, SourceType::ts().with_module(true)).parse();
    assert!(!parsed.diagnostics.has_errors(), "{source}: {:?}", parsed.diagnostics);
    let mut edits = Edits::default();
    let erased = erase_program(&parsed.program, &|name| name == "x", options, &mut edits);
    edits.sort();
    let mut out = Writer::new(source, false);
    edits.copy(source, Span::new(0, source.len() as u32), &mut out, |_| {});
    let references = erased.references.iter().map(|(span, _)| span.start).collect();
    Outcome { code: out.finish().code, needs_lowering: erased.needs_lowering, references }
}

fn lowered(source: &str, options: &Options) -> String {
    let mut module = Writer::new(source, false);
    module.copy(source);
    lower(&module, "a.vue", options).unwrap().finish().code
}

/// JavaScript without its formatting, comments and empty statements.
fn normalised(code: &str) -> String {
    let allocator = Allocator::default();
    let options = ParseOptions { preserve_parens: false, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, code, SourceType::mjs()).with_options(options).parse();
    assert!(!parsed.diagnostics.has_errors(), "{code}: {:?}", parsed.diagnostics);
    let options =
        oxc_codegen::CodegenOptions { comments: oxc_codegen::CommentOptions::disabled(), ..Default::default() };
    let printed = oxc_codegen::Codegen::new().with_options(options).build(&parsed.program).code;
    printed.lines().filter(|line| !matches!(line.trim(), ";" | "export {};")).collect::<Vec<_>>().join("\n")
}

#[test]
fn edits_agree_with_the_transformer() {
    for source in [
        "let a: T = 1, b!: U, { c }: V = d; try {} catch (e: unknown) {}",
        "function f<T>(this: T, a?: T, b = 1 as T, [c]?, ...d: T[]): asserts a is T {}",
        "function f(this: T) {} function g(this: T /* , */ , /* ) */ ...a) {} function h(this: T,) {}",
        "function f(a: 1): void\nfunction f(a) {}\nexport function g(): 1\nexport function g() {}",
        "f = (a)\n: Foo<\n1> => a; function g() { return <T,>\n(a: T) => a } h = async <T>(a) => a",
        "f = () => <T>{ a: 1 }; <T>function () {}(); g = -<T>-a; function h() { return<T>\na }",
        "(a as T) = 1; [a!, (b as T).c] = d; ({ a: (b as T) = 1 } = c); a!++; for ((a as T) of b);",
        "(a?.b)!.c; a?.b!.c; (a?.b as T).c; a?.b!(); a?.<T>(); new (a() as T); new A<T>; f<T>`a`; g = f<T>",
        "a!in b; 1!.toFixed(); a satisfies B as C",
        "a = b as T\n(c)\na = new B<T>\n`c`",
        "a = 1\ntype T = 1\n;[b] = c\nd()\ninterface I {}\ndeclare const e: 1\n;(f)()",
        "switch (a) { case 1: b()\ntype T = 1;\n[c] = d }",
        "declare global {} declare module 'a' {} declare enum E {} namespace A.B { export type T = 1 }",
        "abstract class A<T>extends B<T> implements C, D<T> { abstract a: 1; abstract b(): 1; [c: string]: 1 }",
        "a = class implements B {}; export default abstract class<T> {}",
        "class A { private static readonly a?: T = 1; b!: T; ['c']?<T>(): T {} declare d; override async e() {} }",
        "class A { a = 1\nprivate [b] = 2\nc: T\n*d() {}\nget?: T\ne() {}\nf(): 1\nf() {}\npublic accessor g!: T }",
        "class A { public /* private */ private() {} readonly = 1; static static?; set a(b: T) {} }",
        "type A = 1; const b = 1; type b = 1; declare const c: 1; export { A, b, c, type A as D }",
        "interface A {} export { A }; export default A",
        "export type { A } from 'a'; export type * from 'a'; export { type B, c, type D } from 'b'; export {} from 'c'",
        "export default interface A {} export declare function f(); export type B = 1",
        "a, (b, (c, d))",
        "(a?.b as any).c; (a?.b as any)(); new (f() as any); new (f().a as any)(); (0, a.b as any)(); f((a, b) as T)",
        "(a as any)\n++b; x = (a as any)\nb; (a)in b; (a as T)instanceof(b as T); (1 as any).a; a1!.b; (a!as T).b",
        "function f() { return(\na // c\n).b; return<T>(a).b; return(<T>(<T>a).b).c; throw(a); typeof(a); new(A) }",
        "for ((async as any) of a); if (a) (b).c; else(d).e; ('use strict'); ({} as T).a; (function () {} as T)()",
        "(a as T) = () => {}; ((a.b) as T /* ) */) += 1; (<T>a.b) = c; a.b! = c; f((<T>(a + b))!, ((c = d)) as T)",
        "new A\nb; new A<T>\nb; new /* c */ A /* d */ <T> (a, /* , */); a ?. <T> (b); import /* c */ ('a', {},)",
        "class A extends(B as any){ a = (b as T)\n c }; x = -(<T>(-a)); ((a + b) as T) * c; f(...(a as T), (b // c\n))",
    ] {
        let erased = erase(source, &Options::default());
        assert!(!erased.needs_lowering, "{source}");
        assert_eq!(normalised(&erased.code), normalised(&lowered(source, &Options::default())), "{source}");
    }
}

#[test]
fn spells_dotted_names_as_the_printer_does() {
    for (source, expected) in [
        ("x = (import.meta as any).env.A", "x = import.meta.env.A"),
        ("(<any>import . meta)!\n  .env // a\n  ./* b */V2!.c", "import.meta.env.V2.c"),
        ("((import.meta.hot satisfies A)) \n ?.accept <T> (('./a') as B)", "import.meta.hot?.accept('./a')"),
        ("new\n(Worker as any) ((new URL('a', (b),)), { type: ('a') },)", "new Worker(new URL('a', b), { type: 'a' })"),
        ("import ((/* @vite-ignore */ a) as string,)", "import(/* @vite-ignore */ a)"),
        ("typeof  (window as any) + 1", "typeof window + 1"),
        ("(process.env.A as any) = 1", "process.env.A = 1"),
    ] {
        assert_eq!(erase(source, &Options::default()).code, expected);
    }
}

#[test]
fn braces_a_nested_if_as_the_printer_does() {
    assert_eq!(erase("if (a) for (;;) if (b) c", &Options::default()).code, "if (a) { for (;;) if (b) c }");
}

#[test]
fn ends_a_statement_whose_last_token_is_removed() {
    assert_eq!(erase("a = b as T\nc()", &Options::default()).code, "a = b;\nc()");
}

#[test]
fn asks_for_lowering_where_code_must_be_generated() {
    for source in [
        "function f() { enum A {} }",
        "namespace A { export const b = 1 }",
        "class A { constructor(private b) {} }",
        "class A { m(@d b) {} }",
        "class A { @d declare b }",
        "import a = require('a')",
    ] {
        assert!(erase(source, &Options::default()).needs_lowering, "{source}");
    }
    let assigning = Options { use_define_for_class_fields: false, ..Options::default() };
    assert!(erase("class A { b }", &assigning).needs_lowering);
    assert!(!erase("class A { b() {} }", &assigning).needs_lowering);
    assert!(erase("a", &Options { targets: vec!["es2020".into()], ..Options::default() }).needs_lowering);
}

#[test]
fn finds_the_value_uses_of_imports() {
    // Each use that counts is followed by an empty comment.
    for source in [
        "import x from 'x'; x/**/; a.x; ({ x: 1 }); ({ x/**/ }); let b: typeof x; export { x/**/ }",
        "function f(x) { x } (x) => x; x/**/",
        "{ x; let x } x/**/; try {} catch (x) { x } for (const x of []) x",
        "function f() { x; { var x } } function g(a = x/**/) { const x = 1; x }",
        "function f() { var a = (x) => x; x/**/ }",
        "(function x() { x }); (class x { a = x }); x/**/; { x; function x() {} }",
        "class A extends x/**/ implements x { [x/**/] = 1; declare [x]: 1 }",
    ] {
        let expected: Vec<_> = source.match_indices("x/**/").map(|(at, _)| at as u32).collect();
        assert_eq!(erase(source, &Options::default()).references, expected, "{source}");
    }
}

#[test]
fn lowers_with_the_options_of_the_project() {
    let source = "import { a } from 'a'; enum E { B = 'b' } @d class C { e = 1 }";
    let plain = lowered(source, &Options::default());
    assert!(plain.contains(r#"E["B"] = "b""#) && plain.contains("@d") && !plain.contains("import"), "{plain}");
    let options = Options {
        verbatim_module_syntax: true,
        use_define_for_class_fields: false,
        legacy_decorators: true,
        ..Options::default()
    };
    let legacy = lowered(source, &options);
    for part in ["import { a }", "this.e = 1", r#"import _decorate from "@oxc-project/runtime/helpers/decorate""#] {
        assert!(legacy.contains(part), "{legacy}");
    }
}

#[test]
fn lowering_keeps_positions_in_the_source() {
    let source = "<script>enum A { B }\nf('😀', target)</script>";
    let mut module = Writer::new(source, true);
    module.push("// generated\n");
    module.copy(&source[8..source.len() - 9]);
    let out = lower(&module, "a.vue", &Options::default()).unwrap();
    assert_eq!(out.origin(out.code().find("target").unwrap() as u32), source.find("target").map(|at| at as u32));

    let mut broken = Writer::new("..let a; let a", true);
    broken.mark(2);
    broken.push("let a; ");
    broken.mark(9);
    broken.push("let a");
    assert_eq!(lower(&broken, "a.vue", &Options::default()).err().unwrap().span.start, 9);
}
