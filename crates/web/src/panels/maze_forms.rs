//! The forms that produce a maze: Generate, Open, and "Name and size".

use clew::generate::{Generator, Recipe};
use clew_app::options::values::RawParameter;
use clew_app::options::{Parameter, RecipeParameter, Request};
use clew_app::view_model::build_dialog;
use clew_app::{App, Command, Dialog, EditCommand, OpenCommand, Origin, Result, SizeForm};
use gloo_events::EventListener;
use strum::VariantArray;
use web_sys::HtmlInputElement;

use super::Panel;
use crate::browser::files::build_open_command;
use crate::dispatcher::Dispatcher;
use crate::dom::{ElementHandle, Memo, element_by_id};

pub struct MazeFormsPanel {
    generate_form: ElementHandle,
    size_form: ElementHandle,
    recipe: Memo<Recipe>,
    is_motion_reduced: Memo<bool>,
    rejected_text: Memo<String>,
    size: Memo<Option<SizeForm>>,
}

impl MazeFormsPanel {
    pub fn new(dispatcher: &Dispatcher) -> Self {
        for id in ["file-input", "catalog-import"] {
            let parse = |event: &_| {
                let input = ElementHandle::from_event(event)?;
                let command = build_open_command(&input.cast::<HtmlInputElement>().files()?);
                // Choosing the same file again must count as a change.
                input.set_value("");
                command.map(Ok)
            };
            dispatcher.on_event(&element_by_id(id).0, "change", parse).forget();
        }
        dispatcher.bind_form(&element_by_id("open-tab"), |form| {
            Ok(Command::Open(OpenCommand::Paste(form.find("textarea").value())))
        });
        Self {
            generate_form: bind_generate_form(dispatcher),
            size_form: bind_size_form(dispatcher),
            recipe: Memo::default(),
            is_motion_reduced: Memo::default(),
            rejected_text: Memo::default(),
            size: Memo::default(),
        }
    }
}

fn bind_generate_form(dispatcher: &Dispatcher) -> ElementHandle {
    let form = element_by_id("generate-tab");
    let groups = form.find_all("optgroup");
    for &generator in Generator::VARIANTS {
        let group = &groups[usize::from(!generator.generates_corridors())];
        group.append_text("option", generator.title()).set_attribute("value", generator.into());
    }
    dispatcher.bind_form(&form, |form| {
        let pairs = form
            .find_all("[name]")
            .into_iter()
            .map(|field| (field.get_attribute("name"), field.read_field()));
        Ok(Command::Open(OpenCommand::Choose(Request::from_pairs(pairs.collect())?)))
    });
    let (described, seed) = (form.clone(), form.find_field("seed"));
    EventListener::new(&form.0, "input", move |_| describe_generator(&described)).forget();
    let shuffle = move |_: &_| _ = seed.set_value(&((js_sys::Math::random() * 1e6) as u32).to_string());
    EventListener::new(&element_by_id("shuffle-seed").0, "click", shuffle).forget();
    form
}

fn describe_generator(form: &ElementHandle) {
    let braid = form.find_field("braid");
    if let Ok(generator) = form.find_field("generate").value().parse::<Generator>() {
        element_by_id("generator-description").set_text(generator.description());
        braid.set_enabled(generator.generates_corridors());
    }
    let percent = (braid.cast::<HtmlInputElement>().value_as_number() * 100.0).round() as u32;
    element_by_id("braid-percent").set_text(&format!("{percent}%"));
}

fn bind_size_form(dispatcher: &Dispatcher) -> ElementHandle {
    let (form, reader) = (element_by_id("size-form"), dispatcher.clone());
    dispatcher.bind_form(&form, move |form| {
        let form = parse_size_form(form)?;
        Ok(match reader.read(build_dialog).open {
            Some(Dialog::Resize) => Command::Edit(EditCommand::Resize(form)),
            _ => Command::Open(OpenCommand::Blank { form, is_lattice: false }),
        })
    });
    for (id, is_lattice) in [("create-blank", false), ("create-lattice", true)] {
        let (element, reader) = (form.clone(), dispatcher.clone());
        let to_command = move |mut form: SizeForm| {
            // A name that the user has not changed is the open maze's, and not the new one's.
            if reader.read(build_dialog).size_form.is_some_and(|initial| initial.title == form.title) {
                form.title.clear();
            }
            Command::Open(OpenCommand::Blank { form, is_lattice })
        };
        dispatcher
            .on_event(&element_by_id(id).0, "click", move |_| {
                Some(parse_size_form(&element).map(&to_command))
            })
            .forget();
    }
    form
}

fn parse_size_form(form: &ElementHandle) -> Result<SizeForm> {
    let parse_side = |name| RawParameter { name, value: &form.find_field(name).value() }.parse_u32();
    Ok(SizeForm {
        title: form.find_field("title").value(),
        width: parse_side("width")?,
        height: parse_side("height")?,
    })
}

impl Panel for MazeFormsPanel {
    /// Each field is set only when its source changes, so that what the user has typed stays.
    fn render(&mut self, app: &App) {
        let (view, model) = (build_dialog(app), app.model());
        if let Some(Some(initial)) = self.size.update(view.size_form) {
            let is_new = view.open == Some(Dialog::NewMaze);
            self.size_form.write_fields("title", &initial.title);
            self.size_form.write_fields("width", &initial.width.to_string());
            self.size_form.write_fields("height", &initial.height.to_string());
            element_by_id("size-submit").set_text(if is_new { "New blank maze" } else { "Change this maze" });
            element_by_id("create-blank").set_visible(!is_new);
        }
        if view.open != Some(Dialog::Mazes) {
            return;
        }
        if let Some(text) = view.rejected_text.and_then(|text| self.rejected_text.update(text)) {
            element_by_id("paste-input").set_value(text);
        }
        if let Some(is_reduced) = self.is_motion_reduced.update(model.is_motion_reduced()) {
            self.generate_form.find_field("watch").set_checked(!is_reduced);
        }
        let recipe = if let Origin::Generated(recipe) = model.document().origin() {
            recipe
        } else {
            &model.options().recipe
        };
        if self.recipe.update(recipe.clone()).is_some() {
            self.generate_form.write_fields("generate", recipe.generator.into());
            for parameter in RecipeParameter::list(recipe).map(Parameter::Recipe) {
                self.generate_form.write_fields(&parameter.name(), &parameter.value());
            }
            describe_generator(&self.generate_form);
        }
    }
}
