//! Trémaux's and Tarry's methods on the seven bridges of Königsberg: `cargo run --example koenigsberg`.
//!
//! Euler proved that no walk crosses each bridge exactly once. In any connected graph, both methods traverse
//! each edge exactly twice, using only local marks.

use clew::solve::Rule;
use clew::solve::walk::multigraph::{EdgeTraversal, Multigraph};
use clew::solve::walk::{PortSelector, tarry, tremaux_passages};

const DISTRICTS: [&str; 4] = ["Kneiphof", "Altstadt", "Vorstadt", "Lomse"];
/// Each bridge's name, and its endpoints as indices into `DISTRICTS`.
const BRIDGES: [(&str, (usize, usize)); 7] = [
    ("Merchants' Bridge", (0, 1)),
    ("Blacksmiths' Bridge", (0, 1)),
    ("Green Bridge", (0, 2)),
    ("Offal Bridge", (0, 2)),
    ("Honey Bridge", (0, 3)),
    ("Wooden Bridge", (1, 3)),
    ("High Bridge", (2, 3)),
];

fn main() {
    print_walk("Trémaux", tremaux_passages::choose_port, &tremaux_passages::RULES);
    print_walk("Tarry", tarry::choose_port, &tarry::RULES);
}

fn print_walk(method_name: &str, choose_port: PortSelector, rules: &[Rule]) {
    let graph = Multigraph::new(DISTRICTS.len(), &BRIDGES.map(|(_, endpoints)| endpoints));
    // With no exits, the walk traverses the whole graph.
    let walk = graph.walk(choose_port, 0, &[]);
    println!("{method_name} makes {} crossings:", walk.traversals.len());
    for EdgeTraversal { edge, from, to, rule_index, .. } in walk.traversals {
        let (from, bridge, to) = (DISTRICTS[from], BRIDGES[edge].0, DISTRICTS[to]);
        println!("  {from:8}  {bridge:19}  {to:8}  {}", rules[rule_index].text);
    }
}
