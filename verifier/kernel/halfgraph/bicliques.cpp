// A line with too few ones among the lines left is in no block, and leaves. Then the sparsest line of one side is tried, which
// keeps few lines across, and leaves in its turn. So each set of lines is met once, and the fullest lines when little is left.
#include "halfgraph/bicliques.hpp"

namespace kernel {

namespace {

constexpr int gone = -1;

// Clears the members of one side that have fewer than `least` ones, and lists the others as (ones, line).
HOT_LOOP bool thin_out(const Block& block, int side, Sides<Bits>& members, int least, std::vector<std::pair<int, int>>& kept) {
    bool changed = false;
    kept.clear();
    for (std::size_t w = 0; w < members[side].size(); ++w) {
        for (Word rest = members[side][w]; rest; rest &= rest - 1) {
            int line = w * 64 + __builtin_ctzll(rest);
            int ones = count_common(block.line(side, line), members[!side].data(), block.width[side]);
            if (ones >= least) kept.emplace_back(ones, line);
            else clear_bit(members[side].data(), line), changed = true;
        }
    }
    return changed;
}

}  // namespace

void Bicliques::prepare() {
    matrix_->prepare(effort);
    for (int side : {0, 1}) distinct_[side] = lists(side).distinct(effort);
    side_ = distinct_[1].size() <= distinct_[0].size();
    tally_.assign(lists(side_).size(), 0);
    paused_.clear();
}

Answer Bicliques::decide(Sides<int> wanted) {
    wanted_ = wanted;
    if (!paused_.count(wanted)) paused_.emplace(wanted, start());
    Progress& progress = paused_.at(wanted);
    Answer answer = Answer::no;
    for (; answer == Answer::no && !progress.order.empty(); progress.order.pop_back()) {
        int line = progress.order.back();
        if (progress.ones[side_][line] == gone) continue;
        if (effort.exhausted()) return Answer::unknown;
        Block block = around(progress, line);
        Sides<Bits> members{all_bits(block.ids[0].size()), all_bits(block.ids[1].size())};
        answer = extend(block, std::move(members), wanted[side_] - 1, progress.path, 0);
        if (answer == Answer::unknown) return answer;
        remove(progress, side_, line);
    }
    paused_.erase(wanted);
    return answer;
}

Bicliques::Progress Bicliques::start() {
    Progress progress;
    for (int side : {0, 1}) {
        progress.ones[side].assign(lists(side).size(), gone);
        for (int line : distinct_[side]) progress.ones[side][line] = 0;
    }
    for (int row : distinct_[0]) {
        for (int point : lists(0)[row])
            if (progress.ones[1][point] != gone) ++progress.ones[1][point], ++progress.ones[0][row];
        effort.spend(cost::entry * (lists(0)[row].size() + 1));
    }
    for (int side : {0, 1})
        for (int line : distinct_[side])
            if (progress.ones[side][line] != gone && progress.ones[side][line] < wanted_[!side]) remove(progress, side, line);
    progress.order = distinct_[side_];
    const Ids& ones = progress.ones[side_];
    effort.sort(progress.order.begin(), progress.order.end(),
                [&](int a, int b) { return std::pair(ones[a], a) > std::pair(ones[b], b); });
    return progress;
}

void Bicliques::remove(Progress& progress, int side, int line) {
    std::vector<std::pair<int, int>> leaving{{side, line}};
    progress.ones[side][line] = gone;
    while (!leaving.empty()) {
        std::tie(side, line) = leaving.back();
        leaving.pop_back();
        for (int other : lists(side)[line]) {
            int& ones = progress.ones[!side][other];
            if (ones == gone || --ones >= wanted_[side]) continue;
            ones = gone;
            leaving.emplace_back(!side, other);
        }
        effort.spend(cost::entry * (lists(side)[line].size() + 1));
    }
}

// The ones of the line, and the other lines that share enough of them.
Block Bicliques::around(const Progress& progress, int line) {
    Sides<Ids> ids;
    Ids touched;
    for (int across : lists(side_)[line]) {
        if (progress.ones[!side_][across] == gone) continue;
        ids[!side_].push_back(across);
        for (int other : lists(!side_)[across])
            if (progress.ones[side_][other] != gone && tally_[other]++ == 0) touched.push_back(other);
        effort.spend(cost::search * lists(!side_)[across].size());
    }
    for (int other : touched)
        if (std::exchange(tally_[other], 0) >= wanted_[!side_] && other != line) ids[side_].push_back(other);
    Block block(std::move(ids), effort);
    for (std::size_t i = 0; i < block.ids[side_].size(); ++i) tally_[block.ids[side_][i]] = i + 1;
    for (std::size_t j = 0; j < block.ids[!side_].size(); ++j) {
        Span others = lists(!side_)[block.ids[!side_][j]];
        for (int other : others)
            if (tally_[other]) block.set(side_, tally_[other] - 1, j);
        effort.pace(cost::search * others.size());
    }
    for (int other : block.ids[side_]) tally_[other] = 0;
    return block;
}

// Whether `more` of the members of `side_` share enough ones.
Answer Bicliques::extend(const Block& block, Sides<Bits> members, int more, Ids& path, std::size_t depth) {
    if (more == 0) return Answer::yes;
    std::vector<std::pair<int, int>> lines, across;
    do {
        thin_out(block, side_, members, wanted_[!side_], lines);
        effort.spend(cost::node + (lines.size() + across.size()) * (block.width[0] + block.width[1] + cost::search));
        if (static_cast<int>(lines.size()) < more) return Answer::no;
    } while (thin_out(block, !side_, members, more, across));
    effort.sort(lines.begin(), lines.end());
    if (path.size() == depth) {
        if (effort.exhausted()) return Answer::unknown;
        path.push_back(0);
    }
    for (std::size_t i = 0; i + more <= lines.size(); ++i) {
        clear_bit(members[side_].data(), lines[i].second);
        if (static_cast<int>(i) < path[depth]) continue;
        path[depth] = i;
        Sides<Bits> rest;
        rest[side_] = members[side_];
        rest[!side_] = side_of(members[!side_], block.line(side_, lines[i].second), true);
        Answer answer = extend(block, std::move(rest), more - 1, path, depth + 1);
        if (answer != Answer::no) return answer;
    }
    path.pop_back();
    return Answer::no;
}

}  // namespace kernel
