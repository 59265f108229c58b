//! `wayfare info`: what a level, a scene or a baked file holds.

mod text;

use clap::Args;
use serde::Serialize;
use wayfare::{BakeOptions, Bounds, Level, Moves, Profile, ProfileId, UpAxis, World};
use wayfare_formats::Contents;
use wayfare_formats::tools::{ProfileSettings, link_count, with_baked_body};

use crate::console::Console;
use crate::failure::Result;
use crate::input::{Input, Opened, Ready, read};
use crate::links::LinkSummary;
use crate::region::Region;

#[derive(Args)]
pub(crate) struct Info {
    #[command(flatten)]
    input: Input,
}

impl Info {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let summary = match self.input.open()? {
            Opened::Baked(world) => Summary::of_world(&world)?,
            Opened::Scene(scene) => Summary::of_contents(read(&scene.level)?, scene.profiles)?,
        };
        console.print(&summary)
    }
}

#[derive(Serialize)]
pub(crate) struct Summary {
    triangles: usize,
    voxels: usize,
    #[serde(flatten)]
    extent: Option<Corners>,
    up: &'static str,
    /// Those of the first profile that walks.
    #[serde(skip_serializing_if = "Option::is_none")]
    polygons: Option<usize>,
    /// The obstacles, zones and geometry that were added to the world before it was saved.
    props: usize,
    /// The links that were placed, whoever may take them.
    links: usize,
    /// Whether any region is missing.
    partial: bool,
    missing: Vec<Region>,
    /// The names, in the order of their numbers and bits.
    areas: Vec<String>,
    flags: Vec<String>,
    tags: Vec<String>,
    profiles: Vec<ProfileSummary>,
}

/// A box in the file's own axes.
#[derive(Serialize)]
struct Corners {
    min: [f32; 3],
    max: [f32; 3],
}

#[derive(Serialize)]
struct ProfileSummary {
    name: String,
    moves: Vec<&'static str>,
    radius: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<f32>,
    speed: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    ground: Option<Ground>,
    #[serde(skip_serializing_if = "Option::is_none")]
    air: Option<Air>,
}

#[derive(Serialize)]
struct Ground {
    cell_size: f32,
    cell_height: f32,
    tiles: usize,
    polygons: usize,
    ignored_polygons: usize,
    components: usize,
    square_metres: f32,
    memory: usize,
    #[serde(flatten)]
    links: LinkSummary,
}

#[derive(Serialize)]
struct Air {
    voxel_size: f32,
    #[serde(flatten)]
    bounds: Corners,
    tiles: usize,
    nodes: usize,
    leaves: usize,
    components: usize,
    memory: usize,
}

impl Summary {
    fn of_level(level: &Level) -> Self {
        Self {
            triangles: level.triangles().len(),
            voxels: level.voxel_count(),
            extent: level.geometry_bounds().map(|extent| Corners::new(extent, level.up_axis())),
            up: if level.up_axis() == UpAxis::Z { "z" } else { "y" },
            polygons: None,
            props: 0,
            links: 0,
            partial: false,
            missing: Vec::new(),
            areas: level.names().areas().map(|(name, _)| name.into()).collect(),
            flags: level.names().flags().map(|(name, _)| name.into()).collect(),
            tags: level.names().tags().map(|(name, _)| name.into()).collect(),
            profiles: Vec::new(),
        }
    }

