//! The rules of the game, played against a clock that moves only when told to.

use std::cell::Cell;
use std::time::Duration;

use super::reply::{Offer, Refusal};
use super::*;
use crate::ir::{Letter, Puzzle, PuzzleKind, PuzzleStatus};

/// The first has five distinct letters, one of them in its author alone.
fn collection(kind: PuzzleKind) -> Collection {
    let puzzles = [("NO NOON TOE", "-- ANN"), ("TWO", ""), ("THREE", "")];
    let puzzles = puzzles.map(|(quote, author)| Puzzle::of(quote, author)).to_vec();
    Collection { name: "t.cpz".into(), kind, puzzles }
}

struct Game<'a> {
    session: Session<'a>,
    opening: Reply,
    time: &'a Cell<Duration>,
}

/// Plays one sitting, and saves it through JSON.
fn sit(collection: &Collection, player: &str, saved: &mut Progress, play: impl FnOnce(&mut Game)) {
    let time = Cell::new(Duration::from_secs(5000));
    let clock = || time.get();
    let (session, opening) = Session::start(collection, player, saved.clone(), &clock).unwrap();
    let mut game = Game { session, opening, time: &time };
    play(&mut game);
    game.session.take_changes().iter().for_each(|change| saved.apply(change));
    *saved = Progress::from_json(&saved.to_json().unwrap()).unwrap();
}

fn play(play: impl FnOnce(&mut Game)) {
    sit(&collection(PuzzleKind::Standard), "ann", &mut Progress::default(), play);
}

fn letter(character: char) -> Letter {
    Letter::capital(character).unwrap()
}

impl Game<'_> {
    fn wait(&self, milliseconds: u64) {
        self.time.set(self.time.get() + Duration::from_millis(milliseconds));
    }

    fn answer(&self) -> String {
        let puzzle = &self.session.collection.puzzles[self.session.number() - 1];
        [&*puzzle.quote, &puzzle.author].concat()
    }

    /// The cipher letter that hides a plain one.
    fn hiding(&self, plain: char) -> Letter {
        let Puzzle { quote, author, .. } = &self.session.scrambled;
        letter(quote.chars().chain(author.chars()).nth(self.answer().find(plain).unwrap()).unwrap())
    }

    fn guess(&mut self, truth: char, guess: char) -> Reply {
        self.session.apply(Command::Place { cipher: self.hiding(truth), plain: letter(guess) })
    }

    fn solve(&mut self) -> u64 {
        for plain in self.answer().chars().filter(char::is_ascii_uppercase) {
            self.guess(plain, plain);
        }
        assert_eq!(self.session.standing(), Standing::Solved);
        self.score()
    }

    fn score(&self) -> u64 {
        self.session.score().unwrap()
    }
}

const PERFECT: u64 = 1000 + 100 + 100 + 100 + 5 * 20;

#[test]
fn a_perfect_game_earns_three_bonuses_and_twenty_for_each_letter() {
    play(|game| {
        assert_eq!(game.score(), 1000);
        assert_eq!(game.solve(), PERFECT);
        game.session.apply(Command::Next);
        assert_eq!(game.solve(), PERFECT - 2 * 20);
    });
}

#[test]
fn each_second_costs_a_point_until_the_puzzle_is_solved() {
    play(|game| {
        for _ in 0..5 {
            game.wait(700);
            game.guess('N', 'N');
        }
        assert_eq!(game.score(), 997);
        assert_eq!(game.solve(), PERFECT - 3);
        game.wait(60_000);
        assert_eq!(game.score(), PERFECT - 3);
    });
}

#[test]
fn no_score_falls_below_zero() {
    play(|game| {
        game.wait(5_000_000);
        assert_eq!(game.score(), 0);
        assert_eq!(game.solve(), PERFECT - 1000);
        game.session.apply(Command::Next);
        game.wait(5_000_000);
        "XY".repeat(30).chars().for_each(|wrong| drop(game.guess('T', wrong)));
        assert_eq!(game.solve(), 0);
    });
}

#[test]
fn a_hint_costs_ten_and_the_bonus() {
    play(|game| {
        let cipher = game.hiding('O');
        assert_eq!(
            game.session.apply(Command::Hint(cipher)),
            Reply::Hint { cipher, plain: letter('O') }
        );
        assert_eq!((game.session.guess(cipher), game.score()), (Some(letter('O')), 990));
        assert_eq!(game.solve(), PERFECT - 10 - 100);
    });
}

#[test]
fn a_wrong_guess_costs_ten_and_the_bonus_but_only_at_the_end() {
    play(|game| {
        for wrong in ['X', 'X', 'Y'] {
            game.guess('O', wrong);
        }
        assert_eq!(game.score(), 1000);
        assert_eq!(game.solve(), PERFECT - 2 * 10 - 100);
    });
}

#[test]
fn clearing_wrong_guesses_costs_ten_and_keeps_the_right_ones() {
    play(|game| {
        game.guess('N', 'N');
        game.guess('O', 'X');
        assert_eq!(game.session.apply(Command::ClearWrong), Reply::WrongCleared(1));
        assert_eq!(game.session.guess(game.hiding('N')), Some(letter('N')));
        assert_eq!((game.session.guess(game.hiding('O')), game.score()), (None, 990));
        assert_eq!(game.solve(), PERFECT - (10 + 100) - (10 + 100));
    });
}

