"""Named arrays and lists as bytes, for the database. Nothing is pickled."""

import io
import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse

_SPARSE_PARTS = ("data", "indices", "indptr")


def pack(values: Mapping[str, Any]) -> bytes:
    """Values are NumPy arrays, CSR arrays, or anything that JSON holds."""
    arrays: dict[str, Any] = {}
    plain, shapes = {}, {}
    for name, value in values.items():
        if isinstance(value, sparse.csr_array):
            shapes[name] = value.shape
            arrays |= {f"{name}.{part}": getattr(value, part) for part in _SPARSE_PARTS}
        elif isinstance(value, np.ndarray):
            arrays[name] = value
        else:
            plain[name] = value
    file = io.BytesIO()
    np.savez(file, _json=np.frombuffer(json.dumps([plain, shapes]).encode(), np.uint8), **arrays)
    return file.getvalue()


def unpack(data: bytes) -> dict[str, Any]:
    values: dict[str, Any] = dict(np.load(io.BytesIO(data)))
    plain, shapes = json.loads(values.pop("_json").tobytes())
    for name, shape in shapes.items():
        parts = tuple(values.pop(f"{name}.{part}") for part in _SPARSE_PARTS)
        values[name] = sparse.csr_array(parts, shape=shape)
    return {**values, **plain}
