//! A new scene from a generator, with a live picture. A quick fight asks only for terrain and depth.

use std::sync::Arc;

use bevy_egui::egui::{Button, Grid, RichText, ScrollArea, Slider, Ui, vec2};
use strum::VariantArray;

use super::errands::Errand;
use super::widgets::{choose, feet, heading, main_button, muted, number, region};
use super::{Action, Shared, camera};
use crate::battle::{RuleSetName, Scene};
use crate::board::{Shot, theme};
use crate::files::usual_rules;
use crate::game::Game;
use crate::generate::{Landscape, Recipe, generate};
use crate::space::{Cell, Feet, MapShape, Outline};
use crate::view::{Board, PlayerView, Zone, capitalised, counted, spaced};

pub struct NewScene {
    is_quick: bool,
    recipe: Recipe,
    rules: RuleSetName,
    is_slanted: bool,
    /// Enter has been pressed, for the main button.
    is_accepted: bool,
    starts_at_surface: bool,
    made: Option<(Recipe, Scene, [Cell; 2], Arc<Board>)>,
}

impl NewScene {
    pub fn new(is_quick: bool, seed: u64) -> Self {
        Self {
            is_quick,
            recipe: Recipe::usual(Landscape::Reef, seed % 10_000),
            rules: RuleSetName::House,
            is_slanted: false,
            starts_at_surface: true,
            is_accepted: false,
            made: None,
        }
    }

    /// Whether the party could play the way down, and would be crushed if it were put at the bottom.
    fn is_a_long_way_down(&self) -> bool {
        const SAFE_DEPTH: Feet = Feet(100);
        !self.is_quick && self.recipe.depth > SAFE_DEPTH
    }

    pub const fn accept(&mut self) {
        self.is_accepted = true;
    }

    fn make(&mut self) {
        let site = generate(self.recipe);
        let (starts, scene) =
            ([site.party, site.foes], site.scene(capitalised(spaced(self.recipe.landscape)), usual_rules(self.rules)));
        let board =
            Game::new(&scene, 0).map(|game| PlayerView::all_revealed(&game.gm_view().board, None).board().clone());
        self.made = board.ok().map(|board| (self.recipe, scene, starts, board));
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, seconds: f64) -> Option<Shot> {
        let (form, picture) = ui.max_rect().split_left_right_at_x(ui.max_rect().left() + 380.0);
        let (form, buttons) = form.shrink2(vec2(24.0, 20.0)).split_top_bottom_at_y(form.bottom() - 100.0);
        ScrollArea::vertical().auto_shrink(false).show(&mut region(ui, "recipe", form), |ui| self.form(ui, shared));
        if self.made.as_ref().is_none_or(|(recipe, ..)| *recipe != self.recipe) {
            self.make();
        }
        let (_, scene, [party, foes], board) = self.made.as_ref()?;
        let party = if self.is_a_long_way_down() && self.starts_at_surface { party.at_layer(0) } else { *party };
        let buttons = &mut region(ui, "buttons", buttons);
        let label = if self.is_quick { "Put it on the table" } else { "Build on this" };
        if main_button(buttons, label, "Enter").clicked() || std::mem::take(&mut self.is_accepted) {
            shared.errands.push(Errand::Generated(
                Scene { rules: usual_rules(self.rules), ..scene.clone() }.into(),
                [party, *foes],
                self.is_quick,
            ));
        }
        buttons.horizontal(|ui| {
            shared.errands.extend(ui.button("Back").clicked().then_some(Errand::Act(Action::Cancel)));
            self.recipe.seed += u64::from(ui.button("Another like it").clicked());
            ui.checkbox(&mut self.is_slanted, "In 3D");
        });
        Some(camera::showcase(ui, picture, board, if shared.settings.motion { seconds } else { 0.0 }, self.is_slanted))
    }

    fn form(&mut self, ui: &mut Ui, shared: &Shared) {
        ui.label(
            RichText::new(if self.is_quick { "Quick fight" } else { "New scene" })
                .font(theme::bold(26.0))
                .color(theme::TEXT),
        );
        Grid::new("landscapes").spacing([5.0, 5.0]).show(ui, |ui| {
            for (nth, &landscape) in (1..).zip(Landscape::VARIANTS) {
                if ui
                    .add_sized(
                        [105.0, 30.0],
                        Button::new(capitalised(spaced(landscape))).selected(landscape == self.recipe.landscape),
                    )
                    .clicked()
                {
                    self.recipe = Recipe { shape: self.recipe.shape, ..Recipe::usual(landscape, self.recipe.seed) };
                }
                if nth % 3 == 0 {
                    ui.end_row();
                }
            }
        });
        let is_a_long_way_down = self.is_a_long_way_down();
        let (depths, recipe) = (self.recipe.landscape.depths(), &mut self.recipe);
        let depths = depths.start().cells()..=depths.end().cells();
        let mut layer = recipe.depth.cells();
        feet(ui, &format!("Depth: the {} zone", Zone::at(recipe.depth)), &mut layer, depths.clone());
        ui.spacing_mut().slider_width = ui.available_width() - 14.0;
        ui.add(Slider::new(&mut layer, depths).logarithmic(true).show_value(false));
        recipe.depth = Feet::of_cells(layer);
        if self.is_quick {
            let party = if shared.party.is_empty() {
                "four ready adventurers, as you have kept no party yet".into()
            } else {
                format!("your party of {}", counted(shared.party.len() as u32, "creature"))
            };
            ui.label(muted(format!("It starts with {party}. Then type the foes, such as “4 sharks”.")));
            return;
        }
        if is_a_long_way_down {
            ui.checkbox(&mut self.starts_at_surface, "The party starts at the surface");
        }
        ui.spacing_mut().slider_width = 220.0;
        for (label, value) in
            [("Roughness", &mut recipe.roughness), ("Growth", &mut recipe.growth), ("Current", &mut recipe.flow)]
        {
            ui.add(Slider::new(value, 0..=100).show_value(false).text(label));
        }
        heading(ui, "THE MAP");
        shape(ui, &mut recipe.shape, 8);
        number(ui, "Seed", &mut recipe.seed, 0..=1_000_000, "");
        choose(ui, "Rules", &mut self.rules);
        if shared.party.is_empty() {
            ui.label(muted("You have kept no party yet, so add one in Build."));
        }
    }
}

/// `least` is in hexes across.
pub fn shape(ui: &mut Ui, shape: &mut MapShape, least: i32) {
    let mut is_round = matches!(shape.outline, Outline::Round { .. });
    if ui.checkbox(&mut is_round, "Six-sided").changed() {
        shape.outline =
            if is_round { Outline::Round { radius: 14 } } else { Outline::Oblong { width: 30, height: 20 } };
    }
    match &mut shape.outline {
        Outline::Round { radius } => _ = number(ui, "Radius", radius, least / 2..=MapShape::WIDEST_RADIUS, " hexes"),
        Outline::Oblong { width, height } => {
            number(ui, "Width", width, least..=MapShape::LONGEST_SIDE, " hexes");
            number(ui, "Height", height, least..=MapShape::LONGEST_SIDE, " hexes");
        }
    }
    choose(ui, "Hexes' tops", &mut shape.tops);
}
