//! The script compiler on its own: the bindings that it finds, and the module that it prints.

use oxc_allocator::Allocator;
use vuelo_script::{Assembly, Findings, Input, Language, PropsDestructure, Render, Script, Source};
use vuelo_source::{Binding, Code, Writer};

fn with_setup<T>(text: &str, inspect: impl FnOnce(&Script, &Findings) -> T) -> T {
    let arena = Allocator::new();
    let input = Input {
        vue: Default::default(),
        filename: "Test.vue",
        script: None,
        setup: Some(Source { text, offset: 0 }),
        language: Language { is_typescript: true, has_jsx: false },
        generic: Some("Flag extends boolean"),
        is_production: false,
        is_custom_element: false,
        hoist_constants: true,
        props_destructure: PropsDestructure::Reactive,
        has_css_vars: false,
        model_names: &Vec::new,
        global_type_files: &[],
        global_types: None,
        scripts_of: |_| Vec::new(),
        workspace: &vuelo_types::Workspace::checking(0),
        aliases: &[],
        corrections: &Default::default(),
    };
    let mut findings = Findings::default();
    let script = Script::analyze(&arena, input, &mut findings).expect("the script parses");
    inspect(&script, &findings)
}

/// The module, with single spaces for all whitespace.
fn module(text: &str) -> String {
    with_setup(text, |script, findings| {
        assert_eq!(findings.errors, []);
        let erase = Some(&Default::default());
        let render = Render::Absent;
        let assembly = Assembly {
            variable: None,
            render,
            vapor: None,
            css_vars: None,
            imports_unref: false,
            erase,
            is_type_checked: false,
            runtime_module: "vue",
        };
        let mut out = Writer::new(text, false);
        let erasures = assembly.erase.map(|options| script.erasures(options).expect("edits are enough"));
        script.write(&assembly, erasures, &mut out);
        out.code().split_whitespace().collect::<Vec<_>>().join(" ")
    })
}

fn assert_has(text: &str, parts: &[&str]) {
    let code = module(text);
    for part in parts {
        assert!(code.contains(part), "{part}\nis not in\n{code}");
    }
}

#[test]
fn tells_which_variables_can_be_refs() {
    let text = "import { ref as r, reactive } from 'vue'; import Card from './Card.vue'; import { use } from 'x'
        const a = r(0), b = reactive({}), c = use(), d = [], e = 1; let f; const { g } = defineProps<{ g: 1 }>()";
    let expected = [
        ("a", Binding::SetupRef),
        ("b", Binding::SetupReactiveConst),
        ("c", Binding::SetupMaybeRef),
        ("d", Binding::SetupConst),
        ("e", Binding::LiteralConst),
        ("f", Binding::SetupLet),
        ("g", Binding::Props),
        ("Card", Binding::SetupConst),
        ("use", Binding::SetupMaybeRef),
    ];
    with_setup(text, |script, _| {
        assert_eq!(expected.map(|(name, _)| (name, script.bindings().get(name).unwrap())), expected)
    });
}

#[test]
fn types_become_props_and_events() {
    assert_has(
        "const props = withDefaults(defineProps<{ size?: number }>(), { size: 1 as number }); defineEmits<{ close: [] }>()",
        &["size: { type: Number, required: false, default: 1 }", r#"emits: ["close"]"#, "const props = __props"],
    );
}

#[test]
fn a_models_options_are_split_between_prop_and_call() {
    assert_has(
        "const size = defineModel('size', { default: 1, set: Number })",
        &[r#""size": {default: 1}"#, r#"emits: ["update:size"]"#, "_useModel(__props, 'size', { set: Number })"],
    );
}

#[test]
fn destructured_props_are_read_where_they_are_not_shadowed() {
    assert_has(
        "const { a } = defineProps(['a']); log({ a }, (a) => a, () => { { var a } return a })",
        &["log({ a: __props.a }, (a) => a, () => { { var a } return a })"],
    );
}

#[test]
fn await_keeps_the_component_context() {
    assert_has(
        "const a = await load()",
        &["async setup(", "_withAsyncContext(() => (load()))), __temp = await __temp"],
    );
}

#[test]
fn imports_that_only_types_use_are_dropped() {
    let code = module("import { A, b } from 'x'; import C from 'y'; const d: A<C> = b");
    assert!(code.contains("import { b } from 'x';") && !code.contains("'y'"), "{code}");
}

#[test]
fn reports_every_misuse() {
    let text = "let n; const { a } = defineProps({ a: { default: n } }); a++; export const b = 1";
    let codes = with_setup(text, |_, findings| findings.errors.iter().map(|error| error.code).collect::<Vec<_>>());
    assert_eq!(codes, ["export-in-setup", "assignment-to-prop", "local-in-macro"].map(Code::Named));
}

#[test]
fn statements_stay_apart_when_those_between_them_go() {
    let taken = [
        "defineOptions({})",
        "defineProps<{ p: 1 }>()",
        "const { p } = defineProps(['p'])",
        "defineEmits(['e'])\ndefineSlots()",
        "import 'x'",
        "const hoisted = 1",
    ];
    for between in taken {
        for next in ["[b] = c", "(b || c)()", "`b`.at(0)", "+b", "-b", "/b/.test(c)"] {
            for previous in ["a()", "let a = () => z", "if (z) y(); else a()", "'use strict'"] {
                assert_has(&format!("{previous}\n{between}\n;{next}"), &[&format!("{previous} ;{next}")]);
            }
        }
    }
    assert_has("a()\nimport 'x'\n/* c */ [b] = c", &["a() /* c */ ;[b] = c"]);
}

#[test]
fn no_semicolon_is_added_where_statements_cannot_join() {
    for (previous, next) in
        [("a();", "[b] = c"), ("function a() {}", "(b || c)()"), ("let a", "[b] = c"), ("a()", "++b")]
    {
        assert_has(&format!("{previous}\ndefineSlots()\n;{next}"), &[&format!("{previous} {next}")]);
    }
}

#[test]
fn a_boolean_that_vue_misses_is_cast_and_gains_no_false() {
    assert_has(
        "const { b = 'auto' } = defineProps<{ a?: Flag, b?: Flag | 'auto' }>()
        defineModel<Flag>({ default: true }); defineModel<Flag>('own', { type: Boolean })",
        &[
            "a: { type: Boolean, required: false, skipCheck: true, default: undefined }",
            "b: { type: Boolean, required: false, skipCheck: true, default: 'auto' }",
            r#""modelValue": { type: Boolean, skipCheck: true, default: undefined, ...{default: true} }"#,
            r#""own": { type: null, ...{type: Boolean} }"#,
        ],
    );
}
