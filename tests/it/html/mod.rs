//! The page for browsing a game, and the index of a folder.

mod index;
mod map;

use std::collections::HashSet;

use crate::support::{Sandbox, project, shared};

const SHED: &str = "/VOC\nN NORTH 1\nS SOUTH 2\nLAMP 20\nDOOR 21\nGET 100\nOPEN 101\n\
    /FLG\n/11 door-open\n\
    /MTX\n/0\nThe door swings in.\n/OTX\n/0\na storm lamp\n\
    /LTX\n/0\nYou are in a {ink yellow}cobbled{ink white} yard.\n/1\nThis is the tool shed.\n/2\n\
    /CON\n/1 SOUTH 0\n/OBJ\n/0 1 LAMP\n\
    /PRO 0\nOPEN DOOR AT 0 ZERO 11 SET 11 MESSAGE 0 DONE\nNORTH _ AT 0 NOTZERO 11 GOTO 1 DESC\n\
    GET LAMP AUTOG OK\n";

fn page(source: &str, options: &[&str]) -> String {
    let sandbox = Sandbox::new();
    let arguments = ["convert", "game.sce", "--to", "html", "-o", "-"];
    sandbox.write("game.sce", source).run(arguments.iter().chain(options)).exits(0).stdout
}

/// Whatever stands between each `start` and the next `end`.
fn between<'a>(page: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    page.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

