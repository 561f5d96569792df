//! The options of the fuzz targets. The package leaves `fuzz` out, and so this file too.

#[test]
fn the_longest_input_of_any_judge_fits_in_max_len() {
    let options = include_str!("../fuzz/libfuzzer.options");
    let max_len: usize = options.split("max_len = ").nth(1).unwrap().trim().parse().unwrap();
    let pascal = format!("34 {}", format!("{} ", "0".repeat(34)).repeat(34)).repeat(30) + "-1";
    assert!(pascal.parse::<gridfuzz::Pascal>().unwrap().to_string().len() <= max_len);
    let spaced = format!("100 {}", "0 ".repeat(10_000));
    assert!(spaced.parse::<gridfuzz::Boj1890>().unwrap().to_string().len() <= max_len);
    let open = format!("1000 1000\n{}", (".".repeat(1000) + "\n").repeat(1000));
    assert!(open.parse::<gridfuzz::AtcoderDpH>().unwrap().to_string().len() <= max_len);
}