#[test]
fn frequencies_cost_no_points_but_are_a_hint() {
    play(|game| {
        let Reply::Frequencies(counts) = game.session.apply(Command::Frequencies) else { panic!() };
        assert_eq!(counts[..2], [(game.hiding('N'), 5), (game.hiding('O'), 4)]);
        assert_eq!(game.score(), 1000);
        game.wait(2000);
        assert_eq!(game.solve(), PERFECT - 2 - 100);
    });
}

#[test]
fn seeing_the_solution_scores_nothing_and_bars_a_replay_from_the_top_ten() {
    play(|game| {
        game.session.apply(Command::ShowSolution);
        assert_eq!((game.session.standing(), game.score()), (Standing::Shown, 0));
        assert_eq!(game.session.guess(game.hiding('A')), Some(letter('A')));
        assert_eq!(game.guess('A', 'B'), Reply::Refused(Refusal::Finished));
        game.session.apply(Command::ClearGuesses);
        assert_eq!(game.session.standing(), Standing::Untried);
        assert_eq!(game.solve(), PERFECT);
        assert_eq!(game.session.top_ten(), []);
    });
}

#[test]
fn a_letter_is_used_once_and_a_guess_can_be_erased() {
    play(|game| {
        let (n, o) = (game.hiding('N'), game.hiding('O'));
        game.guess('N', 'E');
        assert_eq!(game.guess('O', 'E'), Reply::Moved { plain: letter('E'), from: n });
        assert_eq!((game.session.guess(n), game.session.guess(o)), (None, Some(letter('E'))));
        game.session.apply(Command::Erase(o));
        assert_eq!(game.session.guess(o), None);
    });
}

#[test]
fn a_puzzle_resumes_with_its_clock_even_in_a_rebuilt_file() {
    let (mut puzzles, mut saved) = (collection(PuzzleKind::Standard), Progress::default());
    sit(&puzzles, "Ann", &mut saved, |game| {
        game.guess('N', 'N');
        game.wait(30_000);
        game.session.apply(Command::Next);
        game.wait(99_000);
        game.session.apply(Command::Previous);
        game.wait(10_000);
    });
    puzzles.puzzles.reverse();
    sit(&puzzles, "ann", &mut saved, |game| {
        assert_eq!((&game.opening, game.session.number(), game.score()), (&Reply::Resumed, 3, 960));
        assert_eq!(game.session.guess(game.hiding('N')), Some(letter('N')));
    });
    sit(&puzzles, "bob", &mut saved, |game| assert_eq!(game.session.number(), 1));
}

#[test]
fn the_first_untried_opens_and_the_unsolved_are_offered_at_the_end() {
    let (mut puzzles, mut saved) = (collection(PuzzleKind::Standard), Progress::default());
    puzzles.puzzles[0].status = PuzzleStatus::Solved;
    sit(&puzzles, "ann", &mut saved, |game| {
        assert_eq!(game.session.number(), 2);
        game.guess('T', 'T');
        game.session.apply(Command::Next);
    });
    sit(&puzzles, "ann", &mut saved, |game| {
        assert_eq!(game.session.number(), 3);
        game.solve();
        assert_eq!(game.session.apply(Command::Next), Reply::Offer(Offer::Retry(1)));
    });
    sit(&puzzles, "ann", &mut saved, |game| {
        assert_eq!(game.opening, Reply::Offer(Offer::Retry(1)));
        assert_eq!(
            (game.session.apply(Command::Accept), game.session.number()),
            (Reply::Resumed, 2)
        );
        game.solve();
        assert_eq!(game.session.apply(Command::Next), Reply::Offer(Offer::Restart));
        game.session.apply(Command::Accept);
        assert_eq!(game.session.apply(Command::Accept), Reply::Refused(Refusal::NoOffer));
    });
    sit(&puzzles, "ann", &mut saved, |game| assert_eq!(game.session.number(), 1));
}

#[test]
fn the_top_ten_keeps_the_best_and_can_be_cleared() {
    let (puzzles, mut saved) = (collection(PuzzleKind::Standard), Progress::default());
    for seconds in [5, 12, 1, 9, 3, 11, 7, 2, 10, 4, 8, 6] {
        sit(&puzzles, &format!("p{seconds}"), &mut saved, |game| {
            game.wait(1000 * seconds);
            game.solve();
        });
    }
    let scores: Vec<u64> = saved.top_ten.iter().map(|entry| PERFECT - entry.score).collect();
    assert_eq!(scores, Vec::from_iter(1..=10));
    sit(&puzzles, "ann", &mut saved, |game| drop(game.session.apply(Command::ClearTopTen)));
    assert_eq!(saved.top_ten, []);
}

#[test]
fn a_user_puzzle_is_judged_by_its_player_alone() {
    sit(&collection(PuzzleKind::User), "ann", &mut Progress::default(), |game| {
        for command in [Command::Hint(letter('N')), Command::ClearWrong, Command::ShowSolution] {
            assert_eq!(game.session.apply(command), Reply::Refused(Refusal::NoSolution));
        }
        let last = "NOTEA".chars().map(|plain| game.guess(plain, plain)).last();
        assert_eq!((last, game.session.standing()), (Some(Reply::Filled), Standing::Begun));
        game.session.apply(Command::MarkSolved);
        assert_eq!((game.session.standing(), game.session.score()), (Standing::Solved, None));
    });
}
