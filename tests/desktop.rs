//! A private X display with the real program on it, driven as a GM would drive it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

use image::RgbImage;
use serde_json::Value;

use crate::command_line::fathom;

/// Only a failing test ever waits this long.
const PATIENCE: Duration = Duration::from_secs(90);
pub const GM: &str = "^Fathom$";
pub const PLAYERS: &str = "players' view";

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

/// Its fields are dropped in order, so the display goes last.
pub struct Desktop {
    program: Option<Process>,
    replies: Receiver<Value>,
    _window_manager: Process,
    _server: Process,
    pub display: String,
    pub home: tempfile::TempDir,
}

#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        match attempt() {
            Some(value) => return value,
            None => sleep(Duration::from_millis(100)),
        }
    }
    panic!("gave up waiting until {what}")
}

impl Desktop {
    pub fn new() -> Self {
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "2700x800x24", "-noreset"])
            .stdout(Stdio::piped())
            .spawn();
        let mut server = Process(server.expect("Xvfb is installed"));
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let manager = Command::new("openbox")
            .env("DISPLAY", &display)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("openbox is installed");
        let desktop = Self {
            program: None,
            replies: mpsc::channel().1,
            _window_manager: Process(manager),
            _server: server,
            display,
            home: tempfile::tempdir().unwrap(),
        };
        eventually("the window manager is up", || desktop.tool("xdotool", "get_num_desktops"));
        desktop
    }

    /// It first kills any copy that is running.
    pub fn launch(&mut self, args: &[&str]) {
        self.program = None;
        eventually("the last window is gone", || self.find(GM).is_none().then_some(()));
        let mut program = fathom()
            .args(args)
            .arg("--json")
            .env("DISPLAY", &self.display)
            .env("FATHOM_HOME", self.home.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (lines, (sender, replies)) = (BufReader::new(program.stdout.take().unwrap()).lines(), mpsc::channel());
        spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| sender.send(serde_json::from_str(&line).unwrap()))
        });
        (self.program, self.replies) = (Some(Process(program)), replies);
        self.arrange(GM, 0);
    }

    fn tool(&self, name: &str, args: &str) -> Option<Vec<u8>> {
        self.tool_with(name, &args.split(' ').collect::<Vec<_>>())
    }

    fn tool_with(&self, name: &str, args: &[&str]) -> Option<Vec<u8>> {
        let output = Command::new(name)
            .args(args)
            .env("DISPLAY", &self.display)
            .output()
            .unwrap_or_else(|_| panic!("{name} is installed"));
        output.status.success().then_some(output.stdout)
    }

    pub fn find(&self, title: &str) -> Option<String> {
        let found = self.tool_with("xdotool", &["search", "--onlyvisible", "--name", title])?;
        String::from_utf8(found).ok()?.lines().next().map(String::from)
    }

    pub fn has_keyboard(&self, title: &str) -> bool {
        self.tool("xdotool", "getactivewindow")
            .is_some_and(|active| active.trim_ascii() == self.window(title).as_bytes())
    }

    fn window(&self, title: &str) -> String {
        eventually("the window is open", || self.find(title))
    }

    /// Moves a window sideways, and gives the keyboard to the GM's.
    pub fn arrange(&self, title: &str, x: i32) {
        self.xdotool(&format!("windowmove {} {x} 0 windowactivate --sync {}", self.window(title), self.window(GM)));
    }

    #[track_caller]
    pub fn xdotool(&self, args: &str) {
        assert!(self.tool("xdotool", args).is_some(), "xdotool {args}");
    }

    pub fn point_at(&self, [x, y]: [f32; 2]) {
        self.xdotool(&format!("mousemove --window {} {x:.0} {y:.0}", self.window(GM)));
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.xdotool(&format!("windowsize {} {width} {height}", self.window(GM)));
        self.picture_where(GM, "it has its new size", |picture| picture.dimensions() == (width, height));
    }

    /// Asks a window to close, as its title bar's button would.
    pub fn close(&self, title: &str) {
        self.xdotool(&format!("windowactivate --sync {} key alt+F4", self.window(title)));
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        self.program.as_mut()?.0.try_wait().unwrap()?.code()
    }

    #[track_caller]
    pub fn picture_where(&self, title: &str, what: &str, holds: impl Fn(&RgbImage) -> bool) -> RgbImage {
        eventually(what, || {
            let png = self.tool("import", &format!("-silent -window {} png24:-", self.window(title)))?;
            Some(image::load_from_memory(&png).ok()?.to_rgb8()).filter(&holds)
        })
    }

    /// Does something, and waits until the GM's window shows that it has noticed.
    #[track_caller]
    pub fn until_redrawn(&self, gesture: impl FnOnce()) {
        let before = self.picture_where(GM, "it is drawn", |_| true);
        gesture();
        self.picture_where(GM, "it answers the gesture", |picture| *picture != before);
    }

    /// Waits for the next command that the window carries out, which must begin with these words, and be accepted.
    #[track_caller]
    pub fn expect(&self, command: &str) -> Value {
        let reply = self.replies.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("`{command}` never came"));
        let is_it =
            reply["command"].as_str().is_some_and(|given| format!("{given} ").starts_with(&format!("{command} ")));
        assert!(is_it && reply["refused"].is_null(), "`{command}` was expected, and not {reply}");
        reply
    }

    /// Types a line into the command bar, and gives its answer.
    #[track_caller]
    pub fn enter(&self, command: &str) -> Value {
        self.xdotool("key Return");
        self.tool_with("xdotool", &["type", command]);
        self.xdotool("key Return");
        self.expect(command)["answer"].clone()
    }
}
