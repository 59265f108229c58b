//! Paths that wait to be drawn.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::Path;
use crate::setters::setters;
use crate::work::locked;

/// How a path is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PathStyle {
    /// By default it is orange where it walks, yellow on links and violet where it flies.
    pub color: Option<[u8; 4]>,
    /// Moves it, so that paths which run together can be told apart.
    pub offset: [f32; 3],
    /// Whether a [`PathLog`] keeps it until it is cleared, and not only until it has been drawn once.
    pub kept: bool,
}

impl PathStyle {
    /// In the colours of its legs, where it is, for one frame.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        with_color sets color: [u8; 4],
        with_kept sets kept: bool,
    }

    /// Sets [`offset`](Self::offset).
    pub fn with_offset(self, offset: impl Into<[f32; 3]>) -> Self {
        Self { offset: offset.into(), ..self }
    }
}

/// Paths for [`Drawing::add_path_log`](crate::Drawing::add_path_log). Clones share one list, on any thread.
///
/// ```
/// # use wayfare::{Drawing, Level, PathLog, PathStyle, Profile, Shape, World};
/// # let mut level = Level::new();
/// # level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// # let mut world = World::new(level);
/// # let guard = world.add_profile(Profile::walker(0.3, 1.8))?;
/// let log = PathLog::new(PathStyle::new().with_kept(true));
/// world.set_path_log(Some(log.clone()));
/// world.path(guard, [2.0, 0.0, 2.0], [22.0, 0.0, 2.0])?;
///
/// let mut drawing = Drawing::new();
/// drawing.add_path_log(&log);
/// assert!(!drawing.highlights.is_empty());
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PathLog {
    paths: Arc<Mutex<VecDeque<(Path, PathStyle)>>>,
    style: PathStyle,
}

impl PathLog {
    /// The most paths that it holds. After that the oldest makes room.
    pub const MAX_PATHS: usize = 10_000;

    /// An empty log. The style is for the paths that a [world](crate::World::set_path_log) puts in it.
    pub fn new(style: PathStyle) -> Self {
        Self { paths: Arc::default(), style }
    }

    /// Adds a copy of a path.
    pub fn add(&self, path: &Path, style: PathStyle) {
        let mut paths = locked(&self.paths);
        if paths.len() == Self::MAX_PATHS {
            paths.pop_front();
        }
        paths.push_back((path.clone(), style));
    }

    /// Takes every path out, the kept ones too.
    pub fn clear(&self) {
        locked(&self.paths).clear();
    }

    #[cold]
    pub(crate) fn note(&self, path: &Path) {
        self.add(path, self.style);
    }

    /// Shows each path once, and drops those that are not kept.
    pub(crate) fn show(&self, mut visitor: impl FnMut(&Path, PathStyle)) {
        locked(&self.paths).retain(|(path, style)| {
            visitor(path, *style);
            style.kept
        });
    }
}
