//! Takes the terminal over, and gives it back on every way out: a return, a panic or a signal.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::style::{Attribute, SetAttribute};
use crossterm::{cursor, execute, terminal};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static HAS_HOOKS: AtomicBool = AtomicBool::new(false);

/// While it lives the terminal is in raw mode, on its alternate screen, with the cursor hidden.
/// Ctrl-C then arrives as a key, and the holder must act on it.
pub(in crate::cli) struct TerminalGuard(());

impl TerminalGuard {
    pub(in crate::cli) fn enter() -> io::Result<Self> {
        if !HAS_HOOKS.swap(true, Ordering::SeqCst) {
            restore_before_panics();
            #[cfg(unix)]
            restore_before_signals()?;
        }
        // The lock keeps a signal from restoring the terminal when it is half taken.
        let mut stdout = io::stdout().lock();
        terminal::enable_raw_mode()?;
        IS_TAKEN.store(true, Ordering::SeqCst);
        let guard = Self(());
        execute!(stdout, terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(guard)
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        restore(&mut io::stdout().lock());
    }
}

fn restore(stdout: &mut impl Write) {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // These fail only if the terminal has gone.
        let _ = terminal::disable_raw_mode();
        let _ = execute!(
            stdout,
            SetAttribute(Attribute::Reset),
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
