//! Turns one [`OpenCommand`] into a document, through as many asynchronous stages as it needs.

use std::rc::Rc;

use clew::format::{ParsedMaze, RoleOverride, Scenario, json, packed};
use clew::generate::{GeneratedMaze, Generation, GenerationRecording, Recipe};
use clew::limits;
use clew_scan::Hints;

use crate::document::{Identity, ImportedText, TextInput};
use crate::editor::resize::create_blank_document;
use crate::effect::{Completion, Effect, Outbox, RequestId};
use crate::gallery::{self, lessons::LESSONS};
use crate::model::BaseOptions;
use crate::options::{DisplayParameter, MazeSource, Options, Parameter, Request, url};
use crate::store::{Archive, Autosave, MazeId, Operation, Output, ScenarioRow};
use crate::task::{Imported, ImportedMaze, Task, TaskOutput};
use crate::view_model::Progress;
use crate::{Document, Error, File, HistoryState, Image, Model, Notice, OpenCommand, Origin, Result};

/// Up to this length, maze JSON is parsed on the main thread, which is faster than a round trip to the worker.
const MAX_SYNC_JSON_LEN: usize = 256 << 10;
const LINK_TITLE: &str = "Maze from a link";

/// What a load produced.
pub(crate) enum Loaded {
    /// No maze: the request applies to the open one.
    Parameters,
    Document(Box<Document>, Option<GenerationRecording>),
    Scenario(Scenario),
    Archive(Archive),
}

/// What the page does after a user's load has taken effect.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// Closes the dialogs.
    Show,
    /// Closes the dialogs, and selects the Wall tool.
    Draw,
    /// Shows the lesson with this index.
    Lesson(usize),
    /// Leaves the Symbols dialog open.
    Reinterpret,
}

enum LoadState {
    Reading { id: MazeId, is_restore: bool },
    Decoding(Option<File>),
    Importing { input: TextInput, roles: Vec<RoleOverride>, title: String, is_maze_required: bool },
    Scanning { image: Image, hints: Hints, title: String, progress: Option<f32> },
    Generating { recipe: Recipe, generation: Option<Generation> },
    Finished(Result<Loaded>),
}

/// What the stages of a load use.
pub(crate) struct LoadContext<'a> {
    pub autosave: &'a Autosave,
    pub outbox: &'a mut Outbox,
}

pub(crate) struct Load {
    /// The id of every stage's effect.
    id: RequestId,
    state: LoadState,
    pub request: Request,
    pub base: BaseOptions,
    pub purpose: Purpose,
    /// The options after the loads that this one has superseded.
    pub inherited_options: Option<Options>,
    /// The recipe's defaults, if the request turns out to name a generator.
    base_recipe: Recipe,
    /// The state of the history entry that is being followed.
    history_state: Option<HistoryState>,
    /// The ids that were looked up in the store, and the number of saves at that time.
    lookup: Option<(Vec<MazeId>, u32)>,
    /// Whether the document came from the store, although the URL may name another maze.
    pub is_from_history_state: bool,
    /// The `maze` parameter of the link, which the user can correct if it is rejected.
    pub maze_text: Option<String>,
    /// The image and its title, if the scan found no maze in it.
    pub rejected_image: Option<(Image, String)>,
}

impl Load {
    /// Returns a load with the id `id` that has nothing to do yet. `base_recipe` is the recipe at its turn.
    pub fn new(id: RequestId, base_recipe: Recipe) -> Self {
        Self {
            id,
            state: LoadState::Finished(Ok(Loaded::Parameters)),
            request: Request::default(),
            base: BaseOptions::Current,
            purpose: Purpose::Show,
            inherited_options: None,
            base_recipe,
            history_state: None,
            lookup: None,
            is_from_history_state: false,
            maze_text: None,
            rejected_image: None,
        }
    }

    /// Starts `command`. For [`OpenCommand::ForceScan`], `rejected_image` must have been set.
    pub fn start(&mut self, command: OpenCommand, model: &Model, context: &mut LoadContext) {
        let state = self.try_start(command, model, context);
        self.set_state(state);
    }

    fn set_state(&mut self, state: Result<LoadState>) {
        self.state = state.unwrap_or_else(|error| LoadState::Finished(Err(error)));
    }

