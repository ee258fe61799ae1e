"""The packages that only some functions need."""

import importlib


def need(package: str, purpose: str, is_extra: bool = True) -> None:
    """Imports a package, or says how to get it. One that `is_extra` has an extra of its own name."""
    try:
        importlib.import_module(package)
    except ImportError as error:
        extra = f", or install shell-sprint with the extra [{package}]" if is_extra else ""
        raise ImportError(
            f"{purpose} needs {package}, which could not be imported. Install it with `pip install {package}`{extra}.",
            name=package,
        ) from error
