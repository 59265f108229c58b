//! All that can differ from the level at run time: the props, and which regions are loaded.
//!
//! Navigation data keeps the layout that it was built for. Comparing that with the world's tells what
//! to rebuild, so no change can be lost, and any number of them cost one rebuild.

use std::sync::Arc;

use super::{Bounds, BoxTree, Coverage, IndexedLevel, Level, Prism, Solid, Transform};
use crate::area::Mark;
use crate::error::{Error, ErrorKind, Result};
use crate::handle::{Arena, Key};
use crate::math::Lists;

/// Metres from the origin at which an `f32` no longer tells points a metre apart.
const FARTHEST: f32 = 1e7;

/// A clone is cheap.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub(crate) props: Arena<Prop>,
    pub(crate) coverage: Coverage,
}

#[derive(Clone, Debug)]
pub(crate) struct Prop {
    /// The box round what is placed.
    pub(crate) bounds: Bounds,
    placing: Arc<Placing>,
}

#[derive(Debug)]
struct Placing {
    given: Arc<Content>,
    transform: Transform,
    placed: Arc<Content>,
}

#[derive(Debug)]
pub(crate) enum Content {
    Obstacle(Solid),
    Zone(Vec<Prism>, Mark),
    Geometry(Box<IndexedLevel>),
}

/// The props that touch one tile, in the order in which they apply.
#[derive(Default)]
pub(crate) struct Overlay<'a> {
    /// The later wins.
    pub(crate) zones: Vec<(&'a Prism, Mark)>,
    /// In an order that follows from their places, and not from when they were added.
    pub(crate) obstacles: Vec<&'a Solid>,
    pub(crate) geometry: Vec<&'a IndexedLevel>,
}

impl Prop {
    pub(crate) fn new(given: Arc<Content>, transform: Transform) -> Result<Self> {
        let placed = if transform == Transform::IDENTITY {
            given.clone()
        } else {
            given.transformed(transform)?.into()
        };
        let bounds = placed.bounds();
        let farthest = bounds.low().abs().max(bounds.high().abs()).max_element();
        if bounds == Bounds::EMPTY {
            return Err(Error::geometry("a prop has no triangles; give it some"));
        } else if farthest > FARTHEST {
            let message = format!(
                "a prop reaches {farthest} m from the level's origin, and the limit is {FARTHEST} m; check its numbers"
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok(Self { bounds, placing: Arc::new(Placing { given, transform, placed }) })
    }

    /// What it was added as, and how that is put in place.
    pub(crate) fn given(&self) -> (&Arc<Content>, Transform) {
        (&self.placing.given, self.placing.transform)
    }

    pub(crate) fn placed(&self) -> &Content {
        &self.placing.placed
    }

    pub(crate) fn is_geometry(&self) -> bool {
        matches!(*self.placing.placed, Content::Geometry(_))
    }

    fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.placing.given, &other.placing.given)
            && self.placing.transform == other.placing.transform
    }
}

impl Content {
    pub(crate) fn of_geometry(level: Level) -> Self {
        Self::Geometry(Box::new(level.into()))
    }

    fn bounds(&self) -> Bounds {
        match self {
            Self::Obstacle(solid) => solid.bounds(),
            Self::Zone(prisms, _) => Bounds::around_boxes(prisms.iter().map(Prism::bounds)),
            Self::Geometry(level) => level.geometry_bounds().unwrap_or(Bounds::EMPTY),
        }
    }

    fn transformed(&self, transform: Transform) -> Result<Self> {
        Ok(match self {
            Self::Obstacle(solid) => Self::Obstacle(solid.transformed(transform)?),
            Self::Zone(..) if !transform.keeps_upright() => {
                return Err(Error::geometry(
                    "a zone stays upright, but this transform tilts it or is not finite; turn it about the Y axis only",
                ));
            }
            Self::Zone(prisms, mark) => Self::Zone(
                prisms.iter().map(|prism| prism.transformed(transform)).collect::<Result<_>>()?,
                *mark,
            ),
            Self::Geometry(given) => {
                let mut level = Level::new();
                level.add_level(given, transform)?;
                Self::of_geometry(level)
            }
        })
    }
}

