//! Build mode's tools, and the options of each.

use bevy_egui::egui::{Align2, Grid, ScrollArea, Sense, Slider, Ui, vec2};
use egui_phosphor::bold as icon;
use strum::{Display, VariantArray};

use crate::battle::{Liquid, Things};
use crate::board::theme;
use crate::game::Game;
use crate::panels::widgets::{action_button, choose, feet, main_button, muted, number, region};
use crate::panels::{Action, Desk};
use crate::space::{Colour, Ground, Layer, PropKind, Span};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
pub enum Brush {
    #[default]
    Select,
    Erase,
    Ground,
    Prop,
    Raise,
    Lower,
    Level,
    Smooth,
    Tunnel,
    Roof,
    Wall,
    Door,
    Current,
    Air,
    Murk,
    Liquid,
    Heat,
    Light,
    Pin,
    FalseRock,
    FalseWall,
    Align,
}

impl Brush {
    /// Its icon, its name, and how to use it.
    const fn entry(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Select => (
                icon::CURSOR,
                "Select",
                "Drag a token, or a box around many things. Shift adds. Ctrl+D duplicates, and Delete deletes.",
            ),
            Self::Erase => (icon::ERASER, "Erase", "Brush away what is there."),
            Self::Ground => (icon::PAINT_BRUSH, "Ground", "Paint the seabed."),
            Self::Prop => (icon::ANCHOR, "Prop", "Click to put an ornament down."),
            Self::Raise => (icon::ARROW_FAT_UP, "Raise", "Brush the seabed up."),
            Self::Lower => (icon::ARROW_FAT_DOWN, "Lower", "Brush the seabed down."),
            Self::Level => (icon::EQUALS, "Level", "Brush the seabed to the depth at which the stroke begins."),
            Self::Smooth => (icon::WAVE_SINE, "Smooth", "Brush the seabed's steps gentler."),
            Self::Tunnel => {
                (icon::SHOVEL, "Tunnel", "Carve between two depths. Dragging in the section below sets them.")
            }
            Self::Roof => (
                icon::BRIDGE,
                "Roof",
                "Make rock or timber between two depths. Dragging in the section below sets them.",
            ),
            Self::Wall => (icon::WALL, "Wall", "Drag from corner to corner. Shift frees it from the corners."),
            Self::Door => (icon::DOOR, "Door", "Click a wall, or the edge of a hex."),
            Self::Current => (icon::WIND, "Current", "Drag the way that it flows."),
            Self::Air => (icon::CIRCLES_THREE, "Air", "Trap air between two depths, as under a roof."),
            Self::Murk => (icon::CLOUD_FOG, "Murk", "Brush a cloud that shortens sight."),
            Self::Liquid => (icon::DROP, "Liquid", "Brush something other than water."),
            Self::Heat => (icon::THERMOMETER, "Heat", "Brush hot or cold water. From 140 °F it scalds."),
            Self::Light => (icon::LIGHTBULB, "Light", "Click to hang a light."),
            Self::Pin => (icon::NOTE, "Note", "Click a hex to pin a note that only you see."),
            Self::FalseRock => (icon::MOUNTAINS, "Illusion", "Brush rock that only the players see."),
            Self::FalseWall => (icon::GHOST, "False wall", "Drag a wall that only the players see."),
            Self::Align => (
                icon::CROSSHAIR,
                "Align",
                "Click the centres of two hexes of the picture's own grid, in one straight run.",
            ),
        }
    }

    pub const fn is_wide(self) -> bool {
        !matches!(
            self,
            Self::Select
                | Self::Prop
                | Self::Wall
                | Self::Door
                | Self::Light
                | Self::Pin
                | Self::FalseWall
                | Self::Align
        )
    }

    /// Whether it needs a range of depths, or only may have one.
    pub const fn depth_use(self) -> Option<bool> {
        match self {
            Self::Tunnel | Self::Roof | Self::Air => Some(true),
            Self::Wall
            | Self::Door
            | Self::Current
            | Self::Murk
            | Self::Liquid
            | Self::Heat
            | Self::FalseRock
            | Self::FalseWall => Some(false),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Flow {
    Level,
    Rising,
    Sinking,
    StraightUp,
    StraightDown,
}

pub struct Options {
    pub radius: u32,
    /// In layers.
    pub step: Layer,
    pub depth: [Layer; 2],
    /// The depths have been fitted to the scene.
    has_depth: bool,
    pub is_at_every_depth: bool,
    pub ground: Ground,
    pub roof: Ground,
    pub prop: PropKind,
    pub things: Things,
    pub flow: Flow,
    pub speed: Layer,
    pub visibility: Layer,
    pub liquid: Liquid,
    pub temperature: i16,
    pub light_radius: u8,
    pub light_height: Layer,
    pub colour: Colour,
    pub hexes_apart: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            radius: 1,
            step: 1,
            depth: [4, 6],
            has_depth: false,
            is_at_every_depth: true,
            ground: Ground::Coral,
            roof: Ground::Rock,
            prop: PropKind::Chest,
            things: Things::All,
            flow: Flow::Level,
            speed: 2,
            visibility: 2,
            liquid: Liquid::Thick,
            temperature: 150,
            light_radius: 20,
            light_height: 1,
            colour: Colour::default(),
            hexes_apart: 10,
        }
    }
}

