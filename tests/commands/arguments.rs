//! Bad arguments, and lists of seeds as people save them.

use cardlab::cards::Random;

use super::support::Lab;

#[test]
fn bad_arguments_name_the_cure_and_leave_no_folder() {
    let lab = Lab::new();
    for (flags, message) in [
        ("-s gredy", "did you mean \"greedy\""),
        ("-s =greedy", "LABEL=STRATEGY"),
        (
            "--seeds 1000",
            "--seeds 0..1000 for the first 1000 deals, or --seed 1000",
        ),
        ("--seeds 5..5", "empty"),
        ("--seeds 9..3", "reversed"),
        ("--seeds 3..", "both ends"),
        ("--seeds 0..1e20", "too large"),
        ("--seeds 0..=18446744073709551615", "too many"),
        ("--seed 0..5", "needs --seeds"),
        ("--seed -1", "not a number"),
        ("--seed 1 --seeds 0..5", "cannot be used with"),
        ("--seed 1 --deck a.txt", "cannot be used with"),
        ("--deck missing.txt", "missing.txt"),
        ("--seeds-file missing.txt", "missing.txt"),
        ("--slots 51", "52 to 255"),
        ("--slots 250..=256", "52 to 255"),
        ("--draw 25", "1 to 24"),
        ("--rules drw3", "did you mean \"draw3\""),
        ("--threads 0", "leave out --threads"),
        ("--shard 4/4", "3/4"),
        (
            "--shard 0/2 --precision 0.01",
            "a shard cannot have a stopping rule",
        ),
        ("--precision 0", "0.1%"),
        (
            "-s greedy --arena shift,none --until-settled",
            "two entrants that play differently",
        ),
        (
            "-s greedy -s random --baseline gredy",
            "did you mean \"greedy\"",
        ),
        (
            "-s greedy --slots 52,53 --baseline greedy",
            "give one whole label",
        ),
    ] {
        lab.run(&format!("run {flags} --out new/run"))
            .expect(2, message);
        assert!(!lab.path("new").exists(), "{flags}");
    }
    lab.run("run --summary-only --out -")
        .expect(2, "leave one out");
}

#[test]
fn a_run_fills_an_empty_folder_and_overwrites_nothing() {
    let lab = Lab::new();
    std::fs::create_dir(lab.path("a")).unwrap();
    lab.ok("run --seed 1 --out a");
    lab.write("b/notes.txt", "mine");
    let before = lab.files("");
    lab.run("run --seed 2 --out a")
        .expect(2, "already holds a run");
    lab.run("run --seed 2 --out b").expect(2, "not empty");
    lab.run("run --seed 2 --out b/notes.txt")
        .expect(2, "choose another --out");
    assert_eq!(lab.files(""), before);
}

fn seeds_in(lab: &Lab, file: &[u8]) -> Result<Vec<u64>, String> {
    lab.write("list", file);
    let ended = lab.run("run -s greedy --seeds-file list --threads 1 --out -");
    let seed = |row: &str| row.split(',').next().unwrap().parse().unwrap();
    match ended.status {
        Some(0) => Ok(ended.out.lines().skip(1).map(seed).collect()),
        _ => Err(ended.expect(2, "list: ").err),
    }
}

#[test]
fn a_list_of_seeds_is_read_however_it_was_saved() {
    let lab = Lab::new();
    let utf16 = "\u{feff}seed\r\n30\r\n1k\r\n2"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    for file in [
        &b"30\n1000\n2\n"[..],
        b"\xef\xbb\xbf30\r\n\r\n 1_000 # the hard one\r\n2\x1a",
        b"# n\xe3o\r30\r\"1000\"\r2,\r",
        b"sep=;\nwon;Seed\n1,5;30.0\n0;1000\n;\n1;2\n",
        b"name,seed\n\"a,7,#b\",30\nb #2,1000\nc,2\n",
        b"Hard deals, 2024\n\nseed,won\n30,1\n1e+03,0\n2,1\n",
        b"\"x\"\n3.000000000000000000e+01\n1E3\n2\n",
        b"3.0E1\n1.0E+3\n0.2E1\n",
        &utf16.collect::<Vec<u8>>(),
    ] {
        assert_eq!(seeds_in(&lab, file), Ok(vec![30, 1000, 2]), "{file:?}");
    }
    assert_eq!(
        seeds_in(&lab, b"1.5E3\n9.9E+10\n"),
        Ok(vec![1500, 99_000_000_000])
    );
}

#[test]
fn a_doubtful_list_of_seeds_is_refused_with_its_line() {
    let lab = Lab::new();
    for (file, message) in [
        ("", "no seeds"),
        ("1\r\n2\r\nthree\r\n", "line 3"),
        ("1\n1,000\n", "line 2"),
        ("seed\n1,000\n", "line 2"),
        ("1 2\n", "line 1"),
        ("seed,won\n\"1,000\",1\n", "line 2"),
        ("seed,won\n1,000,1\n", "columns of the header"),
        ("seed,won\n1,0\n#N/A,1\n", "line 3"),
        ("1.09951E+12\n", "spreadsheet"),
        ("1.09951E12\n", "spreadsheet"),
        ("1.09951e+12\n", "spreadsheet"),
        ("1E+12\n", "spreadsheet"),
        ("1.23457E+11\n", "spreadsheet"),
        ("1.23457e+06\n", "spreadsheet"),
        ("1.234567890123456768e+18\n", "spreadsheet"),
        ("l23\n5\n", "line 1"),
        ("NA\n5\n", "line 1"),
        ("5\npysol:5\n", "mixes"),
        ("seed,deck\n,a.txt\n", "--deck"),
        ("5\n3\n5\n", "seed 5 is listed twice"),
        (&"1".repeat(100_000), "line 1"),
    ] {
        let error = seeds_in(&lab, file.as_bytes()).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_mutated_list_is_refused_or_read_as_written() {
    let lab = Lab::new();
    let mut random = Random::from_seed(1);
    for _ in 0..150 {
        let mut file = b"17\n4096\n123456789\n".to_vec();
        for _ in 0..=random.below(3) {
            let at = random.below(file.len() as u32) as usize;
            let any = random.below(256) as u8;
            file[at] = random
                .pick(&[any, any, b'\n', b'\r', b',', b'"', b' ', b'7'])
                .unwrap();
        }
        let Ok(seeds) = seeds_in(&lab, &file) else {
            continue;
        };
        if !file.iter().any(|byte| b"#._eEkKMG".contains(byte)) {
            let runs = file.split(|byte| !byte.is_ascii_digit());
            let written = runs.filter_map(|digits| str::from_utf8(digits).unwrap().parse().ok());
            assert_eq!(seeds, written.collect::<Vec<u64>>(), "{file:?}");
        }
    }
}
