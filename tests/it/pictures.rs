//! `--to png`.

use std::io::Cursor;

use crate::support::{Run, Sandbox, shared};

type Rgb = [u8; 3];

const BLACK: Rgb = [0, 0, 0];
const WHITE: Rgb = [0xD7; 3];
const RED: Rgb = [0xD7, 0, 0];

struct Png {
    width: usize,
    height: usize,
    pixels: Vec<Rgb>,
}

impl Png {
    fn decode(bytes: Vec<u8>) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        assert_eq!(reader.info().color_type, png::ColorType::Indexed);
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut rgb).unwrap();
        let pixels = rgb.as_chunks().0.to_vec();
        Self { width: frame.width as usize, height: frame.height as usize, pixels }
    }

    /// In the pictures' own coordinates, which start at the bottom left.
    fn at(&self, x: usize, y: usize) -> Rgb {
        self.pixels[(self.height - 1 - y) * self.width + x]
    }

    fn points(&self, colour: Rgb) -> Vec<(usize, usize)> {
        let all = (0..self.width).flat_map(|x| (0..self.height).map(move |y| (x, y)));
        all.filter(|&(x, y)| self.at(x, y) == colour).collect()
    }
}

fn convert(sections: &str, options: &[&str]) -> (Sandbox, Run) {
    let sandbox = Sandbox::new();
    sandbox.write("g.sce", format!("/CTL\ndialect patch\n/LTX\n/yard\nA yard.\n{sections}\n"));
    let run = sandbox.run(["convert", "g.sce", "--to", "png"].iter().chain(options));
    (sandbox, run)
}

/// Room 0's picture, white on black, and what was said about it.
fn draw(commands: &str) -> (Png, Run) {
    let (sandbox, run) = convert(&format!("/PIC\n/yard\n {commands}"), &[]);
    let run = run.exits(0);
    (Png::decode(sandbox.read("g/0.png")), run)
}

fn inked(commands: &str) -> Vec<(usize, usize)> {
    let (png, run) = draw(commands);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    png.points(WHITE)
}

const BOX: &str = "AMOVE 8 8  LINE 0 5  LINE 5 0  LINE 0 -5  LINE -5 0";

#[test]
fn a_line_leaves_out_its_first_point() {
    assert_eq!(inked("AMOVE 10 10  LINE 4 2"), [(11, 11), (12, 11), (13, 12), (14, 12)]);
}

#[test]
fn over_flips_and_inverse_clears() {
    assert_eq!(inked("LINE 3 0  PLOT 1 0 over  PLOT 2 0 inverse  PLOT 5 0 over"), [(3, 0), (5, 0)]);
}

#[test]
fn moves_wrap_round_the_edges() {
    assert_eq!(inked("MOVE -2 -2  RPLOT N  RPLOT NE  RPLOT E"), [(0, 0), (254, 175), (255, 0)]);
}

#[test]
fn a_fill_stays_inside_its_outline() {
    assert_eq!(inked(&format!("{BOX}  FILL 2 2")).len(), 36);
    assert_eq!(inked(&format!("{BOX}  FILL 0 0")).len(), 20);
}

#[test]
fn only_bshade_erases_the_outline() {
    assert_eq!(inked(&format!("{BOX}  SHADE 2 2 %01010101")).len(), 20 + 8);
    assert_eq!(inked(&format!("{BOX}  BSHADE 2 2 0")).len(), 20 - 8);
}

#[test]
fn a_scale_replaces_the_callers_and_then_returns() {
    let half = "/half subroutine\n GOSUB quarter 2  MOVE 17 0  RPLOT N";
    let pictures = format!("GOSUB half 4\n{half}\n/quarter subroutine\n MOVE 17 0  RPLOT N");
    assert_eq!(inked(&pictures), [(4, 1), (12, 2)]);
}

#[test]
fn a_block_colours_cells_and_keeps_their_pixels() {
    let (png, _) = draw("PLOT 8 175  PAPER red  BLOCK 1 0 2 1");
    assert_eq!(png.points(WHITE), [(8, 175)]);
    assert_eq!(png.points(RED).len(), 2 * 64 - 1);
    let (png, _) = draw("PAPER red  BRIGHT on  AMOVE 0 0  PAPER keep  BRIGHT 8  PLOT 1 1");
    assert_eq!([png.at(0, 0), png.at(1, 1), png.at(8, 0)], [[255, 0, 0], [255; 3], BLACK]);
}

#[test]
fn contrast_applies_to_plotting_and_not_to_blocks() {
    let (png, _) = draw("PLOT 0 175  PAPER green  INK contrast  BLOCK 0 0 1 1  PLOT 100 100");
    assert_eq!([png.at(0, 175), png.at(100, 100)], [WHITE, BLACK]);
}

