#include "physics/geometry/contact/round_sides.h"

#include "physics/geometry/contact/support_face.h"

#include <algorithm>
#include <cmath>

namespace polhode {

namespace {

/// Newton's method on the angle round a rim ends with a turn under this (rad), which leaves an
/// error of its square.
constexpr double lastRimTurn = 1e-5;
constexpr double greatestRimTurn = 0.5;
constexpr int mostRimTurns = 6;
/// A side is tried if its slope is within this (rad) of the guess's.
constexpr double sideSlack = 0.2;
/// Axes that are nearer to parallel than this (rad) have no definite nearest points.
constexpr double leastSkew = 1e-6;

/// A solid of revolution, and its straight side that faces most nearly in some direction.
struct FacingSide {
    const Solid& solid;
    const Revolved& revolved;
    std::size_t number = 0;
    double mismatch = infinity;

    FacingSide(const Solid& whole, const Revolved& rings, const Vec3& direction)
        : solid(whole), revolved(rings) {
        const double rise = direction.dot(axis());
        for (std::size_t k = 0; k < revolved.sides.size(); ++k) {
            if (const double off = std::abs(revolved.sides[k].y() - rise); off < mismatch) {
                mismatch = off;
                number = k;
            }
        }
    }
    Vec3 axis() const { return solid.place.rotation.col(2); }
    const Vec2& normal() const { return revolved.sides[number]; }
    const Ring& lower() const { return revolved.rings[number]; }
    const Ring& upper() const { return revolved.rings[number + 1]; }
    bool isFacing() const {
        return mismatch < sideSlack && lower().rounding == 0 && upper().rounding == 0;
    }
    bool spans(double z) const { return z >= lower().z && z <= upper().z; }
};

/// The normal points out of the side. `toward` is a guess of it.
std::optional<Separation> rimOnSide(const Solid& other, const Ring& rim, const FacingSide& side,
                                    const Vec3& toward) {
    const Transform place = other.place.within(side.solid.place);
    const Vec3 axis = place.rotation.col(2);
    const Vec3 centre = place.position + rim.z * axis;
    const Vec2& slope = side.normal();
    Vec3 spoke = -perpendicularPart(side.solid.place.directionToLocal(toward), axis).normalized();
    double turn = infinity;
    for (int i = 0; i < mostRimTurns; ++i) {
        const Vec3 point = centre + rim.radius * spoke;
        const double r = point.head<2>().norm();
        const Vec2 outward = point.head<2>() / r;
        const Vec3 normal(slope.x() * outward.x(), slope.x() * outward.y(), slope.y());
        if (std::abs(turn) <= lastRimTurn) {
            const double gap = slope.dot(Vec2(r - side.lower().radius, point.z() - side.lower().z));
            if (!side.spans(point.z() - gap * slope.y())) {
                return std::nullopt;
            }
            return Separation{side.solid.place.rotation * normal, gap,
                              side.solid.place.toWorld(point - gap / 2 * normal)};
        }
        const Vec3 tangent = axis.cross(spoke);
        const double around = outward.x() * tangent.y() - outward.y() * tangent.x();
        const double bend = rim.radius * slope.x() * square(around) / r - normal.dot(spoke);
        turn = -normal.dot(tangent) / bend;
        if (bend <= 0 || !std::isfinite(turn) || std::abs(turn) >= greatestRimTurn) {
            return std::nullopt;
        }
        spoke = (spoke + turn * tangent).normalized();
    }
    return std::nullopt;
}

std::optional<Separation> rimsOnSide(const FacingSide& other, const FacingSide& side,
                                     const Vec3& toward) {
    const bool upperFirst = -toward.dot(other.axis()) > other.normal().y();
    for (const bool upper : {upperFirst, !upperFirst}) {
        const Ring& rim = upper ? other.upper() : other.lower();
        auto found = rim.radius > 0 ? rimOnSide(other.solid, rim, side, toward) : std::nullopt;
        if (found && isFarthest(other.solid, found->point + found->gap / 2 * found->normal,
                                -found->normal)) {
            return found;
        }
    }
    return std::nullopt;
}

std::optional<Separation> sideOnSide(const FacingSide& a, const FacingSide& b, const Vec3& guess) {
    const Vec3 across = a.axis().cross(b.axis());
    const double skew = across.norm();
    if (!a.isFacing() || !b.isFacing() || a.normal().y() != 0 || b.normal().y() != 0 ||
        skew < leastSkew) {
        return std::nullopt;
    }
    const Vec3 apart = a.solid.place.position - b.solid.place.position;
    const double alongA = b.axis().cross(apart).dot(across) / square(skew);
    const double alongB = a.axis().cross(apart).dot(across) / square(skew);
    const Vec3 normal = across / std::copysign(skew, across.dot(guess));
    if (!a.spans(alongA) || !b.spans(alongB)) {
        return std::nullopt;
    }
    const double gap = normal.dot(apart) - a.lower().radius - b.lower().radius;
    return Separation{normal, gap,
                      b.solid.place.position + alongB * b.axis() +
                          (b.lower().radius + gap / 2) * normal};
}

/// The ring of a solid that lies farthest in some direction.
struct FarthestRim {
    const Solid& solid;
    const Ring& ring;
    Vec3 point;
    Vec3 tangent;
    double travel = 0; ///< how far the point moves as the direction turns along it (m/rad)

