#include "common/bindings.hpp"
#include "halfgraph/bicliques.hpp"
#include "halfgraph/distinct.hpp"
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

static std::optional<bool> has_biclique(Bicliques& bicliques, int concepts, int points, std::int64_t budget, nb::callable tick) {
    Answer answer = metered(bicliques, budget, tick, [&] { return bicliques.decide({concepts, points}); });
    return answer == Answer::unknown ? std::nullopt : std::optional(answer == Answer::yes);
}

static Outcome decide(HalfgraphSearch& search, int first, int length, Budget budget, nb::callable tick) {
    return metered(search, budget, tick, [&]() -> Outcome {
        HalfgraphSearch::Verdict verdict = search.decide({first, length});
        if (verdict.answer == Answer::unknown) return {};
        if (verdict.answer == Answer::no) return {std::nullopt, verdict.node};
        return {verdict.sequence, std::nullopt};
    });
}

static Outcome decide_distinct(DistinctSearch& search, int first, int length, std::int64_t budget, nb::callable tick) {
    Ids sequence;
    Answer answer = metered(search, budget, tick, [&] { return search.decide({first, length}, sequence); });
    if (answer == Answer::unknown) return {};
    return answer == Answer::no ? Outcome{std::nullopt, 0} : Outcome{sequence, std::nullopt};
}

static auto trace(HalfgraphSearch& search, int root, nb::callable tick) {
    Ids packed = metered(search, {}, tick, [&] { return search.trace.below(root, search.effort); });
    return nb::ndarray<nb::numpy, int, nb::ndim<1>>(packed.data(), {packed.size()}).cast();
}

void bind_halfgraph(nb::module_& module) {
    nb::enum_<Method>(module, "Method").value("ENDS", Method::ends).value("PREFIXES", Method::prefixes);
    nb::class_<HalfgraphHunt>(module, "HalfgraphHunt")
        .def(nb::init<SharedMatrix, bool, bool, Word, bool>(), nb::arg("matrix"), nb::arg("starts_with_concept"),
             nb::arg("ends_with_concept"), nb::arg("seed"), nb::arg("distinct") = false)
        .def("improve", &improve);
    module.def("greedy_staircase", &greedy_staircase);
    nb::class_<Intersections>(module, "Intersections")
        .def(nb::init<SharedMatrix, bool, std::size_t>())
        .def("height", &height)
        .def_prop_ro("gave_up", &Intersections::gave_up)
        .def_prop_ro("at_least", &Intersections::at_least);
    nb::class_<DistinctSearch>(module, "DistinctSearch").def(nb::init<SharedMatrix>()).def("decide", &decide_distinct);
    nb::class_<Bicliques>(module, "Bicliques")
        .def(nb::init<SharedMatrix>())
        .def("decide", &has_biclique)
        .def_prop_ro("spent", [](const Bicliques& bicliques) { return bicliques.effort.spent(); });
    nb::class_<HalfgraphSearch>(module, "HalfgraphSearch")
        .def(nb::init<SharedMatrix, Method, std::size_t, std::size_t, std::optional<int>>(), nb::arg("matrix"), nb::arg("method"),
             nb::arg("memo_bytes"), nb::arg("proof_bytes"), nb::arg("patience") = nb::none())
        .def("decide", &decide, nb::arg("first"), nb::arg("length"), nb::arg("budget").none(), nb::arg("tick"))
        .def("trace", &trace)
        .def_ro_static("COUNTED", &HalfgraphSearch::counted);
}

}  // namespace kernel
