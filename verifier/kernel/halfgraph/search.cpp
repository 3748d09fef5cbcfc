// The element at either end of the sequence has the same entry with every element of the
// other side, so choosing it leaves a shorter sequence to find in a smaller rectangle.
// Twins are dropped, and a staircase must fit the degrees that remain.
//
// This file takes such steps on lists while the rectangle is sparse, and then hands a dense
// block to ends.cpp or prefixes.cpp.
#include "halfgraph/search.hpp"

#include <iterator>

#include "halfgraph/hubs.hpp"
#include "halfgraph/prefixes.hpp"

namespace kernel {

namespace {

constexpr int dense_bits_per_one = 16;
constexpr std::int64_t small_block_bits = 1 << 16, sparse_block_bits = 1 << 27, max_block_bits = std::int64_t{1} << 31;

using Verdict = HalfgraphSearch::Verdict;

}  // namespace

HalfgraphSearch::HalfgraphSearch(std::shared_ptr<Matrix> matrix, Method method, std::size_t memo_bytes, std::size_t proof_bytes,
                                 std::optional<int> patience)
    : trace(proof_bytes), matrix_(std::move(matrix)), method_(method), patience_(patience), reducer_(*matrix_, effort),
      memo_(memo_bytes) {}

void HalfgraphSearch::prepare() {
    matrix_->prepare(effort);
    reducer_.prepare();
    for (KeyKind side : {row_kind, point_kind})
        if (keys_[side].empty()) keys_[side] = keys_of(side, reducer_.lists(side).size(), effort);
}

Verdict HalfgraphSearch::decide(Shape shape) {
    Sides<Ids> all;
    for (int side : {0, 1}) {
        all[side].resize(reducer_.lists(side).size());
        std::iota(all[side].begin(), all[side].end(), 0);
    }
    return in_lists(all[0], all[1], shape, false);
}

Key HalfgraphSearch::key_of(const Distinct& rectangle, const Block* block, Shape shape) const {
    Key key = Key::of(first_side_kind, shape.first);
    for (int side : {0, 1})
        for (int i : rectangle.lines[side]) key += keys_[side][block ? block->ids[side][i] : i];
    return key;
}

Verdict HalfgraphSearch::refuted(Trace::Node node) {
    auto needs_no_case = [](const Ids& entry) { return entry[0] == counted; };
    node.cases.erase(std::remove_if(node.cases.begin(), node.cases.end(), needs_no_case), node.cases.end());
    return {Answer::no, trace.add(node), {}};
}

// What some of these lines leaves of the other side when it stands at the end. If that calls for ones, there is just one line.
Ids HalfgraphSearch::left_by(End end, Shape shape, const Ids& lines, const Ids& across) {
    const Lists& lists = reducer_.lists(shape.side_at(end));
    Ids common, left;
    for (int j : lists[lines[0]]) {
        auto lacking = std::find_if(lines.begin() + 1, lines.end(), [&](int line) { return !lists[line].contains(j); });
        if (lacking == lines.end() && std::binary_search(across.begin(), across.end(), j)) common.push_back(j);
        effort.pace(cost::search * (lacking - lines.begin()));
    }
    if (shape.label_at(end)) return common;
    std::set_difference(across.begin(), across.end(), common.begin(), common.end(), std::back_inserter(left));
    effort.pace(cost::search * left.size());
    return left;
}

bool HalfgraphSearch::fits_at(End end, Shape shape, int element, const Ids& rest) const {
    int side = shape.side_at(end);
    Span line = reducer_.lists(side)[element];
    for (std::size_t i = shape.without(end).first == side; i < rest.size(); i += 2)
        if (line.contains(rest[i]) != shape.label_at(end)) return false;
    return true;
}

// `cut` says that one side has been cut down to the ones of a line.
Verdict HalfgraphSearch::in_lists(const Ids& concepts, const Ids& points, Shape shape, bool cut) {
    Distinct rectangle = reducer_.distinct(concepts, points);
    return memoised(rectangle, nullptr, shape, [&] {
        std::int64_t bits = static_cast<std::int64_t>(rectangle.size(0)) * rectangle.size(1);
        std::int64_t ones = std::accumulate(rectangle.ones[0].begin(), rectangle.ones[0].end(), std::int64_t{0});
        bool dense = bits <= small_block_bits || bits <= std::min(dense_bits_per_one * ones, max_block_bits);
        if (method_ == Method::ends)
            return dense ? in_whole_block(reducer_.block(rectangle), rectangle, shape) : branch_in_lists(rectangle, shape, cut);
        if (!dense && !(cut && bits <= sparse_block_bits)) return branch_in_lists(rectangle, shape, cut);

        // Choose lines of the matrix's shorter side, from the end where they call for ones.
        int side = matrix_->columns.size() <= matrix_->rows.size();
        Key key = key_of(rectangle, nullptr, shape);
        key += Key::of(path_kind, shape.length);
        Verdict verdict{Answer::no, Trace::none, {}};
        verdict.answer = search_prefixes(reducer_.block(rectangle), shape, side, side ? front : back, false, effort, paused_[key],
                                         verdict.sequence);
        if (verdict.answer != Answer::unknown) paused_.erase(key);
        return verdict.answer == Answer::no ? refuted({shape.length, Trace::by_enumeration, side, {}, {}}) : verdict;
    });
}

// In a sparse rectangle, an end that calls for ones narrows the search, and one that calls for
// zeros hardly does. So the latter is first left open: if the rest of the sequence is refuted,
// so is every choice, and if it is found, some choice nearly always completes it.
Verdict HalfgraphSearch::branch_in_lists(const Distinct& rectangle, Shape shape, bool cut) {
    // Ones are called for by points at the front, which cut the concepts, and the reverse at the back.
    bool cut_points = cut ? rectangle.size(1) > rectangle.size(0) : matrix_->columns.size() > matrix_->rows.size();
    End end = cut_points ? back : front;
    int side = shape.side_at(end);
    bool label = shape.label_at(end);
    const Ids &own = rectangle.lines[side], &across = rectangle.lines[!side];
    Hubs hubs(rectangle, side, reducer_.lists(!side));
    Trace::Node node{shape.length, Trace::by_cases, end, {}, {}};
    auto descend = [&](Ids lines) {
        Ids left = left_by(end, shape, lines, across);
        std::optional<Ids> fewer = hubs.without_twins(left, effort);
        const Ids& kept = fewer ? *fewer : own;
        Verdict verdict = in_lists(side ? left : kept, side ? kept : left, shape.without(end), cut || label);
        lines.insert(lines.begin(), verdict.node);
        if (verdict.answer == Answer::no && trace.recording()) node.cases.push_back(std::move(lines));
        return verdict;
    };
    Ids choices;
    for (Choice choice : choices_at(end, rectangle, shape, effort)) choices.push_back(choice.line);

    // Failing that, the same is tried for all the choices that rule out the same hubs.
    std::map<Ids, Ids> by_hubs;
    std::map<Ids, Answer> answers;
    if (!label && !choices.empty()) {
        Verdict rest = descend(choices);
        if (rest.answer == Answer::unknown) return rest;
        if (rest.answer == Answer::no) return refuted(std::move(node));
        for (int line : choices) {
            effort.pace(cost::node + rest.sequence.size());
            if (fits_at(end, shape, line, rest.sequence)) return std::move(rest).completed(end, line);
            by_hubs[hubs.holding(line)].push_back(line);
        }
    }
    auto is_refuted_by_its_hubs = [&](int line) {
        Ids held = label ? Ids() : hubs.holding(line);
        if (held.empty()) return false;
        if (!answers.count(held)) answers.emplace(held, descend(by_hubs.at(held)).answer);
        effort.pace(cost::node);
        return answers.at(held) == Answer::no;
    };

    Key key = key_of(rectangle, nullptr, shape);
    key += Key::of(choice_kind, shape.length);
    auto paused = paused_.extract(key);
    for (int i = paused ? paused.mapped()[0] : 0; i < static_cast<int>(choices.size()); ++i) {
        if (is_refuted_by_its_hubs(choices[i])) continue;
        Verdict child = effort.exhausted() ? Verdict{Answer::unknown, 0, {}} : descend({choices[i]});
        if (child.answer == Answer::yes) return std::move(child).completed(end, choices[i]);
        if (child.answer == Answer::unknown) {
            paused_[key] = {i};
            return child;
        }
    }
    return refuted(std::move(node));
}

}  // namespace kernel
