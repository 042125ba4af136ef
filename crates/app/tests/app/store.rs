//! "My mazes": identity, versions, the trash, failures and the stored formats.

use clew::format::{json, packed};
use clew::maze::{Point, WALL};
use clew_app::store::*;
use clew_app::view_model::{build_dialog, build_messages};
use clew_app::*;

use crate::browser::*;

/// Beyond the size that the main thread packs, so its saves are debounced.
const LARGE_SIDE: u32 = 700;

#[test]
fn blank_mazes_of_the_same_size_have_their_own_records() {
    let mut tab = Tab::open("?");
    ["Class A", "Class B"].into_iter().for_each(|title| tab.run(create_blank(title, 9, 9)));
    assert_eq!(tab.profile.borrow().list_titles(Status::Saved), ["Class A", "Class B"]);
}

#[test]
fn regenerated_maze_does_not_take_a_renamed_ones_record() {
    let mut tab = Tab::open("?generate=prim&seed=3");
    tab.run(resize("Mine", 41, 41));
    let original = tab.maze();
    tab.run(configure("?generate=prim&seed=3"));
    tab.toggle_wall(5, 5);
    tab.settle();
    let profile = tab.profile.borrow();
    assert_eq!(profile.list_titles(Status::Saved), ["Mine", "Prim, seed 3, edited"]);
    assert_eq!(profile.read_versions(&profile.list()[0]), [original]);
}

#[test]
fn undo_reopens_the_previous_maze_and_never_changes_it() {
    let mut tab = Tab::open("?");
    tab.run(create_blank("Finished", 9, 9));
    tab.toggle_wall(4, 4);
    let finished = tab.maze();
    tab.run(create_blank("Next", 9, 9));
    tab.toggle_wall(2, 2);
    (0..2).for_each(|_| tab.run(UNDO));
    assert_eq!((tab.title(), tab.maze()), ("Finished", finished.clone()));
    (0..20).for_each(|_| tab.run(UNDO));
    let profile = tab.profile.borrow();
    assert_eq!(profile.read_versions(&profile.list()[0])[0], finished);
}

#[test]
fn resize_keeps_the_record_and_the_earlier_version_can_be_restored() {
    let mut tab = Tab::open("?");
    tab.run(create_blank("Hall", 9, 9));
    tab.toggle_wall(7, 7);
    let whole = tab.maze();
    tab.run(resize("Hall", 4, 4));
    let [record] = &tab.profile.borrow().list()[..] else { panic!("expected one record") };
    let (restore, cropped) =
        (OpenCommand::RestoreVersion(record.id.clone(), record.earlier[0].revision.clone()), tab.maze());
    tab.run(Command::Open(restore));
    let profile = tab.profile.borrow();
    assert_eq!(profile.read_versions(&profile.list()[0]), [whole.clone(), cropped, whole]);
}

#[test]
fn versions_are_spaced_in_time_and_limited_and_the_first_stays() {
    let mut tab = Tab::open("?");
    tab.run(create_blank("Hall", 90, 9));
    for x in 1..80 {
        tab.toggle_wall(x, 4);
        tab.settle();
        tab.wait(160_000);
    }
    let profile = tab.profile.borrow();
    let wall_counts: Vec<_> = profile
        .read_versions(&profile.list()[0])
        .iter()
        .map(|maze| 810 - maze.grid().floor_count())
        .collect();
    assert_eq!(
        (wall_counts.len(), &wall_counts[..3], wall_counts.last()),
        (MAX_VERSION_COUNT, &[79, 78, 76][..], Some(&2))
    );
    assert_eq!(profile.database.0.borrow().len(), 1 + MAX_VERSION_COUNT, "no content is orphaned");
}

