//! Heap allocations for each compile, which do not wobble as times do. The arena's nodes are not among them.

use std::fmt::Write;
use std::fs;

use vuelo_sfc::{Compiler, FileOptions, Options, Vue};

const COUNTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/allocations.txt");
const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/departures/src");

fn counts() -> String {
    let production = || Options { is_production: true, cache: Some(false), ..Options::default() };
    let targets = [
        ("production", production()),
        ("development", Options { is_production: false, source_map: true, ..production() }),
        ("server", Options { ssr: true, ..production() }),
        ("vapor", Options { vue: Vue::FOLLOWED_3_6, vapor: true, ..production() }),
    ];
    let mut table = String::new();
    for (target, options) in targets {
        let compiler = Compiler::trusting(options, usize::MAX);
        for name in ["App", "components/PanelCard", "components/SearchField"] {
            let source = fs::read_to_string(format!("{EXAMPLE}/{name}.vue")).unwrap();
            // The name is one that leads to no tsconfig, wherever the checkout is.
            let compile = || compiler.compile(&source, "/node_modules/a/A.vue", &FileOptions::default());
            assert!(compile().errors.is_empty());
            let count = allocation_counter::measure(|| drop(compile())).count_total;
            writeln!(table, "{target:12} {name:23} {count:4}").unwrap();
        }
    }
    table
}

#[test]
fn the_counts_are_as_committed() {
    assert_eq!(counts(), fs::read_to_string(COUNTS).unwrap(), "if that is intended, run `npm run allocations`");
}

#[test]
#[ignore = "writes into the checkout"]
fn write_the_counts() {
    fs::write(COUNTS, counts()).unwrap();
}
