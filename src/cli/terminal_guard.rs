//! Takes the terminal over, and gives it back on every way out: a return, a panic or a signal.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::style::{Attribute, SetAttribute};
use crossterm::{cursor, execute, terminal};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static HAS_HOOKS: AtomicBool = AtomicBool::new(false);

/// Whether there is a terminal to take, and somebody at it.
pub(super) fn has_screen() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// The terminal's columns and rows, or the usual 80 by 24 if it gives no size.
pub(super) fn screen_size() -> (usize, usize) {
    match terminal::size() {
        Ok((columns @ 1.., rows @ 1..)) => (columns.into(), rows.into()),
        _ => (80, 24),
    }
}

/// While it lives the terminal is in raw mode, on its alternate screen, with the cursor hidden.
/// Ctrl-C and Ctrl-Z then arrive as keys, and the holder must act on them.
pub(super) struct TerminalGuard(());

impl TerminalGuard {
    pub(super) fn enter() -> io::Result<Self> {
        if !HAS_HOOKS.swap(true, Ordering::SeqCst) {
            restore_before_panics();
            #[cfg(unix)]
            restore_before_signals()?;
        }
        let guard = Self(());
        take()?;
        Ok(guard)
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        restore(&mut io::stdout().lock());
    }
}

/// Gives the terminal to the shell until the job is resumed. The screen is then blank.
pub(super) fn suspend() -> io::Result<()> {
    #[cfg(unix)]
    {
        restore(&mut io::stdout().lock());
        signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        take()?;
    }
    Ok(())
}

fn take() -> io::Result<()> {
    // The lock keeps a signal from restoring the terminal when it is half taken.
    let mut stdout = io::stdout().lock();
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    execute!(stdout, terminal::EnterAlternateScreen, cursor::Hide)
}

fn restore(stdout: &mut impl Write) {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // These fail only if the terminal has gone.
        let _ = terminal::disable_raw_mode();
        let _ = execute!(
            stdout,
            SetAttribute(Attribute::Reset),
            // After a resize, tmux would carry the rows above the cursor over to the shell.
            terminal::Clear(terminal::ClearType::All),
            cursor::MoveTo(0, 0),
            cursor::Show,
            terminal::LeaveAlternateScreen
        );
    }
}

/// Unwinding would drop the guard too late: the message would vanish with the alternate screen.
fn restore_before_panics() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore(&mut io::stdout().lock());
        report(panic);
    }));
}

/// The program then dies of the signal as it would have done, so that its parent can tell.
#[cfg(unix)]
fn restore_before_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let watch = move || {
        for signal in signals.forever() {
            // Holding the lock to the end keeps any more from being drawn.
            let mut stdout = io::stdout().lock();
            restore(&mut stdout);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

#[cfg(test)]
mod tests {
    use std::process::{Command, Stdio};

    use super::*;

    /// It runs itself again on a terminal, where it panics.
    #[test]
    #[ignore = "needs util-linux's script"]
    fn a_panic_is_reported_after_the_terminal_is_given_back() {
        const IS_INNER: &str = "QUILLSMITH_TEST_PANICS";
        if std::env::var_os(IS_INNER).is_some() {
            let _guard = TerminalGuard::enter().unwrap();
            panic!("on purpose");
        }
        let program = std::env::current_exe().unwrap();
        let inner =
            format!("'{}' --ignored --nocapture terminal_guard; stty -a", program.display());
        let mut script = Command::new("script");
        script.env(IS_INNER, "1").args(["-qc", &inner, "/dev/null"]).stdin(Stdio::null());
        let output = String::from_utf8(script.output().unwrap().stdout).unwrap();
        let places = ["\x1b[?1049h", "\x1b[?25h", "\x1b[?1049l", "on purpose", " icanon"]
            .map(|text| output.find(text).unwrap_or_else(|| panic!("no {text:?} in {output:?}")));
        assert!(places.is_sorted(), "{output:?}");
    }
}
