//! The few controls that the panels share.

use std::fmt::Display;

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{
    self, Align, Align2, Color32, CursorIcon, FontId, Id, Key, Rect, Response, RichText, Sense, TextEdit, Ui,
    UiBuilder, vec2,
};
use strum::VariantArray;

use super::{Action, Desk};
use crate::board::{paint, theme};
use crate::view::spaced;

/// A child that lays out inside `rect` and is clipped to it.
pub fn region(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    // In a tiny window a panel can be squeezed past nothing.
    let rect = Rect::from_min_size(rect.min, rect.size().max(egui::Vec2::splat(1.0)));
    let mut child = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
    child.set_clip_rect(rect.expand(2.0));
    child
}

/// A child that lays out from one side of `rect`, centred on its height.
pub fn row(ui: &mut Ui, name: &str, rect: Rect, from: Align) -> Ui {
    let layout = if from == Align::Max {
        egui::Layout::right_to_left(Align::Center)
    } else {
        egui::Layout::left_to_right(Align::Center)
    };
    region(ui, name, rect).new_child(UiBuilder::new().layout(layout))
}

/// A scroll bar usually floats over the contents. In this `ui` it gets a strip of its own while it is needed.
pub fn keep_scroll_bars_clear(ui: &mut Ui) {
    let scroll = &mut ui.spacing_mut().scroll;
    scroll.floating_allocated_width = scroll.bar_width;
}

pub fn heading(ui: &mut Ui, text: impl Into<String>) {
    ui.add_space(4.0);
    ui.label(RichText::new(text).font(theme::bold(11.0)).color(theme::MUTED));
}

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::regular(12.5)).color(theme::MUTED)
}

/// A full-width card to paint on.
pub fn card(ui: &mut Ui, height: f32, sense: Sense, is_chosen: bool) -> (Rect, Response) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width().max(1.0), height), sense);
    let is_lit = response.hovered() && sense.senses_click();
    let fill = if is_chosen {
        theme::CARD_CHOSEN
    } else if is_lit {
        theme::CARD_HOVERED
    } else {
        theme::CARD
    };
    ui.painter().rect_filled(rect, theme::ROUNDING, fill);
    (rect, response)
}

/// The one gold button of a screen.
pub fn main_button(ui: &mut Ui, label: &str, keys: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width().max(1.0), 44.0), Sense::click());
    let fill = if response.hovered() { theme::ACCENT.lerp_to_gamma(Color32::WHITE, 0.25) } else { theme::ACCENT };
    ui.painter().rect_filled(rect, theme::ROUNDING, fill);
    ui.painter().text(rect.left_center() + vec2(16.0, 0.0), Align2::LEFT_CENTER, label, theme::bold(15.0), theme::INK);
    let faded = theme::INK.lerp_to_gamma(fill, 0.35);
    ui.painter().text(rect.right_center() - vec2(16.0, 0.0), Align2::RIGHT_CENTER, keys, theme::regular(12.5), faded);
    response
}

pub fn action_button(ui: &mut Ui, desk: &mut Desk, label: &str, action: Action) {
    if ui.button(label).on_hover_text(action.hint(ui.ctx())).clicked() {
        desk.actions.push(action);
    }
}

/// Text that turns into a field when clicked.
pub struct Editable<'a> {
    pub id: Id,
    pub shown: &'a str,
    /// What the field starts with.
    pub value: &'a str,
    pub font: FontId,
    pub colour: Color32,
    pub align: Align,
    pub hint: &'a str,
}

impl<'a> Editable<'a> {
    pub fn new(id: Id, value: &'a str) -> Self {
        Self {
            id,
            shown: value,
            value,
            font: theme::bold(13.5),
            colour: theme::TEXT,
            align: Align::Center,
            hint: "Click to edit",
        }
    }

