//! Owns the application, and drives it: commands, effects, time slices and frames.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use clew_app::view_model::build_dialog;
use clew_app::{
    App, Command, Completion, Dialog, DialogCommand, Effect, JobStatus, Reply, RequestId, ViewCommand,
};
use gloo_render::{AnimationFrame, request_animation_frame};
use gloo_timers::callback::Timeout;
use gloo_utils::{document, window};
use js_sys::{Date, Promise};
use wasm_bindgen::prelude::*;
use web_sys::MessageChannel;

use crate::browser::database::{Database, request_persistence};
use crate::browser::worker_pool::WorkerPool;
use crate::browser::{CompletionSink, files, history, image_decoder, journal};
use crate::dispatcher::{Dispatcher, listen};
use crate::dom::get_monotonic_time;
use crate::input;
use crate::panels::Panels;
use crate::promises::{PendingPromises, ReplyConverter};

/// Units of work between two readings of the clock: well under a millisecond.
const BATCH_BUDGET: u32 = 20_000;
/// The length of a time slice while a script waits for its result.
const AWAITED_SLICE_MS: f64 = 16.0;
/// The length while playing, which needs most of each frame for drawing.
const ANIMATING_SLICE_MS: f64 = 4.0;
const BACKGROUND_SLICE_MS: f64 = 8.0;
/// While a distant tick is being recorded, progress is drawn only this often.
const PROGRESS_INTERVAL_MS: f64 = 250.0;
/// The most time that one frame advances playback, so that a tab that was hidden resumes where it was.
const MAX_FRAME_DURATION_MS: f64 = 250.0;

#[derive(Default)]
struct FrameState {
    request: Option<AnimationFrame>,
    /// Whether a command has run since the last render.
    is_invalid: bool,
    /// The time of the previous frame, while an animation runs.
    last_animated_at: Option<f64>,
    last_rendered_at: f64,
}

pub struct WebApp {
    app: Rc<RefCell<App>>,
    panels: RefCell<Panels>,
    database: Rc<Database>,
    workers: Rc<WorkerPool>,
    promises: PendingPromises,
    /// Rendering can fire events, such as `change` on a field that loses focus. Their commands wait here.
    inbox: RefCell<VecDeque<Command>>,
    frames: RefCell<FrameState>,
    /// Timers are clamped, and frames stop in a hidden tab. A message is neither, so it starts each time slice.
    slice_channel: MessageChannel,
    is_slice_scheduled: Cell<bool>,
    /// The application's next deadline, and the timer for it.
    deadline: RefCell<Option<(u64, Timeout)>>,
}

impl WebApp {
    /// Creates the application and its panels, and starts listening. The listeners keep the result alive.
    pub fn new() -> Rc<Self> {
        let random = || (js_sys::Math::random() * 2f64.powi(32)) as u32;
        let app =
            Rc::new(RefCell::new(App::new(format!("{:x}{:x}", random(), random()), history::get_page_url())));
        let web_app = Rc::new_cyclic(|weak: &Weak<Self>| {
            let (for_commands, for_completions) = (weak.clone(), weak.clone());
            let dispatcher = Dispatcher::new(
                app.clone(),
                Rc::new(move |command| for_commands.upgrade().unwrap_throw().dispatch(command)),
            );
            let on_complete: CompletionSink = Rc::new(move |id, completion| {
                for_completions.upgrade().unwrap_throw().complete(id, completion)
            });
            input::listen_to_document(&dispatcher);
            Self {
                app,
                panels: RefCell::new(Panels::new(&dispatcher)),
                database: Database::new(
                    on_complete.clone(),
                    Box::new(move || dispatcher.send(Command::Recover(Vec::new()))),
                ),
                workers: WorkerPool::new(on_complete),
                promises: PendingPromises::default(),
                inbox: RefCell::default(),
                frames: RefCell::default(),
                slice_channel: MessageChannel::new().unwrap_throw(),
                is_slice_scheduled: Cell::new(false),
                deadline: RefCell::default(),
            }
        });
        web_app.listen_to_window();
        history::apply_forwarding();
        web_app.dispatch(Some(input::read_motion_preference()));
        web_app.dispatch(Some(Command::Recover(journal::read_entries())));
        web_app
    }

