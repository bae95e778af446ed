//! The players' view. Everything that reaches their window passes through the filters here, in
//! `perceived` and in `chart`, and each lets through only what it names.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::board::in_order;
use super::chart::Known;
use super::perceived::perceived;
use super::{Allegiance, AreaView, Board, Caption, Charter, Names, ShownDie, Token, TokenId, beats};
use crate::battle::{Area, Battle, Condition, Detection, Event, Id, Sighted, Water};
use crate::rules::sight;
use crate::space::Cell;

/// Only this module can make one, so whatever is drawn from it keeps the GM's secrets.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlayerView {
    #[serde(flatten)]
    board: Arc<Board>,
    caption: Option<String>,
    dice: Vec<ShownDie>,
}

impl PlayerView {
    /// `latest` are the events to animate, and `captions` go back from the newest.
    pub fn of<'a>(
        battle: &Battle,
        latest: &[Event],
        captions: impl Iterator<Item = &'a Caption> + Clone,
        charter: &mut Charter,
    ) -> Self {
        let names = Names::for_players(battle);
        let mut seen = in_order(battle);
        seen.retain(|&who| battle.is_seen(who));
        if battle.fight().is_none() {
            seen.sort_by_key(|&who| battle.get::<Sighted>(who).rank);
        }
        let turn = battle.fight().map(|fight| match fight.active.filter(|&who| battle.is_seen(who)) {
            Some(active) => (fight.round, Some(active)),
            None if fight.active.is_none() => (fight.round, None),
            None => fight.last_seen_turn.map_or((1, seen.first().copied()), |(round, who)| (round, Some(who))),
        });
        let board = Board {
            terrain: charter.chart(battle),
            water: Water { temperature: None, ..*battle.water() },
            round: turn.map(|(round, _)| round),
            active: turn.and_then(|(_, who)| names.token(who.filter(|who| seen.contains(who))?)),
            beats: beats::of(&perceived(battle, latest), &names),
            areas: battle.areas().iter().filter_map(|area| apparent_area(battle, area)).collect(),
            blips: blips(battle),
            trails: trails(battle, &names, captions.clone()),
            ..Board::showing(battle, &names, &seen, |who, token| apparent(battle, who, token))
        };
        let caption = captions.take(1).find(|caption| caption.about.iter().all(|&who| battle.is_seen(who)));
        Self {
            board: board.into(),
            caption: caption.map(|caption| caption.text.clone()).filter(|text| !text.is_empty()),
            dice: caption.map(|caption| caption.dice.clone()).unwrap_or_default(),
        }
    }

    /// The GM's own board, for when the GM chooses to show the table everything.
    pub fn all_revealed(board: &Board, caption: Option<String>) -> Self {
        let tokens =
            board.tokens.iter().map(|token| Token { detection: Detection::Observed, ..token.clone() }).collect();
        Self { board: Board { veil: None, tokens, ..board.clone() }.into(), caption, dice: Vec::new() }
    }

    /// The same with other words under it.
    pub fn captioned(&self, caption: String) -> Self {
        Self { board: self.board.clone(), caption: Some(caption), dice: Vec::new() }
    }

    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    pub fn caption(&self) -> Option<&str> {
        self.caption.as_deref()
    }

    pub fn dice(&self) -> &[ShownDie] {
        &self.dice
    }
}

/// In the order of their places, which says nothing of who they are.
fn blips(battle: &Battle) -> Vec<Cell> {
    let located = battle.bodies().filter(|&(who, _)| battle.get::<Sighted>(who).now == Detection::Located);
    let mut blips: Vec<Cell> = located.map(|(_, body)| body.cell).collect();
    blips.sort_by_key(|cell| (cell.hex.x, cell.hex.y, cell.layer));
    blips
}

