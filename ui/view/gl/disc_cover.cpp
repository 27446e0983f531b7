#include "ui/view/gl/disc_cover.h"

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr int bitsInWord = 64;

/// The first of `count` cells whose centre is beyond a place.
int cellAfter(double place, int count) {
    return static_cast<int>(std::clamp(place + 0.5, 0.0, static_cast<double>(count)));
}

} // namespace

DiscCover::DiscCover(const QSize& cells)
    : cells_(cells), wordsInRow_(cells.width() / bitsInWord + 1),
      words_(static_cast<std::size_t>(wordsInRow_) * cells.height()) {}

template <class Visitor>
bool DiscCover::anyOf(const Vec2& center, double radius, Visitor visit) {
    const double x = center.x();
    const double y = center.y();
    const int lastRow = cellAfter(y + radius, cells_.height());
    for (int row = cellAfter(y - radius, cells_.height()); row < lastRow; ++row) {
        const double half = std::sqrt(std::max(square(radius) - square(row + 0.5 - y), 0.0));
        const int until = cellAfter(x + half, cells_.width());
        for (int from = cellAfter(x - half, cells_.width()); from < until;) {
            const int count = std::min(until - from, bitsInWord - from % bitsInWord);
            const std::uint64_t bits = ~std::uint64_t{0} >> (bitsInWord - count)
                                                                << from % bitsInWord;
            if (visit(words_[row * wordsInRow_ + from / bitsInWord], bits)) {
                return true;
            }
            from += count;
        }
    }
    return false;
}

bool DiscCover::add(const Vec2& center, double inner, double outer) {
    if (!std::isfinite(center.sum() + outer)) {
        return true;
    }
    if (!anyOf(center, outer,
               [](std::uint64_t word, std::uint64_t bits) { return (bits & ~word) != 0; })) {
        return false;
    }
    anyOf(center, inner, [](std::uint64_t& word, std::uint64_t bits) {
        word |= bits;
        return false;
    });
    return true;
}

} // namespace polhode::ui
