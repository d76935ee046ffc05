"""The C library, bound from the description of its API."""
import ctypes
import functools
import json
import os
import threading
import weakref
from pathlib import Path
from typing import Any, Callable, NoReturn

_FOLDER = Path(__file__).parent
_API = json.loads((_FOLDER / "diorama.json").read_bytes())
STRUCTS, ENUMS, _ALIASES, _FUNCTIONS, _CONSTANTS = (
    {entry["name"]: entry for entry in _API[kind]}
    for kind in ("structs", "enums", "aliases", "functions", "constants")
)
_SCALARS = {
    "void": None,
    "const char *": ctypes.c_char_p,
    "float": ctypes.c_float,
    "double": ctypes.c_double,
    "bool": ctypes.c_bool,
    "char": ctypes.c_char,
    "int": ctypes.c_int,
    "size_t": ctypes.c_size_t,
    "uint32_t": ctypes.c_uint32,
    "uint64_t": ctypes.c_uint64,
}

# ctypes releases the GIL for each call.
_LIBRARY = ctypes.CDLL(str(_FOLDER / "engine.bin"))


class Error(ValueError):
    """The engine has refused a value or a file. The message says why."""


@functools.cache
def ctype(name: str) -> Any:
    """The ctypes type of a C type. Any pointer but a text is a plain address."""
    if name in _SCALARS:
        return _SCALARS[name]
    if name.endswith("*"):
        return ctypes.c_void_p
    if name in ENUMS:
        return ctypes.c_int
    if name in _ALIASES:
        return ctype(_ALIASES[name]["type"])
    fields = []
    for field in STRUCTS[name]["fields"]:
        kind = ctype(field["type"])
        fields.append(
            (field["name"], kind * constant(field["length"]) if "length" in field else kind)
        )
    return type(name, (ctypes.Structure,), {"_fields_": fields})


@functools.cache
def constant(name: str) -> int:
    """A number from the headers, by its name or its digits."""
    for enum in ENUMS.values():
        for value in enum["values"]:
            if value["name"] == name:
                return int(value["value"])
    return int(_CONSTANTS[name]["value"] if name in _CONSTANTS else name)


def _bind(name: str) -> Callable[..., Any]:
    description, function = _FUNCTIONS[name], getattr(_LIBRARY, name)
    parameters = description.get("parameters", [])
    function.restype = ctype(description["result"]["type"])
    function.argtypes = [ctype(parameter["type"]) for parameter in parameters]
    if not parameters or parameters[-1].get("role") != "error":
        return function  # type: ignore[no-any-return]
    error_type = ctype("DioError")
    exceptions = {constant("DIO_ERROR_FILE"): OSError, constant("DIO_ERROR_MEMORY"): MemoryError}

    def call(*arguments: object) -> Any:
        error = error_type()
        result = function(*arguments, ctypes.byref(error))
        if not result:
            raise exceptions.get(error.code, Error)(error.message.decode(errors="replace"))
        return result

    return call


class _Functions:
    """`dio.world_create(4, 4)` calls dio_world_create, and raises its error if it fails."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        function = _bind("dio_" + name)
        setattr(self, name, function)
        return function


dio = _Functions()


def version() -> str:
    return str(dio.version().decode())


class Handle:
    """Owns a C object, and frees it when it is collected."""

    def __init__(self, address: int, destroy: Callable[[int], None]) -> None:
        self._as_parameter_ = ctypes.c_void_p(address)
        self.address = address
        self.finalizer = weakref.finalize(self, destroy, address)
        self.finalizer.atexit = False  # a daemon thread may still be using it

    def __reduce__(self) -> NoReturn:
        raise TypeError("this holds memory of the engine, and cannot be pickled or copied so")


class Guard:
    """Lets one thread at a time use an object. A fork waits until none is."""

    _all: "weakref.WeakSet[Guard]" = weakref.WeakSet()
    _making = threading.RLock()
    _held: "list[Guard]" = []

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._batches: dict[int, Handle] = {}  # by threads
        with Guard._making:
            Guard._all.add(self)

    def batch(self, threads: int) -> Handle:
        """The threads that draw for the object. The lock must be held."""
        if threads not in self._batches:
            simd = os.environ.get("DIORAMA_SIMD", "auto")
            levels = [
                dio.simd_name(level).decode() for level in range(len(ENUMS["DioSimd"]["values"]))
            ]
            if simd not in levels:
                raise Error(f"DIORAMA_SIMD must be one of {', '.join(levels)}, not {simd!r}")
            options = ctype("DioRendererOptions")(threads, levels.index(simd))
            batch = Handle(dio.batch_create(ctypes.byref(options)), dio.batch_destroy)
            # One other is kept with its shadows, as a large draw often alternates with a preview.
            self._batches = dict([*self._batches.items(), (threads, batch)][-2:])
        return self._batches[threads]

    @classmethod
    def _before_fork(cls) -> None:
        cls._making.acquire()
        cls._held = list(cls._all)
        for guard in cls._held:
            guard.lock.acquire()
            guard._batches = {}  # a child would have their memory, but not their threads

    @classmethod
    def _after_fork(cls) -> None:
        while cls._held:
            cls._held.pop().lock.release()
        cls._making.release()


os.register_at_fork(
    before=Guard._before_fork, after_in_parent=Guard._after_fork, after_in_child=Guard._after_fork
)