/// A trail lasts through the turn in which it is made and the next, unless the creature moves by itself.
fn trails<'a>(battle: &Battle, names: &Names, captions: impl Iterator<Item = &'a Caption>) -> Vec<(TokenId, Cell)> {
    const TURNS: usize = 2;
    const MOST_CAPTIONS: usize = 100;
    // For each creature: where its figure stands, and whether anything earlier is settled.
    let (mut figures, mut turns) = (BTreeMap::<Id, (Option<Cell>, bool)>::new(), 0);
    for caption in captions.take(MOST_CAPTIONS) {
        for &(who, from) in caption.moves.iter().rev() {
            let figure = figures.entry(who).or_default();
            if !figure.1 {
                *figure = (from.or(figure.0), from.is_none());
            }
        }
        turns += usize::from(caption.ends_a_turn);
        if turns == TURNS {
            break;
        }
    }
    let trail = |(who, (from, _)): (Id, (Option<Cell>, bool))| {
        Some((names.token(who)?, from.filter(|from| battle.is_seen(who) && from.hex != battle.body(who).cell.hex)?))
    };
    let mut trails: Vec<_> = figures.into_iter().filter_map(trail).collect();
    trails.sort_by_key(|(token, _)| *token);
    trails
}

/// Whether they may know its plans, and its powers by name.
pub(super) fn is_open_with_the_players(battle: &Battle, who: Id) -> bool {
    battle.sheet(who).side.is_party() && !battle.sheet(who).is_disguised()
}

/// The GM's name for a part of the place could give away its heat, its liquid or its harm.
fn apparent_name(area: &Area) -> &str {
    if area.temperature.is_none() && area.liquid.is_none() && area.power.is_none() {
        &area.name
    } else if area.conceals || area.visibility.is_some() {
        "murk"
    } else {
        "strange water"
    }
}

/// A foe's area shows only once it is in sight, and without its name.
fn apparent_area(battle: &Battle, area: &Area) -> Option<AreaView> {
    let volume = Known::new(battle.seeming_terrain(), battle.get(Id::SCENE)).part_of(&area.volume);
    let view = (!volume.is_empty()).then(|| AreaView { volume: volume.into(), ..AreaView::of(area) })?;
    if area.maker == Id::SCENE {
        return Some(AreaView { name: apparent_name(area).into(), ..view });
    }
    if is_open_with_the_players(battle, area.maker) {
        return Some(view);
    }
    sight::is_in_view(battle, &area.volume).then(|| AreaView { name: "a power".into(), ..view })
}

/// A token with only what can be told by looking at it. The party's own numbers are no secret.
fn apparent(battle: &Battle, who: Id, token: Token) -> Token {
    let Token {
        id,
        name,
        number,
        body,
        health,
        mut conditions,
        mut marks,
        is_object,
        drift,
        lamp,
        glow,
        is_miniature,
        ..
    } = token;
    // Even on the party, an effect that does not show is the GM's to tell of.
    marks.retain(|mark| mark.apparent);
    let (is_ours, disguise) = (token.allegiance == Allegiance::Party, battle.sheet(who).public_emblem);
    conditions.retain(|&condition| is_ours || is_apparent(condition));
    let (hp, air, safe_depths) = if is_ours { (token.hp, token.air, token.safe_depths) } else { (None, None, None) };
    Token {
        id,
        name,
        number,
        initial: None,
        emblem: disguise.unwrap_or(token.emblem),
        picture: token.picture.filter(|_| disguise.is_none()),
        allegiance: if token.detection == Detection::Unnoticed { Allegiance::Neutral } else { token.allegiance },
        body,
        health,
        hp,
        air,
        clock: token.clock.filter(|_| is_ours),
        conditions,
        marks,
        is_object,
        drift,
        safe_depths,
        lamp,
        glow,
        is_miniature,
        detection: Detection::Observed,
        is_false: false,
    }
}

pub(super) fn is_apparent(condition: Condition) -> bool {
    use Condition::{Dead, Drowning, OffBalance, Unconscious, Wounded};
    matches!(condition, Dead | Drowning | Unconscious | OffBalance | Wounded)
}
