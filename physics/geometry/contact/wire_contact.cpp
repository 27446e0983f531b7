// Neither a wire nor a triangle has a thickness to tell which way is out, so they meet as two
// models do: where a point of the wire is over the face, or the wire crosses an edge.
#include "physics/geometry/contact/wire_contact.h"

#include "physics/geometry/closest_points.h"
#include "physics/geometry/contact/overlap_probe.h"
#include "physics/geometry/contact/region.h"

namespace polhode {
namespace {

/// A wire within this (rad) of lying flat on a face may land on it within a step.
constexpr double nearlyFlat = 0.1;
/// Newton's method finds where an edge crosses a lip to this (rad).
constexpr double crossingTolerance = 1e-8;
constexpr int maxCrossingSteps = 12;

class WireContact {
public:
    WireContact(const PlacedTriangle& triangle, const Collider& wire, double margin,
                std::vector<ContactPoint>& points)
        : triangle_(triangle), margin_(margin),
          deepest_(triangle.patch->halfThickness + wire.halfThickness), points_(points) {}

    void meet(const Vec3& from, const Vec3& to) {
        const Vec3 along = (to - from).normalized();
        for (const std::uint32_t end : {0U, 1U}) {
            const Vec3 inward = end == 0 ? along : Vec3(-along);
            meetFace(end == 0 ? from : to, end, inward,
                     [&](const Vec3& outward) { return outward.dot(inward) <= nearlyFlat; });
        }
        for (int edge = 0; edge < 3; ++edge) {
            if (const auto shares = triangle_.crossing(edge, from, to - from);
                shares && shares->y() >= 0 && shares->y() <= 1) {
                meetEdge(edge, shares->x(), from + shares->y() * (to - from), 0, {.along = along},
                         [](const Vec3& /*outward*/) { return true; });
            }
        }
    }

    void meet(const Lip& lip) {
        const Vec2 behind = -(lip.approaches[0] + lip.approaches[1]);
        const auto inwardAt = [&](const Vec3& point) -> Vec3 {
            return behind.x() * outwardFromAxis(point) + behind.y() * Vec3::UnitZ();
        };
        const auto overFace = [&](double azimuth, std::uint32_t number) {
            const Vec3 point = lipPoint(lip, azimuth);
            meetFace(point, number, inwardAt(point),
                     [&](const Vec3& outward) { return lip.faces(point, outward); });
        };
        // A face can touch a lip from the inside only by lying level, and then other pieces carry
        // it.
        if (!lip.insideOnly) {
            const Vec2 slope = triangle_.normal.head<2>();
            // The circle's nearest and farthest points from the face.
            for (const double half : {0.0, pi}) {
                const double turn = math::atan2(slope.y(), slope.x()) + half - lip.from;
                const double azimuth = lip.from + turn - 2 * pi * std::floor(turn / (2 * pi));
                if (azimuth <= lip.to && std::abs(triangle_.normal.z()) < 1 &&
                    (half > 0 || !triangle_.mesh().isClosed())) {
                    overFace(azimuth, 2);
                }
            }
            if (slope.norm() < nearlyFlat) {
                overFace(lip.from, 0);
                overFace(lip.to, 1);
            }
        }
        const Vec3 middle = lipPoint(lip, (lip.from + lip.to) / 2);
        const double reach = lip.corner.x() * (lip.to - lip.from) + margin_;
        for (int edge = 0; edge < 3; ++edge) {
            const Vec3& from = triangle_.corners[edge];
            const Vec3 span = triangle_.span(edge);
            if (triangle_.own->slack[edge] == 0 ||
                (from + closestFractionOnSegment(from, from + span, middle) * span - middle)
                        .norm() > reach) {
                continue;
            }
            for (const double start : {lip.from, lip.to}) {
                if (const auto found = crossingOf(lip, edge, start)) {
                    const Vec3 point = lipPoint(lip, found->y());
                    const Vec3 tangent = Vec3::UnitZ().cross(outwardFromAxis(point));
                    // A line may cross a circle on its way in, and again on its way out.
                    const bool entering = triangle_.span(edge).dot(outwardFromAxis(point)) < 0;
                    const auto& corners = triangle_.own->corners;
                    const bool reversed = corners[edge] > corners[(edge + 1) % 3];
                    meetEdge(edge, found->x(), point, entering != reversed ? 1 : 0,
                             {nullptr, inwardAt(point), tangent},
                             [&](const Vec3& outward) { return lip.faces(point, outward); });
                }
            }
        }
    }

private:
    /// The share of the edge, and the azimuth on the lip, at which they are nearest.
    std::optional<Vec2> crossingOf(const Lip& lip, int edge, double azimuth) const {
        const double span = lip.to - lip.from;
        for (int i = 0; i < maxCrossingSteps; ++i) {
            const Vec3 point = lipPoint(lip, azimuth);
            const auto shares = triangle_.crossing(edge, point, Vec3::UnitZ().cross(point));
            if (!shares) {
                break;
            }
            azimuth += shares->y();
            const double outside = std::max(lip.from - azimuth, azimuth - lip.to);
            const bool settled = std::abs(shares->y()) < crossingTolerance;
            if (settled && outside <= crossingTolerance) {
                return Vec2(shares->x(), azimuth);
            }
            if (settled || outside > span) {
                break;
            }
        }
        return std::nullopt;
    }

