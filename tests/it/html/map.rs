//! Where the map puts rooms.

use std::collections::{BTreeMap, HashSet};

use super::{between, page};

const ENGLISH: &str = "N 1\nS 2\nE 3\nW 4\nNE 5\nSW 8\nU 9\nD 10";

/// The centre of each room's box, region by region.
fn regions(page: &str) -> Vec<BTreeMap<u8, [i32; 2]>> {
    let room = |group: &str| {
        let (x, y) = between(group, "translate(", ")")[0].split_once(' ').unwrap();
        (group.split('"').next().unwrap().parse().unwrap(), [x, y].map(|n| n.parse().unwrap()))
    };
    let rooms = |region| between(region, "<g id=\"map-", ">").into_iter().map(room).collect();
    between(page, "<div class=\"region\">", "</div>").into_iter().map(rooms).collect()
}

#[track_caller]
pub(super) fn assert_no_rooms_overlap(page: &str) {
    for region in regions(page) {
        assert_eq!(region.values().collect::<HashSet<_>>().len(), region.len());
    }
}

/// The page of a game whose rooms have these exits.
fn map(vocabulary: &str, exits: &[impl AsRef<str>]) -> String {
    let rooms: String = (0..exits.len()).map(|n| format!("/{n}\nRoom {n}.\n")).collect();
    let list = |(n, exits): (_, &_)| format!("/{n} {}\n", AsRef::<str>::as_ref(exits));
    let exits: String = exits.iter().enumerate().map(list).collect();
    page(&format!("/VOC\n{vocabulary}\n/LTX\n{rooms}/CON\n{exits}"), &[])
}

/// Where one room is drawn from another, as a point of the compass.
#[track_caller]
fn bearing(page: &str, from: u8, to: u8) -> String {
    let region = regions(page).into_iter().find(|region| region.contains_key(&from)).unwrap();
    let sign = |axis: usize| ((region[&to][axis] - region[&from][axis]).signum() + 1) as usize;
    ["N", "", "S"][sign(1)].to_owned() + ["W", "", "E"][sign(0)]
}

#[test]
fn a_loop_with_unequal_sides_is_stretched_to_close() {
    let page = map(ENGLISH, &["E 1 N 4", "W 0 E 2", "W 1 N 3", "S 2 W 4 NE 5", "E 3 S 0", "SW 3"]);
    let pairs = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 0), (3, 5)];
    assert_eq!(pairs.map(|(from, to)| bearing(&page, from, to)), ["E", "E", "N", "W", "S", "NE"]);
}

#[test]
fn two_rooms_that_want_one_cell_both_keep_their_directions() {
    let page = map(ENGLISH, &["E 1 N 2", "W 0 N 3", "S 0 E 4", "S 1", "W 2"]);
    assert_eq!([bearing(&page, 1, 3), bearing(&page, 2, 4)], ["N", "E"]);
    assert_no_rooms_overlap(&page);
}

#[test]
fn up_is_drawn_upwards_on_a_side_that_the_compass_leaves_free() {
    let page = map(ENGLISH, &["U 1 N 2", "D 0", "S 0"]);
    assert!(["NE", "NW"].contains(&bearing(&page, 0, 1).as_str()));
    assert!(page.contains(">u</text>") && page.contains(">d</text>"));
}

#[test]
fn directions_are_known_in_other_languages_and_guessed_in_none() {
    let exits = ["#1 1 #2 2 #3 3 #4 4", "#2 0", "#1 0", "#4 0", "#3 0"];
    for (vocabulary, wanted) in [
        ("W WEST 1\nE EAST 2\nS SOUTH 3\nN NORTH 4", ["W", "E", "S", "N"]),
        ("O OESTE 1\nE ESTE 2\nS SUR 3\nN NORTE 4", ["W", "E", "S", "N"]),
        ("O OSTEN 1\nW WESTEN 2\nS SUED 3\nN NORDEN 4", ["E", "W", "S", "N"]),
        ("J JUG 1\nS SEVER 2\nZ ZAHOD 3\nV VZHOD 4", ["S", "N", "W", "E"]),
        ("W WINDWARD 1\nLEE 2\nFORE 3\nAFT 4", ["N", "S", "E", "W"]),
        ("PORT 1\nSTARBOARD 2\nNORTH 3\nBACK 4", ["E", "W", "N", "S"]),
    ] {
        let page = map(vocabulary, &exits);
        assert_eq!([1, 2, 3, 4].map(|room| bearing(&page, 0, room)), wanted, "{vocabulary}");
    }
}

#[test]
fn a_rule_beside_scenery_is_a_way_and_one_beside_luggage_is_not() {
    let source = "/VOC\nE 3\nGET 20\n/LTX\n/0\nA\n/1\nB\n/2\nC\n/OTX\n/0\ngate\n/1\nring\n\
        /OBJ\n/0 0 _\n/1 0 _\n/PRO 0\nE _ PRESENT 0 GOTO 1\nE _ PRESENT 1 GOTO 2\nGET _ GET 1\n";
    let page = page(source, &[]);
    assert_eq!(bearing(&page, 0, 1), "E");
    assert!(!page.contains("map-2"));
}

#[test]
fn an_exit_that_no_line_can_show_is_a_number() {
    let page = map(ENGLISH, &["E 1", "W 0 E 2", "W 1 E 0 N 2"]);
    assert!(page.contains("<a href=\"#map-0\"><title>2 → 0: E</title>"));
    assert!(page.contains(">2 ↺</text>"));
}

#[test]
fn a_long_road_is_cut_to_fit_a_window() {
    let exits: Vec<_> =
        (0..18).map(|n| if n < 17 { format!("E {}", n + 1) } else { String::new() }).collect();
    let page = map(ENGLISH, &exits);
    assert_eq!(regions(&page).iter().map(BTreeMap::len).collect::<Vec<_>>(), [9, 9]);
    assert!(page.contains("<a href=\"#map-9\"><title>8 → 9: E</title>"));
}

#[test]
fn a_large_maze_has_every_room_once() {
    let exits = |room: usize| {
        let exit = |word: usize| format!("#{word} {} ", (room * (2 * word + 5) + word) % 101);
        [1, 2, 3, 4, 5, 8, 9, 10].map(exit).concat()
    };
    let page = map(ENGLISH, &(0..101).map(exits).collect::<Vec<_>>());
    assert_eq!(regions(&page).iter().map(BTreeMap::len).sum::<usize>(), 101);
    assert_no_rooms_overlap(&page);
}
