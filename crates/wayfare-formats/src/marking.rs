//! Giving parts of a level an area and flags, by name or by volume, and numbering those names.

use wayfare::{Area, Bounds, Flags, Level, Mark, Names, UpAxis, Zone};

use crate::error::{Error, Result, quoted, refuse};
use crate::level::LevelSource;
use crate::patterns::Patterns;
use crate::text::nearest_name;

/// Some of a level's ground, with the area and flags that it gets: a scene's `[[area]]`.
///
/// Points are metres in the level's own axes. A volume wins over a material or a node, and otherwise
/// the later marking wins.
///
/// ```
/// use wayfare_formats::{LevelSource, Marking};
///
/// let source = LevelSource::new("castle.glb").with_markings([
///     Marking::material("mud", "Dirt*"),
///     Marking::cylinder("water", [10.0, -1.0, 5.0], 4.0, 2.0).with_flags(["swim"]),
/// ]);
/// assert!(source.names()?.flag("swim").is_some());
/// # Ok::<(), wayfare_formats::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Marking {
    area: String,
    flags: Vec<String>,
    no_fly: bool,
    part: Part,
}

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Material(String),
    Node(String),
    Box(Bounds),
    Cylinder { base: [f32; 3], radius: f32, height: f32 },
    Prism { outline: Vec<[f32; 2]>, bottom: f32, top: f32 },
}

impl Marking {
    /// The faces whose material has this name, where `*` stands for any text.
    pub fn material(area: impl Into<String>, pattern: impl Into<String>) -> Self {
        Self::of(area, Part::Material(pattern.into()))
    }

    /// The glTF nodes of this name with their children, and OBJ objects and groups.
    pub fn node(area: impl Into<String>, pattern: impl Into<String>) -> Self {
        Self::of(area, Part::Node(pattern.into()))
    }

    /// The ground in a box.
    pub fn cuboid(area: impl Into<String>, min: impl Into<[f32; 3]>, max: impl Into<[f32; 3]>) -> Self {
        Self::of(area, Part::Box(Bounds::new(min, max)))
    }

    /// The ground in an upright cylinder that stands on `base`.
    pub fn cylinder(area: impl Into<String>, base: impl Into<[f32; 3]>, radius: f32, height: f32) -> Self {
        Self::of(area, Part::Cylinder { base: base.into(), radius, height })
    }

    /// The ground within an outline and between two heights. Corners are `[x, z]`, or `[x, y]` if Z is up.
    pub fn prism(
        area: impl Into<String>,
        outline: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        bottom: f32,
        top: f32,
    ) -> Self {
        Self::of(area, Part::Prism { outline: outline.into_iter().map(Into::into).collect(), bottom, top })
    }

    /// Gives the ground the flags with these names.
    pub fn with_flags(self, flags: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { flags: flags.into_iter().map(Into::into).collect(), ..self }
    }

    /// Also keeps the whole body of every flier out of the box, cylinder or prism.
    pub fn with_no_fly(self, no_fly: bool) -> Self {
        Self { no_fly, ..self }
    }

    fn of(area: impl Into<String>, part: Part) -> Self {
        Self { area: area.into(), flags: Vec::new(), no_fly: false, part }
    }

    /// Its mark. New names are added, unless the source lists the names of their kind.
    pub(crate) fn mark(&self, source: &LevelSource, names: &mut Names) -> Result<Mark> {
        let area = match source.areas[..] {
            [] => names.add_area(checked(&self.area)?)?,
            _ => area_named(names, &self.area)?,
        };
        let mut flags = Flags::NONE;
        for name in &self.flags {
            flags = flags
                | if source.flags.is_empty() {
                    names.add_flag(checked(name)?)?
                } else {
                    flag_named(names, name)?
                };
        }
        Ok(Mark::new(area).with_flags(flags))
    }