#[test]
fn burst_of_checkpoints_does_not_evict_long_lived_versions() {
    let mut tab = Tab::open("?");
    tab.run(create_blank("Hall", 9, 9));
    let mut expected = Vec::new();
    for x in 1..5 {
        tab.toggle_wall(x, 4);
        tab.settle();
        expected.push(tab.maze());
        tab.wait(600_000);
    }
    (10..50).for_each(|side| tab.run(resize("Hall", side, side)));
    let profile = tab.profile.borrow();
    let versions = profile.read_versions(&profile.list()[0]);
    assert_eq!(versions.len(), MAX_VERSION_COUNT);
    assert!(expected.iter().all(|maze| versions.contains(maze)));
}

#[test]
fn back_and_forward_during_the_debounce_show_the_last_stroke() {
    let mut tab = Tab::open("?gallery=cup");
    tab.run(create_blank("", LARGE_SIDE, LARGE_SIDE));
    tab.toggle_wall(300, 300);
    tab.settle();
    tab.toggle_wall(400, 400);
    let expected = tab.maze();
    tab.wait(150);
    tab.go(-1);
    while tab.deliver_operation() {}
    assert_eq!(tab.title(), "The cup");
    tab.go(1);
    tab.settle();
    assert_eq!(tab.maze(), expected);
}

#[test]
fn reload_at_any_stage_of_a_save_shows_the_stroke() {
    for (side, stage) in [9, LARGE_SIDE].into_iter().flat_map(|side| (0..4).map(move |stage| (side, stage))) {
        let mut tab = Tab::open("?");
        tab.run(create_blank("Hall", side, side));
        tab.toggle_wall(side / 2, side / 2);
        let expected = tab.maze();
        let stages: [fn(&mut Tab); 3] = [
            |tab| tab.wait(550),
            |tab| (0..tab.work.len()).for_each(|_| tab.deliver_work(0)),
            |tab| _ = tab.deliver_operation(),
        ];
        stages[..stage].iter().for_each(|advance| advance(&mut tab));
        tab.reload();
        assert_eq!((tab.title(), tab.maze()), ("Hall", expected.clone()));
        let profile = tab.profile.borrow();
        assert_eq!((profile.list().len(), profile.local_storage.len()), (1, 0));
        assert_eq!(profile.read_versions(&profile.list()[0])[0], expected);
    }
}

#[test]
fn unedited_file_beyond_the_url_survives_a_reload_with_its_name_and_endpoints() {
    let (width, height) = (2049, 2049);
    let text = format!(
        "{{start:[0,0],end:[1,0],width:{width},height:{height},map:'{}'}}",
        ".".repeat(width * height)
    );
    let mut tab = Tab::open("?algorithm=astar");
    tab.run(open_file("large.json", text));
    tab.run(configure("?start=5,5&end=9,9"));
    let expected = tab.maze();
    tab.reload();
    assert_eq!(
        (tab.title(), tab.maze(), tab.profile.borrow().list()),
        ("large.json", expected.clone(), vec![])
    );
    assert_eq!(Tab::open_in(tab.profile.clone(), tab.url()).maze(), expected, "its URL can be bookmarked");
}

#[test]
fn moving_endpoints_by_parameter_does_not_change_a_saved_maze() {
    let mut tab = Tab::open("?");
    tab.run(create_blank("Hall", 9, 9));
    let records = tab.profile.borrow().list();
    tab.run(configure("?start=4,4"));
    tab.reload();
    assert_eq!((tab.maze().start(), tab.profile.borrow().list()), (Point::new(4, 4), records));
}

#[test]
fn conflicting_tabs_keep_both_mazes() {
    let mut first = Tab::open("?");
    first.run(create_blank("Hall", 9, 9));
    let mut second =
        Tab::open_in(first.profile.clone(), &format!("?saved={}", first.model().document().id().0));
    for x in 2..5 {
        for (tab, y) in [(&mut first, 2), (&mut second, 6)] {
            tab.toggle_wall(x, y);
            tab.settle();
        }
    }
    assert!(second.notices()[0].contains("another tab"));
    for tab in [&mut first, &mut second] {
        let expected = tab.maze();
        tab.reload();
        assert_eq!((tab.maze(), tab.profile.borrow().list().len()), (expected, 2));
    }
}

