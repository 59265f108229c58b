//! Regions of a level seen from above, as they are typed and shown: in the file's two horizontal axes.

use std::fmt;

use clap::Args;
use serde::{Serialize, Serializer};
use wayfare::{Bounds, Level, UpAxis, World};

use crate::failure::{Failure, Result};

/// `merge` has all its files open at once, and many systems allow 1024.
const MOST_PARTS: u32 = 1000;

/// Which share of a level to bake.
#[derive(Args)]
#[group(multiple = false)]
pub(crate) struct ShareOptions {
    /// Bake only this region, for `merge` to join with others; with Z up it is X0,Y0,X1,Y1, and inf is allowed
    #[arg(long, value_name = "X0,Z0,X1,Z1", value_parser = region, allow_hyphen_values = true)]
    region: Option<Share>,

    /// Bake only the Ith of N strips across the level, counted from 1
    #[arg(long, value_name = "I/N", value_parser = strip)]
    part: Option<Share>,
}

#[derive(Clone, Copy)]
pub(crate) enum Share {
    Region(Region),
    Strip { number: u32, count: u32 },
}

/// The least corner and then the greatest. Its sides may be endless.
#[derive(Clone, Copy)]
pub(crate) struct Region([f32; 4]);

impl ShareOptions {
    pub(crate) fn share(&self) -> Option<Share> {
        self.region.or(self.part)
    }
}

fn region(text: &str) -> std::result::Result<Share, &'static str> {
    let number = |word: &str| word.trim().parse::<f32>().ok().filter(|number| !number.is_nan());
    let numbers: Option<Vec<_>> =
        text.trim().trim_matches(['[', ']', '(', ')']).split(',').map(number).collect();
    match numbers.as_deref() {
        Some(&[x0, z0, x1, z1]) if x0 < x1 && z0 < z1 => Ok(Share::Region(Region([x0, z0, x1, z1]))),
        Some([_, _, _, _]) => Err("each minimum must be below its maximum; give the least corner first"),
        _ => Err("expected 4 numbers, as X0,Z0,X1,Z1; -inf and inf are allowed"),
    }
}

fn strip(text: &str) -> std::result::Result<Share, String> {
    let whole = |word: &str| word.trim().parse::<u32>().ok();
    match text.split_once('/').and_then(|(number, count)| whole(number).zip(whole(count))) {
        Some((number, count)) if (1..=count).contains(&number) && count <= MOST_PARTS => {
            Ok(Share::Strip { number, count })
        }
        _ => Err(format!("expected a part and a count, as 2/8, with 1 ≤ I ≤ N ≤ {MOST_PARTS}")),
    }
}

impl Share {
    /// In the engine's axes.
    pub(crate) fn bounds(self, level: &Level) -> Result<Bounds> {
        let region = match self {
            Self::Region(region) => region,
            Self::Strip { number, count } => {
                Region::around(level).map(|all| all.strip(number, count)).ok_or_else(|| {
                    Failure::Usage(
                        "a Detour file has no level to cut into strips; use --region in place of --part"
                            .into(),
                    )
                })?
            }
        };
        Ok(region.to_engine(level.up_axis()))
    }

    /// A warning for a region that is likely mistyped.
    pub(crate) fn warning(self, level: &Level) -> Option<String> {
        let (Self::Region(region), Some(all)) = (self, Region::around(level)) else { return None };
        let misses = (0..2).any(|axis| region.0[axis] > all.0[axis + 2] || region.0[axis + 2] < all.0[axis]);
        misses
            .then(|| format!("the region {region} lies outside the level, which covers {all} (see --region)"))
    }
}

impl Region {
    /// The regions that a world lacks.
    pub(crate) fn missing_from(world: &World) -> Vec<Self> {
        let up = world.level().up_axis();
        world.missing_regions().into_iter().map(|bounds| Self::from_engine(bounds, up)).collect()
    }

    /// The level's box, or as much of it as is within its bounds.
    fn around(level: &Level) -> Option<Self> {
        let boxes = level.geometry_bounds().into_iter().chain(level.bounds());
        let shared =
            |Self(a), Self(b)| Self([a[0].max(b[0]), a[1].max(b[1]), a[2].min(b[2]), a[3].min(b[3])]);
        boxes.map(|bounds| Self::from_engine(bounds, level.up_axis())).reduce(shared)
    }

    /// Cuts the longer side into equal lengths. The outer sides are endless, since fliers go beyond the level.
    fn strip(self, number: u32, count: u32) -> Self {
        let Self(sides) = self;
        let axis = usize::from(sides[3] - sides[1] > sides[2] - sides[0]);
        let (start, end) = (f64::from(sides[axis]), f64::from(sides[axis + 2]));
        let cut = |place: u32| match place {
            0 => f32::NEG_INFINITY,
            _ if place == count => f32::INFINITY,
            _ => (start + (end - start).abs() * f64::from(place) / f64::from(count)) as f32,
        };
        let mut strip = [f32::NEG_INFINITY, f32::NEG_INFINITY, f32::INFINITY, f32::INFINITY];
        (strip[axis], strip[axis + 2]) = (cut(number - 1), cut(number));
        Self(strip)
    }

    fn from_engine(Bounds { min, max }: Bounds, up: UpAxis) -> Self {
        Self([min[0], min[2], max[0], max[2]]).between_axes(up)
    }

    fn to_engine(self, up: UpAxis) -> Bounds {
        let Self([x0, z0, x1, z1]) = self.between_axes(up);
        Bounds::new([x0, f32::NEG_INFINITY, z0], [x1, f32::INFINITY, z1])
    }

    /// With Z up, the file's y is the engine's -z, and the other way round.
    fn between_axes(self, up: UpAxis) -> Self {
        let Self([x0, near, x1, far]) = self;
        if up == UpAxis::Z { Self([x0, 0.0 - far, x1, 0.0 - near]) } else { self }
    }
}

/// As `--region` takes it. Nothing is rounded, so that a gap can be baked from these very words.
impl fmt::Display for Region {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self([x0, z0, x1, z1]) = self;
        write!(out, "{x0},{z0},{x1},{z1}")
    }
}

/// As text, since JSON has no endless number.
impl Serialize for Region {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
