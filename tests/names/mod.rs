//! What users type to name strategies, rules, arenas and seeds.

mod catalog;
mod fuzz;