#[test]
fn full_storage_asks_before_leaving_the_maze() {
    let mut tab = Tab::open("?");
    tab.run(create_blank("Hall", LARGE_SIDE, LARGE_SIDE));
    tab.profile.borrow_mut().is_database_full = true;
    tab.profile.borrow_mut().is_local_storage_full = true;
    tab.toggle_wall(300, 300);
    tab.run(configure("?gallery=cup"));
    assert_eq!((tab.title(), build_dialog(&tab.app).open), ("Hall", Some(Dialog::Unsaved)));
    tab.run(Command::Dialog(DialogCommand::Close));
    assert_eq!((tab.unload(), tab.title()), (false, "Hall"));

    let id = tab.model().document().id().clone();
    tab.run(configure("?gallery=cup"));
    tab.run(Command::DownloadUnsaved(id.clone()));
    assert_eq!(json::read(str::from_utf8(&tab.downloads[0].1).unwrap()).unwrap().maze, tab.maze());
    tab.run(Command::DiscardUnsaved(id));
    assert_eq!((tab.unload(), tab.title(), build_dialog(&tab.app).open), (true, "The cup", None));
}

#[test]
fn unstored_maze_is_held_after_back_and_saved_once_there_is_room() {
    let mut tab = Tab::open("?gallery=cup");
    tab.profile.borrow_mut().is_database_full = true;
    tab.run(create_blank("Hall", 9, 9));
    tab.toggle_wall(4, 4);
    let expected = tab.maze();
    tab.go(-1);
    tab.settle();
    let failure = build_messages(&tab.app).save_failure.unwrap();
    assert_eq!(
        (&failure.text[..], failure.is_open),
        ("“Hall” is not in My mazes. This browser's storage is full.", false)
    );
    tab.reload();
    tab.run(Command::Open(OpenCommand::Saved(failure.id)));
    assert_eq!(tab.maze(), expected);
    tab.profile.borrow_mut().is_database_full = false;
    tab.run(Command::RetrySaves);
    assert_eq!((build_messages(&tab.app).save_failure, tab.profile.borrow().list().len()), (None, 1));
}

#[test]
fn emptying_the_trash_removes_only_deleted_mazes() {
    let mut tab = Tab::open("?");
    ["A", "B"].into_iter().for_each(|title| tab.run(create_blank(title, 9, 9)));
    tab.run(open_dialog(Dialog::Mazes));
    tab.run(Command::Dialog(DialogCommand::ShowTab(MazesTab::Saved)));
    let id = tab.profile.borrow().list()[0].id.clone();
    tab.run(Command::Catalog(CatalogCommand::Delete(id)));
    assert_eq!(tab.profile.borrow().list_titles(Status::Trashed), ["A"]);
    tab.run(Command::EmptyTrash);
    assert_eq!(
        (tab.profile.borrow().list_titles(Status::Saved), tab.profile.borrow().database.0.borrow().len()),
        (vec!["B".into()], 2)
    );
}

#[test]
fn archive_restores_every_version_and_overwrites_nothing() {
    let mut source = Tab::open("?");
    source.run(create_blank("Hall", 9, 9));
    source.run(resize("Hall", 5, 5));
    source.run(Command::Catalog(CatalogCommand::Export));
    let import = open_file("clew-mazes.json", String::from_utf8(source.downloads.remove(0).1).unwrap());
    let mut target = Tab::open("?");
    (0..2).for_each(|_| target.run(import.clone()));
    assert_eq!(target.profile.borrow().database.0, source.profile.borrow().database.0);

    source.toggle_wall(2, 2);
    source.run(import);
    let profile = source.profile.borrow();
    let latest: Vec<_> = profile
        .list()
        .iter()
        .map(|record| profile.read_versions(record)[0].grid().get(Point::new(2, 2)) == WALL)
        .collect();
    assert_eq!(latest, [true, false]);
}

