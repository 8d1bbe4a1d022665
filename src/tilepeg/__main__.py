from tilepeg.cli import main

main()
