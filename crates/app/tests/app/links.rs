use clew::format::{FileFormat, json};
use clew::solve::TieBreak;
use clew_app::gallery::lessons::LESSONS;
use clew_app::options::{Options, Request, url};
use clew_app::task::ExportFormat;
use clew_app::view_model::build_dialog;
use clew_app::*;
use proptest::prelude::*;

use crate::browser::*;
use crate::strategies::{build_config, valid_link};

fn assert_link_reopens(tab: &Tab) {
    let link = tab.app.link().unwrap();
    assert!(link.split('#').next().unwrap().len() <= url::MAX_REQUEST_LEN);
    assert!(!link.ends_with(['_', '*', '.', ',', ':']), "Markdown would drop the end of {link}");
    let reopened = Tab::open(&link);
    let (expected, actual) = (tab.model(), reopened.model());
    assert_eq!(reopened.maze(), tab.maze(), "{link}");
    assert_eq!(actual.options().panes(), expected.options().panes(), "{link}");
    assert_eq!(
        (actual.options().display, actual.tick()),
        (expected.options().display, expected.tick()),
        "{link}"
    );
    assert_eq!(reopened.app.link().unwrap(), link);
}

proptest! {
    #![proptest_config(build_config(300))]

    #[test]
    fn link_reopens_a_generated_maze(link in valid_link(75)) {
        assert_link_reopens(&Tab::open(&link));
    }

    #[test]
    fn link_reopens_an_inline_maze(link in valid_link(75), tick in 0..4u32) {
        let mut tab = Tab::open(&link);
        tab.run(Command::Open(OpenCommand::Text(json::write(&tab.maze()))));
        tab.run(Command::Playback(PlaybackCommand::Seek(tick)));
        assert_link_reopens(&tab);
    }
}

#[test]
fn link_omits_defaults() {
    let tab = Tab::open("?generate=prim&width=41&seed=1&algorithm=tremaux&weight=1.0&order=NESW&tick=0");
    assert_eq!(tab.app.link().unwrap(), format!("{PAGE}?generate=prim"));
}

#[test]
fn links_recipe_is_independent_of_the_previous_maze() {
    let mut tab = Tab::open("?generate=prim&width=9&seed=5");
    tab.run(configure("?generate=eller"));
    assert_eq!(tab.maze().grid().width(), 9);
    tab.run(Command::Open(OpenCommand::Text("?generate=eller".into())));
    assert_eq!(tab.maze(), Tab::open("?generate=eller").maze());
}

#[test]
fn second_pane_follows_the_first_except_where_set() {
    let request =
        Request::from_link("?versus.ties=reading&versus=greedy&diagonals=always&ties=oldest").unwrap();
    let [first, second] = request.apply_to(Options::default()).panes()[..] else { panic!("no race") };
    assert_eq!((second.diagonals, second.tie_break), (first.diagonals, TieBreak::Reading));
}

#[test]
fn unknown_parameter_gets_a_notice() {
    let tab = Tab::open("?gallery=cup&amp;algoritm=astar&utm_medium=mail");
    assert_eq!(tab.notices(), ["The link's “algoritm” is not a parameter, and was ignored."]);
}

#[test]
fn is_link_distinguishes_urls_from_maze_text() {
    for text in ["https://a.example/?x=1", " ?gallery=cup", "maze={start:1}", "a.example/maze/?maze={"] {
        assert!(url::is_link(text), "{text}");
    }
    for text in ["maze=[[0,1],[0,0]]", "#S#\n#E#", "{map:'?maze='}", "maze = [[0]]"] {
        assert!(!url::is_link(text), "{text}");
    }
}

#[test]
fn link_parses_inside_brackets_quotes_or_an_iframe() {
    let plain = format!("{PAGE}?gallery=cup&tick=9");
    let frame =
        format!(r#"<iframe src="{}&amp;embed=1" title="A maze"></iframe>"#, plain.replace('&', "&amp;"));
    for text in [format!("<{plain}>"), format!("‹{plain}›"), format!(" “{plain}”\n"), frame] {
        assert!(url::is_link(&text));
        assert_eq!(url::parse_pairs(&text), url::parse_pairs(&plain), "{text}");
    }
}

#[test]
fn thin_walls_survive_a_link_and_json_and_leave_with_the_maze() {
    let mut tab = Tab::open("?gallery=micromouse");
    tab.run(Command::Export(ExportFormat::Text(FileFormat::Json)));
    let (name, bytes) = tab.downloads.remove(0);
    tab.run(configure("?gallery=classic"));
    assert!(!tab.model().has_thin_walls());
    tab.run(open_file(&name, String::from_utf8(bytes).unwrap()));
    assert!(tab.model().has_thin_walls() && Tab::open(&tab.app.link().unwrap()).model().has_thin_walls());
}

#[test]
fn lesson_is_recognized_from_its_link() {
    for (index, lesson) in LESSONS.iter().enumerate() {
        let link = Tab::open(lesson.link).app.link().unwrap();
        assert_eq!(build_dialog(&Tab::open(&link).app).lesson, Some(index));
    }
    assert_eq!(build_dialog(&Tab::open("?gallery=island").app).lesson, None);
}

#[test]
fn history_writes_stay_within_webkits_rate_limit() {
    let mut tab = Tab::open("?gallery=rocks&algorithm=astar");
    for step in 1..=4000 {
        tab.send(set_parameter("weight", &(f64::from(step) / 100.0).to_string()));
        tab.wait(16);
    }
    tab.settle();
    assert!(tab.history_write_times.windows(101).all(|writes| writes[100] - writes[0] > 30_000));
    assert!(tab.history_write_times.len() > 101 && tab.url().ends_with("weight=40"));
}
