//! Each shape of quote file, and the files that only look like one.

use super::{Stored, cipher};
use crate::support::{Sandbox, project};

const EXPECTED: [&str; 2] = [
    "HOPE IS A GOOD BREAKFAST, BUT IT'S A BAD SUPPER.|-- FRANCIS BACON",
    "THE TRUTH IS ON THE MARCH... NOTHING WILL STOP IT.|-- EMILE ZOLA",
];

/// `{1}` and `{2}` stand for the quotes, and `{a}` and `{b}` for their authors.
const SHAPES: [&str; 89] = [
    "{1}\n-- {a}\n\n{2}\n-- {b}\n",
    "Hope is a good breakfast,\nbut it’s a bad supper.\n--{a}\n“{2}”\n\n  — {b}",
    "{1}\n\t\t-- {a}\n%\n{2}\n\t\t-- {b}\n%\n",
    "%\n{1} -- {a}\n%\n%\n{2}\n\t\t-- Émile\n\t\t   Zola\n",
    "{1} - {a}\n{2} — {b}\n",
    "2\n“{1}” – {a}\n\n\"{2}\" ({b})\n",
    "# Mine\n1. {1} ~{a}\n2. \"{2}\" {b}\n",
    "Quote Id,Author,Quote,Tags\n1,{a},\"{1}\",\"x, y\"\n2,{b},{2},\n",
    "sep=;\nMy quotes;\n;\nZitat;Autor\n{1};{a}\n{2};{b}\n",
    "name, text\n{a}, \"{1}\"\n{b}, {2}\n",
    "First name|Last name|Saying\nFrancis|Bacon|{1}\nÉmile|Zola|{2}\n",
    "{a}\t{1}\n{b}\t{2}\n",
    "\"{1}\",{a}\n\"{2}\",{b}\n",
    "quote,by\n\"Hope is a good breakfast,<br/>but it&rsquo;s\na bad supper.\",{a}\n{2},{b}\n",
    r#"[{"tags":["a long tag that is no quote"],"author":"{a}","text":"{1}"},{"text":"{2}","author":"{b}"}]"#,
    r#"{"total":2,"quotes":[{"quoteText":"{1}","quoteAuthor":"{a}"},{"q":"{2}","a":"{b}"}]}"#,
    "{\"content\":\"{1}\",\"author\":{\"name\":\"{a}\"}}\n{\"content\":\"{2}\",\"author\":[\"{b}\"]}\n",
    r#"["{1} - {a}", "{2} - {b}"]"#,
    r#"[["{1}", "{a}"], ["{2}", "{b}"]]"#,
    r#"{"x":{"name":"{a}","quotes":["{1}"]},"y":{"name":"{b}","quotes":["{2}"]}}"#,
    "Essays (1625) (Bacon, Francis)\n- Your Highlight on page 1 | Added on Monday\n\n{1}\n==========\n\
     Letters ({b})\n- Your Bookmark on page 2 | Added on Monday\n\n\n==========\n\
     Letters ({b})\n- Your Highlight on page 3 | Added on Monday\n\n{2}\n==========\n",
    "\"{1}\",{a}\n{2},{b}\n",
    "- *“{1}”* — **{a}**\n- _{2}_ — {b}\n",
    "> {1}\n> — {a}\n\n> {2}\n> — {b}\n",
    ">{1}\n>— [{a}](https://example.org/a)\n\n>{2}\n>— {b}\n",
    "{1}\n{a}\n\n“{2}”\n{b}\n",
    "{1}\n{a}\n{2}\n{b}\n",
    "<p>{1}</p>\n<cite>&mdash; {a}</cite>\n{2}<br>\n&#8212; {b}\n",
    "{1}\n*— {a}*\n\n{2}\n_— {b}_\n",
    "{a}\n“{1}”\n― {a}\ntags: food, hope, meals, mornings\n1,200 likes\nLike\n“{2}”\n― {b}\n3 likes\n",
    "1. {1}\n-- {a}\n\n2. {2}\n-- {b}\n",
    "1.“{1}”—{a}\n#2 {2} - {b}\n",
    "‘{1}’ – {a}\n‘{2}’ {b}\n",
    "| Quote | Author |\n|:--|---|\n| {1} | {a} |\n| {2} | {b} |\n",
    "{a}: {1}\n{b}: “{2}”\n",
    "1. {a} — {1}\n2. {b} — The truth is on the march…\nnothing will stop it.\n",
    "{a}\n{1}\n\n{b}:\n- {2}\n",
    "{a}\n{1}\n{b}\n{2}\n",
    "{1}\n\n{a}\n\n{2}\n\n{b}\n",
    "“{1}”\n―\n{a}\n\n“{2}”\n  -\n\n{b}\n",
    "Hope is a good breakfast, but\nit’s a bad supper. - Francis\nBacon\nThe truth is on the march…\nnothing will stop it. -\n{b}\n",
    r#"{"{a}":["{1}"],"{b}":["{2}"]}"#,
    r#"{"data":{"{a}":[{"text":"{1}"}],"{b}":{"quotes":["{2}"]}}}"#,
    r#"{"{a}":"{1}","{b}":"{2}"}"#,
    r#"{"{1}":"{a}","{2}":"{b}"}"#,
    r#"{"1":"{1} - {a}","2":"{2} - {b}"}"#,
    r#"{"name":"Mine","quotes":["{1} - {a}","{2} - {b}"]}"#,
    r#"[["{a}", "{1}"], ["{b}", "{2}"]]"#,
    r#"[{"frase":"{1}","chi":"{a}","book":"Last Essays"},{"frase":"{2}","chi":"{b}","book":"Open Letter"}]"#,
    "frase;chi;book\n{1};{a};Last Essays\n{2};{b};Open Letter\n",
    "- quote: >\n    Hope is a good breakfast,\n    but it’s a bad supper.\n  author: &a {a}\n- quote: '{2}'\n  author: {b}\n  editor: *a\n",
    "# Mine\nquotes:\n  {a}:\n    - {1}\n  {b}:\n    - {2}\n",
    "---\ntitle: Sayings that I have liked for a long time\n---\n\n> {1}\n\n- {a}\n\n> {2}\n> - {b}\n",
    "## {a}\n\n- {1}\n\n## {b}\n\n- {2}\n",
    "# Mine\n\n> {1}\n#### {a}\n\n> {2}\n#### {b}\n",
    "**{a}**\n\n> {1}\n\n**{b}**\n\n> {2}\n",
    "- {a}\n  - {1}\n- {b}\n  - {2}\n",
    "- **{a}**: {1}\n- **{b}**: {2}\n",
    "> {1} <cite>{a}</cite>\n\n![A portrait of the man who said this](zola.png)\n\n> {2}<br>\n> <small>— {b}</small>\n",
    "| {1} | {a} |\n|---|---|\n| *{2}* | [{b}](zola.md) |\n",
    "* '''{1}'''<ref>p. 4</ref>\n** [[w:Francis Bacon (writer)|{a}]]\n*The [[truth]] is on the march… nothing will stop it.{{fact}}\n**{{w|{b}}}\n",
    "Essais ({a})\n- Votre surlignement 10-11 | lundi\n\nHope is\u{A0}a good breakfast, but it\n==========\n\
     Essais ({a})\n- Votre surlignement 10-12 | lundi\n\n{1}\n==========\n\
     Lettres ({b})\n- Votre surlignement 10-12 | lundi\n\n{2}\n==========\n",
    "Essays ({a})\n- Highlight Loc. 98-102 | Monday\n\n{1}\n==========\n\
     Letters ({b})\n- Highlight Loc. 7 | Monday\n\n{2}\n==========\n",
    "{a}\n{1}\n\n{b}\n{2}\n\nOscar Wilde\n",
    "FRANCIS BACON\n{1}\n\nÉMILE ZOLA\n{2}\n",
    "{1}\nFRANCIS BACON\n\n{2}\nÉMILE ZOLA\n",
    "{1}\nby {a}\n\n„{2}“\n({b})\n",
    "[{a}] {1}\n[{b}] {2}\n",
    "FRANCIS BACON: {1}\n{b}: the truth is on the march… nothing will stop it.\n",
    "{1} [{a}]\n{2} / {b}\n",
    "{1} - francis bacon\n{2} - émile zola\n",
    "- {1} *{a}*\n- {2} *{b}*\n",
    "“{1}”\n―\nfrancis bacon\n“{2}”\n―\n{b}\n",
    "{a} said:\n\n> {1}\n\n{b} wrote:\n\n> {2}\n",
    "# Mine\n\n**{a}**\n\n> {1}\n\n**{b}**\n\n> {2}\n\nLast Updated\n",
    "> [!quote] {a}\n> {1}\n\n> [!quote]\n> {2}\n> — [[Zola|{b}]] #truth\n{: .wide}\n",
    "---\ntitle: Mine\n---\n{% blockquote {a} %}\n{1}\n{% endblockquote %}\n\n### {2}\n\n— {b}\n",
    "#+TITLE: Mine\n#+begin_quote\n{1}\n--- {a}\n#+end_quote\n{2}\n--- {b}\n",
    "* {1}<ref name=\"a\">A book</ref>\n** Chapter 1\n** {a}\n* {2}<ref name=a/>\n** {b}\n",
    "* Hope is a good breakfast, but\n  it’s a bad supper. (Francis\n  Bacon)\n\
     * The truth is on the march… nothing\n  will stop it. ({b})\n",
    "Quote: {1}\nAuthor: {a}\n\nQuote: {2}\nAuthor: {b}\n",
    "Author: {a}\nQuote: {1}\nAuthor: {b}\nQuote: {2}\n",
    "Quote;Source;Thinker\n{1};Essays;{a}\n{2};Letters;{b}\n",
    r#"[{"name":"No. 1","text":"{1}","credit":"{a}"},{"name":"No. 2","text":"{2}","credit":"{b}"}]"#,
    r#"[{"text":"{1}","author":{"first":"Francis","last":"Bacon"}},{"text":"{2}","by":"{b}"}]"#,
    r#"{"quotes":["{1}","{2}"],"authors":["{a}","{b}"]}"#,
    r#"{"{a}":{"Last Essays":["{1}"]},"{b}":{"Letters":["{2}"]}}"#,
    "---\nquotes:\n  - text: {1}\n    author: {a}\n  - text: {2}\n    author: {b}\n---\n",
    "Essays - {a}\n- Ihre Markierung bei Position 10-12 | Montag\n\n{1}\n==========\n\
     Letters - {b}\n- Ihre Markierung auf Seite 3 | Montag\n\n{2}\n==========\n",
];