#[test]
fn version_1_records_migrate_whole_and_keep_their_links() {
    let maze = Tab::open("?gallery=micromouse").maze();
    let profile = std::rc::Rc::<std::cell::RefCell<Profile>>::default();
    let record = format!("clew 1\n1700000000000\n33 × 33 thin\n<b>Mine</b>\n{}", packed::pack(&maze));
    let items =
        [("clew.maze.18bcf3a", record.clone()), ("clew.maze.newer", record.replace("clew 1", "clew 9"))];
    profile.borrow_mut().local_storage = items.map(|(key, value)| (key.to_owned(), value)).into();
    for is_database_full in [true, false, false] {
        profile.borrow_mut().is_database_full = is_database_full;
        let tab = Tab::open_in(profile.clone(), "?saved=18bcf3a");
        assert_eq!(
            (tab.title(), tab.maze(), tab.model().has_thin_walls()),
            ("<b>Mine</b>", maze.clone(), true)
        );
        assert_eq!(profile.borrow().local_storage.len(), 1 + usize::from(is_database_full));
    }
    let [record] = &profile.borrow().list()[..] else { panic!("expected one record") };
    assert_eq!((record.latest.saved_at, record.latest.width), (1_700_000_000_000, 33));
}

/// These are the stored bytes of saved maze version 2. They must open in every later release.
#[test]
fn version_2_records_open() {
    const PACKED: &str = "1AwACAAEAAQABAAAAAAAAAAIAAAB4nGNlBwAAEwAN";
    // The writer, the sequence, two times, the width and the height.
    const VERSION: &[u8] = b"\x03t-2\x03\x05\x07\x03\x02";
    // Thin walls, lattice, and one scenario row from (0, 0) to (2, 0) of length 4.
    const AFTER_PACKED: &[u8] = b"\0\0\x01\0\0\x02\0\0\0\0\0\0\0\x10\x40";
    let in_database = |tab: &mut Tab| {
        let record = [b"\x02\x03t-1\x04Hall\x01", VERSION, b"\0"].concat();
        let content = [&[2, PACKED.len() as u8], PACKED.as_bytes(), AFTER_PACKED].concat();
        let values =
            [((Table::Mazes, "t-1".into()), record), ((Table::Contents, "t-1/t-2/3".into()), content)];
        tab.profile.borrow().database.0.borrow_mut().extend(values);
    };
    let in_journal = |tab: &mut Tab| {
        let entry = format!("AgN0LTEABEhhbGwBA3QtMgMFBwMCAQAAAAEAAAIAAAAAAAAAEEA\n{PACKED}");
        tab.profile.borrow_mut().local_storage.insert("clew.pending.t-2".into(), entry);
    };
    let in_archive = |tab: &mut Tab| {
        let version =
            r#"{"revision":{"writer":"t-2","sequence":3},"created_at":5,"saved_at":7,"width":3,"height":2}"#;
        let record =
            format!(r#"{{"id":"t-1","title":"Hall","status":"saved","latest":{version},"earlier":[]}}"#);
        let row = r#"{"start":{"x":0,"y":0},"end":{"x":2,"y":0},"length":4.0}"#;
        let content =
            format!(r#"{{"packed":"{PACKED}","thin_walls":false,"lattice":false,"scenario":[{row}]}}"#);
        tab.run(open_file(
            "a",
            format!(r#"{{"clew-mazes":2,"mazes":[{{"record":{record},"contents":[{content}]}}]}}"#),
        ));
    };
    let maze = json::read("{start:[0,0],end:[2,0],map:['.*.','...']}").unwrap().maze;
    for store in [&in_database as &dyn Fn(&mut Tab), &in_journal, &in_archive] {
        let mut tab = Tab::open("?");
        store(&mut tab);
        let tab = Tab::open_in(tab.profile, "?saved=t-1");
        assert_eq!(
            (tab.title(), tab.maze(), build_dialog(&tab.app).has_scenario),
            ("Hall", maze.clone(), true)
        );
    }
}
