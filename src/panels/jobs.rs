//! Work that takes longer than a frame: file dialogs, opening, and exports. Each ends in an errand.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use bevy_egui::egui::{self, Align2, Key, ProgressBar, TextEdit, vec2};

use super::errands::{Errand, Purpose};
use super::widgets::{self, floating, muted};
use crate::battle::id_from;
use crate::files::import::FileKind;
use crate::files::recording::ENDING;

#[derive(Clone, Debug, PartialEq)]
pub struct ExportOrder {
    pub ending: &'static str,
    /// For `fathom export`.
    pub options: Vec<String>,
}

#[derive(Default)]
pub struct Progress {
    pub percent: AtomicU32,
    pub is_cancelled: AtomicBool,
}

impl Progress {
    /// Takes the share that is done, and gives whether to go on.
    pub fn report(&self, done: f32) -> bool {
        self.percent.store((done * 100.0) as u32, Ordering::Relaxed);
        !self.is_cancelled.load(Ordering::Relaxed)
    }
}

struct Job {
    /// Empty for one that shows itself.
    title: &'static str,
    progress: Arc<Progress>,
    began: Instant,
    thread: JoinHandle<Errand>,
}

#[derive(Default)]
pub struct Jobs {
    running: Vec<Job>,
    /// A path being typed, on a system that has no file dialog.
    typing: Option<(Purpose, String)>,
    asked: Option<(Purpose, String)>,
}

impl Jobs {
    pub fn is_busy(&self) -> bool {
        !self.running.is_empty()
    }

    pub fn spawn(
        &mut self,
        title: &'static str,
        work: impl FnOnce(&Progress) -> Result<Errand, Box<dyn Error>> + Send + 'static,
    ) {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        let thread =
            thread::spawn(move || work(&shared).unwrap_or_else(|problem| Errand::Complain(problem.to_string())));
        self.running.push(Job { title, progress, began: Instant::now(), thread });
    }

    /// Opens the system's own dialog.
    pub fn pick(&mut self, purpose: Purpose, scene: Option<&str>, recent: &[PathBuf]) -> Result<(), &'static str> {
        if self.asked.is_some() {
            return Err("a file dialog is already open, perhaps behind this window");
        }
        let everything =
            [&["toml", "fathom", ENDING][..], &FileKind::MAPS, &FileKind::PICTURES, &FileKind::TEXTS].concat();
        let (title, endings, saves) = match &purpose {
            Purpose::Open => ("Open or import", everything, false),
            Purpose::SaveAs => ("Save the scene", vec!["toml"], true),
            Purpose::Rules => ("Use a rule set", vec!["toml"], false),
            Purpose::SaveRules => ("Save the rule set", vec!["toml"], true),
            Purpose::Pack => ("Pack the scene", vec!["fathom"], true),
            Purpose::Export(order) => ("Export", vec![order.ending], true),
            _ => ("Choose a picture", FileKind::PICTURES.into(), false),
        };
        let folder = recent
            .first()
            .and_then(|path| path.parent())
            .map(PathBuf::from)
            .or_else(|| std::env::current_dir().ok())
            .unwrap_or_default();
        let scene = if purpose == Purpose::SaveRules { Some("house rules") } else { scene };
        let name = if saves { format!("{}.{}", id_from(scene.unwrap_or_default()), endings[0]) } else { String::new() };
        self.asked = Some((purpose.clone(), folder.join(&name).display().to_string()));
        let dialog =
            rfd::AsyncFileDialog::new().set_title(title).set_directory(folder).add_filter(endings.join(", "), &endings);
        let answer: std::pin::Pin<Box<dyn Future<Output = _> + Send>> =
            if saves { Box::pin(dialog.set_file_name(name).save_file()) } else { Box::pin(dialog.pick_file()) };
        self.spawn("", move |_| {
            Ok(bevy::tasks::block_on(answer)
                .map_or(Errand::Send(Vec::new()), |file| Errand::Picked(purpose, file.path().into())))
        });
        Ok(())
    }

    /// Another copy of the program draws it, so that play goes on.
    pub fn export(&mut self, order: ExportOrder, path: PathBuf, recording: Vec<u8>) {
        let out = if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(order.ending)) {
            path
        } else {
            path.with_added_extension(order.ending)
        };
        self.spawn("Exporting", move |progress| {
            run_export(&order, &out, &recording, progress)?;
            Ok(Errand::Say(format!("exported to {}", out.display())))
        });
    }

    pub fn show(&mut self, ctx: &egui::Context, errands: &mut Vec<Errand>) {
        // A dialog that is over this soon was never shown.
        const NO_DIALOG: Duration = Duration::from_millis(700);
        for job in self.running.extract_if(.., |job| job.thread.is_finished()) {
            let errand = job.thread.join().unwrap_or_else(|_| Errand::Complain(format!("{} failed", job.title)));
            let asked = self.asked.take_if(|_| job.title.is_empty());
            self.typing = asked
                .filter(|_| job.began.elapsed() < NO_DIALOG && !matches!(errand, Errand::Picked(..)))
                .or(self.typing.take());
            errands.extend((!job.progress.is_cancelled.load(Ordering::Relaxed)).then_some(errand));
        }
        if let Some(job) =
            self.running.iter().find(|job| !job.title.is_empty() && job.began.elapsed().as_millis() > 200)
        {
            floating(ctx, "job", (ctx.viewport_rect().center_top() + vec2(0.0, 56.0), Align2::CENTER_TOP), |ui| {
                ui.horizontal(|ui| {
                    ui.label(job.title);
                    ui.add(
                        ProgressBar::new(job.progress.percent.load(Ordering::Relaxed) as f32 / 100.0)
                            .desired_width(180.0)
                            .desired_height(8.0),
                    );
                    job.progress.is_cancelled.fetch_or(ui.button("Cancel").clicked(), Ordering::Relaxed);
                })
            });
        }
        self.typing.take_if(|(purpose, text)| !type_path(ctx, purpose, text, errands));
    }
}

