//! Play with no terminal.

use super::{play, states, with_game};
use crate::support::{Sandbox, project};

#[test]
fn a_pipe_gets_plain_text_and_ends_with_its_input() {
    let run = play(&with_game(), &[], "get coin\r\nknock\ndoze\nn");
    let run = run.prints("reeds and mud, where nobody ever comes.\n").prints("> get coin\nDone.\n");
    run.prints("> doze\nBefore.\nAfter.\n").prints("The far bank.").omits("\x1B").omits("▀");
}

#[test]
fn scripted_play_prints_only_the_game_and_rolls_as_it_is_told() {
    let run = play(&with_game(), &["--scripted", "50"], "toss\n#roll 51\ntoss\n");
    run.prints("Well?\nHeads.\nWell?\nTails.\n").omits("toss").omits("#help");
}

#[test]
fn a_seed_repeats_its_rolls_and_so_does_undo() {
    let sandbox = with_game();
    let tosses = |seed, typed: &str| {
        let run = play(&sandbox, &["--seed", seed], typed);
        let faces = run.stdout.lines().filter(|line| ["Heads.", "Tails."].contains(line));
        faces.collect::<String>()
    };
    let twenty = "toss\n".repeat(20);
    let first = tosses("7", &twenty);
    assert!(first.contains("Heads") && first.contains("Tails"));
    assert_ne!(tosses("8", &twenty), first);
    assert_eq!(tosses("7", &format!("{twenty}{}{twenty}", "#undo\n".repeat(20))), first.repeat(2));
}

#[test]
fn undo_goes_back_to_the_start_and_through_a_restart() {
    let moves = format!("get coin\n{}#restart\n", "n\ns\n".repeat(100));
    let typed = format!("#state\n{moves}#undo\n#state\n{}#state\n#undo\n", "#undo\n".repeat(201));
    let run = play(&with_game(), &[], &typed);
    let [start, before_restart, end] = &states(&run)[..] else { panic!("{}", run.stdout) };
    assert!(before_restart.ends_with("objects 254"));
    assert_eq!(start, end);
    assert_eq!(run.stdout.matches("There is no move to undo").count(), 1);
}

#[test]
fn our_commands_take_no_turn() {
    let typed = "#state\n#HELP\n#nonsense\n#roll 0\n\n#save\n\n#state\n#quit\nn\n";
    let run = play(&with_game(), &[], typed).prints("#undo - ").prints("not one of the # commands");
    let run = run.prints("a number from 1 to 100").prints("[Saved.]").omits("far bank");
    assert_eq!(states(&run)[0], states(&run)[1]);
}

#[test]
fn the_late_revision_takes_29_characters_of_a_line() {
    play(&with_game(), &[], &format!("{:>29}\n", "n")).prints("The far bank.");
    play(&with_game(), &[], &format!("{:>30}\n", "n")).omits("The far bank.");
}

#[test]
fn a_transcript_is_added_to() {
    let sandbox = with_game();
    play(&sandbox, &[], "#transcript\n\nget coin\n#transcript\nknock\n");
    play(&sandbox, &[], "#transcript game.log\nn\n");
    let log = sandbox.text("game.log");
    assert!(log.starts_with("> get coin\nDone.\n") && log.contains("The far bank."), "{log}");
    assert!(!log.contains("knock"));
    play(&sandbox, &[], "#transcript game.sce\n").prints("game.sce is the game itself");
}

#[test]
fn the_example_adventure_can_be_won() {
    let walkthrough = std::fs::read_to_string(project("corpus/skerry-light.commands")).unwrap();
    let commands: Vec<&str> = walkthrough.lines().filter(|line| !line.starts_with('#')).collect();
    let arguments = ["play", &project("corpus/skerry-light.sce")];
    let run = Sandbox::new().run_typing(arguments, &commands.join("\n"));
    run.exits(0).prints("Your score is 100%");
}
