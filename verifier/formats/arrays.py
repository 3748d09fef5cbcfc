"""NumPy's .npy and .npz files, and SciPy's sparse .npz. Nothing is unpickled."""

import io
import math
from collections.abc import Sequence
from zipfile import ZipFile

import numpy as np

from verifier.formats.objects import from_value
from verifier.formats.options import ReadOptions
from verifier.formats.source import Source, library_errors, quoted
from verifier.model.concept_class import ConceptClass, require_shape
from verifier.runtime.errors import InputError
from verifier.runtime.files import MAX_BYTES


def choose(names: Sequence[str], options: ReadOptions, what: str) -> str:
    if options.select in names or (options.select is None and len(names) == 1):
        return options.select or names[0]
    choice = f"choose one of its {what}s with --select: {', '.join(map(quoted, names[:20]))}"
    raise InputError(choice if names else f"it holds no {what}")


def open_archive(source: Source) -> ZipFile:
    archive = ZipFile(io.BytesIO(source.content))
    if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
        raise InputError(f"the content exceeds the limit of {MAX_BYTES:,} bytes")
    return archive


def _load(content: bytes) -> np.ndarray:
    stream, formats = io.BytesIO(content), np.lib.format
    is_first_version = formats.read_magic(stream) == (1, 0)
    header = formats.read_array_header_1_0 if is_first_version else formats.read_array_header_2_0
    shape, _, dtype = header(stream)
    if dtype.hasobject:
        raise InputError("it holds pickled objects, which are never loaded")
    if math.prod(shape) * max(1, dtype.itemsize) > len(content):
        raise InputError(f"it is shorter than its shape {shape} says")
    return np.asarray(np.load(io.BytesIO(content), allow_pickle=False))


def read_npy(source: Source, options: ReadOptions) -> ConceptClass:
    with library_errors("a .npy file"):
        return from_value(_load(source.content), options, "NumPy array")


def read_npz(source: Source, options: ReadOptions) -> ConceptClass:
    with library_errors("a .npz file"):
        archive = open_archive(source)
        members = {name.removesuffix(".npy"): name for name in archive.namelist()}
        if not {"format", "shape", "data"} <= members.keys():
            chosen = members[choose(list(members), options, "array")]
            return from_value(_load(archive.read(chosen)), options, "NumPy array")
        import scipy.sparse

        checked = {name: _load(archive.read(member)) for name, member in members.items()}
        require_shape(*checked["shape"])
        matrix = scipy.sparse.load_npz(io.BytesIO(source.content))
        if hasattr(matrix, "check_format"):
            matrix.check_format(full_check=True)
        return from_value(matrix, options, "SciPy sparse array")
