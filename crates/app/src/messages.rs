//! The error that is shown. It lasts until the state that it was raised in changes.

use crate::options::Options;
use crate::{Dialog, Error, Image, Model};

#[derive(Default)]
pub(crate) struct Messages {
    pub error: Option<Error>,
    /// Increases with every error, so that a field can be reset even if the same error is raised again.
    pub error_count: u32,
    /// The image and its title, if `error` says that the image shows no maze.
    pub rejected_image: Option<(Image, String)>,
    /// The text of the last `maze` parameter that was rejected, for the paste box.
    pub rejected_text: Option<String>,
    /// The maze's revision, the options and the dialog when `error` was raised. `None` until the next sync.
    context: Option<(u32, Options, Option<Dialog>)>,
}

impl Messages {
    pub fn show_error(&mut self, error: Error) {
        if error != Error::Cancelled {
            (self.error, self.rejected_image, self.context) = (Some(error), None, None);
            self.error_count += 1;
        }
    }

    pub fn clear_error(&mut self) {
        (self.error, self.rejected_image) = (None, None);
    }

    /// Clears the error if the maze or the options have changed since, or its dialog has closed.
    pub fn sync(&mut self, model: &Model, dialog: Option<Dialog>) {
        if self.error.is_none() {
            return;
        }
        let (revision, options, own_dialog) =
            self.context.get_or_insert_with(|| (model.document.maze_revision, model.options.clone(), dialog));
        if *revision != model.document.maze_revision
            || *options != model.options
            || own_dialog.is_some() && *own_dialog != dialog
        {
            self.clear_error();
        }
    }
}
