//! A fake browser. It runs the application's effects, and delivers their results when a test says so.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use clew::format::packed;
use clew::maze::{Maze, Point};
use clew_app::options::{Parameter, Request};
use clew_app::store::{Operation, Output, SavedMaze, Status, StoreError, Table, Transaction, journal};
use clew_app::task::{Task, TaskHost};
use clew_app::view_model::{build_messages, build_view};
use clew_app::*;
use clew_render::{Scene, View};

pub const PAGE: &str = "https://example.org/clew/";

#[derive(Clone, Default)]
pub struct MemoryDatabase(pub RefCell<BTreeMap<(Table, String), Vec<u8>>>);

impl Transaction for MemoryDatabase {
    async fn get(&self, table: Table, key: &str) -> std::result::Result<Option<Vec<u8>>, StoreError> {
        Ok(self.0.borrow().get(&(table, key.to_owned())).cloned())
    }

    async fn get_all(&self, table: Table) -> std::result::Result<Vec<Vec<u8>>, StoreError> {
        Ok(self
            .0
            .borrow()
            .iter()
            .filter(|((own, _), _)| *own == table)
            .map(|(_, value)| value.clone())
            .collect())
    }

    fn put(&self, table: Table, key: &str, value: &[u8]) -> std::result::Result<(), StoreError> {
        self.0.borrow_mut().insert((table, key.to_owned()), value.to_owned());
        Ok(())
    }

    fn delete(&self, table: Table, key: &str) -> std::result::Result<(), StoreError> {
        self.0.borrow_mut().remove(&(table, key.to_owned()));
        Ok(())
    }
}

/// What all tabs share.
#[derive(Default)]
pub struct Profile {
    pub database: MemoryDatabase,
    pub local_storage: BTreeMap<String, String>,
    pub is_database_full: bool,
    pub is_local_storage_full: bool,
    pub now: u64,
    load_count: u32,
}

impl Profile {
    pub fn run(&self, operation: Operation) -> std::result::Result<Output, StoreError> {
        if self.is_database_full && matches!(operation, Operation::Save(_) | Operation::Import(_)) {
            return Err(StoreError::QuotaExceeded);
        }
        match pin!(operation.execute(&self.database)).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => result,
            Poll::Pending => unreachable!("the memory database never waits"),
        }
    }

    /// Returns the mazes in "My mazes" and in the trash, by title.
    pub fn list(&self) -> Vec<SavedMaze> {
        let Ok(Output::List(mut records)) = self.run(Operation::List) else { panic!("List failed") };
        records.sort_by(|left, right| left.title.cmp(&right.title));
        records
    }

    pub fn list_titles(&self, status: Status) -> Vec<String> {
        self.list().into_iter().filter(|record| record.status == status).map(|record| record.title).collect()
    }

    /// Returns every version of `record`, newest first.
    pub fn read_versions(&self, record: &SavedMaze) -> Vec<Maze> {
        let read = |version: &clew_app::store::Version| match self
            .run(Operation::ReadVersion(record.id.clone(), version.revision.clone()))
        {
            Ok(Output::Maze(Some((_, content)))) => packed::unpack(&content.packed).unwrap(),
            other => panic!("a version of {} has no content: {other:?}", record.title),
        };
        record.versions().map(read).collect()
    }

    fn write_journal(&mut self, entry: journal::Entry) -> bool {
        !self.is_local_storage_full && {
            self.local_storage.insert(entry.key, entry.value);
            true
        }
    }
}

/// A file's handle is its text.
struct FakeHost(Vec<Handle>);

impl TaskHost for FakeHost {
    fn read_files(&self) -> Result<Vec<String>> {
        Ok(self.0.iter().map(|handle| handle.0.downcast_ref::<String>().unwrap().clone()).collect())
    }

    fn read_image(&self) -> Result<clew_scan::RgbaImage> {
        Ok(self.0[0].0.downcast_ref::<clew_scan::RgbaImage>().unwrap().clone())
    }

    fn render(&self, _: &Scene, _: &View) -> Result<Vec<u8>> {
        unreachable!("PNG export is tested in a real browser")
    }

    fn report_progress(&self, _: f32) {}
}

pub enum PendingWork {
    Decode(Option<Handle>),
    Task(Box<Task>, Vec<Handle>),
}

pub struct Tab {
    pub app: App,
    pub profile: Rc<RefCell<Profile>>,
    pub history: Vec<(String, Option<HistoryState>)>,
    pub history_index: usize,
    pub history_write_times: Vec<u64>,
    /// These finish in any order.
    pub work: Vec<(RequestId, PendingWork)>,
    /// These finish in order.
    pub operations: VecDeque<(RequestId, Operation)>,
    pub replies: BTreeMap<RequestId, Result<Reply>>,
    pub downloads: Vec<(String, Vec<u8>)>,
    deadline: Option<u64>,
}

