//! No fight is lost: not to a crash, a bad disk or a second running copy.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use std::{fs, thread};

use fathom::files::journal::{Disk, Keeping};
use fathom::files::{Home, Kept};
use fathom::game::{Game, Opened};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::command_line::{fathom, finish};
use crate::desktop::eventually;
use crate::recordings::{assert_same, duel, duel_text, play, reopened};

/// Long enough never to run out.
const PATIENCE: Duration = Duration::from_secs(60);
const SCRIPT: [&str; 6] = ["start", "attack a b", "next", "undo", "dice a damage 3", "damage b 4"];

#[derive(Default)]
struct Platter {
    written: Vec<u8>,
    /// What a power cut would leave.
    synced: Vec<u8>,
    fails_writes: bool,
    fails_syncs: bool,
}

#[derive(Clone, Default)]
struct TestDisk {
    platter: Arc<Mutex<Platter>>,
    /// No write ends while this is held.
    brake: Arc<Mutex<()>>,
}

fn fail_if(fails: bool) -> io::Result<()> {
    if fails { Err(io::Error::other("the disk is full")) } else { Ok(()) }
}

impl TestDisk {
    fn platter(&self) -> MutexGuard<'_, Platter> {
        self.platter.lock().unwrap()
    }

    fn recording_duel(&self, patience: Duration) -> Game {
        let mut game = duel();
        game.record_to(self.clone(), patience);
        game
    }

    #[track_caller]
    fn comes_to_hold(&self, game: &Game) {
        eventually("the journal catches up", || game.settle(PATIENCE).filter(|keeping| *keeping == Keeping::Written));
        assert_same(&reopened(&self.platter().synced), game);
    }
}

impl Disk for TestDisk {
    /// A write that fails leaves half of its bytes.
    fn write_after(&self, kept: u64, bytes: &[u8]) -> io::Result<()> {
        let _turn = self.brake.lock().unwrap();
        let mut platter = self.platter();
        let outcome = fail_if(platter.fails_writes);
        platter.written.resize(kept as usize, 0);
        platter.written.extend_from_slice(if outcome.is_ok() { bytes } else { &bytes[..bytes.len() / 2] });
        outcome
    }

    /// A sync that fails loses what was waiting for it, as on Linux.
    fn sync(&self) -> io::Result<()> {
        let mut platter = self.platter();
        let Platter { written, synced, fails_syncs, .. } = &mut *platter;
        if *fails_syncs {
            written.iter_mut().skip(synced.len()).for_each(|byte| *byte = 0);
        }
        fail_if(*fails_syncs)?;
        synced.clone_from(written);
        Ok(())
    }
}

fn open(path: &Path) -> Game {
    let Opened { game, warnings, .. } = Game::open(path, 0).unwrap();
    assert!(warnings.0.is_empty(), "{warnings}");
    game
}

/// As the window opens it.
fn resume(home: &Home, path: &Path) -> Game {
    let Opened { mut game, warnings, .. } = Game::open(path, 0).unwrap();
    game.record_at_home(home, Some((path, &warnings)));
    game
}

/// Plays, and gives the file that then holds the game.
#[track_caller]
fn play_and_settle(game: &mut Game, script: &str) -> PathBuf {
    play(game, script);
    assert_eq!(game.settle(PATIENCE), Some(Keeping::Written));
    game.recording_path().unwrap().into()
}

fn duel_at(home: &Home) -> Game {
    let mut game = duel();
    game.record_at_home(home, None);
    game
}

fn wait_until_listed(home: &Home, path: &Path) -> Kept {
    eventually("the recording is listed", || home.kept(10).into_iter().find(|kept| kept.path == path))
}

