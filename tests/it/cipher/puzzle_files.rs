//! Reading a `.cpz`, and writing it back.

use super::cipher;
use crate::support::{Run, Sandbox};

const SMALL: &str = "NO CHEATING!\r\n2\r\n3\r\n1\r\nPOF!UXP\r\n..!B\r\nUISFF\r\n\r\n";

fn rewritten(bytes: impl AsRef<[u8]>) -> Run {
    Sandbox::new().write("a.cpz", bytes).run(["convert", "a.cpz", "--to", "cpz", "-o", "-"])
}

#[test]
fn a_file_is_written_back_as_it_is() {
    let every_byte: Vec<u8> = (1..=255).filter(|byte| !b"\r\n".contains(byte)).collect();
    let odd = [b"Any title \x82\r\n1\r\n2\r\n", &every_byte[..], b"\r\n\r\n"].concat();
    let user = b"User Puzzle\r\n1\r\n0\r\nABC  def \r\n-- X\r\n";
    for bytes in [SMALL.as_bytes(), user, b"NO CHEATING!\r\n0\r\n", &odd] {
        assert_eq!(rewritten(bytes).exits(0).bytes, bytes);
    }
    rewritten(odd).says("hangs the game");
}

#[test]
fn other_line_ends_and_a_final_ctrl_z_are_read() {
    for text in [SMALL.replace('\r', ""), format!("{SMALL}\x1A"), format!("\u{FEFF}{SMALL}\r\n")] {
        assert_eq!(rewritten(text).exits(0).stdout, SMALL);
    }
}

#[test]
fn damage_is_reported_by_line() {
    for (from, to, message, place) in [
        ("\n2\r", "\ntwo\r", "line 2 is not the number of puzzles", "a.cpz:2:"),
        ("\n2\r", "\n3\r", "line 2 counts 3 puzzles, but line 5 is not a status", "a.cpz:5:"),
        ("\n2\r", "\n1\r", "line 4 is one status too many", "a.cpz:4:"),
        ("\n2\r", "\n99999999999\r", "more than the limit", "a.cpz:2:"),
        ("\n1\r", "\n7\r", "line 4 is not a status", "a.cpz:4:"),
        ("FF\r\n\r\n", "FF\r\n", "line 8, the author of puzzle 2, is missing", "a.cpz:7:"),
        ("FF\r\n\r\n", "FF\r\n\r\nX\r\n", "goes on after line 8", "a.cpz:9:"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("a.cpz", SMALL.replace(from, to));
        for command in ["list a", "play a", "build a -o b"] {
            cipher(&sandbox, command).exits(1).says(message).says(place);
        }
    }
}

#[test]
fn a_list_hides_the_answers_until_asked() {
    let sandbox = Sandbox::new();
    sandbox
        .write("SMALL.CPZ", SMALL)
        .write("q.txt", "These are only quotes, and no puzzles. - Me\n");
    cipher(&sandbox, "list small")
        .exits(0)
        .prints("   1       7         5  hard        solved")
        .omits("ONE TWO");
    cipher(&sandbox, "list SMALL --format json").prints(r#""answer":null"#).omits("ONE TWO");
    cipher(&sandbox, "list SMALL.CPZ --answers").prints("ONE TWO -- A");
    cipher(&sandbox, "list q.txt").exits(1).says("`cipher build`");
}
