//! The judges that are built in: every TOML file in this folder.

use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::Judge;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/judge/builtin");

pub(super) fn text(name: &str) -> Option<&'static str> {
    FILES.get_file(format!("{name}.toml"))?.contents_utf8()
}

/// In alphabetical order.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    FILES.files().filter_map(|file| file.path().to_str()?.strip_suffix(".toml"))
}

pub(crate) fn named(name: &str) -> Option<Arc<Judge>> {
    let judge = Judge::load(text(name)?.as_bytes()).expect("the tests load every built-in judge");
    Some(Arc::new(judge))
}