impl Options {
    pub fn span(&self) -> Span {
        Span::new(self.depth[0].min(self.depth[1]), self.depth[0].max(self.depth[1]))
    }

    pub fn optional_span(&self) -> Option<Span> {
        (!self.is_at_every_depth).then(|| self.span())
    }
}

pub fn toolbox(ui: &mut Ui, game: &Game, desk: &mut Desk) {
    let (tools, button) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().bottom() - 78.0);
    let workshop = &mut desk.workshop;
    if !std::mem::replace(&mut workshop.options.has_depth, true) {
        let floor = game.middle().layer;
        workshop.options.depth = [floor - 2, floor];
    }
    let has_picture = game.battle().terrain().seabed().backdrop.is_some();
    ScrollArea::vertical().auto_shrink(false).show(
        &mut region(ui, "tools", tools.with_max_y(tools.bottom() - 6.0)),
        |ui| {
            Grid::new("brushes").spacing([3.0, 3.0]).show(ui, |ui| {
                for (nth, &brush) in
                    (1..).zip(Brush::VARIANTS).filter(|(_, brush)| **brush != Brush::Align || has_picture)
                {
                    let ((glyph, name, hint), is_chosen) = (brush.entry(), workshop.brush == brush);
                    let (rect, response) = ui.allocate_exact_size(vec2(51.0, 43.0), Sense::click());
                    let fill = if is_chosen {
                        theme::CARD_CHOSEN
                    } else if response.hovered() {
                        theme::CARD_HOVERED
                    } else {
                        theme::CARD
                    };
                    ui.painter().rect_filled(rect, theme::ROUNDING, fill);
                    ui.painter().text(
                        rect.center() - vec2(0.0, 7.0),
                        Align2::CENTER_CENTER,
                        glyph,
                        theme::icons(17.0),
                        if is_chosen { theme::ACCENT } else { theme::TEXT },
                    );
                    ui.painter().text(
                        rect.center() + vec2(0.0, 12.0),
                        Align2::CENTER_CENTER,
                        name,
                        theme::regular(10.0),
                        theme::MUTED,
                    );
                    if response.on_hover_text(hint).clicked() {
                        workshop.put_down();
                        workshop.brush = brush;
                    }
                    if nth % 4 == 0 {
                        ui.end_row();
                    }
                }
            });
            ui.label(muted(workshop.brush.entry().2));
            options(ui, workshop.brush, &mut workshop.options);
        },
    );
    let ui = &mut region(ui, "done", button);
    ui.horizontal(|ui| {
        action_button(ui, desk, "Rehearse", Action::Rehearse);
        action_button(ui, desk, "House rules…", Action::Rules);
    });
    if main_button(ui, "Play", &Action::Play.keys(ui.ctx())).clicked() {
        desk.actions.push(Action::Play);
    }
}

fn options(ui: &mut Ui, brush: Brush, options: &mut Options) {
    if brush.is_wide() {
        ui.spacing_mut().slider_width = 150.0;
        ui.add(Slider::new(&mut options.radius, 0..=8).show_value(false).text("Size"));
    }
    match brush {
        Brush::Erase => choose(ui, "What", &mut options.things),
        Brush::Ground => choose(ui, "Ground", &mut options.ground),
        Brush::Roof | Brush::FalseRock => choose(ui, "Made of", &mut options.roof),
        Brush::Prop => choose(ui, "Prop", &mut options.prop),
        Brush::Raise | Brush::Lower => _ = feet(ui, "By", &mut options.step, 1..=40),
        Brush::Current => {
            feet(ui, "Each round", &mut options.speed, 1..=40);
            choose(ui, "Flow", &mut options.flow);
        }
        Brush::Murk => _ = feet(ui, "Sight in it", &mut options.visibility, 0..=20),
        Brush::Liquid => choose(ui, "It is", &mut options.liquid),
        Brush::Heat => _ = number(ui, "Temperature", &mut options.temperature, 0..=700, " °F"),
        Brush::Light => {
            number(ui, "Radius", &mut options.light_radius, 5..=255, " ft");
            feet(ui, "Above the floor", &mut options.light_height, 0..=40);
            ui.color_edit_button_srgb(&mut options.colour.0);
        }
        Brush::Align => _ = number(ui, "They are", &mut options.hexes_apart, 1..=200, " hexes apart"),
        _ => {}
    }
    if brush.depth_use() == Some(false) {
        ui.checkbox(&mut options.is_at_every_depth, "At every depth");
    }
    if brush.depth_use().is_some_and(|is_needed| is_needed || !options.is_at_every_depth) {
        feet(ui, "From depth", &mut options.depth[0], Span::ALL.layers());
        feet(ui, "To depth", &mut options.depth[1], Span::ALL.layers());
    }
}
