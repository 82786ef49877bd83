//! The XML format and its schema.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use crate::listing::games::sandbox;
use crate::support::{Run, Sandbox, project, shared};

const HOSTILE: &str = "<script>&amp; ]]> \"'--> %@~ <?x";

fn xml_of(sandbox: &Sandbox, game: &str) -> Run {
    sandbox.run(["convert", game, "--to", "xml", "-o", "-"])
}

fn write_hostile(sandbox: &Sandbox) {
    let rest = "/LTX\n/0\nHere.\n/PRO 0\n#20 _ DONE\n";
    sandbox.write("--><&.sce", format!("/VOC\n\"<&'>\" 20\n/MTX\n/0\n{HOSTILE}\n{rest}"));
}

/// The unescaped content of the first element with a name. Reading checks that tags match.
fn content(xml: &str, name: &str) -> String {
    let (mut reader, mut found) = (Reader::from_str(xml), None);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(start) if found.is_none() && start.name().as_ref() == name => {
                let span = reader.read_to_end(start.name()).unwrap();
                let escaped = &xml[span.start as usize..span.end as usize];
                found = Some(unescape(escaped).unwrap().into_owned());
            }
            Event::Eof => return found.unwrap(),
            _ => {}
        }
    }
}

#[track_caller]
fn assert_valid(sandbox: &Sandbox, folder: &str) -> usize {
    let files: Vec<_> = sandbox.files(folder).iter().map(|f| format!("{folder}/{f}")).collect();
    let mut xmllint = sandbox.command("xmllint");
    xmllint.args(["--noout", "--schema", &project("docs/quill.xsd")]).args(&files);
    Run::of(&mut xmllint, "").exits(0);
    files.len()
}

#[test]
fn the_xml_matches_its_golden() {
    let run = sandbox().run(["convert", "belfry.sce", "--to", "xml", "--skip", "s", "-o", "-"]);
    assert_eq!(run.exits(0).stdout, include_str!("listing/belfry.xml"));
}

#[test]
fn a_game_s_text_stays_text() {
    let sandbox = Sandbox::new();
    write_hostile(&sandbox);
    let run = xml_of(&sandbox, "./--><&.sce").exits(0).prints("verb=\"&lt;&amp;&#x27;&gt;\"");
    assert_eq!(content(&run.stdout, "message"), HOSTILE);
    assert_eq!(content(&run.stdout, "word"), "<&'>");
}

#[test]
fn mixed_steps_keep_their_order() {
    let xml = xml_of(&sandbox(), "mixed.sce").exits(0).stdout;
    assert!(xml.lines().map(str::trim).collect::<String>().contains(
        "<conditions><at loc=\"0\" /></conditions><actions><set flg=\"9\" /></actions>\
         <conditions><destroyed obj=\"0\" /></conditions><actions><print flg=\"9\" /></actions>\
         <conditions><zero flg=\"8\" /></conditions><actions></actions></match>"
    ));
}

#[test]
fn a_damaged_rule_is_marked() {
    let run = xml_of(&sandbox(), "broken.sna").exits(1);
    assert_eq!(content(&run.prints("<match verb=\"RING\" damaged=\"1\">").stdout, "text"), "bell");
}

#[test]
fn connections_can_be_skipped() {
    let run = sandbox().run(["convert", "loft.sna", "--to=xml", "--skip=connections", "-o-"]);
    run.exits(0).prints("<room no").omits("<conn");
}

#[test]
#[ignore = "needs xmllint"]
fn our_own_games_validate() {
    let sandbox = sandbox();
    write_hostile(&sandbox);
    let codes: String = (1..=255).filter(|&c| c != 31).map(|c| format!("{{code {c}}}")).collect();
    for dialect in ["a", "late", "cpc", "c64", "oric", "ql"] {
        let source = format!("/CTL\ndialect {dialect}\n/LTX\n/0\n{codes}\n");
        sandbox.write(format!("{dialect}.sce"), source);
    }
    sandbox.run(["convert", ".", "--to", "xml", "--salvage", "-o", "out"]).exits(0);
    assert_eq!(assert_valid(&sandbox, "out"), 11);
}

#[test]
#[ignore = "needs xmllint and ../shared"]
fn every_real_game_validates() {
    let (sandbox, folder) = (Sandbox::new(), shared("data/quill/snapshots"));
    sandbox.run(["convert", &folder, "--to", "xml", "--salvage", "-o", "out"]).exits(0);
    assert_eq!(assert_valid(&sandbox, "out"), 15);
}
