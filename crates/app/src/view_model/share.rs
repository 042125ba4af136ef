//! The links in the Share dialog.

use crate::options::{Options, url};
use crate::{App, Dialog, Origin};

/// The links in the Share dialog.
#[derive(Clone, Debug, PartialEq)]
pub enum ShareView {
    /// There is no link, for the reason in this text.
    Unavailable(String),
    /// The link is ready.
    Ready {
        /// A link to this maze, these options and this tick.
        link: String,
        /// The HTML that embeds it.
        snippet: String,
    },
}

/// Everything that the links depend on.
#[derive(PartialEq)]
pub struct ShareKey {
    maze_revision: u32,
    options: Options,
    tick: u32,
    is_packing: bool,
}

fn is_packing(app: &App) -> bool {
    app.model.document.origin == Origin::Inline && app.model.document.try_pack().is_none()
}

/// Returns a value that changes whenever the links of `app` do, or `None` while the Share dialog is closed.
pub fn get_share_key(app: &App) -> Option<ShareKey> {
    (app.dialogs.open == Some(Dialog::Share)).then(|| ShareKey {
        maze_revision: app.model.document.maze_revision,
        options: app.model.options.clone(),
        tick: app.model.tick(),
        is_packing: is_packing(app),
    })
}

/// Returns the links of `app`.
pub fn build_share(app: &App) -> ShareView {
    if is_packing(app) {
        return ShareView::Unavailable("Packing the maze into a link…".into());
    }
    match app.link() {
        Ok(link) => ShareView::Ready { snippet: url::format_embed_snippet(&link), link },
        Err(error) => ShareView::Unavailable(error.to_string()),
    }
}
