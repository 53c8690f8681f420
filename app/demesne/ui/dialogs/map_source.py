"""Choosing where a map comes from, with a preview that is made in the background."""

from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QDoubleSpinBox,
    QFileDialog,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from demesne.campaign.founding import found, random_seed
from demesne.campaign.samples import shipped_maps
from demesne.formats.maps import MAP_PATTERNS, PICTURE_SUFFIXES, MapChoices, MapOptions, read_map
from demesne.geo.atlas import Atlas, provinces_and_seas
from demesne.geo.generate import MAX_PROVINCES, MIN_PROVINCES, generate_world
from demesne.geo.generate.recipe import CLIMATES, SHAPES, Recipe
from demesne.geo.hexes import hex_grid
from demesne.geo.naming import name_styles
from demesne.render.layout import Layout
from demesne.render.modes import find_mode
from demesne.render.scene import Scene
from demesne.rules import RULESET_IDS
from demesne.ui.busy import busy
from demesne.ui.jobs import Job
from demesne.ui.map.picture import SceneView
from demesne.ui.theme import map_style
from demesne.ui.widgets import boxed, button, column, combo, fill_combo, icon_button, label, row, working_bar

_SOURCES: dict[object, str] = {
    "generate": "Generate a world",
    "shipped": "One of our maps",
    "file": "Import a file",
    "hexes": "A grid of hexes",
    "blank": "Draw my own",
}
_FIELDS = ("name", "ruler", "terrain", "level")
_TYPING_PAUSE_MS = 300


class Preview(SceneView):
    def __init__(self) -> None:
        super().__init__(lambda scene: scene.layout.extent())
        self.setMinimumSize(460, 330)
        self.setAccessibleName("Preview of the map")

    def show_atlas(self, atlas: Atlas | None) -> None:
        self.show_scene(None)
        if atlas:
            with busy(self, "Drawing the preview…"):
                game, _ = found("Preview", RULESET_IDS[0], 0, atlas)
                mode = find_mode(game, "political" if len(game.world.regents) else "terrain")
                self.show_scene(Scene(game, Layout(game.world), mode.colour(game, None), map_style()))


