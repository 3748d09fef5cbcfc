// Permutations of points. Nothing here needs the whole group: any products of checked symmetries are symmetries.
#pragma once

#include <algorithm>
#include <random>

#include "basics.hpp"

namespace checker {

using Permutations = std::vector<Numbers>;

// The points, divided by orbit, with the largest part last.
inline std::vector<Numbers> by_orbit(const Numbers& points, const Permutations& moves) {
    std::vector<Numbers> parts;
    Numbers part_of(moves.empty() ? 0 : moves[0].size(), -1);
    for (int point : points) {
        if (!moves.empty() && part_of[point] >= 0) {
            parts[part_of[point]].push_back(point);
            continue;
        }
        for (Numbers open{point}; !moves.empty() && !open.empty();) {
            int at = open.back();
            open.pop_back();
            if (part_of[at] >= 0) continue;
            part_of[at] = parts.size();
            for (const Numbers& move : moves) open.push_back(move[at]);
        }
        parts.push_back({point});
    }
    std::stable_sort(parts.begin(), parts.end(), [](const Numbers& a, const Numbers& b) { return a.size() < b.size(); });
    return parts;
}

// Some products of the moves that fix the point.
inline Permutations fixing(int point, const Permutations& moves, Clock& clock) {
    constexpr int products = 6, factors = 4;
    if (moves.empty()) return {};
    auto follow = [&](Numbers& product, const Numbers& move) {
        for (int& image : product) image = move[image];
        clock.pass(product.size());
    };
    // For each point of the orbit, a move that takes it a step nearer.
    Permutations undone(moves.size(), Numbers(moves[0].size())), mixed = moves, found;
    for (std::size_t m = 0; m < moves.size(); ++m)
        for (std::size_t x = 0; x < moves[m].size(); ++x) undone[m][moves[m][x]] = x;
    Numbers homeward(moves[0].size(), -1), orbit{point};
    for (std::size_t i = 0; i < orbit.size(); ++i) {
        for (std::size_t m = 0; m < moves.size(); ++m) {
            int next = undone[m][orbit[i]];
            if (next != point && homeward[next] < 0) homeward[next] = m, orbit.push_back(next);
        }
    }
    if (orbit.size() == 1) return moves;
    std::mt19937 random(point);
    Numbers running = moves[0];
    for (int count = 0; count < products; ++count) {
        for (int factor = 0; factor < factors; ++factor) {
            Numbers &one = mixed[random() % mixed.size()], &other = mixed[random() % mixed.size()];
            if (&one != &other) follow(one, other);
            follow(running, one);
        }
        Numbers product = running;
        while (product[point] != point) follow(product, moves[homeward[product[point]]]);
        if (!std::is_sorted(product.begin(), product.end()) && !std::count(found.begin(), found.end(), product))
            found.push_back(product);
    }
    return found;
}

}  // namespace checker
