//! The built program, with no display.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn fathom() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fathom"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("FATHOM_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

pub fn finish(command: &mut Command, input: &str) -> Outcome {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A program that refuses its arguments may be gone before its input is written.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

fn run(args: &str, input: &str) -> Outcome {
    finish(fathom().args(args.split_whitespace()), input)
}

#[test]
fn json_gives_one_object_for_each_command() {
    let script = "# a comment\r\n\r\ndice maren swim 4\rwait 1  # all hold\nfly away\nmeasure 0,0,5 1,0,5\n";
    let outcome = run("run reef - --json --keep-going --seed 1", script);
    let replies: Vec<Value> = outcome.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((outcome.status, replies.len()), (Some(1), 4));
    assert_eq!(
        replies[1]["rolls"][0],
        json!({ "who": "maren", "kind": "swim", "dice": "1d20", "modifier": 9, "total": 13, "target": 10 })
    );
    assert_eq!(replies[2]["refused"], "`fly` is not a command");
    assert_eq!(
        replies[3],
        json!({ "refused": null, "rolls": [], "answer": { "distance": 5, "line": true, "cover": "none" } })
    );
    assert!(outcome.err.starts_with("standard input:5: refused"));
}

#[test]
fn a_script_stops_at_its_first_refusal() {
    let outcome = run("run reef -", "start\nstart\nend\n");
    assert!(outcome.status == Some(1) && outcome.out.contains("The fight begins.") && !outcome.out.contains("over"));
}

#[test]
fn check_counts_what_a_scene_holds() {
    let outcome = run("check wreck --json", "");
    let report: Value = serde_json::from_str(&outcome.out).unwrap();
    assert_eq!(outcome.status, Some(0));
    assert_eq!(["hexes", "doors", "lights", "creatures"].map(|key| report[key].as_u64().unwrap()), [494, 1, 1, 9]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_scene_can_come_through_a_pipe() {
    let outcome = run("check /dev/stdin", "name = 'The piped lagoon'\nmap.radius = 1\n");
    assert!(outcome.out.starts_with("The piped lagoon is valid: 7 hexes"), "{}", outcome.err);
}

#[test]
fn bad_input_exits_with_one_and_wrong_usage_with_two() {
    for (args, status) in [
        ("check nowhere.toml", 1),
        ("run reef nowhere.txt", 1),
        ("nowhere.toml", 1),
        ("run reef", 2),
        ("export reef -o x.bmp", 2),
    ] {
        let outcome = run(args, "");
        assert!(outcome.status == Some(status) && !outcome.err.contains("panic"), "{args}: {}", outcome.err);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_what_to_install() {
    let outcome = run("", "");
    assert_eq!((outcome.status, outcome.err.lines().count()), (Some(1), 1), "{}", outcome.err);
    assert!(outcome.err.contains("install xwayland"));
}
