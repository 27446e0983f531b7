#include "physics/geometry/polygon.h"

#include "physics/core/error.h"
#include "physics/geometry/memo.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <optional>

namespace polhode {
namespace {

/// A point within this part of the outline's size of a line lies on it: far above rounding, and
/// far below anything drawn.
constexpr double straightTolerance = 1e-9;

double turnAt(const Vec2& a, const Vec2& b, const Vec2& c) {
    return (b - a).x() * (c - b).y() - (b - a).y() * (c - b).x();
}

/// Which side of a line a point is on, to the tolerance that suits one outline.
class SideTest {
public:
    explicit SideTest(std::span<const Vec2> outline) {
        Eigen::AlignedBox2d box;
        for (const Vec2& point : outline) {
            box.extend(point);
        }
        slack_ = straightTolerance * box.sizes().norm();
    }

    /// 1 if the way from a through b to c turns left, -1 if it turns right, and else 0.
    int operator()(const Vec2& a, const Vec2& b, const Vec2& c) const {
        const double turn = turnAt(a, b, c);
        if (std::abs(turn) <= slack_ * std::max((b - a).norm(), (c - b).norm())) {
            return 0;
        }
        return turn > 0 ? 1 : -1;
    }

private:
    double slack_;
};

const Vec2& cornerAt(const Polygon& polygon, std::size_t index) {
    return polygon[index % polygon.size()];
}

void dropStraightCorners(Polygon& polygon, const SideTest& side) {
    std::size_t kept = 0;
    for (std::size_t i = 0; polygon.size() >= 3 && kept < polygon.size();) {
        if (side(cornerAt(polygon, i), cornerAt(polygon, i + 1), cornerAt(polygon, i + 2)) == 0) {
            polygon.erase(polygon.begin() + static_cast<std::ptrdiff_t>((i + 1) % polygon.size()));
            kept = 0;
        } else {
            ++kept;
            ++i;
        }
    }
}

bool isConvexPolygon(const Polygon& polygon, const SideTest& side) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        if (side(polygon[i], cornerAt(polygon, i + 1), cornerAt(polygon, i + 2)) < 0) {
            return false;
        }
    }
    return true;
}

void refuseCrossings(const Polygon& polygon, const SideTest& side) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2& a = polygon[i];
        const Vec2& b = cornerAt(polygon, i + 1);
        for (std::size_t j = i + 2; j < polygon.size(); ++j) {
            const Vec2& c = polygon[j];
            const Vec2& d = cornerAt(polygon, j + 1);
            if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) {
                const Vec2 at = a + (b - a) * turnAt(c, d, a) / (turnAt(c, d, a) - turnAt(c, d, b));
                throw InputError("",
                                 fmt::format("crosses itself at ({:.4g}, {:.4g})", at.x(), at.y()));
            }
        }
    }
}

/// Of the triangles of three corners in a row that hold no other corner, where the one with the
/// shortest cut starts. Short cuts make stout pieces.
std::optional<std::size_t> bestEar(const Polygon& polygon, const SideTest& side) {
    std::optional<std::size_t> best;
    double shortest = infinity;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2& a = polygon[i];
        const Vec2& b = cornerAt(polygon, i + 1);
        const Vec2& c = cornerAt(polygon, i + 2);
        const auto intrudes = [&](const Vec2& p) {
            return p != a && p != b && p != c && side(c, a, p) >= 0 && side(a, b, p) >= 0 &&
                   side(b, c, p) >= 0;
        };
        const double cut = (c - a).squaredNorm();
        if (cut < shortest && side(a, b, c) > 0 && std::ranges::none_of(polygon, intrudes)) {
            best = i;
            shortest = cut;
        }
    }
    return best;
}

/// The two as one, if they share a side and are convex together.
std::optional<Polygon> convexUnion(const Polygon& p, const Polygon& q, const SideTest& side) {
    for (std::size_t i = 0; i < p.size(); ++i) {
        for (std::size_t j = 0; j < q.size(); ++j) {
            if (p[i] != cornerAt(q, j + 1) || q[j] != cornerAt(p, i + 1)) {
                continue;
            }
            Polygon both;
            for (std::size_t k = 1; k < p.size(); ++k) {
                both.push_back(cornerAt(p, i + k));
            }
            for (std::size_t k = 1; k < q.size(); ++k) {
                both.push_back(cornerAt(q, j + k));
            }
            return isConvexPolygon(both, side) ? std::optional(both) : std::nullopt;
        }
    }
    return {};
}

