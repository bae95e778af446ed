//! What the panels ask of a game that changes nothing: cards, previews, reach and sight.

use super::Game;
use crate::battle::{Command, Detection, Fact, Id, Links, Position, Refusal, Request, Turn};
use crate::foresight;
use crate::rules::movement::Reach;
use crate::rules::{falling, fog, senses};
use crate::space::{Body, Cell, Hex, HexSet, Medium, Step};
use crate::view::{self, Card, Preview, TokenId};

impl Game {
    pub fn card(&self, token: TokenId) -> Option<Card> {
        Card::of(&self.battle, token.in_battle())
    }

    /// With the forecast of its way to air after the air that it has.
    pub fn card_with_forecast(&self, token: TokenId) -> Option<Card> {
        let mut card = self.card(token)?;
        let after_air = card.outlook.len().min(1);
        card.outlook.splice(after_air..after_air, foresight::forecast(&self.battle, token.in_battle()).outlook());
        Some(card)
    }

    /// What a click on a foe does: a squeeze if the hold on it is still to be kept this turn, and otherwise an attack.
    pub fn usual_attack(&self, who: TokenId, target: TokenId) -> Option<Command> {
        let must_keep_hold = self.battle.find::<Links>(who.in_battle())?.holds == Some(target.in_battle())
            && !self.battle.get::<Turn>(who.in_battle()).has_held;
        let (who, target) = (self.views.gm.id_of(who)?, self.views.gm.id_of(target)?);
        if !must_keep_hold {
            return Some(Command::Attack { who, target, weapon: None, nonlethal: false });
        }
        match Request::parse(&format!("grapple {who} {target} damage"))? {
            Ok(Request::Do(squeeze)) => Some(squeeze),
            _ => None,
        }
    }

    pub fn preview(&self, command: &Command) -> Result<Preview, Refusal> {
        let mut preview = Preview::of(&self.battle, command, self.asks)?;
        // The party's move has a warning of its own, for whoever runs out on the way.
        if !matches!(command, Command::Lead { .. }) {
            preview.warnings.extend(foresight::air_warning(&self.battle, command));
        }
        Ok(preview)
    }

    /// The latest long dive, while the party is still at the depth where that stopped short.
    pub fn unfinished_dive(&self) -> Option<Command> {
        let (dive, reached) = self.records().iter().rev().find_map(|record| {
            let reached = record.events.iter().find_map(|event| match event.fact {
                Fact::Dived { depth, .. } => Some(depth),
                _ => None,
            })?;
            // A rest ends with the same fact.
            let Ok(Request::Do(command)) = Request::parse(&record.command)? else { return None };
            command.dive_goal().is_some().then_some((command, reached))
        })?;
        let is_there = self.battle.party().any(|(_, body)| body.cell.depth() == reached);
        (is_there && dive.dive_goal() != Some(reached) && self.battle.fight().is_none()).then_some(dive)
    }

    /// Of the cells that `cell_in` picks, those that the active creature can still stop in, with the actions that each takes.
    pub fn reach(&self, cell_in: impl Fn(Hex) -> Cell) -> Vec<(Cell, u8)> {
        self.battle.active().map(|who| Reach::of(&self.battle, who).cells(cell_in)).unwrap_or_default()
    }

    /// The same as far as the players can tell, and only on the turn of one of the party whom they see.
    pub fn reach_for_players(&self, cell_in: impl Fn(Hex) -> Cell) -> Vec<(Cell, u8)> {
        let is_theirs =
            |&who: &Id| self.battle.is_seen(who) && self.battle.sheet(who).side.is_party() && self.held_at.is_none();
        let Some(who) = self.battle.active().filter(is_theirs) else { return Vec::new() };
        let known = view::as_the_party_knows_it(&self.battle, &self.views.players.board().terrain);
        known.find::<Position>(who).map(|_| Reach::of(&known, who).cells(cell_in)).unwrap_or_default()
    }

    /// Whether a move goes from firm ground at a height into the water.
    fn is_over_the_side(&self, body: Body, to: Cell) -> bool {
        let terrain = self.battle.terrain();
        body.cell.layer < -1 && terrain.meets_rock(body, Step::DOWN) && terrain.medium(to) != Medium::Air
    }

    /// Over the side and within a leap, anyone would jump and not climb.
    pub fn would_jump(&self, body: Body, to: Cell) -> bool {
        self.is_over_the_side(body, to) && falling::leap(self.battle.terrain(), body, to).is_some()
    }

    /// For a move over the side that a jump cannot make.
    pub fn jump_hint(&self, command: &Command) -> Option<String> {
        let (Command::Move { who, to } | Command::Lead { who, to }) = command else { return None };
        let body = self.battle.body(self.battle.named(who).ok()?);
        (self.is_over_the_side(body, *to) && !self.would_jump(body, *to))
            .then(|| format!("To jump in, aim within {} of where it stands", falling::LEAP))
    }

    /// The hexes that a creature sees.
    pub fn field_of_view(&self, token: TokenId) -> HexSet {
        fog::field_of_view(&self.battle, token.in_battle())
    }

    /// Everyone that a creature has line of effect to, and how aware of each it is.
    pub fn lines_from(&self, token: TokenId) -> Vec<(TokenId, Detection)> {
        let (board, viewer) = (&self.views.gm.board, token.in_battle());
        let reached = board
            .tokens
            .iter()
            .filter(|other| other.id != token && board.terrain.has_line(self.battle.body(viewer), other.body));
        reached.map(|other| (other.id, senses::detection(&self.battle, viewer, other.id.in_battle()))).collect()
    }
}