#[test]
fn a_killed_process_has_kept_every_command_that_it_acknowledged() {
    let folder = tempfile::tempdir().unwrap();
    let lines = || std::iter::once("start").chain(["next", "anyway attack a b", "heal b 50"].into_iter().cycle());
    fs::write(folder.path().join("duel.toml"), duel_text()).unwrap();
    fs::write(folder.path().join("script"), lines().take(5_000).collect::<Vec<_>>().join("\n")).unwrap();
    let (mut unbroken, mut to_come) = (Game::open(&folder.path().join("duel.toml"), 3).unwrap().game, lines());
    let (mut states, mut luck) = (vec![unbroken.battle().snapshot()], ChaCha8Rng::seed_from_u64(6));
    for kill in 0..100 {
        let (mut command, name) = (fathom(), format!("{kill}.dive"));
        command.current_dir(&folder).args("run duel.toml script --json --seed 3 --record".split(' ')).arg(&name);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (mut out, mut replies) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        for _ in 0..luck.random_range(0..30) {
            out.read_line(&mut replies).unwrap();
        }
        thread::sleep(Duration::from_micros(luck.random_range(0..2_000)));
        child.kill().unwrap();
        assert!(!child.wait().unwrap().success(), "kill {kill} came after the script's end");
        out.read_to_string(&mut replies).unwrap();

        let acknowledged = replies.lines().count();
        let Ok(Opened { game, .. }) = Game::open(&folder.path().join(name), 0) else {
            assert_eq!(acknowledged, 0, "kill {kill} left nothing that opens");
            continue;
        };
        let recovered = game.records().len();
        assert!(recovered >= acknowledged, "kill {kill} kept {recovered} of {acknowledged}");
        while states.len() <= recovered {
            play(&mut unbroken, to_come.next().unwrap());
            states.push(unbroken.battle().snapshot());
        }
        assert!(game.battle().snapshot() == states[recovered], "kill {kill} changed the fight");
    }
}

#[test]
fn each_command_is_written_before_it_is_shown_and_then_synced_unasked() {
    let disk = TestDisk::default();
    let mut game = disk.recording_duel(PATIENCE);
    for line in SCRIPT {
        play(&mut game, line);
        let written = disk.platter().written.clone();
        assert_same(&reopened(&written), &game);
        eventually("it is synced", || (disk.platter().synced == written).then_some(()));
    }
}

#[test]
fn a_slow_disk_is_reported_and_stalls_nothing() {
    let disk = TestDisk::default();
    let mut game = disk.recording_duel(Duration::from_millis(1));
    let brake = disk.brake.lock().unwrap();
    for line in SCRIPT {
        play(&mut game, line);
        assert!(matches!(game.keeping(), Some(Keeping::Behind(_))), "after {line}");
    }
    drop(brake);
    disk.comes_to_hold(&game);
}

/// The disk breaks at each step in turn, and is mended once the script is over.
fn loses_nothing_silently(breaks: fn(&mut Platter)) {
    let broken_from = |step: usize| {
        let disk = TestDisk::default();
        let mut game = disk.recording_duel(PATIENCE);
        for (nth, line) in SCRIPT.into_iter().enumerate() {
            if nth == step {
                breaks(&mut disk.platter());
            }
            play(&mut game, line);
            let expected = if nth < step { Keeping::Written } else { Keeping::Failing("the disk is full".into()) };
            assert_eq!(game.settle(PATIENCE), Some(expected), "after {line}, broken from step {step}");
        }
        disk.platter().fails_writes = false;
        disk.platter().fails_syncs = false;
        disk.comes_to_hold(&game);
    };
    // Side by side, because each waits for the journal to try again.
    thread::scope(|scope| {
        for step in 0..SCRIPT.len() {
            scope.spawn(move || broken_from(step));
        }
    });
}

#[test]
fn a_failed_write_is_reported_and_made_good_while_play_goes_on() {
    loses_nothing_silently(|platter| platter.fails_writes = true);
}

#[test]
fn a_failed_sync_is_reported_and_made_good_while_play_goes_on() {
    loses_nothing_silently(|platter| platter.fails_syncs = true);
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_and_used_once_it_can() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home(folder.path().into());
    fs::write(home.recordings(), "in the way").unwrap();
    let mut game = duel_at(&home);
    play(&mut game, "start; next");
    assert!(matches!(game.settle(PATIENCE), Some(Keeping::Failing(_))));
    fs::remove_file(home.recordings()).unwrap();
    eventually("the journal catches up", || game.settle(PATIENCE).filter(|keeping| *keeping == Keeping::Written));
    assert_same(&open(game.recording_path().unwrap()), &game);
}

#[test]
fn two_games_in_one_home_keep_a_file_each() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home(folder.path().into());
    let (mut one, mut other) = (duel_at(&home), duel_at(&home));
    for _ in 0..3 {
        let paths = [play_and_settle(&mut one, "damage a 1"), play_and_settle(&mut other, "damage b 2")];
        assert_same(&open(&paths[0]), &one);
        assert_same(&open(&paths[1]), &other);
    }
}

