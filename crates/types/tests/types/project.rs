use std::sync::atomic::{AtomicU32, Ordering};
use std::{fs, process};

use oxc_allocator::Allocator;
use oxc_ast::ast::{Expression, Statement, TSType};
use oxc_parser::Parser;
use oxc_span::{SourceType, Span};
use vuelo_source::stack::with_stack;
use vuelo_source::{Corrections, Diagnostic};
use vuelo_types::{Alias, Component, Dependency, GlobalTypes, Resolver, Script, Workspace};

pub struct Project {
    pub root: String,
    pub generic: Option<&'static str>,
    pub globals: Vec<String>,
    pub global_types: Option<GlobalTypes>,
    pub workspace: Workspace,
    pub aliases: Vec<Alias>,
    /// Off, unless a test turns them on.
    pub corrects: bool,
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let name = format!("vuelo-types-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let directory = std::env::temp_dir().join(name);
        fs::create_dir_all(directory.join("src")).unwrap();
        let root = fs::canonicalize(directory).unwrap().to_string_lossy().replace(r"\\?\", "").replace('\\', "/");
        let project = Self {
            root,
            generic: None,
            globals: Vec::new(),
            global_types: None,
            workspace: Workspace::checking(usize::MAX),
            aliases: Vec::new(),
            corrects: false,
        };
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn path(&self, name: &str) -> String {
        format!("{}/{name}", self.root)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).rsplit_once('/').unwrap().0).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// Asks about the type argument of the call that `script` ends with, as if that were in `src/App.vue`.
    pub fn ask<T>(&self, script: &str, ask: impl FnOnce(&mut Resolver, &TSType) -> T) -> (T, Vec<Dependency>) {
        with_stack(script.len(), || {
            let (allocator, filename) = (Allocator::default(), self.path("src/App.vue"));
            let parsed = Parser::new(&allocator, script, SourceType::ts().with_module(true)).parse();
            let Some(Statement::ExpressionStatement(last)) = parsed.program.body.last() else { panic!("{script}") };
            let Expression::CallExpression(call) = &last.expression else { panic!("{script}") };
            let corrections = if self.corrects { Corrections::default() } else { Corrections::off() };
            let mut resolver = Resolver::new(Component {
                filename: &filename,
                script: None,
                setup: Script { program: &parsed.program, offset: 0 },
                generic: self.generic,
                global_type_files: &self.globals,
                global_types: self.global_types.as_ref(),
                scripts_of,
                workspace: &self.workspace,
                aliases: &self.aliases,
                checks_required: true,
                corrections: &corrections,
            });
            let answer = ask(&mut resolver, &call.type_arguments.as_ref().unwrap().params[0]);
            (answer, resolver.into_dependencies())
        })
        .unwrap()
    }

    /// The props as `a: String|Number, b?: Boolean`, with `cast` as the type of a Boolean that is only cast.
    pub fn try_props(&self, script: &str) -> Result<String, Diagnostic> {
        let props = self.ask(script, |resolver, ty| resolver.props(ty)).0?.into_iter();
        let props = props.map(|it| {
            let types = if it.is_cast { "cast".to_owned() } else { it.types.join("|") };
            format!("{}{}: {types}", it.key, if it.optional { "?" } else { "" })
        });
        Ok(props.collect::<Vec<_>>().join(", "))
    }

    #[track_caller]
    pub fn props(&self, script: &str) -> String {
        self.try_props(script).unwrap()
    }

    pub fn events(&self, script: &str) -> Result<String, Diagnostic> {
        Ok(self.ask(script, |resolver, ty| resolver.events(ty)).0?.join(" "))
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.root);
    }
}

fn scripts_of(text: &str) -> Vec<vuelo_types::FoundScript> {
    let spans = text.match_indices("<script").map(|(at, _)| {
        let start = at + text[at..].find('>').unwrap() + 1;
        let content = Span::sized(start as u32, text[start..].find("</script>").unwrap() as u32);
        vuelo_types::FoundScript { content, has_jsx: false, is_setup: text[at..start].contains("setup") }
    });
    spans.collect()
}

/// Checks scripts that need no other file.
#[track_caller]
pub fn assert_props(cases: &[(&str, &str)]) {
    let project = Project::new(&[]);
    for (script, expected) in cases {
        assert_eq!(project.try_props(script).as_deref(), Ok(*expected), "{script}");
    }
}