    fn try_start(
        &mut self,
        command: OpenCommand,
        model: &Model,
        context: &mut LoadContext,
    ) -> Result<LoadState> {
        let allows_autoplay = !model.playback.is_motion_reduced;
        match command {
            OpenCommand::Configure(request) => self.start_request(request, context),
            OpenCommand::Choose(request) => {
                self.start_request(Request { play: Some(allows_autoplay), ..request }, context)
            }
            OpenCommand::Navigate { url, state } => {
                self.start_navigation(&url, state, allows_autoplay, context)
            }
            OpenCommand::Lesson(index) => {
                (self.base, self.purpose) = (BaseOptions::Defaults, Purpose::Lesson(index % LESSONS.len()));
                let request = Request::from_link(LESSONS[index % LESSONS.len()].link)?;
                self.start_request(
                    Request { play: request.play.filter(|_| allows_autoplay), ..request },
                    context,
                )
            }
            OpenCommand::Text(text) if url::is_link(&text) => self.start_link(&text, false, context),
            OpenCommand::Paste(text) if url::is_link(&text) => self.start_link(&text, true, context),
            OpenCommand::Text(text) => self.start_text(text, "Opened maze", false, context),
            OpenCommand::Paste(text) => self.start_text(text, "Pasted maze", false, context),
            OpenCommand::Files(files) => match &files[..] {
                [file] => Ok(self.start_decoding(Some(file.clone()), context)),
                [_, _] => Ok(self.start_import(TextInput::Files(files), Vec::new(), "", false, context)),
                _ => Err(Error::TooManyFiles),
            },
            OpenCommand::ForceScan => {
                let (image, title) = self.rejected_image.take().ok_or(Error::Cancelled)?;
                Ok(self.start_scan(image, Hints { threshold: Some(0.5), ..Hints::default() }, title, context))
            }
            OpenCommand::SetSymbolRole(role) => {
                let ImportedText { input, mut roles, .. } =
                    model.document.text.clone().ok_or(Error::Cancelled)?;
                roles.retain(|other| other.symbol != role.symbol);
                roles.push(role);
                self.purpose = Purpose::Reinterpret;
                Ok(self.start_import(input, roles, model.document.title(), true, context))
            }
            OpenCommand::Blank { form, is_lattice } => {
                self.purpose = Purpose::Draw;
                self.request.parameters.push(Parameter::Display(DisplayParameter::Look(Default::default())));
                Ok(finish(create_blank_document(&form, is_lattice, Identity::new(context.outbox))?))
            }
            OpenCommand::Saved(id) => self.start_reading(vec![id], context),
            OpenCommand::RestoreVersion(id, revision) => {
                context
                    .outbox
                    .push(Effect::RunOperation(self.id, Operation::ReadVersion(id.clone(), revision)));
                Ok(LoadState::Reading { id, is_restore: true })
            }
        }
    }

    /// A URL without a maze shows the first visit's, playing.
    fn start_navigation(
        &mut self,
        url: &str,
        state: Option<HistoryState>,
        allows_autoplay: bool,
        context: &mut LoadContext,
    ) -> Result<LoadState> {
        self.base = BaseOptions::Defaults;
        self.maze_text =
            url::parse_pairs(url)?.into_iter().find(|(name, _)| name == "maze").map(|(_, text)| text);
        self.request = Request::from_link(url)?;
        if self.request.source.is_none() {
            self.request.source = Some(MazeSource::Gallery(gallery::first_visit_entry()));
            self.request.play.get_or_insert(self.request.tick.is_none() && allows_autoplay);
        }
        self.history_state = state;
        match &self.history_state {
            Some(state) => self.start_reading(vec![state.writer.clone(), state.id.clone()], context),
            None => self.start_source(context),
        }
    }

    fn start_link(
        &mut self,
        link: &str,
        may_reset_options: bool,
        context: &mut LoadContext,
    ) -> Result<LoadState> {
        let mut request = Request::from_link(link)?;
        if request.source.is_none() && !request.restarts_run() && !request.has_run_or_display_options() {
            return Err(Error::EmptyLink);
        }
        if may_reset_options && request.has_run_or_display_options() {
            self.base = BaseOptions::Defaults;
        }
        request.tick.get_or_insert(0);
        self.start_request(request, context)
    }

    fn start_request(&mut self, request: Request, context: &mut LoadContext) -> Result<LoadState> {
        self.request = request;
        self.start_source(context)
    }

