//! The GM's view: everything.

use super::board::in_order;
use super::{Board, Names, Token, TokenId, Track, beats, clock_time};
use crate::battle::{Battle, Disbelieved, Event, Guard, Id, Links, Phase, Turn};
use crate::rules::cold;
use crate::space::Illusion;

#[derive(Clone, Debug, PartialEq)]
pub struct GmView {
    pub board: std::sync::Arc<Board>,
    /// One for each of the board's tokens, in the same order.
    pub roster: Vec<Roster>,
    /// The illusions that still fool the players.
    pub illusions: Vec<Illusion>,
    /// The round, the time and the water, in one line.
    pub status: String,
    /// Only during a fight in segments.
    pub track: Option<Track>,
}

/// What the turn order shows beyond the token.
#[derive(Clone, Debug, PartialEq)]
pub struct Roster {
    /// Its name in commands.
    pub id: String,
    pub initiative: Option<i32>,
    pub has_acted: bool,
    pub is_ready: bool,
    pub is_delaying: bool,
    pub hidden: bool,
    pub is_sketch: bool,
    /// The name of its carrier or its mount.
    pub carried_by: Option<String>,
}

impl TokenId {
    /// The creature behind a token of the GM's view.
    pub fn in_battle(self) -> Id {
        Id::from_index(self.0 as usize)
    }
}

impl GmView {
    /// `latest` are the events to animate.
    pub fn of(battle: &Battle, latest: &[Event]) -> Self {
        let (names, order) = (Names::for_gm(battle), in_order(battle));
        let roster = |&who: &Id| {
            let (sheet, turn) = (battle.sheet(who), battle.get::<Turn>(who));
            let is_set_aside = turn.phase == Phase::Begun && battle.active().is_some_and(|active| active != who);
            Roster {
                id: sheet.id.clone(),
                initiative: turn.initiative.filter(|_| !sheet.is_object()),
                is_ready: battle.get::<Guard>(who).is_ready,
                has_acted: turn.phase == Phase::Done,
                is_delaying: is_set_aside && !turn.caught_unready,
                hidden: sheet.hidden,
                is_sketch: sheet.sketch,
                carried_by: battle.get::<Links>(who).borne_by.map(|bearer| names.label(bearer)),
            }
        };
        let board = Board {
            round: battle.fight().map(|fight| fight.round),
            active: battle.active().and_then(|who| names.token(who)),
            beats: beats::of(latest, &names),
            ..Board::showing(battle, &names, &order, |_, token| token)
        };
        let Disbelieved(disbelieved) = battle.get(Id::SCENE);
        let illusions =
            battle.terrain().seabed().illusions.iter().filter(|illusion| !disbelieved.contains(&illusion.id));
        Self {
            illusions: illusions.cloned().collect(),
            status: status(battle, &board),
            track: Track::of(battle, &names, &order),
            board: board.into(),
            roster: order.iter().map(roster).collect(),
        }
    }

    pub fn creatures(&self) -> impl Iterator<Item = (&Token, &Roster)> {
        self.board.tokens.iter().zip(&self.roster)
    }

    /// A token's name in commands.
    pub fn id_of(&self, token: TokenId) -> Option<String> {
        self.creatures().find(|(known, _)| known.id == token).map(|(_, roster)| roster.id.clone())
    }
}

fn status(battle: &Battle, board: &Board) -> String {
    let water = battle.water();
    let cell = board.active_token().or(board.tokens.first()).map(|token| token.body.cell).unwrap_or_default();
    format!(
        "{} · {} · {}, {} °F · sight {}",
        board.round.map_or("Exploring".into(), |round| if round == 0 {
            "Surprise round".into()
        } else {
            format!("Round {round}")
        }),
        clock_time(battle.numbers().seconds(battle.clock().rounds)),
        water.state,
        cold::temperature_at(battle, cell),
        water.visibility.unwrap_or_default(),
    )
}
