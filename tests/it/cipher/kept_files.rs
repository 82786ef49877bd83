//! Quote files as people keep them. `kept/wanted.tsv` has the model-labelled quotes and authors.

use super::shapes::saved_forms;
use super::{Stored, cipher};
use crate::support::{Sandbox, project};

fn kept(name: &str) -> Vec<u8> {
    std::fs::read(project(&format!("tests/it/cipher/kept/{name}"))).unwrap()
}

#[track_caller]
fn reads(name: &str, shape: &str) {
    let wanted = String::from_utf8(kept("wanted.tsv")).unwrap();
    let wanted: Vec<String> = (wanted.lines())
        .filter_map(|row| row.strip_prefix(name)?.strip_prefix('\t'))
        .map(str::to_uppercase)
        .collect();
    assert!(wanted.len() >= 3);
    let sandbox = Sandbox::new();
    let text = String::from_utf8(kept(name)).unwrap();
    for bytes in saved_forms(text.trim_start_matches('\u{FEFF}')) {
        let run = cipher(sandbox.write(name, bytes), &format!("build {name} -o -")).exits(0);
        let got = Stored::read(&run.bytes).puzzles.into_iter().map(|(quote, author)| {
            format!("{quote}\t{}", author.trim_start_matches("-- ").split(',').next().unwrap())
        });
        assert_eq!(got.collect::<Vec<_>>(), wanted, "{}", run.stderr);
        run.says(&format!("(--from {shape})"));
    }
}

macro_rules! files {
    ($($test:ident: $name:literal is $shape:literal,)*) => {
        $(#[test] fn $test() { reads($name, $shape); })*
    };
}

files! {
    the_author_first: "author-first.txt" is "author-first",
    a_pasted_blog: "blog-paste.txt" is "pasted",
    a_dash_on_its_own_line: "goodreads-bar.txt" is "cipher",
    wrapped_lines: "hard-wrapped.txt" is "cipher",
    dashes_with_no_names: "inner-dash.txt" is "lines",
    italian_columns: "italian-csv.csv" is "csv",
    italian_fields: "italian-json.json" is "json",
    json_keyed_by_author: "json-by-author.json" is "json",
    kindle_notes_in_other_languages: "kindle-foreign-notes.txt" is "kindle",
    resized_highlights: "kindle-resized.txt" is "kindle",
    blockquotes: "md-blockquote.md" is "markdown",
    front_matter: "md-front-matter.md" is "markdown",
    a_nested_list: "md-list.md" is "markdown",
    a_markdown_table: "md-table.md" is "markdown",
    a_source_under_the_author: "two-line-author.txt" is "cipher",
    wikiquote: "wikiquote.txt" is "wikiquote",
    yaml_maps: "yaml-maps.yml" is "yaml",
    yaml_strings: "yaml-strings.yml" is "yaml",
}

#[test]
fn programs_and_workbooks_are_refused_with_advice() {
    let sandbox = Sandbox::new();
    for (name, advice) in
        [("js-array.js", "a program"), ("py-array.py", "as JSON"), ("workbook.xlsx", "as CSV")]
    {
        let run = cipher(sandbox.write(name, kept(name)), &format!("build {name} -o q.cpz"));
        run.exits(1).says(name).says(advice);
    }
    assert!(!sandbox.path("q.cpz").exists());
}
