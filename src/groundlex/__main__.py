from groundlex._cli.main import main

main()
