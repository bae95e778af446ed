//! A progress bar for a person, or percentages for the window that started this program.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};

pub struct Progress {
    /// It draws nothing unless standard error is a terminal.
    bar: ProgressBar,
    is_supervised: bool,
    is_cancelled: Arc<AtomicBool>,
}

impl Progress {
    pub fn new(is_supervised: bool) -> Self {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let (on_signal, on_close) = (is_cancelled.clone(), is_cancelled.clone());
        // Without the handler, Ctrl+C still stops the program, and only leaves its draft behind.
        let _ = ctrlc::set_handler(move || on_signal.store(true, Ordering::Relaxed));
        if is_supervised {
            std::thread::spawn(move || {
                let _ = io::copy(&mut io::stdin(), &mut io::sink());
                on_close.store(true, Ordering::Relaxed);
            });
        }
        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} to go. Ctrl+C cancels")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        Self {
            bar: ProgressBar::new(100).with_style(style).with_finish(indicatif::ProgressFinish::AndClear),
            is_supervised,
            is_cancelled,
        }
    }

    /// Takes the share that is done, and gives whether to go on.
    pub fn report(&mut self, done: f32) -> bool {
        let percent = (done * 100.0) as u64;
        if self.is_supervised {
            let _ = writeln!(io::stdout(), "{percent}");
        }
        self.bar.set_position(percent);
        !self.is_cancelled.load(Ordering::Relaxed)
    }
}
