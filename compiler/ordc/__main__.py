from ordc.cli import main

main()