impl Tab {
    /// Opens `link` in a new browser profile.
    pub fn open(link: &str) -> Self {
        Self::open_in(Rc::default(), link)
    }

    pub fn open_in(profile: Rc<RefCell<Profile>>, link: &str) -> Self {
        Self::load(profile, vec![(link.to_owned(), None)], 0)
    }

    fn load(
        profile: Rc<RefCell<Profile>>,
        history: Vec<(String, Option<HistoryState>)>,
        history_index: usize,
    ) -> Self {
        profile.borrow_mut().load_count += 1;
        let app = App::new(format!("tab{}", profile.borrow().load_count), PAGE.into());
        let mut tab = Self {
            app,
            profile,
            history,
            history_index,
            history_write_times: Vec::new(),
            work: Vec::new(),
            operations: VecDeque::new(),
            replies: BTreeMap::new(),
            downloads: Vec::new(),
            deadline: None,
        };
        let items = tab.profile.borrow().local_storage.clone();
        tab.send(Command::Recover(
            items.into_iter().map(|(key, value)| journal::Entry { key, value }).collect(),
        ));
        tab.go(0);
        tab.settle();
        tab
    }

    /// Closes the page at once: no pending result is delivered. Returns `false` if it would ask first.
    pub fn unload(&mut self) -> bool {
        let state = self.app.prepare_unload();
        state.history_write.into_iter().for_each(|write| self.write_history(write));
        state.journal_entries.into_iter().all(|entry| self.profile.borrow_mut().write_journal(entry))
    }

    pub fn reload(&mut self) {
        assert!(self.unload(), "the reload would lose work");
        *self = Self::load(self.profile.clone(), self.history.clone(), self.history_index);
    }

    /// Goes back or forward by `offset` entries, if there are that many.
    pub fn go(&mut self, offset: isize) {
        if let Some(index) =
            self.history_index.checked_add_signed(offset).filter(|&index| index < self.history.len())
        {
            let (url, state) = self.history[index].clone();
            self.history_index = index;
            self.send(Command::Open(OpenCommand::Navigate { url, state }));
        }
    }

    fn write_history(&mut self, write: HistoryWrite) {
        let url = write.url.unwrap_or(self.url().to_owned());
        if write.is_push {
            self.history_index += 1;
            self.history.resize(self.history_index, Default::default());
            self.history.push(Default::default());
        }
        self.history[self.history_index] = (url, Some(write.state));
        self.history_write_times.push(self.profile.borrow().now);
    }

    /// Dispatches `command` for the user, and delivers nothing.
    pub fn send(&mut self, command: Command) {
        self.update(|app| app.dispatch(command));
    }

    /// Dispatches `command` for a script, and delivers nothing.
    pub fn call(&mut self, command: Command) -> RequestId {
        self.update(|app| app.call(command))
    }

    /// Dispatches `command` for the user, and finishes everything that follows from it.
    pub fn run(&mut self, command: Command) {
        self.send(command);
        self.settle();
    }

    /// The same for a script. Returns its reply.
    pub fn await_call(&mut self, command: Command) -> Result<Reply> {
        let id = self.call(command);
        self.settle();
        self.replies.remove(&id).expect("every call is answered")
    }

    pub fn update<T>(&mut self, action: impl FnOnce(&mut App) -> T) -> T {
        self.app.set_time(self.profile.borrow().now);
        let result = action(&mut self.app);
        let effects;
        (effects, self.deadline) = self.app.poll();
        for effect in effects {
            match effect {
                Effect::DecodeImage(id, file) => self.work.push((id, PendingWork::Decode(file))),
                Effect::StartTask(id, task, inputs) => self.work.push((id, PendingWork::Task(task, inputs))),
                // The result may already be on its way, so it is still delivered.
                Effect::CancelTask(_) | Effect::RequestPersistence => {}
                Effect::RunOperation(id, operation) => self.operations.push_back((id, operation)),
                Effect::WriteJournal(entry) => _ = self.profile.borrow_mut().write_journal(entry),
                Effect::RemoveJournal(entry) => {
                    self.profile
                        .borrow_mut()
                        .local_storage
                        .retain(|key, value| (key, &*value) != (&entry.key, &entry.value));
                }
                Effect::WriteHistory(write) => self.write_history(write),
                Effect::Download { name, bytes } => self.downloads.push((name, bytes)),
                Effect::Reply(id, reply) => {
                    assert!(self.replies.insert(id, reply).is_none(), "{id:?} was answered twice")
                }
            }
        }
        result
    }