#[test]
fn a_block_that_is_too_wide_goes_on_in_the_next_row() {
    let (png, _) = draw("PAPER red  BLOCK 31 0 2 1");
    assert_eq!([png.at(255, 175), png.at(0, 175), png.at(0, 167)], [RED, BLACK, RED]);
}

#[test]
fn a_faulty_picture_is_drawn_as_far_as_it_goes() {
    let chain = |count: usize, calls: usize| -> String {
        let link =
            |n: usize| format!("\n/{n} subroutine\n{}", format!(" GOSUB {}", n + 1).repeat(calls));
        let links: String = (1..count).map(link).collect();
        format!("GOSUB 1{links}\n/{count} subroutine\n MOVE 1 1")
    };
    assert!(inked(&chain(10, 1)).is_empty());
    for (commands, message) in [
        ("GOSUB yard".into(), "calls picture 0 from within itself"),
        ("GOSUB 9".into(), "calls picture 9, which does not exist"),
        ("LINE 0 200".into(), "leaves the canvas"),
        ("BLOCK 0 20 1 9".into(), "leaves the canvas"),
        ("MOVE 0 -250  LINE 1 0".into(), "leaves the canvas"),
        ("INK 12".into(), "uses a colour that is out of range"),
        (chain(11, 1), "nests its calls more than 10 deep"),
        (chain(10, 40), "takes too long to draw"),
    ] {
        let (png, run) = draw(&format!("PLOT 7 7  {commands}"));
        run.says(&format!("warning[unfinished-picture]: picture 0 {message}")).says("g.sce:");
        assert_eq!(png.at(7, 7), WHITE);
    }
}

#[test]
fn scale_enlarges_every_pixel() {
    let (sandbox, run) = convert("/PIC\n/yard\n PLOT 1 0", &["--scale", "3"]);
    run.exits(0);
    let png = Png::decode(sandbox.read("g/0.png"));
    assert_eq!((png.width, png.height), (768, 528));
    let square: Vec<_> = (3..6).flat_map(|x| (0..3).map(move |y| (x, y))).collect();
    assert_eq!(png.points(WHITE), square);
}

#[test]
fn graphics_and_fonts_make_sheets() {
    let dot = format!(".#......\n{}", "........\n".repeat(7));
    let (sandbox, run) =
        convert(&format!("/UDG\n/B\n{dot}/FNT first rom\n/FNT second\n/49\n{dot}"), &[]);
    run.exits(0);
    assert_eq!(sandbox.files("g"), ["font-2.png", "udgs.png"]);
    let udgs = Png::decode(sandbox.read("g/udgs.png"));
    assert_eq!((udgs.width, udgs.height, udgs.points(BLACK)), (168, 8, vec![(9, 7)]));
    let font = Png::decode(sandbox.read("g/font-2.png"));
    assert_eq!((font.width, font.height, font.points(BLACK)), (128, 48, vec![(9, 39)]));
}

#[test]
fn a_game_with_nothing_to_draw_says_so() {
    convert("", &[]).1.exits(1).says("no pictures, graphics or fonts");
}

/// The top 176 rows of a dump of the Spectrum's screen memory.
fn screen_pixels(screen: &[u8]) -> Vec<Rgb> {
    let pixel = |row: usize, x: usize| {
        let byte = screen[(row & 0xC0) << 5 | (row & 7) << 8 | (row & 0x38) << 2 | x >> 3];
        let cell = screen[6144 + row / 8 * 32 + x / 8];
        let colour = if byte << (x % 8) & 0x80 != 0 { cell } else { cell >> 3 };
        let level = if cell & 0x40 != 0 { 0xFF } else { 0xD7 };
        [2, 4, 1].map(|gun| if colour & gun != 0 { level } else { 0 })
    };
    (0..176 * 256).map(|index| pixel(index / 256, index % 256)).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn real_pictures_are_the_originals_pixel_for_pixel() {
    let mut matched = 0;
    let games = std::fs::read_to_string(shared("data/quill/GAMES.tsv")).unwrap();
    for row in games.lines().skip(1) {
        let [name, file, part, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let Ok(screens) = std::fs::read_dir(format!("{}/{name}", shared("data/quill/screens")))
        else {
            continue;
        };
        let (sandbox, game) = (Sandbox::new(), shared(&format!("data/quill/{file}")));
        sandbox.run(["convert", &game, "--part", part, "--to", "png", "-o", "out"]).exits(0);
        let written = sandbox.files("out");
        for screen in screens.map(|entry| entry.unwrap().path()) {
            let ending = format!("/{}.png", screen.file_stem().unwrap().display());
            let file = written.iter().find(|file| file.ends_with(&ending));
            let file = file.unwrap_or_else(|| panic!("{name} has no {ending}"));
            let png = Png::decode(sandbox.read(&format!("out/{file}")));
            let is_same = png.pixels == screen_pixels(&std::fs::read(&screen).unwrap());
            assert!(is_same, "{name}{ending} differs");
            matched += 1;
        }
    }
    assert_eq!(matched, 159);
}
