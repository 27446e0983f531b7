#pragma once

#include "physics/core/math.h"

#include <QSize>

#include <cstdint>
#include <vector>

namespace polhode::ui {

/// Occlusion culling for a heap of balls, most of which others hide. It keeps a bit for each cell
/// of a picture, and is given the balls as discs, nearest first. Lengths are in cells.
class DiscCover {
public:
    explicit DiscCover(const QSize& cells);

    /// Whether the centre of any cell within `outer` is still bare. If so, those within `inner` are
    /// now covered.
    bool add(const Vec2& center, double inner, double outer);

private:
    /// Calls `visit(word, bits)` for the cells of a disc, until that returns true.
    template <class Visitor>
    bool anyOf(const Vec2& center, double radius, Visitor visit);

    QSize cells_;
    int wordsInRow_;
    std::vector<std::uint64_t> words_;
};

} // namespace polhode::ui
