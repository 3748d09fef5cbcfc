#include "common/bindings.hpp"
#include "ldim/search.hpp"

namespace kernel {

static bool reaches(LdimSearch& search, Array<int> rows, int depth, nb::callable tick) {
    return metered(search, {}, tick, [&] { return search.decide(copied(rows), depth).answer == Answer::yes; });
}

static Ids tree(LdimSearch& search, Array<int> rows, int depth, nb::callable tick) {
    return metered(search, {}, tick, [&] {
        Ids space = copied(rows), preorder;
        if (search.decide(space, depth).answer == Answer::yes) search.write_tree(space, depth, preorder);
        return preorder;
    });
}

static Outcome decide(LdimSearch& search, int depth, Budget budget, nb::callable tick) {
    return metered(search, budget, tick, [&]() -> Outcome {
        LdimSearch::Verdict verdict = search.decide(search.concepts(), depth);
        if (verdict.answer == Answer::unknown) return {};
        if (verdict.answer == Answer::no) return {std::nullopt, verdict.ref};
        Ids preorder;
        search.effort.lift_limit();
        search.write_tree(search.concepts(), depth, preorder);
        return {preorder, std::nullopt};
    });
}

static auto strategy(LdimSearch& search, int root, nb::callable tick) {
    Strategy::Packed packed = metered(search, {}, tick, [&] { return search.strategy.below(root, search.effort); });
    return std::pair(nb::ndarray<nb::numpy, int, nb::ndim<1>>(packed.numbers.data(), {packed.numbers.size()}).cast(),
                     packed.has_maps);
}

void bind_ldim(nb::module_& module) {
    nb::enum_<Symmetry>(module, "Symmetry")
        .value("NEVER", Symmetry::never)
        .value("WHERE_IT_PAYS", Symmetry::where_it_pays)
        .value("ALWAYS", Symmetry::always);
    nb::class_<LdimSearch>(module, "LdimSearch")
        .def(nb::init<SharedMatrix, std::size_t, std::size_t, int, Symmetry>(), nb::arg("matrix"), nb::arg("memo_bytes"),
             nb::arg("proof_bytes"), nb::arg("threads"), nb::arg("symmetry") = Symmetry::where_it_pays)
        .def("reaches", &reaches)
        .def("tree", &tree)
        .def("decide", &decide, nb::arg("size"), nb::arg("budget").none(), nb::arg("tick"))
        .def("strategy", &strategy);
}

}  // namespace kernel
