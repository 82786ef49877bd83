//! Real games, wrapped by other people's programs.

use crate::support::{Run, Sandbox, shared};

#[test]
#[ignore = "needs ../shared, 7z, zip, fuse-emulator-utils and SkoolKit"]
fn every_wrapper_gives_the_source_of_the_plain_game() {
    let sandbox = Sandbox::new();
    let [tape, snapshot, disk] =
        ["spectrum/bsleeze1.tap", "spectrum/boredoftherings.sna", "bbc/galaxiasb27.ssd"]
            .map(|name| shared(&format!("data/quill/{name}")));
    let [wrap, uef] = ["wrap.py", "uef.py"].map(|name| shared(&format!("tools/{name}")));
    Run::of(sandbox.command("python3").args([&wrap, &tape, &snapshot, "in"]), "").exits(0);
    Run::of(sandbox.command("python3").args([&uef, &disk, "in"]), "").exits(0);
    // A source's first lines name the file that it came from.
    let source = |name: &str| {
        let run = sandbox.run(["convert", name, "--to", "source", "-o", "-"]).exits(0);
        run.stdout.split_once("/CTL").unwrap().1.to_owned()
    };
    let files = sandbox.files("in");
    assert_eq!(files.len(), 38);
    for name in files {
        let plain = match &name[..3] {
            "tap" => &tape,
            "sna" => &snapshot,
            _ => &disk,
        };
        assert!(source(&format!("in/{name}")) == source(plain), "{name}");
    }
}