class MapSource(QWidget):
    """Add rows of your own to `rows` before it is shown."""

    changed = Signal()

    def __init__(self, file: Path | None = None) -> None:
        super().__init__()
        self.atlas: Atlas | None = None
        self.file = file
        self._colour_table: Path | None = None
        self._choices: MapChoices | None = None
        self.job = Job(self)
        self.job.finished.connect(self._show)
        self.job.failed.connect(lambda problem: self._report(None, problem))
        self._pausing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pausing.timeout.connect(self._make)

        self.source = combo("Map", _SOURCES)
        self.source.setCurrentIndex(list(_SOURCES).index("file" if file else "generate"))
        self.count = QSpinBox(minimum=MIN_PROVINCES, maximum=MAX_PROVINCES, value=60, singleStep=10)
        self.shape = combo("Shape", SHAPES)
        self.climate = combo("Climate", {id: id.capitalize() for id in CLIMATES})
        self.realms = QSpinBox(minimum=0, maximum=2000)
        self.realms.setSpecialValueText("To suit its size")
        self.names = combo("Names", name_styles())
        self.on_hexes = QCheckBox("In hexes")
        self.add_seas = QCheckBox("Fill the water with seas")
        self.seed = QSpinBox(minimum=0, maximum=999_999_999, value=random_seed())
        self.seed.setAccessibleName("Seed")
        self.shipped = combo("Our maps", {str(path): name for name, path in shipped_maps().items()})
        self.columns = QSpinBox(minimum=1, maximum=999, value=16)
        self.hex_rows = QSpinBox(minimum=1, maximum=999, value=12)
        self.pointy = QCheckBox("Standing on a corner")
        self.hex_terrain = QCheckBox("With terrain and rivers")
        self.fields = {name: combo(f"Property for {name}") for name in _FIELDS}
        self.groups = QListWidget()
        self.groups.setFixedHeight(120)
        self.tolerance = QDoubleSpinBox(
            minimum=-1, maximum=50, value=-1, decimals=1, suffix=" % of a province"
        )
        self.tolerance.setSpecialValueText("Automatic")
        self._file_name = label(wrap=False)
        self._file_name.setMaximumWidth(150)
        self._table_button = button("Choose…", self._choose_colour_table)
        self.preview, self.progress = Preview(), working_bar()
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setFixedHeight(86)
        self.notes.setAccessibleName("What was found, repaired or left out")
        self._arrange()
        self._edited()

    @property
    def wants_people(self) -> bool:
        """Whether its realms should be given holdings and armies."""
        return self.source.currentData() in ("generate", "shipped")

    def stop(self) -> None:
        self._pausing.stop()
        self.job.cancel()

    def choose_file(self) -> None:
        patterns = f"Maps ({' '.join(MAP_PATTERNS)});;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Import a map", filter=patterns)[0]:
            self.file, self._colour_table, self._choices = Path(name), None, None
            self.tolerance.setValue(-1)
            self._edited()

    def _choose_colour_table(self) -> None:
        name = QFileDialog.getOpenFileName(
            self, "Colour table", filter="Tables (*.csv *.tsv *.txt *.xlsx *.ods);;All files (*)"
        )[0]
        self._colour_table = Path(name) if name else None
        self._edited()

    def _arrange(self) -> None:
        dice = icon_button("dice-multiple", "Another seed", lambda: self.seed.setValue(random_seed()))
        seed_row, file_row = (
            boxed(row(self.seed, dice)),
            boxed(row(button("Choose…", self.choose_file), self._file_name)),
        )
        self._shown_for: list[tuple[str, QWidget, str]] = [
            ("Provinces", self.count, "generate"),
            ("", self.on_hexes, "generate"),
            ("Shape", self.shape, "generate"),
            ("Climate", self.climate, "generate"),
            ("Realms", self.realms, "generate"),
            ("Names", self.names, "generate"),
            ("Which", self.shipped, "shipped"),
            ("Columns", self.columns, "hexes"),
            ("Rows", self.hex_rows, "hexes"),
            ("", self.pointy, "hexes"),
            ("", self.hex_terrain, "hexes"),
            ("Seed", seed_row, "generate hexes"),
            ("File", file_row, "file"),
            *((f"{name.title()} from", box, "properties") for name, box in self.fields.items()),
            ("Provinces in", self.groups, "groups"),
            ("Colour table", self._table_button, "picture"),
            ("Weld gaps to", self.tolerance, "file"),
            ("", self.add_seas, "file"),
        ]
        self.rows = QFormLayout()
        self.rows.addRow("Map", self.source)
        for text, widget, _ in self._shown_for:
            self.rows.addRow(text, widget)
        at_the_top = column(self.rows)
        at_the_top.addStretch()
        controls = boxed(at_the_top)
        controls.setFixedWidth(340)
        shown = column(self.preview, self.progress, self.notes)
        shown.setStretch(0, 1)
        self.setLayout(row(controls, shown))
        for box in (self.source, self.shipped, self.shape, self.climate, self.names, *self.fields.values()):
            box.currentIndexChanged.connect(self._edited)
        for spinner in (self.count, self.realms, self.seed, self.columns, self.hex_rows, self.tolerance):
            spinner.valueChanged.connect(self._edited)
        for signal in (
            self.on_hexes.toggled,
            self.pointy.toggled,
            self.add_seas.toggled,
            self.hex_terrain.toggled,
            self.groups.itemChanged,
        ):
            signal.connect(self._edited)

    def _show_rows(self) -> None:
        source, choices = self.source.currentData(), self._choices or MapChoices()
        is_picture = self.file is not None and self.file.suffix.lower() in PICTURE_SUFFIXES
        offered = {"properties": choices.properties, "groups": choices.groups, "picture": is_picture}
        wanted = {source, *(name for name, present in offered.items() if present and source == "file")}
        for _, widget, uses in self._shown_for:
            self.rows.setRowVisible(widget, not wanted.isdisjoint(uses.split()))
        name = self.file.name if self.file else ""
        self._file_name.setText(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, 145))

    def _edited(self) -> None:
        self.job.cancel()
        self.atlas = None
        self._show_rows()
        self.progress.show()
        self._pausing.start()
        self.changed.emit()

    def _make(self) -> None:
        source, seed = self.source.currentData(), self.seed.value()
        if source == "generate":
            recipe = Recipe(
                self.shape.currentData(),
                self.climate.currentData(),
                self.realms.value() or None,
                self.names.currentData(),
                self.on_hexes.isChecked(),
            )
            self.job.start(generate_world, self.count.value(), seed, recipe)
        elif source == "hexes":
            terrain = seed if self.hex_terrain.isChecked() else None
            self.job.start(
                hex_grid, self.columns.value(), self.hex_rows.value(), self.pointy.isChecked(), terrain
            )
        elif source == "shipped":
            self.job.start(read_map, Path(self.shipped.currentData()))
        elif source == "blank":
            self._report(Atlas([]), "You start on open sea, with the Draw tool in hand.")
        elif self.file:
            self.job.start(read_map, self.file, self._options())
        else:
            self._report(
                None,
                "Choose a picture, an SVG, a GIS file, or a map of Azgaar, TripleA, Tiled or Worldographer.",
            )

    def _options(self) -> MapOptions:
        items = (self.groups.item(index) for index in range(self.groups.count()))
        groups = tuple(item.text() for item in items if item.checkState() == Qt.CheckState.Checked)
        fields = {name: box.currentData() for name, box in self.fields.items() if box.currentData()}
        return MapOptions(
            fields if self._choices else {},
            groups if self._choices and self._choices.groups else None,
            self._colour_table,
            self.tolerance.value() / 100 if self.tolerance.value() >= 0 else None,
            add_seas=self.add_seas.isChecked(),
        )

    def _show(self, result: Atlas | tuple[Atlas, MapChoices]) -> None:
        atlas = result if isinstance(result, Atlas) else result[0]
        if isinstance(result, tuple) and self.source.currentData() == "file" and self._choices is None:
            self._offer(result[1])
        summary = f"{provinces_and_seas(region.sea for region in atlas.regions)}."
        self._report(atlas, "\n".join([summary, *atlas.notes]))

    def _offer(self, choices: MapChoices) -> None:
        self._choices = choices
        for name, box in self.fields.items():
            items: dict[object, str] = {"": "Automatic", **{key: key for key in choices.properties}}
            fill_combo(box, items, choices.chosen.fields.get(name, ""))
        self.groups.blockSignals(True)
        self.groups.clear()
        for group in choices.groups:
            is_chosen = group in (choices.chosen.groups or ())
            QListWidgetItem(group, self.groups).setCheckState(
                Qt.CheckState.Checked if is_chosen else Qt.CheckState.Unchecked
            )
        self.groups.blockSignals(False)
        if choices.chosen.groups:
            self.groups.scrollToItem(self.groups.item(choices.groups.index(choices.chosen.groups[0])))
        self._show_rows()

    def _report(self, atlas: Atlas | None, notes: str) -> None:
        self.atlas = atlas
        self.progress.hide()
        self.preview.show_atlas(atlas)
        self.notes.setPlainText(notes)
        self.changed.emit()
