"""What a picture's colours stand for: by its table and the files beside it, or else by guessing."""

import colorsys
from dataclasses import dataclass, field
from pathlib import Path

import networkx as nx
import numpy as np

from demesne.formats.maps import paradox
from demesne.formats.maps.colour_table import ColourTable, Entry, read_colour_table, tables_beside
from demesne.formats.maps.draft import Draft
from demesne.formats.maps.pixels import Colours
from demesne.formats.terrain import names_water, set_terrain
from demesne.geo.atlas import Routine
from demesne.geo.coverage import touching_pairs
from demesne.geo.trace import Labels
from demesne.model import Refusal
from demesne.model.names import counted


@dataclass
class Legend:
    table: ColourTable = field(default_factory=ColourTable)
    default_map: paradox.DefaultMap | None = None


def find_legend(picture: Path, named: Path | None, colours: Colours, draft: Draft) -> Legend:
    """With the table that the user named, or else one beside the picture that lists most of its colours."""
    legend = Legend(default_map=paradox.default_map_beside(picture, draft))
    sample = colours.ravel()[:: colours.size // 100_000 + 1]
    if named:
        legend.table, draft.colour_table = read_colour_table(named), named
        if not np.isin(sample, list(legend.table.entries)).any():
            raise Refusal(f"It has none of the colours that {named.name} lists.")
    else:
        declared = legend.default_map.file("definitions") if legend.default_map else None
        for path in dict.fromkeys([*filter(None, [declared]), *tables_beside(picture)]):
            try:
                if draft.colour_table:
                    raise Refusal("One table is enough.")
                legend.table, draft.colour_table = _fitting_table(path, sample), path
                draft.notes.append(Routine(f"Read the colour table {path.name}."))
            except Refusal as refusal:
                draft.notes.append(f"Passed over {path.name}. {refusal}")
    draft.notes += legend.table.notes
    return legend


def _fitting_table(path: Path, sample: Colours) -> ColourTable:
    table = read_colour_table(path)
    listed = np.isin(sample, list(table.entries))
    found = len(np.unique(sample[listed]))
    # A table may leave out the sea, which is most of some pictures.
    if not (found > len(table.entries) / 2 or (listed.mean() > 0.5 and found > len(table.entries) / 10)):
        raise Refusal("Its colours are not this picture's.")
    return table


def apply_legend(legend: Legend, draft: Draft, labels: Labels, fills: list[int]) -> None:
    """Name the regions, whose labels count from 1, and give them terrain and water."""
    table = legend.table
    entries = [table.entries.get(fill, Entry()) for fill in fills]
    for region, entry in zip(draft.regions, entries, strict=True):
        region.name, region.values = entry.name, dict(entry.values)
        set_terrain(region, entry.terrain)
    if legend.default_map:
        _apply_default_map(legend.default_map, draft, entries, fills)
    if not any(region.sea for region in draft.regions):
        named = [region for region in draft.regions if names_water(region.name) and not table.tells_water]
        for region in named:
            region.sea = True
        draft.note("Took for sea, going by the name", [region.name for region in named])
        listed = {at for at, fill in enumerate(fills) if fill in table.entries}
        _guess_seas(draft, labels, fills, listed)
    for region, entry in zip(draft.regions, entries, strict=True):
        if not region.name and entry.number is not None:
            region.name = f"{'Sea' if region.sea else 'Province'} {entry.number}"
    if table.entries:
        unlisted = [f"#{fill:06x}" for fill in fills if fill not in table.entries]
        draft.note("Kept unnamed, as the table lacks their colour", unlisted)
        # Paradox's tables begin with a province 0 that is never drawn.
        if unused := sum(table.entries[colour].number != 0 for colour in table.entries.keys() - set(fills)):
            draft.notes.append(f"The picture lacks {counted(unused, 'colour')} that the table lists.")


def _apply_default_map(
    default: paradox.DefaultMap, draft: Draft, entries: list[Entry], fills: list[int]
) -> None:
    seas = 0
    for region, entry, fill in zip(draft.regions, entries, fills, strict=True):
        if default.water.has(entry.number, fill):
            region.sea, seas = True, seas + 1
        elif default.mountains.has(entry.number, fill):
            region.values.setdefault("terrain", "mountains")
    index = {entry.number: at for at, entry in enumerate(entries) if entry.number is not None}
    if seas or index:
        draft.notes.append(Routine(f"{default.path.name} marks {counted(seas, 'province')} as water."))
    else:
        draft.notes.append(f"Passed over {default.path.name}, as no table gives the provinces' numbers.")
    paradox.add_adjacencies(default, draft, index)
    paradox.note_unread(default, draft)


def _guess_seas(draft: Draft, labels: Labels, fills: list[int], listed: set[int]) -> None:
    """Unless it is `listed`, sea is what surrounds the map, or blue that reaches in from a blue edge."""
    rim = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    shares = np.bincount(rim, minlength=len(fills) + 1)[1:] / len(rim)
    seas = {int(shares.argmax())} if shares.max() > 0.9 and len(fills) > 2 else set()
    hues = {index: hue for index, fill in enumerate(fills) if 160 <= (hue := _hue(fill)) <= 250}
    if shares[list(hues)].sum() > 0.4 and not seas and len(hues) < len(fills):
        seas = {index for index in hues if shares[index]}
        blue = {index for index, hue in hues.items() if any(abs(hue - hues[sea]) < 10 for sea in seas)}
        pairs = touching_pairs([region.outline for region in draft.regions])
        waters = nx.Graph([pair for pair in pairs if blue.issuperset(pair)])
        seas = seas.union(*(body for body in nx.connected_components(waters) if body & seas))
    seas -= listed
    for index in seas:
        draft.regions[index].sea = True
    if seas:
        draft.notes.append(
            f"Took {counted(len(seas), 'area')} for sea, for being blue or surrounding the rest."
        )


def _hue(colour: int) -> float:
    """In degrees, or 0 for a grey."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*(colour & 0xFFFFFF).to_bytes(3))
    return hue * 360 if saturation > 0.15 else 0
