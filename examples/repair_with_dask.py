"""`geom.repair` over partitions, on a Dask cluster. Needs `pip install "dask[distributed]"`."""

import dask.array
import numpy as np
import shapely
from dask.distributed import Client, LocalCluster

import geom


def main() -> None:
    bowtie = np.array([(0, 0), (2, 2), (2, 0), (0, 2)])
    plots = shapely.polygons([bowtie + np.array([3 * i, 0]) for i in range(2000)])
    partitions = dask.array.from_array(plots, chunks=250)

    # For many machines, give Client their scheduler's address instead.
    private = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    cluster = LocalCluster(n_workers=2, host="127.0.0.1", scheduler_kwargs=private)
    with cluster, Client(cluster):
        repaired = partitions.map_blocks(geom.repair, rule="nonzero", dtype=object).compute()

    print(f"valid before: {shapely.is_valid(plots).sum()} of {len(plots)}")
    print(f"valid after: {shapely.is_valid(repaired).sum()} of {len(repaired)}")
    print(f"area: {shapely.area(repaired).sum():g}")


if __name__ == "__main__":
    main()
