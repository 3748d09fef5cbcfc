#include "halfgraph/ends.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <unordered_map>

#include "halfgraph/enumeration.hpp"
#include "halfgraph/places.hpp"

namespace checker {

namespace {

enum Rule { by_cases, by_cases_at_places, by_narrowing, by_enumeration, rules };
constexpr std::int64_t max_cells = std::int64_t{1} << 31;
constexpr int max_enumerated = 401;

struct Node {
    int length, rule, where;
    std::vector<Range<int>> cases, symmetries;
};

// Reads the next node, and moves past it.
Node read_node(Range<int>& packed) {
    auto next = [&] {
        require(packed.size() > 0, "the nodes end early");
        return *packed.first++;
    };
    auto length = [&] {
        int count = next();
        return below(count, packed.size() + 1, "a length");
    };
    Node node{next(), below(next(), rules, "a node's rule"), below(next(), 2, "a node's end or side"), {}, {}};
    require(node.length >= 1, "a node's length must be positive");
    for (auto* lists : {&node.cases, &node.symmetries}) {
        lists->resize(length());
        for (Range<int>& list : *lists) {
            int size = length();
            list = {packed.first, packed.first + size};
            packed.first += size;
        }
    }
    std::int64_t numbers = 0;
    bool fits = node.rule == by_cases_at_places || node.symmetries.empty();
    for (Range<int> entry : node.cases) numbers += entry.size(), fits &= entry.size() > 0;
    require(node.rule != by_enumeration || node.length <= max_enumerated, "an enumeration is too long");
    require(fits && (node.rule < by_narrowing || numbers <= (node.rule == by_narrowing)),
            "a node's cases or symmetries do not go with its rule");
    return node;
}

int place_in(const Numbers& lines, int line, const char* complaint) {
    auto found = std::lower_bound(lines.begin(), lines.end(), line);
    require(found != lines.end() && *found == line, complaint);
    return found - lines.begin();
}

// Where a symmetry sends the concepts, and the points.
Both<Numbers> moves_of(const Grid& grid, Range<int> images, Clock& clock) {
    const char* no_permutation = "a symmetry must permute the points of its node";
    Both<Numbers> moves;
    Set seen(grid.words[0]);
    for (int image : images) add(seen.data(), moves[1].emplace_back(place_in(grid.lines[1], image, no_permutation)));
    require(images.size() == grid.size(1) && seen == all_of(grid.size(1)), no_permutation);
    std::map<Set, int> showing;
    for (int h = 0; h < grid.size(0); ++h) {
        bool is_new = showing.emplace(Set(grid.line(0, h), grid.line(0, h) + grid.words[0]), h).second;
        require(is_new, "a node with equal concepts can have no symmetry");
        clock.pass(64 * grid.words[0]);
    }
    for (int h = 0; h < grid.size(0); ++h) {
        Set moved(grid.words[0]);
        for (int w = 0; w < grid.words[0]; ++w)
            for (std::uint64_t rest = grid.line(0, h)[w]; rest; rest &= rest - 1)
                add(moved.data(), moves[1][64 * w + __builtin_ctzll(rest)]);
        auto found = showing.find(moved);
        require(found != showing.end(), "a symmetry sends a concept to none");
        moves[0].push_back(found->second);
        clock.pass(64 * grid.words[0]);
    }
    return moves;
}

class EndsCheck {
public:
    EndsCheck(Matrix& matrix, Range<int> packed) : matrix_(matrix), packed_(packed) {
        while (packed.size() > 0) {
            lengths_.push_back(read_node(packed).length);
            matrix.clock.pass(64);
        }
    }

    void run(Sequence sequence) {
        Rectangle whole = matrix_.whole();
        int root = 0;
        rule_out(matrix_.without_twins(whole[0], whole[1]), sequence, lengths_.empty() ? nullptr : &root);
        for (number_ = 0; packed_.size() > 0; ++number_) {
            Node node = read_node(packed_);
            auto sent = sent_.extract(number_);
            require(!sent.empty(), "no case leads to node ", number_);
            Rectangle& rectangle = sent.mapped().rectangle;
            sequence = {sent.mapped().first, node.length};
            if (node.rule == by_cases) {
                branch_in_lists(rectangle, sequence, node);
                continue;
            }
            require(std::int64_t(rectangle[0].size() * rectangle[1].size()) <= max_cells,
                    "a rectangle is too large for its rule");
            check_in_grid(matrix_.grid(std::move(rectangle)), sequence, node);
        }
    }

private:
    struct Sent {
        int first;
        Rectangle rectangle;
    };

    void check_in_grid(const Grid& grid, Sequence sequence, const Node& node) {
        if (node.rule == by_enumeration)
            return require(!has_sequence(grid, sequence, node.where, false, matrix_.clock), "node ", number_,
                           " has a sequence of its length");
        std::optional<Spans> spans = places_of(grid, sequence, matrix_.clock);
        if (!spans) return require(node.cases.empty() && node.symmetries.empty(), "node ", number_, " needs no case");
        if (node.rule == by_cases_at_places) return branch_in_grid(grid, *spans, sequence, node);
        Both<Set> left{Set(grid.words[1]), Set(grid.words[0])};
        for (int side : {0, 1})
            for (int i = 0; i < grid.size(side); ++i)
                if ((*spans)[side][i].earliest <= (*spans)[side][i].latest) add(left[side].data(), i);
        rule_out(grid.without_twins(std::move(left), matrix_.clock), sequence,
                 node.cases.empty() ? nullptr : node.cases[0].first);
    }

