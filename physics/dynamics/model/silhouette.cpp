#include "physics/dynamics/model/silhouette.h"

#include "physics/core/overloaded.h"
#include "physics/geometry/facets.h"
#include "physics/geometry/hull.h"
#include "physics/geometry/memo.h"
#include "physics/geometry/mesh_data.h"
#include "physics/geometry/polygon.h"
#include "physics/geometry/prism.h"
#include "physics/geometry/tessellate.h"

#include <algorithm>

namespace polhode {
namespace {

/// For the hull around a compound's round parts, whose area is then within 1%.
constexpr int envelopeSegments = 32;

Silhouette ellipsoidSilhouette(const Vec3& radii) {
    return {.round = pi * radii.prod() * radii.cwiseInverse(), .reach = radii.head<2>().maxCoeff()};
}

Silhouette drumSilhouette(double radius, double side) {
    return {.side = side, .facets = {Vec3(0, 0, pi * square(radius))}, .reach = radius};
}

Silhouette polytopeSilhouette(const Polytope& polytope) {
    Silhouette silhouette{.facets = halfFacetsOf(polytope)};
    for (const Vec3& corner : polytope.vertices) {
        silhouette.reach = std::max(silhouette.reach, corner.head<2>().norm());
    }
    return silhouette;
}

/// Of an (r, z) polygon turned about z.
Silhouette bandedSilhouette(const Polygon& outline) {
    Silhouette silhouette;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2& a = outline[i];
        const Vec2& b = outline[(i + 1) % outline.size()];
        silhouette.bands.emplace_back(pi / 2 * (a.x() + b.x()) * (b - a).reverse().cwiseAbs());
        silhouette.reach = std::max(silhouette.reach, a.x());
    }
    return silhouette;
}

Silhouette latheSilhouette(const Lathe& lathe) {
    Silhouette silhouette = bandedSilhouette(lathe.profile);
    Polygon filled = lathe.profile;
    for (const Vec2& point : lathe.profile) {
        filled.emplace_back(0, point.y());
    }
    silhouette.envelope = std::make_shared<Silhouette>(bandedSilhouette(convexOutline(filled)));
    return silhouette;
}

/// Seen across y a prism is as wide as its hull, and along y it shows its true face.
Silhouette prismSilhouette(const Prism& prism) {
    Silhouette silhouette =
        polytopeSilhouette(convexParts({convexOutline(prism.outline), prism.depth}).front());
    *std::ranges::max_element(silhouette.facets, {}, [](const Vec3& f) { return f.y(); }) =
        Vec3(0, std::abs(signedArea(prism.outline)), 0);
    return silhouette;
}

Silhouette meshSilhouette(const Mesh& mesh) {
    if (!mesh.data) {
        return {};
    }
    const auto scaled = [&](std::vector<Vec3> facets) {
        for (Vec3& facet : facets) {
            facet *= square(mesh.scale);
        }
        return facets;
    };
    Silhouette hull = polytopeSilhouette(mesh.data->hull);
    hull.facets = scaled(hull.facets);
    return {.facets = scaled(mesh.data->facets),
            .reach = mesh.scale * hull.reach,
            .envelope = std::make_shared<Silhouette>(hull)};
}

void addOuterPoints(const Shape& shape, const Pose& pose, std::vector<Vec3>& points) {
    if (const auto* compound = std::get_if<Compound>(&shape)) {
        for (const CompoundPart& part : compound->parts) {
            addOuterPoints(part.shape, pose * part.pose, points);
        }
    } else if (const auto* mesh = std::get_if<Mesh>(&shape); mesh != nullptr && mesh->data) {
        for (const Vec3& corner : mesh->data->hull.vertices) {
            points.push_back(pose.toWorld(mesh->scale * corner));
        }
    } else {
        for (const TriangleMesh::Vertex& vertex : tessellate(shape, envelopeSegments).vertices) {
            points.push_back(pose.toWorld(vertex.position));
        }
    }
}

Silhouette compoundSilhouette(const Shape& shape) {
    Silhouette silhouette;
    for (const CompoundPart& part : std::get<Compound>(shape).parts) {
        silhouette.parts.push_back({part.pose.orientation.conjugate().toRotationMatrix(),
                                    std::make_shared<Silhouette>(silhouetteOf(part.shape))});
    }
    std::vector<Vec3> points;
    addOuterPoints(shape, {}, points);
    if (!points.empty()) {
        static Memo<Silhouette> envelopes;
        silhouette.envelope = envelopes.get(std::span<const Vec3>(points), [&] {
            return polytopeSilhouette(modelHull(points, points.size()));
        });
        silhouette.reach = silhouette.envelope->reach;
    }
    return silhouette;
}

/// The mean of |a cos(t) + b| round a circle, for a and b that are not negative.
double meanOfRectified(double a, double b) {
    return b >= a ? b : 2 / pi * (std::sqrt(a * a - b * b) + b * std::asin(b / a));
}

} // namespace

double Silhouette::sweptVolumeRate(const Vec3& velocity) const {
    const double across = velocity.head<2>().norm();
    double rate = round.cwiseProduct(velocity).norm() + side * across;
    for (const Vec3& facet : facets) {
        rate += std::abs(facet.dot(velocity));
    }
    for (const Vec2& band : bands) {
        rate += meanOfRectified(band.x() * across, band.y() * std::abs(velocity.z()));
    }
    for (const Part& part : parts) {
        rate += part.silhouette->sweptVolumeRate(part.fromBody * velocity);
    }
    return envelope ? std::min(rate, envelope->sweptVolumeRate(velocity)) : rate;
}

Silhouette silhouetteOf(const Shape& shape) {
    return std::visit(
        Overloaded{
            [](const Sphere& s) { return ellipsoidSilhouette(Vec3::Constant(s.radius)); },
            [](const Ellipsoid& s) { return ellipsoidSilhouette(s.radii); },
            [](const Cylinder& s) { return drumSilhouette(s.radius, 2 * s.radius * s.height); },
            [](const Box& s) {
                const Vec3 areas = s.size.prod() * s.size.cwiseInverse();
                return Silhouette{
                    .facets = {{areas.x(), 0, 0}, {0, areas.y(), 0}, {0, 0, areas.z()}},
                    .reach = s.size.head<2>().norm() / 2};
            },
            [](const Capsule& s) {
                Silhouette silhouette = ellipsoidSilhouette(Vec3::Constant(s.radius));
                silhouette.side = 2 * s.radius * s.height;
                return silhouette;
            },
            [](const Cone& s) { return bandedSilhouette({{0, 0}, {s.radius, 0}, {0, s.height}}); },
            [](const Lathe& s) { return latheSilhouette(s); },
            [](const Prism& s) { return prismSilhouette(s); },
            [](const Hull& s) { return polytopeSilhouette(*sharedHull(s.points)); },
            [](const Mesh& s) { return meshSilhouette(s); },
            [&](const Compound&) { return compoundSilhouette(shape); },
            [](const auto&) { return Silhouette{}; },
        },
        shape);
}

Silhouette silhouetteOf(const Top& top) {
    const TopPart& layer = top.layer.part;
    const TopPart& disc = top.disc.part;
    const TopPart& driver = top.driver.part;
    return drumSilhouette(std::max({layer.radius, disc.radius, driver.radius}),
                          2 * layer.radius * layer.height + 2 * disc.radius * disc.height +
                              (driver.radius + tipRadius(top.driver)) * driver.height);
}

} // namespace polhode
