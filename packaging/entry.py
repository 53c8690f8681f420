from multiprocessing import freeze_support

from demesne.cli import main

freeze_support()
main()
