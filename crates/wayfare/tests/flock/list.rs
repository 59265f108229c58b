//! Places in the list: joining, leaving, the queue curve and swaps.

use wayfare::{ErrorKind, FlockMemberId, QueueCurve, QueueSwaps};

use crate::*;

fn ids(flock: &Flock) -> Vec<FlockMemberId> {
    flock.members().map(|member| member.id()).collect()
}

#[test]
fn members_join_at_the_end_and_those_behind_one_who_leaves_move_up() {
    let mut flock = run(flock_of(6, 2.0, &FlockSettings::new()), 1.0);
    let (mut expected, mut places) = (ids(&flock), positions(&flock));
    let gone = expected.remove(2);
    flock.remove_member(gone).unwrap();
    expected.push(flock.add_member([9.0, 9.0, 9.0]).unwrap());
    places.remove(2);
    places.push(Vec3::splat(9.0));
    assert_eq!((ids(&flock), positions(&flock)), (expected.clone(), places));
    let mut flock = run(flock, 1.0);
    assert!(expected.iter().enumerate().all(|(place, &id)| flock.member(id).unwrap().place() == place));
    assert_eq!(flock.remove_member(gone).unwrap_err().kind(), ErrorKind::StaleId);
}

#[test]
fn the_queue_curve_puts_each_rank_at_its_own_distance() {
    let ranks = QueueCurve::stepped([(0, 0.0), (4, 1.0), (8, 2.0)]);
    let line = QueueCurve::linear([(0, 0.0), (11, 5.5)]);
    for curve in [ranks, line] {
        let flock = run(
            flock_of(12, 2.0, &FlockSettings::new().with_distance_behind(10.0).with_queue(curve.clone())),
            40.0,
        );
        for (place, point) in positions(&flock).into_iter().enumerate() {
            assert!(point.distance(Vec3::X * (80.0 - 10.0 * curve.at(place))) < 1.8, "{place}: {point}");
        }
    }
}

#[test]
fn swaps_keep_to_their_ranges_and_follow_from_the_seed() {
    let history = |seed: u64, swaps: QueueSwaps| {
        let mut flock = flock_of(40, 1.0, &FlockSettings::new().with_swaps(swaps));
        flock.set_seed(seed);
        let mut rounds = Vec::new();
        for step in 1..=900 {
            let before = ids(&flock);
            flock.step(TICK).unwrap();
            let moves =
                (0..).zip(before).map(|(place, id)| flock.member(id).unwrap().place().abs_diff(place));
            let moves: Vec<_> = moves.filter(|&places| places > 0).collect();
            rounds.extend((!moves.is_empty()).then_some((step, moves)));
        }
        rounds
    };
    let pairs = QueueSwaps::new(0.5..=1.5, 3..=7, 1..=1);
    let rounds = history(1, pairs.clone());
    let delays = common::sorted(rounds.windows(2).map(|pair| pair[1].0 - pair[0].0));
    assert!((15..22).contains(&delays[0]) && (38..=46).contains(&delays[delays.len() - 1]), "{delays:?}");
    let distances = common::sorted(rounds.iter().map(|(_, moves)| moves[0]));
    assert_eq!([distances[0], distances[distances.len() - 1]], [3, 7]);
    assert!(rounds.iter().all(|(_, moves)| moves.len() == 2));
    assert!(rounds == history(1, pairs.clone()) && rounds != history(2, pairs));

    let counts = common::sorted(
        history(1, QueueSwaps::new(0.2..=0.2, 1..=30, 3..=5)).iter().map(|(_, moves)| moves.len()),
    );
    assert!(counts[counts.len() / 2] > 5 && counts[counts.len() - 1] == 10, "{counts:?}");
    assert_eq!(history(1, QueueSwaps::new(0.1..=0.1, 40..=50, 1..=1)), []);
}
