//! Checks against real games and outside programs.

use std::time::Duration;

use super::Listed;
use super::story_builder::Story;
use crate::support::{QUILLSMITH, Run, Sandbox, shared};

#[test]
#[ignore = "needs ../shared"]
fn every_real_story_and_disk_gives_its_known_list() {
    let (sandbox, folder) = (Sandbox::new(), shared("data/infocom"));
    let mut compared = 0;
    for entry in std::fs::read_dir(format!("{folder}/words")).unwrap() {
        let path = entry.unwrap().path();
        let Some(name) = path.file_name().unwrap().to_str().unwrap().strip_suffix(".words") else {
            continue;
        };
        let run = sandbox.run(["words", &format!("{folder}/{name}")]).exits(0);
        assert!(run.bytes == std::fs::read(&path).unwrap(), "{name} differs");
        compared += 1;
    }
    assert_eq!(compared, 36);
}

#[test]
#[ignore = "needs ../shared"]
fn real_files_with_no_dictionary_are_named() {
    for (name, message) in [
        ("borderzone-r9-sideB.woz", "use side A"),
        ("trinity-r11-sideB.woz", "use side A"),
        ("zork0-disk2.dsk", "use disk 1, side A"),
        ("beyond_zork-no-story.blb", "no story"),
    ] {
        Sandbox::new()
            .run(["words", &shared(&format!("data/infocom/{name}"))])
            .exits(1)
            .says(message);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn no_other_real_file_is_taken_for_a_story_or_an_apple_disk() {
    let run = Sandbox::new().run(["info", &shared("data/quill"), &shared("data/cipher")]);
    run.prints("rooms").omits("Apple II").omits("Z-machine").omits("Blorb");
}

#[test]
#[ignore = "needs inform6 and dfrotz"]
fn frotz_finds_each_of_informs_words_by_the_text_that_we_give() {
    const SOURCE: &str = "
        Array text -> 60; Array parse -> 10;
        Array words --> 'seventy$' 'middle]' 'lighthouses' 'coins//p' 'caf@'e' 'h2o' 'plain';
        [ Main; text->0 = 50; parse->0 = 1;
            for (::) {
                text->1 = 0; read text parse;
                if (parse->1 == 0) quit;
                if (parse-->1) print \"found \", (address) parse-->1, \"^\"; else print \"unknown^\";
            }
        ];";
    let sandbox = Sandbox::new();
    sandbox.write("test.inf", SOURCE);
    Run::of(sandbox.command("inform6").args(["-v5", "test.inf", "test.z5"]), "").exits(0);
    let listed = Listed::of(&sandbox.read("test.z5"));
    assert_eq!(listed.words().len(), 7);
    assert_eq!(listed.word("coins")["kinds"][1], "plural");
    for word in listed.words() {
        let [spelling, typed] = ["word", "typed"].map(|field| word[field].as_str().unwrap());
        let run = sandbox.dfrotz("test.z5", &format!("{typed}\n{spelling}\n\n"));
        let run = run.prints(&format!("found {spelling}\n"));
        assert_eq!(run.stdout.contains("unknown"), word["cut"] == "escape", "{word}");
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_terminal_gets_columns_under_a_heading() {
    let sandbox = Sandbox::new();
    let words = ["ant", "bee", "cat ", "dog", "elephant", "fox", "gnu", "hen", "ibis"];
    sandbox.write("zoo.z5", Story::new(5).words(&words).bytes());
    let tmux = |arguments: &[&str]| {
        Run::of(sandbox.command("tmux").args(["-u", "-S", "socket"]).args(arguments), "").exits(0)
    };
    let script = format!("'{QUILLSMITH}' words zoo.z5; echo end; sleep 30");
    tmux(&["new-session", "-d", "-x", "56", "-y", "12", &script]);
    let screen = (0..200).find_map(|_| {
        std::thread::sleep(Duration::from_millis(50));
        Some(tmux(&["capture-pane", "-p"]).stdout).filter(|screen| screen.contains("end"))
    });
    tmux(&["kill-server"]);
    assert_eq!(
        screen.unwrap().trim_end(),
        "zoo.z5: version 5, release 7, serial 870102, 9 words\n\
         ant       cat␣      elephant  gnu       ibis\n\
         bee       dog       fox       hen\n\
         end"
    );
}
