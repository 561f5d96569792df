use gridfuzz::Traverse;

#[test]
fn the_optimized_traverse_solver_does_not_allocate() {
    let ones: Traverse = "1111111111\n".repeat(10).parse().unwrap();
    let measured = allocation_counter::measure(|| assert_eq!(ones.count(), 48_620.into()));
    assert_eq!(measured.count_total, 0);
}