    /// Gives the new text once the GM has finished changing it.
    pub fn show(self, ui: &mut Ui, rect: Rect) -> Option<String> {
        let field = self.id.with("field");
        let Some(mut text) = ui.data(|data| data.get_temp::<String>(self.id)) else {
            let response =
                ui.interact(rect, self.id, Sense::click()).on_hover_cursor(CursorIcon::Text).on_hover_text(self.hint);
            if response.hovered() {
                ui.painter().rect_filled(rect, 5, theme::CARD_CHOSEN);
            }
            let anchor = Align2([self.align, Align::Center]);
            paint::line_of_text(
                ui.painter(),
                (anchor.pos_in_rect(&rect), anchor),
                self.shown,
                self.font,
                self.colour,
                rect.width(),
            );
            // Tab goes from one field into the next.
            if response.clicked() || response.gained_focus() {
                type_over(ui, field, self.value);
                ui.data_mut(|data| data.insert_temp(self.id, self.value.to_owned()));
            }
            return None;
        };
        let edit = TextEdit::singleline(&mut text).id(field).font(self.font).margin(0).horizontal_align(self.align);
        let response = ui.place(rect, edit.vertical_align(Align::Center));
        if response.has_focus() {
            ui.data_mut(|data| data.insert_temp(self.id, text));
            return None;
        }
        ui.data_mut(|data| data.remove::<String>(self.id));
        let is_kept = response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
        Some(text.trim().to_owned()).filter(|text| is_kept && !text.is_empty() && text != self.value)
    }
}

/// Gives a text field the keyboard, with all of its text selected.
pub fn type_over(ui: &Ui, field: Id, text: &str) {
    let mut state = egui::text_edit::TextEditState::default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(ui.ctx(), field);
    ui.memory_mut(|memory| memory.request_focus(field));
    ui.ctx().request_repaint();
}

/// A small labelled value that can be edited.
pub fn field(ui: &mut Ui, width: f32, id: Id, label: &str, value: impl ToString) -> Option<String> {
    let (rect, _) = ui.allocate_exact_size(vec2(width.max(1.0), 38.0), Sense::hover());
    ui.painter().rect_filled(rect, 5, theme::CARD);
    ui.painter().text(
        rect.center_top() + vec2(0.0, 9.0),
        Align2::CENTER_CENTER,
        label,
        theme::regular(10.5),
        theme::MUTED,
    );
    Editable::new(id.with(label), &value.to_string()).show(ui, rect.with_min_y(rect.top() + 16.0).shrink(1.0))
}

/// The width of each of so many things side by side.
pub fn share_of_row(ui: &Ui, count: usize) -> f32 {
    ((ui.available_width() - ui.spacing().item_spacing.x * (count - 1) as f32) / count as f32).floor()
}

/// A labelled drop-down list. Gives the GM's choice, if it is a change.
pub fn choice<T: VariantArray + Display + PartialEq + Copy>(ui: &mut Ui, label: &str, now: T) -> Option<T> {
    choice_among(ui, label, now, T::VARIANTS.iter().copied(), spaced)
}

pub fn choice_among<T: PartialEq + Copy>(
    ui: &mut Ui,
    label: &str,
    now: T,
    options: impl IntoIterator<Item = T>,
    name: impl Fn(T) -> String,
) -> Option<T> {
    let mut chosen = now;
    ui.horizontal(|ui| {
        ui.label(muted(label));
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
            let width = ui.available_width().min(150.0);
            // Inside a menu, a list of its own would close the menu.
            if egui::containers::menu::is_in_menu(ui) {
                ui.menu_button(name(now), |ui| {
                    options.into_iter().for_each(|option| _ = ui.selectable_value(&mut chosen, option, name(option)))
                });
            } else {
                let list = egui::ComboBox::from_id_salt(label).width(width).height(340.0).selected_text(name(now));
                list.show_ui(ui, |ui| {
                    options.into_iter().for_each(|option| _ = ui.selectable_value(&mut chosen, option, name(option)))
                });
            }
        });
    });
    (chosen != now).then_some(chosen)
}

/// The same for a value that the panel owns.
pub fn choose<T: VariantArray + Display + PartialEq + Copy>(ui: &mut Ui, label: &str, value: &mut T) {
    *value = choice(ui, label, *value).unwrap_or(*value);
}