    fn listen_to_window(self: &Rc<Self>) {
        let on = |target: &web_sys::EventTarget, event_type, listener: fn(&Rc<Self>, &web_sys::Event)| {
            let this = self.clone();
            listen(target, event_type, Box::new(move |event| listener(&this, event))).forget();
        };
        on(&self.slice_channel.port1(), "message", |this, _| {
            this.is_slice_scheduled.set(false);
            this.run_time_slice();
        });
        self.slice_channel.port1().start();
        on(&window(), "popstate", |this, _| this.dispatch(Some(Command::Open(history::read_entry()))));
        on(&window(), "beforeunload", |this, event| {
            if !this.flush() {
                event.prevent_default();
            }
        });
        on(&window(), "pagehide", |this, _| _ = this.flush());
        // A phone may end a hidden tab without any further event.
        on(&document(), "visibilitychange", |this, _| _ = document().hidden() && this.flush());
    }

    /// Opens the current history entry. The result settles once its maze or its error is shown.
    pub fn follow_url(self: &Rc<Self>) -> Promise {
        self.call(Command::Open(history::read_entry()), |_| JsValue::UNDEFINED)
    }

    /// Returns the result of `action` on the application, whose clock is set first.
    pub fn with_app<T>(&self, action: impl FnOnce(&mut App) -> T) -> T {
        let mut app = self.app.borrow_mut();
        app.set_time(Date::now() as u64);
        action(&mut app)
    }

    /// Runs the user's `command`, if any, and schedules a frame.
    fn dispatch(self: &Rc<Self>, command: Option<Command>) {
        if matches!(command, Some(Command::Dialog(DialogCommand::Open(Dialog::Mazes)))) {
            // A tab that has closed since may have left a save in the journal.
            self.inbox.borrow_mut().push_back(Command::Recover(journal::read_entries()));
        }
        self.inbox.borrow_mut().extend(command);
        self.invalidate();
        if self.app.try_borrow_mut().is_ok() {
            self.update(|_| {});
        }
    }

    /// Runs a script's `command`. The result resolves to what `convert` makes of the reply.
    pub fn call(self: &Rc<Self>, command: Command, convert: ReplyConverter) -> Promise {
        if !matches!(command, Command::Solve(_)) {
            self.invalidate();
        }
        let promise = self.promises.create(self.with_app(|app| app.call(command)), convert);
        self.run_time_slice();
        promise
    }

    fn complete(self: &Rc<Self>, id: RequestId, completion: Completion) {
        self.invalidate();
        self.update(|app| app.complete(id, completion));
    }

    /// Runs `action` and the waiting commands, and then everything that follows from them.
    fn update(self: &Rc<Self>, action: impl FnOnce(&mut App)) {
        let dialog = build_dialog(&self.app.borrow()).open;
        self.with_app(|app| {
            action(app);
            self.inbox.take().into_iter().for_each(|command| app.dispatch(command));
        });
        self.run_effects();
        self.schedule_time_slice();
        // The next key press belongs to the new dialog, and may come before the next frame.
        if build_dialog(&self.app.borrow()).open != dialog {
            self.render();
        }
    }

    fn run_effects(self: &Rc<Self>) {
        let (effects, deadline) = self.app.borrow_mut().poll();
        let mut replies = Vec::new();
        for effect in effects {
            match effect {
                Effect::DecodeImage(id, file) => {
                    let this = self.clone();
                    wasm_bindgen_futures::spawn_local(async move {
                        this.complete(id, Completion::Image(image_decoder::decode_image(file).await));
                    });
                }
                Effect::StartTask(id, task, inputs) => self.workers.enqueue(id, task, inputs),
                Effect::CancelTask(id) => self.workers.cancel(id),
                Effect::RunOperation(id, operation) => self.database.enqueue(id, operation),
                Effect::WriteJournal(entry) => _ = journal::write_entry(&entry),
                Effect::RemoveJournal(entry) => journal::remove_entry(&entry),
                Effect::RequestPersistence => request_persistence(),
                Effect::WriteHistory(write) => history::write_entry(&write),
                Effect::Download { name, bytes } => files::download(&name, &bytes),
                Effect::Reply(id, reply) => replies.push((id, reply)),
            }
        }
        self.set_deadline(deadline);
        // A call that changes something resolves when the canvas shows the change.
        if replies.iter().any(|(_, reply)| matches!(reply, Ok(Reply::Done | Reply::Opened(..)))) {
            self.render();
        }
        replies.into_iter().for_each(|(id, reply)| self.promises.settle(id, reply));
    }

