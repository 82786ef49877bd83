//! The index of a folder, and the links between pages.

use super::{SHED, between};
use crate::support::Sandbox;

fn links(sandbox: &Sandbox, page: &str) -> Vec<String> {
    let page = sandbox.text(&format!("out/{page}"));
    let to_files =
        between(&page, " href=\"", "\"").into_iter().filter(|url| url.ends_with(".html"));
    to_files.map(str::to_owned).collect()
}

#[test]
fn a_folder_gets_an_index_that_no_game_overwrites() {
    let sandbox = Sandbox::new();
    sandbox.write("in/old/shed.sce", SHED).write("in/Index.sce", "/LTX\n/0\nA hall.\n");
    sandbox.run(["convert", "in", "--to", "html", "-o", "out"]).exits(0);
    assert_eq!(sandbox.files("out"), ["Index.html", "index-2.html", "old/shed.html"]);
    assert!(sandbox.text("out/index-2.html").contains("3 rooms, 1 object, 3 rules"));
    assert_eq!(links(&sandbox, "old/shed.html"), ["../index-2.html"]);

    sandbox.run(["convert", "in/old/shed.sce", "--to", "html", "-o", "one"]).exits(0);
    assert_eq!(sandbox.files("one"), ["shed.html"]);
    assert!(!sandbox.text("one/shed.html").contains("All games"));
}

#[test]
fn games_are_listed_once_each_in_the_order_of_their_titles() {
    let sandbox = Sandbox::new();
    for (name, opening) in [
        ("a", "Welcome to The Zinc Mine!"),
        ("copy/a", "Welcome to The Zinc Mine!"),
        ("mill-10", "Ten."),
        ("mill-9", "Nine."),
        ("owlsnest", "OWL'S NEST"),
        ("z", "A hall."),
    ] {
        sandbox.write(format!("in/{name}.sce"), format!("/LTX\n/0\n{opening}\n"));
    }
    sandbox.write("in/z.toml", "title = \"Élan & co\"\nauthor = \"A. Writer\"\n");
    sandbox.run(["convert", "in", "--to", "html", "-o", "out"]).exits(0);
    let index = sandbox.text("out/index.html");
    let titles =
        between(&index, "<h2>", "</a>").into_iter().map(|link| link.split_once('>').unwrap().1);
    assert_eq!(
        titles.collect::<Vec<_>>(),
        ["Élan &amp; co", "Mill 9", "Mill 10", "Owl's Nest", "The Zinc Mine"]
    );
    assert!(index.contains("<h1>5 games</h1>") && index.contains("By A. Writer."));
    assert!(between(&index, "<summary>1 other copy", "</details>")[0].contains("\"copy/a.html\""));
}

#[test]
fn play_pages_are_linked_and_get_an_index_of_their_own() {
    let sandbox = Sandbox::new();
    sandbox.write("in/old/my shed.sce", SHED);
    let [play, browse] = ["old/my%20shed.play.html", "old/my%20shed.html"];
    sandbox.run(["convert", "in", "--to", "web", "-o", "out"]).exits(0);
    assert_eq!(links(&sandbox, "index.html"), [play, play]);

    sandbox.run(["convert", "in", "--to", "html,web", "-o", "out"]).exits(0);
    assert_eq!(links(&sandbox, "index.html"), [play, play, browse]);
    assert_eq!(links(&sandbox, "old/my shed.html"), ["../index.html", "my%20shed.play.html"]);
    assert_eq!(links(&sandbox, "old/my shed.play.html"), ["../index.html", "my%20shed.html"]);
}

#[test]
fn a_title_is_guessed_only_where_the_file_name_or_a_welcome_bears_it_out() {
    for (name, opening, title) in [
        ("lordoftides", "** LORD OF THE TIDES **\n\nBy A. Writer", "Lord of the Tides"),
        ("millrace-2", "Copyright 1985: \"Mill Race\" is by us.", "Mill Race (2)"),
        ("game", "Welcome to Skerry II! You are on a quay.", "Skerry II"),
        ("elfaro", "A sign on the long quay points the way to El Faro.", "El Faro"),
        ("skerry-light", "THE QUAY\n\nA door is marked \"43\".", "Skerry Light"),
        ("Mill (1985)(Us)", "A GAME OF SKILL", "Mill (1985)(Us)"),
        ("_", "A hall.", "_"),
    ] {
        let (sandbox, file) = (Sandbox::new(), format!("{name}.sce"));
        sandbox.write(&file, format!("/LTX\n/0\n{opening}\n"));
        let page = sandbox.run(["convert", &file, "--to", "html", "-o", "-"]).exits(0).stdout;
        assert_eq!(between(&page, "<h1>", "</h1>"), [title]);
    }
}