    /// Finishes the decoding or the task with this `index`.
    pub fn deliver_work(&mut self, index: usize) {
        let (id, work) = self.work.remove(index);
        let completion = match work {
            PendingWork::Decode(None) => Completion::Image(Err(Error::GalleryImageUnavailable)),
            PendingWork::Decode(Some(handle)) => {
                let image = handle.0.downcast_ref::<clew_scan::RgbaImage>();
                let size = image.map(|image| kurbo::Size::new(image.width.into(), image.height.into()));
                Completion::Image(Ok(size.map(|size| Image { handle, size })))
            }
            PendingWork::Task(task, inputs) => Completion::Task(
                task.execute(&FakeHost(inputs)).map_err(|error| Error::Rejected(error.to_string())),
            ),
        };
        self.update(|app| app.complete(id, completion));
    }

    /// Finishes the oldest database operation, and returns `false` if there is none.
    pub fn deliver_operation(&mut self) -> bool {
        let Some((id, operation)) = self.operations.pop_front() else { return false };
        let result = self.profile.borrow().run(operation);
        self.update(|app| app.complete(id, Completion::Store(result)));
        true
    }

    pub fn wait(&mut self, milliseconds: u64) {
        self.profile.borrow_mut().now += milliseconds;
        self.update(|_| {});
    }

    pub fn finish_jobs(&mut self) {
        self.update(|app| while app.advance_jobs(50_000) != JobStatus::Idle {});
    }

    /// Finishes all jobs, effects and timers.
    pub fn settle(&mut self) {
        loop {
            self.finish_jobs();
            if !self.work.is_empty() {
                self.deliver_work(0);
            } else if !self.deliver_operation() {
                let Some(deadline) = self.deadline else { return };
                let now = self.profile.borrow().now;
                self.wait(deadline.saturating_sub(now));
            }
        }
    }

    pub fn model(&self) -> &Model {
        self.app.model()
    }

    pub fn maze(&self) -> Maze {
        self.model().document().maze().clone()
    }

    pub fn title(&self) -> &str {
        self.model().document().title()
    }

    pub fn url(&self) -> &str {
        &self.history[self.history_index].0
    }

    pub fn error(&self) -> Option<String> {
        build_messages(&self.app).error
    }

    pub fn notices(&self) -> Vec<String> {
        build_messages(&self.app).notices
    }

    pub fn get_screen_point(&self, x: u32, y: u32) -> kurbo::Point {
        build_view(&self.app).tile_center(Point::new(x, y))
    }

    /// Drags a tool through `points`, and delivers nothing.
    pub fn stroke(&mut self, kind: ToolKind, shape: Shape, points: &[kurbo::Point]) {
        self.send(Command::Edit(EditCommand::SetTool(Tool { kind, shape, cost: 4 })));
        self.send(Command::Pointer(PointerEvent::Down { id: 1, position: points[0], is_primary: true }));
        points.iter().for_each(|&point| self.send(Command::Pointer(PointerEvent::Move(1, point))));
        self.send(Command::Pointer(PointerEvent::Up(1)));
    }

    /// Clicks the tile (`x`, `y`) with the Wall brush, and delivers nothing.
    pub fn toggle_wall(&mut self, x: u32, y: u32) {
        self.stroke(ToolKind::Wall, Shape::Brush, &[self.get_screen_point(x, y)]);
    }
}

pub fn configure(link: &str) -> Command {
    let pairs = options::url::parse_pairs(link).unwrap();
    Command::Open(OpenCommand::Configure(Request::from_pairs(pairs).unwrap()))
}

pub fn set_parameter(name: &str, value: &str) -> Command {
    Command::SetParameter(Parameter::parse(name, value).unwrap())
}

pub fn open_dialog(dialog: Dialog) -> Command {
    Command::Dialog(DialogCommand::Open(dialog))
}

pub fn create_blank(title: &str, width: u32, height: u32) -> Command {
    Command::Open(OpenCommand::Blank {
        form: SizeForm { title: title.into(), width, height },
        is_lattice: false,
    })
}

pub fn resize(title: &str, width: u32, height: u32) -> Command {
    Command::Edit(EditCommand::Resize(SizeForm { title: title.into(), width, height }))
}

/// Returns the command that opens a file called `name`, whose `content` is a `String` or an `RgbaImage`.
pub fn open_file(name: &str, content: impl std::any::Any) -> Command {
    Command::Open(OpenCommand::Files(vec![File {
        handle: Handle(Rc::new(content)),
        name: name.into(),
        has_image_type: false,
    }]))
}

pub const UNDO: Command = Command::Edit(EditCommand::Undo);
pub const REDO: Command = Command::Edit(EditCommand::Redo);
