//! Looking at the past: seeking, branching, the timeline and the reels.

use std::fs;

use fathom::export::recap;
use fathom::game::{Cut, Eyes, Game, MilestoneKind, Replay, Sounding};
use fathom::space::Feet;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::dive::{DIVER, FISH, dive};
use crate::properties::{config, crowd};
use crate::recordings::{Moment, PLACE, assert_same, duel, evening, first_total, fixture, play, reopened, shown};

fn live(game: &Game) -> Moment {
    (game.battle().snapshot(), game.gm_view().clone(), game.player_view().clone())
}

/// Sends a line, and notes how it was shown if it makes one more command stand.
fn watch(game: &mut Game, line: &str, moments: &mut Vec<Moment>) {
    let before = game.records().len();
    let _ = game.send_line(line);
    if game.records().len() > before {
        moments.truncate(before + 1);
        moments.push(live(game));
    }
}

#[track_caller]
fn assert_seeks(game: &Game, moments: &[Moment], goals: impl IntoIterator<Item = usize>) {
    let mut replay = Replay::of(game);
    for goal in goals {
        let goal = goal % (replay.end() + 1);
        replay.seek(goal.saturating_sub(1));
        assert!(replay.battle().snapshot() == moments[goal.saturating_sub(1)].0, "before moment {goal}");
        replay.seek(goal);
        assert!(shown(&replay) == moments[goal], "at moment {goal}");
    }
}

proptest! {
    #![proptest_config(config(80))]

    #[test]
    fn seeking_to_any_point_shows_what_play_showed_there(seed: u64, script in evening(), goals in vec(any::<usize>(), 12)) {
        let mut game = crowd(seed).game;
        let mut moments = vec![live(&game)];
        script.iter().for_each(|line| watch(&mut game, line, &mut moments));
        assert_seeks(&game, &moments, goals);
    }
}

/// It has enough changes for a replay to keep snapshots, and the cast grows as it goes.
fn long_game(moments: &mut Vec<Moment>) -> Game {
    let cells: Vec<String> = (0..20).map(|nth| format!("{},{},20", nth % 5 - 2, nth / 5 - 2)).collect();
    let fish: &[&str] = &[FISH];
    let mut game = dive("map.radius = 5", &cells.iter().map(|at| (at.as_str(), fish)).collect::<Vec<_>>()).game;
    moments.push(live(&game));
    for turn in 0..300 {
        let odd = if turn % 50 == 0 { "copy b".into() } else { format!("place a 0,0,{}", 30 + turn % 7 * 5) };
        for line in ["start", "check a swim", odd.as_str(), "end"] {
            watch(&mut game, line, moments);
        }
    }
    assert!(game.history().flatten().map(|event| event.changes.len()).sum::<usize>() > 17_000);
    game
}

#[test]
fn seeking_through_a_long_game_shows_what_play_showed_there() {
    let mut moments = Vec::new();
    let game = long_game(&mut moments);
    assert_seeks(&game, &moments, (0..60).map(|nth| nth * 467));
}

#[test]
fn looking_at_the_past_never_changes_the_fight() {
    let mut game = reopened(&fs::read(fixture("dive")).unwrap());
    let (before, recording, mut replay) = (live(&game), game.recording(), Replay::of(&game));
    for cut in [replay.last_round(), replay.previously(&replay.highlights()), replay.reel(0, 20, Eyes::Gm)].concat() {
        replay.cut_to(&cut, Eyes::Gm);
    }
    replay.profile();
    play(&mut replay.branch(), "damage ana 9; dice bo check 1");
    assert!(live(&game) == before && game.recording() == recording);
    assert_eq!(first_total(&mut game, "check bo swim"), 25);
}

#[test]
fn a_branch_goes_on_from_its_moment_and_is_recorded_as_it_is() {
    let (mut game, mut shorter) = (duel(), duel());
    play(&mut game, "start; attack a b; next; attack b a; damage b 9; undo");
    play(&mut shorter, "start; attack a b");
    game.bookmark(1, Some("kept".into()));
    game.bookmark(4, Some("never happened".into()));
    shorter.bookmark(1, Some("kept".into()));
    let mut replay = Replay::of(&game);
    replay.seek(2);
    let mut branch = replay.branch();
    for line in ["show", "next", "attack b a", "undo", "undo", "undo"] {
        play(&mut branch, line);
        play(&mut shorter, line);
        assert_same(&branch, &shorter);
        assert_same(&reopened(&branch.recording()), &shorter);
    }
}

#[test]
fn loaded_dice_in_a_branch_do_not_depend_on_where_the_replay_has_been() {
    let mut game = duel();
    play(&mut game, "check a swim; check a swim; dice a check 3 4 5 6; check a swim; check a swim");
    let mut replay = Replay::of(&game);
    replay.seek(0);
    replay.seek(3);
    play(&mut game, "undo");
    assert_eq!(first_total(&mut replay.branch(), "check a swim"), first_total(&mut game, "check a swim"));
}

#[test]
fn a_branch_from_any_point_of_a_long_game_starts_later_loaded_dice_afresh() {
    let mut game = long_game(&mut Vec::new());
    play(&mut game, "dice a check 3 4 5");
    let expected = first_total(&mut game, "check a swim");
    for at in (4..1_000).step_by(100) {
        let mut replay = Replay::of(&game);
        replay.seek(at);
        assert_eq!(first_total(&mut replay.branch(), "check a swim"), expected, "from moment {at}");
    }
}

