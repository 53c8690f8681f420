"""For the system's Python with Debian's python3-qgis: seconds to load a map, and to redraw it unlabelled."""

import statistics
import sys
import timeit

from qgis import core
from qgis.PyQt.QtCore import QSize

qgis = core.QgsApplication([], False)
qgis.initQgis()
layers = []


def load():
    layers.append(core.QgsVectorLayer(sys.argv[1], "map", "ogr").materialize(core.QgsFeatureRequest()))
    layers[-1].dataProvider().createSpatialIndex()


def redraw():
    job = core.QgsMapRendererParallelJob(frame)
    job.start()
    job.waitForFinished()


loading = timeit.timeit(load, number=1)
frame = core.QgsMapSettings()
frame.setOutputSize(QSize(1920, 1080))
frame.setLayers(layers)
frame.setExtent(layers[0].extent())
print(loading, statistics.median(timeit.repeat(redraw, number=1, repeat=5)), flush=True)
