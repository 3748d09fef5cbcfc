"""Running independent jobs on local processes or a Dask cluster, and recording them on disk."""
