//! The sheet of puzzles to print.

use super::cipher;
use crate::support::Sandbox;

const QUOTES: &str =
    "If a <b & c> d, then look before you leap. - Aesop\nSlow and steady wins the race.\n";

fn sheet(sandbox: &Sandbox, file: &str) -> String {
    sandbox.run(["convert", file, "--to", "html", "-o", "-"]).exits(0).stdout
}

#[test]
fn it_has_the_ciphertext_of_play_and_then_the_answers() {
    let sandbox = Sandbox::new();
    cipher(sandbox.write("q.txt", QUOTES), "build q.txt -o q.cpz").exits(0);
    let page = sheet(&sandbox, "q.txt");
    assert_eq!(page, sheet(&sandbox, "q.cpz"));
    let (puzzles, answers) = page.split_once("<h1>Answers</h1>").unwrap();
    assert!(
        answers.contains("IF A &lt;B &amp; C&gt; D, THEN LOOK BEFORE YOU LEAP. <cite>-- AESOP")
    );

    let listed = cipher(&sandbox, "list q --format json").stdout;
    let letters = listed.lines().flat_map(|row| {
        let row: serde_json::Value = serde_json::from_str(row).unwrap();
        ["quote", "author"].map(|part| row["ciphertext"][part].as_str().unwrap_or("").to_owned())
    });
    let letters = letters.collect::<String>().replace(|c: char| !c.is_alphabetic(), "");
    assert_eq!(puzzles.split("<b>").skip(1).map(|rest| &rest[..1]).collect::<String>(), letters);
}

#[test]
fn a_user_file_has_no_answers() {
    let sandbox = Sandbox::new();
    cipher(sandbox.write("q.txt", QUOTES), "build q.txt --encipher -o q.cpz").exits(0);
    let page = sheet(&sandbox, "q.cpz");
    assert_eq!((page.matches("<section>").count(), page.contains("Answers")), (2, false));
}
