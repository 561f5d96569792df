//! The planted faults of barn.

use gridfuzz::{Barn, Kind};

use super::solvers::barn::Mistake::*;
use super::solvers::barn::solve;
use super::witness::barn;
use super::{Catalogue, Fault};

const OPEN_FIELD: &str = "..... ..... ..... ..... .....";

pub const BARN: Catalogue<Barn> = Catalogue {
    right: |case| solve(case, None),
    faults: &[
        // Subtracts the shortest length from K, unsigned, to test parity.
        Fault {
            name: "barn-slack-underflows",
            kind: Kind::Overflow,
            witness: || barn(1, ".."),
            solve: |case| solve(case, Some(SlackUnderflows)),
        },
        // Allocates the field as columns by rows.
        Fault {
            name: "barn-sides-swapped",
            kind: Kind::Panic,
            witness: || barn(2, ".."),
            solve: |case| solve(case, Some(SidesSwapped)),
        },
        // Has `<=` for `<` where it rejects a K that is too short.
        Fault {
            name: "barn-shortest-k-rejected",
            kind: Kind::WrongAnswer,
            witness: || barn(2, ".."),
            solve: |case| solve(case, Some(ShortestKRejected)),
        },
        // Returns as soon as one direction succeeds.
        Fault {
            name: "barn-stops-at-first-route",
            kind: Kind::WrongAnswer,
            witness: || barn(3, ".. .."),
            solve: |case| solve(case, Some(StopsAtFirstRoute)),
        },
        // Neither stops at the barn nor marks it, so a route can leave and return.
        Fault {
            name: "barn-walks-through-home",
            kind: Kind::WrongAnswer,
            witness: || barn(7, "... ... ..."),
            solve: |case| solve(case, Some(WalksThroughHome)),
        },
        // Tests whether trees seal the barn with the diagonal cell, not the one below.
        Fault {
            name: "barn-home-sealed-by-diagonal",
            kind: Kind::WrongAnswer,
            witness: || barn(4, "T. T. .."),
            solve: |case| solve(case, Some(HomeSealedByDiagonal)),
        },
        // Numbers the visited bits by `4 * row + col`, so the fifth column aliases the first.
        Fault {
            name: "barn-mask-stride-of-4",
            kind: Kind::WrongAnswer,
            witness: || barn(6, "..... ....."),
            solve: |case| solve(case, Some(MaskStrideOf4)),
        },
        // Reads K as one character.
        Fault {
            name: "barn-k-read-as-one-digit",
            kind: Kind::WrongAnswer,
            witness: || barn(11, OPEN_FIELD),
            solve: |case| solve(case, Some(KReadAsOneDigit)),
        },
        // Bounds the length of a detour as if each tree also wasted an open cell.
        Fault {
            name: "barn-tree-costs-two-cells",
            kind: Kind::WrongAnswer,
            witness: || barn(7, "T.. T.. ..."),
            solve: |case| solve(case, Some(TreeCostsTwoCells)),
        },
        // Doubles the first step right on a square field that a half turn leaves alike.
        Fault {
            name: "barn-mirrors-by-half-turn",
            kind: Kind::WrongAnswer,
            witness: || barn(7, ".T.. .... .... ..T."),
            solve: |case| solve(case, Some(MirrorsByHalfTurn)),
        },
        // Packs the moves into a `u32`, which holds sixteen.
        Fault {
            name: "barn-route-in-32-bits",
            kind: Kind::Overflow,
            witness: || barn(19, OPEN_FIELD),
            solve: |case| solve(case, Some(RouteIn32Bits)),
        },
        // Memoises by the visited cells, without the cell that the route ends on.
        Fault {
            name: "barn-memo-without-position",
            kind: Kind::WrongAnswer,
            witness: || barn(15, OPEN_FIELD),
            solve: |case| solve(case, Some(MemoWithoutPosition)),
        },
        // Keeps only sixteen bits of the visited cells in the memo key.
        Fault {
            name: "barn-memo-by-16-bit-mask",
            kind: Kind::WrongAnswer,
            witness: || barn(19, OPEN_FIELD),
            solve: |case| solve(case, Some(MemoBy16BitMask)),
        },
        // Assumes that a route which turns left from going down has trapped itself.
        Fault {
            name: "barn-down-then-left-pruned",
            kind: Kind::WrongAnswer,
            witness: || barn(21, OPEN_FIELD),
            solve: |case| solve(case, Some(DownThenLeftPruned)),
        },
        // Lists the trees in an array of 20, where there can be 23.
        Fault {
            name: "barn-trees-of-20",
            kind: Kind::Panic,
            witness: || barn(1, "TTTT. TTTTT TTTTT TTTTT .TTTT"),
            solve: |case| solve(case, Some(TreesOf20)),
        },
        // Keeps the route as straight stretches, in an array of 18.
        Fault {
            name: "barn-runs-of-18",
            kind: Kind::Panic,
            witness: || barn(25, OPEN_FIELD),
            solve: |case| solve(case, Some(RunsOf18)),
        },
        // Leaves in a `u16` count of recursive calls.
        Fault {
            name: "barn-call-counter-of-16-bits",
            kind: Kind::Overflow,
            witness: || barn(25, OPEN_FIELD),
            solve: |case| solve(case, Some(CallCounterOf16Bits)),
        },
        // Lists the finished routes in an array of 2,048.
        Fault {
            name: "barn-routes-of-2048",
            kind: Kind::Panic,
            witness: || barn(19, OPEN_FIELD),
            solve: |case| solve(case, Some(RoutesOf2048)),
        },
    ],
};
