//! Each pane's section of the side panel: its algorithm, options, rules, counters and summary.

mod open_list;

use clew::solve::{Algorithm, AlgorithmKind, Settings};
use clew::text::format_integer;
use clew_app::options::{Options, Parameter, ParameterError, RunKey};
use clew_app::view_model::{
    Counter, RunView, build_run, build_summary, get_error_count, get_runs_revision, validate_parameter,
};
use clew_app::{App, Command, Model};
use gloo_events::EventListener;
use open_list::OpenList;

use super::Panel;
use crate::dispatcher::Dispatcher;
use crate::dom::{ElementHandle, Memo, clone_template, element_by_id};

pub struct SolversPanel {
    dispatcher: Dispatcher,
    sections: Vec<SolverSection>,
}

impl SolversPanel {
    pub fn new(dispatcher: &Dispatcher) -> Self {
        Self { dispatcher: dispatcher.clone(), sections: Vec::new() }
    }
}

impl Panel for SolversPanel {
    fn render(&mut self, app: &App) {
        let pane_count = app.model().pane_count();
        self.sections
            .extend((self.sections.len()..pane_count).map(|pane| SolverSection::new(pane, &self.dispatcher)));
        self.sections.drain(pane_count..).for_each(|section| section.element.0.remove());
        self.sections.iter_mut().for_each(|section| section.render(app));
    }
}

struct SolverSection {
    pane: usize,
    element: ElementHandle,
    open_list: OpenList,
    /// The options, the maze's revision and the error count.
    options: Memo<(Options, u32, u32)>,
    /// The runs' revision and the run's state.
    run: Memo<(u32, RunView)>,
    /// The runs' revision, and whether this run has ended.
    summary: Memo<(u32, bool)>,
    _listener: EventListener,
}

/// Parses `value` for the control called `name` in the section of `pane`.
fn parse_field(pane: usize, name: &str, value: &str) -> Result<Parameter, ParameterError> {
    let prefix = if pane > 0 && name.parse::<RunKey>().is_ok() { "versus." } else { "" };
    Parameter::parse(&format!("{prefix}{name}"), value)
}

impl SolverSection {
    fn new(pane: usize, dispatcher: &Dispatcher) -> Self {
        let element = element_by_id("solvers").append(clone_template("solver-template"));
        element.find(".solver-algorithm span").set_text(["Algorithm", "Racing against"][pane]);
        let groups = element.find_all("optgroup");
        for algorithm in Algorithm::all() {
            let group = &groups[usize::from(!algorithm.is_walker())];
            group.append_text("option", algorithm.title()).set_attribute("value", algorithm.name());
        }
        let parse = move |event: &_| {
            let field = ElementHandle::from_event(event)?;
            Some(
                parse_field(pane, &field.get_attribute("name"), &field.read_field())
                    .map(Command::SetParameter)
                    .map_err(Into::into),
            )
        };
        Self {
            pane,
            open_list: OpenList::new(element.find(".open-list"), dispatcher),
            _listener: dispatcher.on_event(&element.0, "change", parse),
            element,
            options: Memo::default(),
            run: Memo::default(),
            summary: Memo::default(),
        }
    }

    fn render(&mut self, app: &App) {
        let (model, runs_revision) = (app.model(), get_runs_revision(app));
        let options_key = (model.options().clone(), model.document().maze_revision(), get_error_count(app));
        if self.options.update(options_key).is_some() {
            self.render_options(model, &model.options().panes()[self.pane]);
            self.run = Memo::default();
        }
        let view = build_run(model, self.pane);
        self.open_list.render(app, model.run(self.pane).filter(|_| view.has_open_list));
        if self.summary.update((runs_revision, view.has_ended)).is_some() {
            self.render_summary(model, view.has_ended);
        }
        let Some((_, view)) = self.run.update((runs_revision, view)) else { return };
        for (index, rule) in self.element.find_all(".rules li").iter().enumerate() {
            rule.set_optional_attribute("aria-current", view.rule_indices.contains(&index).then_some("step"));
        }
        render_counters(&self.element.find(".counters"), &view.counters);
    }

    fn render_options(&self, model: &Model, settings: &Settings) {
        let (element, algorithm) = (&self.element, settings.algorithm);
        let mut reasons: Vec<String> = Vec::new();
        for key in RunKey::all() {
            let field = element.find_field(key.name());
            field.set_value(&key.get(settings).value());
            field.closest(".field").iter().for_each(|row| _ = row.set_visible(key.is_used_by(settings)));
            for option in field.find_all("option") {
                let parameter = parse_field(self.pane, key.name(), &option.value()).ok();
                let reason = parameter.and_then(|parameter| validate_parameter(model, parameter).err());
                let reason = reason.map(|reason| reason.to_string());
                option.set_enabled(reason.is_none()).set_optional_attribute("title", reason.as_deref());
                reasons.extend(reason.filter(|reason| !reasons.contains(reason)));
            }
        }
        let unavailable =
            (!reasons.is_empty()).then(|| format!("Some choices are greyed out. {}", reasons.join(" ")));
        element.find(".solver-unavailable").set_text(&unavailable.unwrap_or_default());
        element.find(".solver-description").set_text(algorithm.description());
        element.find(".solver-options").set_visible(algorithm.kind() != AlgorithmKind::Filling);
        let warning = settings.suboptimality_reason(model.document().maze());
        element.find(".solver-warning").set_text(&warning.map_or_default(|reason| reason.to_string()));
        element.find_field("shortest").set_checked(model.options().display.shows_shortest);
        let rules = element.find(".rules");
        rules.clear();
        algorithm.rules().iter().for_each(|rule| _ = rules.append_text("li", rule.text));
    }

    fn render_summary(&self, model: &Model, has_ended: bool) {
        let (card, summary) =
            (self.element.find(".run-summary"), has_ended.then(|| build_summary(model, self.pane)).flatten());
        card.set_visible(summary.is_some());
        if let Some(summary) = summary {
            card.find("h3").set_text(summary.title);
            card.find("p").set_text(&summary.text);
            card.find("label").set_visible(summary.is_suboptimal);
            render_counters(&card.find("dl"), &summary.metrics);
        }
    }
}

fn render_counters(list: &ElementHandle, counters: &[Counter]) {
    list.clear();
    for counter in counters {
        let group = list.append(ElementHandle::new("div"));
        group.append_text("dt", counter.label);
        group.append_text("dd", &format_integer(counter.value));
    }
}