    // Sends on what each case leaves. `left_by` takes lines by their place in `own`. Returns the lines that the cases name.
    template <class LeftBy>
    Numbers follow_cases(const Numbers& own, Sequence rest, const Node& node, LeftBy left_by) {
        Numbers named;
        for (Range<int> entry : node.cases) {
            const char* complaint = "a case must name lines of its end";
            require(entry.size() > 1, complaint);
            std::size_t start = named.size();
            for (int line : Range<int>{entry.first + 1, entry.last}) named.push_back(place_in(own, line, complaint));
            rule_out(left_by(Range<int>{named.data() + start, named.data() + named.size()}), rest, entry.first);
        }
        return named;
    }

    void branch_in_lists(const Rectangle& rectangle, Sequence sequence, const Node& node) {
        int side = sequence.side_at(node.where);
        bool label = sequence.label_at(node.where);
        Sequence rest = sequence.without(node.where);
        const Numbers &own = rectangle[side], &across = rectangle[1 - side];
        auto kept_by = [&](Range<int> chosen) {
            Numbers ones, held, kept;
            for (int i : chosen) {
                Range<int> line = matrix_.lines[side][own[i]];
                ones.insert(ones.end(), line.begin(), line.end());
                matrix_.clock.pass(line.size());
            }
            std::sort(ones.begin(), ones.end());
            for (auto run = ones.begin(), end = run; run != ones.end(); run = end) {
                end = std::upper_bound(run, ones.end(), *run);
                if ((label || end - run == chosen.size()) && std::binary_search(across.begin(), across.end(), *run))
                    held.push_back(*run);
            }
            if (label) return held;
            std::set_difference(across.begin(), across.end(), held.begin(), held.end(), std::back_inserter(kept));
            return kept;
        };
        auto untwinned = [&](const Numbers& kept) {
            return side ? matrix_.without_twins(kept, own) : matrix_.without_twins(own, kept);
        };
        std::vector<bool> is_answered(own.size());
        for (int i : follow_cases(own, rest, node, [&](Range<int> chosen) { return untwinned(kept_by(chosen)); }))
            is_answered[i] = true;
        for (int i = 0; i < static_cast<int>(own.size()); ++i) {
            if (is_answered[i]) continue;
            Numbers kept = kept_by({&i, &i + 1});
            if (static_cast<int>(kept.size()) >= rest.places(1 - side)) rule_out(untwinned(kept), rest, nullptr);
        }
    }

    void branch_in_grid(const Grid& grid, const Spans& spans, Sequence sequence, const Node& node) {
        int side = sequence.side_at(node.where), place = node.where ? sequence.places(side) - 1 : 0;
        std::uint64_t flip = sequence.label_at(node.where) ? 0 : ~std::uint64_t{0};
        Sequence rest = sequence.without(node.where);
        const Both<Set> all{all_of(grid.size(0)), all_of(grid.size(1))};
        auto left_by = [&](Range<int> chosen) {
            Both<Set> members = all;
            for (int w = 0; w < grid.words[side]; ++w) {
                std::uint64_t kept = 0;
                for (int i : chosen) kept |= grid.line(side, i)[w] ^ flip;
                members[1 - side][w] &= kept;
            }
            return grid.without_twins(std::move(members), matrix_.clock);
        };
        Numbers reached = follow_cases(grid.lines[side], rest, node, left_by);
        std::vector<Numbers> moves;
        for (Range<int> images : node.symmetries) moves.push_back(moves_of(grid, images, matrix_.clock)[side]);
        std::vector<bool> is_answered(grid.size(side));
        while (!reached.empty()) {
            int i = reached.back();
            reached.pop_back();
            if (is_answered[i]) continue;
            is_answered[i] = true;
            for (const Numbers& move : moves) reached.push_back(move[i]);
        }
        for (int i = 0; i < grid.size(side); ++i)
            if (!is_answered[i] && spans[side][i].earliest <= place && place <= spans[side][i].latest)
                rule_out(left_by({&i, &i + 1}), rest, nullptr);
    }

    // By its degrees, or by sending it to a child.
    void rule_out(Untwinned part, Sequence sequence, const int* child) {
        if (!child)
            return require(!part.degrees_allow(sequence), "a rectangle with room for ", sequence.length, " elements has no case");
        require(number_ < *child && *child < static_cast<int>(lengths_.size()), "a case must lead to a later node");
        Sent& sent = sent_.try_emplace(*child, Sent{sequence.first, {}}).first->second;
        // A sequence starts with each shorter one.
        require(sent.first == sequence.first && lengths_[*child] <= sequence.length, "node ", *child, " claims too little");
        for (int side : {0, 1}) {
            Numbers &had = sent.rectangle[side], &more = part.lines[side], both;
            if (!had.empty()) std::set_union(had.begin(), had.end(), more.begin(), more.end(), std::back_inserter(both));
            had = std::move(had.empty() ? more : both);
        }
    }

    Matrix& matrix_;
    Range<int> packed_;
    Numbers lengths_;
    std::unordered_map<int, Sent> sent_;
    int number_ = -1;
};

}  // namespace

void check_ends(Matrix& matrix, Range<int> packed, Sequence sequence) { EndsCheck(matrix, packed).run(sequence); }

}  // namespace checker
