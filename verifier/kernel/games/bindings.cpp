#include "common/bindings.hpp"

#include <nanobind/stl/array.h>

#include "games/move_sets.hpp"
#include "games/reading.hpp"

namespace kernel {

namespace {

using Words = nb::ndarray<const Word, nb::ndim<2>, nb::c_contig, nb::device::cpu>;
using Number = std::pair<std::int64_t, Bits>;  // the head and the tail of a Dyadic

Number number_of(const Dyadic& value) { return {value.head, value.tail}; }
Dyadic dyadic_of(const Number& number) { return {number.first, number.second}; }

Board board_of(Words sides, Ids starts, int height, int errors) {
    Board board{height, errors, BitRows(sides.shape(0), height), std::move(starts)};
    std::copy_n(sides.data(), board.sides.bits.size(), board.sides.bits.begin());
    return board;
}

void construct(GameSearch* self, Words sides, Ids starts, int height, Game game, int errors, bool renaming,
               std::size_t memo_bytes) {
    new (self) GameSearch(board_of(sides, std::move(starts), height, errors), game, renaming, memo_bytes);
}

void construct_sets(MoveSetSearch* self, Words sides, Ids starts, Ids points, int height) {
    new (self) MoveSetSearch(board_of(sides, std::move(starts), height, 0), std::move(points));
}

Outcome decide_set(MoveSetSearch& search, int size, Budget budget, nb::callable tick) {
    return metered(search, budget, tick, [&]() -> Outcome {
        if (search.finds(size)) return {search.chosen, std::nullopt};
        return search.effort.exhausted() ? Outcome{} : Outcome{std::nullopt, 0};
    });
}

// What is reached and what is the limit afterwards. Without a floor it only dives.
std::pair<Number, Number> narrow(GameSearch& search, std::optional<Number> floor, std::optional<Ids> concepts, Budget budget,
                                 nb::callable tick) {
    return metered(search, budget, tick, [&] {
        State state = concepts ? State(search.board.sides.words) : search.board.whole();
        for (int h : concepts.value_or(Ids())) set_bit(state.data(), h);
        GameSearch::Space& space = search.space_of(state);
        floor ? search.decide(space, dyadic_of(*floor)) : search.dive(space);
        return std::pair(number_of(space.reached), number_of(space.limit));
    });
}

std::vector<TreeNode> tree(GameSearch& search, nb::callable tick) {
    return metered(search, {}, tick, [&] { return tree_of(search); });
}

using Entries = std::vector<std::pair<Number, std::vector<Ids>>>;

std::optional<Entries> entries(GameSearch& search, const Number& limit, std::size_t most_numbers, nb::callable tick) {
    return metered(search, {}, tick, [&]() -> std::optional<Entries> {
        auto found = entries_for(search, dyadic_of(limit), most_numbers);
        if (!found) return std::nullopt;
        Entries listed;
        for (auto& [value, copies] : *found) listed.emplace_back(number_of(value), std::move(copies));
        return listed;
    });
}

}  // namespace

void bind_games(nb::module_& module) {
    nb::enum_<Game>(module, "Game")
        .value("LDIM", Game::ldim)
        .value("RANDOMIZED", Game::randomized)
        .value("SELF_DIRECTED", Game::self_directed)
        .value("MEMBERSHIP", Game::membership);
    module.attr("FRACTION_BITS") = Dyadic::fraction_bits;
    nb::class_<GameSearch>(module, "GameSearch")
        .def("__init__", &construct)
        .def("narrow", &narrow, nb::arg("floor").none(), nb::arg("concepts").none(), nb::arg("budget").none(), nb::arg("tick"))
        .def("tree", &tree)
        .def("entries", &entries);
    nb::class_<MoveSetSearch>(module, "MoveSetSearch")
        .def("__init__", &construct_sets)
        .def("decide", &decide_set, nb::arg("size"), nb::arg("budget").none(), nb::arg("tick"));
}

}  // namespace kernel
