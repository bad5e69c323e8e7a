//! Which deals a command plays, and what it records of them.

use std::fs;

use cardlab::cards::{DealFormat, Deck, Random, TrickFile};

use super::support::{DATA, Lab};

const RUN: &str = "run -s greedy --threads 1";

fn deck_text(seed: u64) -> String {
    DealFormat::Deck.write(&Deck::from_seed(seed))
}

#[test]
fn numbered_deals_are_those_of_their_programs() {
    let lab = Lab::new();
    let known = fs::read_to_string(format!("{DATA}/card_files/numbered-deals.csv")).unwrap();
    lab.write("known.csv", &known);
    let written = lab.ok("deal --seeds-file known.csv --format csv").out;
    let expected = known
        .lines()
        .skip(1)
        .map(|row| format!(",{}", row.replace('T', "10")));
    assert_eq!(
        written.lines().skip(1).collect::<Vec<_>>(),
        expected.collect::<Vec<_>>()
    );

    let last = lab
        .ok("deal --seed PySol:99999999999999999999 --format csv")
        .out;
    let range = lab
        .ok("deal --seeds pysol:99999999999999999998..1e20 --format csv")
        .out;
    assert_eq!(last.lines().last(), range.lines().nth(2));
    for (flags, message) in [
        ("--seeds pysol:0..5", "its numbers go from 1"),
        ("--seed pysol:1e20", "no deal 100000000000000000000"),
        ("--seeds greenfelt:1..5G", "to 4294967295"),
        ("--seed solvitare:1", "did you mean \"solvitaire\""),
        ("--seeds pysol:7", "--seed pysol:7"),
        ("--seeds pysol:1..greenfelt:5", "not a number"),
        ("--deck pysol:7", "--seed"),
    ] {
        lab.run(&format!("deal {flags}")).expect(2, message);
    }
}

#[test]
fn a_numbered_range_is_sharded_merged_extended_and_replayed() {
    let lab = Lab::new();
    let run = "run -s greedy -s random --threads 1 --rules draw3 --seeds greenfelt:1..=";
    lab.ok(&format!("{run}12 --out whole"));
    assert_eq!(lab.column("whole/games.csv", "seed"), [""; 24]);
    assert_eq!(lab.column("whole/games.csv", "deck")[23], "greenfelt:12");
    lab.ok(&format!("{run}6 --shard 0/2 --out a"));
    lab.ok(&format!("{run}6 --shard 1/2 --out b"));
    lab.ok(&format!("{run}6 --shard 1/2 --out other").replace("greenfelt", "pysol"));
    lab.run("merge a other --out bad").expect(2, "deals differ");
    lab.ok("merge a b --out merged");
    for other in ["1..=12", "pysol:1..=12"] {
        (lab.run(&format!("resume merged --seeds {other}"))).expect(2, "start at greenfelt:1");
    }
    lab.ok("resume merged --seeds greenfelt:1..=12");
    lab.assert_same_results("whole", "merged");

    let differ = lab.ok("diff whole --metric moves");
    lab.ok(differ.err.rsplit_once("cardlab ").unwrap().1);
    lab.write("differ.csv", differ.out);
    let listed = lab.ok("deal --seeds-file differ.csv --format csv").out;
    lab.write("listed.csv", listed);
    assert_eq!(
        lab.column("listed.csv", "deck"),
        lab.column("differ.csv", "deck")
    );

    let replay = "replay --format csv -s greedy --seed greenfelt:";
    let of_run = lab.ok(&format!("{replay}12 whole"));
    assert_eq!(of_run.err, "");
    let by_cell = lab.ok("replay whole --format csv -s greedy --deck greenfelt:12");
    assert_eq!(by_cell.out, of_run.out);
    assert_eq!(of_run.out, lab.ok(&format!("{replay}12 --rules draw3")).out);
    lab.run(&format!("{replay}13 whole"))
        .expect(0, "not a deal of whole");
    // Billions of deals take no memory.
    let shard = lab.ok(&format!(
        "{RUN} --rules draw1 --seeds pysol:1..=4G --shard 3G/4G --out -"
    ));
    assert!(shard.out.contains(",pysol:3000000001"), "{}", shard.out);
}

#[test]
fn numbers_are_taken_as_their_programs_show_them() {
    let lab = Lab::new();
    let rows = |flags: &str| lab.ok(&format!("deal --format csv {flags}")).out;
    let deal = rows("--seed pysol:12345");
    for typed in ["#12345", "ms12345", "#ms12345"] {
        assert_eq!(rows(&format!("--seed '{typed}'")), deal);
        assert_eq!(rows(&format!("--seeds 'pysol:{typed}..={typed}'")), deal);
        lab.write("list", format!("pysol:{typed} # won\n"));
        assert_eq!(rows("--seeds-file list"), deal);
    }
    lab.write("list", "#ms12345\n#7\n");
    let listed = lab.run("deal --format csv --seeds-file list");
    assert_eq!(listed.expect(0, "line 2: skipped as a comment").out, deal);
    lab.write("list", "ms5\npysol:5\n");
    lab.run("deal --seeds-file list").expect(2, "listed twice");
    assert_eq!(
        rows("--seed solvitaire:-2"),
        rows("--seed solvitaire:4294967294")
    );
    lab.run("deal --seed kpat:2147483648")
        .expect(2, "from 1 to 2147483647");
}

#[test]
fn a_deck_file_gets_a_note_on_its_letters() {
    let lab = Lab::new();
    lab.write("a.txt", lab.run("deal --seed 7").expect(0, "\"J C\"").out);
    lab.run("replay --format csv --deck a.txt")
        .expect(0, "calls JH");
    assert_eq!(lab.ok("deal --seed 7 --format pysol").err, "");
}

