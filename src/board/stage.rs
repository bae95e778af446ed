//! One audience's camera, meshes and materials, kept in step with what it is to be shown.

use std::sync::Arc;

use bevy::asset::AssetEventSystems;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::image::ImageAddressMode;
use bevy::prelude::*;
use bevy_egui::{EguiPostUpdateSet, egui};

use super::material::{self, BoardMaterial, SeabedMaterial, SpriteMaterial, ViewUniform};
use super::mesh::MeshBuilder;
use super::sprites::sprite_mesh;
use super::textures::{GROUNDS, SPRITES, mipmapped};
use super::veil::VeilMap;
use super::{Cutaway, Lens, pictures, seabed_mesh, theme, warp};
use crate::view::{Board, Picture};

/// In seconds.
const VEIL_FADE: f64 = 0.6;

pub fn plugin(app: &mut App) {
    let mut images = app.world_mut().resource_mut::<Assets<Image>>();
    let textures =
        Textures { grounds: images.add(GROUNDS.clone()), sprites: images.add(SPRITES.clone()), backdrop: None };
    app.add_plugins((material::plugin, warp::plugin))
        .insert_resource(textures)
        .add_observer(set_up_stage)
        .add_systems(PostUpdate, show_shots.after(EguiPostUpdateSet::EndPass).before(AssetEventSystems));
}

/// Each draws on a render layer of its own. Nothing draws layer 0, so whatever lacks a layer is never shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Audience {
    Gm = 1,
    Players = 2,
}

/// One frame of the sea.
#[derive(Clone, Debug, PartialEq)]
pub struct Shot {
    pub board: Arc<Board>,
    pub cutaway: Cutaway,
    pub lens: Lens,
    pub pixels_per_point: f32,
    pub seconds: f64,
    /// How much the fog hides, from 0 to 1.
    pub fog: f32,
}

impl Shot {
    pub fn new(ctx: &egui::Context, board: &Arc<Board>, cutaway: Cutaway, lens: Lens, seconds: f64) -> Self {
        let pixels_per_point = ctx.pixels_per_point();
        super::scripts::cover(ctx, board.tokens.iter().map(|token| token.name.as_str()));
        if board.backdrop.as_ref().is_some_and(|picture| pictures::backdrop(picture).get().is_none()) {
            ctx.request_repaint();
        }
        Self { board: board.clone(), cutaway, lens, pixels_per_point, seconds, fog: 1.0 }
    }

    /// The GM sees through the fog, which only dims what the players do not see.
    pub fn for_gm(self) -> Self {
        Self { fog: 0.3, ..self }
    }
}

/// Makes its entity a camera. Give it a `RenderTarget`, and a `shot` every frame.
#[derive(Component)]
pub struct Stage {
    pub audience: Audience,
    pub shot: Option<Shot>,
}

impl Stage {
    pub const fn new(audience: Audience) -> Self {
        Self { audience, shot: None }
    }
}

#[derive(Resource)]
struct Textures {
    grounds: Handle<Image>,
    sprites: Handle<Image>,
    /// With its height over its width. Both audiences share it.
    backdrop: Option<(Picture, Handle<Image>, f32)>,
}

impl Textures {
    /// `None` until it is decoded.
    fn backdrop(&mut self, picture: &Picture, images: &mut Assets<Image>) -> Option<(Handle<Image>, f32)> {
        if self.backdrop.as_ref().is_none_or(|(known, ..)| known != picture) {
            let decoding = pictures::backdrop(picture);
            let levels = decoding.get().filter(|levels| !levels.is_empty())?;
            let image = images.add(mipmapped(std::slice::from_ref(levels), ImageAddressMode::ClampToEdge));
            self.backdrop = Some((picture.clone(), image, levels[0].height() as f32 / levels[0].width() as f32));
        }
        self.backdrop.as_ref().map(|(_, image, aspect)| (image.clone(), *aspect))
    }
}

#[derive(Component)]
struct Scenery {
    seabed: (Handle<Mesh>, Handle<SeabedMaterial>),
    sprites: (Handle<Mesh>, Handle<SpriteMaterial>),
    shown: Option<Shot>,
    /// With when it last changed.
    veil: Option<(VeilMap, Handle<Image>, f64)>,
    backdrop: Option<(Picture, Handle<Image>, f32)>,
}

