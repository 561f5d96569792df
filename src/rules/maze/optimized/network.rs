//! A block as a graph of junctions, whose links each stand for a number of routes.
//!
//! Two links in a row multiply, and two links side by side add. Applying both rules until neither
//! fits removes every corridor and every simple loop.

use smallvec::SmallVec;

use crate::rules::maze::{MAX_SIDE, MazeBoard};

/// The junctions at which paths enter and leave.
pub(super) const ENTRY: usize = 0;
pub(super) const EXIT: usize = 1;

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) to: usize,
    /// Saturates, which is sound because any count that large is past the limit.
    pub(super) routes: u32,
}

pub(super) struct Network {
    /// The links of each junction. A cell has four sides, and no rule adds a link to it.
    pub(super) links: Vec<SmallVec<[Link; 4]>>,
}

impl Network {
    pub(super) fn of(block: &MazeBoard) -> Self {
        let mut network = Self::of_cells(block);
        for junction in 0..network.links.len() {
            network.bypass(junction);
        }
        network.without_gaps()
    }

    fn of_cells(block: &MazeBoard) -> Self {
        let mut cells = Vec::with_capacity(block.open.len());
        cells.extend([block.start, block.goal]);
        block.passages().for_each(|pos| cells.push(pos));
        let mut junction_at = [[0_u16; MAX_SIDE]; MAX_SIDE];
        for (junction, &(row, col)) in (0..).zip(&cells) {
            junction_at[row][col] = junction;
        }
        let mut links: Vec<SmallVec<[Link; 4]>> = cells.iter().map(|_| SmallVec::new()).collect();
        for (links, &pos) in links.iter_mut().zip(&cells) {
            for (row, col) in block.open.beside(pos) {
                links.push(Link { to: junction_at[row][col].into(), routes: 1 });
            }
        }
        Self { links }
    }

    /// Replaces a junction that has only two links by one link, and then its neighbours likewise.
    fn bypass(&mut self, junction: usize) {
        if let [a, b] = self.links[junction][..]
            && junction > EXIT
        {
            let routes = a.routes.saturating_mul(b.routes);
            self.links[junction].clear();
            self.relink(a.to, junction, Link { to: b.to, routes });
            self.relink(b.to, junction, Link { to: a.to, routes });
            self.bypass(a.to);
            self.bypass(b.to);
        }
    }

    fn relink(&mut self, from: usize, bypassed: usize, new: Link) {
        let links = &mut self.links[from];
        let old = links.iter().position(|link| link.to == bypassed).expect("links go both ways");
        match links.iter_mut().find(|link| link.to == new.to) {
            Some(parallel) => {
                parallel.routes = parallel.routes.saturating_add(new.routes);
                links.swap_remove(old);
            }
            None => links[old] = new,
        }
    }

    /// Renumbers the remaining junctions, so that a set of them takes few words.
    fn without_gaps(mut self) -> Self {
        let mut kept = 0;
        let mut renumbered = Vec::with_capacity(self.links.len());
        for links in &self.links {
            renumbered.push(kept);
            kept += usize::from(!links.is_empty());
        }
        self.links.retain(|links| !links.is_empty());
        self.links.iter_mut().flatten().for_each(|link| link.to = renumbered[link.to]);
        self
    }
}