    fn start_source(&mut self, context: &mut LoadContext) -> Result<LoadState> {
        match self.request.source.take() {
            None => Ok(LoadState::Finished(Ok(Loaded::Parameters))),
            Some(MazeSource::Inline(text)) => self.start_text(text, LINK_TITLE, true, context),
            Some(MazeSource::Packed(text)) => {
                let document = self.build_document(packed::unpack(&text)?.into(), LINK_TITLE, context);
                // Markdown would drop a trailing underscore from the links that this text goes into.
                if !text.ends_with('_') {
                    let _ = document.packed.set(text.into());
                }
                Ok(finish(document))
            }
            Some(MazeSource::Gallery(entry)) => {
                Ok(finish(Document::from_gallery(entry, Identity::new(context.outbox))?))
            }
            Some(MazeSource::GalleryImage) => Ok(self.start_decoding(None, context)),
            Some(MazeSource::Saved(id)) => self.start_reading(vec![id], context),
            Some(MazeSource::Generated(generator)) => {
                let mut options = Options::default();
                if self.base == BaseOptions::Current {
                    options.recipe = self.base_recipe.clone();
                }
                let recipe = Recipe { generator, ..self.request.apply_to(options).recipe };
                let generation = Some(Generation::new(&recipe, self.request.replays_generation)?);
                Ok(LoadState::Generating { recipe, generation })
            }
        }
    }

    /// Reads the first of `ids` that exists. A pending save is newer than the database.
    fn start_reading(&mut self, ids: Vec<MazeId>, context: &mut LoadContext) -> Result<LoadState> {
        self.lookup = Some((ids.clone(), context.autosave.save_count));
        if let Some(document) = ids.iter().find_map(|id| context.autosave.reopen(id, context.outbox)) {
            return Ok(self.finish_stored(document?));
        }
        let id = ids[ids.len() - 1].clone();
        context.outbox.push(Effect::RunOperation(self.id, Operation::Read(ids)));
        Ok(LoadState::Reading { id, is_restore: false })
    }

    /// Reads a stored maze again if the user has saved since it was read. Returns `true` if that takes time.
    pub fn refresh_if_stale(&mut self, context: &mut LoadContext) -> bool {
        let is_stale = |(_, save_count): &mut (_, u32)| *save_count != context.autosave.save_count;
        if let Some((ids, _)) = self.lookup.take_if(is_stale) {
            let state = self.start_reading(ids, context);
            self.set_state(state);
        }
        !self.is_finished()
    }

    fn finish_stored(&mut self, document: Document) -> LoadState {
        if let Some(state) = self.history_state.take() {
            let is_same_revision = state.revision.as_ref() == document.identity.stored_revision();
            self.request.endpoints = if is_same_revision { state.endpoints } else { Default::default() };
            // The URL may be that of the gallery maze from before the first edit.
            self.request.play = self.request.play.filter(|_| is_same_revision);
            self.is_from_history_state = true;
        }
        finish(document)
    }

    fn start_text(
        &mut self,
        text: String,
        title: &str,
        is_maze_required: bool,
        context: &mut LoadContext,
    ) -> Result<LoadState> {
        limits::TEXT_BYTES.check(text.len() as u64)?;
        let is_short_json = text.len() <= MAX_SYNC_JSON_LEN && text.trim_start().starts_with('{');
        // If this fails, the worker tries the other formats, and has the better message.
        if let Some(Ok(parsed)) = is_short_json.then(|| json::read(&text)) {
            return Ok(finish(self.build_document(parsed, title, context)));
        }
        Ok(self.start_import(TextInput::Text(text.into()), Vec::new(), title, is_maze_required, context))
    }

    fn start_import(
        &self,
        input: TextInput,
        roles: Vec<RoleOverride>,
        title: &str,
        is_maze_required: bool,
        context: &mut LoadContext,
    ) -> LoadState {
        let (text, files) = match &input {
            TextInput::Text(text) => (Some(text.to_string()), Vec::new()),
            TextInput::Files(files) => (None, files.iter().map(|file| file.handle.clone()).collect()),
        };
        context.outbox.push(Effect::StartTask(
            self.id,
            Box::new(Task::Import { text, roles: roles.clone() }),
            files,
        ));
        LoadState::Importing { input, roles, title: title.to_owned(), is_maze_required }
    }

    fn start_decoding(&self, file: Option<File>, context: &mut LoadContext) -> LoadState {
        context.outbox.push(Effect::DecodeImage(self.id, file.as_ref().map(|file| file.handle.clone())));
        LoadState::Decoding(file)
    }

