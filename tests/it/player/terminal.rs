//! Play in a terminal.

use super::with_game;
use crate::support::Sandbox;
use crate::tmux::Terminal;

fn playing<'a>(sandbox: &'a Sandbox, options: &str) -> Terminal<'a> {
    let terminal = Terminal::running(sandbox, &format!("play game.sce {options}"));
    terminal.shows("Well?\n>");
    terminal
}

#[test]
#[ignore = "needs tmux"]
fn a_line_is_edited_recalled_and_kept_through_a_resize() {
    let sandbox = with_game();
    let terminal = playing(&sandbox, "");
    terminal
        .keys(&["et cin", "Left", "Left", "o", "Home", "g", "Enter"])
        .shows("> get coin\nDone.");
    terminal.keys(&["Up", "C-w", "mud"]).shows("> get mud\n");
    terminal.tmux(&["resize-window", "-x", "40", "-y", "20"]).exits(0);
    terminal.shows("The near bank is a long stretch of reeds\nand mud, where");
    terminal.shows("> get mud\n");
    terminal.keys(&["C-u", "n", "Enter", "#undo", "Enter", "#state", "Enter"]).shows("room 0 ");
}

#[test]
#[ignore = "needs tmux"]
fn long_text_is_paged_and_can_be_read_again() {
    let sandbox = with_game();
    let terminal = playing(&sandbox, "");
    let screen = terminal.keys(&["read", "Enter"]).shows("Item 23.\n[More]");
    assert!(screen.starts_with("Item 1.\n"), "{screen}");
    assert!(!terminal.keys(&["Space"]).shows("Well?\n>").contains("Item 10."));
    terminal.keys(&["PageUp"]).shows("Item 10.");
    terminal.keys(&["x"]).shows("Well?\n> x");
}

#[test]
#[ignore = "needs tmux"]
fn a_key_ends_a_wait_and_cuts_a_pause_short() {
    let sandbox = with_game();
    // The pause outlasts the wait for a screen, so only the key can have ended it.
    let long = sandbox.text("game.sce").replace("PAUSE 250", &"PAUSE 250 ".repeat(8));
    sandbox.write("game.sce", long);
    let terminal = playing(&sandbox, "");
    assert!(!terminal.keys(&["knock", "Enter"]).shows("Before.").contains("After."));
    terminal.keys(&["x"]).shows("After.\nWell?\n>\n");
    terminal.keys(&["doze", "Enter"]).shows("> doze\nBefore.\n");
    terminal.keys(&["toss", "Enter"]).shows("> doze\nBefore.\nAfter.\nWell?\n> toss");
}

#[test]
#[ignore = "needs tmux"]
fn pictures_and_colours_are_shown_unless_they_are_turned_off() {
    const RED: &str = "5;160";
    const BLUE_PAPER: &str = "48;5;20m";
    let cases = [
        ("", [true, true, false]),
        ("--no-pictures", [false, true, false]),
        ("--mono", [false, false, true]),
    ];
    for (options, expected) in cases {
        let sandbox = with_game();
        let terminal = playing(&sandbox, options);
        terminal.keys(&["n", "Enter"]).shows("The far bank.\nWell?");
        let screen = terminal.tmux(&["capture-pane", "-p", "-e", "-N"]).stdout;
        assert_eq!([RED, BLUE_PAPER, "░"].map(|text| screen.contains(text)), expected, "{screen}");
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_full_screen_picture_stands_alone_until_a_key() {
    let sandbox = with_game();
    sandbox.write("game.sce", sandbox.text("game.sce").replace("/far ink", "/near ink"));
    let terminal = Terminal::running(&sandbox, "play game.sce --dialect illustrator --mono");
    let screen = terminal.shows("░\n[Press a key.]");
    assert!(screen.starts_with("[Type #help") && !screen.contains("near bank"), "{screen}");
    terminal.keys(&["Space"]).shows("The near bank");
}

#[test]
#[ignore = "needs tmux"]
fn the_original_layout_keeps_its_rows_and_clears_the_screen() {
    let sandbox = with_game();
    let terminal = playing(&sandbox, "--layout original");
    terminal.shows("The near bank is a long stretch\nof reeds");
    assert!(!terminal.keys(&["n", "Enter"]).shows("The far bank.").contains("near bank"));
}

#[test]
#[ignore = "needs tmux"]
fn every_way_out_gives_the_terminal_back() {
    let by_keys: [&[&str]; 4] = [
        &["get", "C-c"],
        &["C-d"],
        &["#quit", "Enter"],
        &["quit", "Enter", "y", "Enter", "n", "Enter"],
    ];
    for keys in by_keys {
        let sandbox = with_game();
        playing(&sandbox, "").keys(keys).is_restored_with_status(0);
    }
    for (signal, status) in [("HUP", 129), ("INT", 130), ("TERM", 143)] {
        let sandbox = with_game();
        let terminal = playing(&sandbox, "");
        terminal.keys(&["get"]).shows("> get");
        terminal.signal(signal);
        terminal.is_restored_with_status(status);
    }
}
