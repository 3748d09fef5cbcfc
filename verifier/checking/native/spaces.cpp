#include "spaces.hpp"

#include <algorithm>
#include <random>

namespace checker {

namespace {

constexpr std::size_t min_rows_for_tables = 128, rows_ahead = 16;

COUNTS_BITS int count_chosen(const std::vector<Word>& bits) {
    int count = 0;
    for (Word word : bits) count += __builtin_popcount(word);
    return count;
}

// The concepts of the space whose bits are set.
Numbers chosen(const Numbers& space, const std::vector<Word>& bits) {
    Numbers rows(count_chosen(bits));
    int* next = rows.data();
    for (std::size_t place = 0; place < bits.size(); ++place)
        for (Word rest = bits[place]; rest; rest &= rest - 1) *next++ = space[word_bits * place + __builtin_ctz(rest)];
    return rows;
}

}  // namespace

// The hashes are new in each run, so that no matrix can be built to make them collide.
Concepts::Concepts(Lines rows, Lines columns, Range<int> concepts, bool is_indexed, Clock& clock)
    : rows(rows), columns(columns), ranked(rows, columns, clock), index(is_indexed ? concepts.size() : 0) {
    if (!is_indexed) return;
    hashes.resize(columns.count);
    std::generate(hashes.begin(), hashes.end(), std::mt19937_64(std::random_device()()));
    for (int row : concepts) {
        std::uint64_t hash = 0;
        for (int point : rows[row]) hash += hashes[point];
        index.find(hash, [](int) { return false; }, row);
        clock.pass(rows[row].size());
    }
}

Spaces::Spaces(const Concepts& concepts, Clock& clock)
    : concepts_(concepts), rows_(concepts.rows), columns_(concepts.columns), ranked_(concepts.ranked), clock_(clock),
      tally_(ranked_, clock), image_tally_(ranked_, clock), in_space_(rows_.count), is_partner_(columns_.count),
      change_(concepts.hashes.size()) {}

Numbers Spaces::balanced_points(const Numbers& space, std::uint64_t need) {
    if (space.size() / 2 < need) return {};
    tally_.count(space, ranked_.points_with(need));
    return tally_.between(need, space.size() - need);
}

void Spaces::send_sides(const Numbers& space, std::vector<Case> cases, const std::function<void(int, Numbers)>& send) {
    // The ones of a short column are quicker to read from it.
    auto is_long = [&](Case each) { return each.label == 0 || columns_[each.point].size() > std::int64_t(space.size() / 8); };
    auto short_cases = std::partition(cases.begin(), cases.end(), is_long);
    in_space_.clear();
    if (short_cases != cases.end())
        for (int row : space) in_space_.add(row);
    for (auto each = short_cases; each != cases.end(); ++each) {
        Numbers side;
        for (int row : columns_[each->point])
            if (in_space_.has(row)) side.push_back(row);
        send(each->child, std::move(side));
        clock_.pass(columns_[each->point].size());
    }
    cases.erase(short_cases, cases.end());
    if (cases.empty()) return;

    std::sort(cases.begin(), cases.end(), [](Case a, Case b) { return a.child < b.child; });
    int ranks = 0;
    for (Case each : cases) ranks = std::max(ranks, ranked_.rank_of[each.point] + 1);
    auto is_last_for_child = [&](std::size_t i) { return i + 1 == cases.size() || cases[i + 1].child != cases[i].child; };
    std::size_t words = (space.size() + word_bits - 1) / word_bits;
    std::vector<std::vector<Word>> sides(cases.size());  // a child's union is held by its last case
    for (std::size_t i = 0; i < cases.size(); ++i)
        if (is_last_for_child(i)) sides[i].resize(words);
    for (std::size_t place = 0; place < words; ++place) {
        Word all = tally_.slice(space, word_bits * place, ranks), sent = 0;
        for (std::size_t i = 0; i < cases.size(); ++i) {
            sent |= tally_[cases[i].point] ^ (cases[i].label ? 0 : all);
            if (is_last_for_child(i)) sides[i][place] = std::exchange(sent, 0);
        }
        clock_.pass(cases.size());
    }
    for (std::size_t i = 0; i < cases.size(); ++i) {
        if (!is_last_for_child(i)) continue;
        send(cases[i].child, chosen(space, sides[i]));
        clock_.pass(space.size());
    }
}

// The hash only proposes the images. Every pair is then verified on every concept, and soundness needs no more than that.
Numbers Spaces::images(const Numbers& space, const Map& map) {
    Numbers images = proposed_images(space, map);
    for (std::size_t first = 0; first < space.size(); first += word_bits) {
        Word all = tally_.slice(space, first, columns_.count);
        image_tally_.slice(images, first, columns_.count);
        for (Pair pair : map.pairs)
            require((tally_[pair.point] ^ (pair.flip ? all : 0)) == image_tally_[pair.partner], "a map to node ", map.target,
                    " gives point ", pair.partner, " both labels");
        clock_.pass(map.pairs.size());
    }
    return images;
}

Numbers Spaces::proposed_images(const Numbers& space, const Map& map) {
    const std::vector<std::uint64_t>& hashes = concepts_.hashes;
    std::uint64_t of_empty_row = 0;
    is_partner_.clear();
    for (Pair pair : map.pairs) {
        if (!is_partner_.add(pair.partner)) continue;
        if (pair.flip) of_empty_row += hashes[pair.partner];
        change_[pair.point] += pair.flip ? -hashes[pair.partner] : hashes[pair.partner];
    }
    for (int point : rows_[map.like])
        if (!is_partner_.has(point)) of_empty_row += hashes[point];
    clock_.pass(map.pairs.size() + rows_[map.like].size());

    std::vector<std::uint64_t> sums(space.size(), of_empty_row);
    add_changes(space, sums);
    for (Pair pair : map.pairs) change_[pair.point] = 0;
    Numbers images(space.size());
    for (std::size_t i = 0; i < space.size(); ++i) {
        if (i + rows_ahead < space.size()) concepts_.index.fetch_early(sums[i + rows_ahead]);
        images[i] = concepts_.index.first_with(sums[i]);
        clock_.pass(0);
    }
    require(!std::count(images.begin(), images.end(), RowIndex::none), "a map to node ", map.target,
            " takes a concept out of the class");
    return images;
}

// Adds to each concept's sum the changes at its points. A large dense space takes them eight at a time, from tables.
void Spaces::add_changes(const Numbers& space, std::vector<std::uint64_t>& sums) {
    if (!ranked_.is_dense || space.size() < min_rows_for_tables) {
        for (std::size_t i = 0; i < space.size(); ++i) {
            for (int point : rows_[space[i]]) sums[i] += change_[point];
            clock_.pass(rows_[space[i]].size());
        }
        return;
    }
    for (int first = 0; first < columns_.count; first += 64) {
        std::uint64_t tables[8][256];  // for each lane, and each value of its byte
        for (int lane = 0; lane < 8; ++lane) {
            tables[lane][0] = 0;
            for (int bit = 1, rank = first + lane; bit < 256 && rank < columns_.count; bit *= 2, rank += 8) {
                std::uint64_t change = change_[ranked_.point_at[rank]];
                for (int lower = 0; lower < bit; ++lower) tables[lane][bit + lower] = tables[lane][lower] + change;
            }
        }
        const Eight* block = ranked_.blocks[first / block_width].data();
        int shift = first % block_width / 8;
        for (std::size_t i = 0; i < space.size(); ++i) {
            std::uint64_t sum = 0;
            for (int lane = 0; lane < 8; ++lane) sum += tables[lane][block[space[i]].lanes[lane] >> shift & 255];
            sums[i] += sum;
        }
        clock_.pass(8 * space.size());
    }
}

}  // namespace checker
