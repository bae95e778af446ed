//! What the GM's window remembers about one open scene, apart from the game itself.

use std::sync::Arc;

use super::Action;
use super::ahead::Ghosts;
use super::autopilot::Autopilot;
use super::build::Workshop;
use super::drag::Carry;
use super::forms::Form;
use super::granting::Terms;
use super::library::Catalogue;
use super::replay::Cinema;
use super::stroke::Stroke;
use super::table::tools::{Kit, Tool};
use super::timer::Timer;
use crate::battle::{Command, Detection, Duration, Refusal, Request};
use crate::board::{Animator, Cutaway, Orbit, Rig, Viewport};
use crate::foresight::Descent;
use crate::game::{Game, Reply};
use crate::space::{Cell, HexSet, Layer};
use crate::view::{Allegiance, Card, GmView, Health, Offer, Preview, RuleRow, Token, TokenId};

/// A refusal or an answer, shown over the board until the next command.
pub struct Notice {
    pub text: String,
    pub is_refusal: bool,
    pub anyway: Option<Command>,
}

/// A value worked out from one state of the game, kept until that or its key changes.
pub struct Memo<K, V>(Option<(Arc<GmView>, K, V)>);

impl<K: PartialEq, V> Memo<K, V> {
    pub fn get(&mut self, game: &Game, key: K, work_out: impl FnOnce(&K) -> V) -> &V {
        self.0.take_if(|(view, known, _)| !Arc::ptr_eq(view, game.gm_view()) || *known != key);
        let entry = self.0.get_or_insert_with(|| {
            let value = work_out(&key);
            (game.gm_view().clone(), key, value)
        });
        &entry.2
    }
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    Build,
    #[default]
    Play,
    Replay,
}

/// What the panel on the right shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Card,
    Library,
    Scene,
    Ahead,
}

#[derive(Default)]
pub struct Desk {
    pub mode: Mode,
    pub side: Side,
    pub kit: Kit,
    pub workshop: Workshop,
    pub catalogue: Catalogue,
    /// Only in Replay.
    pub cinema: Option<Cinema>,
    pub stroke: Stroke,
    pub viewport: Viewport,
    pub has_large_thumbnail: bool,
    pub shows_sight: bool,
    pub shows_editor: bool,
    pub shows_rules: bool,
    pub rule_search: String,
    pub rule_rows: Memo<(), Arc<[RuleRow]>>,
    pub shows_declarations: bool,
    pub guide_step: Option<usize>,
    pub autopilot: Autopilot,
    pub forecasts: Memo<(), Arc<[Card]>>,
    pub ghosts: Memo<(Option<TokenId>, bool), Ghosts>,
    pub wants_ping: bool,
    /// By creature, and by whether its forecast is wanted.
    pub cards: Memo<(TokenId, bool), Option<Arc<Card>>>,
    pub sights: Memo<TokenId, (HexSet, Vec<(TokenId, Detection)>)>,
    pub table_reach: Memo<usize, Arc<Vec<(Cell, u8)>>>,
    /// Requests and actions from this frame's clicks, carried out once the panels are drawn.
    pub outbox: Vec<Request>,
    pub actions: Vec<Action>,
    pub notice: Option<Notice>,

    /// Whose card is shown. `None` follows the turn.
    pub selected: Option<TokenId>,
    /// The action that the next click aims. With none, a click on a foe attacks it.
    pub aim: Option<Offer>,
    pub form: Option<Form>,
    pub terms: Terms,
    /// The dive's form opens as it was last sent.
    pub last_dive: Option<Form>,
    pub descents: Memo<Command, Result<Descent, Refusal>>,
    pub unfinished_dive: Memo<(), Option<Command>>,
    /// What has been typed for each open question.
    pub replies: Vec<String>,
    pub timer: Timer,
    pub carry: Option<Carry>,
    pub party_moves_together: bool,
    /// Where a new creature would be added.
    pub cursor: Option<Cell>,

    /// `None` until the board has been framed.
    pub rig: Option<Rig>,
    pub board_height: f32,
    pub is_3d: bool,
    pub orbit: Orbit,
    pub lifts_all_roofs: bool,
    pub animator: Animator,
    pub previews: Memo<Command, Result<Preview, Refusal>>,
    pub reaches: Memo<(Layer, bool), Vec<(Cell, u8)>>,

    /// What has been typed to correct a line of the log.
    pub correction: String,
    pub command: String,
    pub past_commands: Vec<String>,
    pub wants_command_bar: bool,
    pub shows_help: bool,
    /// The turn order, and the camera, have yet to catch up with a new turn.
    pub scrolls_to_turn: bool,
    pub follows_turn: bool,
    /// The camera has yet to make sure that a new creature is in view.
    pub shows_newcomer: bool,
}