#[test]
fn the_deals_of_one_file_are_numbered_and_can_be_chosen() {
    let lab = Lab::new();
    for format in ["csv", "deck", "solvitaire", "minimal-klondike", "pysol"] {
        lab.write(
            "many",
            lab.ok(&format!("deal --seeds 4..7 --format {format}")).out,
        );
        lab.write("back.csv", lab.ok("deal --deck many --format csv").out);
        assert_eq!(
            lab.column("back.csv", "deck"),
            ["many#1", "many#2", "many#3"]
        );
        assert_eq!(lab.ok("deal --deck 'many#2'").out, deck_text(5));
    }
    lab.run("replay --deck many")
        .expect(2, "3 deals; add #1 to #3");
    lab.run("replay --deck 'many#4'").expect(2, "no deal 4");
    lab.ok(&format!("{RUN} --rules paciencia --deck many --out run"));
    fs::remove_file(lab.path("many")).unwrap();
    let replay = |deal| lab.ok(&format!("replay --format csv {deal}")).out;
    assert_eq!(replay("run --deck 'many#2'"), replay("--seed 5"));
}

#[test]
fn a_file_given_twice_counts_once_and_a_repeated_deal_gets_a_note() {
    let lab = Lab::new();
    lab.write("all/1.txt", deck_text(1));
    lab.write("all/2.txt", deck_text(2));
    let once = lab.ok(&format!("{RUN} --deck all --out -"));
    assert!(!once.err.contains("twice") && !once.err.contains("same cards"));
    for paths in ["all all", "all ./all/../all/2.txt", "all 'all/1.txt#1'"] {
        let twice = lab.run(&format!("{RUN} --deck {paths} --out -"));
        assert_eq!(twice.expect(0, "given twice").out, once.out);
    }
    lab.write(
        "copy.json",
        DealFormat::Solvitaire.write(&Deck::from_seed(2)),
    );
    let repeated = lab.run(&format!(
        "{RUN} --rules paciencia --deck all copy.json --out -"
    ));
    let repeated = repeated.expect(0, "copy.json: it has the same cards as all");
    assert_eq!(repeated.out.lines().count(), 4);
}

/// Whatever becomes of the files that a run was given, its recorded command plays its deals.
#[test]
fn the_recorded_command_gives_the_same_rows() {
    let mut random = Random::from_seed(1);
    for round in 0..11 {
        let lab = Lab::new();
        let mut seed = || u64::from(random.next_u32());
        for folder in ["all", "more", "-dash"] {
            for index in 0..30 {
                lab.write(&format!("in/{folder}/{index}.txt"), deck_text(seed()));
            }
        }
        lab.write("in/'=a, \"b\".txt", deck_text(seed()) + &deck_text(seed()));
        lab.write("in/list", format!("{}\n{}\n", seed(), seed()));
        lab.write(
            "in/numbers",
            format!("pysol:{}\ngreenfelt:{}\n", seed(), seed()),
        );
        for tricks in [0, 2, 13] {
            let cards = &Deck::from_seed(seed()).top_first()[..4 * tricks];
            lab.write(&format!("in/tricks/{tricks}.txt"), TrickFile::text(cards));
        }
        let some = (0..30).filter(|_| random.below(6) > 0);
        let some: String = some.map(|index| format!(" all/{index}.txt")).collect();
        let (line, input) = [
            (format!("{RUN} --deck{some}"), "list"),
            (format!("{RUN} --deck all more"), "list"),
            (
                format!("{RUN} --deck=-dash/1.txt --deck=-dash/2.txt"),
                "list",
            ),
            (
                format!("{RUN} --deck - \"'=a, \\\"b\\\".txt\""),
                "all/0.txt",
            ),
            (format!("{RUN} --seeds-file list"), "list"),
            (format!("{RUN} --seeds-file - --rules paciencia"), "numbers"),
            (format!("{RUN} --seed random"), "list"),
            (
                "solve --max-nodes 100 --deck all/3.txt more/3.txt".to_owned(),
                "list",
            ),
            (
                "ponte run -s cheap -s lowest --deck all/7.txt".to_owned(),
                "list",
            ),
            ("ponte compare tricks -".to_owned(), "tricks/2.txt"),
            (
                "ponte compare --tricks 3 --seeds pysol:1..=3".to_owned(),
                "list",
            ),
        ][round]
            .clone();

        let mut first = lab.command(&format!("{line} --out=-first"));
        first.stdin(fs::File::open(lab.path("in").join(input)).unwrap());
        let first = first.current_dir(lab.path("in")).output().unwrap();
        super::support::Ended::from(first).expect(0, "");
        fs::rename(lab.path("in/-first"), lab.path("-first")).unwrap();
        fs::remove_dir_all(lab.path("in")).unwrap();

        let manifest: toml::Table = lab.read("-first/run.toml").parse().unwrap();
        let (_, recorded) = manifest["command"]
            .as_str()
            .unwrap()
            .split_once(' ')
            .unwrap();
        let rows = lab.read(&format!("-first/{}", manifest["rows"].as_str().unwrap()));
        assert_eq!(lab.ok(&format!("{recorded} --out -")).out, rows, "{line}");
    }
}

#[test]
fn a_merged_run_names_its_own_copy_of_the_deals() {
    let lab = Lab::new();
    lab.write("list", "9\n3\n");
    for shard in 0..2 {
        lab.ok(&format!(
            "{RUN} --seeds-file list --shard {shard}/2 --out {shard}"
        ));
    }
    lab.ok("merge 0 1 --out merged");
    let manifest: toml::Table = lab.read("merged/run.toml").parse().unwrap();
    let command = manifest["command"].as_str().unwrap().replace('\\', "/");
    assert!(command.contains("merged/inputs/seeds.txt"), "{command}");
}
