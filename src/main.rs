fn main() -> std::process::ExitCode {
    gridbox::run()
}
