//! Giving parts of a level an area and flags, by name or by volume, and numbering those names.

use wayfare::{Area, Bounds, Flags, Level, Mark, Names, Tags, UpAxis};

use crate::error::{Error, Result, quoted, refuse};
use crate::level::LevelSource;
use crate::patterns::Patterns;
use crate::text::nearest_name;
use crate::volume::Volume;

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
    forbid_flight: bool,
    forbid_jumps: bool,
    part: Part,
}

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Material(String),
    Node(String),
    Volume(Volume),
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
        Self::volume(area, Volume::Box(Bounds::new(min, max)))
    }

    /// The ground in an upright cylinder that stands on `base`.
    pub fn cylinder(area: impl Into<String>, base: impl Into<[f32; 3]>, radius: f32, height: f32) -> Self {
        Self::volume(area, Volume::Cylinder { base: base.into(), radius, height })
    }

    /// The ground within an outline and between two heights. Corners are `[x, z]`, or `[x, y]` if Z is up.
    pub fn prism(
        area: impl Into<String>,
        outline: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        bottom: f32,
        top: f32,
    ) -> Self {
        Self::volume(
            area,
            Volume::Prism { outline: outline.into_iter().map(Into::into).collect(), bottom, top },
        )
    }

    /// Gives the ground the flags with these names.
    pub fn with_flags(self, flags: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { flags: flags.into_iter().map(Into::into).collect(), ..self }
    }

    /// Also keeps the whole body of every flier out of the box, cylinder or prism.
    pub fn with_forbid_flight(self, forbid_flight: bool) -> Self {
        Self { forbid_flight, ..self }
    }

    /// Also keeps generated jumps out of the box, cylinder or prism.
    pub fn with_forbid_jumps(self, forbid_jumps: bool) -> Self {
        Self { forbid_jumps, ..self }
    }

    pub(crate) fn volume(area: impl Into<String>, volume: Volume) -> Self {
        Self::of(area, Part::Volume(volume))
    }

    fn of(area: impl Into<String>, part: Part) -> Self {
        Self { area: area.into(), flags: Vec::new(), forbid_flight: false, forbid_jumps: false, part }
    }

    pub(crate) fn mark(&self, source: &LevelSource, names: &mut Names) -> Result<Mark> {
        mark_named(&self.area, &self.flags, source, names)
    }

    /// Adds its volume, if it has one.
    pub(crate) fn add_zone(&self, level: &mut Level, up: UpAxis, mark: Mark) -> Result<()> {
        let zone = match self.part {
            Part::Material(_) | Part::Node(_) if self.forbid_flight || self.forbid_jumps => {
                let key = if self.forbid_flight { "forbid_flight" } else { "forbid_jumps" };
                refuse!("{key} needs a box, a cylinder or a prism; give one, or leave it out")
            }
            Part::Material(_) | Part::Node(_) => return Ok(()),
            Part::Volume(ref volume) => volume.to_engine(up)?.into_zone(),
        };
        // The engine would point at a setting such as the radius, which here is not the character's.
        let blocked = if self.forbid_flight { level.forbid_flight(zone.clone()) } else { Ok(()) };
        blocked
            .and_then(|()| if self.forbid_jumps { level.forbid_jumps(zone.clone()) } else { Ok(()) })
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

/// The mark with these names. New ones are added, unless the source lists the names of their kind.
pub(crate) fn mark_named(
    area: &str,
    flags: &[String],
    source: &LevelSource,
    names: &mut Names,
) -> Result<Mark> {
    let area = match source.areas[..] {
        [] => names.add_area(checked(area)?)?,
        _ => area_named(names, area)?,
    };
    let mut all = Flags::NONE;
    for name in flags {
        all = all
            | if source.flags.is_empty() {
                names.add_flag(checked(name)?)?
            } else {
                flag_named(names, name)?
            };
    }
    Ok(Mark::new(area).with_flags(all))
}

/// The tags with these names. New ones are added.
pub(crate) fn tags_named(list: &[String], names: &mut Names) -> Result<Tags> {
    list.iter().try_fold(Tags::NONE, |all, name| {
        if name.trim().is_empty() {
            refuse!("a tag is empty; give a name such as \"ladder\", or leave it out");
        }
        Ok(all | names.add_tag(name)?)
    })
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
    tags_named(&source.tags, &mut names)?;
    Ok(names)
}

/// Numbers stand for themselves wherever a name is asked for, so none can be a name.
pub(crate) fn checked(name: &str) -> Result<&str> {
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