fn set_up_stage(
    added: On<Add, Stage>,
    stages: Query<&Stage>,
    textures: Res<Textures>,
    mut meshes: ResMut<Assets<Mesh>>,
    (mut seabeds, mut sprites): (ResMut<Assets<SeabedMaterial>>, ResMut<Assets<SpriteMaterial>>),
    mut commands: Commands,
) -> Result {
    let layer = RenderLayers::layer(stages.get(added.entity)?.audience as usize);
    let view = ViewUniform::default();
    let scenery = Scenery {
        seabed: (
            meshes.add(MeshBuilder::default().build()),
            seabeds.add(BoardMaterial { view, textures: textures.grounds.clone(), veil: None, picture: None }),
        ),
        sprites: (
            meshes.add(MeshBuilder::default().build()),
            sprites.add(BoardMaterial { view, textures: textures.sprites.clone(), veil: None, picture: None }),
        ),
        shown: None,
        veil: None,
        backdrop: None,
    };
    let drawn = |mesh: &Handle<Mesh>| (Mesh2d(mesh.clone()), layer.clone(), NoFrustumCulling, ChildOf(added.entity));
    commands.spawn((drawn(&scenery.seabed.0), MeshMaterial2d(scenery.seabed.1.clone())));
    commands.spawn((drawn(&scenery.sprites.0), MeshMaterial2d(scenery.sprites.1.clone())));
    // The clear colour is also the background of the GM's panels, which then cost nothing to fill.
    // The table's picture comes first, since the GM's may show it.
    let order = if stages.get(added.entity)?.audience == Audience::Players { -3 } else { 0 };
    let camera = Camera { order, clear_color: theme::surround().into(), ..default() };
    commands.entity(added.entity).insert((Camera2d, camera, Msaa::Off, layer, scenery));
    Ok(())
}

fn show_shots(
    mut stages: Query<(&Stage, &mut Scenery)>,
    (mut meshes, mut images, mut textures): (ResMut<Assets<Mesh>>, ResMut<Assets<Image>>, ResMut<Textures>),
    (mut seabeds, mut sprites): (ResMut<Assets<SeabedMaterial>>, ResMut<Assets<SpriteMaterial>>),
) -> Result {
    for (stage, mut scenery) in &mut stages {
        let Some(shot @ Shot { board, .. }) = &stage.shot else { continue };
        let lacks_backdrop = scenery.backdrop.as_ref().map(|(picture, ..)| picture) != board.backdrop.as_ref();
        if lacks_backdrop {
            let load = |picture: &Picture| {
                textures.backdrop(picture, &mut images).map(|(image, aspect)| (picture.clone(), image, aspect))
            };
            scenery.backdrop = board.backdrop.as_ref().and_then(load);
        } else if scenery.shown.as_ref() == Some(shot) {
            continue;
        }
        let shown = scenery.shown.replace(shot.clone());
        let is_same_place = |shown: &Shot| {
            (&shown.board.terrain, shown.board.water, shown.cutaway.roofs)
                == (&board.terrain, board.water, shot.cutaway.roofs)
        };
        if !shown.as_ref().is_some_and(is_same_place) {
            meshes.insert(&scenery.seabed.0, seabed_mesh(&board.terrain, &board.water, shot.cutaway))?;
            meshes.insert(&scenery.sprites.0, sprite_mesh(&board.terrain, &board.water, shot.cutaway))?;
        }
        let old_veil = scenery.veil.as_ref().map(|(map, ..)| map);
        let is_same_light = shown.is_some_and(|shown| VeilMap::is_the_same_for(&shown.board, board));
        if let Some(map) = (!is_same_light).then(|| VeilMap::of(board)).filter(|map| old_veil != Some(map)) {
            let image = images.add(map.image(old_veil));
            scenery.veil = Some((map, image, shot.seconds));
        }
        let Some((map, veil, changed)) = &scenery.veil else { continue };
        let mut view = ViewUniform::of(shot, scenery.backdrop.as_ref().map_or(1.0, |(.., aspect)| *aspect));
        // With motion off the clock stands at 0.
        view.veil_fade =
            if shot.seconds > 0.0 { ((shot.seconds - changed) / VEIL_FADE).clamp(0.0, 1.0) as f32 } else { 1.0 };
        view.veil_frame = map.frame();
        view.fog_strength = board.veil.as_ref().map_or(0.0, |_| shot.fog);
        let picture = scenery.backdrop.as_ref().map(|(_, image, _)| image.clone());
        if let Some((mut seabed, mut sprites)) =
            seabeds.get_mut(&scenery.seabed.1).zip(sprites.get_mut(&scenery.sprites.1))
        {
            (seabed.view, seabed.veil, seabed.picture) = (view, Some(veil.clone()), picture);
            (sprites.view, sprites.veil) = (view, Some(veil.clone()));
        }
    }
    Ok(())
}
