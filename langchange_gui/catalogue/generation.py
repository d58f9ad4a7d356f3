"""The views of what one generation's children acquire."""

from langchange_gui.catalogue.record import ViewRecord

RECORDS: list[ViewRecord] = []
