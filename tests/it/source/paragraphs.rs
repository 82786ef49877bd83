//! `--to source --paragraphs`.

use crate::machines::run_on;
use crate::support::{Sandbox, project};

#[test]
fn padded_rows_become_paragraphs_and_a_drawing_is_left_alone() {
    let rows = [
        "  The tide is out, and the sand",
        "shines all the way to the rocks,",
        "where a wreck lies on its side.",
        "Gulls",
        "cry.",
        "",
    ];
    let padded: String = rows.map(|row| format!("{row:32}")).concat();
    let source = format!("/LTX\n/0\n{padded}The end.\n/1\n▛▀▜\n▙▄▟\n");
    let options = ["--to", "source", "--paragraphs", "-o", "-"];
    run_on("convert", "a.sce", source.as_bytes(), &options).exits(0).prints("wrap on").prints(
        "/0\n{}  The tide is out, and the sand shines all the way to the rocks, where a\n\
         wreck lies on its side. Gulls{newline}\ncry.\n\nThe end.\n/1\n{nowrap}\n{block 11}",
    );
}

#[test]
fn every_game_of_the_corpus_prints_the_same_rows_afterwards() {
    let sandbox = Sandbox::new();
    let corpus = project("corpus");
    let folders = ["interpreters", "machines"].map(|folder| format!("{corpus}/{folder}"));
    let mut count = 0;
    for source in folders.iter().flat_map(|folder| std::fs::read_dir(folder).unwrap()) {
        let source = source.unwrap().path();
        if source.extension().is_some_and(|extension| extension == "sce") {
            let typed = std::fs::read_to_string(source.with_extension("commands")).unwrap();
            let (source, prose) = (source.to_str().unwrap(), format!("{count}.sce"));
            sandbox
                .run(["convert", source, "--to", "source", "--paragraphs", "-o", &prose])
                .exits(0);
            let rows = |game: &str| {
                let arguments = ["play", game, "--scripted", "50", "--layout", "original"];
                let shown = sandbox.run_typing(arguments, &typed).exits(0).stdout;
                shown.lines().map(|row| row.trim_end().to_owned()).collect::<Vec<_>>()
            };
            assert_eq!(rows(&prose), rows(source), "{source}");
            count += 1;
        }
    }
    assert_eq!(count, 11);
}
