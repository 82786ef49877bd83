//! Help, completions and man pages.

use crate::support::Sandbox;

/// The words that name each command, found by reading the help as a user would.
fn commands(sandbox: &Sandbox, parent: &[String]) -> Vec<Vec<String>> {
    let help = sandbox.run(parent.iter().map(String::as_str).chain(["--help"])).exits(0).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = (listed.take_while(|line| !line.is_empty()))
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !name.is_empty() && *name != "help");
    let children = names.flat_map(|name| commands(sandbox, &[parent, &[name.into()]].concat()));
    [parent.to_vec()].into_iter().chain(children).collect()
}

#[test]
fn every_command_has_an_example_in_its_help_and_a_man_page() {
    let sandbox = Sandbox::new();
    let whole = sandbox.run(["man"]).exits(0).stdout;
    sandbox.run(["man", "-o", "man"]).exits(0);
    let commands = commands(&sandbox, &[]);
    assert!(commands.len() >= 13, "{commands:?}");
    assert!(commands.iter().any(|words| *words == ["cipher", "build"]));
    for words in commands {
        let name = [&["quillsmith".to_owned()], &words[..]].concat();
        let help = sandbox.run(words.iter().map(String::as_str).chain(["--help"])).stdout;
        let examples = help.split_once("Example").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&name.join(" ")), "{name:?} has no example:\n{help}");
        assert!(sandbox.text(&format!("man/{}.1", name.join("-"))).contains(".SH OPTIONS"));
        assert!(words.is_empty() || whole.contains(&name.join(" ").to_uppercase()), "{name:?}");
    }
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Sandbox::new().run(["completions", shell]).exits(0).prints("cipher").prints("salvage");
    }
}
