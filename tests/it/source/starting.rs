//! `quillsmith new`, and the tutorial that goes on from it.

use crate::support::{QUILLSMITH, Run, Sandbox, project};

/// Runs command lines as a shell would, for those that need no quotes.
struct Shell {
    sandbox: Sandbox,
    folder: String,
}

impl Shell {
    fn new() -> Self {
        Self { sandbox: Sandbox::new(), folder: ".".into() }
    }

    /// Returns `None` for `cd`.
    fn run(&mut self, line: &str, typed: &str) -> Option<Run> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["cd", folder] => self.folder = folder.into(),
            ["quillsmith", ref arguments @ ..] => {
                let mut command = self.sandbox.command(QUILLSMITH);
                command.current_dir(self.sandbox.path(&self.folder)).args(arguments);
                return Some(Run::of(&mut command, typed));
            }
            _ => panic!("cannot run {line:?}"),
        }
        None
    }

    /// Applies hunks that have no line numbers. Each must match in exactly one place.
    fn patch(&self, file: &str, diff: &str) {
        let path = format!("{}/{file}", self.folder);
        for hunk in diff.split("@@\n") {
            let side = |without: char| -> String {
                let kept = hunk.lines().filter(|line| !line.starts_with(without));
                kept.flat_map(|line| ["\n", &line[1..]]).chain(["\n"]).collect()
            };
            let text = self.sandbox.text(&path);
            assert_eq!(text.matches(&side('+')).count(), 1, "{hunk}");
            self.sandbox.write(&path, text.replace(&side('+'), &side('-')));
        }
    }
}

#[test]
fn the_commands_that_new_prints_and_those_of_its_workflow_all_succeed() {
    for (new, folder) in [("quillsmith new clock", "clock"), ("quillsmith new", ".")] {
        let mut shell = Shell::new();
        let printed = shell.run(new, "").unwrap().exits(0).stdout;
        let workflow = shell.sandbox.text(&format!("{folder}/.github/workflows/test.yml"));
        assert!(workflow.contains("cargo +1.95 install") && !workflow.contains("{{name"));
        yaml_rust2::YamlLoader::load_from_str(&workflow).unwrap();
        let lines = printed.lines().chain(workflow.lines());
        let lines = lines.map(|line| line.trim().trim_start_matches("run: "));
        let commands =
            lines.filter(|line| line.starts_with("quillsmith ") || line.starts_with("cd "));
        let runs = commands.filter_map(|line| shell.run(line, "north\n"));
        let said: Vec<String> =
            runs.map(|run| run.exits(0)).map(|run| run.stdout + &run.stderr).collect();
        assert_eq!(said.len(), 9);
        assert_eq!(said[0], "checked 1 game: 0 errors, 0 warnings\n");
        assert!(said[1].contains("The tower's door is locked."), "{}", said[1]);
        let built = shell.sandbox.files(&format!("{folder}/build"));
        for ending in [".z5", ".play.html", ".tap"] {
            assert!(built.iter().any(|file| file.ends_with(ending)), "{built:?}");
        }
    }
}

#[test]
fn a_folder_that_holds_anything_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/.notes", "mine").write("file", "mine");
    sandbox.run(["new", "mine"]).exits(1).says("it holds .notes; name a new or empty folder");
    for folder in ["file", "file/game", ".", "absent/.."] {
        sandbox.run(["new", folder]).exits(1).says("cannot make a game in");
    }
    assert_eq!(sandbox.files("."), ["file", "mine/.notes"]);
    assert!(!sandbox.path("absent").exists());
    sandbox.write("fresh/.git/HEAD", "mine").run(["new", "fresh"]).exits(0);
    assert_eq!(sandbox.text("fresh/.git/HEAD"), "mine");
}

#[test]
fn an_awkward_name_is_quoted_for_the_folder_and_made_plain_for_the_files() {
    let sandbox = Sandbox::new();
    sandbox
        .run(["new", "games/Tom's café v1.2"])
        .exits(0)
        .prints(r"cd 'games/Tom'\''s café v1.2'")
        .prints("quillsmith play Tom-s-café-v1-2.sce");
    let golden = sandbox.text("games/Tom's café v1.2/golden/Tom-s-café-v1-2.transcript");
    assert!(golden.contains("Your score is 100%"));
}

/// A `diff FILE` block is applied. In a `console` block, each command must succeed unless it says
/// `# fails`, and must print the lines below it, but for those after `>`, which are typed.
#[test]
fn the_tutorial_happens_as_it_is_told() {
    let tutorial = std::fs::read_to_string(project("docs/tutorial.md")).unwrap();
    let (mut shell, mut patches, mut commands) = (Shell::new(), 0, 0);
    for block in tutorial.split("```").skip(1).step_by(2) {
        let (kind, body) = block.split_once('\n').unwrap();
        if let Some(file) = kind.strip_prefix("diff ") {
            shell.patch(file, body);
            patches += 1;
            continue;
        }
        for step in format!("\n{body}").split("\n$ ").skip(1) {
            let (line, rest) = step.split_once('\n').unwrap_or((step, ""));
            let typed = rest.lines().filter_map(|line| line.strip_prefix("> "));
            let typed: String = typed.flat_map(|line| [line, "\n"]).collect();
            let Some(run) = shell.run(line.trim_end_matches("# fails"), &typed) else { continue };
            let run = run.exits(line.ends_with("# fails").into());
            let said = run.stdout + &run.stderr;
            for shown in rest.lines().filter(|line| !line.starts_with("> ")) {
                assert!(said.contains(shown.trim()), "{line}: no {shown:?} in:\n{said}");
            }
            commands += 1;
        }
    }
    assert_eq!((patches, commands), (5, 11));
}