fn filled(shape: &str) -> String {
    (shape.replace("{1}", "Hope is a good breakfast, but it’s a bad supper."))
        .replace("{2}", "The truth is on the march… nothing will stop it.")
        .replace("{a}", "Francis Bacon")
        .replace("{b}", "Émile Zola")
}

/// A text in UTF-8, and as Windows and old Macs save it.
pub(super) fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let dos = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let utf16 = dos.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let old_mac = text.replace('\n', "\r");
    let (windows, _, is_lossy) = encoding_rs::WINDOWS_1252.encode(&old_mac);
    let old_mac = if is_lossy { old_mac.as_bytes() } else { &windows };
    vec![text.into(), dos.into(), utf16, old_mac.into()]
}

#[test]
fn every_layout_in_every_encoding_gives_the_same_puzzles() {
    let sandbox = Sandbox::new();
    let mut misread = Vec::new();
    for text in SHAPES.map(filled) {
        misread.extend(saved_forms(&text).into_iter().find_map(|bytes| {
            let run = cipher(sandbox.write("quotes", bytes), "build quotes --strict -o -");
            let got = (run.status == Some(0)).then(|| Stored::read(&run.bytes).lines());
            (got != Some(EXPECTED.map(String::from).into()))
                .then(|| format!("{text}\n{got:?}\n{}", run.stderr))
        }));
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

fn authors(shape: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.write("quotes", filled(shape));
    let run = cipher(&sandbox, "build quotes -o -").exits(0);
    Stored::read(&run.bytes).puzzles.into_iter().map(|(_, author)| author).collect()
}

#[test]
fn text_around_the_quotes_is_reported_and_shifts_no_author() {
    let sandbox = Sandbox::new();
    for (name, shape) in [
        ("q.txt", "Here are some that I like.\n\n{a}\n{1}\n\n{b}\n{2}\n"),
        ("q.txt", "Some lines from my notebook\n\n{a}\n\n{1}\n\n{b}\n\n{2}\n"),
        ("q.txt", "Some lines from my notebook\n\n{a}:\n- {1}\n\n{b}:\n- {2}\n"),
        ("q.txt", "My Favourite Quotations\n{1}\n{a}\n{2}\n{b}\n"),
        ("q.txt", "Quotes About Food And Hope\n\n{1}\n-- {a}\n\n{2}\n-- {b}\n"),
        ("q.md", "- {1} - {a}\n  - This reminds me of my time at school.\n- {2} - {b}\n"),
        ("q.md", "- Please keep this list in order.\n\n## List\n\n- {1} - {a}\n- {2} - {b}\n"),
        ("q.md", "## {a}\n- {1}\n## {b}\n- {2}\n## Contributing\n- Send us a few more of these.\n"),
        ("q.txt", "* {1} - [[{a}]]\n* {2} - [[{b}]]\n== Weblinks ==\n* Eine Seite mit mehr.\n"),
    ] {
        let run = cipher(sandbox.write(name, filled(shape)), &format!("build {name} -o -"));
        assert_eq!(Stored::read(&run.exits(0).says("no-quote").bytes).lines(), EXPECTED, "{shape}");
    }
}

#[test]
fn an_unusual_name_is_no_part_of_a_quote() {
    let second = |shape| authors(shape).swap_remove(1);
    assert_eq!(second("{1}\n{a}\n\n{2}\nFrench proverb\n"), "-- FRENCH PROVERB");
    assert_eq!(second("{a}: {1}\nZola (1840-1902): {2}\n"), "-- ZOLA (1840-1902)");
    assert_eq!(second("{a}: {1}\n{b} Sr.: {2}\n"), "-- EMILE ZOLA SR.");
    assert_eq!(second("---\nauthor: {b}\n---\n> {1}\n\n> {2}\n"), "-- EMILE ZOLA");
    assert_eq!(second("quote;source\n{1};http://a.example\n{2};http://b.example\n"), "");
}

#[test]
fn a_doubt_is_stated() {
    let sandbox = Sandbox::new();
    for (name, shape, doubt, quote) in [
        ("q.txt", "All that I want for dinner - Pizza\n", "`Pizza`", "ALL THAT I WANT FOR DINNER"),
        ("q.txt", "Food: {1}\nTruth: {2}\n", "`Food`", "A BAD SUPPER."),
        ("q.txt", "bacon: {1}\nzola: {2}\n", "something like a name", "BACON: HOPE"),
        ("q.txt", "Little strokes fell great oaks (Ben Franklin)\n", "taken for authors", "OAKS|"),
        ("q.txt", "{a}\n{1}\n{b}\n{2}\nOscar Wilde\n", "name-order", "A BAD SUPPER."),
        (
            "q.txt",
            "Here are some that I like a lot.\n{1} - {a}\n{2} - {b}\n",
            "no-author",
            "A LOT.|",
        ),
        ("q.yml", "- Always keep looking out for the #1 spot.\n", "starts a comment", "FOR THE|"),
        ("q.yml", "- Remember: {1} - {a}\n- {2} - {b}\n", "", "REMEMBER: HOPE"),
    ] {
        let run = cipher(sandbox.write(name, filled(shape)), &format!("build {name} -o -"));
        let lines = Stored::read(&run.exits(0).says(doubt).bytes).lines();
        assert!(lines[0].contains(quote), "{lines:?}");
    }
}

#[test]
fn a_source_under_its_author_is_no_quote() {
    let shape =
        "{1}\n-- {a},\n   Apophthegms\n{2}\n-- {b},\nA last one, and the wisest of all.\n-- Anon\n";
    assert_eq!(authors(shape), ["-- FRANCIS BACON, APOPHTHEGMS", "-- EMILE ZOLA", "-- ANON"]);
}

#[test]
fn what_only_looks_like_an_author_is_none() {
    assert_eq!(authors("Food\n{1}\n\nTruth\n{2}\n"), [""; 2]);
    assert_eq!(authors("{1} - and so it goes\n{2} - in the end\n"), [""; 2]);
    assert_eq!(authors("Tip: {1}\nTip: {2}\n"), [""; 2]);
    assert_eq!(authors("{1}\nFrancis Bacon\nSaid so.\n-- Anon\n"), ["-- ANON"]);
    assert_eq!(authors("quote,author\n\"{1}\",NULL\n{2},N/A\n"), [""; 2]);
}

#[test]
fn from_overrides_what_the_content_suggests() {
    let sandbox = Sandbox::new();
    sandbox
        .write("poem", "The first line of a little verse,\nand the second line, which ends it.\n");
    let count = |arguments| Stored::read(&cipher(&sandbox, arguments).exits(0).bytes).puzzles.len();
    assert_eq!(count("build poem -o -"), 2);
    assert_eq!(count("build poem --from cipher -o -"), 1);
}

#[test]
fn a_table_with_no_header_is_read_though_most_rows_have_marks() {
    let sandbox = Sandbox::new();
    for (name, gap) in [("t.txt", ""), ("t.csv", ""), ("t.csv", " ")] {
        let more = format!("\"Well begun, they say, is half done.\",{gap}Aristotle\n");
        sandbox.write(name, filled(&format!("\"{{1}}\",{gap}{{a}}\n{{2}},{gap}{{b}}\n{more}")));
        let run = cipher(&sandbox, &format!("build {name} --strict -o -")).exits(0);
        assert_eq!(Stored::read(&run.bytes).lines()[..2], EXPECTED);
    }
}

#[test]
fn a_column_that_cannot_be_told_must_be_chosen() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", filled("wit,wag\n\"{1}\",{a}\n{2},{b}\n"));
    sandbox.write("t.json", filled(r#"[{"wit":"{1}","wag":"{a}"},{"wit":"{2}","wag":"{b}"}]"#));
    for file in ["t.csv", "t.json"] {
        let build = |options: &str| cipher(&sandbox, &format!("build {file} -o -{options}"));
        build("").exits(1).says(file).says("`wit`, `wag`").says("--quote-column");
        build(" --quote-column wot").exits(1).says("wot is not one of its columns");
        let run = build(" --quote-column Wit --author-column wag").exits(0);
        assert_eq!(Stored::read(&run.bytes).lines(), EXPECTED);
    }
    cipher(&sandbox, "build t.csv --quote-column 1 -o -").exits(0).says("--author-column");
}

#[test]
fn a_guess_about_authors_is_stated_and_can_be_overruled() {
    let sandbox = Sandbox::new();
    sandbox.write("people.json", filled(r#"{"{a}":["{1}"],"{b}":["{2}"]}"#));
    sandbox.write("topics.json", filled(r#"{"Bacon":["{1}"],"Zola":["{2}"]}"#));
    sandbox.write("t.csv", filled("quote;wag\n{1};{a}\n{2};{b}\n"));
    for (arguments, remark, author) in [
        ("people.json", "are taken for authors", "-- FRANCIS BACON"),
        ("people.json --author-column none", "", ""),
        ("topics.json", "`Bacon` are taken for topics", ""),
        ("topics.json --author-column headings", "", "-- BACON"),
        ("t.csv", "`wag` is taken for the authors", "-- FRANCIS BACON"),
        ("t.csv --author-column none", "", ""),
    ] {
        let run = cipher(&sandbox, &format!("build {arguments} -o -")).exits(0).says(remark);
        assert_eq!(Stored::read(&run.bytes).puzzles[0].1, author, "{arguments}");
    }
}

#[test]
fn a_shape_that_is_not_known_is_refused_with_advice() {
    let sandbox = Sandbox::new();
    for (name, shape, advice) in [
        (
            "q.txt",
            "quotes = [\n  \"{1} - {a}\",\n  \"{2} - {b}\",\n]\n",
            "markup, code or field names",
        ),
        ("q.md", "- Quote: {1}\n- Author: {a}\n", "line 1"),
        ("q.md", "# {a}\n\n# {b}\n", "--from"),
        ("list.toml", "[[quotes]]\ntext = \"{1}\"\n", "save the quotes as JSON"),
        ("q.txt", "<q by=\"{a}\">{1}</q>\n<q by=\"{b}\">{2}</q>\n", "--from lines"),
        ("q.html", "<p>{1} - {a}</p>\n", "copy the text from a browser"),
        ("q.yml", "- \"{1}\" - {a}\n", "q.yml:1:"),
    ] {
        cipher(sandbox.write(name, filled(shape)), &format!("build {name} -o -"))
            .exits(1)
            .says(advice);
    }
}

#[test]
fn a_wikiquote_page_about_one_person_gives_that_author() {
    let page = "'''[[w:Francis Bacon|{a}]]''' ([[22 January]] 1561 – 1626) was a writer.\n\
        == Quotes ==\n* {1}\n** ''Apophthegms'' (1624), No. 36\n\
        == Quotes about Bacon ==\n* {2}\n** [[{b}]]\n\
        == External links ==\n* [http://example.org The complete works, with notes]\n";
    assert_eq!(authors(page), ["-- FRANCIS BACON", "-- EMILE ZOLA"]);
}

#[test]
fn entries_that_cannot_be_read_are_reported_at_their_places() {
    let sandbox = Sandbox::new();
    let build = |name: &str, shape: &str| {
        sandbox.write(name, filled(shape));
        cipher(&sandbox, &format!("build {name} -o -"))
    };
    build("a.csv", "quote,author\n{2},{b}\n{1},{a}\n,{a}\n")
        .exits(0)
        .says("a.csv:3:1")
        .says("read 3 quotes: 1 kept, 2 left out (2 with no quote)");
    build("b.csv", "quote,author\n\"{1},{a}\n\"{2}\",{b}\n")
        .exits(1)
        .says("b.csv:2:1")
        .says("not closed");
    build("c.json", "[{\"text\":\"{1}\"},\n{\"text\":null}]").exits(0).says("c.json:2:1");
    build("d.json", "[{\"text\":\"{1}\"},\n{\"text\"}]").exits(1).says("d.json:2:");
    build("e.txt", "{1} - {a}\n{2}\0 - {b}\n").exits(1).says("e.txt").says("line 2 has a NUL");
}

#[test]
fn a_walk_takes_only_what_is_plainly_quotes() {
    let sandbox = Sandbox::new();
    let quotes = filled(SHAPES[4]);
    sandbox.write("in/good.txt", &quotes).write("in/index.dat", [0, 0, 0, 2, 0, 0, 1, 9]);
    let others = quotes.replace("is", "was");
    for name in ["README.md", "game.toml", "game.walk.commands", "game.sce", "game.words"] {
        sandbox.write(format!("in/{name}"), &others);
    }
    sandbox.write("in/game.txt", format!("; Generated by quillsmith\n{others}"));
    sandbox
        .write("in/notes.txt", "go north and then take the brass lamp\nlight it in the cellar\n");
    sandbox.write("in/package.json", r#"{"author":"A","description":"A thing that does things"}"#);
    let run = cipher(&sandbox, "build in -o -").exits(0).says("skipped in/notes.txt");
    assert_eq!(Stored::read(&run.bytes).lines(), EXPECTED);
    cipher(&sandbox, "build in/notes.txt -o -").exits(0);
    sandbox
        .run(["info", "in"])
        .exits(0)
        .prints("good.txt: list of quotes")
        .prints("notes.txt: a text file");
}

#[test]
fn the_corpus_builds_without_a_warning() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(["cipher", "build", &project("corpus/quotes"), "--strict", "-o", "p"]);
    run.exits(0).says("24 kept, 0 left out");
    assert_eq!(Stored::read(&sandbox.read("p.cpz")).statuses, "0".repeat(24));
}
