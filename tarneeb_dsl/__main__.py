from tarneeb_dsl.frontends.cli.main import main

main()
