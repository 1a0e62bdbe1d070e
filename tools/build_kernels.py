"""`python -m tools.build_kernels [--all]`: compiles the kernels that have changed to WebAssembly.

Each module is written beside its C file, and notes a digest of the text that it was made from.
It needs clang and lld.
"""

import hashlib
import subprocess
import sys
import tempfile
from pathlib import Path

from tarneeb_dsl.engines.kernels.source import kernel_text
from tarneeb_dsl.engines.kernels.wasm_kernel import precompiled_path
from tarneeb_dsl.engines.wasm.linking import VARIABLE_SEPARATOR
from tarneeb_dsl.engines.wasm.module import Module, with_note

PACKAGE = Path(__file__).resolve().parent.parent / "tarneeb_dsl"
NATIVE_ONLY = ("engines/c/live.c",)
STACK_BYTES = 4 << 20
FLAGS = (
    "--target=wasm32",
    "-std=c11",
    "-O2",
    "-ffp-contract=off",
    "-fno-strict-aliasing",
    "-fno-unroll-loops",
    "-ffreestanding",
    "-nostdlib",
    "-mbulk-memory",
    "-msign-ext",
    "-mnontrapping-fptoint",
    "-Wall",
    "-Werror",
    "-Wframe-larger-than=1000000",
    "-Wl,--no-entry,--allow-undefined,--export-dynamic,--export=__heap_base,--strip-all",
    f"-Wl,--stack-first,-z,stack-size={STACK_BYTES}",
)
HEAD = '#define EXPORT __attribute__((visibility("default")))\n#define HOOK EXPORT\n'


class Declarer:
    """Leaves a kernel's declarations open: variables for the linker to set, and imports."""

    def constants(self, names):
        return "\n".join(f"EXPORT int {name} {_exported_as('constant', name)};" for name in names)

    def table(self, kind, name):
        return f"EXPORT const {kind} *{name} {_exported_as(kind, name)};"

    def procedure(self, name, prototype, hooks):
        return f"{prototype};"


def _exported_as(kind, name):
    return f'__asm__("{kind}{VARIABLE_SEPARATOR}{name}")'


def kernels():
    """The path of each kernel within the package."""
    paths = (path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.c"))
    return sorted(path for path in paths if path not in NATIVE_ONLY)


def module_of(kernel):
    return PACKAGE / precompiled_path(kernel)


def _text(kernel):
    return HEAD + kernel_text(kernel, Declarer())


def _digest(kernel):
    return hashlib.sha256(repr((_text(kernel), FLAGS)).encode()).digest()


def is_fresh(kernel):
    """Whether its module was made from its present text."""
    path = module_of(kernel)
    is_module = path.exists() and path.read_bytes().startswith(b"\0asm")
    return is_module and Module(path.read_bytes()).notes.get("source") == _digest(kernel)


def clang_version():
    return subprocess.check_output(["clang", "-dumpversion"]).strip()


def compiled(kernel):
    """The bytes of its module."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "kernel.c").write_text(_text(kernel), encoding="utf-8")
        subprocess.run(
            ["clang", *FLAGS, "-c", "kernel.c", "-Qunused-arguments"], cwd=folder, check=True
        )
        # Linked with no -O flag, so that clang does not run wasm-opt where that is installed.
        linking = [flag for flag in FLAGS if flag.startswith(("--target", "-nostdlib", "-Wl,"))]
        subprocess.run(["clang", *linking, "kernel.o", "-o", "kernel.wasm"], cwd=folder, check=True)
        binary = (Path(folder) / "kernel.wasm").read_bytes()
    if unknown := [it for it in Module(binary).imports if it.startswith(("mem", "__"))]:
        raise SystemExit(f"{kernel} calls {', '.join(unknown)}, and a kernel has no C library")
    return with_note(with_note(binary, "source", _digest(kernel)), "clang", clang_version())


def main():
    for kernel in kernels():
        if "--all" in sys.argv or not is_fresh(kernel):
            try:
                module_of(kernel).write_bytes(compiled(kernel))
            except subprocess.CalledProcessError:
                raise SystemExit(f"{kernel} does not compile") from None
            print(f"Wrote {precompiled_path(kernel)}")


if __name__ == "__main__":
    main()
