from league.project.cli import main

main()
