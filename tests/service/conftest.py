collect_ignore = ["container"]  # test_operating.py runs those, each in a container
