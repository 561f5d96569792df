//! Rare faults of `barn` solvers, with their witnesses.

mod field;
mod solvers;

use super::RareFault;

pub const FAULTS: &[RareFault] = &[
    RareFault {
        name: "barn-packed-state",
        witness: "5 5 15\n.....\n....T\n.....\n.....\n.....\n",
        solve: solvers::packed_state,
    },
    RareFault {
        name: "barn-wrong-diagonal",
        witness: "3 3 5\n...\n...\n..T\n",
        solve: solvers::wrong_diagonal,
    },
    RareFault {
        name: "barn-shortest-is-monotone",
        witness: "2 5 8\n...T.\n.T...\n",
        solve: solvers::shortest_is_monotone,
    },
    RareFault {
        name: "barn-striped-colours",
        witness: "4 4 7\n.T..\n.T.T\n.T.T\n...T\n",
        solve: solvers::striped_colours,
    },
    RareFault {
        name: "barn-merged-halves",
        witness: "4 5 20\n.....\n.....\n.....\n.....\n",
        solve: solvers::merged_halves,
    },
    RareFault {
        name: "barn-split-at-tree",
        witness: "4 4 15\n....\n.T..\n....\n....\n",
        solve: solvers::split_at_tree,
    },
    RareFault {
        name: "barn-parallel-corridors",
        witness: "4 5 8\n.....\n.....\nT....\n.....\n",
        solve: solvers::parallel_corridors,
    },
    RareFault {
        name: "barn-nibble-distances",
        witness: "5 5 17\n.....\n.TTTT\n.....\nTTTT.\n.....\n",
        solve: solvers::nibble_distances,
    },
    RareFault {
        name: "barn-stale-convolution",
        witness: "3 5 5\nT..T.\n.....\n..T..\n",
        solve: solvers::stale_convolution,
    },
    RareFault {
        name: "barn-nested-plugs",
        witness: "3 5 13\n.....\n.....\n.....\n",
        solve: solvers::nested_plugs,
    },
];
