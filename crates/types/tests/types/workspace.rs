//! What a workspace remembers, and that no answer depends on it.

use std::fs;

use vuelo_types::{Dependency, Workspace};

use crate::files::declares;
use crate::project::Project;

const SCRIPT: &str = "import { P } from './t'; f<P>()";

fn with(workspace: Workspace, files: &[(&str, &str)]) -> Project {
    let mut project = Project::new(files);
    project.workspace = workspace;
    project
}

fn dependencies(project: &Project) -> Vec<Dependency> {
    project.ask(SCRIPT, |resolver, ty| resolver.props(ty)).1
}

#[test]
fn a_trusting_workspace_changes_its_answer_when_it_is_told() {
    let project = with(Workspace::trusting(usize::MAX), &[]);
    let changes: [(&str, Option<&str>, Option<&str>); 5] = [
        ("src/t/index.ts", Some("a"), Some("a")),
        ("src/t/index.ts", Some("b"), Some("b")),
        ("src/t.ts", Some("c"), Some("c")),
        ("src/t.ts", None, Some("b")),
        ("src/t", None, None),
    ];
    for (name, content, key) in changes {
        let (before, relied_on) = (project.try_props(SCRIPT).ok(), dependencies(&project));
        project.workspace.invalidate(&project.path("src/unrelated.ts"));
        assert!(relied_on.iter().all(Dependency::is_current), "{name}");
        assert_eq!(project.try_props(SCRIPT).ok(), before);
        let path = project.path(name);
        match content {
            Some(content) => project.write(name, &declares(content)),
            None => fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).unwrap(),
        }
        assert!(relied_on.iter().all(Dependency::is_current), "{name}");
        assert_eq!(project.try_props(SCRIPT).ok(), before);
        project.workspace.invalidate(&path);
        assert!(!relied_on.iter().all(Dependency::is_current), "{name}");
        assert_eq!(project.try_props(SCRIPT).ok(), key.map(|key| format!("{key}: Number")));
    }
}

#[cfg(unix)]
#[test]
fn a_dangling_link_gains_its_target() {
    let kinds = [Workspace::checking(usize::MAX), Workspace::trusting(usize::MAX)];
    let projects = kinds.map(|workspace| with(workspace, &[("far/.keep", "")]));
    for project in &projects {
        std::os::unix::fs::symlink("../far/made.ts", project.path("src/t.ts")).unwrap();
    }
    // Until then, a directory's entries are all looked at each time.
    std::thread::sleep(std::time::Duration::from_millis(2200));
    for project in projects {
        assert!(project.try_props(SCRIPT).is_err());
        assert!(dependencies(&project).iter().any(|it| it.is_watchable() && it.path() == project.path("far/made.ts")));
        for key in ["a", "b"] {
            project.write("far/made.ts", &declares(key));
            project.workspace.invalidate(&project.path("far/made.ts"));
            assert_eq!(project.props(SCRIPT), format!("{key}: Number"));
        }
    }
}

#[test]
fn stays_within_its_bound_and_can_be_cleared() {
    for bound in [0, 20_000] {
        let project = with(Workspace::trusting(bound), &[]);
        for index in 0..100 {
            project.write(&format!("src/t{index}.ts"), &declares("a"));
            assert_eq!(project.props(&SCRIPT.replace("./t", &format!("./t{index}"))), "a: Number");
            assert!(project.workspace.bytes() <= bound);
        }
    }
    let project = with(Workspace::trusting(usize::MAX), &[("src/t.ts", &declares("a"))]);
    let relied_on = dependencies(&project);
    assert!(project.workspace.bytes() > 0);
    project.write("src/t.ts", &declares("b"));
    project.workspace.clear();
    assert_eq!(project.workspace.bytes(), 0);
    assert!(!relied_on.iter().all(Dependency::is_current));
    assert_eq!(project.props(SCRIPT), "b: Number");
}

#[test]
fn a_barrel_gives_the_same_answer_warm_and_cold() {
    let mut project = Project::new(&[
        ("src/t.ts", "export * from './a'; export * from './b'"),
        ("src/a.ts", "export type P = boolean"),
        ("src/b.ts", ""),
    ]);
    let script = "import { P } from './t'; f<{ a: P }>()";
    assert_eq!(project.props(script), "a: Boolean");
    for (sibling, expected) in [("export type P = string", "a: String"), ("export * from './gone'", "a: Unknown")] {
        project.write("src/b.ts", sibling);
        assert_eq!(project.props(script), expected);
        project.workspace = Workspace::checking(usize::MAX);
        assert_eq!(project.props(script), expected);
    }
}

#[test]
fn lists_what_was_looked_for_and_nothing_that_another_component_missed() {
    let project = with(Workspace::trusting(usize::MAX), &[("src/t/index.ts", &declares("a"))]);
    let missing = || {
        let all = dependencies(&project);
        all.iter().filter(|it| it.is_missing()).map(|it| it.path().to_owned()).collect::<Vec<_>>()
    };
    let cold = missing();
    assert!(cold.contains(&project.path("src/t.ts")));
    assert!(!cold.contains(&project.path("src/t/index.tsx")));
    assert!(project.try_props(&SCRIPT.replace("./t", "./other")).is_err());
    assert_eq!(missing(), cold);
}