impl Layout {
    pub(crate) const MOST_PROPS: usize = 1 << 20;

    /// The most tiles of one mesh or volume that a prop may have made or rebuilt.
    const MOST_TILES: f64 = 250_000.0;

    /// Refuses a prop that reaches into so many tiles, of so many metres.
    pub(crate) fn check_tiles(count: f64, side: f64) -> Result<()> {
        let message = || {
            format!(
                "a prop reaches into {count:.0} tiles of {side:.1} m, and the limit is {}; split it, or make it part of the level",
                Self::MOST_TILES
            )
        };
        if count <= Self::MOST_TILES { Ok(()) } else { Err(Error::new(ErrorKind::TooLarge, message())) }
    }

    /// The same with nothing on it.
    #[cfg(feature = "bake")]
    pub(crate) fn without_props(&self) -> Self {
        Self { coverage: self.coverage.clone(), ..Self::default() }
    }

    /// Whether the two are surely equal. This takes no time.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.props.is_same(&other.props) && self.coverage == other.coverage
    }

    /// The props that only one of the two has. One that has moved comes twice.
    pub(crate) fn differences<'a>(&'a self, other: &'a Self) -> Vec<(Key, &'a Prop)> {
        let differ = |pair: &[Option<(Key, &Prop)>; 2]| !matches!(pair, [Some(one), Some(other)] if one.1.is_same(other.1));
        self.props.unshared(&other.props).filter(differ).flatten().flatten().collect()
    }

    /// The same for obstacles and zones, as their boxes.
    pub(crate) fn changed_overlays(&self, other: &Self) -> Vec<Bounds> {
        self.changed(other, false)
    }

    /// And for geometry.
    pub(crate) fn changed_geometry(&self, other: &Self) -> Vec<Bounds> {
        self.changed(other, true)
    }

    fn changed(&self, other: &Self, geometry: bool) -> Vec<Bounds> {
        let props = self.differences(other).into_iter().filter(|(_, prop)| prop.is_geometry() == geometry);
        props.map(|(_, prop)| prop.bounds).collect()
    }

    /// For each of some boxes, the props that touch it.
    pub(crate) fn overlays(&self, boxes: &[Bounds]) -> Vec<Overlay<'_>> {
        if self.props.iter().next().is_none() {
            return boxes.iter().map(|_| Overlay::default()).collect();
        }
        let (tree, all) = (BoxTree::new(boxes), Bounds::around_boxes(boxes.iter().copied()));
        let (mut near, mut pairs) = (Vec::<(Key, &Prop)>::new(), Vec::new());
        near.extend(self.props.iter().filter(|(_, prop)| prop.bounds.touches(&all)));
        near.retain(|(_, prop)| tree.touches(&prop.bounds));
        near.sort_by_key(|(key, prop)| {
            let place = [prop.bounds.min, prop.bounds.max].map(|corner| corner.map(f32::to_bits));
            (matches!(*prop.placing.placed, Content::Obstacle(_)).then_some(place), key.generation)
        });
        for (number, (_, prop)) in (0_u32..).zip(&near) {
            tree.visit(&prop.bounds, &mut |place| pairs.push((place as u32, number)));
        }
        let overlay = |numbers: &[u32]| {
            let mut overlay = Overlay::default();
            for &number in numbers {
                match &*near[number as usize].1.placing.placed {
                    Content::Obstacle(solid) => overlay.obstacles.push(solid),
                    Content::Zone(prisms, mark) => {
                        overlay.zones.extend(prisms.iter().map(|prism| (prism, *mark)))
                    }
                    Content::Geometry(level) => overlay.geometry.push(level),
                }
            }
            overlay
        };
        Lists::from_pairs(boxes.len(), pairs.iter().copied()).iter().map(overlay).collect()
    }
}

impl Overlay<'_> {
    /// Whether it leaves a baked tile as it is.
    pub(crate) fn is_blank(&self) -> bool {
        self.zones.is_empty() && self.obstacles.is_empty()
    }

    /// How many convex parts it has, which is what its cost follows.
    pub(crate) fn parts(&self) -> usize {
        self.zones.len()
            + self.obstacles.iter().map(|solid| solid.prisms.len() + solid.parts.len()).sum::<usize>()
    }
}
