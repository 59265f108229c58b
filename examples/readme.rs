//! Keeps the README's program the one that is compiled.

#[test]
fn the_readme_has_the_first_program_and_it_is_short() {
    let (readme, program) = (include_str!("../README.md"), include_str!("first.rs"));
    assert!(readme.replace('\r', "").contains(&format!("```rust\n{}```", program.replace('\r', ""))));
    assert!(program.lines().count() <= 15);
}