    /// Adds its volume, if it has one.
    pub(crate) fn add_zone(&self, level: &mut Level, up: UpAxis, mark: Mark) -> Result<()> {
        let zone = match self.part {
            Part::Material(_) | Part::Node(_) if self.no_fly => {
                refuse!("no_fly needs a box, a cylinder or a prism; give one, or leave it out")
            }
            Part::Material(_) | Part::Node(_) => return Ok(()),
            Part::Box(Bounds { min, max }) if !(0..3).all(|axis| min[axis] <= max[axis]) => {
                refuse!("a box runs from {min:?} to {max:?}; give its least corner as min")
            }
            Part::Box(bounds) => {
                let Bounds { min, max } = up.transform().apply_to_bounds(bounds);
                Zone::cuboid(min, max)
            }
            Part::Cylinder { base, radius, height } => Zone::cylinder(up.to_engine(base), radius, height),
            Part::Prism { ref outline, bottom, top } => {
                let seen_from_above =
                    |&[x, other]: &[f32; 2]| [x, if up == UpAxis::Z { 0.0 - other } else { other }];
                Zone::prism(outline.iter().map(seen_from_above), bottom, top)
            }
        };
        // The engine would point at a setting such as the radius, which here is not the character's.
        let blocked = if self.no_fly { level.block_air(zone.clone()) } else { Ok(()) };
        blocked
            .and_then(|()| level.add_zone(zone, mark))
            .map_err(|error| Error::new(format!("area {}: {error}", quoted(&self.area))))
    }
}

/// A level's markings, ready for its files' names.
pub(crate) struct Marker<'a> {
    pub(crate) names: Names,
    /// For each marking.
    pub(crate) marks: Vec<Mark>,
    pub(crate) materials: Patterns<'a>,
    pub(crate) nodes: Patterns<'a>,
}

impl<'a> Marker<'a> {
    pub(crate) fn new(source: &'a LevelSource) -> Result<Self> {
        let mut names = listed_names(source)?;
        let marks =
            source.markings.iter().map(|marking| marking.mark(source, &mut names)).collect::<Result<_>>()?;
        let (mut materials, mut nodes) = (Vec::new(), Vec::new());
        for (number, marking) in source.markings.iter().enumerate() {
            match &marking.part {
                Part::Material(pattern) => materials.push((number, pattern)),
                Part::Node(pattern) => nodes.push((number, pattern)),
                _ => {}
            }
        }
        Ok(Self { names, marks, materials: Patterns::new(materials), nodes: Patterns::new(nodes) })
    }

    pub(crate) fn require_all_matched(&self) -> Result<()> {
        self.materials.require_all_matched("material", "material")?;
        self.nodes.require_all_matched("node", "node, object or group")
    }
}

/// The names whose numbers the source fixes.
pub(crate) fn listed_names(source: &LevelSource) -> Result<Names> {
    let mut names = Names::new();
    if let Some(first) = source.areas.first().filter(|first| names.area(first).is_none()) {
        let message =
            format!("areas starts with {}, but area 0 is always \"ground\"; list that first", quoted(first));
        return Err(Error::new(message).fixed_by("areas"));
    }
    for (key, list) in [("areas", &source.areas), ("flags", &source.flags)] {
        for (number, name) in list.iter().enumerate() {
            let mut add = || {
                if list[..number].contains(name) {
                    refuse!("{key} has {} twice; give each number a name of its own", quoted(name));
                }
                let name = checked(name)?;
                Ok(if key == "areas" {
                    names.add_area(name).map(drop)
                } else {
                    names.add_flag(name).map(drop)
                }?)
            };
            add().map_err(|error: Error| error.fixed_by(key))?;
        }
    }
    Ok(names)
}

/// Numbers stand for themselves wherever a name is asked for, so none can be a name.
fn checked(name: &str) -> Result<&str> {
    if name.trim().bytes().all(|byte| byte.is_ascii_digit()) {
        refuse!("an area or a flag is called {}; give it a name that is not empty or a number", quoted(name));
    }
    Ok(name)
}

/// The area with this name or number.
pub(crate) fn area_named(names: &Names, name: &str) -> Result<Area> {
    let area = names.area(name).or_else(|| Area::new(name.parse().ok()?));
    area.ok_or_else(|| unknown("area", name, names.areas().map(|(name, _)| name).collect()))
}

/// The flag with this name or bit number.
pub(crate) fn flag_named(names: &Names, name: &str) -> Result<Flags> {
    let flag = names.flag(name).or_else(|| 1_u32.checked_shl(name.parse().ok()?).map(Flags::from_bits));
    flag.ok_or_else(|| unknown("flag", name, names.flags().map(|(name, _)| name).collect()))
}

fn unknown(kind: &str, name: &str, known: Vec<&str>) -> Error {
    let fix = match nearest_name(name, &known) {
        Some(nearest) => format!("did you mean {}? The {kind}s are {}", quoted(nearest), known.join(", ")),
        None => format!("give it to an [[area]], or list it under {kind}s in [level]"),
    };
    Error::new(format!("there is no {kind} called {}; {fix}", quoted(name)))
}
