//! The everyday ground queries, held against brute force over `NavMesh::polygons` on seeded random levels.
//!
//! `WAYFARE_LEVELS=200 cargo test --test ground_queries` tries more levels.

#![cfg(feature = "bake")]

#[path = "ground_queries"]
mod ground_queries {
    mod levels;
    mod lookups;
    mod moves;
    mod oracle;
    mod random;
    mod rules;
}
