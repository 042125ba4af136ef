//! Runs tasks in workers. A task is cancelled by terminating its worker.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use clew_app::task::Task;
use clew_app::{Completion, Error, Handle, RequestId};
use gloo_events::EventListener;
use js_sys::Array;
use wasm_bindgen::JsValue;
use web_sys::{Worker, WorkerOptions, WorkerType};

use super::CompletionSink;
use super::files::from_handle;
use crate::dom::{element_by_id, get_property};
use crate::protocol::{self, WorkerResponse};

const MAX_WORKER_COUNT: usize = 3;
/// A worker whose memory has grown beyond this is not reused, so that the memory is released.
const MAX_IDLE_MEMORY_BYTES: u32 = 128 << 20;

struct PooledWorker {
    worker: Worker,
    /// The task that it runs, or `None` if it is idle.
    task: Option<RequestId>,
    _listeners: [EventListener; 2],
}

impl Drop for PooledWorker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

struct QueuedTask {
    id: RequestId,
    task: Box<Task>,
    inputs: Vec<Handle>,
}

pub struct WorkerPool {
    workers: RefCell<Vec<PooledWorker>>,
    queue: RefCell<VecDeque<QueuedTask>>,
    on_complete: CompletionSink,
}

impl WorkerPool {
    pub fn new(on_complete: CompletionSink) -> Rc<Self> {
        Rc::new(Self { workers: RefCell::default(), queue: RefCell::default(), on_complete })
    }

    pub fn enqueue(self: &Rc<Self>, id: RequestId, task: Box<Task>, inputs: Vec<Handle>) {
        self.queue.borrow_mut().push_back(QueuedTask { id, task, inputs });
        self.start_tasks();
    }

    pub fn cancel(self: &Rc<Self>, id: RequestId) {
        self.queue.borrow_mut().retain(|queued| queued.id != id);
        self.workers.borrow_mut().retain(|worker| worker.task != Some(id));
        self.start_tasks();
    }

    fn start_tasks(self: &Rc<Self>) {
        while self.workers.borrow().iter().filter(|worker| worker.task.is_some()).count() < MAX_WORKER_COUNT {
            let Some(queued) = self.queue.borrow_mut().pop_front() else { return };
            if self.post(&queued).is_err() {
                // The application is in the middle of issuing effects, so it hears of this later.
                let on_complete = self.on_complete.clone();
                wasm_bindgen_futures::spawn_local(async move {
                    on_complete(queued.id, Completion::Task(Err(Error::WorkerFailed)))
                });
            }
        }
    }

    fn post(self: &Rc<Self>, queued: &QueuedTask) -> Result<(), JsValue> {
        let idle = self.workers.borrow_mut().extract_if(.., |worker| worker.task.is_none()).next();
        let mut worker = idle.map_or_else(|| self.spawn_worker(), Ok)?;
        let bytes = protocol::encode(&queued.task);
        let message = Array::of1(&bytes);
        queued.inputs.iter().for_each(|input| _ = message.push(from_handle(input)));
        worker.worker.post_message_with_transfer(&message, &Array::of1(&bytes.buffer()))?;
        worker.task = Some(queued.id);
        self.workers.borrow_mut().push(worker);
        Ok(())
    }

    fn spawn_worker(self: &Rc<Self>) -> Result<PooledWorker, JsValue> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let url = element_by_id("clew-loader").get_attribute("data-base-path") + "start-worker.js";
        let worker = Worker::new_with_options(&url, &options)?;
        let listen = |event_type| {
            let (pool, source) = (self.clone(), worker.clone());
            // An `error` event has no data, and so decodes to no response.
            EventListener::new(&worker, event_type, move |event| {
                pool.receive(&source, protocol::decode(&get_property(event, "data")))
            })
        };
        Ok(PooledWorker { _listeners: ["message", "error"].map(listen), worker, task: None })
    }

    /// Handles a `response` from `source`. `None` means that the worker failed to load, or trapped.
    fn receive(self: &Rc<Self>, source: &Worker, response: Option<WorkerResponse>) {
        let mut workers = self.workers.borrow_mut();
        let Some(index) = workers.iter().position(|worker| worker.worker == *source) else { return };
        let task = workers[index].task;
        let has_idle_worker = workers.iter().any(|worker| worker.task.is_none());
        let completion = match response {
            Some(WorkerResponse::Progress(fraction)) => Completion::Progress(fraction),
            Some(WorkerResponse::Done { result, memory_bytes }) => {
                workers[index].task = None;
                if has_idle_worker || memory_bytes > MAX_IDLE_MEMORY_BYTES {
                    workers.remove(index);
                }
                Completion::Task(result.map_err(Error::Rejected))
            }
            None => {
                workers.remove(index);
                Completion::Task(Err(Error::WorkerFailed))
            }
        };
        drop(workers);
        if let Some(id) = task {
            (self.on_complete)(id, completion);
        }
        self.start_tasks();
    }
}