#[test]
fn a_second_copy_of_a_recording_in_use_goes_on_in_a_file_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home(folder.path().into());
    let mut first = duel_at(&home);
    let path = play_and_settle(&mut first, "start");
    assert!(home.kept(10).is_empty(), "a fight in progress is not offered");
    let mut second = resume(&home, &path);
    let other_path = play_and_settle(&mut second, "damage a 7");
    let outcome = finish(fathom().arg("run").arg(&path).args(["-", "--record"]).arg(&path), "damage a 8");
    assert!(outcome.status == Some(1) && outcome.err.contains("cannot be added to"), "{}", outcome.err);
    play_and_settle(&mut first, "next");
    assert_same(&open(&path), &first);
    assert_same(&open(&other_path), &second);
}

#[test]
fn a_recording_that_has_grown_since_it_was_read_is_not_added_to() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home(folder.path().into());
    let mut first = duel_at(&home);
    let path = play_and_settle(&mut first, "start");
    let Opened { game: mut second, warnings, .. } = Game::open(&path, 0).unwrap();
    play(&mut first, "damage b 9");
    first.close(PATIENCE);
    wait_until_listed(&home, &path);
    second.record_at_home(&home, Some((&path, &warnings)));
    let other_path = play_and_settle(&mut second, "damage a 7");
    assert_same(&open(&path), &first);
    assert_same(&open(&other_path), &second);
}

#[test]
fn a_damaged_recording_is_left_as_it_is_and_continued_in_another() {
    let folder = tempfile::tempdir().unwrap();
    let (home, mut game) = (Home(folder.path().into()), duel());
    play(&mut game, "damage b 1; damage b 2; damage b 3");
    let damaged = String::from_utf8(game.recording()).unwrap().replace("damage b 2", "damage b 9");
    home.write(Path::new("recordings/old.dive"), damaged.as_bytes()).unwrap();
    let path = home.recordings().join("old.dive");
    let mut resumed = resume(&home, &path);
    assert_eq!(resumed.next_undo(), Some("damage b 1"));
    let new_path = play_and_settle(&mut resumed, "start");
    assert_same(&open(&new_path), &resumed);
    assert_eq!(fs::read_to_string(path).unwrap(), damaged);
}

#[test]
fn run_never_records_over_a_damaged_a_newer_or_any_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, whole) = (folder.path().join("old.dive"), String::from_utf8(duel().recording()).unwrap());
    let newer = whole.replace("fathom recording 1", "fathom recording 2");
    for (scene, text, because) in [
        ("old.dive", &whole[..whole.len() - 3], "never written over"),
        ("old.dive", &newer[..], "update Fathom"),
        ("reef", &whole[..], "never written over"),
    ] {
        fs::write(&path, text).unwrap();
        let outcome = finish(fathom().current_dir(&folder).args(["run", scene, "-", "--record", "old.dive"]), "");
        assert!(outcome.status == Some(1) && outcome.err.contains(because), "{}", outcome.err);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn the_home_lists_a_fight_that_was_cut_off_as_such() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home(folder.path().into());
    let (mut crashed, mut closed, mut untouched) = (duel_at(&home), duel_at(&home), duel_at(&home));
    let paths = [play_and_settle(&mut crashed, "start"), play_and_settle(&mut closed, "start")];
    drop(crashed);
    assert_eq!((closed.close(PATIENCE), untouched.close(PATIENCE)), (Some(Keeping::Written), None));
    let kept = paths.map(|path| wait_until_listed(&home, &path));
    assert_eq!((kept[0].name.as_str(), kept[0].was_cut_off, kept[1].was_cut_off), ("Duel", true, false));
    assert_eq!(fs::read_dir(home.recordings()).unwrap().count(), 2);
}

#[test]
fn resuming_keeps_undo_redo_bookmarks_and_dice() {
    const BEFORE: &str = "dice a attack 11 12 13; start; attack a b; next; damage b 5; undo";
    let folder = tempfile::tempdir().unwrap();
    let home = Home(folder.path().into());
    let (mut crashed, mut unbroken) = (duel_at(&home), duel());
    for game in [&mut crashed, &mut unbroken] {
        play(game, BEFORE);
        game.bookmark(2, Some("First blood".into()));
    }
    let path = play_and_settle(&mut crashed, "show");
    drop(crashed);
    let mut resumed = resume(&home, &wait_until_listed(&home, &path).path);
    assert_eq!((resumed.next_undo(), resumed.next_redo()), (Some("next"), Some("damage b 5")));
    assert_eq!(resumed.bookmarks()[&2], "First blood");
    for line in "redo; anyway attack a b; anyway attack b a; undo; undo; undo; undo; undo; attack a b".split(';') {
        play(&mut unbroken, line);
        let path = play_and_settle(&mut resumed, line);
        assert_same(&resumed, &unbroken);
        assert_same(&open(&path), &unbroken);
    }
}
