//! Walks a branch of the scene tree, and gathers the geometry that stands still.

use std::collections::HashSet;

use godot::classes::{
    AnimatableBody3D, CollisionObject3D, CollisionPolygon3D, CollisionShape3D, CsgShape3D, GridMap, Mesh,
    MeshInstance3D, Shape3D, SoftBody3D, StaticBody3D, World3D,
};
use godot::prelude::*;

use super::{COLLISION_SHAPES, CSG, GRID_MAPS, MESHES, NAVIGATION_REGIONS, Source, regions, shapes};
use crate::bridge::{Outcome, transform};
use crate::nodes::{is_editor, places_itself};

/// Nodes in this group are left out, with all that is under them.
const IGNORED_GROUP: &str = "wayfare_ignore";

pub struct Scan {
    /// A viewport may show another, which is no part of the level.
    pub space: Option<Gd<World3D>>,
    pub sources: u32,
    pub collision_mask: u32,
    /// From global space to that of the result.
    pub frame: Transform3D,
    /// Branches that move, or that belong to another world.
    pub left_out: HashSet<InstanceId>,
    pub takes_animatable_bodies: bool,
}

impl Scan {
    pub fn run(&self, root: Gd<Node>) -> Source {
        let mut source = Source::default();
        let mut waiting = vec![root];
        while let Some(node) = waiting.pop() {
            if let Ok(spatial) = node.clone().try_cast::<Node3D>()
                && spatial.get_world_3d() == self.space
                && let Err(problem) = self.read(spatial, &mut source)
            {
                source.faults.push((node.clone(), problem));
            }
            waiting.extend(node.get_children().iter_shared().filter(|child| self.takes(child)));
        }
        source
    }

    fn takes(&self, node: &Gd<Node>) -> bool {
        let moves = if is::<AnimatableBody3D>(node) {
            !self.takes_animatable_bodies
        } else {
            is::<SoftBody3D>(node) || (is::<CollisionObject3D>(node) && !is::<StaticBody3D>(node))
        };
        !(moves
            || places_itself(node)
            || node.is_queued_for_deletion()
            || node.is_in_group(IGNORED_GROUP)
            || self.left_out.contains(&node.instance_id()))
    }

    fn read(&self, node: Gd<Node3D>, source: &mut Source) -> Outcome {
        let placement = self.frame * node.get_global_transform();
        let base = node.clone().upcast();
        let wants = |kind| self.sources & kind != 0;
        let mut add_mesh = |mesh: &Gd<Mesh>, local: Transform3D| -> Outcome {
            Ok(source.level.add_shape(shapes::of_mesh(mesh)?.transformed(transform(placement * local)))?)
        };
        if wants(MESHES)
            && let Ok(instance) = node.clone().try_cast::<MeshInstance3D>()
            && let Some(mesh) = instance.get_mesh()
        {
            add_mesh(&mesh, Transform3D::IDENTITY)?;
        } else if wants(CSG)
            && let Ok(mut shape) = node.clone().try_cast::<CsgShape3D>()
            && shape.is_root_shape()
        {
            // Godot builds the mesh only at the end of a frame in which a shape has changed.
            if (!is_editor() || shape.get_meshes().is_empty()) && shape.has_method("_update_shape") {
                shape.call("_update_shape", &[]);
            }
            placed_meshes(&shape.get_meshes()).try_for_each(|(local, mesh)| add_mesh(&mesh, local))?;
        } else if wants(GRID_MAPS)
            && let Ok(grid) = node.clone().try_cast::<GridMap>()
        {
            // One bad cell should not take the others with it.
            let cells = grid.get_meshes();
            let outcomes: Vec<_> =
                placed_meshes(&cells).map(|(local, mesh)| add_mesh(&mesh, local)).collect();
            outcomes.into_iter().collect::<Outcome>()?;
        } else if wants(COLLISION_SHAPES)
            && (is::<CollisionShape3D>(&base) || is::<CollisionPolygon3D>(&base))
        {
            for shape in self.solid_shapes(&base) {
                let shape = shapes::of_collision_shape(&shape, node.get_global_basis())?;
                source.level.add_shape(shape.transformed(transform(placement)))?;
            }
        } else if wants(NAVIGATION_REGIONS) && node.is_class("NavigationRegion3D") {
            source.faces.extend(regions::faces(&node, placement)?);
        }
        Ok(())
    }

    fn solid_shapes(&self, collider: &Gd<Node>) -> Vec<Gd<Shape3D>> {
        let body = collider.get_parent().and_then(|parent| parent.try_cast::<StaticBody3D>().ok());
        let Some(body) = body.filter(|body| body.get_collision_layer() & self.collision_mask != 0) else {
            return Vec::new();
        };
        if let Ok(single) = collider.clone().try_cast::<CollisionShape3D>() {
            return single.get_shape().filter(|_| !single.is_disabled()).into_iter().collect();
        }
        // Only the body has the convex parts that Godot cuts a polygon into.
        let is_own = |&owner: &u32| body.shape_owner_get_owner(owner) == Some(collider.clone().upcast());
        let owner = body.get_shape_owners().as_slice().iter().map(|id| id.cast_unsigned()).find(is_own);
        let Some(owner) = owner.filter(|&owner| !body.is_shape_owner_disabled(owner)) else {
            return Vec::new();
        };
        (0..body.shape_owner_get_shape_count(owner))
            .filter_map(|part| body.shape_owner_get_shape(owner, part))
            .collect()
    }
}

fn is<T: Inherits<Node>>(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<T>().is_ok()
}

/// Godot lists a transform and then its mesh.
fn placed_meshes(list: &VarArray) -> impl Iterator<Item = (Transform3D, Gd<Mesh>)> {
    (0..list.len() / 2)
        .filter_map(|pair| Some((list.at(2 * pair).try_to().ok()?, list.at(2 * pair + 1).try_to().ok()?)))
}