/// A labelled number to drag or type.
pub fn number<T: egui::emath::Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    range: std::ops::RangeInclusive<T>,
    unit: &str,
) -> bool {
    let edit = egui::DragValue::new(value).range(range).suffix(unit).update_while_editing(false);
    egui::Sides::new().show(ui, |ui| ui.label(muted(label)), |ui| ui.add(edit).changed()).1
}

/// A depth or height in whole cells.
pub fn feet(ui: &mut Ui, label: &str, layers: &mut i32, range: std::ops::RangeInclusive<i32>) -> bool {
    let edit = egui::DragValue::new(layers).range(range).speed(0.1).suffix(" ft").update_while_editing(false);
    let edit = edit
        .custom_formatter(|layers, _| format!("{}", layers * 5.0))
        .custom_parser(|text| Some((text.trim().parse::<f64>().ok()? / 5.0).round()));
    egui::Sides::new().show(ui, |ui| ui.label(muted(label)), |ui| ui.add(edit).changed()).1
}

/// Side by side, with one chosen. Gives a click on another.
pub fn tabs<T: PartialEq + Copy>(ui: &mut Ui, width: f32, now: T, options: &[(T, &str)]) -> Option<T> {
    let (rect, _) = ui.allocate_exact_size(vec2(width.max(1.0), 30.0), Sense::hover());
    ui.painter().rect_filled(rect, theme::ROUNDING, theme::CARD);
    let (mut clicked, each) = (None, rect.width() / options.len() as f32);
    for (nth, &(option, label)) in options.iter().enumerate() {
        let tab = Rect::from_min_size(rect.min + vec2(each * nth as f32, 0.0), vec2(each, rect.height()));
        let response = ui.interact(tab, ui.id().with(("tab", label)), Sense::CLICK);
        if option == now {
            ui.painter().rect_filled(tab, theme::ROUNDING, ui.visuals().selection.bg_fill);
        }
        let ink = if option == now || response.hovered() { theme::TEXT } else { theme::MUTED };
        ui.painter().text(tab.center(), Align2::CENTER_CENTER, label, theme::bold(13.0), ink);
        clicked = clicked.or((response.clicked() && option != now).then_some(option));
    }
    clicked
}

pub fn menu_item(ui: &mut Ui, actions: &mut Vec<Action>, action: Action) {
    if ui.add(egui::Button::new(action.label()).shortcut_text(action.keys(ui.ctx()))).clicked() {
        actions.push(action);
        ui.close();
    }
}

/// A window in the middle of the screen. Gives whether it is still open.
pub fn dialog(ctx: &egui::Context, title: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let mut is_open = true;
    let window = egui::Window::new(RichText::new(title).font(theme::bold(15.0)))
        .collapsible(false)
        .resizable(false)
        .fade_in(false);
    let frame = egui::Frame::window(&ctx.global_style()).inner_margin(14);
    window
        .frame(frame)
        .pivot(Align2::CENTER_CENTER)
        .default_pos(ctx.viewport_rect().center())
        .open(&mut is_open)
        .show(ctx, contents);
    let is_escaped = ctx.input(|input| input.key_pressed(Key::Escape)) && !egui::Popup::is_any_open(ctx);
    is_open && !is_escaped
}

/// A small card over the board.
pub fn floating<R>(
    ctx: &egui::Context,
    name: &str,
    (at, pivot): (egui::Pos2, Align2),
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let frame = egui::Frame::new().fill(theme::glass()).corner_radius(theme::ROUNDING).inner_margin(6);
    egui::Area::new(Id::new(name))
        .pivot(pivot)
        .fixed_pos(at)
        .fade_in(false)
        .show(ctx, |ui| frame.show(ui, contents).inner)
        .inner
}

pub fn icon_button(ui: &mut Ui, glyph: &str, hint: &str) -> Response {
    ui.add(egui::Button::new(RichText::new(glyph).font(theme::icons(16.0)))).on_hover_text(hint)
}

/// A checkbox that gives its new state when clicked.
pub fn switch(ui: &mut Ui, label: &str, hint: &str, mut is_on: bool) -> Option<bool> {
    ui.checkbox(&mut is_on, label).on_hover_text(hint).changed().then_some(is_on)
}