    fn start_scan(&self, image: Image, hints: Hints, title: String, context: &mut LoadContext) -> LoadState {
        context.outbox.push(Effect::StartTask(
            self.id,
            Box::new(Task::Scan(hints.clone())),
            vec![image.handle.clone()],
        ));
        LoadState::Scanning { image, hints, title, progress: None }
    }

    fn build_document(&self, parsed: ParsedMaze, title: &str, context: &mut LoadContext) -> Document {
        let mut document = Document::from_parsed(parsed, title, Identity::new(context.outbox));
        document.has_thin_walls |= self.request.has_thin_walls;
        document
    }

    /// Takes the result of the current stage, and starts the next.
    pub fn complete(&mut self, completion: Completion, context: &mut LoadContext) {
        let state = std::mem::replace(&mut self.state, LoadState::Finished(Err(Error::Cancelled)));
        let state = self.try_complete(state, completion, context);
        self.set_state(state);
    }

    fn try_complete(
        &mut self,
        state: LoadState,
        completion: Completion,
        context: &mut LoadContext,
    ) -> Result<LoadState> {
        match (state, completion) {
            (
                LoadState::Reading { is_restore, .. },
                Completion::Store(Ok(Output::Maze(Some((record, content))))),
            ) => {
                let identity =
                    Identity::from_stored(record.id, record.latest.revision, record.status, context.outbox);
                let mut document = Document::from_content(&content, None, &record.title, identity)?;
                if is_restore {
                    document.request_save();
                }
                Ok(self.finish_stored(document))
            }
            // The history entry's maze was never edited, so its URL describes it.
            (LoadState::Reading { id, .. }, Completion::Store(_))
                if self
                    .request
                    .source
                    .as_ref()
                    .is_some_and(|source| *source != MazeSource::Saved(id.clone())) =>
            {
                self.lookup = None;
                self.start_source(context)
            }
            (LoadState::Reading { .. }, Completion::Store(result)) => {
                Err(result.map_or_else(Error::Store, |_| Error::NotSaved))
            }
            (LoadState::Decoding(file), Completion::Image(image)) => match (image?, file) {
                (Some(image), Some(file)) => Ok(self.start_scan(image, Hints::default(), file.name, context)),
                (Some(image), None) => {
                    self.request.source = Some(MazeSource::GalleryImage);
                    Ok(self.start_scan(image, Hints::default(), gallery::IMAGE_TITLE.to_owned(), context))
                }
                (None, Some(file)) => {
                    Ok(self.start_import(TextInput::Files(vec![file]), Vec::new(), "", false, context))
                }
                (None, None) => Err(Error::GalleryImageUnavailable),
            },
            (LoadState::Scanning { image, hints, title, .. }, Completion::Progress(fraction)) => {
                Ok(LoadState::Scanning { image, hints, title, progress: Some(fraction) })
            }
            (
                LoadState::Scanning { image, hints, title, .. },
                Completion::Task(Ok(TaskOutput::Scanned(scan))),
            ) => {
                let mut document =
                    Document::from_scan(*scan, image, hints, &title, Identity::new(context.outbox));
                if self.request.source.take() == Some(MazeSource::GalleryImage) {
                    (document.origin, document.notices) = (Origin::Gallery(gallery::IMAGE_NAME), Vec::new());
                }
                Ok(finish(document))
            }
            (
                LoadState::Scanning { image, hints, title, .. },
                Completion::Task(Err(error @ Error::Rejected(_))),
            ) => {
                self.rejected_image = hints.threshold.is_none().then_some((image, title));
                Err(error)
            }
            (
                LoadState::Importing { input: TextInput::Files(files), .. },
                Completion::Task(Err(Error::Rejected(_))),
            ) if files[0].has_image_type => Err(Error::UnsupportedImage),
            (
                LoadState::Importing { input, roles, title, is_maze_required },
                Completion::Task(Ok(TaskOutput::Imported(imported))),
            ) => match *imported {
                Imported::Maze(maze) => Ok(finish(self.build_imported(maze, input, roles, &title, context)?)),
                _ if is_maze_required => Err(Error::NotAMaze),
                Imported::Scenario(scenario) => Ok(LoadState::Finished(Ok(Loaded::Scenario(scenario)))),
                Imported::Archive(archive) => Ok(LoadState::Finished(Ok(Loaded::Archive(archive)))),
                Imported::Link(link) => self.start_link(&link, false, context),
            },
            (_, Completion::Task(Err(error))) => Err(error),
            (state, _) => Ok(state),
        }
    }

