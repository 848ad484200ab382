from probe_tui.cli.main import main

main()