    bool isInRange(double gap) const { return gap <= margin_ && gap >= -deepest_; }

    /// `faces(outward)` says whether the wire can be touched from that direction.
    template <class Test>
    void meetFace(const Vec3& point, std::uint32_t number, const Vec3& inward, Test faces) {
        const double height = triangle_.normal.dot(point - triangle_.corners[0]);
        const double nearSide = height < 0 ? -1 : 1;
        for (const double side : {nearSide, -nearSide}) {
            const double gap = side * height;
            const Vec3 normal = -side * triangle_.normal;
            if ((side > 0 || !triangle_.mesh().isClosed()) && isInRange(gap) &&
                triangle_.isUnder(point, -normal, margin_) && faces(normal) &&
                isRealGap(point, -normal, gap, {nullptr, inward}, faceOf(*triangle_.patch))) {
                points_.push_back({point + gap / 2 * normal, normal, gap,
                                   scatteredFeature(triangle_.own->face, number + 2)});
                return;
            }
        }
    }

    template <class Test>
    void meetEdge(int edge, double share, const Vec3& point, std::uint32_t number,
                  const TouchingFeature& wire, Test faces) {
        const Vec3 onEdge = triangle_.corners[edge] + share * triangle_.span(edge);
        const Vec3 across = triangle_.span(edge).cross(wire.along).normalized();
        const Vec3 apart = across.dot(onEdge - point) < 0 ? Vec3(-across) : across;
        const ContactMesh& mesh = triangle_.mesh();
        for (const Vec3& normal : {apart, Vec3(-apart)}) {
            const double gap = normal.dot(onEdge - point);
            const Vec3 outward = triangle_.local(-normal);
            if (!isInRange(gap) || !triangle_.isUnder(edge, share, wire.along, -normal, margin_) ||
                !faces(normal) || !mesh.edgeFaces(*triangle_.own, edge, outward)) {
                continue;
            }
            if (mesh.ownsEdge(*triangle_.own, edge, outward) &&
                isRealGap(onEdge, normal, gap, edgeOf(triangle_, edge), wire)) {
                points_.push_back({(onEdge + point) / 2, normal, gap,
                                   scatteredFeature(triangle_.edgeId(edge), number)});
            }
            return;
        }
    }

    const PlacedTriangle& triangle_;
    double margin_;
    double deepest_; ///< beyond which (m) the wire has passed through
    std::vector<ContactPoint>& points_;
};

} // namespace

bool isWire(const Collider& collider) {
    const auto* polytope = std::get_if<Polytope>(&collider.geometry);
    return polytope != nullptr ? polytope->faces.empty()
                               : std::holds_alternative<Lip>(collider.geometry);
}

void findWirePoints(const PlacedTriangle& triangle, const Collider& wire, double margin,
                    std::vector<ContactPoint>& points) {
    WireContact contact(triangle, wire, margin, points);
    if (const auto* lip = std::get_if<Lip>(&wire.geometry)) {
        contact.meet(*lip);
    } else {
        const std::vector<Vec3>& ends = std::get<Polytope>(wire.geometry).vertices;
        contact.meet(ends.front(), ends.back());
    }
}

} // namespace polhode
