fn main() -> std::process::ExitCode {
    breadbin::cli::main()
}
