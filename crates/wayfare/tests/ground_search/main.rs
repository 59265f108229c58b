//! The searches on the ground against brute force, on random levels with random filters.

mod levels;
mod options;
mod oracle;

use levels::{Yard, priced_filter, random_filter, random_points};
use oracle::{Plan, flat, flat_length};
use wayfare::{Filter, Path, PathOptions, Router, Search, Searcher, Status};

const SMALL: Yard = Yard { side: 24.0, walls: 12, zones: 4, upstairs: false };
const STOREYS: Yard = Yard { side: 30.0, walls: 14, zones: 7, upstairs: true };
/// Enough polygons to get landmarks.
const LARGE: Yard = Yard { side: 90.0, walls: 330, zones: 20, upstairs: false };

fn find(router: &Router, from: [f32; 3], to: [f32; 3], search: Search, filter: &Filter) -> Path {
    router.path(from, to, &PathOptions::new().with_search(search).with_filter(filter.clone())).unwrap()
}

/// What a path costs seen from above, from its stretches.
fn flat_cost(path: &Path, filter: &Filter) -> f64 {
    path.stretches()
        .map(|stretch| flat_length(stretch.points) * f64::from(filter.cost(stretch.mark.area)))
        .sum()
}

#[test]
fn shortest_is_the_true_shortest_and_fast_is_within_its_promise() {
    let (mut connected, mut apart) = (0, 0);
    for seed in 0..12 {
        let (router, filter) = (SMALL.bake(seed), random_filter(seed));
        let (mesh, points) = (router.mesh().unwrap(), random_points(&router, &filter, seed, 30));
        let plan = Plan::new(mesh, &filter);
        // Corners of the mesh are the hardest places to start and end at.
        let corner = |index: usize| mesh.polygon(points[index].polygon).unwrap().corners().next().unwrap();
        let from = if seed % 4 < 2 { corner(0) } else { points[0].point };
        let goals: Vec<_> = (1..points.len())
            .map(|index| if index % 3 == 0 { corner(index) } else { points[index].point })
            .collect();
        for (&to, best) in
            goals.iter().zip(plan.shortest(flat(from), &goals.iter().copied().map(flat).collect::<Vec<_>>()))
        {
            let [shortest, fast] =
                [Search::Shortest, Search::Fast].map(|search| find(&router, from, to, search, &filter));
            if best.is_infinite() {
                assert_eq!(
                    [shortest.status(), fast.status()],
                    [Status::Unreachable; 2],
                    "seed {seed}, {from:?} to {to:?}"
                );
                apart += 1;
                continue;
            }
            connected += 1;
            let length = flat_length(shortest.points());
            assert!((length - best).abs() < 1e-3, "seed {seed}, {from:?} to {to:?}: {length}, not {best}");
            assert!(
                fast.is_complete() && flat_length(fast.points()) <= 1.05 * best + 1e-3,
                "seed {seed}, {from:?} to {to:?}"
            );
            plan.assert_holds(&shortest, 1e-4);
            plan.assert_holds(&fast, 1e-4);
        }
    }
    assert!(connected > 200 && apart > 0, "{connected} and {apart} cover too little");
}

#[test]
fn landmarks_change_no_length() {
    for seed in 0..3 {
        let (router, filter) = (LARGE.bake(seed), random_filter(seed));
        assert!(router.mesh().unwrap().stats().polygons > 900);
        let options = PathOptions::new().with_search(Search::Shortest).with_filter(filter.clone());
        let (mut searcher, mut guided, mut blind) = (Searcher::new(), Path::new(), Path::new());
        for pair in random_points(&router, &filter, seed, 300).chunks(2) {
            searcher.find(&router, pair[0].point, pair[1].point, &options, &mut guided).unwrap();
            // With this many goals a search uses no bounds at all.
            searcher.find_nearest(&router, pair[0].point, [pair[1].point; 20], &options, &mut blind).unwrap();
            assert_eq!(guided.status(), blind.status());
            assert!(
                (guided.length() - blind.length()).abs() < 2e-3,
                "seed {seed}, {pair:?}: {} and {}",
                guided.length(),
                blind.length()
            );
        }
    }
}

#[test]
fn paths_over_storeys_and_areas_cost_no_more_than_a_fine_graph_finds() {
    let mut ratios = [Vec::new(), Vec::new()];
    for seed in 0..16 {
        let (router, filter) =
            (STOREYS.bake(seed), if seed % 4 == 3 { random_filter(seed) } else { priced_filter(seed) });
        let (mesh, points) = (router.mesh().unwrap(), random_points(&router, &filter, seed, 25));
        let plan = Plan::new(mesh, &filter);
        let costs = plan.costs_from(points[0].polygon, flat(points[0].point), 0.2);
        for goal in &points[1..] {
            let best = costs.to_point(goal.polygon, flat(goal.point));
            for (search, ratios) in [Search::Shortest, Search::Fast].into_iter().zip(&mut ratios) {
                let path = find(&router, points[0].point, goal.point, search, &filter);
                assert_eq!(path.is_complete(), best.is_finite(), "seed {seed}, to {goal:?}");
                if path.is_complete() {
                    plan.assert_holds(&path, 1e-3);
                    assert_stretches_lie_on_their_marks(&router, &path);
                    // The graph's zigzag counts for much on a short way.
                    let cost = flat_cost(&path, &filter);
                    assert!(cost > 0.97 * best - 0.2, "seed {seed}, to {goal:?}: {cost} against {best}");
                    ratios.push(cost / best);
                }
            }
        }
    }
    let [shortest, fast] = ratios.map(|mut ratios| {
        ratios.sort_by(f64::total_cmp);
        (ratios[0], ratios.iter().sum::<f64>() / ratios.len() as f64, ratios[ratios.len() - 1])
    });
    println!("least, mean and worst: shortest {shortest:?}, fast {fast:?}");
    assert!(shortest.1 < 1.0 && shortest.2 < 1.01, "{shortest:?}");
    assert!(fast.1 < 1.004 && fast.2 < 1.08, "{fast:?}");
}

fn assert_stretches_lie_on_their_marks(router: &Router, path: &Path) {
    let mesh = router.mesh().unwrap();
    let plan = Plan::new(mesh, &Filter::new());
    let mut end = path.points()[0];
    for stretch in path.stretches() {
        assert_eq!(std::mem::replace(&mut end, *stretch.points.last().unwrap()), stretch.points[0]);
        let marked: Vec<_> =
            path.polygons().filter(|&id| mesh.polygon(id).unwrap().mark() == stretch.mark).collect();
        for pair in stretch.points.windows(2) {
            assert!(
                plan.covers(marked.iter(), flat(pair[0]), flat(pair[1]), 1e-3),
                "{pair:?} is not on {:?}",
                stretch.mark
            );
        }
    }
    assert_eq!(Some(&end), path.points().last());
}
