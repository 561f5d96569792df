//! The patterns as styles, for any board that is a grid of walls.

/// The styles of a board type, in the order in which large boards take them, and then `$more`.
macro_rules! wall_styles {
    ($board:ident $(, $more:expr)* $(,)?) => {
        $crate::rules::plain::styles::wall_styles!(@table $board [$($more),*]
            "open" 4 EveryShape(1) open,
            "snake" 2 Largest(4) snake,
            "scatter" 12 EveryShape(2) scatter,
            "barrier" 3 Largest(12) barrier,
            "corridors" 3 EveryShape(1) corridors,
            "edges" 4 Largest(6) edges,
            "routes" 3 Largest(3) routes,
            "boxes" 3 Largest(3) boxes,
            "band" 1 Largest(3) band,
            "blocked-end" 1 Largest(3) blocked_end,
            "tiled" 2 Largest(3) tiled,
            "symmetric" 3 Largest(3) symmetric
        )
    };
    (@table $board:ident [$($more:expr),*] $($name:literal $weight:literal $on:ident($count:literal) $draw:ident),*) => {
        &[
            $($crate::rules::Style::new($name, $weight, $crate::rules::Variants::$on($count), |shape, choices| {
                $board($crate::rules::plain::patterns::$draw(shape, choices))
            }),)*
            $($more),*
        ]
    };
}
pub(in crate::rules) use wall_styles;
