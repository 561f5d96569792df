//! Rare faults of `traverse` solvers, with their witnesses.

mod board;
mod solvers;

use super::RareFault;

pub const FAULTS: &[RareFault] = &[
    RareFault {
        name: "traverse-ones-by-sum",
        witness: "7\n0100111\n1112120\n2222112\n0110111\n0001012\n1012012\n1221012\n",
        solve: solvers::ones_by_sum,
    },
    RareFault {
        name: "traverse-row-cache-key",
        witness: "9\n\
            444444444\n\
            444222424\n\
            442444424\n\
            224422444\n\
            242444424\n\
            242242244\n\
            424422444\n\
            244424444\n\
            424242422\n",
        solve: solvers::row_cache_key,
    },
    RareFault {
        name: "traverse-source-slots",
        witness: "7\n1111116\n1111115\n1111114\n1111113\n1111112\n1111111\n6543210\n",
        solve: solvers::source_slots,
    },
    RareFault {
        name: "traverse-escape-marker",
        witness: "10\n\
            1111111212\n\
            2112111110\n\
            1111121112\n\
            1111101111\n\
            1111111113\n\
            3111113112\n\
            2011211111\n\
            0231111111\n\
            3111333111\n\
            1201111101\n",
        solve: solvers::escape_marker,
    },
    RareFault {
        name: "traverse-residue-underflow",
        witness: "10\n\
            1231111110\n\
            1221111113\n\
            1111111113\n\
            1111111111\n\
            1111111111\n\
            1131111123\n\
            1111103302\n\
            1112111111\n\
            2211111111\n\
            1231131211\n",
        solve: solvers::residue_underflow,
    },
    RareFault {
        name: "traverse-empty-diagonals",
        witness: "10\n\
            9995955995\n\
            5559595555\n\
            9559595599\n\
            9959555595\n\
            5599595595\n\
            9559555595\n\
            5955555959\n\
            5599995595\n\
            5995995599\n\
            9599555955\n",
        solve: solvers::empty_diagonals,
    },
    RareFault {
        name: "traverse-mirrored-half",
        witness: "3\n121\n202\n110\n",
        solve: solvers::mirrored_half,
    },
    RareFault {
        name: "traverse-bottleneck-window",
        witness: "6\n123523\n443322\n532422\n312223\n155133\n534131\n",
        solve: solvers::bottleneck_window,
    },
    RareFault {
        name: "traverse-common-divisor",
        witness: "5\n44536\n31554\n14471\n14365\n21356\n",
        solve: solvers::common_divisor,
    },
    RareFault {
        name: "traverse-shared-nodes",
        witness: "8\n\
            11221111\n\
            12112112\n\
            11211221\n\
            12211121\n\
            21111111\n\
            21112112\n\
            21211111\n\
            11211211\n",
        solve: solvers::shared_nodes,
    },
];
