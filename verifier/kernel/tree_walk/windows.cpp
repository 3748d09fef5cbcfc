#include "tree_walk/windows.hpp"

#include <array>

namespace kernel {

namespace {

// The patterns that lack each point.
constexpr Word without[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                            0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};

constexpr std::array<Word, 7> level = [] {
    std::array<Word, 7> levels{};
    for (int pattern = 0; pattern < 64; ++pattern) levels[__builtin_popcount(pattern)] |= Word{1} << pattern;
    return levels;
}();

}  // namespace

Windows::Windows(const std::vector<Forbidden>& limits, int points, const std::vector<unsigned>& rows, Effort& effort)
    : seats_(points), patterns_(rows.size()) {
    for (const Forbidden& forbidden : limits)
        for (unsigned chosen = 0; chosen >> points == 0; ++chosen) {
            if (popcount(chosen) != forbidden.points) continue;
            Ids own;
            each_bit({chosen}, [&](int x) {
                seats_[x].push_back({static_cast<int>(windows_.size()), 1 << own.size()});
                own.push_back(x);
            });
            Window& window = windows_.emplace_back(Window{forbidden});
            for (std::size_t row = 0; row < rows.size(); ++row) {
                int pattern = 0;
                for (int i = 0; i < forbidden.points; ++i) pattern |= (rows[row] >> own[i] & 1) << i;
                patterns_[row].push_back(pattern);
                window.shown |= Word{1} << pattern;
                ++window.rows[pattern];
            }
            window.on_paths = on_paths(forbidden, window.shown);
            cost_ += window.cost = cost_of(window, window.on_paths);
            effort.pace(cost::search * rows.size());
        }
}

inline Word Windows::on_paths(const Forbidden& forbidden, Word shown) {
    if (forbidden.is_shattering) return popcount(shown) == 1 << forbidden.points ? shown : 0;
    Word front = shown & level[forbidden.lowest], reached = front;
    for (int ones = forbidden.lowest; ones < forbidden.highest && front; ++ones) {
        Word above = 0;
        for (int x = 0; x < 6; ++x) above |= (front & without[x]) << (1 << x);
        reached |= front = above & shown;
    }
    Word kept = front;
    for (int ones = forbidden.highest; ones > forbidden.lowest && front; --ones) {
        Word below = 0;
        for (int x = 0; x < 6; ++x) below |= front >> (1 << x) & without[x];
        kept |= front = below & reached;
    }
    return kept;
}

inline int Windows::cost_of(const Window& window, Word on_paths) {
    if (!on_paths) return 0;
    if (window.forbidden.is_shattering) return *std::min_element(window.rows, window.rows + popcount(on_paths));
    int fewest = std::numeric_limits<int>::max();
    for (int ones = window.forbidden.lowest; ones <= window.forbidden.highest; ++ones) {
        int rows = 0;
        for (Word rest = on_paths & level[ones]; rest; rest &= rest - 1) rows += window.rows[__builtin_ctzll(rest)];
        fewest = std::min(fewest, rows);
    }
    return fewest;
}

HOT_LOOP int Windows::move(int row, int point, bool for_good) {
    int gain = 0;
    std::uint8_t* patterns = patterns_[row].data();
    for (auto [number, bit] : seats_[point]) {
        Window& window = windows_[number];
        int from = patterns[number], to = from ^ bit;
        Word left = Word{1} << from, entered = Word{1} << to;
        // Paths change only with a new pattern, or with the last row of a pattern on one.
        bool is_new = !(window.shown & entered), matters = is_new || window.on_paths & (left | entered);
        if (!matters && !for_good) continue;
        ++window.rows[to];
        Word shown = (window.shown | entered) & (--window.rows[from] ? ~Word{0} : ~left);
        Word paths = is_new || window.on_paths & ~shown ? on_paths(window.forbidden, shown) : window.on_paths;
        int cost = matters ? cost_of(window, paths) : window.cost;
        gain += (cost - window.cost) * window.weight;
        if (for_good) {
            patterns[number] = to;
            window.shown = shown, window.on_paths = paths, window.cost = cost;
        } else {
            --window.rows[to], ++window.rows[from];
        }
    }
    return gain;
}

void Windows::reweigh(bool relax) {
    cost_ = 0;
    for (Window& window : windows_) {
        window.weight += window.cost > 0 ? 1 : -(relax && window.weight > 1);
        cost_ += window.cost * window.weight;
    }
}

int Windows::gain(int row, int point) { return move(row, point, false); }

void Windows::flip(int row, int point) { cost_ += move(row, point, true); }

}  // namespace kernel
