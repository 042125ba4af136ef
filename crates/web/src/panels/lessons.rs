//! The list of lessons, and the active lesson's card.

use clew_app::gallery::lessons::LESSONS;
use clew_app::view_model::build_dialog;
use clew_app::{App, Command, Dialog, DialogCommand, OpenCommand};
use wasm_bindgen::JsCast;
use web_sys::{Event, MouseEvent};

use super::Panel;
use crate::dispatcher::Dispatcher;
use crate::dom::{ElementHandle, clone_template, element_by_id};

pub struct LessonsPanel {
    next_button: ElementHandle,
    /// The lesson and the dialog at the last render.
    rendered: (Option<usize>, Option<Dialog>),
}

impl LessonsPanel {
    pub fn new(dispatcher: &Dispatcher) -> Self {
        for (index, lesson) in LESSONS.iter().enumerate() {
            let link = element_by_id("lesson-list").append(clone_template("lesson-link-template")).find("a");
            link.set_attribute("href", &format!("?{}", lesson.link));
            link.find("strong").set_text(lesson.title);
            link.find("span").set_text(lesson.text);
            let parse = move |event: &Event| {
                let click: &MouseEvent = event.unchecked_ref();
                let opens_new_tab = click.ctrl_key() || click.meta_key() || click.shift_key();
                (!opens_new_tab).then(|| {
                    event.prevent_default();
                    Ok(Command::Open(OpenCommand::Lesson(index)))
                })
            };
            dispatcher.on_event(&link.0, "click", parse).forget();
        }
        dispatcher.bind_button("close-lesson", Command::Dialog(DialogCommand::CloseLesson));
        let next_button = dispatcher.bind_dynamic_button("next-lesson", |app| {
            Some(Command::Open(OpenCommand::Lesson(build_dialog(app).lesson? + 1)))
        });
        Self { next_button, rendered: (None, None) }
    }
}

impl Panel for LessonsPanel {
    fn render(&mut self, app: &App) {
        let view = build_dialog(app);
        let (previous_lesson, previous_dialog) =
            std::mem::replace(&mut self.rendered, (view.lesson, view.open));
        if previous_lesson == view.lesson {
            return;
        }
        element_by_id("lesson").set_visible(view.lesson.is_some());
        let Some(index) = view.lesson else { return };
        let (lesson, is_last) = (&LESSONS[index], index + 1 == LESSONS.len());
        // The focus would return to the button that opens the list, or be lost with the last "Next lesson".
        if previous_dialog == Some(Dialog::Lessons) || is_last && self.next_button.contains_focus() {
            element_by_id("play").focus();
        }
        element_by_id("lesson-title").set_text(lesson.title);
        element_by_id("lesson-text").set_text(lesson.text);
        element_by_id("lesson-announcer").set_text(&format!("{}. {}", lesson.title, lesson.text));
        element_by_id("side-panel").0.set_scroll_top(0);
        self.next_button.set_visible(!is_last);
    }
}