/// The words of a room's card or a table's row.
#[track_caller]
fn words_of(page: &str, id: &str) -> String {
    let end = if id.starts_with("room") { "</article>" } else { "</tr>" };
    let html = between(page, &format!("id=\"{id}\">"), end)[0].replace("<sub>", "<sub>:");
    let html = ["<dt>", "<dd>", "<li>", "<td"]
        .iter()
        .fold(html, |html, tag| html.replace(tag, &format!(" {tag}")));
    let text: String =
        html.split('<').map(|part| part.split_once('>').map_or(part, |p| p.1)).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_stands_alone(page: &str, name: &str) {
    let ids = between(page, " id=\"", "\"");
    let unique: HashSet<_> = ids.iter().copied().collect();
    assert_eq!(unique.len(), ids.len(), "{name} has an id twice");
    for address in between(page, " href=\"", "\"") {
        assert!(
            address.ends_with("index.html")
                || address.strip_prefix('#').is_some_and(|id| unique.contains(id)),
            "{name}: {address}"
        );
    }
    assert!(between(page, " src=\"", "\"").iter().all(|address| address.starts_with("data:")));
}

#[test]
fn rules_read_as_sentences() {
    assert_eq!(
        words_of(&page(SHED, &[]), "response-0"),
        "0 OPEN DOOR If the player is in Cobbled yard:0 and door-open:11 is 0: \
         set door-open:11 to 255 say The door swings in. done"
    );
}

#[test]
fn each_part_names_the_rules_that_test_or_change_it() {
    let page = page(SHED, &[]);
    for (id, words) in [
        (
            "room-0",
            "Exits NORTH:1 → Tool shed:1 Reached from Tool shed:1 Tested by OPEN DOOR:0, NORTH:1",
        ),
        ("room-1", "Exits SOUTH → Cobbled yard:0 Objects a storm lamp:0 Reached by NORTH:1"),
        ("object-0", "Starts in Tool shed:1 Word LAMP Changed by GET LAMP:2"),
        ("flag-11", "Changed by OPEN DOOR:0 Tested by OPEN DOOR:0, NORTH:1"),
        ("word-20", "Names a storm lamp:0 Tested by GET LAMP:2"),
        ("message-0", "Said by OPEN DOOR:0"),
    ] {
        assert!(words_of(&page, id).ends_with(words), "{}", words_of(&page, id));
    }
    assert!(page.contains("Empty, and named by no rule or exit: <span id=\"room-2\">"));
}

#[test]
fn a_pause_function_is_named_by_what_it_does() {
    let source = "/CTL\ndialect patch\n/LTX\n/0\nA hall.\n/PRO 2\n_ _ LET 28 8 PAUSE 1 PAUSE 25\n";
    assert!(words_of(&page(source, &[]), "process-0").ends_with("second font pause for 0.5 s"));
}

#[test]
fn text_keeps_its_colours_unless_they_are_dropped() {
    let yellow = "<span class=\"ink6 paper0\">cobbled</span>";
    assert!(page(SHED, &[]).contains(yellow));
    assert!(!page(SHED, &["--mono"]).contains(yellow));
}

#[test]
fn a_graphic_is_drawn_unless_it_is_given_a_letter() {
    let rows = format!("##..#..#\n{}", "........\n".repeat(7));
    let source = format!("/LTX\n/0\nPla{{udg A}}a.\n/UDG\n/A\n{rows}");
    let drawn = page(&source, &[]);
    assert!(drawn.contains("Pla<i>◦</i>a.") && drawn.contains("game-1; src: url(data:font/ttf"));
    assert!(drawn.contains("alt=\"User-defined graphics\"") && !drawn.contains("type=\"radio\""));
    assert!(page(&source, &["--glyph", "144=ž"]).contains("\">Plaža.</div>"));
}

#[test]
fn a_graphic_that_is_a_letter_stays_that_letter_on_both_pages() {
    let rows = "..#..#..\n...##...\n..###...\n.#......\n..###...\n.....#..\n.####...\n........\n";
    let sandbox = Sandbox::new();
    sandbox.write("g.sce", format!("/LTX\n/0\nHi{{udg A}}a\n/UDG\n/A\n{rows}"));
    for format in ["html", "web"] {
        sandbox.run(["convert", "g.sce", "--to", format, "-o", "-"]).exits(0).prints("Hiša");
    }
}

#[test]
fn a_word_lists_only_the_spellings_that_give_it() {
    let page = page("/VOC\nLAMP 20\nLANTERN 20\nLAMPREY 21\nEEL 21\n/LTX\n/0\nA pond.\n", &[]);
    assert_eq!(
        [words_of(&page, "word-20"), words_of(&page, "word-21")],
        ["20 LAMP, LANT", "21 EEL"]
    );
}

#[test]
fn a_direction_before_a_noun_is_called_by_its_verb() {
    let page =
        page("/VOC\nUP CLIMB 9\nTREE 20\n/LTX\n/0\nA wood.\n/PRO 0\nUP TREE OK\nUP _ OK\n", &[]);
    assert!(words_of(&page, "word-9").ends_with("Tested by CLIMB TREE:0, UP:1"));
}

#[test]
fn things_with_no_text_come_after_the_others_and_have_no_card() {
    let source = "/LTX\n/0\n/1\nA hall.\n/MTX\n/0\n/1\nHello.\n/PRO 2\n_ _ AT 0 MESSAGE 0 GOTO 1\n";
    let page = page(source, &[]);
    assert_eq!(page.matches("<article").count(), 1);
    let ids = between(&page, " id=\"", "\"");
    let order: Vec<_> = ids
        .into_iter()
        .filter(|id| id.starts_with("room-") || id.starts_with("message-"))
        .collect();
    assert_eq!(order, ["room-1", "room-0", "message-1", "message-0"]);
}

#[test]
fn what_a_game_lacks_is_named_and_not_linked() {
    let source = "/VOC\nN 1\n/LTX\n/0\nA hall.\n/CON\n/0 N 9\n\
        /PRO 0\n#77 _ PRESENT 5 MESSAGE 3 LET 34 88 LET 35 200\n_ #78 DONE\n";
    let page = page(source, &[]);
    assert_stands_alone(&page, "the page");
    assert!(words_of(&page, "room-0").contains("N → missing room 9"));
    assert!(words_of(&page, "response-0").contains("missing object 5 is present"));
}

#[test]
fn hostile_text_and_names_stay_text() {
    let text = "<script>\"&amp; ]]> --> {{title}}";
    let line = text.replace('{', "{{");
    let source = format!(
        "/VOC\nN 1\n<b>& 2\n/MTX\n/0\n{line}\n/OTX\n/0\n{line}\n/LTX\n/0\n{line}\n/1\nb<script>c\n\
         /CON\n/0 <b>& 1\n/PRO 0\n<b>& _ AT 1 PRESENT 0 MESSAGE 0 GOTO 0\n"
    );
    let sandbox = Sandbox::new();
    let name = "javascript:<script>\"{{title}} #?%";
    sandbox.write(format!("in/{name}.sce"), source);
    sandbox.run(["convert", "in", "--to", "html", "-o", "out"]).exits(0);
    let (page, index) = (sandbox.text(&format!("out/{name}.html")), sandbox.text("out/index.html"));
    for html in [&page, &index] {
        let html = html.replacen("<script type=\"module\">", "", 1);
        assert!(!html.contains("<script") && !html.contains("<B>"));
        assert!(html.contains("&lt;script&gt;&quot;&amp;amp; ]]&gt; --&gt; {{title}}"));
        assert!(html.contains(">javascript:&lt;script&gt;&quot;{{title}} #?%<"));
    }
    assert_eq!(
        between(&index, " href=\"", "\""),
        ["javascript%3A%3Cscript%3E%22%7B%7Btitle%7D%7D%20%23%3F%25.html"; 2]
    );
}

/// Converts some folders twice, to see that the bytes are the same, and checks every page.
fn pages_of(folders: &[String]) -> Vec<String> {
    let sandbox = Sandbox::new();
    for last in ["--quiet", "--check"] {
        let arguments = ["convert", "--to", "html", "-o", "out", last];
        sandbox.run(arguments.into_iter().chain(folders.iter().map(String::as_str))).exits(0);
    }
    let names = sandbox.files("out").into_iter().filter(|name| name != "index.html");
    let check = |name: String| {
        let page = sandbox.text(&format!("out/{name}"));
        assert_stands_alone(&page, &name);
        map::assert_legible(&page);
        page
    };
    names.map(check).collect()
}

#[test]
fn the_pages_of_the_corpus_stand_alone_and_hold_its_pictures() {
    let folders = ["corpus/interpreters", "corpus/machines", "corpus/skerry-light.sce"];
    let pages = pages_of(&folders.map(project));
    let picture = "src=\"data:image/png;base64,iVBORw0KGgo";
    assert!(pages.len() >= 10 && pages.iter().any(|page| page.contains(picture)));
}

#[test]
#[ignore = "needs ../shared"]
fn the_pages_of_the_real_games_stand_alone() {
    let machines = ["spectrum/hampstead.sna", "spectrum/the-boggit.tzx", "bbc", "oric", "ql"];
    assert_eq!(pages_of(&machines.map(|name| shared(&format!("data/quill/{name}")))).len(), 17);
}
