//! How event listeners reach the application, without depending on the `WebApp` that owns it.

use std::cell::RefCell;
use std::rc::Rc;

use clew_app::{App, Command, DialogCommand, Result};
use gloo_events::{EventListener, EventListenerOptions};
use web_sys::{Event, EventTarget};

use crate::dom::{ElementHandle, element_by_id};

/// Adds a `listener` for `event_type` that may call `preventDefault`. Dropping the result removes it.
pub fn listen(
    target: &EventTarget,
    event_type: &'static str,
    listener: Box<dyn FnMut(&Event)>,
) -> EventListener {
    EventListener::new_with_options(
        target,
        event_type,
        EventListenerOptions::enable_prevent_default(),
        listener,
    )
}

#[derive(Clone)]
pub struct Dispatcher {
    app: Rc<RefCell<App>>,
    /// Runs the command, if any, and schedules a frame.
    sink: Rc<dyn Fn(Option<Command>)>,
}

impl Dispatcher {
    pub fn new(app: Rc<RefCell<App>>, sink: Rc<dyn Fn(Option<Command>)>) -> Self {
        Self { app, sink }
    }

    pub fn send(&self, command: Command) {
        (self.sink)(Some(command));
    }

    /// Schedules a frame, because something outside the application has changed.
    pub fn request_frame(&self) {
        (self.sink)(None);
    }

    /// Returns the result of `query` on the application.
    pub fn read<T>(&self, query: impl FnOnce(&App) -> T) -> T {
        query(&self.app.borrow())
    }

    /// Sends the command that `parse` returns for each `event_type` on `target`, or shows its error.
    pub fn on_event(
        &self,
        target: &EventTarget,
        event_type: &'static str,
        parse: impl Fn(&Event) -> Option<Result<Command>> + 'static,
    ) -> EventListener {
        self.on_boxed_event(target, event_type, Box::new(parse))
    }

    /// Not generic, so that each of the many listeners adds little code.
    fn on_boxed_event(
        &self,
        target: &EventTarget,
        event_type: &'static str,
        parse: Box<EventParser>,
    ) -> EventListener {
        let dispatcher = self.clone();
        let listener = move |event: &Event| {
            if let Some(result) = parse(event) {
                dispatcher.send(result.unwrap_or_else(Command::ShowError));
            }
        };
        listen(target, event_type, Box::new(listener))
    }

    /// Sends `command` for each click on `element`.
    pub fn on_click(&self, element: &ElementHandle, command: Command) -> EventListener {
        self.on_event(&element.0, "click", move |_| Some(Ok(command.clone())))
    }

    /// For each click on `element`, closes the open dialog and sends `command`.
    pub fn on_click_in_dialog(&self, element: &ElementHandle, command: Command) -> EventListener {
        let dispatcher = self.clone();
        self.on_event(&element.0, "click", move |_| {
            dispatcher.send(Command::Dialog(DialogCommand::Close));
            Some(Ok(command.clone()))
        })
    }

    /// Makes the permanent button with this `id` send `command`, and returns the button.
    pub fn bind_button(&self, id: &str, command: Command) -> ElementHandle {
        let button = element_by_id(id);
        self.on_click(&button, command).forget();
        button
    }

    /// Makes the permanent button with this `id` send the command that `build` derives from the application.
    pub fn bind_dynamic_button(&self, id: &str, build: fn(&App) -> Option<Command>) -> ElementHandle {
        let (button, dispatcher) = (element_by_id(id), self.clone());
        self.on_event(&button.0, "click", move |_| dispatcher.read(build).map(Ok)).forget();
        button
    }

    /// For each `event_type` in the permanent `element`, sends the command that `parse` returns for its target.
    pub fn bind_field(
        &self,
        element: &ElementHandle,
        event_type: &'static str,
        parse: fn(&ElementHandle) -> Result<Command>,
    ) {
        self.on_event(&element.0, event_type, move |event| Some(parse(&ElementHandle::from_event(event)?)))
            .forget();
    }

    /// Makes the permanent `form` send the command that `parse` returns for it.
    pub fn bind_form(
        &self,
        form: &ElementHandle,
        parse: impl Fn(&ElementHandle) -> Result<Command> + 'static,
    ) {
        let handle = form.clone();
        let parse = move |event: &Event| {
            event.prevent_default();
            Some(parse(&handle))
        };
        self.on_event(&form.0, "submit", parse).forget();
    }
}

type EventParser = dyn Fn(&Event) -> Option<Result<Command>>;
