"""Ordinance as code: `ordc.load("bellevue").decide({"land_disturbance": "3 acres"})`."""

# Nothing is imported until it is used, so that a compiled checker in `ordc.checkers` loads by itself.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from ordc.api import Ordinance, load
    from ordc.base.diagnostics import EvaluationError, FactError, OrdcError, SourceError
    from ordc.run.outcomes import Outcome
    from ordc.run.results import Result
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in __all__:
            raise AttributeError(f"module 'ordc' has no attribute {name!r}")
        homes = {"Outcome": "run.outcomes", "Result": "run.results", "Ordinance": "api", "load": "api"}
        return getattr(import_module(f"ordc.{homes.get(name, 'base.diagnostics')}"), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = ["EvaluationError", "FactError", "OrdcError", "Ordinance", "Outcome", "Result", "SourceError", "load"]
