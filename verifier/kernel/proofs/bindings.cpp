#include "common/bindings.hpp"
#include "proofs/hints.hpp"

namespace kernel {

void bind_proofs(nb::module_& module) { module.def("find_hints", &find_hints); }

}  // namespace kernel
