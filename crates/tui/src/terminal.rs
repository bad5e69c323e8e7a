//! Takes the terminal over, and gives it back however the game ends.

use std::io::{self, Stdout};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::{panic, thread};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::execute;
use ratatui::crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};

use super::app::App;
use super::screen;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Dropping it restores the terminal.
pub(super) struct FullScreen(Terminal<CrosstermBackend<Stdout>>);

impl FullScreen {
    pub(super) fn enter() -> io::Result<FullScreen> {
        let screen = FullScreen(Terminal::new(CrosstermBackend::new(io::stdout()))?);
        restore_before_a_panic_is_printed();
        enable_raw_mode()?;
        IS_TAKEN.store(true, SeqCst);
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            Clear(ClearType::All),
            EnableMouseCapture
        )?;
        Ok(screen)
    }

    pub(super) fn draw(&mut self, app: &mut App) -> io::Result<()> {
        if std::mem::take(&mut app.wants_repaint) {
            let area = self.0.get_frame().area();
            self.0.resize(area)?;
        }
        let drawn = self.0.draw(|frame| screen::draw(app, frame.buffer_mut()))?;
        app.area = drawn.area;
        Ok(())
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

/// The message would otherwise vanish with the alternate screen. A strategy's panic is on another
/// thread, and the game goes on.
fn restore_before_a_panic_is_printed() {
    let (owner, usual_hook) = (thread::current().id(), panic::take_hook());
    panic::set_hook(Box::new(move |info| {
        if thread::current().id() == owner {
            restore();
        }
        usual_hook(info);
    }));
}

/// Errors are dropped: they mean that the terminal is gone.
fn restore() {
    if IS_TAKEN.swap(false, SeqCst) {
        let _ = execute!(
            io::stdout(),
            DisableMouseCapture,
            LeaveAlternateScreen,
            Show
        );
        let _ = disable_raw_mode();
    }
}
