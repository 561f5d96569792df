//! The fuzz targets' runs a second, against those of the first release.

use std::path::Path;
use std::process::Command;

use crate::{ROOT, fuzz, median};

const FIRST_RELEASE: &str = "f2ddc5a";
const SECONDS: u64 = 10;
const SEEDS: u64 = 3;

fn runs_a_second(target: &Path, seed: u64) -> f64 {
    let log = fuzz::run(&mut Command::new(target), seed, SECONDS).stderr;
    let log = String::from_utf8_lossy(&log);
    // The last line is "Done 123 runs in 11 second(s)".
    let numbers: Vec<f64> =
        log.rsplit("Done ").take(1).flat_map(str::split_whitespace).flat_map(str::parse).collect();
    numbers[0] / numbers[1]
}

pub fn rates() {
    let folders =
        [fuzz::checkout(FIRST_RELEASE, "first-release"), ROOT.into()].map(|root| root.join("fuzz"));
    for target in ["maze", "barn", "boj1890"] {
        let binaries = folders.each_ref().map(|folder| fuzz::build(folder, target));
        let rounds: Vec<[f64; 2]> = (1..=SEEDS)
            .map(|seed| binaries.each_ref().map(|binary| runs_a_second(binary, seed)))
            .collect();
        let [then, now] = [0, 1].map(|column| median(rounds.iter().map(|round| round[column])));
        println!(
            "fuzz {target}: {now:.0} runs a second, {then:.0} at {FIRST_RELEASE}: {:.1}x",
            now / then
        );
    }
}