/// Hertel and Mehlhorn: cut off ears, and undo each cut that convexity does not need.
std::vector<Polygon> cutIntoConvex(Polygon rest, const SideTest& side) {
    std::vector<Polygon> pieces;
    const auto add = [&](Polygon piece) {
        for (std::size_t i = pieces.size(); i-- > 0;) {
            if (std::optional<Polygon> both = convexUnion(piece, pieces[i], side)) {
                piece = std::move(*both);
                pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(i));
                i = pieces.size();
            }
        }
        pieces.push_back(std::move(piece));
    };
    while (const std::optional<std::size_t> ear = bestEar(rest, side)) {
        add({rest[*ear], cornerAt(rest, *ear + 1), cornerAt(rest, *ear + 2)});
        rest.erase(rest.begin() + static_cast<std::ptrdiff_t>((*ear + 1) % rest.size()));
    }
    // An outline that passes through one of its own corners leaves a loop that runs backwards.
    dropStraightCorners(rest, side);
    if (rest.size() >= 3) {
        throw InputError("", "crosses or touches itself");
    }
    for (Polygon& piece : pieces) {
        dropStraightCorners(piece, side);
    }
    return pieces;
}

} // namespace

double signedArea(std::span<const Vec2> polygon) {
    double twice = 0;
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        twice += turnAt(polygon[0], polygon[i - 1], polygon[i]);
    }
    return twice / 2;
}

Polygon tidyPolygon(std::span<const Vec2> outline) {
    Polygon polygon(outline.begin(), outline.end());
    dropStraightCorners(polygon, SideTest(outline));
    if (signedArea(polygon) < 0) {
        std::ranges::reverse(polygon);
    }
    return polygon;
}

/// Andrew's monotone chain: the lower side from left to right, then the upper side back.
Polygon convexOutline(Polygon points) {
    std::ranges::sort(points, std::ranges::lexicographical_compare);
    Polygon hull;
    for (int pass = 0; pass < 2; ++pass) {
        const std::size_t start = hull.size();
        for (const Vec2& point : points) {
            while (hull.size() >= start + 2 &&
                   turnAt(hull[hull.size() - 2], hull.back(), point) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

void checkOutline(std::span<const Vec2> outline) {
    static Memo<bool> passed;
    passed.get(outline, [&] {
        const Polygon polygon = tidyPolygon(outline);
        if (polygon.size() < 3) {
            throw InputError("", "encloses no area");
        }
        refuseCrossings(polygon, SideTest(outline));
        return true;
    });
}

std::vector<std::array<std::size_t, 3>> triangulate(std::span<const Vec2> outline) {
    const SideTest side(outline);
    Polygon rest(outline.begin(), outline.end());
    std::vector<std::size_t> indices(rest.size());
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<std::array<std::size_t, 3>> triangles;
    while (rest.size() >= 3) {
        // With no ear left, the rest is a straight line, and its flat triangles close the seam.
        const std::size_t ear = bestEar(rest, side).value_or(0);
        const std::size_t tip = (ear + 1) % rest.size();
        triangles.push_back({indices[ear], indices[tip], indices[(ear + 2) % rest.size()]});
        rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(tip));
        indices.erase(indices.begin() + static_cast<std::ptrdiff_t>(tip));
    }
    return triangles;
}

std::shared_ptr<const std::vector<Polygon>> convexPieces(std::span<const Vec2> outline) {
    static Memo<std::vector<Polygon>> memo;
    return memo.get(outline, [&] {
        const SideTest side(outline);
        const Polygon polygon = tidyPolygon(outline);
        checkOutline(outline);
        return isConvexPolygon(polygon, side) ? std::vector<Polygon>{polygon}
                                              : cutIntoConvex(polygon, side);
    });
}

} // namespace polhode
