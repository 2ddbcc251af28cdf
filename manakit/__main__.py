from manakit.shell.app import main

main()
