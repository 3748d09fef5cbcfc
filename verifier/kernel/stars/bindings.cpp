#include "common/bindings.hpp"
#include "stars/eluder.hpp"
#include "stars/star.hpp"

namespace kernel {

template <class Search>
static void bind_search(nb::module_& module, const char* name) {
    auto decide = [](Search& search, int size, Budget budget, nb::callable tick) {
        return metered(search, budget, tick, [&]() -> Outcome {
            Ids witness;
            Answer answer = search.decide(size, witness);
            if (answer == Answer::unknown) return {};
            if (answer == Answer::no) return {std::nullopt, 0};
            return {witness, std::nullopt};
        });
    };
    nb::class_<Search>(module, name)
        .def(nb::init<SharedMatrix, std::size_t>())
        .def("decide", decide, nb::arg("size"), nb::arg("budget").none(), nb::arg("tick"));
}

void bind_stars(nb::module_& module) {
    bind_search<StarSearch>(module, "StarSearch");
    bind_search<EluderSearch>(module, "EluderSearch");
}

}  // namespace kernel