    fn set_deadline(self: &Rc<Self>, deadline: Option<u64>) {
        if self.deadline.borrow().as_ref().map(|(time, _)| *time) == deadline {
            return;
        }
        let this = self.clone();
        let on_timeout = move || {
            this.deadline.take();
            this.update(|_| {});
        };
        let timer = deadline
            .map(|time| (time, Timeout::new(time.saturating_sub(Date::now() as u64) as u32, on_timeout)));
        self.deadline.replace(timer);
    }

    /// Makes every unsaved change durable, synchronously. Returns `false` if that failed.
    fn flush(self: &Rc<Self>) -> bool {
        let state = self.with_app(App::prepare_unload);
        let failure_count = state.journal_entries.iter().filter(|entry| !journal::write_entry(entry)).count();
        state.history_write.iter().for_each(history::write_entry_on_unload);
        self.dispatch(None);
        failure_count == 0
    }

    fn schedule_time_slice(&self) {
        if !self.is_slice_scheduled.replace(true) {
            let _ = self.slice_channel.port2().post_message(&JsValue::NULL);
        }
    }

    /// Advances the jobs for a few milliseconds, or until a script's call is answered.
    fn run_time_slice(self: &Rc<Self>) {
        let (has_more, most_visible) = self.with_app(|app| {
            let duration = match (app.is_awaited(), app.model().is_animating()) {
                (true, _) => AWAITED_SLICE_MS,
                (_, true) => ANIMATING_SLICE_MS,
                _ => BACKGROUND_SLICE_MS,
            };
            let (deadline, mut most_visible) = (get_monotonic_time() + duration, JobStatus::Idle);
            loop {
                let status = app.advance_jobs(BATCH_BUDGET);
                most_visible = most_visible.max(status);
                if status == JobStatus::Idle || app.has_reply() || get_monotonic_time() >= deadline {
                    return (status != JobStatus::Idle, most_visible);
                }
            }
        });
        if most_visible == JobStatus::Visible {
            self.request_frame();
        }
        if has_more {
            self.schedule_time_slice();
        }
        self.run_effects();
    }

    fn invalidate(self: &Rc<Self>) {
        self.frames.borrow_mut().is_invalid = true;
        self.request_frame();
    }

    fn request_frame(self: &Rc<Self>) {
        let this = self.clone();
        self.frames
            .borrow_mut()
            .request
            .get_or_insert_with(|| request_animation_frame(move |time| this.draw_frame(time)));
    }

    fn draw_frame(self: &Rc<Self>, time: f64) {
        let (is_due, is_animating) = {
            let (mut frames, mut app) = (self.frames.borrow_mut(), self.app.borrow_mut());
            let is_animating = app.model().is_animating();
            frames.request = None;
            let previous = std::mem::replace(&mut frames.last_animated_at, is_animating.then_some(time));
            if is_animating {
                app.advance_time(
                    previous.map_or(0.0, |previous| (time - previous).min(MAX_FRAME_DURATION_MS) / 1000.0),
                );
            }
            let is_progress_due = get_monotonic_time() - frames.last_rendered_at > PROGRESS_INTERVAL_MS;
            (frames.is_invalid || app.is_up_to_date() || is_progress_due || is_animating, is_animating)
        };
        if is_due {
            self.render();
        }
        if is_animating {
            self.request_frame();
        }
    }

    /// Brings every panel up to date, now.
    pub fn render(self: &Rc<Self>) {
        self.frames.borrow_mut().is_invalid = false;
        let mut panels = self.panels.borrow_mut();
        let viewport = panels.render_controls(&self.app.borrow());
        // The controls determine how much room the canvases have.
        self.app.borrow_mut().dispatch(Command::View(ViewCommand::SetViewport(viewport)));
        let result = panels.render_canvases(&self.app.borrow());
        drop(panels);
        self.frames.borrow_mut().last_rendered_at = get_monotonic_time();
        self.inbox.borrow_mut().extend(result.err().map(Command::ShowError));
        if !self.inbox.borrow().is_empty() {
            self.dispatch(None);
        }
    }

    /// Returns the top left corner of the canvas with index `pane`, in CSS pixels from the window's.
    pub fn get_canvas_origin(&self, pane: usize) -> kurbo::Point {
        self.panels.borrow().get_canvas_origin(pane)
    }
}
