// The Python face of the kernel; see verifier/_kernel.pyi.
#include <nanobind/nanobind.h>

// Declares and calls the function in FOLDER/bindings.cpp.
#define BIND(FOLDER)                        \
    void bind_##FOLDER(nanobind::module_&); \
    bind_##FOLDER(module)

namespace kernel {

static void bind_folders(nanobind::module_& module) {
#include "folders.inc"  // CMake writes a BIND for each folder
}

}  // namespace kernel

NB_MODULE(_kernel, module) {
    nanobind::set_leak_warnings(false);  // the command line exits without collecting garbage
    kernel::bind_folders(module);
}