    FarthestRim(const Solid& whole, const Revolved& revolved, const Vec3& direction)
        : solid(whole), ring(farthestRing(revolved, whole.place.directionToLocal(direction))) {}

    static const Ring& farthestRing(const Revolved& revolved, const Vec3& local) {
        return *std::ranges::max_element(
            revolved.rings, {}, [&](const Ring& each) { return local.dot(support(each, local)); });
    }

    /// Finds its farthest point. Returns false if it faces the direction, and has none.
    bool turnTo(const Vec3& direction) {
        const Vec3 axis = solid.place.rotation.col(2);
        const Vec3 across = axis.cross(direction);
        const double sine = across.norm();
        if (sine < leastSkew || ring.radius == 0) {
            return false;
        }
        tangent = across / sine;
        point = solid.place.position + ring.z * axis + ring.radius * tangent.cross(axis);
        travel = ring.radius / sine;
        return true;
    }
};

// Newton's method climbs to the normal along which the gap is widest. The gap's gradient is the
// line between the rims' farthest points.
std::optional<Separation> rimOnRim(const FacingSide& a, const FacingSide& b, Vec3 normal) {
    FarthestRim ofA(a.solid, a.revolved, -normal);
    FarthestRim ofB(b.solid, b.revolved, normal);
    double turn = infinity;
    for (int i = 0; i < mostRimTurns && ofA.turnTo(-normal) && ofB.turnTo(normal); ++i) {
        const Vec3 between = ofA.point - ofB.point;
        const double gap = normal.dot(between);
        if (turn <= lastRimTurn) {
            return isFarthest(ofA.solid, ofA.point, -normal) &&
                           isFarthest(ofB.solid, ofB.point, normal)
                       ? std::optional(Separation{normal, gap, ofB.point + between / 2})
                       : std::nullopt;
        }
        const Vec3 aside = normal.cross(ofA.tangent);
        const Vec2 other(ofB.tangent.dot(ofA.tangent), ofB.tangent.dot(aside));
        Eigen::Matrix2d bend = ofB.travel * other * other.transpose();
        bend.diagonal() += Vec2(gap + ofA.travel, gap);
        if (bend.determinant() <= 0 || bend.trace() <= 0) {
            return std::nullopt;
        }
        const Vec2 step = bend.inverse() * Vec2(between.dot(ofA.tangent), between.dot(aside));
        turn = step.norm();
        if (!(turn < greatestRimTurn)) {
            return std::nullopt;
        }
        normal = (normal + step.x() * ofA.tangent + step.y() * aside).normalized();
    }
    return std::nullopt;
}

} // namespace

std::optional<Separation> separationOfRoundSides(const Solid& a, const Solid& b,
                                                 const Vec3& guess) {
    const auto* ofA = a.as<Revolved>();
    const auto* ofB = b.as<Revolved>();
    if (ofA == nullptr || ofB == nullptr || ofA->sides.empty() || ofB->sides.empty()) {
        return std::nullopt;
    }
    const FacingSide sideA(a, *ofA, -guess);
    const FacingSide sideB(b, *ofB, guess);
    if (auto found = sideOnSide(sideA, sideB, guess)) {
        return found;
    }
    const bool bFirst = sideB.mismatch <= sideA.mismatch;
    for (const bool onB : {bFirst, !bFirst}) {
        if (!(onB ? sideB : sideA).isFacing()) {
            continue;
        }
        if (auto found = onB ? rimsOnSide(sideA, sideB, guess) : rimsOnSide(sideB, sideA, -guess)) {
            found->normal *= onB ? 1 : -1;
            return found;
        }
    }
    return rimOnRim(sideA, sideB, guess);
}

} // namespace polhode
