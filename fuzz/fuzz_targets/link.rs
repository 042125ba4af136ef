//! Links: whatever one opens, the link that the page then writes opens the same.
#![no_main]

use clew_app::options::Request;
use clew_app::view_model::build_messages;
use clew_app::{App, Command, JobStatus, OpenCommand};

fn open_link(url: &str) -> Option<App> {
    // Large mazes are legal, and only slow the fuzzer down.
    let recipe = Request::from_link(url).ok()?.apply_to(Default::default()).recipe;
    (recipe.width.max(recipe.height) < 60).then_some(())?;
    let mut app = App::new("tab".into(), "https://example.org/".into());
    app.dispatch(Command::Open(OpenCommand::Navigate { url: url.into(), state: None }));
    while app.advance_jobs(10_000) != JobStatus::Idle {}
    // A link that needs the worker or the database stays pending.
    (app.is_up_to_date() && build_messages(&app).error.is_none()).then_some(app)
}

libfuzzer_sys::fuzz_target!(|url: &str| {
    if let Some(app) = open_link(url) {
        let reopened = open_link(&app.link().unwrap()).unwrap();
        let (expected, actual) = (app.model(), reopened.model());
        assert_eq!(actual.document().maze(), expected.document().maze());
        assert_eq!((actual.options().panes(), actual.tick()), (expected.options().panes(), expected.tick()));
    }
});
