//! Both passage methods on random multigraphs, with parallel edges, self-loops and several components.

use std::collections::{BTreeSet, HashSet};

use clew::solve::walk::multigraph::{EdgeTraversal, Multigraph, Walk};
use clew::solve::walk::{PortSelector, tarry, tremaux_passages};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::strategies::create_config;

const METHODS: [PortSelector; 2] = [tremaux_passages::choose_port, tarry::choose_port];

#[derive(Clone, Debug)]
struct GraphCase {
    node_count: usize,
    edges: Vec<(usize, usize)>,
    start: usize,
    exits: Vec<usize>,
}

impl GraphCase {
    fn walk(&self, method: PortSelector) -> Walk {
        Multigraph::new(self.node_count, &self.edges).walk(method, self.start, &self.exits)
    }

    /// Asserts that `traversals` is a walk along the graph's edges from the start. Returns its last node.
    fn assert_is_walk(&self, traversals: &[EdgeTraversal]) -> usize {
        traversals.iter().fold(self.start, |node, &EdgeTraversal { edge, from, to, .. }| {
            assert!(from == node && [(from, to), (to, from)].contains(&self.edges[edge]));
            to
        })
    }

    fn reachable_nodes(&self) -> HashSet<usize> {
        let mut nodes = HashSet::from([self.start]);
        while let Some(&(source, target)) =
            self.edges.iter().find(|(a, b)| nodes.contains(a) != nodes.contains(b))
        {
            nodes.extend([source, target]);
        }
        nodes
    }

    /// Returns the edges that `walk` traverses exactly `count` times.
    fn edges_traversed(&self, walk: &Walk, count: usize) -> BTreeSet<usize> {
        let traversal_count =
            |edge| walk.traversals.iter().filter(|traversal| traversal.edge == edge).count();
        (0..self.edges.len()).filter(|&edge| traversal_count(edge) == count).collect()
    }
}

fn any_graph_case() -> impl Strategy<Value = GraphCase> {
    (1..=9_usize).prop_flat_map(|node_count| {
        let node = || 0..node_count;
        (vec((node(), node()), 0..18), node(), vec(node(), 0..3))
            .prop_map(move |(edges, start, exits)| GraphCase { node_count, edges, start, exits })
    })
}

proptest! {
    #![proptest_config(create_config(5000))]

    #[test]
    fn walk_departs_through_each_port_at_most_once(case in any_graph_case()) {
        for walk in METHODS.map(|method| case.walk(method)) {
            let ports: HashSet<_> = walk.traversals.iter().map(|traversal| (traversal.from, traversal.port)).collect();
            prop_assert_eq!(ports.len(), walk.traversals.len());
        }
    }

    #[test]
    fn route_exists_if_and_only_if_exit_is_reachable(case in any_graph_case()) {
        let reachable = case.reachable_nodes();
        for walk in METHODS.map(|method| case.walk(method)) {
            prop_assert_eq!(walk.route.is_some(), case.exits.iter().any(|exit| reachable.contains(exit)));
        }
    }

    #[test]
    fn route_is_simple_path_to_final_exit(case in any_graph_case()) {
        for walk in METHODS.map(|method| case.walk(method)) {
            let Some(route) = &walk.route else { continue };
            let end = case.assert_is_walk(&walk.traversals);
            prop_assert!(case.exits.contains(&end) && case.assert_is_walk(route) == end);
            let nodes: HashSet<_> = route.iter().map(|traversal| traversal.to).chain([case.start]).collect();
            prop_assert_eq!(nodes.len(), route.len() + 1);
        }
    }

    #[test]
    fn tremaux_route_equals_edges_traversed_once(case in any_graph_case()) {
        let walk = case.walk(tremaux_passages::choose_port);
        if let Some(route) = &walk.route {
            let route_edges: BTreeSet<_> = route.iter().map(|traversal| traversal.edge).collect();
            prop_assert_eq!(route_edges, case.edges_traversed(&walk, 1));
        }
    }

    #[test]
    fn walk_without_route_traverses_each_reachable_edge_twice(case in any_graph_case()) {
        let reachable = case.reachable_nodes();
        for walk in METHODS.map(|method| case.walk(method)).iter().filter(|walk| walk.route.is_none()) {
            let reachable_edges = (0..case.edges.len()).filter(|&edge| reachable.contains(&case.edges[edge].0));
            prop_assert_eq!(case.assert_is_walk(&walk.traversals), case.start);
            prop_assert_eq!(case.edges_traversed(walk, 2), reachable_edges.collect::<BTreeSet<_>>());
        }
    }
}
