#include "common/bindings.hpp"
#include "vc/search.hpp"

namespace kernel {

static Outcome decide(VcSearch& search, int size, Budget budget, nb::callable tick) {
    return metered(search, budget, tick, [&]() -> Outcome {
        Ids shattered;
        Answer answer = search.decide(size, shattered);
        if (answer == Answer::unknown) return {};
        if (answer == Answer::no) return {std::nullopt, 0};
        return {shattered, std::nullopt};
    });
}

static std::vector<std::vector<Ids>> symmetries(const VcSearch& search) {
    std::vector<std::vector<Ids>> maps;
    for (const Map& map : search.symmetries()) {
        maps.emplace_back();
        for (Pair pair : map) maps.back().push_back({pair.point, pair.partner, pair.flip});
    }
    return maps;
}

void bind_vc(nb::module_& module) {
    nb::class_<VcSearch>(module, "VcSearch")
        .def(nb::init<SharedMatrix, int, Patience>(), nb::arg("matrix"), nb::arg("threads"), nb::arg("patience") = nb::none())
        .def("symmetries", &symmetries)
        .def("decide", &decide, nb::arg("size"), nb::arg("budget").none(), nb::arg("tick"));
}

}  // namespace kernel
