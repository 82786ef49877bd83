//! The documentation of the rules, for `--explain` and for the manual.

use super::{Example, Lint};

const WIDTH: usize = 100;

/// One line for each rule.
pub(crate) fn rule_list() -> String {
    let width = Lint::all().map(|lint| lint.name.len()).max().unwrap_or(0);
    let line = |lint: &Lint| {
        format!("{:width$}  {:7}  {}\n", lint.name, lint.severity().to_string(), lint.what)
    };
    Lint::all().map(line).collect()
}

/// What a rule finds, why that matters, an example and the remedy.
pub(crate) fn explanation(lint: &Lint) -> String {
    let indented = |_: &str, text: &str| text.lines().map(|l| format!("    {l}\n")).collect();
    let heading = |title: &str| format!("{title}:");
    format!("{} ({})\n\n{}", lint.name, lint.severity(), body(lint, &heading, &indented))
}

fn body(
    lint: &Lint,
    heading: &dyn Fn(&str) -> String,
    listing: &dyn Fn(&str, &str) -> String,
) -> String {
    let paragraph = |title: &str, text: &str| wrapped(&format!("{} {text}", heading(title)));
    let (what, why) = (paragraph("What", lint.what), paragraph("Why", lint.why));
    let remedy = paragraph("Remedy", lint.remedy);
    match lint.example {
        Example::Told(example) => {
            format!("{what}\n{why}\n{}\n{remedy}", paragraph("Example", example))
        }
        Example::Source { game, replace, with } => {
            let (example, game) = (paragraph("Example", ""), listing("sce", game.trim_ascii()));
            let change = listing("diff", &difference(replace, with));
            format!("{what}\n{why}\n{example}\n{game}\n{remedy}\n{change}")
        }
    }
}

fn difference(before: &str, after: &str) -> String {
    let (before, after) = (format!("{before}\n"), format!("{after}\n"));
    let lines = similar::utils::diff_lines(similar::Algorithm::Myers, &before, &after);
    let text: String = lines.into_iter().map(|(tag, line)| format!("{tag} {line}")).collect();
    text.trim_end().to_owned()
}

/// Breaks a paragraph between words. It ends with a newline.
fn wrapped(paragraph: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + 1 + word.len() <= WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use super::*;
    use crate::lint::{reading, rules};

    /// The text of `docs/rules.md`.
    fn manual_page() -> String {
        let mut page = String::from(
            "<!-- Generated from src/lint by `QUILLSMITH_BLESS=1 cargo test --lib manual_page`. -->\n\n\
         # Rules\n\n\
         These are the rules of [`quillsmith lint`](linting.md). `quillsmith lint --explain RULE` \
         prints any one of them.\n",
        );
        let groups: [(&str, Vec<&Lint>); 2] =
            [("Lints", rules::ALL.to_vec()), ("Faults in a file", reading::ALL.iter().collect())];
        page += "\n| Rule | Level | Finds |\n|---|---|---|\n";
        for lint @ Lint { name, what, .. } in Lint::all() {
            let _ = writeln!(page, "| [`{name}`](#{name}) | {} | {what} |", lint.severity());
        }
        let fenced = |language: &str, text: &str| format!("```{language}\n{text}\n```\n");
        let heading = |title: &str| format!("**{title}.**");
        for (title, lints) in groups {
            let _ = write!(page, "\n## {title}\n");
            for lint in lints {
                let _ = write!(page, "\n### {}\n\n{}", lint.name, body(lint, &heading, &fenced));
            }
        }
        page
    }

    #[test]
    fn the_manual_page_is_up_to_date() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md");
        if std::env::var_os("QUILLSMITH_BLESS").is_some() {
            std::fs::write(path, manual_page()).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap().replace("\r\n", "\n") == manual_page(),
            "docs/rules.md is out of date; run `QUILLSMITH_BLESS=1 cargo test --lib manual_page`"
        );
    }
}
