from manakit_core.shell.app import main

main()
