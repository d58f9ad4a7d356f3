"""One generation: a hundred adults, what they say, and what their children acquire."""

from langchange_gui.reports.generation.report import GenerationReport, flows, generation, generation_in

__all__ = ["GenerationReport", "flows", "generation", "generation_in"]
