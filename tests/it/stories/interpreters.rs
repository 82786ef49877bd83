//! A story and compiled Inform on five interpreters: starting, playing, saving and restoring.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::game;
use crate::support::{Run, Sandbox};

const PATIENCE: Duration = Duration::from_secs(60);

/// A running interpreter. Some discard what is typed before they ask for it, so each line waits
/// for the text that asks.
struct Conversation {
    child: Child,
    output: Receiver<Vec<u8>>,
    unread: Vec<u8>,
}

impl Conversation {
    fn start(mut command: Command) -> Self {
        // Debian puts its interpreters in a folder that may be missing from the search path.
        command.env("PATH", std::env::var("PATH").unwrap() + ":/usr/games");
        command.env("LC_ALL", "C.UTF-8").env("TERM", "vt100");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut stdout, (sender, output)) = (child.stdout.take().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(len @ 1..) = stdout.read(&mut buffer) {
                let _ = sender.send(buffer[..len].to_vec());
            }
        });
        Self { child, output, unread: Vec::new() }
    }

    #[track_caller]
    fn expect(&mut self, text: &str) -> &mut Self {
        loop {
            if let Some(start) = memchr::memmem::find(&self.unread, text.as_bytes()) {
                self.unread.drain(..start + text.len());
                return self;
            }
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("no {text:?} in {:?}", String::from_utf8_lossy(&self.unread));
            };
            self.unread.extend(bytes);
        }
    }

    #[track_caller]
    fn answer(&mut self, prompt: &str, line: &str) -> &mut Self {
        let stdin = self.expect(prompt).child.stdin.as_mut().unwrap();
        stdin.write_all(format!("{line}\n").as_bytes()).unwrap();
        self
    }

    /// Waits for the interpreter to end, by when its files are written. jzip wants one more key.
    #[track_caller]
    fn quit(&mut self) {
        drop(self.answer(">", "#quit\n").child.stdin.take());
        while self.output.recv_timeout(PATIENCE).is_ok() {}
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// `command` has `STORY` for the file, `asks` ends the interpreter's question about a file's name,
/// and `caron_s` is how it shows a letter that is not among the Z-machine's own.
fn plays_saves_and_restores(command: &str, asks: &str, caron_s: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("game.sce", game("A ford near Ko{udg A}ice.", ""));
    sandbox.run(["convert", "game.sce", "--to", "z5,inform", "--glyph", "144=š"]).exits(0);
    Run::of(sandbox.command("inform6").args(["-v5", "game.inf", "inform.z5"]), "").exits(0);
    for story in ["game", "inform"] {
        let start = || {
            let mut shell = sandbox.command("sh");
            let command = command.replace("STORY", &format!("{story}.z5"));
            shell.env("HOME", sandbox.path("")).args(["-c", &format!("exec {command}")]);
            let mut conversation = Conversation::start(shell);
            conversation.expect(&format!("Ko{caron_s}ice."));
            conversation
        };
        let (near, far) = (format!("{story}a"), format!("{story}b"));
        let mut first = start();
        first.answer(">", "get coin").answer(">", "#save").answer(asks, &near).expect("[Saved.]");
        first.answer(">", "n").answer(">", "save").answer(asks, &far).expect("The far bank.");
        first.quit();

        let mut second = start();
        second.answer(">", "load").answer(asks, &far).expect("The far bank.");
        second.answer(">", "#restore").answer(asks, &near).expect("A ford");
        second.answer(">", "#state").expect("[state room 0").expect("254]");
        second.answer(">", "n").answer(">", "#undo").expect("undone");
        second.answer(">", "#restart").expect("A ford").quit();
    }
}

#[test]
#[ignore = "needs dfrotz and inform6"]
fn frotz() {
    plays_saves_and_restores("dfrotz -m -q STORY", "]: ", "š");
}

#[test]
#[ignore = "needs emglken, from npm, and inform6"]
fn bocfel() {
    plays_saves_and_restores("emglken STORY", "extension): ", "š");
}

#[test]
#[ignore = "needs zvm, from npm's ifvms, and inform6"]
fn zvm() {
    plays_saves_and_restores("zvm STORY", "extension): ", "š");
}

#[test]
#[ignore = "needs fizmo-console and inform6"]
fn fizmo() {
    plays_saves_and_restores("stdbuf -o0 fizmo-console STORY", "filename.\n>", "?");
}

/// It runs only on a terminal, which `script` supplies.
#[test]
#[ignore = "needs jzip, script and inform6"]
fn jzip() {
    plays_saves_and_restores("script -qec 'jzip -l 200 -c 80 STORY' /dev/null", "\"): ", "s");
}