    fn build_imported(
        &self,
        imported: ImportedMaze,
        input: TextInput,
        roles: Vec<RoleOverride>,
        title: &str,
        context: &mut LoadContext,
    ) -> Result<Document> {
        let ImportedMaze { mut parsed, packed, file_index, scenario } = imported;
        let (file_name, input) = match input {
            TextInput::Files(mut files) => {
                let file = files.swap_remove(file_index);
                (Some(file.name.clone()), TextInput::Files(vec![file]))
            }
            text => (None, text),
        };
        let symbols = std::mem::take(&mut parsed.symbols);
        let title = file_name.as_deref().filter(|_| title.is_empty()).unwrap_or(title);
        let mut document = self.build_document(parsed, title, context);
        document.packed = packed.map_or_default(|packed| Rc::<str>::from(packed).into());
        document.text = (!symbols.is_empty()).then_some(ImportedText { input, roles, symbols });
        if let Some(scenario) = scenario {
            scenario.check_map(document.maze(), file_name.as_deref())?;
            document.scenario = scenario.entries.iter().map(ScenarioRow::from).collect();
        }
        document.file_name = file_name;
        Ok(document)
    }

    pub fn is_generating(&self) -> bool {
        matches!(self.state, LoadState::Generating { .. })
    }

    pub fn release_generation(&mut self) {
        if let LoadState::Generating { generation, .. } = &mut self.state {
            *generation = None;
        }
    }

    /// Does about `budget` units of the generator's work.
    pub fn advance_generation(&mut self, budget: u32, outbox: &mut Outbox) {
        let LoadState::Generating { recipe, generation } = &mut self.state else { return };
        let (recipe, generation, is_recorded) =
            (recipe.clone(), generation.take(), self.request.replays_generation);
        let advance = || {
            let mut generation = generation.map_or_else(|| Generation::new(&recipe, is_recorded), Ok)?;
            if !generation.advance(budget)? {
                return Ok(LoadState::Generating { recipe, generation: Some(generation) });
            }
            let GeneratedMaze { maze, warnings, recording } = generation.finish();
            let title = format!("{}, seed {}", recipe.generator.title(), recipe.seed);
            let mut document = Document::new(maze, &title, Origin::Generated(recipe), Identity::new(outbox));
            document.notices = warnings.into_iter().map(Notice::Generator).collect();
            Ok(LoadState::Finished(Ok(Loaded::Document(Box::new(document), recording))))
        };
        let state = advance();
        self.set_state(state);
    }

    pub fn cancel(&self, outbox: &mut Outbox) {
        if matches!(self.state, LoadState::Importing { .. } | LoadState::Scanning { .. }) {
            outbox.push(Effect::CancelTask(self.id));
        }
    }

    pub fn progress(&self) -> Option<Progress> {
        Some(match &self.state {
            LoadState::Reading { .. } | LoadState::Decoding(_) => Progress::new("Opening", None),
            LoadState::Importing { .. } => Progress::new("Reading the maze", None),
            LoadState::Scanning { progress, .. } => Progress::new("Reading the picture", *progress),
            LoadState::Generating { generation, .. } => {
                Progress::new("Generating", generation.as_ref().map(Generation::progress))
            }
            LoadState::Finished(_) => return None,
        })
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.state, LoadState::Finished(_))
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.state, LoadState::Finished(Err(_)))
    }

    /// Returns the document that is ready to be opened, if any.
    pub fn document(&self) -> Option<&Document> {
        if let LoadState::Finished(Ok(Loaded::Document(document, _))) = &self.state {
            Some(document)
        } else {
            None
        }
    }

    /// Takes the result of a finished load. A document from a history entry's URL gets that entry's id and title.
    pub fn take_result(&mut self) -> Result<Loaded> {
        let LoadState::Finished(result) = &mut self.state else { return Err(Error::Cancelled) };
        if let (Ok(Loaded::Document(document, _)), Some(state)) = (&mut *result, self.history_state.take()) {
            (document.identity.id, document.title) = (state.id, state.title);
        }
        std::mem::replace(result, Err(Error::Cancelled))
    }
}

fn finish(document: Document) -> LoadState {
    LoadState::Finished(Ok(Loaded::Document(Box::new(document), None)))
}