/// Gives whether it is still open.
fn type_path(ctx: &egui::Context, purpose: &Purpose, text: &mut String, errands: &mut Vec<Errand>) -> bool {
    let mut is_done = false;
    let is_open = widgets::dialog(ctx, "Type the file's path", |ui| {
        ui.label(muted("This system has no file dialog. Installing xdg-desktop-portal or zenity adds one."));
        let field = ui.add(TextEdit::singleline(text).desired_width(480.0).margin(6));
        let replaces = matches!(purpose, Purpose::SaveAs | Purpose::SaveRules | Purpose::Pack | Purpose::Export(_))
            && Path::new(text.trim()).is_file();
        is_done = ui.button(if replaces { "Write over the file that is there" } else { "Done" }).clicked()
            || (!replaces && ui.input(|input| input.key_pressed(Key::Enter)));
        field.request_focus();
    });
    errands.extend(is_done.then(|| Errand::Picked(purpose.clone(), text.trim().into())));
    is_open && !is_done
}

fn run_export(order: &ExportOrder, out: &Path, recording: &[u8], progress: &Progress) -> Result<(), Box<dyn Error>> {
    let mut source = tempfile::NamedTempFile::new()?;
    source.write_all(recording)?;
    let mut command = Command::new(std::env::current_exe()?);
    command
        .args(["export", "--supervised"])
        .arg(source.path())
        .args(&order.options)
        .arg("-o")
        .arg(std::path::absolute(out)?);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let (mut leash, report) = (child.stdin.take(), child.stdout.take().ok_or("the export does not answer")?);
    for line in BufReader::new(report).lines().map_while(Result::ok) {
        progress.percent.store(line.parse().unwrap_or(0), Ordering::Relaxed);
        leash.take_if(|_| progress.is_cancelled.load(Ordering::Relaxed));
    }
    let outcome = child.wait_with_output()?;
    if outcome.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&outcome.stderr).trim().into()) }
}
