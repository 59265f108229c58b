//! A summary as text for people.

use std::fmt;

use super::{Air, Corners, Ground, ProfileSummary, Summary};
use crate::console::{point, size};
use crate::region::Region;

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { triangles, voxels, up, .. } = self;
        match &self.extent {
            None => write!(out, "Level: no geometry, {up} up")?,
            Some(extent) if *voxels == 0 => write!(out, "Level: {triangles} triangles, {extent}, {up} up")?,
            Some(extent) => {
                write!(out, "Level: {triangles} triangles and {voxels} voxels, {extent}, {up} up")?
            }
        }
        if self.partial {
            let missing: Vec<_> = self.missing.iter().map(Region::to_string).collect();
            write!(out, "\nOnly part of the world: it lacks {}", missing.join(" and "))?;
        }
        if self.props > 0 {
            write!(out, "\nProps: {}", self.props)?;
        }
        if self.links > 0 {
            write!(out, "\nLinks: {}", self.links)?;
        }
        // Every level has the area "ground", so that alone is no news.
        for (label, names, usual) in
            [("Areas", &self.areas, 1), ("Flags", &self.flags, 0), ("Tags", &self.tags, 0)]
        {
            if names.len() > usual {
                let names: Vec<_> = names.iter().map(|name| name.escape_debug().to_string()).collect();
                write!(out, "\n{label}: {}", names.join(", "))?;
            }
        }
        self.profiles.iter().try_for_each(|profile| write!(out, "\n{profile}"))
    }
}

impl fmt::Display for Corners {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "from {} to {}", point(self.min), point(self.max))
    }
}

impl fmt::Display for ProfileSummary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "Profile {}: {}, radius {} m",
            self.name.escape_debug(),
            self.moves.join(" and "),
            self.radius
        )?;
        self.height.map_or(Ok(()), |height| write!(out, ", height {height} m"))?;
        if let Some(Ground {
            cell_size,
            tiles,
            polygons,
            ignored_polygons,
            links,
            components,
            square_metres,
            memory,
            ..
        }) = &self.ground
        {
            write!(
                out,
                "\n  Ground: {square_metres:.0} m² in {polygons} polygons, {tiles} tiles and {components} separate pieces; "
            )?;
            if *ignored_polygons > 0 {
                write!(out, "{ignored_polygons} more polygons ignored; ")?;
            }
            write!(out, "cells of {cell_size} m; {} in memory{links}", size(*memory))?;
        }
        if let Some(Air { voxel_size, bounds, tiles, leaves, components, memory, .. }) = &self.air {
            write!(
                out,
                "\n  Air: {bounds} in {leaves} leaves, {tiles} tiles and {components} separate pieces; "
            )?;
            write!(out, "voxels of {voxel_size} m; {} in memory", size(*memory))?;
        }
        Ok(())
    }
}
