//! Where the map puts rooms.

use std::collections::{BTreeMap, HashSet};

use super::{between, page};

const ENGLISH: &str = "N 1\nS 2\nE 3\nW 4\nNE 5\nSW 8\nU 9\nD 10";

/// The centre of each room's box.
fn centres(page: &str) -> BTreeMap<u8, [i32; 2]> {
    let room = |group: &str| {
        let (x, y) = between(group, "translate(", ")")[0].split_once(' ').unwrap();
        (group.split('"').next().unwrap().parse().unwrap(), [x, y].map(|n| n.parse().unwrap()))
    };
    between(page, "<g id=\"map-", ">").into_iter().map(room).collect()
}

/// No two boxes overlap, and no line passes through one.
#[track_caller]
pub(super) fn assert_legible(page: &str) {
    let centres = centres(page);
    assert_eq!(centres.values().collect::<HashSet<_>>().len(), centres.len());
    for path in between(between(page, "class=\"sheet\"", "</div>")[0], "\" d=\"M", "\"") {
        let numbers: Vec<i32> = path.split([' ', 'L', 'Q']).map_while(|n| n.parse().ok()).collect();
        for [from, to] in numbers.as_chunks::<2>().0.array_windows() {
            let spots = (0..8).map(|step| [0, 1].map(|i| from[i] + (to[i] - from[i]) * step / 8));
            for [x, y] in spots {
                let is_inside =
                    |centre: &[i32; 2]| (x - centre[0]).abs() < 58 && (y - centre[1]).abs() < 23;
                assert!(!centres.values().any(is_inside), "{path}");
            }
        }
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
    let region = centres(page);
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
    assert_legible(&page);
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
fn a_rule_beside_scenery_leads_from_its_room_and_one_beside_luggage_from_anywhere() {
    let source = "/VOC\nE 3\nGET 20\n/LTX\n/0\nA\n/1\nB\n/2\nC\n/OTX\n/0\ngate\n/1\nring\n\
        /OBJ\n/0 0 _\n/1 0 _\n/PRO 0\nE _ PRESENT 0 GOTO 1\nE _ PRESENT 1 GOTO 2\nGET _ GET 1\n";
    let page = page(source, &[]);
    assert_eq!(bearing(&page, 0, 1), "E");
    assert!(page.contains("<a href=\"#response-1\"><title>anywhere → 2: E</title>"));
}

fn road(length: usize, last_exits: &str) -> Vec<String> {
    (1..length).map(|next| format!("E {next}")).chain([last_exits.into()]).collect()
}

#[test]
fn an_exit_that_doubles_back_goes_round_the_boxes_unless_it_leads_far() {
    let near = map(ENGLISH, &road(3, "E 0 N 2"));
    assert!(
        near.contains("<path class=\"way one-way\" data-rooms=\"2 0\"")
            && near.contains(">2 ↺</text>")
    );
    assert_legible(&near);
    let far = map(ENGLISH, &road(9, "E 0"));
    assert!(
        far.matches("class=\"stub\"").count() == 1 && far.matches("data-rooms=\"").count() == 9
    );
}

#[test]
fn a_rule_is_a_line_from_each_of_its_rooms_however_far_it_leads() {
    let vocabulary = "E 3\nJUMP 20\n/PRO 0\nJUMP _ ATGT 9 GOTO 0 DESC";
    let page = map(vocabulary, &road(12, ""));
    let lines = between(
        &page,
        "<a href=\"#response-0\"><path class=\"way ruled one-way\" data-rooms=\"",
        "\"",
    );
    assert_eq!(lines, ["10 0", "11 0"]);
    assert_legible(&page);
}

#[test]
fn a_large_maze_has_every_room_once() {
    let exits = |room: usize| {
        let exit = |word: usize| format!("#{word} {} ", (room * (2 * word + 5) + word) % 101);
        [1, 2, 3, 4, 5, 8, 9, 10].map(exit).concat()
    };
    let page = map(ENGLISH, &(0..101).map(exits).collect::<Vec<_>>());
    assert_eq!(centres(&page).len(), 101);
    assert_legible(&page);
}
