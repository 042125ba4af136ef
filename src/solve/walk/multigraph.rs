//! The passage methods on an undirected multigraph, which may have parallel edges and self-loops.

use super::{PortChoice, PortMarks, PortSelector};

/// An undirected multigraph whose nodes are numbered from 0.
///
/// ```
/// use clew::solve::walk::{multigraph::Multigraph, tremaux_passages};
///
/// // A self-loop on node 0, and two parallel edges to node 1.
/// let graph = Multigraph::new(2, &[(0, 0), (0, 1), (0, 1)]);
/// let walk = graph.walk(tremaux_passages::choose_port, 0, &[]);
/// assert_eq!((walk.traversals.len(), walk.route), (6, None));
/// ```
#[derive(Clone, Debug)]
pub struct Multigraph {
    /// Indexed by node, then by port.
    adjacency: Vec<Vec<HalfEdge>>,
}

#[derive(Clone, Copy, Debug)]
struct HalfEdge {
    edge: usize,
    target_node: usize,
    target_port: usize,
}

/// One traversal of one edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EdgeTraversal {
    /// The edge's index in the list passed to [`Multigraph::new`].
    pub edge: usize,
    /// The source node.
    pub from: usize,
    /// The index of the departure port among the source node's ports.
    pub port: usize,
    /// The target node.
    pub to: usize,
    /// An index into the method's rules.
    pub rule_index: usize,
}

/// The result of [`Multigraph::walk`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk {
    /// Every edge traversal, in order.
    pub traversals: Vec<EdgeTraversal>,
    /// If an exit was reached, the path of first arrivals from the start to that exit.
    pub route: Option<Vec<EdgeTraversal>>,
}

impl Multigraph {
    /// Returns a graph with `node_count` nodes and the given `edges`. A walker prefers earlier edges.
    ///
    /// # Panics
    /// Panics if an endpoint in `edges` is not less than `node_count`.
    pub fn new(node_count: usize, edges: &[(usize, usize)]) -> Self {
        let mut adjacency = vec![Vec::new(); node_count];
        for (edge, &(source, target)) in edges.iter().enumerate() {
            let source_port = adjacency[source].len();
            let target_port = adjacency[target].len() + usize::from(source == target);
            adjacency[source].push(HalfEdge { edge, target_node: target, target_port });
            adjacency[target].push(HalfEdge { edge, target_node: source, target_port: source_port });
        }
        Self { adjacency }
    }

    /// Walks from `start` until it reaches one of `exits`, or `choose_port` returns `None`. Returns the walk.
    ///
    /// # Panics
    /// Panics if `start` is not a node, or `choose_port` returns a port that is out of bounds.
    pub fn walk(&self, choose_port: PortSelector, start: usize, exits: &[usize]) -> Walk {
        let mut marks: Vec<_> =
            self.adjacency.iter().map(|ports| vec![PortMarks::default(); ports.len()]).collect();
        let mut first_arrivals: Vec<Option<EdgeTraversal>> = vec![None; self.adjacency.len()];
        let mut traversals = Vec::new();
        let (mut node, mut arrival_port) = (start, None);
        while !exits.contains(&node) {
            let Some(PortChoice { port, rule_index }) = choose_port(&marks[node], arrival_port) else {
                return Walk { traversals, route: None };
            };
            let HalfEdge { edge, target_node, target_port } = self.adjacency[node][port];
            let traversal = EdgeTraversal { edge, from: node, port, to: target_node, rule_index };
            traversals.push(traversal);
            marks[node][port].has_departed = true;
            marks[target_node][target_port].has_arrived = true;
            if target_node != start && first_arrivals[target_node].is_none() {
                first_arrivals[target_node] = Some(traversal);
                marks[target_node][target_port].is_first_arrival = true;
            }
            (node, arrival_port) = (target_node, Some(target_port));
        }
        let mut route: Vec<_> =
            std::iter::successors(first_arrivals[node], |traversal| first_arrivals[traversal.from]).collect();
        route.reverse();
        Walk { traversals, route: Some(route) }
    }
}