impl Desk {
    pub fn new() -> Self {
        Self { party_moves_together: true, board_height: 1.0, ..Self::default() }
    }

    pub fn send(&mut self, command: Command) {
        self.outbox.push(Request::Do(command));
    }

    /// As one, for one undo.
    pub fn send_all(&mut self, commands: impl IntoIterator<Item = Command>) {
        self.outbox.extend(Command::all(commands.into_iter().collect()).map(Request::Do));
    }

    pub fn set(&mut self, who: &str, key: &str, value: impl ToString) {
        self.send(Command::set(who, key, value));
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_refusal: false, anyway: None });
    }

    pub fn enter(&mut self, game: &Game, mode: Mode) {
        if mode != self.mode {
            (self.mode, self.carry, self.aim, self.form, self.notice) = (mode, None, None, None, None);
            (self.kit.tool, self.side) = (Tool::Pointer, Side::Card);
            self.cinema = (mode == Mode::Replay).then(|| Cinema::new(game));
        }
    }

    pub fn tell(&mut self, problem: String) {
        self.notice = Some(Notice { text: problem, is_refusal: true, anyway: None });
    }

    /// The creature whose card is shown.
    pub fn focus(&self, view: &GmView) -> Option<TokenId> {
        let selected = self.selected.filter(|&id| view.board.token(id).is_some());
        selected.or(view.board.active).or(view.board.tokens.first().map(|token| token.id))
    }

    pub fn token_in_focus<'a>(&self, view: &'a GmView) -> Option<&'a Token> {
        view.board.token(self.focus(view)?)
    }

    /// The roof comes off over whatever is being carried, or else over the creature in focus.
    pub fn cutaway(&self, view: &GmView) -> Cutaway {
        if self.lifts_all_roofs {
            return Cutaway::all(&view.board.terrain);
        }
        let focus = self.token_in_focus(view).map(|token| token.body.cell);
        Cutaway::showing(&view.board.terrain, self.carry.iter().map(|carry| carry.target).chain(focus))
    }

    /// Who a click on a foe is an attack by. In segments nobody has the turn, and it is the creature in focus.
    pub fn actor(&self, view: &GmView) -> Option<TokenId> {
        if view.track.is_some() { self.focus(view) } else { view.board.active }
    }

    pub fn take_result(&mut self, result: &Result<Reply, Refusal>, before: &GmView, after: &GmView, is_adding: bool) {
        self.notice = match result {
            Err(Refusal { reason, anyway, .. }) => {
                Some(Notice { text: reason.clone(), is_refusal: true, anyway: anyway.as_deref().cloned() })
            }
            Ok(Reply { warning: Some(warning), .. }) => {
                let text = format!("{warning}: allowed, on the player's word");
                Some(Notice { text, is_refusal: false, anyway: None })
            }
            Ok(reply) => {
                reply.answer.as_ref().map(|answer| Notice { text: in_words(answer), is_refusal: false, anyway: None })
            }
        };
        if result.is_ok() {
            self.replies.clear();
        }
        if (before.board.round, before.board.active) != (after.board.round, after.board.active) {
            (self.selected, self.aim, self.carry) = (None, None, None);
            (self.scrolls_to_turn, self.follows_turn) = (true, true);
            if self.side == Side::Library && self.mode == Mode::Play {
                self.side = Side::Card;
            }
        }
        self.shows_declarations &=
            after.track.as_ref().map(|track| track.segment) == before.track.as_ref().map(|track| track.segment);
        if is_adding && after.board.tokens.len() > before.board.tokens.len() {
            self.selected = after.board.tokens.iter().map(|token| token.id).max();
            self.shows_newcomer = true;
        }
    }

    /// F also fails a roll, so while both sides stand it takes a second press.
    fn end_fight(&mut self, game: &Game) {
        let standing = |side| {
            let mut tokens = game.gm_view().creatures().map(|(token, _)| token);
            tokens.any(|token| token.allegiance == side && !matches!(token.health, Health::Down | Health::Dead))
        };
        let is_warned = self.notice.as_ref().is_some_and(|notice| notice.anyway == Some(Command::End));
        if is_warned || !(standing(Allegiance::Party) && standing(Allegiance::Foe)) {
            return self.send(Command::End);
        }
        let text = "foes are still standing; F again ends the fight".into();
        self.notice = Some(Notice { text, is_refusal: true, anyway: Some(Command::End) });
    }

    pub fn perform(&mut self, game: &Game, action: Action) {
        let view = game.gm_view();
        let in_fight = view.board.round.is_some();
        let focus = view.creatures().find(|(token, _)| Some(token.id) == self.focus(view)).map(|(_, roster)| roster);
        let one_round = Command::Wait(Duration::Rounds(1));
        if self.cinema.as_mut().is_some_and(|cinema| cinema.takes(action)) {
            return;
        }
        match (action, focus) {
            (Action::Copy | Action::Remove, _) if self.mode == Mode::Build && !self.workshop.selection.is_empty() => {
                let commands = self.workshop.selection.copy_or_remove(view, action == Action::Copy);
                self.send_all(commands);
            }
            (Action::Proceed | Action::Fight | Action::Wait | Action::Delay | Action::Autopilot, _)
                if self.mode == Mode::Build =>
            {
                self.tell("time stands still in Build; F3 goes back to Play".into());
            }
            (Action::Proceed, _) => self.send(if in_fight { Command::Next } else { one_round }),
            (Action::Fight, _) if in_fight => self.end_fight(game),
            (Action::Fight, _) => self.send(Command::Start),
            (Action::Wait, _) => self.send(one_round),
            (Action::Delay, _) if view.track.is_some() => self.shows_declarations ^= true,
            (Action::Autopilot, _) => self.outbox.push(Request::Autopilot),
            (Action::Ahead, _) => self.side = if self.side == Side::Ahead { Side::Card } else { Side::Ahead },
            (Action::Rules, _) => self.shows_rules ^= true,
            (Action::Delay, _) => {
                let active = view.board.active.and_then(|active| view.id_of(active));
                self.outbox.extend(active.map(|who| Request::Do(Command::Delay { who, after: None })));
            }
            (Action::Undo, _) => self.outbox.push(Request::Undo),
            (Action::Redo, _) => self.outbox.push(Request::Redo),
            (Action::Anyway, _) => {
                // The refused click may have opened its target's card, which is not what the GM was after.
                self.selected = None;
                if let Some(command) = self.notice.take().and_then(|notice| notice.anyway) {
                    // While a question waits, an undo only drops it.
                    self.outbox.extend(game.form().map(|_| Request::Undo));
                    self.send(command);
                }
            }
            (Action::Hide, Some(creature)) => self.set(&creature.id, "hidden", !creature.hidden),
            (Action::Copy, Some(creature)) => self.send(Command::Copy { who: creature.id.clone() }),
            (Action::Remove, Some(creature)) => self.send(Command::Remove { who: creature.id.clone() }),
            (Action::Add, _) => (self.side, self.catalogue.wants_focus) = (Side::Library, true),
            (Action::Perspective, _) => self.is_3d ^= true,
            (Action::Frame, _) => self.rig = None,
            (Action::Roofs, _) => self.lifts_all_roofs ^= true,
            (Action::CommandBar, _) => self.wants_command_bar = true,
            (Action::Help, _) => self.shows_help ^= true,
            (Action::Accept, _) => self.outbox.push(Request::Accept),
            (Action::Edit, _) => self.shows_editor ^= true,
            (Action::Sight, _) => self.shows_sight ^= true,
            (Action::Lock, _) => self.viewport.is_locked ^= true,
            (Action::Ping, _) => self.wants_ping = true,
            (Action::Wipe, _) => self.kit.notes = Default::default(),
            (Action::Build, _) => self.enter(game, Mode::Build),
            (Action::Play, _) => self.enter(game, Mode::Play),
            (Action::Replay, _) => self.enter(game, Mode::Replay),
            (Action::Cancel, _) if self.carry.is_some() || self.aim.is_some() || self.form.is_some() => {
                (self.carry, self.aim, self.form) = (None, None, None)
            }
            (Action::Cancel, _) => {
                (self.notice, self.selected, self.shows_help, self.kit.tool, self.side) =
                    (None, None, false, Tool::Pointer, Side::Card);
                self.shows_declarations = false;
                self.workshop.put_down();
            }
            _ => {}
        }
    }
}

/// A query's answer, with JSON's punctuation thinned out.
fn in_words(answer: &serde_json::Value) -> String {
    let mut answer = answer.clone();
    // The turn order and the cards show the creatures better.
    answer
        .as_object_mut()
        .into_iter()
        .for_each(|keys| keys.retain(|key, value| !["creatures", "path"].contains(&key.as_str()) && !value.is_null()));
    answer.to_string().replace('"', "").replace(',', ", ").replace(':', ": ").trim_matches(['{', '}']).into()
}
