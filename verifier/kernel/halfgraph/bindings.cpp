#include "common/bindings.hpp"
#include "halfgraph/hunt.hpp"
#include "halfgraph/intersections.hpp"
#include "halfgraph/search.hpp"
#include "halfgraph/staircase.hpp"

namespace kernel {

static Ids improve(HalfgraphHunt& hunt, int enough, std::int64_t budget, nb::callable tick) {
    return metered(hunt, budget, tick, [&] { return hunt.improve(enough); });
}

static Ids greedy_staircase(SharedMatrix matrix, bool starts_with_concept, bool ends_with_concept, nb::callable tick) {
    Staircase staircase(matrix, starts_with_concept, ends_with_concept);
    return metered(staircase, {}, tick, [&] { return staircase.longest(); });
}

static std::optional<int> height(Intersections& intersections, int below, std::int64_t budget, nb::callable tick) {
    return metered(intersections, budget, tick, [&] { return intersections.height(below); });
}

static Outcome decide(HalfgraphSearch& search, int first, int length, Budget budget, nb::callable tick) {
    return metered(search, budget, tick, [&]() -> Outcome {
        HalfgraphSearch::Verdict verdict = search.decide({first, length});
        if (verdict.answer == Answer::unknown) return {};
        if (verdict.answer == Answer::no) return {std::nullopt, verdict.node};
        return {verdict.sequence, std::nullopt};
    });
}

static nb::list export_nodes(HalfgraphSearch& search, int root, nb::callable tick) {
    nb::list nodes;
    for (const Refutation::Node& node : metered(search, {}, tick, [&] { return search.refutation.below(root, search.effort); })) {
        nb::list cases;
        for (const Refutation::Case& entry : node.cases) cases.append(nb::make_tuple(entry.choice, entry.child));
        nodes.append(nb::make_tuple(node.claim, cases));
        search.effort.pace(cost::call * (1 + node.claim.size() + node.cases.size()));
    }
    return nodes;
}

void bind_halfgraph(nb::module_& module) {
    nb::enum_<Method>(module, "Method").value("ENDS", Method::ends).value("PREFIXES", Method::prefixes);
    nb::class_<HalfgraphHunt>(module, "HalfgraphHunt").def(nb::init<SharedMatrix, bool, bool, Word>()).def("improve", &improve);
    module.def("greedy_staircase", &greedy_staircase);
    nb::class_<Intersections>(module, "Intersections")
        .def(nb::init<SharedMatrix, bool, std::size_t>())
        .def("height", &height)
        .def_prop_ro("gave_up", &Intersections::gave_up)
        .def_prop_ro("at_least", &Intersections::at_least);
    nb::class_<HalfgraphSearch>(module, "HalfgraphSearch")
        .def(nb::init<SharedMatrix, Method, std::size_t, std::size_t>())
        .def("decide", &decide, nb::arg("first"), nb::arg("length"), nb::arg("budget").none(), nb::arg("tick"))
        .def("refutation", &export_nodes)
        .def_ro_static("COUNTED", &HalfgraphSearch::counted);
}

}  // namespace kernel
