//! Rare faults: ordinary solvers with one capacity that is a little too small.

mod barn;
mod graph;
mod limit;
mod maze;
mod traverse;
mod witness;

use super::RareFault;

pub const FAULTS: &[RareFault] = &[
    fault("traverse-short-count", witness::TRAVERSE_SHORT_COUNT, traverse::short_count),
    fault("traverse-source-list", witness::TRAVERSE_SOURCE_LIST, traverse::source_list),
    fault("traverse-layer-width", witness::TRAVERSE_LAYER_WIDTH, traverse::layer_width),
    fault("traverse-work-list", witness::TRAVERSE_WORK_LIST, traverse::work_list),
    fault("traverse-jump-heap", witness::TRAVERSE_JUMP_HEAP, traverse::jump_heap),
    fault("traverse-crossing-list", witness::TRAVERSE_CROSSING_LIST, traverse::crossing_list),
    fault("traverse-slide-rounds", witness::TRAVERSE_SLIDE_ROUNDS, traverse::slide_rounds),
    fault("traverse-memo-probes", witness::TRAVERSE_MEMO_PROBES, traverse::memo_probes),
    fault("maze-ring-queue", witness::MAZE_RING_QUEUE, maze::ring_queue),
    fault("maze-sweep-rounds", witness::MAZE_SWEEP_ROUNDS, maze::sweep_rounds),
    fault("maze-label-table", witness::MAZE_LABEL_TABLE, maze::label_table),
    fault("maze-path-stack", witness::MAZE_PATH_STACK, maze::path_stack),
    fault("maze-state-queue", witness::MAZE_STATE_QUEUE, maze::state_queue),
    fault("maze-junction-table", witness::MAZE_JUNCTION_TABLE, maze::junction_table),
    fault("maze-parallel-ways", witness::MAZE_PARALLEL_WAYS, maze::parallel_ways),
    fault("maze-block-list", witness::MAZE_BLOCK_LIST, maze::block_list),
    fault("barn-move-stack", witness::BARN_MOVE_STACK, barn::move_stack),
    fault("barn-distance-rounds", witness::BARN_DISTANCE_ROUNDS, barn::distance_rounds),
    fault("barn-dead-end-stack", witness::BARN_DEAD_END_STACK, barn::dead_end_stack),
    fault("barn-corridor-length", witness::BARN_CORRIDOR_LENGTH, barn::corridor_length),
    fault("barn-half-bucket", witness::BARN_HALF_BUCKET, barn::half_bucket),
    fault("barn-run-stack", witness::BARN_RUN_STACK, barn::run_stack),
    fault("barn-memo-key", witness::BARN_MEMO_KEY, barn::memo_key),
    fault("barn-tree-list", witness::BARN_TREE_LIST, barn::tree_list),
];

const fn fault(
    name: &'static str,
    witness: &'static str,
    solve: fn(&str, bool) -> u64,
) -> RareFault {
    RareFault { name, witness, solve }
}