    /// Only a bake shows what links lead to, so walkers that have any are baked. Otherwise a ready-made navmesh is
    /// joined for the first walker, to count its polygons.
    fn of_contents(contents: Contents, profiles: Vec<Profile>) -> Result<Self> {
        let fitted = |profile: &Profile| {
            if profile.moves.walks() { with_baked_body(&contents, profile.clone()) } else { profile.clone() }
        };
        let mut listed: Vec<_> =
            profiles.iter().map(|profile| ProfileSummary::new(&fitted(profile))).collect();
        let walkers: Vec<_> = profiles.iter().filter(|profile| profile.moves.walks()).collect();
        if walkers.iter().any(|profile| profile.jump.is_some() || link_count(&contents) > 0) {
            let walkers =
                walkers.into_iter().map(|profile| profile.clone().with_moves(Moves::Walk)).collect();
            let baked = Self::of_world(&Ready::bake(contents, walkers, None, &BakeOptions::new())?.world)?;
            let walking = listed.iter_mut().filter(|profile| profile.height.is_some());
            walking.zip(baked.profiles).for_each(|(profile, baked)| profile.ground = baked.ground);
            return Ok(Self { profiles: listed, ..baked });
        } else if contents.navmesh.is_none() {
            return Ok(Self {
                profiles: listed,
                links: link_count(&contents),
                ..Self::of_level(&contents.level)
            });
        }
        let first = profiles.iter().position(|profile| profile.moves.walks());
        let walker = match first {
            Some(first) => profiles[first].clone().with_moves(Moves::Walk),
            None => ProfileSettings::default().to_profile(false).with_name("default"),
        };
        let mut summary =
            Self::of_world(&Ready::bake(contents, vec![walker], None, &BakeOptions::new())?.world)?;
        if let Some(first) = first {
            listed[first].ground = summary.profiles.pop().and_then(|walker| walker.ground);
        }
        summary.profiles.extend(listed);
        Ok(summary)
    }

    pub(crate) fn of_world(world: &World) -> Result<Self> {
        let profiles =
            world.profiles().map(|id| ProfileSummary::baked(world, id)).collect::<Result<Vec<_>>>()?;
        let polygons = profiles.iter().find_map(|profile| Some(profile.ground.as_ref()?.polygons));
        let (props, missing) = (world.props().count(), Region::missing_from(world));
        Ok(Self {
            polygons,
            props,
            links: world.links().count(),
            partial: !missing.is_empty(),
            missing,
            profiles,
            ..Self::of_level(world.level())
        })
    }
}

impl Corners {
    fn new(bounds: Bounds, up: UpAxis) -> Self {
        let [a, b] = [bounds.min, bounds.max].map(|corner| up.from_engine(corner));
        Self {
            min: [0, 1, 2].map(|axis| a[axis].min(b[axis])),
            max: [0, 1, 2].map(|axis| a[axis].max(b[axis])),
        }
    }
}

impl ProfileSummary {
    fn new(profile: &Profile) -> Self {
        let moves = [(profile.moves.walks(), "walk"), (profile.moves.flies(), "fly")];
        Self {
            name: profile.name.clone(),
            moves: moves.into_iter().filter_map(|(does, name)| does.then_some(name)).collect(),
            radius: profile.radius,
            height: profile.moves.walks().then_some(profile.height),
            speed: profile.speed,
            ground: None,
            air: None,
        }
    }

    fn baked(world: &World, id: ProfileId) -> Result<Self> {
        let (router, up, links) = (world.router(id)?, world.level().up_axis(), LinkSummary::of(world, id)?);
        let ground = router.mesh().map(|mesh| mesh.stats()).map(|stats| Ground {
            cell_size: stats.cell_size,
            cell_height: stats.cell_height,
            tiles: stats.tiles,
            polygons: stats.polygons,
            ignored_polygons: stats.ignored_polygons,
            links,
            components: stats.components,
            square_metres: stats.square_metres,
            memory: stats.memory,
        });
        let air = router.volume().map(|volume| volume.stats()).map(|stats| Air {
            voxel_size: stats.grid.voxel_size,
            bounds: Corners::new(stats.grid.bounds, up),
            tiles: stats.tiles,
            nodes: stats.nodes,
            leaves: stats.leaves,
            components: stats.components,
            memory: stats.memory,
        });
        Ok(Self { ground, air, ..Self::new(router.profile()) })
    }
}
