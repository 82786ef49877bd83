//! A real terminal to type at and to read.

use std::time::{Duration, Instant};

use crate::support::{QUILLSMITH, Run, Sandbox};

/// A tmux server of its own, whose shell runs quillsmith and then tells how it found the terminal.
pub struct Terminal<'a>(&'a Sandbox);

impl<'a> Terminal<'a> {
    /// It starts at 80 by 24.
    pub fn running(sandbox: &'a Sandbox, arguments: &str) -> Self {
        let script = format!(
            "unset NO_COLOR COLORTERM; export XDG_DATA_HOME=$PWD/data\n\
             sh -c 'echo $$ > pid; exec \"$0\" {arguments}' '{QUILLSMITH}'\n\
             echo \"status $? $(stty -a | grep -o -- '-*icanon').\"; sleep 60"
        );
        sandbox.write("run.sh", script);
        let terminal = Self(sandbox);
        terminal.tmux(&["new-session", "-d", "-x", "80", "-y", "24", "sh run.sh"]).exits(0);
        terminal
    }

    pub fn tmux(&self, arguments: &[&str]) -> Run {
        let mut tmux = self.0.command("tmux");
        Run::of(tmux.args(["-u", "-f", "/dev/null", "-S", "socket"]).args(arguments), "")
    }

    /// Each is the name of a key, or else text.
    pub fn keys(&self, keys: &[&str]) -> &Self {
        self.tmux(&[&["send-keys"], keys].concat()).exits(0);
        self
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} $(cat pid)");
        Run::of(self.0.command("sh").args(["-c", &kill]), "").exits(0);
    }

    /// Waits for a text, and returns the screen.
    #[track_caller]
    pub fn shows(&self, text: &str) -> String {
        let start = Instant::now();
        loop {
            let screen = self.tmux(&["capture-pane", "-p"]).stdout;
            if screen.contains(text) {
                return screen;
            }
            assert!(start.elapsed() < Duration::from_secs(30), "no {text:?} in:\n{screen}");
            std::thread::sleep(Duration::from_millis(30));
        }
    }

    #[track_caller]
    pub fn is_restored_with_status(&self, status: u8) {
        self.shows(&format!("status {status} icanon."));
        self.tmux(&["display-message", "-p", "#{alternate_on} #{cursor_flag}"]).prints("0 1");
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}
