//! One audience's camera, meshes and materials, kept in step with what it is to be shown.

use bevy::asset::AssetEventSystems;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::prelude::*;
use bevy_egui::{EguiPostUpdateSet, egui};

use super::material::{self, BoardMaterial, SeabedMaterial, SpriteMaterial, ViewUniform};
use super::mesh::MeshBuilder;
use super::sprites::sprite_mesh;
use super::textures::{GROUNDS, SPRITES};
use super::{Cutaway, Lens, seabed_mesh, theme};
use crate::space::Terrain;
use crate::view::{Board, Water};

pub fn plugin(app: &mut App) {
    let mut images = app.world_mut().resource_mut::<Assets<Image>>();
    let textures = Textures { grounds: images.add(GROUNDS.clone()), sprites: images.add(SPRITES.clone()) };
    app.add_plugins(material::plugin)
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
    pub terrain: Terrain,
    pub water: Water,
    pub cutaway: Cutaway,
    pub lens: Lens,
    pub pixels_per_point: f32,
    pub seconds: f64,
}

impl Shot {
    pub fn new(ctx: &egui::Context, board: &Board, cutaway: Cutaway, lens: Lens, seconds: f64) -> Self {
        let pixels_per_point = ctx.pixels_per_point();
        Self { terrain: board.terrain.clone(), water: board.water, cutaway, lens, pixels_per_point, seconds }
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
}

#[derive(Component)]
struct Scenery {
    seabed: (Handle<Mesh>, Handle<SeabedMaterial>),
    sprites: (Handle<Mesh>, Handle<SpriteMaterial>),
    shown: Option<Shot>,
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
            seabeds.add(BoardMaterial { view, textures: textures.grounds.clone() }),
        ),
        sprites: (
            meshes.add(MeshBuilder::default().build()),
            sprites.add(BoardMaterial { view, textures: textures.sprites.clone() }),
        ),
        shown: None,
    };
    let drawn = |mesh: &Handle<Mesh>| (Mesh2d(mesh.clone()), layer.clone(), NoFrustumCulling, ChildOf(added.entity));
    commands.spawn((drawn(&scenery.seabed.0), MeshMaterial2d(scenery.seabed.1.clone())));
    commands.spawn((drawn(&scenery.sprites.0), MeshMaterial2d(scenery.sprites.1.clone())));
    // The clear colour is also the background of the GM's panels, which then cost nothing to fill.
    let camera = Camera { clear_color: theme::surround().into(), ..default() };
    commands.entity(added.entity).insert((Camera2d, camera, Msaa::Off, layer, scenery));
    Ok(())
}

fn show_shots(
    mut stages: Query<(&Stage, &mut Scenery)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut seabeds: ResMut<Assets<SeabedMaterial>>,
    mut sprites: ResMut<Assets<SpriteMaterial>>,
) -> Result {
    for (stage, mut scenery) in &mut stages {
        let Some(shot) = stage.shot.as_ref().filter(|&shot| Some(shot) != scenery.shown.as_ref()) else { continue };
        let is_same_place =
            |shown: &Shot| (&shown.terrain, shown.water, shown.cutaway) == (&shot.terrain, shot.water, shot.cutaway);
        if !scenery.shown.as_ref().is_some_and(is_same_place) {
            meshes.insert(&scenery.seabed.0, seabed_mesh(&shot.terrain, &shot.water, shot.cutaway))?;
            meshes.insert(&scenery.sprites.0, sprite_mesh(&shot.terrain, &shot.water, shot.cutaway))?;
        }
        let view = ViewUniform::of(shot);
        seabeds.get_mut(&scenery.seabed.1).into_iter().for_each(|mut material| material.view = view);
        sprites.get_mut(&scenery.sprites.1).into_iter().for_each(|mut material| material.view = view);
        scenery.shown = Some(shot.clone());
    }
    Ok(())
}
