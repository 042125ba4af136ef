use clew_app::*;

use crate::browser::*;

/// Runs `command` without any of its long work, and returns the limit that it exceeds, if any.
fn get_exceeded_limit(tab: &mut Tab, command: Command) -> Option<u64> {
    let id = tab.call(command);
    match tab.replies.remove(&id) {
        Some(Err(Error::Core(clew::Error::Limit(error)))) => Some(error.max),
        Some(Err(other)) => panic!("{other}"),
        _ => None,
    }
}

#[test]
fn largest_mazes_open_and_one_more_row_is_refused() {
    let mut tab = Tab::open("?");
    assert_eq!(get_exceeded_limit(&mut tab, create_blank("", 65_535, 2)), None);
    assert_eq!(get_exceeded_limit(&mut tab, create_blank("", 65_536, 2)), Some(65_535));
    assert_eq!(get_exceeded_limit(&mut tab, create_blank("", 8192, 8192)), None);
    assert_eq!(get_exceeded_limit(&mut tab, create_blank("", 8192, 8193)), Some(67_108_864));
    assert_eq!(tab.maze().grid().height(), 8192);
}

#[test]
fn heavy_work_is_limited_to_16_million_tiles() {
    for link in
        ["?versus=astar", "?algorithm=bidirectional", "?algorithm=tarry", "?algorithm=tremaux-passages"]
    {
        let mut tab = Tab::open("?");
        for command in [
            create_blank("", 4096, 4096),
            configure(link),
            open_dialog(Dialog::Comparison),
            create_blank("", 4096, 4097),
        ] {
            assert_eq!(get_exceeded_limit(&mut tab, command), None);
        }
        assert_eq!(tab.notices().len(), 1, "{link} is replaced, with a notice");
        assert_eq!(get_exceeded_limit(&mut tab, configure(link)), Some(16_777_216));
        assert_eq!(get_exceeded_limit(&mut tab, open_dialog(Dialog::Comparison)), Some(16_777_216));
    }
    let mut tab = Tab::open("?");
    assert_eq!(
        get_exceeded_limit(&mut tab, configure("?generate=cave&width=4096&height=4096&watch=1")),
        None
    );
    assert_eq!(
        get_exceeded_limit(&mut tab, configure("?generate=cave&width=4096&height=4097&watch=1")),
        Some(16_777_216)
    );
}
