//! What a ray meets.

use glam::Vec3;
use wayfare::Triangle;

use super::camera::Ray;

impl Ray {
    pub(crate) fn at(self, distance: f32) -> Vec3 {
        self.start + self.direction * distance
    }

    /// Where it meets a plane, unless that is behind it or seen nearly on edge.
    pub(crate) fn meet_plane(self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let slope = self.direction.dot(normal);
        let distance = (point - self.start).dot(normal) / slope;
        (slope.abs() > 0.02 && distance > 0.0).then(|| self.at(distance))
    }

    /// How far it is to a triangle, after Möller and Trumbore.
    pub(super) fn meet_triangle(self, triangle: &Triangle, sees_backs: bool) -> Option<f32> {
        let [corner, second, third] = triangle.corners.map(Vec3::from);
        let (one, other, offset) = (second - corner, third - corner, self.start - corner);
        let (across, along) = (self.direction.cross(other), offset.cross(one));
        let facing = one.dot(across);
        let [first_share, second_share, distance] =
            [offset.dot(across), self.direction.dot(along), other.dot(along)].map(|part| part / facing);
        let is_inside = first_share >= 0.0 && second_share >= 0.0 && first_share + second_share <= 1.0;
        (is_inside && distance > 0.0 && (sees_backs || facing > 0.0)).then_some(distance)
    }

    /// How far it is to a box along the axes.
    pub(crate) fn meet_box(self, min: Vec3, max: Vec3) -> Option<f32> {
        let (one, other) = ((min - self.start) / self.direction, (max - self.start) / self.direction);
        let (enters, leaves) = (one.min(other).max_element(), one.max(other).min_element());
        (enters <= leaves && enters > 0.0).then_some(enters)
    }
}
