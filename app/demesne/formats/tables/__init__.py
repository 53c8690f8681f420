"""Tables of provinces, regents, holdings and the rest, in and out."""

from demesne.formats.tables.importer import import_files
from demesne.formats.tables.report import ImportReport
from demesne.formats.tables.workbook import write_workbook

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")

__all__ = ["TABLE_SUFFIXES", "ImportReport", "import_files", "write_workbook"]
