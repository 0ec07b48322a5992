from crescent_cli.main import main

main()
