fn main() -> std::process::ExitCode {
    breadbin::internals::main()
}
