//! The `quadrille` program.

fn main() -> std::process::ExitCode {
    quadrille::cli::run(quadrille::games::registry())
}