#[test]
fn the_timeline_marks_rounds_criticals_and_deaths_and_suggests_the_best() {
    let mut game = duel();
    play(&mut game, "dice a attack 20; dice a confirm 20; start; attack a b; next; next; damage b 500");
    let replay = Replay::of(&game);
    let marked = |kind| replay.milestones().iter().find(|stone| stone.kind == kind).map(|stone| stone.at);
    assert_eq!([MilestoneKind::Critical, MilestoneKind::Death].map(marked), [Some(2), Some(5)]);
    assert_eq!(replay.rounds().collect::<Vec<_>>(), [(1, 1), (2, 4)]);
    assert_eq!(replay.highlights().into_keys().collect::<Vec<_>>(), [2, 5]);
    assert_eq!(replay.moment_of_line(game.log().len() - 1), 5);
}

#[test]
fn a_surprise_round_is_round_0_of_its_fight() {
    let mut game = duel();
    play(&mut game, "start surprise a; damage b 1; next; damage b 2");
    let replay = Replay::of(&game);
    assert_eq!(replay.rounds().collect::<Vec<_>>(), [(0, 1), (1, 3)]);
    assert_eq!(replay.moments_of([0, 1]), Some([1, 4]));
}

#[test]
fn a_fight_that_ends_in_its_surprise_round_is_no_part_of_the_next() {
    let mut game = duel();
    play(&mut game, "start surprise a; end; start; damage b 1");
    assert_eq!(Replay::of(&game).moments_of([0, 1]), Some([3, 4]));
}

#[test]
fn the_players_are_told_once_that_a_creature_is_unconscious() {
    let story = |keys: &str, script: &str| {
        let mut replay = Replay::of(&dive(PLACE, &[("0,0,20", &[DIVER, keys])]).run(script).game);
        let end = replay.end();
        recap(&mut replay, [0, end], Eyes::Players)
    };
    let drowned = story("air = 0", "dice a breath 1; start; next");
    assert!(drowned.contains("is drowning and unconscious") && !drowned.contains("falls unconscious"), "{drowned}");
    assert!(story("con = 10", "damage a 105").contains("falls unconscious"));
}

#[test]
fn a_film_starts_where_play_does_and_skips_building() {
    let mut game = duel();
    play(&mut game, "build set a name Ana; place b 2,0,20; start; build add c 0,2,20; damage b 1");
    let replay = Replay::of(&game);
    let reel = replay.reel(replay.start_of_play(), replay.end(), Eyes::Gm);
    assert_eq!(reel.iter().map(|cut| cut.at).collect::<Vec<_>>(), [3, 5, 5]);
}

#[test]
fn an_ambush_begins_with_round_0_too() {
    let mut sea = dive("rules = 'classic'", &[("0,0,20", &["skills = { military-tactics = 0 }"]), ("3,0,0", &[])]);
    let replay = Replay::of(&sea.run("dice a check 4; ambush a").game);
    assert_eq!(replay.rounds().collect::<Vec<_>>(), [(0, 1)]);
}

fn length(reel: &[Cut]) -> f32 {
    reel.iter().map(|cut| cut.seconds).sum()
}

#[test]
fn what_the_players_did_not_perceive_takes_no_time() {
    let lengths = |secret: &str| {
        let mut sea = dive(PLACE, &[("0,0,20", &[FISH]), ("1,0,20", &[FISH]), ("-2,0,60", &[FISH, "hidden = true"])]);
        let replay = Replay::of(&sea.run("start; damage b 11; next; next").run(secret).run("next; damage b 3").game);
        assert!(replay.highlights().is_empty());
        [Eyes::Players, Eyes::Gm].map(|eyes| length(&replay.reel(0, replay.end(), eyes)))
    };
    let (quiet, busy) = (
        lengths("show"),
        lengths("move c -2,0,70; damage c 44; add d 2,0,90 { hidden = true }; damage d 99; remove d"),
    );
    assert_eq!(busy[0], quiet[0]);
    assert!(busy[1] > quiet[1]);
}

#[test]
fn previously_on_is_short_skips_the_routine_and_the_undone_and_ends_on_the_present() {
    for count in [1, 6, 40] {
        let mut game = duel();
        play(&mut game, "start");
        for nth in 0..count {
            play(&mut game, "damage b 30; undo; damage b 1; check a swim; next; damage b 1");
            game.bookmark(game.records().len(), Some(format!("Blow {nth}")));
        }
        play(&mut game, "place a 0,0,40");
        let mut replay = Replay::of(&game);
        let reel = replay.previously(game.bookmarks());
        let (last, story) = reel.split_last().unwrap();
        assert!(length(&reel) <= 95.0, "{count} moments last {} s", length(&reel));
        assert!(story.iter().all(|cut| ["start", "damage b 1"].contains(&replay.record(cut.at).command.as_str())));
        assert!(story.iter().filter_map(|cut| cut.caption.as_ref()).eq(game.bookmarks().values()));
        replay.seek(0);
        assert_eq!(replay.cut_to(last, Eyes::Players).board().tokens, game.player_view().board().tokens);
    }
}

#[test]
fn the_profile_follows_depth_and_air() {
    let mut sea = dive(PLACE, &[("0,0,20", &[DIVER, "swim = 20"]), ("2,0,50", &[FISH])]);
    let mut replay = Replay::of(&sea.run("place a 0,0,40; damage b 1; wait 2").game);
    replay.seek(1);
    let sounding = |at, depth, air| Sounding { at, depth: Feet(depth), air };
    let soundings: Vec<_> = replay.profile().into_iter().map(|(.., soundings)| soundings).collect();
    assert_eq!(soundings[0], [sounding(0, 20, Some(20)), sounding(1, 40, Some(20)), sounding(3, 40, Some(18))]);
    assert_eq!((&soundings[1], replay.at()), (&vec![sounding(0, 50, None)], 1));
}
