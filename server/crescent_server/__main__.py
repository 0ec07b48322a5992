from crescent_server.main import main

main()
