//! `rust-embed` makes Cargo watch only the files that it has embedded, so a new file would go unnoticed.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
