"""The packages that only some functions need."""

import importlib


def need(package: str, purpose: str) -> None:
    """Imports a package, or says how to get it. Each has an extra of its own name."""
    try:
        importlib.import_module(package)
    except ImportError as error:
        raise ImportError(
            f"{purpose} needs {package}, which could not be imported. Install it with `pip install {package}`, "
            f"or install shell-sprint with the extra [{package}].",
            name=package,
        ) from error
